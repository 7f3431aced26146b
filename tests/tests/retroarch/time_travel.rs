//! Rewind and run-ahead, which RetroArch quietly turns off when a core or its `.info` file falls short.

use std::collections::HashMap;

use everett_tests::carts::{self, Report};
use everett_tests::pictures::{assert_same, headless_idle};
use everett_tests::retroarch::{Desktop, Home};

#[test]
fn rewind_steps_back_through_the_frames_that_were_played() {
    let (desktop, home) = (Desktop::start(), crate::paced_probe().with("rewind_enable", "true"));
    let mut retroarch = home.launch(&desktop, &["game.cart"]);
    let start = retroarch.wait_for_report(|report| report.frame == 60);
    // A command holds the key for one frame, and RetroArch reads 4 KiB of them in each. Sending that much at a time
    // queues a frame's hold in the pipe, so the key stays down however this thread is scheduled.
    let hold_for_a_frame = ["REWIND"; 4096 / "REWIND\n".len()].join("\n");
    let deadline = start.frame + 1_000;
    loop {
        retroarch.send(&hold_for_a_frame);
        let report = retroarch.wait_for_report(|_| true);
        assert!(report.frame < deadline, "the game went on forwards");
        if report.frame <= start.frame - 30 {
            break;
        }
    }
    retroarch.wait_for_report(|report| report.frame > start.frame);

    let mut first_time = HashMap::new();
    for report in retroarch.log.iter().filter_map(|line| Report::parse(line)) {
        assert_eq!(*first_time.entry(report.frame).or_insert(report), report);
    }
}

/// Checks that the picture has kept moving, and is ahead by as much as was asked. Gives the number of cores loaded.
fn run_ahead(second_instance: &str) -> usize {
    const FRAMES: usize = 40;
    const AHEAD: usize = 2;
    let home = Home::new(&carts::probe())
        .with("run_ahead_enabled", "true")
        .with("run_ahead_frames", &AHEAD.to_string())
        .with("run_ahead_secondary_instance", second_instance);
    let (log, screenshot) = home.play(&Desktop::start(), FRAMES, &["game.cart"]);
    assert_same(&screenshot, &headless_idle(&carts::probe(), FRAMES + AHEAD));
    log.matches("[Everett] drawing with OpenGL").count()
}

#[test]
fn run_ahead_shows_a_later_frame() {
    assert_eq!(run_ahead("false"), 1);
}

#[test]
fn run_ahead_with_a_second_instance_shows_a_later_frame() {
    assert_eq!(run_ahead("true"), 2);
}
