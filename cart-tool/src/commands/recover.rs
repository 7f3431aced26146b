//! `cart-tool recover`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use everett_console::SavedState;
use everett_session::History;
use everett_storage::state_file;

use crate::{output, report};

/// Takes the replay and the save RAM out of a state, even one that no longer loads
#[derive(clap::Args)]
#[command(after_help = "With neither option, the replay goes to standard output.

Examples:
  cart-tool recover tennis.state --replay bug.input
  cart-tool recover tennis.state --srm tennis.srm")]
pub struct Args {
    /// A state, which may be RetroArch's
    state: PathBuf,
    /// Write a replay that leads from power-on to the state
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write the state's save RAM
    #[arg(long, value_name = "FILE")]
    srm: Option<PathBuf>,
}

/// Needs no cart, as it reads only the frozen part of the state.
pub fn run(args: Args) -> Result<()> {
    for (path, extension) in [(&args.replay, "input"), (&args.srm, "srm")] {
        path.iter().try_for_each(|path| output::check_replaceable(path, extension))?;
    }
    output::messages(args.replay.iter().chain(&args.srm))?;
    let name = || args.state.display().to_string();
    let bytes = state_file::salvage(&args.state)?;
    let state = SavedState::parse(&bytes).with_context(name)?;
    if let Some(path) = &args.srm {
        output::draft(path)?.finish_with(state.save_ram())?;
    }
    match (&args.replay, &args.srm) {
        (Some(path), _) => output::draft(path)?.finish_with(replay_text(&bytes).with_context(name)?.as_bytes()),
        (None, None) => Ok(io::stdout().write_all(replay_text(&bytes).with_context(name)?.as_bytes())?),
        (None, Some(_)) => Ok(()),
    }
}

fn replay_text(bytes: &[u8]) -> Result<String> {
    let (state, history) = (SavedState::parse(bytes)?, History::of(bytes)?);
    let mut text = format!("# Played on the cart whose identity is {:016x}.\n", state.cart());
    if !history.is_complete {
        let (recorded, frames) = (history.frames(), state.frame_count());
        let warning = format!("the journal was full after {recorded} of {frames} frames, so the replay ends there");
        report::warn(&warning);
        text += &format!("# This is not the whole play: {warning}.\n");
    }
    Ok(text + &history.replay.to_string())
}
