//! `cart-tool studio`.

use std::path::PathBuf;

use anyhow::Result;

/// Opens the editors for sprites, maps, sound and code, beside the running game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool studio           choose a recent game, a new one, or a copy of an example
  cart-tool studio my-game")]
pub struct Args {
    /// A source folder
    dir: Option<PathBuf>,
}

/// Returns when the window is closed.
#[cfg(feature = "studio")]
pub fn run(args: Args) -> Result<()> {
    everett_studio::host::desktop::run(args.dir.as_deref(), std::env::current_exe()?)
}

/// Says that this build has none.
#[cfg(not(feature = "studio"))]
pub fn run(_: Args) -> Result<()> {
    anyhow::bail!("this cart-tool was built without the studio: build it with the feature `studio`")
}
