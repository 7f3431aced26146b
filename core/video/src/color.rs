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

/// `over` laid on the pixel `under`. The products are rounded apart, so that a shader can do the first exactly and a
/// GPU's blender has only the second to round.
pub(crate) fn blend(over: Rgba, under: u32) -> u32 {
    let (alpha, under) = (over[3], channels(under));
    from_channels([0, 1, 2].map(|c| multiply(over[c], alpha) + multiply(under[c], !alpha)))
}

/// The product of two fractions of 255, rounded to the nearest; as 255 is odd, there are no ties.
#[inline]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
