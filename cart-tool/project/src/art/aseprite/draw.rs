//! Draws one cel over the layers under it.

use anyhow::{Context, Result, ensure};
use everett_cart::Color;

use super::blend;
use super::cel::{Cel, Tileset, area};
use super::document::{Document, Layer};
use crate::art::bitmap::CLEAR;

const BACKGROUND: u16 = 8;

/// The pixels that drawing a cel goes through.
pub fn cost(document: &Document, layer: &Layer, cel: &Cel) -> Result<usize> {
    if cel.masks.is_none() {
        return Ok(area(cel.size));
    }
    let tileset = tileset(document, layer)?;
    Ok(area(cel.size).saturating_add(tileset.count).saturating_mul(area(tileset.tile_size)))
}

/// `target` has the document's size. `palette` matters only to an indexed document.
pub fn cel(document: &Document, layer: &Layer, cel: &Cel, palette: &[Color], target: &mut [Color]) -> Result<()> {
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
        let [xs, ys] = [0, 1].map(|axis| (-corner[axis]).max(0)..(sides[axis] - corner[axis]).min(size[axis].into()));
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
        ensure!(
            masks.flips.iter().all(|flip| cell & flip == 0),
            "it has flipped tiles: convert the tilemap to an ordinary layer"
        );
        ensure!(id < tileset.count, "it shows a tile that its tileset lacks");
        let corner = [index % columns * width, index / columns * height];
        paint(corner, tileset.tile_size, &|x, y| color(&pixels, (id * height + y) * width + x));
    }
    Ok(())
}

fn tileset<'a>(document: &'a Document, layer: &Layer) -> Result<&'a Tileset<'a>> {
    let tileset = layer.tileset.and_then(|id| document.tilesets.get(&id));
    tileset.with_context(|| format!("the layer {:?} has no tileset", layer.name))
}
