//! The software renderer: the reference picture, drawn 16 pixels at a time and with hidden pixels skipped.
//!
//! Sprites are visited from front to back. An opaque one is painted where the [`Coverage`] is still open, and closes
//! it, so each pixel is written once however deep the crowd. A translucent one needs what lies behind it: its open
//! tiles are put aside, and blended from back to front at the end.

mod brush;
mod canvas;
mod coverage;
mod culler;
mod framebuffer;
mod run;
mod stencil;
mod triangle;

use fearless_simd::{Level, Simd, dispatch};

use self::brush::Brush;
pub use self::canvas::{CanvasPainter, Patch, TooMuchToPaint};
use self::coverage::{Coverage, Tile};
pub(crate) use self::culler::Culler;
use self::framebuffer::Framebuffer;
use self::stencil::Band;
pub(crate) use self::stencil::Stencil;
use crate::stage::{Draws, Stage};
use crate::{Frame, Picture};

/// The most translucent tiles that are put aside, give or take one sprite's. It bounds memory, not the picture.
const MAX_DEFERRED_TILES: usize = 1 << 15;

/// Draws frames on the CPU. It keeps buffers between frames, but nothing that could change a pixel.
pub struct SoftwareRenderer {
    level: Level,
    stage: Stage,
    painter: Painter,
}

impl SoftwareRenderer {
    /// A renderer that uses the best instructions of this CPU.
    pub fn new() -> Self {
        Self::with_level(Level::new())
    }

    /// A renderer held to one instruction set, to test or time it.
    pub fn with_level(level: Level) -> Self {
        let painter = Painter {
            framebuffer: Framebuffer::new(),
            coverage: Coverage::new(),
            deferred: Vec::new(),
            band: Band::default(),
        };
        Self { level, stage: Stage::default(), painter }
    }

    /// Replaces every pixel of `picture`.
    pub fn render(&mut self, frame: &Frame, picture: &mut Picture) {
        let draws = self.stage.arrange(frame);
        let painter = &mut self.painter;
        if draws.windows.is_empty() && has_plain_painter(self.level) {
            // The second test is a constant in each copy, and so leaves out those that the first rules out.
            dispatch!(self.level, simd => if has_plain_painter(simd.level()) {
                painter.paint(simd, frame, Draws::plain(draws.sprites), picture);
            });
        } else {
            dispatch!(self.level, simd => painter.paint(simd, frame, draws, picture));
        }
    }
}

/// Whether there is a copy of the painter that is compiled knowing that there are no windows, and spends nothing on them.
/// Those for x86 before AVX2 are the largest, and the core has no room for them.
#[inline(always)]
fn has_plain_painter(level: Level) -> bool {
    cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => level.as_avx2().is_some(),
        _ => {
            let _ = level;
            true
        }
    }
}

impl Default for SoftwareRenderer {
    fn default() -> Self {
        Self::new()
    }
}

struct Painter {
    framebuffer: Framebuffer,
    coverage: Coverage,
    /// The visible tiles of translucent sprites, front first, each with the index of its record.
    deferred: Vec<(u32, Tile)>,
    band: Band,
}

// All that `paint` calls is inlined, so that it is compiled for the instruction set that `dispatch!` chose.
impl Painter {
    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws, picture: &mut Picture) {
        self.framebuffer.clear(frame.background);
        self.coverage.open_all();
        self.deferred.clear();
        let unvisited = self.paint_front_to_back(simd, frame, draws);
        self.blend_back_to_front(simd, frame, draws, unvisited);
        self.blend_deferred(simd, frame, draws);
        self.framebuffer.copy_to(simd, picture);
    }

    /// Returns how many sprites at the back may still show, which is none unless too many tiles were put aside.
    #[inline(always)]
    fn paint_front_to_back<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws) -> usize {
        let (mut left, first_stencil) = (draws.sprites.len(), frame.art.first_stencil());
        while let Some(index) = left.checked_sub(1) {
            left = index;
            if draws.windows.is_empty() && draws.sprites[index].sprite >= first_stencil {
                let sprites = &draws.sprites[..=index];
                let glyphs = self.band.paint(simd, frame, sprites, &mut self.coverage, &mut self.framebuffer);
                if glyphs > 0 {
                    left = if self.coverage.is_full(simd) { 0 } else { sprites.len() - glyphs };
                    continue;
                }
            }
            let Some(brush) = Brush::unless_hidden(simd, frame, draws.get(frame, index), &self.coverage) else {
                continue;
            };
            for area in coverage::tiles(brush.bounds) {
                let Some(mut tile) = brush.open_tile(&self.coverage, area) else { continue };
                if brush.is_opaque {
                    brush.paint(&mut tile, Some(&mut self.framebuffer));
                    self.coverage.close(simd, &tile);
                } else {
                    self.deferred.push((index as u32, tile));
                }
            }
            if self.coverage.is_full(simd) {
                break;
            }
            if self.deferred.len() > MAX_DEFERRED_TILES {
                return index;
            }
        }
        0
    }

    #[inline(always)]
    fn blend_back_to_front<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws, count: usize) {
        for index in 0..count {
            let Some(brush) = Brush::unless_hidden(simd, frame, draws.get(frame, index), &self.coverage) else {
                continue;
            };
            for area in coverage::tiles(brush.bounds) {
                if let Some(tile) = brush.open_tile(&self.coverage, area) {
                    brush.blend(&tile, &mut self.framebuffer);
                }
            }
        }
    }

    #[inline(always)]
    fn blend_deferred<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws) {
        for tiles in self.deferred.chunk_by(|a, b| a.0 == b.0).rev() {
            let Some(draw) = draws.get(frame, tiles[0].0 as usize) else { continue };
            let Some(brush) = Brush::new(simd, frame, &draw) else { continue };
            for (_, tile) in tiles {
                brush.blend(tile, &mut self.framebuffer);
            }
        }
    }
}
