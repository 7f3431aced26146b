//! What users stored under each format still opens, and plays the same. `tests/frozen/README.md` has the rule.

use std::fs;
use std::path::{Path, PathBuf};

use cart_tool::renderer::Renderer;
use cart_tool::testing::Pins;
use cart_tool::{project, text};
use everett_cart::Cart;
use everett_console::memory::{SAVE_RAM, WORK_RAM};
use everett_console::{Console, Input, Loaded, SavedState, Tuning};
use everett_session::{FrameHash, Hashes, Playback, Replay};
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
    assert!(versions.iter().any(|frozen| frozen.folder.ends_with("v1")));
    versions
}

impl Frozen {
    fn open(folder: &Path) -> Frozen {
        let frozen = Frozen {
            folder: folder.to_owned(),
            cart: project::load(&folder.join("game.cart")).unwrap(),
            replay: text::read(&folder.join("play.input")).unwrap(),
            hashes: text::read::<Hashes>(&folder.join("play.hashes")).unwrap().frames,
            state: state_file::read(&folder.join("game.state")).unwrap(),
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

fn hold(core: &Frontend, before: Input, Input { pads, mouse }: Input) {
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
fn the_state_plays_on_the_same_whether_it_is_rebuilt_or_restored() {
    for frozen in every_version() {
        // The tuning is part of the layout, so this console must rebuild, whichever release this is.
        let tuning = Tuning { steps_per_tick: Tuning::default().steps_per_tick - 1, ..Tuning::default() };
        let mut rebuilt = frozen.playback();
        rebuilt.console = Console::with_tuning(&frozen.cart, tuning).unwrap();
        assert!(matches!(rebuilt.console.load_state(&frozen.state), Ok(Loaded::Rebuilding)));
        rebuilt.load_state(&frozen.state).unwrap();

        // This one restores it for as long as the layout lasts. What it saves then is always restored.
        let mut loaded = frozen.playback();
        loaded.load_state(&frozen.state).unwrap();
        let (saved_again, mut restored) = (loaded.save_state().unwrap(), frozen.playback());
        assert!(matches!(restored.console.load_state(&saved_again), Ok(Loaded::Restored)));
        restored.load_state(&saved_again).unwrap();

        for playback in [rebuilt, loaded, restored] {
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
        let has_arrived = || SavedState::parse(&core.state()).unwrap().frame_count() == frozen.state_frame();
        for _ in (0..frozen.state_frame()).take_while(|_| !has_arrived() && core.host().messages.is_empty()) {
            core.run();
        }
        assert!(has_arrived(), "{:?}", core.host().messages);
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
