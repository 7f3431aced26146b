//! Times the debugger after ten minutes of a game: `cargo run --release -p everett-debugger --example travel_speed GAME`.
//!
//! The game's first test is played over and over. Times are of the processor, as Linux counts them for this thread.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use everett_console::FRAME_RATE;
use everett_debugger::Direction::{Backward, Forward};
use everett_debugger::{Breakpoint, Command, Debugger, Moment, Stride};
use everett_project::{Cache, Disk};
use everett_session::{Playback, Replay};

const FRAMES: u64 = 10 * 60 * FRAME_RATE;

fn nanoseconds() -> u64 {
    let counts = fs::read_to_string("/proc/thread-self/schedstat").expect("this is Linux");
    counts.split(' ').next().and_then(|count| count.parse().ok()).expect("it starts with a number")
}

fn time(what: &str, rounds: u64, mut work: impl FnMut(u64)) {
    let start = nanoseconds();
    (0..rounds).for_each(&mut work);
    println!("{what:<52}{:>10.1} ms", (nanoseconds() - start) as f64 / 1e6 / rounds as f64);
}

fn main() -> Result<()> {
    let game = PathBuf::from(std::env::args_os().nth(1).context("usage: travel_speed GAME")?);
    let cart = everett_project::load(&Disk, &game, &Cache::default()).report(|_| {})?;
    let tests = fs::read_dir(game.join("tests"))?.flatten().map(|entry| entry.path());
    let test = tests.filter(|path| path.extension().is_some_and(|it| it == "input")).min().context("it has no test")?;
    let (test, mut replay): (Replay, _) = (fs::read_to_string(test)?.parse()?, Replay::default());
    (0..FRAMES).for_each(|frame| replay.record(frame, test.input(frame % test.last_frame().unwrap_or(1))));
    replay.end_at(FRAMES);

    let mut plain = Playback::new(&cart, replay.clone())?;
    time("play it all, with no debugger", 1, |_| (0..FRAMES).for_each(|_| plain.play_frame(&mut io::sink()).unwrap()));
    let mut debugger = Debugger::new(cart.clone().into(), Playback::new(&cart, replay)?, FRAMES);
    time("play it all in the debugger", 1, |_| _ = debugger.run(Command::Continue(Forward)));
    let used = debugger.console().statistics();
    println!("the last frame has {} processes and {} steps", used.processes, used.steps);

    let step_back = |debugger: &mut Debugger| {
        debugger.run(Command::Step(debugger.stop().process.expect("the game is running"), Stride::Over, Backward))
    };
    time("step back, 100 times in a row", 100, |_| _ = step_back(&mut debugger));
    time("go to one of the last 1,000 frames, and step back", 20, |round| {
        debugger.run(Command::GoTo(Moment::start_of(FRAMES - round * 373 % 1_000)));
        step_back(&mut debugger);
    });
    time("go to any frame", 20, |round| _ = debugger.run(Command::GoTo(Moment::start_of(round * 7_919 % FRAMES))));
    debugger.run(Command::GoTo(Moment::start_of(FRAMES)));
    time("find what drew a pixel", 10, |round| {
        debugger.run(Command::FindDraw { frame: FRAMES, x: 40 * round as usize, y: 240 });
    });
    time("evaluate", 100, |_| _ = debugger.evaluate(None, "os.frame()"));
    let watch = debugger.watch(None, "math.pi").map_err(anyhow::Error::msg)?;
    time("search it all for a change that never comes", 1, |_| {
        _ = debugger.run(Command::FindChange(watch.clone(), Backward))
    });
    debugger
        .set_breakpoints("main.lua", vec![Breakpoint { message: Some("{os.frame()}".into()), ..Breakpoint::at(1) }]);
    time("search it all for a log point", 1, |_| _ = debugger.run(Command::GoTo(Moment::start_of(FRAMES))));
    Ok(())
}
