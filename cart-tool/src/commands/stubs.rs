//! `cart-tool stubs`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::template::{self, STUBS_FOLDER};

/// Gives a game this release's types and docs for the Lua language server
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool stubs           after an upgrade, or in a game that `new` did not make")]
pub struct Args {
    /// A source folder. The stubs in its .everett are replaced, and a .luarc.json is added if there is none
    #[arg(default_value = ".")]
    dir: PathBuf,
}

/// Writes them.
pub fn run(args: Args) -> Result<()> {
    ensure!(args.dir.is_dir(), "{} is not a folder", args.dir.display());
    template::write_stubs(&args.dir)?;
    writeln!(io::stdout(), "Wrote {}", args.dir.join(STUBS_FOLDER).display())?;
    Ok(())
}
