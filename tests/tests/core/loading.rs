//! What the core says of itself, and what it makes of content.

use std::fs;

use everett_cart::{FORMAT_VERSION, MAGIC};
use everett_console::MessageScreen;
use everett_tests::frontend::{Frontend, Host, RENDERERS};
use everett_tests::pictures::{assert_same, headless_idle, render};
use everett_tests::{carts, in_repository};
use libretro_rs::sys::*;

use crate::assert_told;

#[test]
fn the_info_file_agrees_with_the_core() {
    let [name, version, extensions] = Frontend::new(Host::new(None)).system_info();
    let info = fs::read_to_string(in_repository("retroarch/everett_libretro.info")).unwrap();
    for (key, value) in [("corename", name), ("display_version", version), ("supported_extensions", extensions)] {
        assert!(info.lines().any(|line| line == format!("{key} = \"{value}\"")), "{key} should be {value}");
    }
}

#[test]
fn a_tick_is_a_sixtieth_of_a_second_of_sound_even_when_the_frontend_takes_it_in_sips() {
    let whole = Frontend::playing(&carts::probe(), None);
    let retro_system_av_info { geometry, timing } = whole.av_info();
    assert_eq!((geometry.base_width, geometry.base_height, timing.fps, timing.sample_rate), (448, 252, 60.0, 48e3));

    let sipping = Frontend::new(Host::new(None)).with_cart(&carts::probe());
    sipping.host().audio_room = 300;
    let tick = sipping.run();
    assert_eq!(tick.samples.len(), 800);
    assert_eq!(tick, whole.run());
    sipping.host().audio_room = 0;
    assert!(sipping.run().samples.is_empty());
}

#[test]
fn every_renderer_shows_the_headless_picture() {
    let probe = carts::probe();
    for gl in RENDERERS {
        let frontend = Frontend::playing(&probe, gl);
        assert_eq!(frontend.host().hardware.is_some(), gl.is_some());
        frontend.run_for(9);
        assert_same(&frontend.next_picture(), &headless_idle(&probe, 10));
    }
}

#[test]
fn with_no_content_there_is_a_screen_and_no_state_or_memory() {
    for gl in RENDERERS {
        let frontend = Frontend::new(Host::new(gl));
        assert!(frontend.host().calls.contains(&RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME));
        assert!(frontend.load(None));
        frontend.reset();
        frontend.set_cheat(0, true, "0:1");
        assert_eq!(frontend.state_size(), 0);
        assert!(!frontend.serialize(&mut [0; 8]) && !frontend.unserialize(&[0; 8]));
        assert_eq!(frontend.memory(RETRO_MEMORY_SAVE_RAM), (std::ptr::null_mut(), 0));
        assert_same(&frontend.next_picture(), &render(&MessageScreen::no_cart().frame()));
    }
}

#[test]
fn a_bad_cart_is_refused_with_the_reason_and_a_good_one_loads_after_it() {
    let good = carts::probe().to_bytes().unwrap();
    let (mut damaged, mut newer) = (good.clone(), good.clone());
    *damaged.last_mut().unwrap() ^= 1;
    newer[MAGIC.len()..][..4].copy_from_slice(&(FORMAT_VERSION + 1).to_le_bytes());
    let mut later = carts::probe();
    later.library.natives[0].native = "gfx.smell".into();
    let later = later.to_bytes().unwrap();
    for message_version in [0, 1] {
        let frontend = Frontend::new(Host::new(None));
        frontend.host().message_version = message_version;
        for (file, reason) in [
            (&good[..good.len() - 1], "is truncated"),
            (&damaged, "is damaged"),
            (&newer, "needs a newer Everett"),
            (&later, "this core is too old for the cart, which needs \"gfx.smell\""),
            (b"print('a script is not a cart')", "not an Everett cart"),
            (b"", "cart"),
        ] {
            assert!(!frontend.load(Some(file)));
            assert_told(&frontend, reason);
        }
        assert!(frontend.load(Some(&good)));
        assert!(frontend.next_line().starts_with("probe\t0\t"));
    }
}

#[test]
fn print_reaches_the_log_line_by_line_as_text() {
    let frontend =
        Frontend::playing(&everett_library::cart("Test", r#"print("%s%n", "a\0b\n\xFFé") os.wait(9)"#), None);
    frontend.host().log.clear();
    frontend.run_for(2);
    let lines = ["%s%n\ta\\0b", "\u{FFFD}é"].map(|line| (retro_log_level_RETRO_LOG_INFO, line.to_owned()));
    assert_eq!(frontend.host().log, lines);
}
