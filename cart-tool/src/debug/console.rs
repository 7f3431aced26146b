//! The debug console's commands, for what the protocol has no request for. Each starts with a colon.

use anyhow::{Context, Result, anyhow, bail};
use everett_debugger::Direction::{Backward, Forward};
use everett_debugger::{CallId, Command, Debugger, Stride};
use everett_video::{HEIGHT, WIDTH};

const HELP: &str = "\
:who NAME      go back to the last change of a variable or a field, such as hero.hp
:next NAME     go on to its next change
:pixel X Y     go back to the line that drew a pixel of the picture
:go MOMENT     go to a frame, such as 120, or to a moment that was logged, such as 120:3456
:now           say which moment this is
:in, :out      step back into a call, or back out to the caller";

/// Gives what to say. A command that moves leaves the debugger busy.
pub(super) fn run(debugger: &mut Debugger, call: Option<CallId>, line: &str) -> Result<String> {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let (call, rest) = (call.or(debugger.stop().innermost_call()), rest.trim());
    let step = |stride| call.map(|call| Command::Step(call.process, stride, Backward)).context("no process is running");
    let command = match word.to_ascii_lowercase().as_str() {
        "who" => Command::FindChange(debugger.watch(call, rest).map_err(|why| anyhow!(why))?, Backward),
        "next" => Command::FindChange(debugger.watch(call, rest).map_err(|why| anyhow!(why))?, Forward),
        "go" => Command::GoTo(rest.trim_matches(['[', ']']).parse().map_err(|why: String| anyhow!(why))?),
        "pixel" => {
            let numbers = rest.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse::<usize>);
            match numbers.collect::<Result<Vec<_>, _>>().as_deref() {
                Ok(&[x, y]) if x < WIDTH && y < HEIGHT => {
                    Command::FindDraw { frame: debugger.stop().moment.frame, x, y }
                }
                _ => bail!(":pixel takes a column from 0 to {} and a row from 0 to {}", WIDTH - 1, HEIGHT - 1),
            }
        }
        "in" => step(Stride::In)?,
        "out" => step(Stride::Out)?,
        "now" => return Ok(debugger.stop().moment.to_string()),
        "help" | "" => return Ok(HELP.into()),
        _ => bail!("there is no command :{word}\n{HELP}"),
    };
    debugger.start(command);
    Ok(String::new())
}
