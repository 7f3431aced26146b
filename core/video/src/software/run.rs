//! Sixteen colours, a vector for each channel, and the arithmetic of `color.rs` on them.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16};

use crate::{Rgba, SpriteInfo};

/// A row of a tile, or a whole palette.
#[derive(Clone, Copy)]
pub(super) struct Run<S: Simd> {
    pub rgb: [u8x16<S>; 3],
    pub alpha: u8x16<S>,
}

impl<S: Simd> Run<S> {
    #[inline(always)]
    pub fn load(simd: S, colors: &[Rgba; 16]) -> Self {
        let [red, green, blue, alpha] = u8x16::load_four_interleaved(simd, colors.as_flattened());
        Self { rgb: [red, green, blue], alpha }
    }

    #[inline(always)]
    pub fn load_xrgb(simd: S, pixels: &[u32; 16]) -> Self {
        let [blue, green, red, _] = u8x16::load_four_interleaved(simd, bytemuck::cast_slice(pixels));
        Self { rgb: [red, green, blue], alpha: u8x16::splat(simd, 255) }
    }

    /// Treats this as a palette, and gives the colours of sixteen indices.
    #[inline(always)]
    pub fn look_up(&self, indices: u8x16<S>) -> Self {
        let [red, green, blue] = self.rgb;
        Self {
            rgb: [red.swizzle_dyn(indices), green.swizzle_dyn(indices), blue.swizzle_dyn(indices)],
            alpha: self.alpha.swizzle_dyn(indices),
        }
    }

    /// The colours after a record's tint, flash and alpha.
    #[inline(always)]
    pub fn shade(mut self, info: &SpriteInfo) -> Self {
        if info.tint != [255; 3] || info.flash != [0; 3] {
            for (c, channel) in self.rgb.iter_mut().enumerate() {
                *channel = divide_by_255(widen(*channel) * u16::from(info.tint[c])).saturating_add(info.flash[c]);
            }
        }
        if info.alpha != 255 {
            self.alpha = divide_by_255(widen(self.alpha) * u16::from(info.alpha));
        }
        self
    }

    /// One bit for each colour that is neither clear nor opaque.
    #[inline(always)]
    pub fn translucent_lanes(&self) -> u16 {
        !(self.alpha.simd_eq(0) | self.alpha.simd_eq(255)).to_bitmask() as u16
    }
}

/// One channel of `over` laid on `under`.
#[inline(always)]
pub(super) fn blend<S: Simd>(over: u8x16<S>, under: u8x16<S>, alpha: u8x16<S>) -> u8x16<S> {
    divide_by_255(widen(over) * widen(alpha)) + divide_by_255(widen(under) * widen(!alpha))
}

#[inline(always)]
fn widen<S: Simd>(bytes: u8x16<S>) -> u16x16<S> {
    let (low, high) = bytes.widen();
    low.combine(high)
}

/// Rounds to the nearest, exactly, for values up to 255 * 255.
#[inline(always)]
fn divide_by_255<S: Simd>(values: u16x16<S>) -> u8x16<S> {
    let values = values + 128;
    let (low, high) = ((values + (values >> 8)) >> 8).split();
    low.relaxed_narrow(high)
}
