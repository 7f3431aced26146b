//! `cart-tool install`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;

use crate::retroarch::{CoreFile, Setup};
use crate::{install, report};

/// Puts the core and its .info file where RetroArch looks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool install                      for each RetroArch that you have
  cart-tool install /mnt/usb/RetroArch   for the one whose retroarch.cfg is there")]
pub struct Args {
    /// A retroarch.cfg, a folder that has one, or any other folder to take both files [default: your own settings]
    #[arg(value_name = "PATH")]
    place: Option<PathBuf>,
    /// The core's library [default: the one beside cart-tool]
    #[arg(long, value_name = "FILE")]
    core: Option<PathBuf>,
}

/// A failure for one RetroArch does not keep the core from another.
pub fn run(args: Args) -> Result<()> {
    let files = CoreFile::both(args.core.as_deref())?;
    let setups = args.place.map_or_else(Setup::find, |place| Ok(vec![Setup::named(&place)?]))?;
    let results = setups.iter().map(|setup| install::install(&files, setup, &mut io::stdout()));
    let mut errors: Vec<_> = results.filter_map(Result::err).collect();
    let last = errors.pop();
    errors.iter().for_each(report::error);
    last.map_or(Ok(()), Err)
}
