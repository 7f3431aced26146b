//! What every game in `carts/` must pass.
//!
//! Every frame of every replay is held to its hashes. A frame in GL or after a rollback costs several times as much, so
//! those checks take frames from all through each replay. `cart-tool test --renderer gl --rollback` takes them all.

use std::path::Path;
use std::{fs, io, thread};

use cart_tool::project;
use cart_tool::renderer::{Renderer, RendererKind};
use cart_tool::testing::{self, Suite};
use everett_console::{BUTTONS, Console, Input};
use everett_lua::Random;
use everett_session::{Playback, Replay};
use everett_video::{Picture, count_blends};

use crate::carts::copy_of;
use crate::in_repository;

/// The frames from one sample to the next. It is prime, so as not to keep step with an animation.
const STRIDE: u64 = 23;
const RANDOM_FRAMES: u64 = 20_000;
/// An example has no menus or stages to reach.
const RANDOM_FRAMES_OF_EXAMPLE: u64 = 1_000;
/// Start is pressed as often as any button for so many of them, which tries the menus. Then it is rare, so that games
/// go on for long enough to end.
const MENU_FRAMES: u64 = 4_000;
const UNSEEN_FRAMES: u64 = 1_200;

/// Checks them all at once, each in a thread that is named after it.
fn for_every_cart(check: impl Fn(&Path) + Sync) {
    let entries =
        ["carts", "carts/examples"].into_iter().flat_map(|folder| fs::read_dir(in_repository(folder)).unwrap());
    let folders =
        Vec::from_iter(entries.map(|entry| entry.unwrap().path()).filter(|path| path.join("cart.toml").exists()));
    assert!(folders.len() >= 2);
    thread::scope(|scope| {
        for folder in &folders {
            let name = folder.file_name().unwrap().display().to_string();
            thread::Builder::new().name(name).spawn_scoped(scope, || check(folder)).unwrap();
        }
    });
}

/// Each button is held a quarter of the time.
fn noise(random: &mut Random) -> Input {
    let pads = std::array::from_fn(|_| (random.next_bits() & random.next_bits()) as u16);
    Input { pads, ..Input::noise(|| random.next_bits()) }
}

#[test]
fn passes_its_tests_with_no_warning() {
    for_every_cart(|folder| {
        let printed = copy_of(folder).succeeds("test game");
        assert!(!printed.stderr.contains("warning:"), "{}", printed.stderr);
    });
}

#[test]
fn is_never_late_and_is_the_same_in_gl_and_after_rollbacks() {
    for_every_cart(|folder| {
        let cart = project::load(folder).unwrap();
        let mut gl = Renderer::new(RendererKind::Gl).unwrap();
        for test in Suite::open(folder).unwrap().tests() {
            let replay = fs::read_to_string(&test.input).unwrap();
            let [straight, twin] = [(); 2].map(|()| Playback::new(&cart, replay.parse().unwrap()).unwrap());
            compare(straight, twin, &mut gl, &test.input);
        }
    });
}

/// Before each sampled frame, the twin plays wrong input and goes back.
fn compare(mut straight: Playback, mut twin: Playback, gl: &mut Renderer, replay: &Path) {
    let (mut software, mut random) = (Renderer::software(), Random::seeded(1, 0));
    let frames = straight.default_frames();
    for number in 0..frames {
        let place = format_args!("frame {number} of {}", replay.display());
        let is_sampled = number % STRIDE == 0 || number == frames - 1;
        if is_sampled {
            let state = twin.save_state().unwrap();
            assert!(state == straight.save_state().unwrap(), "rollbacks changed the state before {place}");
            for _ in 0..2 {
                twin.console.tick(noise(&mut random));
            }
            twin.console.load_state(&state).unwrap();
        }
        for playback in [&mut straight, &mut twin] {
            playback.play_frame(&mut io::sink()).unwrap();
        }
        assert!(twin.samples() == straight.samples(), "rollbacks changed the sound of {place}");
        if is_sampled {
            let frame = straight.console.frame();
            let picture: Picture = software.render(&frame).clone();
            assert!(software.render(&twin.console.frame()) == &picture, "a rollback changed the picture of {place}");
            let drawn = gl.render(&frame);
            let is_close = |((wanted, got), blends): ((&u32, &u32), u8)| {
                wanted.to_le_bytes().iter().zip(got.to_le_bytes()).all(|(wanted, got)| wanted.abs_diff(got) <= blends)
            };
            let pixels = picture.xrgb().iter().zip(drawn.xrgb());
            assert!(drawn == &picture || pixels.zip(count_blends(&frame)).all(is_close), "GL differs in {place}");
        }
    }
    assert_eq!(straight.console.statistics().late_ticks, 0, "{} has late frames", replay.display());
}

#[test]
fn takes_random_input_with_no_error_and_no_late_frame() {
    let start = 1 << BUTTONS.iter().position(|&button| button == "start").unwrap();
    for_every_cart(|folder| {
        let mut console = Console::new(&project::load(folder).unwrap()).unwrap();
        let (mut random, mut input) = (Random::seeded(1, 0), Input::default());
        let is_example = folder.parent().is_some_and(|parent| parent.ends_with("examples"));
        for frame in 0..if is_example { RANDOM_FRAMES_OF_EXAMPLE } else { RANDOM_FRAMES } {
            if random.next_bits().is_multiple_of(8) {
                input = noise(&mut random);
                if frame >= MENU_FRAMES && !random.next_bits().is_multiple_of(64) {
                    input.pads = input.pads.map(|pad| pad & !start);
                }
            }
            assert!(console.tick(input), "frame {frame} did not finish in a tick: {:?}", console.status());
        }
    });
}

#[test]
fn is_the_same_to_the_byte_when_nobody_watches_or_listens() {
    for_every_cart(|folder| {
        let (cart, mut random) = (project::load(folder).unwrap(), Random::seeded(2, 0));
        let replay: Replay = fs::read_to_string(testing::demo(folder).unwrap()).unwrap().parse().unwrap();
        let [mut watched, mut unseen] =
            [Playback::new, Playback::muted].map(|open| open(&cart, replay.clone()).unwrap());
        let mut software = Renderer::software();
        for number in 0..watched.default_frames().min(UNSEEN_FRAMES) {
            for playback in [&mut watched, &mut unseen] {
                playback.play_frame(&mut io::sink()).unwrap();
            }
            let frame = watched.console.frame();
            if random.next_bits().is_multiple_of(2 * STRIDE) {
                assert!(unseen.console.compact_state() == watched.console.compact_state(), "state of frame {number}");
                assert!(unseen.samples() == watched.samples(), "sound of frame {number}");
                let picture = software.render(&frame).clone();
                assert!(software.render(&unseen.console.frame()) == &picture, "picture of frame {number}");
            }
        }
    });
}
