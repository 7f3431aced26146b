//! Flattens Aseprite files.
//!
//! The crates that read them lack what a game needs: chosen layers, z-indices, palettes that change from frame to frame,
//! and a bound on memory. So this follows Aseprite's `ase-file-specs.md` directly.

mod blend;
mod cel;
mod document;
mod draw;
mod fields;
mod palette;
mod slice;
mod stack;

use anyhow::{Context, Result, ensure};
use everett_cart::{Animation, Color};

use super::bitmap::Bitmap;
use crate::limits::MAX_CEL_PIXELS;
pub use document::Document;
use draw::Painter;
use stack::{Plan, Stack};

/// Which layers to flatten.
#[derive(Clone, Copy, Debug)]
pub enum Layers<'a> {
    /// The visible ones, but for these.
    Without(&'a [usize]),
    /// This one even if it is hidden, or the visible ones in this group.
    Only(usize),
}

pub fn flatten(document: &Document, layers: Layers) -> Result<Bitmap> {
    let plan = Plan::new(document, layers);
    let (mut stacks, mut cel_pixels) = (Vec::<Stack>::new(), 0usize);
    for frame in &document.frames {
        cel_pixels = cel_pixels.saturating_add(draw::cost(document, stacks.push_mut(plan.stack(document, frame)))?);
        ensure!(cel_pixels <= MAX_CEL_PIXELS, "its cels have more than {MAX_CEL_PIXELS} pixels");
    }

    let is_indexed = document.depth == 8;
    // Drawn in this palette, a pixel's red is its index.
    let numbering: Vec<Color> = (0..=u8::MAX).map(|index| [index, 0, 0, u8::MAX]).collect();
    let (mut pixels, mut indices, mut stale_layer) = (Vec::new(), Vec::new(), None);
    for (number, (frame, stack)) in (1..).zip(document.frames.iter().zip(&stacks)) {
        let mut draw = |palette| {
            let mut painter = Painter { document, palette, stale_layer: &mut stale_layer };
            painter.stack(stack).with_context(|| format!("frame {number}"))
        };
        pixels.extend(draw(&frame.palette)?);
        if is_indexed {
            let index = |&[red, _, _, alpha]: &Color| if alpha == 0 { document.clear_index } else { red };
            indices.extend(draw(&numbering)?.iter().map(index));
        }
    }

    let (width, height) = (document.width, document.height);
    let picture = if is_indexed {
        Bitmap::from_pixels_and_indices(width, height, &pixels, indices, document.frames[0].palette.to_vec())?
    } else {
        Bitmap::from_pixels(width, height, &pixels)
    };
    let durations_ms = document.frames.iter().map(|frame| frame.duration_ms.into()).collect();
    let warning =
        stale_layer.map(|name| format!("has tiles in the layer {name:?} that its tileset lacks, so those are clear"));
    Ok(Bitmap {
        animation: Some(Animation { durations_ms, tags: document.tags.clone() }),
        slices: document.slices.clone(),
        warnings: warning.into_iter().collect(),
        ..picture
    })
}
