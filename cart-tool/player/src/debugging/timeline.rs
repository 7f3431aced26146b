//! The bar along the foot of a game that stands still.

use std::ops::Range;

use everett_console::Mouse;
use everett_video::{HEIGHT, WIDTH};

use crate::Player;
use crate::hud::{GOLD, INK, MIST, Page, WHITE};

const BAR_HEIGHT: usize = 9;
const TOP: usize = HEIGHT - BAR_HEIGHT;
/// The bar's ends are short of the screen's, so that they are easy to drag to.
const TRACK: Range<usize> = 4..WIDTH - 4;

/// The pixel of the screen that is nearest to the mouse.
pub fn pixel_of(mouse: Mouse) -> [usize; 2] {
    [(mouse.x, WIDTH), (mouse.y, HEIGHT)].map(|(along, size)| (along.max(0) as usize).min(size - 1))
}

pub fn contains(y: usize) -> bool {
    y >= TOP
}

/// The frames that have finished at a column. Before the first there is no picture.
pub fn frame_at(frames: Range<u64>, x: usize) -> u64 {
    let along = (x.clamp(TRACK.start, TRACK.end) - TRACK.start) as u64;
    (frames.start + frames.end.saturating_sub(frames.start) * along / TRACK.len() as u64).max(1)
}

pub fn draw(page: &mut Page, player: &Player) {
    let debugging = &player.debugging;
    let frames = debugging.debugger.as_ref().map_or(0..player.session.place(), |debugger| debugger.frames());
    let shown = debugging.shown.as_ref().filter(|shown| !shown.is_error).map(|shown| shown.moment.frame);
    let frame = debugging.dragged_to.or(shown).unwrap_or(frames.end).min(frames.end).saturating_sub(frames.start);
    let along = (TRACK.len() as u64 * frame / frames.end.saturating_sub(frames.start).max(1)) as usize;
    page.fill([0, TOP, WIDTH, BAR_HEIGHT], INK, 0.9);
    page.fill([TRACK.start, TOP + 4, TRACK.len(), 1], MIST, 1.0);
    page.fill([TRACK.start, TOP + 3, along, 3], GOLD, 1.0);
    page.fill([TRACK.start + along - 1, TOP + 1, 3, BAR_HEIGHT - 2], WHITE, 1.0);
}

/// Four ticks around a pixel.
pub fn mark_pixel(page: &mut Page, [x, y]: [usize; 2]) {
    for (color, grow) in [(INK, 1), (WHITE, 0)] {
        for [left, top, width, height] in [[-6, 0, 4, 1], [3, 0, 4, 1], [0, -6, 1, 4], [0, 3, 1, 4]] {
            if let (Some(left), Some(top)) = (x.checked_add_signed(left - grow), y.checked_add_signed(top - grow)) {
                page.fill([left, top, (width + 2 * grow) as usize, (height + 2 * grow) as usize], color, 1.0);
            }
        }
    }
}
