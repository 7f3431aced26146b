//! Rewind and run-ahead, which RetroArch quietly turns off when a core or its `.info` file falls short.

use std::collections::HashMap;
use std::fs;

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

/// Saves the frame's number in every frame, with a state that is larger than the default rewind buffer.
fn large_counter() -> Home {
    let mut cart = carts::each_frame("save.write(os.frame()) print('probe', os.frame(), 0, 0, 0)");
    cart.metadata.ram_mib = 16;
    Home::new(&cart).with("rewind_enable", "true")
}

fn saved_frame(home: &Home) -> u64 {
    everett_console::save_fields(&fs::read(home.path("game.srm")).unwrap()).unwrap()[0].parse().unwrap()
}

#[test]
fn with_too_small_a_buffer_rewind_does_nothing_and_names_the_setting() {
    let (desktop, home) = (Desktop::start(), large_counter());
    let mut retroarch = home.launch(&desktop, &["game.cart"]);
    let mut frame = 0;
    for _ in 0..3 {
        retroarch.wait_for_report(|report| report.frame > frame + 30);
        retroarch.send("REWIND");
        retroarch.wait_for_text("Rewind Buffer Size to 90 MB");
        frame = retroarch.wait_for_report(|_| true).frame;
    }
    let log = retroarch.quit();
    assert!(log.lines().filter_map(Report::parse).map(|report| report.frame).is_sorted());
    assert!(saved_frame(&home) >= frame);
}

#[test]
fn with_a_large_buffer_rewind_works_and_the_save_that_it_undoes_is_not_replaced() {
    let (desktop, home) = (Desktop::start(), large_counter().with("rewind_buffer_size", &(90 << 20).to_string()));
    let mut retroarch = home.launch(&desktop, &["game.cart"]);
    retroarch.wait_for_report(|report| report.frame > 40);
    let hold_for_a_frame = ["REWIND"; 4096 / "REWIND\n".len()].join("\n");
    (0..10).for_each(|_| retroarch.send(&hold_for_a_frame));
    retroarch.wait_for_text("after you rewound");
    let log = retroarch.quit();
    let frames = Vec::from_iter(log.lines().filter_map(Report::parse).map(|report| report.frame));
    assert!(frames.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1) && !frames.is_sorted());
    assert_eq!(Some(saved_frame(&home)), frames.into_iter().max());
}

#[test]
fn a_game_that_saves_in_every_frame_is_asked_nothing_under_run_ahead() {
    for second_instance in ["false", "true"] {
        let home = Home::new(&carts::each_frame("save.write(os.frame())"))
            .with("run_ahead_enabled", "true")
            .with("run_ahead_frames", "2")
            .with("run_ahead_secondary_instance", second_instance);
        let (log, _) = home.play(&Desktop::start(), 40, &["game.cart"]);
        assert!((39..=41).contains(&saved_frame(&home)) && !log.contains("Which save?"), "{log}");
        assert!(home.path("game.backups/current.srm").exists() && !home.path("game.backups/1.srm").exists());
    }
}
