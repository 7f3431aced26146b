//! The debugger, on small programs and on the real games.

mod breakpoints;
mod games;
mod live;
mod pixels;
mod stepping;
mod values;
mod watches;

use everett_debugger::{Breakpoint, Command, Debugger, Direction, Stop, Stride};
use everett_session::{Playback, Replay};

use Direction::{Backward, Forward};

/// A debugger at the start of 100 frames of a program, whose first line is the one after the opening quote's.
fn debug(source: &str) -> Debugger {
    let cart = everett_library::cart("Test", source.strip_prefix('\n').unwrap_or(source));
    let playback = Playback::new(&cart, Replay::default()).unwrap();
    let mut debugger = Debugger::new(cart.into(), playback, 100);
    debugger.finish();
    debugger
}

/// Goes on to a line, and leaves no breakpoint there.
fn run_to(debugger: &mut Debugger, line: u32) -> Stop {
    debugger.set_breakpoints("main.lua", vec![Breakpoint::at(line)]);
    let stop = debugger.run(Command::Continue(Forward));
    debugger.set_breakpoints("main.lua", Vec::new());
    assert_eq!(self::line(debugger), line, "{stop:?}");
    stop
}

fn line(debugger: &Debugger) -> u32 {
    debugger.stack(debugger.stop().process.unwrap(), 0..1)[0].place.line
}

/// An expression's value or error in the innermost call.
fn value(debugger: &mut Debugger, expression: &str) -> String {
    debugger.evaluate(debugger.stop().innermost_call(), expression).map_or_else(|error| error, |result| result.value)
}

/// The lines that some steps lead to.
fn steps(debugger: &mut Debugger, stride: Stride, direction: Direction, count: usize) -> Vec<u32> {
    let step = |_| {
        debugger.run(Command::Step(debugger.stop().process.unwrap(), stride, direction));
        line(debugger)
    };
    (0..count).map(step).collect()
}
