//! Draws records on a canvas.
//!
//! The canvas lies in Lua RAM beside the sprites that are drawn on it, and may be one of them. So the part that changes
//! is copied out, drawn on, and handed back as a [`Patch`]: a canvas that is drawn on itself shows as it was before.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::brush::{Brush, Surface};
use super::coverage::{TILE, tiles};
use super::run::{Run, blend, multiply};
use crate::color::composite;
use crate::made::Canvas;
use crate::placement::Bounds;
use crate::stage::{Draws, Stage};
use crate::{Blend, Frame, MAX_FILL_COST, Rgba};

/// The records are past [`MAX_FILL_COST`] or [`MAX_EXPANSION`](crate::MAX_EXPANSION).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too much is drawn on a canvas at once")]
pub struct TooMuchToPaint;

/// Draws on canvases. It keeps buffers between calls, but nothing that could change a pixel.
pub struct CanvasPainter {
    level: Level,
    stage: Stage,
    patch: Patch,
}

/// The new pixels of a rectangle of a canvas, and how much work they were. That is the same on every platform.
#[derive(Default)]
pub struct Patch {
    corner: [usize; 2],
    width: usize,
    canvas_width: usize,
    /// Each row has room for a run that hangs over its end.
    pixels: Vec<Rgba>,
    /// The sprites that were drawn, after batches and shapes were expanded.
    pub sprites: usize,
    /// The runs of 16 pixels that were blended.
    pub runs: usize,
    /// Those among them that were translucent on both sides, and so were blended a pixel at a time.
    pub slow_runs: usize,
}

impl CanvasPainter {
    /// A painter that uses the best instructions of this CPU.
    pub fn new() -> Self {
        Self::with_level(Level::new())
    }

    /// A painter held to one instruction set, to test it.
    pub fn with_level(level: Level) -> Self {
        Self { level, stage: Stage::default(), patch: Patch::default() }
    }

    /// Draws a frame's records with the canvas's top left at 0, 0. Its background and its cameras are not used.
    pub fn paint(&mut self, frame: &Frame, canvas: Canvas) -> Result<&Patch, TooMuchToPaint> {
        let draws = self.stage.arrange_on(frame, canvas).map_err(|_| TooMuchToPaint)?;
        let boxes = draws.windows.iter().map(|window| window.screen);
        if boxes.clone().map(|bounds| u64::from(bounds.fill_cost())).sum::<u64>() > MAX_FILL_COST {
            return Err(TooMuchToPaint);
        }
        self.patch.copy_from(canvas, boxes.reduce(Bounds::union).unwrap_or(Bounds::of_size([0; 2])));
        self.patch.sprites = draws.sprites.len();
        dispatch!(self.level, simd => self.patch.draw(simd, frame, draws));
        Ok(&self.patch)
    }
}

impl Default for CanvasPainter {
    fn default() -> Self {
        Self::new()
    }
}

impl Patch {
    /// How many pixels it has.
    pub fn area(&self) -> usize {
        self.pixels.len() / (self.width + TILE) * self.width
    }

    /// Puts it in the pixels of the canvas that it was made for.
    pub fn apply(&self, canvas: &mut [Rgba]) {
        let [left, top] = self.corner;
        for (row, new) in canvas.chunks_mut(self.canvas_width).skip(top).zip(self.pixels.chunks(self.width + TILE)) {
            row[left..][..self.width].copy_from_slice(&new[..self.width]);
        }
    }

    fn copy_from(&mut self, canvas: Canvas, bounds: Bounds) {
        let [left, top, right, bottom] =
            [bounds.left, bounds.top, bounds.right, bounds.bottom].map(|side| side as usize);
        (self.corner, self.width, self.canvas_width) = ([left, top], right - left, canvas.size[0] as usize);
        (self.runs, self.slow_runs) = (0, 0);
        self.pixels.clear();
        for row in canvas.pixels.chunks(self.canvas_width).take(bottom).skip(top) {
            self.pixels.extend_from_slice(&row[left..right]);
            self.pixels.extend_from_slice(&[[0; 4]; TILE]);
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws) {
        for index in 0..draws.sprites.len() {
            let Some(draw) = draws.get(frame, index) else { continue };
            let Some(brush) = Brush::new(simd, frame, &draw) else { continue };
            for area in tiles(brush.bounds) {
                if let Some(tile) = brush.whole_tile(area) {
                    brush.blend(&tile, self);
                }
            }
        }
    }
}

impl Surface for Patch {
    /// [`composite`], with a short cut for each common case.
    #[inline(always)]
    fn blend<S: Simd>(&mut self, simd: S, [x, y]: [usize; 2], over: Run<S>, mode: Blend) {
        let start = (y - self.corner[1]) * (self.width + TILE) + x - self.corner[0];
        let pixels: &mut [Rgba; TILE] = self.pixels[start..].first_chunk_mut().expect("rows have room for a run");
        let (mut run, is_clear) = (Run::load(simd, pixels), over.alpha.simd_eq(0));
        let is_hidden = if mode == Blend::Normal { over.alpha.simd_eq(255) } else { is_clear };
        self.runs += 1;
        if mode == Blend::Erase {
            run.alpha = multiply(run.alpha, !over.alpha);
        } else if mode == Blend::Multiply || (is_clear | run.alpha.simd_eq(255)).all_true() {
            for c in 0..3 {
                run.rgb[c] = blend(mode, over.rgb[c], run.rgb[c], over.alpha);
            }
        } else if (is_clear | is_hidden | run.alpha.simd_eq(0)).all_true() {
            for c in 0..3 {
                run.rgb[c] = is_clear.select(run.rgb[c], over.rgb[c]);
            }
            run.alpha = is_clear.select(run.alpha, over.alpha);
        } else {
            let mut colors = [[0; 4]; TILE];
            over.store(&mut colors);
            self.slow_runs += 1;
            return composite_each(mode, &colors, pixels);
        }
        run.store(pixels);
    }
}

#[inline(never)]
fn composite_each(mode: Blend, over: &[Rgba; TILE], under: &mut [Rgba; TILE]) {
    for (over, under) in over.iter().zip(under) {
        *under = composite(mode, *over, *under);
    }
}
