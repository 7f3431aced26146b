//! What RetroArch shows.

use std::fs;

use everett_console::{Input, MessageScreen, PADS};
use everett_tests::carts;
use everett_tests::pictures::{assert_same, headless, headless_idle, render};
use everett_tests::retroarch::{self, Desktop, Home};
use everett_video::Picture;
use libretro_rs::sys::*;

/// RetroArch's own word that it has made a framebuffer for the core.
const HARDWARE: &str = "Initializing HW render";

/// Starts a match, and moves the paddle down and then up.
fn tennis_input(frame: usize) -> Input {
    let button = match frame {
        5 => 1 << RETRO_DEVICE_ID_JOYPAD_START,
        20..40 => 1 << RETRO_DEVICE_ID_JOYPAD_DOWN,
        60..70 => 1 << RETRO_DEVICE_ID_JOYPAD_UP,
        _ => 0,
    };
    Input { pads: [button, 0, 0, 0], ..Input::default() }
}

/// RetroArch 1.14's recording of input: a header, and then the answer to each read. The core reads one mask for each pad.
fn recording(inputs: &[Input]) -> Vec<u8> {
    let (magic, no_checksum_or_state) = (*b"1VSB", [0; 12]);
    // Playback ends at the last answer, so there is a spare frame.
    let masks = inputs.iter().flat_map(|input| input.pads).chain([0; PADS]);
    magic.into_iter().chain(no_checksum_or_state).chain(masks.flat_map(u16::to_le_bytes)).collect()
}

/// Plays into a rally. Gives the log, the screenshot and the headless picture of the same frame.
fn play_tennis(settings: &[(&str, &str)]) -> (String, Picture, Picture) {
    let (mut tennis, inputs) = (carts::tennis(), Vec::from_iter((0..130).map(tennis_input)));
    // The recording has no answers for the mouse.
    tennis.metadata.mouse = false;
    let home = settings.iter().fold(Home::new(&tennis), |home, (key, value)| home.with(key, value));
    fs::write(home.path("input.bsv"), recording(&inputs)).unwrap();
    let (log, screenshot) = home.play(&Desktop::start(), inputs.len(), &["--bsvplay=input.bsv", "game.cart"]);
    (log, screenshot, headless(&tennis, inputs))
}

#[test]
fn tennis_plays_through_opengl_and_is_the_headless_picture_pixel_for_pixel() {
    let (log, screenshot, expected) = play_tennis(&[]);
    assert!(log.contains(HARDWARE) && log.contains("[Everett] drawing with OpenGL"), "{log}");
    assert_same(&screenshot, &expected);
}

#[test]
fn retroarch_can_draw_its_own_text_as_it_does_by_default() {
    let home = Home::new(&carts::probe()).with("video_font_enable", "true").with("menu_enable_widgets", "true");
    // That banner would cover the picture.
    let home = home.with("menu_show_load_content_animation", "false");
    let (log, screenshot) = home.play(&Desktop::start(), 20, &["game.cart"]);
    assert!(log.contains("[Everett] drawing with OpenGL"), "{log}");
    assert_eq!(screenshot.pixel(0, 0), 19, "the probe's first pixel counts its frames");
}

#[test]
fn tennis_plays_in_software_under_a_video_driver_without_opengl() {
    // This driver reads its window back as black, so the screenshot is of the frame that the core gave it.
    let settings = [("video_driver", "sdl2"), ("driver_switch_enable", "false"), ("video_gpu_screenshot", "false")];
    let (log, screenshot, expected) = play_tennis(&settings);
    assert!(!log.contains(HARDWARE) && log.contains("[Everett] drawing in software"), "{log}");
    assert_same(&screenshot, &expected);
}

/// The last of these has the version that our shaders need, and does not compile them.
#[test]
fn an_old_or_broken_opengl_shows_the_software_picture() {
    let desktop = Desktop::start();
    let mut drivers = vec![("gl", "2.1", "120"), ("gl", "3.1", "140"), ("gl", "3.3COMPAT", "140")];
    // Debian 12 built its RetroArch without this one.
    drivers.extend((retroarch::version() > [1, 14]).then_some(("glcore", "3.2", "150")));
    for (driver, gl, glsl) in drivers {
        let mut home = Home::new(&carts::probe()).with("video_driver", driver);
        home.environment = vec![("MESA_GL_VERSION_OVERRIDE", gl), ("MESA_GLSL_VERSION_OVERRIDE", glsl)];
        let (log, screenshot) = home.play(&desktop, 5, &["game.cart"]);
        assert!(log.contains(HARDWARE) && log.contains("[Everett] drawing in software, as "), "{log}");
        assert_same(&screenshot, &headless_idle(&carts::probe(), 5));
    }
}

#[test]
fn the_picture_survives_going_to_fullscreen_and_back() {
    let (desktop, home) = (Desktop::start(), crate::paced_probe());
    let mut retroarch = home.launch(&desktop, &["game.cart"]);
    // A newer RetroArch takes no hotkey in its first frames.
    retroarch.wait_for_report(|report| report.frame > 30);
    for _ in 0..2 {
        retroarch.wait_for_report(|_| true);
        retroarch.send("FULLSCREEN_TOGGLE");
        retroarch.wait_for_text(HARDWARE);
        let first = retroarch.wait_for_report(|_| true);
        retroarch.wait_for_report(|report| report.frame > first.frame + 5);
    }
    let screenshot = home.screenshot(&mut retroarch);
    let frame = screenshot.pixel(0, 0) as usize;
    assert!(frame > 10);
    assert_same(&screenshot, &headless_idle(&carts::probe(), frame + 1));
}

#[test]
fn with_no_content_the_core_says_how_to_load_a_cart() {
    let (_, screenshot) = Home::new(&carts::probe()).play(&Desktop::start(), 5, &[]);
    assert_same(&screenshot, &render(&MessageScreen::no_cart().frame()));
}

#[test]
fn a_lua_error_is_shown_and_logged_as_plain_text() {
    let cart = carts::each_frame("print('%s%n 100%') error('out of %s')");
    let (log, screenshot) = Home::new(&cart).play(&Desktop::start(), 5, &["game.cart"]);
    assert!(log.contains("[libretro INFO] [Everett] %s%n 100%\n"), "{log}");
    assert!(log.contains("[libretro ERROR] [Everett] main.lua:2: out of %s\n"), "{log}");
    assert_same(&screenshot, &headless_idle(&cart, 5));
}

#[test]
fn a_truncated_cart_is_refused_with_the_reason() {
    let (desktop, home) = (Desktop::start(), Home::new(&carts::probe()));
    fs::write(home.path("short.cart"), &fs::read(home.path("game.cart")).unwrap()[..100]).unwrap();
    let (succeeded, log) = home.launch(&desktop, &["--max-frames=5", "short.cart"]).wait_for_exit();
    assert!(!succeeded && log.contains("[Everett] the cart is truncated: it has 100 bytes"), "{log}");
}

#[test]
fn a_png_cart_plays_with_the_sample_settings_and_keeps_its_save_where_the_cart_does() {
    const SETTING: &str = "builtin_imageviewer_enable";
    let sample = fs::read_to_string(everett_tests::in_repository("retroarch/everett.cfg")).unwrap();
    assert!(sample.contains(&format!("\n{SETTING} = \"false\"")));
    let (probe, label) = (carts::probe(), Picture::new());
    let home = Home::new(&probe).with(SETTING, "false");
    let picture = cart_tool::label::png("Probe", &label, &probe.to_bytes().unwrap()).unwrap();
    fs::write(home.path("game.PNG"), picture).unwrap();
    let (_, screenshot) = home.play(&Desktop::start(), 5, &["game.PNG"]);
    assert_same(&screenshot, &headless_idle(&probe, 5));
    assert!(home.path("game.srm").exists());
}
