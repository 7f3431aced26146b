//! The 32-byte record of one draw.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use crate::placement::{MAX_DRAWN_SIZE, direction};
use crate::{HEIGHT, WIDTH, alpha_of};

/// How many layers there are. Higher ones are drawn on top.
pub const LAYERS: usize = 8;

/// Positions saturate here, where nothing can reach the screen.
pub(crate) const FAR: f64 = (1 << 30) as f64;

/// Adding this to a number below 2^51 rounds it to the nearest integer and leaves that in the sum's low bits. On
/// baseline x86-64 `f64::floor` and `f64::round` are calls, which would cost more than the rest of a draw.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// One draw. Carts can poke these bytes, so every bit pattern has a meaning.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct SpriteInfo {
    /// The centre's column.
    pub x: i32,
    /// The centre's row.
    pub y: i32,
    /// The scale along the sprite's width. Negative flips it; NaN draws nothing.
    pub scale_x: f32,
    /// The scale along the sprite's height.
    pub scale_y: f32,
    /// An index into the [`Art`](crate::Art), a built-in sprite, a shape or something [`made`](crate::made). One that
    /// does not exist draws nothing.
    pub sprite: u32,
    /// Clockwise, in 65,536ths of a turn.
    pub angle: u16,
    /// The first palette. From 1,024 up it means the sprite's own. Built-in sprites ignore it.
    pub palette: u16,
    /// Multiplies red, green and blue.
    pub tint: [u8; 3],
    /// Multiplies alpha.
    pub alpha: u8,
    /// Added to red, green and blue after the tint.
    pub flash: [u8; 3],
    /// The layer, in the low three bits, and the [`Blend`] in the next two.
    pub layer: u8,
}

/// How a draw's colour is put on what is already there. Its alpha says how strongly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// It covers.
    #[default]
    Normal,
    /// It brightens, as light does.
    Add,
    /// It darkens, as a shadow or coloured glass does.
    Multiply,
    /// It makes a canvas clear, and the screen black.
    Erase,
}

impl Blend {
    /// By their numbers in a record.
    pub const ALL: [Self; 4] = [Self::Normal, Self::Add, Self::Multiply, Self::Erase];
}

const _: () = assert!(size_of::<SpriteInfo>() == 32);

impl SpriteInfo {
    /// The built-in sprite of one white texel.
    pub const SOLID: u32 = 0xFFFF_FF00;
    /// The built-in sprite that shows the frame's backdrop.
    pub const BACKDROP: u32 = Self::SOLID - 1;
    /// A number that no sprite has.
    pub(crate) const NOTHING: u32 = u32::MAX;
    /// The built-in sprite of the font's first glyph. The others follow it.
    pub(crate) const FIRST_GLYPH: u32 = Self::SOLID + 1;
    /// The `palette` that leaves a sprite in its own colours.
    pub const OWN_PALETTE: u16 = u16::MAX;

    /// An upright sprite on layer 0, centred on `floor(x + 0.5)`, `floor(y + 0.5)`. NaN is far off the screen.
    #[inline(always)]
    pub fn new(sprite: u32, x: f64, y: f64) -> Self {
        Self::at_pixel(sprite, nearest_pixel(x), nearest_pixel(y))
    }

    #[inline(always)]
    pub(crate) fn at_pixel(sprite: u32, x: i32, y: i32) -> Self {
        Self {
            x,
            y,
            scale_x: 1.0,
            scale_y: 1.0,
            sprite,
            angle: 0,
            palette: Self::OWN_PALETTE,
            tint: [255; 3],
            alpha: 255,
            flash: [0; 3],
            layer: 0,
        }
    }

    /// A rectangle from its top left. Position and size are rounded apart, so it keeps its size as it moves. A
    /// size that is negative or NaN draws nothing.
    #[inline]
    pub fn rect(x: f64, y: f64, width: f64, height: f64, color: u32) -> Self {
        let (x, scale_x) = centre_and_size(x, width);
        let (y, scale_y) = centre_and_size(y, height);
        Self { scale_x, scale_y, ..Self::at_pixel(Self::SOLID, x, y) }.with_tint(color)
    }

    /// The frame's backdrop, filling the screen.
    #[inline]
    pub fn backdrop() -> Self {
        Self::at_pixel(Self::BACKDROP, WIDTH as i32 / 2, HEIGHT as i32 / 2)
    }

    /// Turned clockwise. An angle that is NaN, or past 2^50 steps (about 10^11 radians), counts as 0.
    #[inline]
    #[must_use]
    pub fn with_angle(self, radians: f64) -> Self {
        Self { angle: angle_steps(radians), ..self }
    }

    /// Scaled along its own axes. A negative scale flips; NaN counts as 0.
    #[inline]
    #[must_use]
    pub fn with_scale(self, x: f64, y: f64) -> Self {
        // Platforms disagree on a NaN's bits, and records are part of a save state.
        let narrow = |scale: f64| if scale.is_nan() { 0.0 } else { scale as f32 };
        Self { scale_x: narrow(x), scale_y: narrow(y), ..self }
    }

    /// Moved so that the point `x`, `y` texels from the sprite's centre lies where the centre was. Call this after
    /// [`with_angle`](Self::with_angle) and [`with_scale`](Self::with_scale). A NaN pivot draws nothing.
    #[inline]
    #[must_use]
    pub fn with_pivot(self, x: f64, y: f64) -> Self {
        // Zero times an infinite scale would be NaN.
        let scaled = |texels: f64, scale: f32| if texels == 0.0 { 0.0 } else { texels * f64::from(scale) };
        let offset = direction(self.angle).rotate(DVec2::new(scaled(x, self.scale_x), scaled(y, self.scale_y)));
        let moved = |centre: i32, by: f64| nearest_pixel(f64::from(centre) - by);
        Self { x: moved(self.x, offset.x), y: moved(self.y, offset.y), ..self }
    }

    /// Drawn with consecutive palettes from `palette` on.
    #[inline]
    #[must_use]
    pub fn with_palette(self, palette: u16) -> Self {
        Self { palette, ..self }
    }

    /// Multiplied by the colour `0xRRGGBB`.
    #[inline]
    #[must_use]
    pub fn with_tint(self, color: u32) -> Self {
        Self { tint: crate::color::channels(color), ..self }
    }

    /// Brightened by the colour `0xRRGGBB`.
    #[inline]
    #[must_use]
    pub fn with_flash(self, color: u32) -> Self {
        Self { flash: crate::color::channels(color), ..self }
    }

    /// With an opacity from 0 to 1. See [`alpha_of`].
    #[inline]
    #[must_use]
    pub fn with_alpha(self, opacity: f64) -> Self {
        Self { alpha: alpha_of(opacity), ..self }
    }

    /// On a layer from 0 to 7.
    #[inline]
    #[must_use]
    pub fn with_layer(self, layer: u8) -> Self {
        Self { layer: self.layer & !7 | layer & 7, ..self }
    }

    /// Put on the picture in another way.
    #[inline]
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { layer: self.layer & 7 | (blend as u8) << 3, ..self }
    }

    /// How it is put on the picture.
    #[inline]
    pub fn blend(&self) -> Blend {
        Blend::ALL[usize::from(self.layer >> 3 & 3)]
    }

    /// Whether its alpha or its blend lets what is behind it show through, whatever its texels are.
    #[inline]
    pub fn is_blended(&self) -> bool {
        self.alpha != 255 || self.blend() != Blend::Normal
    }

    #[inline]
    pub(crate) fn centre(&self) -> [i64; 2] {
        [self.x.into(), self.y.into()]
    }

    #[inline]
    pub(crate) fn centred_on(&self, centre: [i64; 2]) -> Self {
        let [x, y] = centre.map(|side| side.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        Self { x, y, ..*self }
    }
}

/// An angle in 65,536ths of a turn.
#[inline]
pub(crate) fn angle_steps(radians: f64) -> u16 {
    let steps = radians * (65536.0 / TAU);
    if steps.abs() < (1u64 << 50) as f64 { nearest_integer(steps) as u16 } else { 0 }
}

/// `floor(position + 0.5)`, saturating at [`FAR`]. NaN gives `-FAR`.
#[inline(always)]
pub(crate) fn nearest_pixel(position: f64) -> i32 {
    let shifted = position + 0.5;
    let shifted = if shifted > -FAR { shifted } else { -FAR };
    let shifted = if shifted < FAR { shifted } else { FAR };
    let rounded = shifted + ROUNDER;
    rounded.to_bits() as i32 - i32::from(rounded - ROUNDER > shifted)
}

/// The low 32 bits of the nearest integer to a value below 2^51, ties to even.
#[inline]
pub(crate) fn nearest_integer(value: f64) -> i32 {
    (value + ROUNDER).to_bits() as i32
}

/// One axis of a rectangle as a scaled texel. One too long to draw is cut to the part nearest the origin.
#[inline]
fn centre_and_size(start: f64, size: f64) -> (i32, f32) {
    const REACH: f64 = (MAX_DRAWN_SIZE / 2) as f64;
    let start = (start + 0.5).floor();
    let end = start + (size + 0.5).floor();
    if end > start {
        let reach = if end - start > 2.0 * REACH { REACH } else { FAR };
        let (start, end) = (start.clamp(-reach, reach) as i32, end.clamp(-reach, reach) as i32);
        (start + (end - start) / 2, (end - start) as f32)
    } else {
        (0, 0.0)
    }
}
