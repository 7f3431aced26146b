//! `cart-tool new`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{install, template};

/// Starts a game: a small one that plays, with art, a sound, a test and editor support
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool new my-game
  cart-tool new .           in the current folder")]
pub struct Args {
    /// The folder, which is made if it is missing. No file in it is ever overwritten
    dir: PathBuf,
}

/// Ends by saying what to do next.
pub fn run(args: Args) -> Result<()> {
    template::create(&args.dir)?;
    let out = &mut io::stdout().lock();
    writeln!(out, "Made a game in {}. Play it, and edit main.lua as it runs:\n", args.dir.display())?;
    if args.dir != Path::new(".") {
        writeln!(out, "  cd {}", install::quoted(&args.dir))?;
    }
    writeln!(out, "  cart-tool run")?;
    Ok(())
}
