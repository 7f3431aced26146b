//! `cart-tool info`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use everett_cart::limits::{
    MAX_FILE_BYTES, MAX_IMAGES, MAX_LIBRARY_BYTES, MAX_PALETTES, MAX_SOUNDS, MAX_SOURCES, MAX_TILES,
};
use everett_cart::map::{Content, Map, Plane};
use everett_cart::{Animation, Cart, Image, Sprite};

use crate::project;

/// Shows what a game holds and how full it is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool info   the game in the current folder
  cart-tool info tennis.cart")]
pub struct Args {
    /// A source folder, a .cart or a PNG cart
    #[arg(default_value = ".")]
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
    writeln!(out, "seed       {}", if metadata.random_seed { "random".into() } else { metadata.seed.to_string() })?;
    writeln!(out, "mouse      {}", metadata.mouse)?;
    writeln!(out, "keyboard   {}", metadata.keyboard)?;
    writeln!(out, "sticks     {}", metadata.sticks)?;
    metadata.level.iter().try_for_each(|code| writeln!(out, "starts in  {code}"))?;
    metadata.featured.iter().try_for_each(|code| writeln!(out, "featured   {code}"))
}

fn write_usage(out: &mut impl Write, cart: &Cart, file_bytes: usize) -> io::Result<()> {
    writeln!(out)?;
    for (what, used, limit) in [
        ("bytes", file_bytes, MAX_FILE_BYTES),
        ("Lua files", cart.sources.len(), MAX_SOURCES),
        ("library", cart.library.size(), MAX_LIBRARY_BYTES),
        ("images", cart.images().count(), MAX_IMAGES),
        ("palettes", cart.palettes.len(), MAX_PALETTES),
        ("tiles", cart.tiles.len(), MAX_TILES),
        ("sounds", cart.sounds.len(), MAX_SOUNDS),
    ] {
        writeln!(out, "{what:<10} {used} of {limit} ({:.1}%)", 100.0 * used as f64 / limit as f64)?;
    }
    Ok(())
}

fn write_contents(out: &mut impl Write, cart: &Cart) -> io::Result<()> {
    write_list(out, "code", &cart.sources, |_, source| format!("{} bytes", source.len()))?;
    write_list(out, "data", &cart.data, |_, file| format!("{} bytes", file.0.len()))?;
    write_list(out, "art", &cart.sprites, |name, sprite| {
        let slices = cart.slices.get(name).map(|slices| Vec::from_iter(slices.iter().map(|slice| &slice.name)));
        describe_sprite(sprite)
            + &cart.animations.get(name).map(describe_animation).unwrap_or_default()
            + &slices.map(|names| format!("\n    slices {names:?}")).unwrap_or_default()
    })?;
    write_list(out, "palettes", &cart.named_palettes, |_, palette| {
        format!("{} colours, from palette {}", palette.colors, palette.first)
    })?;
    write_list(out, "fonts", &cart.fonts, |_, font| {
        format!("{} characters, lines of {} pixels", font.glyphs.len(), font.line_height)
    })?;
    write_list(out, "maps", &cart.maps, |_, map| describe_map(cart, map))?;
    write_list(out, "sound", &cart.sounds, |_, sound| {
        let seconds = f64::from(sound.length) / f64::from(sound.rate);
        let channels = if sound.channels == 1 { "mono" } else { "stereo" };
        let [start, end] = [sound.loop_start, sound.loop_end].map(|sample| f64::from(sample) / f64::from(sound.rate));
        let is_whole = (sound.loop_start, sound.loop_end) == (0, sound.length);
        let repeat = if is_whole { String::new() } else { format!(", loops from {start:.2} to {end:.2} s") };
        format!("{seconds:.2} s{repeat}, {} Hz {channels}, {} bytes", sound.rate, sound.qoa.len())
    })
}

fn write_list<T>(
    out: &mut impl Write,
    heading: &str,
    assets: &BTreeMap<String, T>,
    describe: impl Fn(&str, &T) -> String,
) -> io::Result<()> {
    let Some(width) = assets.keys().map(|name| name.chars().count()).max() else { return Ok(()) };
    writeln!(out, "\n{heading}")?;
    assets.iter().try_for_each(|(name, asset)| writeln!(out, "  {name:<width$}  {}", describe(name, asset)))
}

fn describe_animation(animation: &Animation) -> String {
    let total: u64 = animation.durations_ms.iter().copied().map(u64::from).sum();
    let tags = animation.tags.iter().map(|(name, tag)| {
        let direction = match (tag.ping_pong, tag.reverse) {
            (false, false) => "forward",
            (false, true) => "reverse",
            (true, false) => "pingpong",
            (true, true) => "pingpong_reverse",
        };
        format!("\n    tag {name:?}: frames {} to {}, {direction}", tag.first + 1, tag.last + 1)
    });
    format!(", {total} ms") + &tags.collect::<String>()
}

/// The names of layers and tilesets may hold anything, so they are printed escaped.
fn describe_map(cart: &Cart, map: &Map) -> String {
    let ([_, _, width, height], [cell_width, cell_height]) = (map.bounds, map.cell_size);
    let tilesets = map.tilesets.iter().map(|&index| {
        let tileset = &cart.tilesets[index as usize];
        format!("\n    tileset {:?}: {} tiles", tileset.name, tileset.tile_count)
    });
    let layers = map.layers.iter().map(|layer| {
        let content = match &layer.content {
            Content::Group => "group".to_owned(),
            Content::Grid(grid) => match (grid.planes.iter().flat_map(Plane::iter).count(), grid.values.iter().count())
            {
                (tiles, 0) => format!("{tiles} tiles"),
                (tiles, values) => format!("{tiles} tiles, {values} values"),
            },
            Content::Objects(objects) => format!("{} objects", objects.len()),
            Content::Picture(picture) => format!("{}x{} picture", picture.size[0], picture.size[1]),
        };
        format!("\n    layer {:?}: {content}{}", layer.name, if layer.visible { "" } else { ", hidden" })
    });
    let orientation = map.cells.map(|_| format!("{} ", map.orientation.name())).unwrap_or_default();
    format!("{width}x{height}, {orientation}cells of {cell_width}x{cell_height}")
        + &tilesets.chain(layers).collect::<String>()
}

fn describe_sprite(sprite: &Sprite) -> String {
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
