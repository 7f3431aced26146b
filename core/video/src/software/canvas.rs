//! Draws records on a canvas.
//!
//! The canvas lies in Lua RAM beside the sprites that are drawn on it, and may be one of them. So the part that changes
//! is copied out, drawn on, and handed back as a [`Patch`]: a canvas that is drawn on itself shows as it was before.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u8x64};

use super::brush::{Brush, Format};
use super::run::{ALPHA, Run, blend, premultiply, select, with_alpha};
use super::tile::{Colors, TILE, Tile, set_bits, tiles};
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
    /// Those among them that were translucent on both sides, and so needed a division.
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
        let mut colors = Colors::zeroed();
        for index in 0..draws.sprites.len() {
            let Some(draw) = draws.get(frame, index) else { continue };
            let Some(brush) = Brush::new(simd, frame, &draw, Format::Canvas) else { continue };
            for area in tiles(draw.screen_bounds()) {
                let mut tile = Tile::whole(simd, area);
                if !brush.cut(&mut tile) {
                    continue;
                }
                self.runs += tile.used_rows.count_ones() as usize;
                brush.color(&mut tile, &mut colors);
                for row in set_bits(tile.used_rows) {
                    let place = [area.left as usize, area.top as usize + row];
                    self.composite(place, tile.rows[row], colors.row(simd, row), draw.info.blend());
                }
            }
        }
    }

    /// [`color::composite`](crate::color::composite) for some of the 16 pixels from a place on. `over` is clear in none
    /// of them.
    #[inline(always)]
    fn composite<S: Simd>(&mut self, [x, y]: [usize; 2], pixels: u16, over: Run<S>, mode: Blend) {
        let start = (y - self.corner[1]) * (self.width + TILE) + x - self.corner[0];
        let bytes = self.pixels[start..start + TILE].as_flattened_mut();
        let under: Run<S> = u8x64::from_slice(over.simd, bytes).bitcast();
        let replaced = with_alpha(under, 0) | if mode == Blend::Normal { with_alpha(over, 255) } else { 0 };
        let is_direct = matches!(mode, Blend::Erase | Blend::Multiply) || pixels & !with_alpha(under, 255) == 0;
        let result = if !is_direct && pixels & !replaced == 0 {
            over
        } else {
            let blended = blend(mode, premultiply(over), if is_direct { under } else { premultiply(under) });
            if is_direct {
                let changed = if mode == Blend::Erase { ALPHA } else { !ALPHA };
                (blended & changed) | (under & !changed)
            } else {
                self.slow_runs += 1;
                select(replaced, over, divide_by_alpha(blended))
            }
        };
        select(pixels, result, under).bitcast::<u8x64<S>>().store_slice(bytes);
    }
}

/// Undoes premultiplying. A float's quotient of numbers this small never rounds up to the next integer.
#[inline(always)]
fn divide_by_alpha<S: Simd>(run: Run<S>) -> Run<S> {
    let alpha = (run >> 24).cast_signed();
    let (divisor, mut result): (f32x16<S>, _) = (alpha.max(1).to_float(), run & ALPHA);
    for shift in [0, 8, 16] {
        let dividend: f32x16<S> = (((run >> shift) & 0xFF).cast_signed() * 255 + (alpha >> 1)).to_float();
        result |= (dividend / divisor).to_int::<i32x16<S>>().min(255).cast_unsigned() << shift;
    }
    result
}
