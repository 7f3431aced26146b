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

use anyhow::{Context, Result, bail, ensure};
use everett_cart::{Animation, Color};

use super::bitmap::{Bitmap, CLEAR};
use crate::limits::MAX_CEL_PIXELS;
use blend::Mode;
use cel::{Cel, area};
pub use document::Document;
use document::{Layer, TimelineFrame};

const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;

/// Which layers to flatten.
#[derive(Clone, Copy, Debug)]
pub enum Layers<'a> {
    /// The visible ones, but for these.
    Without(&'a [usize]),
    /// This one even if it is hidden, or the visible ones in this group.
    Only(usize),
}

type Stack<'a> = Vec<(&'a Layer, Cel<'a>)>;

pub fn flatten(document: &Document, layers: Layers) -> Result<Bitmap> {
    let is_drawn = drawn_layers(document, layers)?;
    let stacks: Vec<Stack> = document.frames.iter().map(|frame| stack(document, frame, &is_drawn)).collect();
    let mut cel_pixels = 0usize;
    for &(layer, cel) in stacks.iter().flatten() {
        cel_pixels = cel_pixels.saturating_add(draw::cost(document, layer, &cel)?);
        ensure!(cel_pixels <= MAX_CEL_PIXELS, "its cels have more than {MAX_CEL_PIXELS} pixels");
    }

    let is_indexed = document.depth == 8;
    // Drawn in this palette, a pixel's red is its index.
    let numbering: Vec<Color> = (0..=u8::MAX).map(|index| [index, 0, 0, u8::MAX]).collect();
    let (mut pixels, mut indices) = (Vec::new(), Vec::new());
    for (number, (frame, stack)) in (1..).zip(document.frames.iter().zip(&stacks)) {
        let draw = |palette| {
            let mut target = vec![CLEAR; area([document.width, document.height])];
            for (layer, cel) in stack {
                let place = || format!("frame {number}, layer {:?}", layer.name);
                draw::cel(document, layer, cel, palette, &mut target).with_context(place)?;
            }
            anyhow::Ok(target)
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
    Ok(Bitmap { animation: Some(Animation { durations_ms, tags: document.tags.clone() }), ..picture })
}

fn drawn_layers(document: &Document, layers: Layers) -> Result<Vec<bool>> {
    let mut is_drawn: Vec<bool> = Vec::new();
    for (index, layer) in document.layers.iter().enumerate() {
        let is_visible = layer.flags & (VISIBLE | REFERENCE) == VISIBLE;
        let is_in_drawn_group = layer.group.map(|group| is_drawn[group]);
        is_drawn.push(match layers {
            Layers::Without(hidden) => is_visible && is_in_drawn_group != Some(false) && !hidden.contains(&index),
            Layers::Only(chosen) => index == chosen || is_visible && is_in_drawn_group == Some(true),
        });
        if is_drawn[index] && layer.is_group && !matches!((layer.opacity, layer.blend_mode), (u8::MAX, Mode::Normal)) {
            bail!("the group {:?} has its own opacity or blend mode: give them to its layers instead", layer.name);
        }
    }
    Ok(is_drawn)
}

/// A frame's cels from back to front.
fn stack<'a>(document: &'a Document, frame: &TimelineFrame<'a>, is_drawn: &[bool]) -> Stack<'a> {
    let mut cels: Vec<_> = frame.cels.iter().filter(|&(&layer, _)| is_drawn[layer]).collect();
    cels.sort_by_key(|&(&layer, cel)| (layer as i64 + i64::from(cel.z_index), cel.z_index));
    cels.into_iter().map(|(&layer, &cel)| (&document.layers[layer], cel)).collect()
}
