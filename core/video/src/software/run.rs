//! A run of sixteen pixels, and the arithmetic of `color.rs` on it.
//!
//! A pixel is a little-endian word with its alpha in the top byte. The order of the other three does not matter here.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u8x64, u16x32, u32x16};

use crate::Blend;

/// A row of a tile, or a whole palette.
pub(super) type Run<S> = u32x16<S>;

/// The bits of a pixel's alpha.
pub(super) const ALPHA: u32 = 0xFF00_0000;

/// `over` for the pixels whose bit is set in `pixels`, and `under` for the rest.
#[inline(always)]
pub(super) fn select<S: Simd>(pixels: u16, over: Run<S>, under: Run<S>) -> Run<S> {
    mask32x16::from_bitmask(over.simd, pixels.into()).select(over, under)
}

/// A bit for each pixel that has this alpha.
#[inline(always)]
pub(super) fn with_alpha<S: Simd>(run: Run<S>, alpha: u8) -> u16 {
    (run >> 24).simd_eq(u32::from(alpha)).to_bitmask() as u16
}

#[inline(always)]
pub(super) fn swap_red_and_blue<S: Simd>(run: Run<S>) -> Run<S> {
    (run & 0xFF00_FF00) | ((run >> 16) & 0xFF) | ((run & 0xFF) << 16)
}

/// The product of each byte and the same byte of `factors`.
#[inline(always)]
pub(super) fn multiply<S: Simd>(run: Run<S>, factors: Run<S>) -> Run<S> {
    scale(run, factors & 0x00FF_00FF, (factors >> 8) & 0x00FF_00FF)
}

#[inline(always)]
pub(super) fn saturating_add<S: Simd>(a: Run<S>, b: Run<S>) -> Run<S> {
    a.bitcast::<u8x64<S>>().saturating_add(b.bitcast::<u8x64<S>>()).bitcast()
}

/// Weighs each colour by its alpha.
#[inline(always)]
pub(super) fn premultiply<S: Simd>(run: Run<S>) -> Run<S> {
    let alpha = run >> 24;
    scale(run, alpha | (alpha << 16), alpha | (255 << 16))
}

/// `over`, which is premultiplied, laid on `under`. Alpha is blended as if it were a colour.
#[inline(always)]
pub(super) fn blend<S: Simd>(mode: Blend, over: Run<S>, under: Run<S>) -> Run<S> {
    let rest = !over >> 24;
    let rest = rest | (rest << 16);
    // No byte of these sums passes 255, so they can be added as words.
    match mode {
        Blend::Normal => over + scale(under, rest, rest),
        Blend::Add => saturating_add(over, under),
        Blend::Multiply => multiply(under, over + (rest | (rest << 8))),
        Blend::Erase => scale(under, rest, rest),
    }
}

#[inline(always)]
pub(super) fn lanes<S: Simd>(simd: S) -> i32x16<S> {
    i32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// Multiplies the even and the odd bytes by 16-bit factors, and divides by 255, rounding to the nearest.
#[inline(always)]
fn scale<S: Simd>(run: Run<S>, even: Run<S>, odd: Run<S>) -> Run<S> {
    let pairs: u16x32<S> = run.bitcast();
    let even = (pairs & 0xFF) * even.bitcast::<u16x32<S>>() + 128;
    let odd = (pairs >> 8) * odd.bitcast::<u16x32<S>>() + 128;
    (((even + (even >> 8)) >> 8) | ((odd + (odd >> 8)) & 0xFF00)).bitcast()
}
