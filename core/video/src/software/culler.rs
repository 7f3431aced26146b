//! Finds the sprites that can be seen, so that a GPU need not draw a crowd that is mostly hidden.

use fearless_simd::{Level, Simd, dispatch};

use super::brush::Brush;
use super::coverage::{self, Coverage};
use crate::{Frame, HEIGHT, SpriteInfo, WIDTH};

/// Up to this fill cost, drawing hidden sprites is cheaper than finding them.
const MAX_UNCULLED_FILL: u64 = 8 * (WIDTH * HEIGHT) as u64;

pub(crate) struct Culler {
    level: Level,
    coverage: Coverage,
    visible: Vec<SpriteInfo>,
}

impl Culler {
    pub fn new() -> Self {
        Self { level: Level::new(), coverage: Coverage::new(), visible: Vec::new() }
    }

    /// Records that give the same picture as the frame's, which must be sorted by layer.
    pub fn cull<'a>(&'a mut self, frame: &Frame<'a>) -> &'a [SpriteInfo] {
        if !frame.fills_more_than(MAX_UNCULLED_FILL) {
            return frame.sprites;
        }
        self.coverage.open_all();
        self.visible.clear();
        dispatch!(self.level, simd => self.collect_front_to_back(simd, frame));
        self.visible.reverse();
        &self.visible
    }

    #[inline(always)]
    fn collect_front_to_back<S: Simd>(&mut self, simd: S, frame: &Frame) {
        for info in frame.sprites.iter().rev() {
            let Some(brush) = Brush::unless_hidden(simd, frame, info, &self.coverage) else { continue };
            if !brush.is_opaque || self.cover(simd, &brush) {
                self.visible.push(*info);
            }
            if self.coverage.is_full(simd) {
                break;
            }
        }
    }

    /// Closes the pixels of an opaque sprite, and says whether any were open.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, brush: &Brush<S>) -> bool {
        let mut shows = false;
        for area in coverage::tiles(brush.bounds) {
            let Some(mut tile) = brush.open_tile(&self.coverage, area) else { continue };
            brush.paint(&mut tile, None);
            shows |= tile.rows != [0; coverage::TILE];
            self.coverage.close(simd, &tile);
        }
        shows
    }
}
