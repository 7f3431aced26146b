//! Sixteen colours, a vector for each channel, and the arithmetic of `color.rs` on them.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask8x16, u8x16, u16x16};

use crate::{Blend, Rgba, SpriteInfo};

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
    pub fn store(self, colors: &mut [Rgba; 16]) {
        let [red, green, blue] = self.rgb;
        u8x16::store_four_interleaved([red, green, blue, self.alpha], colors.as_flattened_mut());
    }

    /// For a run that was loaded from a picture's little-endian `0x00RRGGBB`.
    #[inline(always)]
    pub fn as_xrgb(self, simd: S) -> Self {
        let [blue, green, red] = self.rgb;
        Self { rgb: [red, green, blue], alpha: u8x16::splat(simd, 255) }
    }

    /// Clear but for the colours whose bit is set in `pixels`.
    #[inline(always)]
    pub fn only(self, simd: S, pixels: u16) -> Self {
        Self { alpha: mask8x16::from_bitmask(simd, pixels.into()).select(self.alpha, u8x16::splat(simd, 0)), ..self }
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
pub(super) fn blend<S: Simd>(mode: Blend, over: u8x16<S>, under: u8x16<S>, alpha: u8x16<S>) -> u8x16<S> {
    let over = multiply(over, alpha);
    // Each mode adds something to a share of what is there.
    let none = u8x16::splat(over.simd, 0);
    let (added, share) = match mode {
        Blend::Normal => (over, !alpha),
        Blend::Add => return over.saturating_add(under),
        Blend::Multiply => (none, over + !alpha),
        Blend::Erase => (none, !alpha),
    };
    added + multiply(under, share)
}

#[inline(always)]
pub(super) fn multiply<S: Simd>(a: u8x16<S>, b: u8x16<S>) -> u8x16<S> {
    divide_by_255(widen(a) * widen(b))
}

#[inline(always)]
pub(super) fn lanes<S: Simd>(simd: S) -> i32x16<S> {
    i32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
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
