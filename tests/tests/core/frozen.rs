//! What users stored under each format still opens, and plays the same. `tests/frozen/README.md` has the rule.

use std::fs;
use std::path::{Path, PathBuf};

use cart_tool::renderer::Renderer;
use cart_tool::testing::Pins;
use cart_tool::{project, text};
use everett_cart::Cart;
use everett_console::memory::{SAVE_RAM, WORK_RAM};
use everett_console::{Input, SavedState};
use everett_session::{FrameHash, Hashes, Playback, Replay, SharedPlay};
use everett_storage::state_file;
use everett_tests::frontend::{Frontend, Host};
use everett_tests::in_repository;
use libretro_rs::sys::*;

/// One folder of frozen files.
struct Frozen {
    folder: PathBuf,
    cart: Cart,
    replay: Replay,
    hashes: Vec<FrameHash>,
    state: Vec<u8>,
}

fn every_version() -> Vec<Frozen> {
    let paths = in_repository("tests/frozen").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let versions: Vec<_> = paths.filter(|path| path.is_dir()).map(|folder| Frozen::open(&folder)).collect();
    assert!(["v1", "v2"].iter().all(|name| versions.iter().any(|frozen| frozen.folder.ends_with(name))));
    versions
}

impl Frozen {
    fn open(folder: &Path) -> Frozen {
        let frozen = Frozen {
            folder: folder.to_owned(),
            cart: project::load(&folder.join("game.cart")).unwrap(),
            replay: text::read(&folder.join("play.input")).unwrap(),
            hashes: text::read::<Hashes>(&folder.join("play.hashes")).unwrap().frames,
            state: state_file::read(&folder.join("resaved.state")).unwrap(),
        };
        assert_eq!(frozen.replay.frames(), Some(frozen.hashes.len() as u64));
        assert!((1..frozen.hashes.len() as u64).contains(&frozen.state_frame()));
        frozen
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn state_frame(&self) -> u64 {
        SavedState::parse(&self.state).unwrap().frame_count()
    }

    fn playback(&self) -> Playback {
        Playback::new(&self.cart, self.replay.clone()).unwrap()
    }

    fn core(&self, file: &str) -> Frontend {
        let core = Frontend::new(Host::new(None));
        assert!(core.load(Some(&self.bytes(file))), "{:?}", core.host().log);
        core
    }

    /// Plays the rest of the replay, and gives what that prints.
    #[track_caller]
    fn finish(&self, mut playback: Playback) -> String {
        let (mut printed, mut renderer) = (Vec::new(), Renderer::software());
        for (frame, expected) in self.hashes.iter().enumerate().skip(playback.console.frame_count() as usize) {
            playback.play_frame(&mut printed).unwrap();
            let found = FrameHash::new(renderer.render(&playback.console.frame()), playback.samples());
            assert_eq!(found, *expected, "frame {frame} of {}", self.folder.display());
        }
        assert!(playback.console.save_ram() == self.bytes("game.srm"));
        String::from_utf8(printed).unwrap()
    }

    /// The same in the core, where a tick is a frame because the cart is light.
    #[track_caller]
    fn finish_in(&self, core: &Frontend, first: u64) {
        for (frame, expected) in (0..).zip(&self.hashes).skip(first as usize) {
            for write in self.replay.writes(frame) {
                match write.address.checked_sub(SAVE_RAM) {
                    Some(offset) => core.write_memory(RETRO_MEMORY_SAVE_RAM, offset, &write.bytes),
                    None => core.write_memory(RETRO_MEMORY_SYSTEM_RAM, write.address - WORK_RAM, &write.bytes),
                }
            }
            let before = frame.checked_sub(1).map(|before| self.replay.input(before));
            hold(core, before.unwrap_or_default(), self.replay.input(frame));
            let tick = core.run();
            let found = FrameHash::new(&tick.picture.unwrap(), &tick.samples);
            assert_eq!(found, *expected, "frame {frame} of {}", self.folder.display());
        }
        assert!(core.read_memory(RETRO_MEMORY_SAVE_RAM) == self.bytes("game.srm"));
    }
}

fn hold(core: &Frontend, before: Input, Input { pads, mouse, .. }: Input) {
    let mut host = core.host();
    (0..).zip(pads).for_each(|(port, buttons)| host.hold(port, buttons));
    let is_down = |bit: u8| i16::from(mouse.buttons >> bit & 1);
    for (id, value) in [
        (RETRO_DEVICE_ID_MOUSE_X, mouse.x - before.mouse.x),
        (RETRO_DEVICE_ID_MOUSE_Y, mouse.y - before.mouse.y),
        (RETRO_DEVICE_ID_MOUSE_LEFT, is_down(0)),
        (RETRO_DEVICE_ID_MOUSE_RIGHT, is_down(1)),
        (RETRO_DEVICE_ID_MOUSE_MIDDLE, is_down(2)),
    ] {
        host.inputs.insert((0, RETRO_DEVICE_MOUSE, id), value);
    }
}

#[test]
fn the_cart_and_its_picture_are_the_game_that_the_state_is_of() {
    for frozen in every_version() {
        assert!(project::load(&frozen.folder.join("game.png")).unwrap() == frozen.cart);
        assert_eq!(frozen.cart.identity(), SavedState::parse(&frozen.state).unwrap().cart());
    }
}

#[test]
fn the_replay_shows_plays_prints_and_saves_the_same() {
    for frozen in every_version() {
        assert_eq!(frozen.finish(frozen.playback()), frozen.text("play.out"));
        let core = frozen.core("game.cart");
        core.write_memory(RETRO_MEMORY_SAVE_RAM, 0, frozen.replay.save());
        frozen.finish_in(&core, 0);
    }
}

#[test]
fn the_replay_of_every_device_and_its_link_play_the_same() {
    let frozen = Frozen::open(&in_repository("tests/frozen/v2"));
    let replay: Replay = text::read(&frozen.folder.join("devices.input")).unwrap();
    let shared = SharedPlay::decode(&frozen.text("devices.link")).unwrap();
    assert_eq!(shared, SharedPlay { build: frozen.cart.identity() as u32, is_of_level: false, replay });

    let (mut playback, mut renderer) = (Playback::new(&frozen.cart, shared.replay).unwrap(), Renderer::software());
    let mut printed = Vec::new();
    for expected in text::read::<Hashes>(&frozen.folder.join("devices.hashes")).unwrap().frames {
        playback.play_frame(&mut printed).unwrap();
        assert_eq!(FrameHash::new(renderer.render(&playback.console.frame()), playback.samples()), expected);
    }
    assert_eq!(String::from_utf8(printed).unwrap(), frozen.text("devices.out"));
}

#[test]
fn the_states_play_on_the_same_and_so_does_one_saved_from_them() {
    for frozen in every_version() {
        let [mut original, mut loaded, mut saved_again] = [(); 3].map(|()| frozen.playback());
        original.load_state(&state_file::read(&frozen.folder.join("game.state")).unwrap()).unwrap();
        loaded.load_state(&frozen.state).unwrap();
        saved_again.load_state(&loaded.save_state().unwrap()).unwrap();
        for playback in [original, loaded, saved_again] {
            assert_eq!(playback.console.frame_count(), frozen.state_frame());
            let printed = frozen.finish(playback);
            assert!(!printed.is_empty() && frozen.text("play.out").ends_with(&printed), "{printed}");
        }
    }
}

#[test]
fn the_state_plays_on_the_same_in_the_core_with_the_picture_as_its_cart() {
    for frozen in every_version() {
        let core = frozen.core("game.png");
        assert!(core.unserialize(&frozen.state), "{:?}", core.host().messages);
        frozen.finish_in(&core, frozen.state_frame());
    }
}

#[test]
fn the_save_and_its_deck_read_the_same() {
    for frozen in every_version() {
        let core = frozen.core("game.cart");
        core.write_memory(RETRO_MEMORY_SAVE_RAM, 0, &frozen.bytes("game.srm"));
        core.host().log.clear();
        core.run();
        let printed: String = core.host().log.iter().map(|(_, line)| format!("{line}\n")).collect();
        assert_eq!(printed, frozen.text("saved.out"));
    }
}

#[test]
fn the_level_codes_name_the_same_levels() {
    for frozen in every_version() {
        let (pins, _) = Pins::open(&frozen.cart, &frozen.folder.join("levels.pins")).unwrap().check(false).unwrap();
        assert!(pins > 0);
    }
}

/// `states/NAME-CASE.state` is of `NAME.cart`, and its `.hashes` are the frames that follow with no input.
#[test]
fn hard_states_load_at_once_in_the_core_and_play_on_the_same() {
    let folders = every_version().into_iter().map(|frozen| frozen.folder.join("states"));
    let paths = folders.flat_map(|folder| folder.read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let states: Vec<_> = paths.filter(|path| path.extension().unwrap() == "state").collect();
    assert!(states.len() >= 10);
    for path in states {
        let (name, _) = path.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap();
        let file = fs::read(path.with_file_name(name).with_extension("cart")).unwrap();
        let (state, core) = (state_file::read(&path).unwrap(), Frontend::new(Host::new(None)));
        assert!(core.load(Some(&file)) && core.unserialize(&state), "{:?}", core.host().messages);
        let frame_count = || SavedState::parse(&core.state()).unwrap().frame_count();
        assert_eq!(frame_count(), SavedState::parse(&state).unwrap().frame_count());

        // The core's sound is that of ticks, which late frames alter, so the sound is checked beside it.
        let mut playback = Playback::new(&Cart::from_bytes(&file).unwrap(), Replay::default()).unwrap();
        playback.load_state(&state).unwrap();
        let hashes: Hashes = text::read(&path.with_extension("hashes")).unwrap();
        for (frame, expected) in (hashes.first..).zip(hashes.frames) {
            let tick = std::iter::repeat_with(|| core.run()).take(300).find(|_| frame_count() > frame).unwrap();
            playback.play_frame(&mut std::io::sink()).unwrap();
            let found = FrameHash::new(&tick.picture.unwrap(), playback.samples());
            assert_eq!(found, expected, "frame {frame} of {}", path.display());
        }
    }
}
