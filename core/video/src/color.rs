//! The colour arithmetic of one pixel. The SIMD path and the fragment shader repeat it exactly.

use crate::{Blend, Rgba, SpriteInfo};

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

/// An opacity from 0 to 1 as an alpha: rounded to 255ths and clamped. NaN counts as 0.
#[inline]
pub fn alpha_of(opacity: f64) -> u8 {
    (opacity * 255.0 + 0.5) as u8
}

/// A texel's colour after the record's tint, flash and alpha.
#[inline]
pub(crate) fn shade(texel: Rgba, info: &SpriteInfo) -> Rgba {
    let channel = |c: usize| multiply(texel[c], info.tint[c]).saturating_add(info.flash[c]);
    [channel(0), channel(1), channel(2), multiply(texel[3], info.alpha)]
}

/// `over` laid on the pixel `under`. The products are rounded apart, so that a shader can do the first exactly and a
/// GPU's blender has only the second to round.
pub(crate) fn blend(mode: Blend, over: Rgba, under: [u8; 3]) -> [u8; 3] {
    let alpha = over[3];
    [0, 1, 2].map(|c| match (mode, multiply(over[c], alpha)) {
        (Blend::Normal, over) => over + multiply(under[c], !alpha),
        (Blend::Add, over) => over.saturating_add(under[c]),
        (Blend::Multiply, over) => multiply(under[c], over + !alpha),
        (Blend::Erase, _) => multiply(under[c], !alpha),
    })
}

/// `over` laid on a canvas's pixel, which has an alpha of its own. Except for erasing, an opaque one gets [`blend`].
pub(crate) fn composite(mode: Blend, over: Rgba, under: Rgba) -> Rgba {
    let ([red, green, blue, under_alpha], alpha) = (under, over[3]);
    let with_alpha = |[red, green, blue]: [u8; 3], alpha: u8| [red, green, blue, alpha];
    let sum = match mode {
        _ if alpha == 0 => return under,
        Blend::Erase => return [red, green, blue, multiply(under_alpha, !alpha)],
        Blend::Multiply => return with_alpha(blend(mode, over, [red, green, blue]), under_alpha),
        _ if under_alpha == 0 => return over,
        Blend::Normal => alpha + multiply(under_alpha, !alpha),
        Blend::Add => alpha.saturating_add(under_alpha),
    };
    let weighted = blend(mode, over, [red, green, blue].map(|channel| multiply(channel, under_alpha)));
    let divided = |channel: u8| ((u32::from(channel) * 255 + u32::from(sum / 2)) / u32::from(sum)).min(255) as u8;
    with_alpha(weighted.map(divided), sum)
}

/// The product of two fractions of 255, rounded to the nearest; as 255 is odd, there are no ties.
#[inline]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
