//! Where a record's colours come from.

use crate::art::Texels;
use crate::color::channels;
use crate::made::Canvas;
use crate::palettes::BUILT_IN_PALETTE;
use crate::{HEIGHT, Image, PALETTE_COUNT, Palettes, Picture, Rgba, SpriteInfo, WIDTH};

/// A whole picture of any kind.
#[derive(Clone, Copy)]
pub(crate) enum Pixels<'a> {
    /// Colour indices. With a palette from [`PALETTE_COUNT`] up they are those of the built-in one.
    Indexed(Texels<'a>),
    Backdrop(&'a Picture),
    Canvas(Canvas<'a>),
}

impl<'a> Pixels<'a> {
    /// One of the [`Art`](crate::Art)'s images.
    #[inline(always)]
    pub fn of_art(image: &'a Image, sprite: u32) -> Self {
        let palette = if is_built_in(sprite) { PALETTE_COUNT as u16 } else { image.palette() };
        Self::Indexed(Texels { palette, ..image.texels() })
    }

    #[inline(always)]
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Indexed(image) => [image.width, image.height],
            Self::Backdrop(_) => [WIDTH as u32, HEIGHT as u32],
            Self::Canvas(canvas) => canvas.size,
        }
    }
}

/// Whether a number of the [`Art`](crate::Art) is not that of a cart's image.
#[inline(always)]
pub(crate) fn is_built_in(sprite: u32) -> bool {
    sprite.cast_signed() < 0
}

/// The rectangle of a picture that a sprite is.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub pixels: Pixels<'a>,
    pub origin: [u32; 2],
    pub size: [u32; 2],
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub fn whole(pixels: Pixels<'a>) -> Self {
        Self { pixels, origin: [0; 2], size: pixels.size() }
    }

    /// A rectangle of a whole source, if it is inside.
    pub fn part(self, origin: [u32; 2], size: [u32; 2]) -> Option<Self> {
        (0..2).all(|i| size[i] > 0 && origin[i] + size[i] <= self.size[i]).then_some(Self { origin, size, ..self })
    }

    /// With a record's palette, unless that is [`SpriteInfo::OWN_PALETTE`] or the like.
    #[inline(always)]
    pub fn recolored(mut self, info: &SpriteInfo) -> Self {
        if let Pixels::Indexed(image) = &mut self.pixels
            && usize::from(info.palette) < PALETTE_COUNT
        {
            image.palette = info.palette;
        }
        self
    }

    /// How far apart the rows are in the picture.
    #[inline(always)]
    pub fn stride(&self) -> u32 {
        self.pixels.size()[0]
    }

    /// Where the top left texel is in the picture.
    #[inline(always)]
    pub fn start(&self) -> usize {
        (self.origin[1] * self.stride() + self.origin[0]) as usize
    }

    pub fn color(&self, palettes: &Palettes, [column, row]: [usize; 2]) -> Rgba {
        let offset = self.start() + row * self.stride() as usize + column;
        match self.pixels {
            Pixels::Indexed(image) if usize::from(image.palette) < PALETTE_COUNT => {
                palettes.color(image.palette, image.indices()[offset])
            }
            Pixels::Indexed(image) => BUILT_IN_PALETTE[usize::from(image.indices()[offset]) % BUILT_IN_PALETTE.len()],
            Pixels::Backdrop(picture) => {
                let [red, green, blue] = channels(picture.xrgb()[offset]);
                [red, green, blue, 255]
            }
            Pixels::Canvas(canvas) => canvas.pixels[offset],
        }
    }
}
