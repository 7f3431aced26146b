//! The colour arithmetic of one pixel. The SIMD path and the fragment shader repeat it exactly.

use crate::{Rgba, SpriteInfo};

/// The red, green and blue of `0xRRGGBB`.
#[inline]
pub(crate) fn channels(color: u32) -> [u8; 3] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

/// Red, green and blue as `0xRRGGBB`.
#[inline]
pub(crate) fn from_channels([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// A texel's colour after the record's tint, flash and alpha.
pub(crate) fn shade(texel: Rgba, info: &SpriteInfo) -> Rgba {
    let channel = |c: usize| multiply(texel[c], info.tint[c]).saturating_add(info.flash[c]);
    [channel(0), channel(1), channel(2), multiply(texel[3], info.alpha)]
}

/// `over` laid on the pixel `under`.
pub(crate) fn blend(over: Rgba, under: u32) -> u32 {
    let (alpha, under) = (u32::from(over[3]), channels(under));
    from_channels([0, 1, 2].map(|c| divide_by_255(u32::from(over[c]) * alpha + u32::from(under[c]) * (255 - alpha))))
}

/// The product of two fractions of 255.
#[inline]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    divide_by_255(u32::from(a) * u32::from(b))
}

/// Rounds to the nearest; as 255 is odd, there are no ties.
fn divide_by_255(value: u32) -> u8 {
    ((value + 127) / 255) as u8
}
