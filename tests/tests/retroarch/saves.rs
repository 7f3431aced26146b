//! What outlasts RetroArch's process.

use std::fs;
use std::path::Path;

use everett_console::SavedState;
use everett_tests::carts::{self, Report};
use everett_tests::pictures::{assert_same, headless_idle};
use everett_tests::retroarch::{Desktop, Home, wait_until};

fn reports(log: &str) -> Vec<Report> {
    log.lines().filter_map(Report::parse).collect()
}

/// The frames before a state that RetroArch wrote, as cart-tool reads it. None until the file is whole.
fn frames_in(file: &Path) -> Option<u64> {
    SavedState::parse(&everett_storage::state_file::read(file).ok()?).ok().map(|state| state.frame_count())
}

#[test]
fn a_save_survives_a_relaunch() {
    let (desktop, home) = (Desktop::start(), Home::new(&carts::probe()));
    for launch in 1..=2 {
        let (log, _) = home.play(&desktop, 5, &["game.cart"]);
        assert_eq!(reports(&log)[0].boots, launch);
    }
    assert_eq!(fs::read(home.path("game.srm")).unwrap().len(), 32 << 10);
}

#[test]
fn a_compressed_state_saved_on_quitting_is_loaded_at_launch() {
    let home = crate::paced_probe()
        .with("savestate_auto_save", "true")
        .with("savestate_auto_load", "true")
        .with("savestate_file_compression", "true");
    let (desktop, file) = (Desktop::start(), home.path("game.state.auto"));
    home.play(&desktop, 30, &["game.cart"]);
    assert!(fs::read(&file).unwrap().starts_with(b"#RZIPv"));
    assert_eq!(frames_in(&file), Some(30));

    let mut retroarch = home.launch(&desktop, &["game.cart"]);
    retroarch.wait_for_text("[Everett] loaded the state of frame 30");
    let resumed = retroarch.wait_for_report(|_| true);
    assert_eq!((resumed.frame, resumed.boots), (30, 1));
    let screenshot = home.screenshot(&mut retroarch);
    assert_same(&screenshot, &headless_idle(&carts::probe(), screenshot.pixel(0, 0) as usize + 1));
}

#[test]
fn a_plain_state_saved_by_its_hotkey_survives_a_relaunch_with_the_effects_of_a_cheat() {
    let home = crate::paced_probe().with("savestate_file_compression", "false");
    let (desktop, file) = (Desktop::start(), home.path("game.state"));
    let mut retroarch = home.launch(&desktop, &["game.cart"]);
    retroarch.wait_for_report(|report| report.frame == 10);
    retroarch.send("WRITE_CORE_MEMORY 0 2A");
    retroarch.wait_for_report(|report| report.byte == 0x2A);
    retroarch.send("SAVE_STATE");
    let saved = wait_until("the state", || frames_in(&file));
    let expected = retroarch.wait_for_report(|report| report.frame == saved + 10);
    retroarch.quit();
    assert!(fs::read(&file).unwrap().starts_with(b"RASTATE"));

    let mut retroarch = home.launch(&desktop, &["game.cart"]);
    assert_eq!(retroarch.wait_for_report(|report| report.frame == 2).byte, 0);
    retroarch.send("LOAD_STATE");
    retroarch.wait_for_text(&format!("[Everett] loaded the state of frame {saved}"));
    assert_eq!(retroarch.wait_for_report(|report| report.frame == saved + 10), expected);
}

#[test]
fn an_srm_that_is_cut_short_is_named_and_kept_whether_or_not_it_is_compressed() {
    for compression in ["false", "true"] {
        let (desktop, home) = (Desktop::start(), Home::new(&carts::probe()).with("save_file_compression", compression));
        (0..2).for_each(|_| _ = home.play(&desktop, 5, &["game.cart"]));
        let cut = fs::read(home.path("game.srm")).unwrap()[..30].to_vec();
        fs::write(home.path("game.srm"), &cut).unwrap();
        let (log, _) = home.play(&desktop, 5, &["game.cart"]);
        assert!(log.contains("game.srm cannot be used: it is cut short") && reports(&log).is_empty(), "{log}");
        assert_eq!(fs::read(home.path("game.backups/1.srm")).unwrap(), cut);
        let (log, _) = home.play(&desktop, 5, &["game.cart"]);
        assert_eq!(reports(&log)[0].boots, 3);
    }
}
