//! `cart-tool eval`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use everett_console::Status;
use everett_debugger::{Command, Debugger, Moment, Reason};

use crate::debug::{self, DebuggedPlay};
use crate::{project, report};

/// Plays a game with no window, and prints the value of a Lua expression
#[derive(clap::Args)]
#[command(
    allow_missing_positional = true,
    after_help = "The expression sees globals, os.read, and the locals at the top level of main.lua. In a state that has
failed, it sees the variables at the error.

Examples:
  cart-tool eval my-game 'hero.x' --frame 120 --input my-game/tests/win.input
  cart-tool eval my-game 'os.read(\"enemy\")' --state report.state"
)]
pub struct Args {
    /// A source folder, a .cart or a PNG cart
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Lua expressions, or statements that return
    expression: String,
    /// Evaluate after this frame; the first is 0 [default: at the replay's end, or in the state, or after 600 frames]
    #[arg(long, value_name = "N")]
    frame: Option<u64>,
    /// A replay to take the input from
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Start from this state, which may be RetroArch's
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

/// What the game itself prints is dropped, so that the output is the value alone.
pub fn run(args: Args) -> Result<()> {
    Debugger::check_syntax(&args.expression).map_err(|error| anyhow!("the expression is not Lua: {error}"))?;
    let (files, end) =
        ((args.input.as_deref(), args.state.as_deref()), args.frame.map(|frame| frame.saturating_add(1)));
    let is_in_state = args.state.is_some() && args.input.is_none() && end.is_none();
    let wants_past = |start| end.is_some_and(|end| end < start);
    let frames = if is_in_state { Some(0) } else { end };
    let DebuggedPlay { mut debugger, start } = debug::open(project::load(&args.game)?, files, frames, wants_past)?;

    let target = end.unwrap_or(debugger.frames().end);
    debugger.start(Command::GoTo(Moment::start_of(target)));
    let stop = debugger.finish();
    let call = match &stop.reason {
        Reason::Error(report) if is_in_state => {
            report::note(&format!("evaluating at the error: {}", report.lines().next().unwrap_or_default()));
            stop.innermost_call()
        }
        Reason::Error(report) => bail!("the game fails in frame {}: {report}", stop.moment.frame),
        _ => None,
    };
    ensure!(stop.moment.frame <= target, "the play is known only from frame {start} on, where the state is");
    if end.is_some_and(|end| stop.moment.frame < end) && matches!(debugger.console().status(), Status::Ended(_)) {
        report::note(&format!("the game ends in frame {}", stop.moment.frame - 1));
    }
    let text = debugger.evaluate_in_full(call, &args.expression).map_err(|error| anyhow!(error))?;
    Ok(io::stdout().write_all(&[&text[..], b"\n"].concat())?)
}
