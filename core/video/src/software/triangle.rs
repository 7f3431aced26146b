//! The pixels and the texels of a triangle, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u16x16};

use super::run::lanes;
use super::sampler::plane_pixels;
use super::tile::{TILE, Tile};
use crate::stage::Window;
use crate::triangle::{Raster, TextureMap};

/// More than an edge function changes by within a tile, as its steps are below 2^23.
const TILE_REACH: i64 = 1 << 29;

/// Leaves in a tile only the pixels inside a triangle. `offset` turns the tile's pixels into the triangle's.
#[inline(never)]
pub(super) fn cut_tile<S: Simd>(simd: S, raster: &Raster, offset: [i32; 2], tile: &mut Tile) {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut rows = u16x16::load_array(simd, tile.rows);
            for edge in &raster.edges {
                let corner = edge.at(i32::from(tile.left) + offset[0], i32::from(tile.top) + offset[1]);
                let corner = corner.clamp(-TILE_REACH, TILE_REACH) as i32;
                let [across, down] = [edge.per_x, edge.per_y].map(|step| step * (TILE as i32 - 1));
                if corner + across.max(0) + down.max(0) < 0 {
                    return tile.used_rows = 0;
                } else if corner + across.min(0) + down.min(0) < 0 {
                    rows &= inner_side(simd, lanes(simd) * edge.per_y + corner, edge.per_x);
                }
            }
            (tile.rows, tile.used_rows) = (rows.to_array(), !rows.simd_eq(0).to_bitmask() as u16);
        },
    );
}

/// For each of 16 rows, a bit for each of 16 columns where an edge function is not negative. `values` are those of the
/// first column.
#[inline(always)]
fn inner_side<S: Simd>(simd: S, values: i32x16<S>, per_x: i32) -> u16x16<S> {
    // A binary search in every row at once, for how many columns come before the function's sign changes.
    let (mut values, per_x, flip) = if per_x > 0 { (!values, -per_x, u16::MAX) } else { (values, per_x, 0) };
    let mut bits = values.simd_ge(0).select(i32x16::splat(simd, 1), i32x16::splat(simd, 0));
    for step in [8, 4, 2, 1] {
        let further = values + per_x * step;
        let holds = further.simd_ge(0);
        values = holds.select(further, values);
        bits = holds.select((bits << step as u32) | ((1 << step) - 1), bits);
    }
    let (low, high) = bits.cast_unsigned().split();
    low.relaxed_narrow(high) ^ flip
}

/// Where the texels of the 16 pixels from a place on are in the triangle's sprite, and a bit for each pixel that may be
/// inside. With no warp the tile has been cut already.
#[inline(always)]
pub(super) fn offsets<S: Simd>(
    simd: S,
    raster: &Raster,
    warp: Option<&Window>,
    [x, y]: [i32; 2],
    stride: u32,
) -> ([u32; TILE], u16) {
    let ([columns, rows], mut inside) = match warp {
        Some(window) => {
            let (pixels, on_plane) = plane_pixels(simd, window, x, y);
            (pixels, on_plane.to_bitmask() as u16)
        }
        None => ([lanes(simd) + x, i32x16::splat(simd, y)], u16::MAX),
    };
    if warp.is_some() {
        inside &= (0..TILE).fold(0, |bits, i| bits | u16::from(raster.covers(columns[i], rows[i])) << i);
    }
    let Some(map) = &raster.texture else { return ([0; TILE], inside) };
    let mut values = [columns; 3];
    for (i, value) in values.iter_mut().enumerate() {
        let unclamped = columns * map.per_x[i] + rows * map.per_y[i] + map.origin[i];
        *value = unclamped.max(0).min(TextureMap::MAX_VALUE);
    }
    let divisor = (values[2] >> map.shift).max(1);
    let inverse = f32x16::splat(simd, 1.0) / divisor.to_float::<f32x16<S>>();
    let mut texels = [columns; 2];
    for (i, texel) in texels.iter_mut().enumerate() {
        *texel = divide(values[i], divisor, inverse).min(map.last[i] as i32) + map.first[i] as i32;
        if map.first[i] + map.last[i] >= map.size[i] {
            let size = i32x16::splat(simd, map.size[i] as i32);
            *texel -= divide(*texel, size, f32x16::splat(simd, 1.0 / map.size[i] as f32)) * size;
        }
    }
    ((texels[1] * stride as i32 + texels[0]).cast_unsigned().to_array(), inside)
}

/// The exact quotient, if it is below 2^17, and otherwise about that. A float's guess is off by one at most, and the
/// remainder shows which way.
#[inline(always)]
fn divide<S: Simd>(value: i32x16<S>, divisor: i32x16<S>, inverse: f32x16<S>) -> i32x16<S> {
    let guess = (value.to_float::<f32x16<S>>() * inverse).min((1 << 17) as f32).to_int::<i32x16<S>>();
    let remainder = value - guess * divisor;
    guess + (remainder >> 31) - ((divisor - 1 - remainder) >> 31)
}
