//! Fetches the texels that the pixels of a tile show.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u8x16, u8x64, u16x16, u32x16};

use super::run::lanes;
use super::tile::{Colors, TILE, Tile, set_bits};
use super::triangle;
use crate::Rgba;
use crate::art::PADDING;
use crate::placement::{Axis, Bounds};
use crate::stage::{Draw, Window};
use crate::triangle::Raster;
use crate::view::FRACTION;

/// The colour index of each pixel of a tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Indices(pub [[u8; TILE]; TILE]);

/// Where the texel of each pixel of a tile is in the source.
type Offsets = [[u32; TILE]; TILE];

/// The texels that a byte can tell apart, which are those of a sprite of 16x16.
const FEW_TEXELS: usize = 256;

/// A draw's mapping from pixels to texels.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    bounds: Bounds,
    across: Axis,
    down: Axis,
    /// The window that the axes are seen through, unless they take the screen's own pixels.
    warp: Option<&'a Window>,
    /// The triangle that chooses the texels, and what to add to a pixel of the screen for it if there is no warp.
    triangle: Option<(&'a Raster, [i32; 2])>,
    stride: u32,
    /// The bounds are exact.
    is_square_on: bool,
    /// The 16 pixels of a run all come from 16 neighbouring texels of one row, so one load and a shuffle fetch them.
    follows_rows: bool,
    /// Every offset is below [`FEW_TEXELS`].
    is_small: bool,
}

impl<'a> Sampler<'a> {
    /// For a source whose rows are `stride` apart.
    #[inline(always)]
    pub fn new(draw: &Draw<'a>, stride: u32) -> Option<Self> {
        let Draw { info, window: mut warp, ref outline, triangle } = *draw;
        let ([mut across, mut down], mut offset) = (outline.axes(info)?, [0; 2]);
        if let Some(window) = warp
            && let Some([x, y]) = window.mapping.offset()
        {
            (across.origin, down.origin, warp, offset) = (across.at(x, y), down.at(x, y), None, [x, y]);
        }
        let is_square_on = outline.is_square_on() && warp.is_none();
        let is_level = is_square_on && across.per_y == 0 && triangle.is_none_or(|triangle| triangle.texture.is_none());
        Some(Self {
            bounds: draw.screen_bounds(),
            across,
            down,
            warp,
            triangle: triangle.map(|triangle| (triangle, offset)),
            stride,
            is_square_on,
            follows_rows: is_level && outline.pixels[0] >= outline.texels[0],
            is_small: triangle.is_none() && (outline.texels[1] * stride) as usize <= FEW_TEXELS,
        })
    }

    /// False if the sprite leaves that corner of its bounds empty.
    #[inline(always)]
    pub fn reaches(&self, tile: &Tile) -> bool {
        if self.is_square_on {
            return true;
        }
        let area = Bounds::of_size([TILE as i32; 2]).moved(tile.corner()).within(self.bounds);
        let shown = area.and_then(|area| self.warp.map_or(Some(area), |window| window.shown_by(area)));
        shown
            .is_some_and(|shown| self.across.texels_within(shown).is_some() && self.down.texels_within(shown).is_some())
    }

    /// Finds a tile's indices, and takes out of it the pixels that are outside the sprite. `offsets` is room to work in.
    #[inline(always)]
    pub fn fetch_indices<S: Simd>(
        &self,
        simd: S,
        padded: &[u8],
        tile: &mut Tile,
        offsets: &mut Offsets,
        indices: &mut Indices,
    ) {
        if !self.follows_rows {
            self.find_offsets(simd, tile, offsets);
            // With narrower vectors, the shuffles would take longer than fetching each texel.
            if self.is_small && S::u8s::LEN == 64 {
                return shuffle_indices(simd, &padded[PADDING..], offsets, indices);
            }
            return gather_indices(&padded[PADDING..], offsets, tile.used_rows, indices);
        }
        let columns = values(simd, self.across, tile.left.into(), 0) >> self.across.shift;
        // A flipped sprite runs backwards, and its last lanes may reach into the padding before the first row.
        let first_column = columns[0].min(columns[TILE - 1]);
        let (low, high) = (columns - first_column).cast_unsigned().split();
        let (low, high) = low.relaxed_narrow(high).split();
        let pattern = low.relaxed_narrow(high);
        for row in set_bits(tile.used_rows) {
            let start = (PADDING as i32 + self.row_start(tile, row) + first_column) as usize;
            u8x16::from_slice(simd, &padded[start..start + TILE]).swizzle_dyn(pattern).store_array(&mut indices.0[row]);
        }
    }

    /// The same for a source that has colours and no indices.
    #[inline(always)]
    pub fn fetch_pixels<S: Simd>(&self, simd: S, pixels: &[Rgba], tile: &mut Tile, colors: &mut Colors) {
        if self.follows_rows && self.across.per_x == 1 << self.across.shift {
            let first_column = self.across.at(tile.left.into(), 0) >> self.across.shift;
            for row in set_bits(tile.used_rows) {
                let rest = &pixels[(self.row_start(tile, row) + first_column) as usize..];
                let run: &mut [Rgba; TILE] = bytemuck::cast_mut(&mut colors.0[row]);
                // These have no padding, so the very last run may be short.
                match rest.first_chunk() {
                    Some(whole) => *run = *whole,
                    None => run[..rest.len()].copy_from_slice(rest),
                }
            }
        } else {
            self.find_offsets(simd, tile, &mut colors.0);
            gather_pixels(pixels, tile.used_rows, colors);
        }
    }

    /// Where the row of texels that a row of a tile shows starts in the source.
    #[inline(always)]
    fn row_start(&self, tile: &Tile, row: usize) -> i32 {
        (self.down.at(0, i32::from(tile.top) + row as i32) >> self.down.shift) * self.stride as i32
    }

    /// The pixels that are outside the sprite are taken out of the tile, and get the offset 0.
    #[inline(never)]
    fn find_offsets<S: Simd>(&self, simd: S, tile: &mut Tile, offsets: &mut Offsets) {
        simd.vectorize(
            #[inline(always)]
            || {
                // A copy, which the compiler knows that writing the offsets cannot change.
                let sampler @ Self { across, down, warp, stride, .. } = *self;
                let ([x, top], rows, mut inside) = (tile.corner(), set_bits(tile.used_rows), [0; TILE]);
                if let Some((&raster, offset)) = self.triangle {
                    for row in rows {
                        let place = [x + offset[0], top + row as i32 + offset[1]];
                        (offsets[row], inside[row]) = triangle::offsets(simd, &raster, warp, place, stride);
                    }
                } else if let Some(window) = warp {
                    for row in rows {
                        let ([columns, rows], on_plane) = plane_pixels(simd, window, x, top + row as i32);
                        let across = columns * across.per_x + rows * across.per_y + across.origin;
                        let down = columns * down.per_x + rows * down.per_y + down.origin;
                        (offsets[row], inside[row]) = sampler.offsets_of(across, down, on_plane);
                    }
                } else {
                    let (first, all) =
                        ([values(simd, across, x, top), values(simd, down, x, top)], mask32x16::splat(simd, true));
                    for row in rows {
                        let (across, down) = (first[0] + across.per_y * row as i32, first[1] + down.per_y * row as i32);
                        (offsets[row], inside[row]) = sampler.offsets_of(across, down, all);
                    }
                }
                tile.keep(u16x16::load_array(simd, inside));
            },
        );
    }

    /// The offsets for some values of the axes, and a bit for each of the `wanted` that is inside the sprite.
    #[inline(always)]
    fn offsets_of<S: Simd>(&self, across: i32x16<S>, down: i32x16<S>, wanted: mask32x16<S>) -> ([u32; TILE], u16) {
        let (across, down) = (across.cast_unsigned(), down.cast_unsigned());
        let inside = across.simd_lt(self.across.end) & down.simd_lt(self.down.end) & wanted;
        let offsets = (down >> self.down.shift) * self.stride + (across >> self.across.shift);
        (inside.select(offsets, u32x16::splat(across.simd, 0)).to_array(), inside.to_bitmask() as u16)
    }
}

/// An axis at the 16 pixels from `x`, `y` on.
#[inline(always)]
fn values<S: Simd>(simd: S, axis: Axis, x: i32, y: i32) -> i32x16<S> {
    lanes(simd) * axis.per_x + axis.at(x, y)
}

/// The columns and rows of a window's plane that the 16 pixels from `x`, `y` on show, and which are on the plane.
#[inline(always)]
pub(super) fn plane_pixels<S: Simd>(simd: S, window: &Window, x: i32, y: i32) -> ([i32x16<S>; 2], mask32x16<S>) {
    let (start, step) = (window.mapping.at(x, y), window.mapping.per_x);
    let columns = (lanes(simd) * step[0] + start[0]) >> FRACTION;
    let rows = (lanes(simd) * step[1] + start[1]) >> FRACTION;
    let [width, height] = window.size.map(i32::cast_unsigned);
    ([columns, rows], columns.cast_unsigned().simd_lt(width) & rows.cast_unsigned().simd_lt(height))
}

/// [`gather_indices`] from the first [`FEW_TEXELS`], for four rows at once.
#[inline(always)]
fn shuffle_indices<S: Simd>(simd: S, texels: &[u8], offsets: &Offsets, indices: &mut Indices) {
    let mut copy;
    let texels: &[u8; FEW_TEXELS] = match texels.first_chunk() {
        Some(texels) => texels,
        None => {
            copy = [0; _];
            copy[..texels.len()].copy_from_slice(texels);
            &copy
        }
    };
    let quarter = |number: usize| &texels[64 * number..][..64];
    let (a, b) = (u8x64::from_slice(simd, quarter(0)), u8x64::from_slice(simd, quarter(1)));
    let (c, d) = (u8x64::from_slice(simd, quarter(2)), u8x64::from_slice(simd, quarter(3)));
    for (rows, indices) in offsets.as_chunks::<4>().0.iter().zip(indices.0.as_chunks_mut::<4>().0) {
        // A row that is not used holds anything.
        let mut runs = [u32x16::splat(simd, 0); 4];
        for (run, row) in runs.iter_mut().zip(rows) {
            *run = u32x16::load_array_ref(simd, row) & 0xFF;
        }
        let offsets = runs[0].relaxed_narrow(runs[1]).relaxed_narrow(runs[2].relaxed_narrow(runs[3]));
        let (early, late) = (a.concat_swizzle_dyn(b, offsets & 127), c.concat_swizzle_dyn(d, offsets & 127));
        offsets.simd_lt(128).select(early, late).store_slice(indices.as_flattened_mut());
    }
}

// The gathers are kept out of line, where the compiler cannot slow them by putting each texel into a vector.

#[inline(never)]
fn gather_indices(texels: &[u8], offsets: &Offsets, used_rows: u16, indices: &mut Indices) {
    for row in set_bits(used_rows) {
        for (index, &offset) in indices.0[row].iter_mut().zip(&offsets[row]) {
            *index = texels[offset as usize];
        }
    }
}

/// Replaces each offset with its pixel.
#[inline(never)]
fn gather_pixels(pixels: &[Rgba], used_rows: u16, colors: &mut Colors) {
    for row in set_bits(used_rows) {
        for offset in &mut colors.0[row] {
            *offset = u32::from_le_bytes(pixels[*offset as usize]);
        }
    }
}
