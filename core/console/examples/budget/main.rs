//! Times a tick that is full of one kind of work, for each case in `cases.txt`, beside one full of plain arithmetic:
//! `cargo run --release -p everett-console --example budget -- [--percent N] [WORD...]`.
//!
//! Words choose the cases whose section or name has one of them. `--percent 10` fills a tenth of each tick and scales
//! the result, which is quicker, but a draw then seems dearer, as fewer are hidden. Times are of the processor, and
//! include the software renderer's picture.

mod cases;

use std::error::Error;

use cpu_time::ThreadTime;
use everett_console::limits::STEPS_PER_TICK;
use everett_video::{Picture, SoftwareRenderer};

use self::cases::{Case, Game};

/// Each figure is the best of so many passes over all the cases, since a machine can be slow for seconds on end.
const PASSES: usize = 3;
/// The frames of a case in each pass.
const FRAMES: usize = 2;
/// A price is fair if a tick of it takes within this factor of the time of a tick of arithmetic.
const TOLERANCE: f64 = 2.0;

/// One frame of a case.
#[derive(Clone, Copy)]
struct Sample {
    turns: u32,
    steps: f64,
    nanoseconds: f64,
}

impl Sample {
    fn quicker(self, other: Sample) -> Sample {
        if other.tick_milliseconds() < self.tick_milliseconds() { other } else { self }
    }

    fn tick_milliseconds(self) -> f64 {
        self.nanoseconds / self.steps * f64::from(STEPS_PER_TICK) / 1e6
    }
}

struct Timer {
    renderer: SoftwareRenderer,
    picture: Picture,
    /// The steps to fill a frame with.
    steps: f64,
}

impl Timer {
    fn frame(&mut self, game: &mut Game, turns: u32) -> Result<Sample, String> {
        let start = ThreadTime::now();
        game.play_frame(turns)?;
        self.renderer.render(&game.console.frame(), &mut self.picture);
        let nanoseconds = start.elapsed().as_nanos() as f64;
        Ok(Sample { turns, steps: game.console.statistics().steps as f64, nanoseconds })
    }

    /// Adds turns until the frame has its steps, or meets a limit, or takes far longer than any fair price would allow.
    fn fill(&mut self, case: &Case) -> Result<(Game, Sample), String> {
        const LONGEST_STEP_NANOSECONDS: f64 = 3.0;
        let mut game = Game::start(case)?;
        let (mut sample, mut most_growth) = (self.frame(&mut game, 1)?, 30.0);
        loop {
            let growth = (self.steps / sample.steps).min(LONGEST_STEP_NANOSECONDS * self.steps / sample.nanoseconds);
            let growth = growth.min(most_growth);
            let turns = (f64::from(sample.turns) * growth) as u32;
            if growth < 1.2 || turns == sample.turns {
                return Ok((game, sample));
            }
            match self.frame(&mut game, turns) {
                Ok(larger) => sample = larger,
                Err(_) => (game, most_growth) = (Game::start(case)?, growth / 2.0),
            }
        }
    }

    fn measure(&mut self, case: &Case) -> Result<Sample, String> {
        let (mut game, Sample { turns, .. }) = self.fill(case).map_err(|error| format!("{}: {error}", case.name))?;
        let samples = (0..FRAMES).map(|_| self.frame(&mut game, turns)).collect::<Result<Vec<_>, _>>()?;
        Ok(samples.into_iter().reduce(Sample::quicker).expect("there are frames"))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    let mut percent = 100.0;
    if words.first().is_some_and(|first| first == "--percent") {
        percent = words.get(1).ok_or("--percent needs a number")?.parse()?;
        words.drain(..2);
    }
    let steps = f64::from(STEPS_PER_TICK) * percent / 100.0;
    let mut timer = Timer { renderer: SoftwareRenderer::new(), picture: Picture::new(), steps };
    let cases = cases::all();
    let is_chosen = |case: &&Case| {
        words.is_empty() || words.iter().any(|word| case.section.contains(word) || case.name.contains(word))
    };

    let chosen = Vec::from_iter(cases.iter().filter(is_chosen));
    if chosen.is_empty() {
        return Err("no case has such a name".into());
    }
    // The first case is plain arithmetic.
    let mut pass = || cases[..1].iter().chain(chosen.iter().copied()).map(|case| timer.measure(case)).collect();
    let passes: Vec<Vec<Sample>> = (0..PASSES).map(|_| pass()).collect::<Result<_, _>>()?;
    let best = |index: usize| passes.iter().map(|samples| samples[index]).reduce(Sample::quicker).expect("passes");
    let (reference, results) =
        (best(0).tick_milliseconds(), Vec::from_iter(chosen.iter().copied().zip((1..).map(best))));

    println!("| case | turns | steps a turn | ns a turn | ms a full tick | ratio |\n|{}", " --- |".repeat(6));
    let mut unfair = Vec::new();
    for &(Case { name, .. }, sample @ Sample { turns, steps, nanoseconds }) in &results {
        let (each, tick) = (|total: f64| total / f64::from(turns), sample.tick_milliseconds());
        let ratio = tick / reference;
        println!("| {name} | {turns} | {:.1} | {:.1} | {tick:.1} | {ratio:.2} |", each(steps), each(nanoseconds));
        if !(1.0 / TOLERANCE..=TOLERANCE).contains(&ratio) {
            unfair.push(format!("{name}: {ratio:.2}"));
        }
    }
    println!("\nA tick of arithmetic takes {reference:.1} ms.");
    println!("{} of {} cases are more than a factor of {TOLERANCE} from that.", unfair.len(), results.len());
    unfair.iter().for_each(|line| println!("- {line}"));
    Ok(())
}
