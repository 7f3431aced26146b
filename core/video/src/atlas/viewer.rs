//! A picture of the atlas, to see what the cache is doing.

use std::cmp::Reverse;

use super::cache::{Resident, Use};
use super::{ATLAS_PITCH, ATLAS_SIZE, BUILT_IN_PALETTE, Batcher, CELL_COUNT, CELL_SIZE, CELLS_ACROSS, CacheCounters};
use crate::color::{blend, channels, from_channels};
use crate::{Art, Frame, PALETTE_COUNT, Palettes, Picture, WIDTH, font};

const EMPTY: u32 = 0x10_1018;
const CLEAR: u32 = 0x30_3040;
const WHITE: u32 = 0xFF_FFFF;
const HIT: u32 = 0x30_E060;
const MISS: u32 = 0xFF_D030;
const EVICTION: u32 = 0xFF_4040;

const LEGEND_LINES: usize = 4;
const LEGEND_HEIGHT: usize = LEGEND_LINES * font::LINE_HEIGHT as usize + 4;
/// The texels across one pixel of the overlay.
const OVERLAY_SHRINK: usize = 5;

/// Runs frames through an atlas cache of its own, the same as the GL renderer's, and draws it.
///
/// A sprite that the last frame found has a green border, one that it loaded a yellow one, and one that it loaded by
/// evicting others a red one. The rest are dim. A sprite's cells may lie anywhere in the real atlas; here they are put
/// side by side, tallest sprite first. A sprite with two planes is twice as wide, as it is there.
pub struct Viewer {
    batcher: Batcher,
    palettes: Box<Palettes>,
    before_last_frame: CacheCounters,
    had_too_much_art: bool,
}

/// A cell of the picture: the `nth` of a piece, which is in cell `source` of the atlas.
#[derive(Clone, Copy)]
struct Shown {
    piece: Resident,
    nth: usize,
    source: usize,
}

impl Viewer {
    /// The width of [`to_rgb`](Self::to_rgb).
    pub const WIDTH: usize = ATLAS_SIZE;
    /// The height of [`to_rgb`](Self::to_rgb): the atlas, and the counts under it.
    pub const HEIGHT: usize = ATLAS_SIZE + LEGEND_HEIGHT;

    /// A viewer of an empty atlas.
    pub fn new() -> Self {
        let before_last_frame = CacheCounters::default();
        Self { batcher: Batcher::new(), palettes: Palettes::new(), before_last_frame, had_too_much_art: false }
    }

    /// Does to the cache what drawing the frame would. Give it every frame, in order.
    pub fn observe(&mut self, frame: &Frame) {
        self.before_last_frame = self.counters();
        self.had_too_much_art = self.batcher.for_each_batch(frame, |_| {}).is_err();
        self.palettes.colors.copy_from_slice(&frame.palettes.colors);
    }

    /// The hits, misses and evictions of all the frames so far.
    pub fn counters(&self) -> CacheCounters {
        self.batcher.counters()
    }

    /// The full-size picture, top row first and three bytes a pixel.
    pub fn to_rgb(&self) -> Vec<u8> {
        let mut pixels = vec![0; Self::WIDTH * Self::HEIGHT];
        self.draw(&mut pixels, Self::WIDTH, 1);
        pixels.into_iter().flat_map(channels).collect()
    }

    /// Draws the atlas at a fifth of its size, and the counts, over the top right of a copy of the screen.
    pub fn overlay(&self, picture: &mut Picture) {
        self.draw(&mut picture.xrgb_mut()[WIDTH - ATLAS_SIZE / OVERLAY_SHRINK..], WIDTH, OVERLAY_SHRINK);
    }

    fn draw(&self, pixels: &mut [u32], pitch: usize, shrink: usize) {
        let (cells, side) = (self.lay_out(), ATLAS_SIZE / shrink);
        for (y, row) in pixels.chunks_mut(pitch).take(side + LEGEND_HEIGHT).enumerate() {
            for (x, pixel) in row[..side].iter_mut().enumerate() {
                *pixel = if y < side { self.color(&cells, x * shrink, y * shrink, shrink) } else { 0 };
            }
        }
        let art = Art::new();
        for (line, (text, color)) in self.legend(cells.iter().flatten().count()).into_iter().enumerate() {
            let top = side + 2 + line * font::LINE_HEIGHT as usize;
            for info in font::text(text.as_bytes(), 2.0, top as f64, color) {
                let Some(glyph) = art.get(info.sprite) else { continue };
                let (width, height) = (glyph.width() as usize, glyph.height() as usize);
                for (i, _) in glyph.indices().iter().enumerate().filter(|(_, index)| **index != 0) {
                    let (x, y) = (info.x as usize - width / 2 + i % width, info.y as usize - height / 2 + i / width);
                    if x < side {
                        pixels[y * pitch + x] = color;
                    }
                }
            }
        }
    }

    fn legend(&self, used_cells: usize) -> [(String, u32); LEGEND_LINES] {
        let (all, before) = (self.counters(), self.before_last_frame);
        let count = |name: &str, all: u64, before: u64| format!("{name:10}{:>10}{all:>13}", all - before);
        let state =
            if self.had_too_much_art { "too much".into() } else { format!("{}% full", used_cells * 100 / CELL_COUNT) };
        [
            (format!("{state:10}{:>10}{:>13}", "frame", "in all"), WHITE),
            (count("hits", all.hits, before.hits), HIT),
            (count("misses", all.misses, before.misses), MISS),
            (count("evictions", all.evictions, before.evictions), EVICTION),
        ]
    }

    /// Puts pieces on shelves. Those left over fill the gaps cell by cell, so that everything is shown.
    fn lay_out(&self) -> Vec<Option<Shown>> {
        let cache = &self.batcher.cache;
        let mut pieces: Vec<_> = cache.residents().collect();
        pieces.sort_by_key(|piece| (Reverse(piece.cells[1]), piece.slot));
        let shown = |piece: Resident| {
            cache.cells_of(piece.slot).enumerate().map(move |(nth, source)| Shown { piece, nth, source: source.into() })
        };
        let (mut cells, mut left_over) = (vec![None; CELL_COUNT], Vec::new());
        let (mut left, mut top, mut next_shelf) = (0, 0, 0);
        for piece in pieces {
            let [across, down] = piece.cells.map(usize::from);
            let (x, y) = if left + across > CELLS_ACROSS { (0, next_shelf) } else { (left, top) };
            if across > CELLS_ACROSS || y + down > CELLS_ACROSS {
                left_over.extend(shown(piece));
                continue;
            }
            for cell in shown(piece) {
                cells[(y + cell.nth / across) * CELLS_ACROSS + x + cell.nth % across] = Some(cell);
            }
            (left, top, next_shelf) = (x + across, y, next_shelf.max(y + down));
        }
        cells.iter_mut().filter(|cell| cell.is_none()).zip(left_over).for_each(|(gap, cell)| *gap = Some(cell));
        cells
    }

    fn color(&self, cells: &[Option<Shown>], x: usize, y: usize, shrink: usize) -> u32 {
        let Some(Shown { piece, nth, source }) = cells[y / CELL_SIZE * CELLS_ACROSS + x / CELL_SIZE] else {
            return EMPTY;
        };
        let (x, y) = (x % CELL_SIZE, y % CELL_SIZE);
        let (column, row) = (source % CELLS_ACROSS * CELL_SIZE + x, source / CELLS_ACROSS * CELL_SIZE + y);
        let pair = self.batcher.cache.texels[row * ATLAS_PITCH + column / 2];
        let index = if piece.has_two_planes { pair } else { pair >> (column % 2 * 4) & 15 };
        let is_built_in = usize::from(piece.palette) >= PALETTE_COUNT;
        let texel =
            if is_built_in { BUILT_IN_PALETTE[usize::from(index)] } else { self.palettes.color(piece.palette, index) };

        let mark = match piece.last_use {
            Use::Earlier => return lay_on([0, 0, 0, 140], lay_on(texel, CLEAR)),
            Use::Hit => HIT,
            Use::Miss => MISS,
            Use::MissThatEvicted => EVICTION,
        };
        // Sprites start at their top left, so a border on the other two sides covers the least of them.
        let [across, down] = piece.cells.map(usize::from);
        let from_right = (across - nth % across) * CELL_SIZE - x;
        let from_bottom = (down - nth / across) * CELL_SIZE - y;
        if from_right.min(from_bottom) <= shrink { mark } else { lay_on(texel, CLEAR) }
    }
}

impl Default for Viewer {
    fn default() -> Self {
        Self::new()
    }
}

fn lay_on(over: crate::Rgba, under: u32) -> u32 {
    from_channels(blend(crate::Blend::Normal, over, channels(under)))
}
