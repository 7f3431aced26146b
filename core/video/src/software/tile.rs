//! The unit of drawing: a square of 16x16 pixels, as a set of bits and as colours.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::run::{ALPHA, Run, blend, select};
use crate::placement::Bounds;
use crate::{Blend, Picture};

/// A tile's side. A row of its pixels is a [`Run`], and all of its bits are a vector of `u16`.
pub(super) const TILE: usize = 16;

/// Aligning a sprite's tiles adds a column of them, which a narrower one does not win back.
const MAX_UNALIGNED_WIDTH: i32 = 8 * TILE as i32;

/// Some pixels of a 16x16 square. The square may hang over any edge of the screen, but the pixels are on it.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub left: i16,
    pub top: i16,
    /// Bit `y` is set when `rows[y]` has any.
    pub used_rows: u16,
    /// Bit `x` of `rows[y]` is the pixel at `left + x`, `top + y`.
    pub rows: [u16; TILE],
}

/// The colours of a tile. Those of pixels that are not in the tile mean nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Colors(pub [[u32; TILE]; TILE]);

impl Tile {
    #[inline(always)]
    pub fn new<S: Simd>([left, top]: [i32; 2], rows: u16x16<S>) -> Option<Self> {
        let used_rows = used_rows(rows);
        (used_rows != 0).then_some(Self { left: left as i16, top: top as i16, used_rows, rows: rows.to_array() })
    }

    /// All the pixels of an area of at most 16x16.
    #[inline(always)]
    pub fn whole<S: Simd>(simd: S, area: Bounds) -> Self {
        let (used_rows, rows) = (low_bits(area.bottom - area.top), pixels_of(simd, area).to_array());
        Self { left: area.left as i16, top: area.top as i16, used_rows, rows }
    }

    #[inline(always)]
    pub fn corner(&self) -> [i32; 2] {
        [self.left.into(), self.top.into()]
    }

    /// The box round its pixels, if it has any.
    #[inline(always)]
    pub fn bounds(&self) -> Option<Bounds> {
        let columns = self.rows.iter().fold(0, |columns, row| columns | row);
        let ([left, top], bits) = ([columns, self.used_rows].map(|bits| bits.trailing_zeros() as i32), u16::BITS);
        let [right, bottom] = [columns, self.used_rows].map(|used| (bits - used.leading_zeros()) as i32);
        (columns != 0).then(|| Bounds { left, top, right, bottom }.moved(self.corner()))
    }

    /// Leaves only those of its pixels that are in `kept` too.
    #[inline(always)]
    pub fn keep<S: Simd>(&mut self, kept: u16x16<S>) {
        let rows = u16x16::load_array(kept.simd, self.rows) & kept;
        (self.rows, self.used_rows) = (rows.to_array(), used_rows(rows));
    }

    /// Gives its pixels the colours that `colors` has for each row. They must be opaque.
    #[inline(always)]
    pub fn paint<S: Simd>(&self, picture: &mut Picture, colors: impl Fn(usize) -> Run<S>) {
        let ([left, top], mut runs) = (self.corner(), picture.runs_mut());
        for row in set_bits(self.used_rows) {
            let (over, under) = (colors(row), runs.at(left, top + row as i32));
            select(self.rows[row], over & !ALPHA, Run::load_array_ref(over.simd, under)).store_array(under);
        }
    }

    /// Blends premultiplied colours into its pixels.
    #[inline(always)]
    pub fn blend<S: Simd>(&self, simd: S, picture: &mut Picture, colors: &Colors, mode: Blend) {
        // The usual blend gets a loop of its own, with no choice inside it.
        if mode == Blend::Normal {
            self.blend_rows(simd, picture, colors, Blend::Normal);
        } else {
            self.blend_rows(simd, picture, colors, mode);
        }
    }

    #[inline(always)]
    fn blend_rows<S: Simd>(&self, simd: S, picture: &mut Picture, colors: &Colors, mode: Blend) {
        let ([left, top], mut runs) = (self.corner(), picture.runs_mut());
        for row in set_bits(self.used_rows) {
            let pixels = runs.at(left, top + row as i32);
            let under = Run::load_array_ref(simd, pixels);
            select(self.rows[row], blend(mode, colors.row(simd, row), under) & !ALPHA, under).store_array(pixels);
        }
    }
}

impl Colors {
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, row: usize) -> Run<S> {
        Run::load_array_ref(simd, &self.0[row])
    }
}

/// Cuts a rectangle into pieces of at most 16x16, from its own top left, so that a small sprite is one piece.
#[inline(always)]
pub(super) fn tiles(bounds: Bounds) -> impl Iterator<Item = Bounds> {
    cut(bounds, !0)
}

/// [`tiles`], but a wide rectangle is cut where the screen's runs start, so that no row straddles two cache lines.
#[inline(always)]
pub(super) fn screen_tiles(bounds: Bounds) -> impl Iterator<Item = Bounds> {
    cut(bounds, if bounds.right - bounds.left > MAX_UNALIGNED_WIDTH { -(TILE as i32) } else { !0 })
}

/// `alignment` masks each column that is cut at.
#[inline(always)]
fn cut(bounds: Bounds, alignment: i32) -> impl Iterator<Item = Bounds> {
    let (mut left, mut top) = (bounds.left, bounds.top);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let (right, bottom) =
                (bounds.right.min((left + TILE as i32) & alignment), bounds.bottom.min(top + TILE as i32));
            let tile = (top < bounds.bottom).then_some(Bounds { left, top, right, bottom });
            (left, top) = if right == bounds.right { (bounds.left, bottom) } else { (right, top) };
            tile
        },
    )
}

/// The rows of a tile that has every pixel of an area of at most 16x16.
#[inline(always)]
pub(super) fn pixels_of<S: Simd>(simd: S, area: Bounds) -> u16x16<S> {
    let row_numbers = u16x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let columns = u16x16::splat(simd, low_bits(area.right - area.left));
    row_numbers.simd_lt((area.bottom - area.top) as u16).select(columns, u16x16::splat(simd, 0))
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn set_bits(bits: u16) -> impl Iterator<Item = usize> {
    let mut bits = u32::from(bits);
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize % TILE);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[inline(always)]
pub(super) fn low_bits(count: i32) -> u16 {
    ((1u32 << count) - 1) as u16
}

#[inline(always)]
fn used_rows<S: Simd>(rows: u16x16<S>) -> u16 {
    !rows.simd_eq(0).to_bitmask() as u16
}
