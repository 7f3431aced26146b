//! `cart-tool build`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use everett_cart::{MAGIC, picture};
use everett_project::Disk;

use crate::project::{self, Variant};
use crate::{label, output};

/// Compiles a source folder into a cartridge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool build   the game in the current folder
  cart-tool build my-game -o game.png   a cart that is also a picture
  cart-tool build my-game -o game.cart --seed 7")]
pub struct Args {
    /// The folder that holds cart.toml and main.lua
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Where to write the cartridge, or - for standard output. A .png gets a label, from label.png or else a screenshot
    /// [default: the folder's name plus .cart, in the current folder]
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
    args.output.as_deref().map_or(Ok(()), check_output)?;
    let cart = project::compile_variant(&args.dir, Variant { seed: args.seed, level: args.level.as_deref() })?;
    let mut bytes = cart.to_bytes().with_context(|| args.dir.display().to_string())?;

    let path = args.output.map_or_else(|| default_output(&args.dir), Ok)?;
    if has_extension(&path, "png") {
        let is_source = everett_project::is_picture_source(&Disk, &args.dir, &std::path::absolute(&path)?);
        ensure!(!is_source, "{} would become one of the game's own pictures: choose another place", path.display());
        bytes = label::png(&cart.metadata.title, &label::art(&args.dir, &cart)?, &bytes)?;
    }
    output::draft(&path)?.finish_with(&bytes)?;
    writeln!(output::messages([&path])?, "Built {} ({} bytes)", path.display(), bytes.len())?;
    Ok(())
}

/// Extensions that promise something which a cart is not.
const OTHER_KINDS: [&str; 22] = [
    "apk", "app", "appimage", "bat", "com", "dll", "dmg", "exe", "gz", "htm", "html", "jar", "jpeg", "jpg", "js",
    "love", "msi", "sh", "so", "wasm", "x86_64", "zip",
];

fn check_output(path: &Path) -> Result<()> {
    if output::is_standard(path) {
        return output::check_replaceable(path, "cart");
    }
    ensure!(may_replace(path), "{} exists and is not a cart: remove it or choose another name", path.display());
    let kind = project::extension(path);
    ensure!(
        kind == "png" || !OTHER_KINDS.contains(&kind.as_str()) && !project::is_source_kind(&kind),
        "`build` makes a cart, and not a .{kind} file: end the name in .cart or .png, or see `cart-tool export --help`"
    );
    Ok(())
}

fn default_output(dir: &Path) -> Result<PathBuf> {
    let dir = fs::canonicalize(dir)?;
    let name = dir.file_name().context("the folder has no name to give the cart: choose one with -o")?;
    Ok(Path::new(name).with_added_extension("cart"))
}

/// Guards against a slip such as `-o main.lua`, or `-o cover.png` where that is the maker's own picture.
fn may_replace(path: &Path) -> bool {
    let has_contents = fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    let holds_cart = |file: Vec<u8>| picture::unwrap(&file).is_ok_and(|cart| cart.starts_with(&MAGIC));
    !has_contents || has_extension(path, "cart") || everett_project::read_cart_file(&Disk, path).is_ok_and(holds_cart)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
