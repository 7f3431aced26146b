//! One bit a pixel: whether a sprite further back could still show there.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::tile::{TILE, Tile, pixels_of, tiles};
use crate::placement::Bounds;
use crate::{HEIGHT, WIDTH};

const STRIPS: usize = WIDTH / TILE;

pub(super) struct Coverage {
    /// Strips of 16 columns, each from top to bottom, so that a tile is two loads. A margin of one tile all round is
    /// always closed, which cuts whatever hangs over the screen's edge.
    open: Box<[[u16; HEIGHT + 2 * TILE]; STRIPS + 2]>,
    /// Every aligned tile before this one, counted down the strips, is closed.
    first_open: usize,
}

impl Coverage {
    pub fn new() -> Self {
        Self { open: bytemuck::zeroed_box(), first_open: 0 }
    }

    pub fn open_all(&mut self) {
        for strip in &mut self.open[1..=STRIPS] {
            strip[TILE..][..HEIGHT].fill(u16::MAX);
        }
        self.first_open = 0;
    }

    /// Whether no pixel of `bounds` is open.
    #[inline(always)]
    pub fn hides<S: Simd>(&self, simd: S, bounds: Bounds) -> bool {
        for area in tiles(bounds) {
            if self.open_tile(simd, area).is_some() {
                return false;
            }
        }
        true
    }

    /// The open pixels of an area of at most 16x16, if there are any.
    #[inline(always)]
    pub fn open_tile<S: Simd>(&self, simd: S, area: Bounds) -> Option<Tile> {
        self.open_among([area.left, area.top], pixels_of(simd, area))
    }

    /// The open ones of some pixels of a square that touches the screen, if there are any.
    #[inline(always)]
    pub fn open_among<S: Simd>(&self, corner: [i32; 2], pixels: u16x16<S>) -> Option<Tile> {
        let (simd, (strip, shift, top)) = (pixels.simd, locate(corner));
        // Two shifts, as one by 16 would wrap round to none.
        let open = (self.load(simd, strip, top) >> shift) | ((self.load(simd, strip + 1, top) << 1) << (15 - shift));
        Tile::new(corner, open & pixels)
    }

    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S, tile: &Tile) {
        let (rows, (strip, shift, top)) = (u16x16::load_array(simd, tile.rows), locate(tile.corner()));
        for (strip, bits) in [(strip, rows << shift), (strip + 1, (rows >> 1) >> (15 - shift))] {
            (self.load(simd, strip, top) & !bits).store_slice(&mut self.open[strip][top..top + TILE]);
        }
    }

    /// Whether every pixel is closed. Pixels never reopen, so all the calls of a frame make one pass between them.
    #[inline(always)]
    pub fn is_full<S: Simd>(&mut self, simd: S) -> bool {
        const TILES_A_STRIP: usize = HEIGHT.div_ceil(TILE);
        while self.first_open < STRIPS * TILES_A_STRIP {
            let (strip, tile) = (self.first_open / TILES_A_STRIP, self.first_open % TILES_A_STRIP);
            if !self.load(simd, strip + 1, (tile + 1) * TILE).simd_eq(0).all_true() {
                return false;
            }
            self.first_open += 1;
        }
        true
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, strip: usize, top: usize) -> u16x16<S> {
        u16x16::from_slice(simd, &self.open[strip][top..top + TILE])
    }
}

/// A pixel's strip, its bit in that strip's rows, and its row.
#[inline(always)]
fn locate(pixel: [i32; 2]) -> (usize, u32, usize) {
    let [x, y] = pixel.map(|side| (side + TILE as i32) as u32);
    (x as usize / TILE, x % TILE as u32, y as usize)
}
