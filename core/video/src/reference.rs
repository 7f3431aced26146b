//! The picture's definition: one pixel at a time, back to front, with nothing skipped.

use crate::color::{blend, channels, shade};
use crate::frame::{Source, layer};
use crate::palettes::BUILT_IN_PALETTE;
use crate::{Frame, Image, Picture, Rgba, WIDTH};

/// Draws a frame plainly and slowly. Tests hold the [`SoftwareRenderer`](crate::SoftwareRenderer) to this.
pub fn render_reference(frame: &Frame) -> Picture {
    let mut picture = Picture::from_fn(|_, _| frame.background);
    let mut sprites = frame.sprites.to_vec();
    sprites.sort_by_key(layer);
    for info in &sprites {
        let Some((source, outline)) = frame.resolve(info) else { continue };
        let Some([across, down]) = outline.axes(info) else { continue };
        for y in outline.bounds.top..outline.bounds.bottom {
            for x in outline.bounds.left..outline.bounds.right {
                if let (Some(column), Some(row)) = (across.texel(x, y), down.texel(x, y)) {
                    let pixel = &mut picture.xrgb_mut()[y as usize * WIDTH + x as usize];
                    *pixel = blend(shade(texel_color(frame, source, column, row), info), *pixel);
                }
            }
        }
    }
    picture
}

fn texel_color(frame: &Frame, source: Source, column: usize, row: usize) -> Rgba {
    let index = |image: &Image| image.indices()[row * image.width() as usize + column];
    match source {
        Source::Art(image, palette) => frame.palettes.color(palette, index(image)),
        Source::BuiltIn(image) => BUILT_IN_PALETTE[usize::from(index(image))],
        Source::Backdrop(picture) => {
            let [red, green, blue] = channels(picture.pixel(column, row));
            [red, green, blue, 255]
        }
    }
}
