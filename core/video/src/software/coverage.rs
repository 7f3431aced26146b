//! One bit a pixel: whether a sprite further back could still show there.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::placement::Bounds;
use crate::{HEIGHT, WIDTH};

/// A tile's side. A row of its pixels is a vector of bytes, and all of its bits are a vector of `u16`.
pub(super) const TILE: usize = 16;

const STRIPS: usize = WIDTH / TILE;

/// Some pixels of a 16x16 square anywhere on the screen.
pub(super) struct Tile {
    pub left: u16,
    pub top: u16,
    /// Bit `y` is set when `rows[y]` has any.
    pub used_rows: u16,
    /// Bit `x` of `rows[y]` is the pixel at `left + x`, `top + y`.
    pub rows: [u16; TILE],
}

impl Tile {
    /// All the pixels of an area of at most 16x16.
    #[inline(always)]
    pub fn whole(area: Bounds) -> Self {
        let (columns, height) = (low_bits(area.right - area.left), area.bottom - area.top);
        let rows = std::array::from_fn(|row| if (row as i32) < height { columns } else { 0 });
        Self { left: area.left as u16, top: area.top as u16, used_rows: low_bits(height), rows }
    }
}

/// Cuts a rectangle into pieces of at most 16x16, from its own top left, so that a small sprite is one piece.
#[inline(always)]
pub(super) fn tiles(bounds: Bounds) -> impl Iterator<Item = Bounds> {
    let (mut left, mut top) = (bounds.left, bounds.top);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let (right, bottom) = (bounds.right.min(left + TILE as i32), bounds.bottom.min(top + TILE as i32));
            let tile = (top < bounds.bottom).then_some(Bounds { left, top, right, bottom });
            (left, top) = if right == bounds.right { (bounds.left, bottom) } else { (right, top) };
            tile
        },
    )
}

pub(super) struct Coverage {
    /// Strips of 16 columns, each from top to bottom, so that a tile is two loads. A spare strip and spare rows, always
    /// closed, let a tile hang over the screen's edge.
    open: Box<[[u16; HEIGHT + TILE]; STRIPS + 1]>,
    /// Every aligned tile before this one, counted down the strips, is closed.
    first_open: usize,
}

impl Coverage {
    pub fn new() -> Self {
        Self { open: bytemuck::zeroed_box(), first_open: 0 }
    }

    pub fn open_all(&mut self) {
        for strip in &mut self.open[..STRIPS] {
            strip[..HEIGHT].fill(u16::MAX);
        }
        self.first_open = 0;
    }

    /// Whether no pixel of `bounds` is open.
    #[inline(always)]
    pub fn hides<S: Simd>(&self, simd: S, bounds: Bounds) -> bool {
        // The sprites of a crowd are mostly one tile, and mostly hidden.
        if (bounds.right - bounds.left).max(bounds.bottom - bounds.top) <= TILE as i32 {
            return self.open_tile(simd, bounds).is_none();
        }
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
        let (strip, shift, top) = (area.left as usize / TILE, area.left as u32 % 16, area.top as usize);
        // Two shifts, as one by 16 would wrap round to none.
        let rows = (self.load(simd, strip, top) >> shift) | ((self.load(simd, strip + 1, top) << 1) << (15 - shift));
        let rows = rows & low_bits(area.right - area.left);
        let used_rows = !rows.simd_eq(0).to_bitmask() as u16 & low_bits(area.bottom - area.top);
        if used_rows == 0 {
            return None;
        }
        let row_numbers = u16x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let rows = row_numbers.simd_lt((area.bottom - area.top) as u16).select(rows, u16x16::splat(simd, 0));
        Some(Tile { left: area.left as u16, top: area.top as u16, used_rows, rows: rows.to_array() })
    }

    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S, tile: &Tile) {
        let (strip, shift, top) = (usize::from(tile.left) / TILE, u32::from(tile.left) % 16, usize::from(tile.top));
        let rows = u16x16::load_array(simd, tile.rows);
        for (strip, bits) in [(strip, rows << shift), (strip + 1, (rows >> 1) >> (15 - shift))] {
            (self.load(simd, strip, top) & !bits).store_slice(&mut self.open[strip][top..top + TILE]);
        }
    }

    /// Closes some pixels of 16 rows of one strip, and returns those that were open, if any were.
    #[inline(always)]
    pub fn close_in_strip<S: Simd>(
        &mut self,
        simd: S,
        strip: usize,
        top: usize,
        pixels: u16x16<S>,
    ) -> Option<[u16; TILE]> {
        let open = self.load(simd, strip, top);
        (open & !pixels).store_slice(&mut self.open[strip][top..top + TILE]);
        (!(open & pixels).simd_eq(0).all_true()).then(|| (open & pixels).to_array())
    }

    /// Whether every pixel is closed. Pixels never reopen, so all the calls of a frame make one pass between them.
    #[inline(always)]
    pub fn is_full<S: Simd>(&mut self, simd: S) -> bool {
        const TILES_A_STRIP: usize = HEIGHT.div_ceil(TILE);
        while self.first_open < STRIPS * TILES_A_STRIP {
            let rows = self.load(simd, self.first_open / TILES_A_STRIP, self.first_open % TILES_A_STRIP * TILE);
            if !rows.simd_eq(0).all_true() {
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

#[inline(always)]
fn low_bits(count: i32) -> u16 {
    ((1u32 << count) - 1) as u16
}
