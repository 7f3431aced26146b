//! A `[font.NAME]` table with a `grid`: a sheet of glyphs.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use everett_cart::{Font, Glyph};

use super::bitmap::{Bitmap, Rectangle};
use super::sheet::SheetCells;
use crate::builder::CartBuilder;
use crate::fonts::Settings;
use crate::manifest::ManifestText;
use crate::sources::to_nfc;

pub fn import(
    name: &str,
    picture: &Bitmap,
    settings: &Settings,
    source: &ManifestText,
    builder: &mut CartBuilder,
) -> Result<()> {
    let grid = settings.grid.as_ref().expect("the manifest gives a picture only a table with a grid");
    let (cells, is_proportional) = (SheetCells::of_grid(picture, grid, source)?, settings.proportional == Some(true));
    let [width, height] = cells.size;
    let spacing = settings.spacing.unwrap_or(is_proportional.into());
    let blank_width = if is_proportional { width.div_ceil(3) } else { width };
    let blank = Glyph { image: None, advance: blank_width.saturating_add_signed(spacing) };
    let palette = builder.share_colors(&picture.colors)?;

    let mut glyphs = BTreeMap::new();
    for (cell, character) in characters(settings, cells.count, source)?.into_iter().enumerate() {
        let whole = cells.rectangle(cell);
        let rectangle = if is_proportional { inked_columns(picture, whole) } else { Some(whole) };
        let glyph = match rectangle.filter(|_| character != ' ') {
            Some(rectangle) => Glyph {
                image: builder.share_image(picture.cut(rectangle, palette))?,
                advance: rectangle.size[0].saturating_add_signed(spacing),
            },
            None => blank,
        };
        glyphs.insert(character, glyph);
    }
    glyphs.insert(' ', Glyph { advance: settings.space.unwrap_or(blank.advance), ..blank });
    let line_height = settings.line_height.map_or(height, u16::from);
    builder.cart.fonts.insert(name.to_owned(), Font { line_height, glyphs });
    Ok(())
}

/// The character of each cell, in reading order. Spaces may stand for any number of unused cells.
fn characters(settings: &Settings, cells: usize, source: &ManifestText) -> Result<Vec<char>> {
    let Some(listed) = &settings.characters else { return Ok((' '..='~').take(cells).collect()) };
    let characters: Vec<char> = to_nfc(listed.get_ref()).chars().filter(|c| !matches!(c, '\r' | '\n')).collect();
    if characters.len() > cells {
        let message = format!("there are {} characters, and the picture has only {cells} cells", characters.len());
        bail!(source.error(listed.span(), &message));
    }
    let mut sorted = characters.clone();
    sorted.sort_unstable();
    if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1] && pair[0] != ' ') {
        bail!(source.error(listed.span(), &format!("{:?} is listed twice", pair[0])));
    }
    Ok(characters)
}

/// A cell less the clear columns at its sides.
fn inked_columns(picture: &Bitmap, cell: Rectangle) -> Option<Rectangle> {
    let [width, height] = cell.size.map(usize::from);
    let is_inked = |&x: &usize| (cell.top..cell.top + height).any(|y| picture.pixel(x, y)[3] != 0);
    let columns = cell.left..cell.left + width;
    let (left, right) = (columns.clone().find(is_inked)?, columns.clone().rfind(is_inked)?);
    Some(Rectangle { left, size: [(right - left + 1) as u16, cell.size[1]], ..cell })
}
