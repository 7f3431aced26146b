//! Finds the sprites that can be seen, so that a GPU need not draw a crowd that is mostly hidden.

use fearless_simd::{Level, Simd, dispatch};

use super::brush::Brush;
use super::coverage::{self, Coverage};
use crate::stage::{DrawList, Draws, Sink};
use crate::{Frame, HEIGHT, WIDTH};

/// Up to this fill cost, drawing hidden sprites is cheaper than finding them.
const MAX_UNCULLED_FILL: u64 = 8 * (WIDTH * HEIGHT) as u64;

pub(crate) struct Culler {
    level: Level,
    coverage: Coverage,
    visible: DrawList,
}

impl Culler {
    pub fn new() -> Self {
        Self { level: Level::new(), coverage: Coverage::new(), visible: DrawList::default() }
    }

    /// Some of `draws` that give the same picture.
    pub fn cull<'a>(&'a mut self, frame: &Frame<'a>, draws: Draws<'a>) -> Draws<'a> {
        if !draws.fill_more_than(frame, MAX_UNCULLED_FILL) {
            return draws;
        }
        self.coverage.open_all();
        self.visible.clear();
        dispatch!(self.level, simd => self.collect_front_to_back(simd, frame, draws));
        self.visible.sprites.reverse();
        self.visible.windows.reverse();
        Draws { triangles: draws.triangles, ..self.visible.draws() }
    }

    #[inline(always)]
    fn collect_front_to_back<S: Simd>(&mut self, simd: S, frame: &Frame, draws: Draws) {
        for index in (0..draws.sprites.len()).rev() {
            let Some(brush) = Brush::unless_hidden(simd, frame, draws.get(frame, index), &self.coverage) else {
                continue;
            };
            if !brush.is_opaque || self.cover(simd, &brush) {
                self.visible.sprites.push(draws.sprites[index]);
                self.visible.windows.extend(draws.windows.get(index));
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
