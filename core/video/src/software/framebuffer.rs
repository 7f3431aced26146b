//! The picture while it is being drawn: a plane for each channel, which is how vectors want it.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

use super::brush::Surface;
use super::coverage::TILE;
use super::run::{Run, blend};
use crate::color::channels;
use crate::{Blend, HEIGHT, Picture, WIDTH};

/// The red, green and blue of one row, each with room for a run that hangs over the right edge.
type Row = [[u8; WIDTH + TILE]; 3];

pub(super) struct Framebuffer {
    rows: Box<[Row; HEIGHT]>,
}

impl Framebuffer {
    pub fn new() -> Self {
        Self { rows: bytemuck::zeroed_box() }
    }

    pub fn clear(&mut self, color: u32) {
        self.rows.fill(channels(color).map(|value| [value; WIDTH + TILE]));
    }

    /// Replaces those of the 16 pixels from `x`, `y` on whose bit is set in `pixels`.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, x: usize, y: usize, run: Run<S>, pixels: u16) {
        let mask = mask8x16::from_bitmask(simd, pixels.into());
        for (plane, over) in self.rows[y].iter_mut().zip(run.rgb) {
            let under = &mut plane[x..x + TILE];
            mask.select(over, u8x16::from_slice(simd, under)).store_slice(under);
        }
    }

    #[inline(always)]
    pub fn copy_to<S: Simd>(&self, simd: S, picture: &mut Picture) {
        for (row, pixels) in self.rows.iter().zip(picture.xrgb_mut().chunks_exact_mut(WIDTH)) {
            for (run, pixels) in pixels.chunks_exact_mut(TILE).enumerate() {
                let mut little_endian_xrgb = [u8x16::splat(simd, 0); 4];
                for (vector, plane) in little_endian_xrgb.iter_mut().zip(row.iter().rev()) {
                    *vector = u8x16::from_slice(simd, &plane[run * TILE..][..TILE]);
                }
                u8x16::store_four_interleaved(little_endian_xrgb, bytemuck::cast_slice_mut(pixels));
            }
        }
    }
}

impl Surface for Framebuffer {
    #[inline(always)]
    fn blend<S: Simd>(&mut self, simd: S, [x, y]: [usize; 2], run: Run<S>, mode: Blend) {
        for (plane, over) in self.rows[y].iter_mut().zip(run.rgb) {
            let under = &mut plane[x..x + TILE];
            blend(mode, over, u8x16::from_slice(simd, under), run.alpha).store_slice(under);
        }
    }
}
