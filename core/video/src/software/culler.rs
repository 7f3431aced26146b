//! Finds the sprites that can be seen, so that a GPU need not draw a crowd that is mostly hidden.

use fearless_simd::{Level, dispatch};

use super::painter::{Output, Painter};
use crate::stage::{DrawList, Draws, Sink};
use crate::{Frame, HEIGHT, WIDTH};

/// Up to this fill cost, drawing hidden sprites is cheaper than finding them.
const MAX_UNCULLED_FILL: u64 = 5 * (WIDTH * HEIGHT) as u64;

pub(crate) struct Culler {
    level: Level,
    painter: Painter,
    indices: Vec<usize>,
    visible: DrawList,
}

impl Culler {
    pub fn new() -> Self {
        Self { level: Level::new(), painter: Painter::new(), indices: Vec::new(), visible: DrawList::default() }
    }

    /// Some of `draws` that give the same picture.
    pub fn cull<'a>(&'a mut self, frame: &Frame<'a>, draws: Draws<'a>) -> Draws<'a> {
        if !draws.fill_more_than(frame, MAX_UNCULLED_FILL) {
            return draws;
        }
        self.visible.clear();
        let output = &mut Output::Visible(&mut self.indices);
        dispatch!(self.level, simd => self.painter.front_to_back(simd, frame, draws, output));
        for index in self.indices.drain(..).rev() {
            self.visible.sprites.push(draws.sprites[index]);
            self.visible.windows.extend(draws.windows.get(index));
        }
        Draws { triangles: draws.triangles, ..self.visible.draws() }
    }
}
