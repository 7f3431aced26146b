//! `cart-tool info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use everett_cart::limits::{MAX_FILE_BYTES, MAX_IMAGES, MAX_PALETTES, MAX_SOURCES};
use everett_cart::{Cart, Image, Sprite};

use crate::project;

/// Shows what a game holds and how full it is
#[derive(clap::Args)]
pub struct Args {
    /// A source folder or a .cart
    game: PathBuf,
}

/// Prints the same report for a folder and for the cart built from it.
pub fn run(args: Args) -> Result<()> {
    let cart = project::load(&args.game)?;
    let file_bytes = cart.to_bytes().with_context(|| args.game.display().to_string())?.len();
    let out = &mut io::stdout().lock();
    write_settings(out, &cart)?;
    write_usage(out, &cart, file_bytes)?;
    write_contents(out, &cart)?;
    Ok(())
}

fn write_settings(out: &mut impl Write, cart: &Cart) -> io::Result<()> {
    let metadata = &cart.metadata;
    writeln!(out, "title      {}", metadata.title)?;
    writeln!(out, "identity   {:016x}", cart.identity())?;
    writeln!(out, "ram        {} MiB", metadata.ram_mib)?;
    writeln!(out, "seed       {}", metadata.seed)?;
    writeln!(out, "mouse      {}", metadata.mouse)
}

fn write_usage(out: &mut impl Write, cart: &Cart, file_bytes: usize) -> io::Result<()> {
    writeln!(out)?;
    for (what, used, limit) in [
        ("bytes", file_bytes, MAX_FILE_BYTES),
        ("Lua files", cart.sources.len(), MAX_SOURCES),
        ("images", cart.images().count(), MAX_IMAGES),
        ("palettes", cart.palettes.len(), MAX_PALETTES),
    ] {
        writeln!(out, "{what:<10} {used} of {limit} ({:.1}%)", 100.0 * used as f64 / limit as f64)?;
    }
    Ok(())
}

fn write_contents(out: &mut impl Write, cart: &Cart) -> io::Result<()> {
    let width = cart.sources.keys().chain(cart.sprites.keys()).map(|name| name.chars().count()).max().unwrap_or(0);
    writeln!(out, "\ncode")?;
    for (path, source) in &cart.sources {
        writeln!(out, "  {path:<width$}  {} bytes", source.len())?;
    }
    if !cart.sprites.is_empty() {
        writeln!(out, "\nart")?;
    }
    for (name, sprite) in &cart.sprites {
        writeln!(out, "  {name:<width$}  {}", describe(sprite))?;
    }
    Ok(())
}

fn describe(sprite: &Sprite) -> String {
    let Image { width, height, palette, .. } = sprite.frames[0];
    let frames = match sprite.frames.len() {
        1 => String::new(),
        count => format!(", {count} frames"),
    };
    let palettes = match sprite.frames.iter().map(Image::palette_count).max() {
        Some(count @ 2..) => format!("palettes {palette} to {}", usize::from(palette) + count - 1),
        _ => format!("palette {palette}"),
    };
    format!("{width}x{height}{frames}, {palettes}")
}
