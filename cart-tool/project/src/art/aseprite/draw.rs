//! Draws cels and groups over one another.

use anyhow::{Context, Result};
use everett_cart::Color;

use super::blend;
use super::cel::{Cel, Tileset, area};
use super::document::{Document, Layer};
use super::stack::{Item, Stack};
use crate::art::bitmap::CLEAR;

const BACKGROUND: u16 = 8;

/// How early versions of Aseprite 1.3 marked an empty cell.
const NO_TILE: u32 = u32::MAX;

/// The pixels that drawing a stack goes through.
pub fn cost(document: &Document, stack: &Stack) -> Result<usize> {
    stack.iter().try_fold(0usize, |sum, (layer, item)| {
        Ok(sum.saturating_add(match item {
            Item::Group(stack) => cost(document, stack)?.saturating_add(area([document.width, document.height])),
            Item::Cel(cel) if cel.masks.is_none() => area(cel.size),
            Item::Cel(cel) => {
                let tileset = tileset(document, layer)?;
                area(cel.size).saturating_add(tileset.count).saturating_mul(area(tileset.tile_size))
            }
        }))
    })
}

pub struct Painter<'a> {
    pub document: &'a Document<'a>,
    /// It matters only to an indexed document.
    pub palette: &'a [Color],
    /// Gets the name of a layer that shows a tile which has been deleted.
    pub stale_layer: &'a mut Option<String>,
}

impl Painter<'_> {
    /// A picture of the document's size.
    pub fn stack(&mut self, stack: &Stack) -> Result<Vec<Color>> {
        let mut target = vec![CLEAR; area([self.document.width, self.document.height])];
        for (layer, item) in stack {
            match item {
                Item::Cel(cel) => {
                    self.cel(layer, cel, &mut target).with_context(|| format!("layer {:?}", layer.name))?
                }
                Item::Group(stack) => {
                    for (pixel, color) in target.iter_mut().zip(self.stack(stack)?) {
                        *pixel = layer.blend_mode.blend(*pixel, color, layer.opacity);
                    }
                }
            }
        }
        Ok(target)
    }

    fn cel(&mut self, layer: &Layer, cel: &Cel, target: &mut [Color]) -> Result<()> {
        let (document, palette) = (self.document, self.palette);
        let pixel_bytes = usize::from(document.depth / 8);
        let color = |pixels: &[u8], index: usize| match pixels[index * pixel_bytes..][..pixel_bytes] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if index == document.clear_index && layer.flags & BACKGROUND == 0 => CLEAR,
            // A pixel past the end of the palette is clear, as in Aseprite.
            [index] => palette.get(usize::from(index)).copied().unwrap_or(CLEAR),
            _ => unreachable!("the depth has been checked"),
        };
        let opacity = blend::scale(layer.opacity, cel.opacity);
        let sides = [document.width, document.height].map(i64::from);
        // Blends a rectangle, given by its corner within the cel, its size, and its colour at each x and y.
        let mut paint = |corner: [usize; 2], size: [u16; 2], color_at: &dyn Fn(usize, usize) -> Color| {
            let corner = [0, 1].map(|axis| i64::from(cel.position[axis]) + corner[axis] as i64);
            let [xs, ys] =
                [0, 1].map(|axis| (-corner[axis]).max(0)..(sides[axis] - corner[axis]).min(size[axis].into()));
            for (x, y) in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
                let pixel = &mut target[((corner[1] + y) * sides[0] + corner[0] + x) as usize];
                *pixel = layer.blend_mode.blend(*pixel, color_at(x as usize, y as usize), opacity);
            }
        };

        let columns = usize::from(cel.size[0]);
        let Some(masks) = cel.masks else {
            let pixels = cel.unpack(pixel_bytes)?;
            paint([0, 0], cel.size, &|x, y| color(&pixels, y * columns + x));
            return Ok(());
        };
        let tileset = tileset(document, layer)?;
        let (pixels, [width, height]) = (tileset.unpack(pixel_bytes)?, tileset.tile_size.map(usize::from));
        for (index, &cell) in cel.unpack(4)?.as_chunks().0.iter().enumerate() {
            let cell = u32::from_le_bytes(cell);
            let id = (cell & masks.id) as usize;
            if id >= tileset.count {
                if cell != NO_TILE {
                    self.stale_layer.get_or_insert_with(|| layer.name.clone());
                }
                continue;
            }
            let [flip_x, flip_y, swap] = masks.flips.map(|flip| cell & flip != 0);
            paint([index % columns * width, index / columns * height], tileset.tile_size, &|x, y| {
                let (x, y) = (if flip_x { width - 1 - x } else { x }, if flip_y { height - 1 - y } else { y });
                let (x, y) = if swap { (y, x) } else { (x, y) };
                // Swapped, a tile that is not square keeps only the square at its start.
                if x < width && y < height { color(&pixels, (id * height + y) * width + x) } else { CLEAR }
            });
        }
        Ok(())
    }
}

fn tileset<'a>(document: &'a Document, layer: &Layer) -> Result<&'a Tileset<'a>> {
    let tileset = layer.tileset.and_then(|id| document.tilesets.get(&id));
    tileset.with_context(|| format!("the layer {:?} has no tileset", layer.name))
}
