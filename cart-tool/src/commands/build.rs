//! `cart-tool build`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use everett_cart::MAGIC;

use crate::output;
use crate::project::{self, Variant};

/// Compiles a source folder into a cartridge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool build   the game in the current folder
  cart-tool build my-game -o game.cart --seed 7")]
pub struct Args {
    /// The folder that holds cart.toml and main.lua
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Where to write the cartridge [default: the folder's name plus .cart, in the current folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Use this seed in place of the one in cart.toml
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start in this level: a code, or a number of the latest version
    #[arg(long, value_name = "CODE")]
    level: Option<String>,
}

/// Builds the cart, and touches the output only once it is complete.
pub fn run(args: Args) -> Result<()> {
    let cart = project::compile_variant(&args.dir, Variant { seed: args.seed, level: args.level.as_deref() })?;
    let bytes = cart.to_bytes().with_context(|| args.dir.display().to_string())?;

    let path = args.output.map_or_else(|| default_output(&args.dir), Ok)?;
    ensure!(may_replace(&path), "{} exists and is not a cart: remove it or choose another name", path.display());
    output::write_atomically(&path, &bytes)?;
    writeln!(io::stdout(), "Built {} ({} bytes)", path.display(), bytes.len())?;
    Ok(())
}

fn default_output(dir: &Path) -> Result<PathBuf> {
    let dir = fs::canonicalize(dir)?;
    let name = dir.file_name().context("the folder has no name to give the cart: choose one with -o")?;
    Ok(Path::new(name).with_added_extension("cart"))
}

/// Guards against a slip such as `-o main.lua`.
fn may_replace(path: &Path) -> bool {
    let has_contents = fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    let mut start = [0; MAGIC.len()];
    !has_contents
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cart"))
        || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok_and(|()| start == MAGIC)
}
