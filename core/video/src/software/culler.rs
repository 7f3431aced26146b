//! Finds the sprites that can be seen, so that a GPU need not draw a crowd that is mostly hidden.

use fearless_simd::{Level, dispatch};

use super::painter::{Output, Painter};
use crate::placement::Bounds;
use crate::stage::{DrawList, Draws, Sink, Window};
use crate::{Frame, HEIGHT, WIDTH};

/// Up to this fill cost, drawing hidden sprites is cheaper than finding them.
const MAX_UNCULLED_FILL: u64 = 5 * (WIDTH * HEIGHT) as u64;

pub(crate) struct Culler {
    level: Level,
    painter: Painter,
    shown: Vec<(usize, Bounds)>,
    visible: DrawList,
}

impl Culler {
    pub fn new() -> Self {
        Self { level: Level::new(), painter: Painter::new(), shown: Vec::new(), visible: DrawList::default() }
    }

    /// Some of `draws` that give the same picture. If any were looked for, it also gives each one's old index and a box
    /// round the pixels where it shows.
    pub fn cull<'a>(&'a mut self, frame: &Frame<'a>, draws: Draws<'a>) -> (Draws<'a>, &'a [(usize, Bounds)]) {
        if !draws.fill_more_than(frame, MAX_UNCULLED_FILL) {
            return (draws, &[]);
        }
        self.visible.clear();
        self.shown.clear();
        let output = &mut Output::Visible(&mut self.shown);
        dispatch!(self.level, simd => self.painter.front_to_back(simd, frame, draws, output));
        self.shown.reverse();
        for &(index, screen) in &self.shown {
            self.visible.sprites.push(draws.sprites[index]);
            self.visible.windows.extend(draws.windows.get(index).map(|&window| Window { screen, ..window }));
        }
        (Draws { triangles: draws.triangles, ..self.visible.draws() }, &self.shown)
    }
}
