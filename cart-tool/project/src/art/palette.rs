//! Palettes from `.hex`, `.gpl` and `.png` files.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use everett_cart::{Color, NamedPalette};
use serde::Deserialize;
use toml::Spanned;

use super::bitmap::MAX_COLORS;
use super::png;
use crate::builder::CartBuilder;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::manifest::Manifest;
use crate::sources::{self, PathsByName};

pub const TEXT_EXTENSIONS: [&str; 2] = ["hex", "gpl"];

/// A `[palette.NAME]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a key such as clear = 0")]
pub struct Settings {
    /// The index to make clear, since most palette files cannot say.
    clear: Spanned<u8>,
}

pub fn import(input: &Input, files: &PathsByName, manifest: &Manifest, builder: &mut CartBuilder) -> Result<()> {
    manifest.source.check_names(&manifest.palettes, files, "palette")?;
    for (name, path) in files {
        let mut colors = read(input, path).at(path)?;
        if let Some(Settings { clear }) = manifest.palettes.get(name).map(Spanned::get_ref) {
            let message = format!("the palette's indices run from 0 to {}", colors.len() - 1);
            let color = colors.get_mut(usize::from(*clear.get_ref()));
            color.ok_or_else(|| manifest.source.error(clear.span(), &message))?[3] = 0;
        }
        let first = builder.share_colors(&colors).at(path)?;
        builder.cart.named_palettes.insert(name.clone(), NamedPalette { first, colors: colors.len() as u16 });
    }
    Ok(())
}

fn read(input: &Input, path: &Path) -> Result<Vec<Color>> {
    let colors = match sources::extension(path).as_str() {
        "hex" => parse_hex(&input.read_text(path)?)?,
        "gpl" => parse_gpl(&input.read_text(path)?)?,
        _ => read_swatches(input, path)?,
    };
    ensure!(!colors.is_empty(), "it has no colours");
    ensure!(colors.len() <= MAX_COLORS, "it has more than {MAX_COLORS} colours");
    Ok(colors)
}

/// The lines that are not blank, trimmed, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// `RRGGBB` or `RRGGBBAA` on each line.
fn parse_hex(text: &str) -> Result<Vec<Color>> {
    let parse = |line: &str| {
        let digits = line.strip_prefix('#').unwrap_or(line);
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        match digits.len() {
            6 => Some((value << 8 | 0xff).to_be_bytes()),
            8 => Some(value.to_be_bytes()),
            _ => None,
        }
    };
    let colors = lines(text).take(MAX_COLORS + 1).map(|(number, line)| {
        parse(line).ok_or_else(|| anyhow!("line {number}: {line:?} is not a colour such as ff8800"))
    });
    colors.collect()
}

/// GIMP's format, with Aseprite's `Channels: RGBA` extension.
fn parse_gpl(text: &str) -> Result<Vec<Color>> {
    let mut lines = lines(text).filter(|(_, line)| !line.starts_with('#'));
    let has_heading = lines.next().is_some_and(|(_, line)| line.eq_ignore_ascii_case("GIMP Palette"));
    ensure!(has_heading, "it does not start with the line \"GIMP Palette\"");
    let (mut colors, mut channels) = (Vec::new(), 3);
    for (number, line) in lines {
        let setting = line.split_once(':').map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim()));
        match setting.as_ref().map(|(key, value)| (key.as_str(), value)) {
            Some(("name" | "columns", _)) => {}
            Some(("channels", value)) => channels = if value.eq_ignore_ascii_case("RGBA") { 4 } else { 3 },
            _ => {
                let (mut color, mut words) = ([u8::MAX; 4], line.split_whitespace());
                for channel in &mut color[..channels] {
                    let Some(Ok(value)) = words.next().map(str::parse) else {
                        bail!("line {number}: {line:?} does not start with {channels} numbers from 0 to 255");
                    };
                    *channel = value;
                }
                colors.push(color);
            }
        }
    }
    Ok(colors)
}

/// One colour for each of the largest squares that tile the picture, in reading order, so a repeated colour counts.
fn read_swatches(input: &Input, path: &Path) -> Result<Vec<Color>> {
    let picture = png::read(input, path)?;
    ensure!(picture.unreduced.is_none(), "it has more than {MAX_COLORS} colours");
    let [width, height] = [picture.width, picture.height].map(usize::from);
    let tiles_it = |&side: &usize| {
        let is_as_its_corner = |x, y| picture.pixel(x, y) == picture.pixel(x - x % side, y - y % side);
        width % side == 0 && height % side == 0 && (0..height).all(|y| (0..width).all(|x| is_as_its_corner(x, y)))
    };
    let side = (2..=width.min(height)).rfind(tiles_it).unwrap_or(1);
    let corners = (0..height).step_by(side).flat_map(|y| (0..width).step_by(side).map(move |x| (x, y)));
    let colors: Vec<Color> = corners.take(MAX_COLORS + 1).map(|(x, y)| picture.pixel(x, y)).collect();
    ensure!(colors.len() <= MAX_COLORS, "it is not a grid of at most {MAX_COLORS} square swatches");
    Ok(colors)
}
