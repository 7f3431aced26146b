//! `cart-tool debug`.

use std::io::{self, BufReader, IsTerminal};

use anyhow::{Result, ensure};

/// Lets an editor debug a game, forwards and backwards, through the Debug Adapter Protocol
#[derive(clap::Args)]
#[command(
    after_help = "An editor starts this, and speaks to it on standard input and output. `launch` takes `game`, and
optionally `input`, `state`, `frames`, `headless` and `stopOnEntry`.

Examples:
  cart-tool debug    as the adapter's command in your editor's settings"
)]
pub struct Args {}

/// Serves one editor.
pub fn run(_: Args) -> Result<()> {
    ensure!(
        !io::stdin().is_terminal(),
        "an editor starts this command, as docs/debugging.md says. In a shell, try `cart-tool eval` or `cart-tool run`"
    );
    crate::debug::serve(BufReader::new(io::stdin()), io::stdout())
}
