//! The sprite index: the images that records name.

use std::sync::LazyLock;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::software::Stencil;
use crate::{PALETTE_COUNT, PALETTE_SIZE, SpriteInfo, font};

/// The greatest width or height of a sprite, in texels.
pub const MAX_SPRITE_SIZE: u32 = 4096;

/// Spare bytes on both sides of an image's texels, so that a whole vector can be loaded at any of them.
pub(crate) const PADDING: usize = 16;

/// The solid texel and then the glyphs, in the order of their sprite numbers.
static BUILT_IN: LazyLock<Vec<Image>> = LazyLock::new(|| {
    let solid = Image::new(1, 1, &[1], 0).expect("one texel is a valid image");
    std::iter::once(solid).chain(font::latin_1_images()).collect()
});

/// Why an image was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ArtError {
    #[error("a sprite is {width}x{height}, but each side must be from 1 to {MAX_SPRITE_SIZE}")]
    Size { width: u32, height: u32 },
    #[error("a sprite has {actual} texels, but its size needs {expected}")]
    TexelCount { expected: usize, actual: usize },
    #[error("a sprite names palette {0}, but there are {PALETTE_COUNT}, counted from 0")]
    Palette(u16),
}

/// One sprite's colour indices.
#[derive(Clone, Debug)]
pub struct Image {
    width: u32,
    height: u32,
    palette: u16,
    highest_index: u8,
    fingerprint: u64,
    padded: Box<[u8]>,
    stencil: Option<Box<Stencil>>,
}

impl Image {
    /// An image of 8-bit colour indices, top row first, whose colours start at `palette`.
    pub fn new(width: u32, height: u32, indices: &[u8], palette: u16) -> Result<Self, ArtError> {
        if ![width, height].iter().all(|side| (1..=MAX_SPRITE_SIZE).contains(side)) {
            return Err(ArtError::Size { width, height });
        }
        let expected = (width * height) as usize;
        if indices.len() != expected {
            return Err(ArtError::TexelCount { expected, actual: indices.len() });
        }
        if usize::from(palette) >= PALETTE_COUNT {
            return Err(ArtError::Palette(palette));
        }
        Ok(Self {
            width,
            height,
            palette,
            highest_index: indices.iter().copied().fold(0, u8::max),
            fingerprint: xxh3_64_with_seed(indices, width.into()),
            padded: [&[0; PADDING], indices, &[0; PADDING]].concat().into(),
            stencil: Stencil::new(width as usize, indices),
        })
    }

    /// The width in texels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in texels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The first of the image's own palettes.
    #[inline]
    pub fn palette(&self) -> u16 {
        self.palette
    }

    /// The colour indices, top row first.
    #[inline]
    pub fn indices(&self) -> &[u8] {
        &self.padded[PADDING..self.padded.len() - PADDING]
    }

    #[inline(always)]
    pub(crate) fn stencil(&self) -> Option<&Stencil> {
        self.stencil.as_deref()
    }

    #[inline(always)]
    pub(crate) fn texels(&self) -> Texels<'_> {
        let Self { width, height, palette, highest_index, fingerprint, ref padded, .. } = *self;
        Texels { width, height, palette, highest_index, fingerprint, padded }
    }
}

/// An [`Image`] or a made one, borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub width: u32,
    pub height: u32,
    pub palette: u16,
    pub highest_index: u8,
    /// A hash of the texels. The atlas knows images by it, so art can change with no word to a renderer.
    pub fingerprint: u64,
    pub padded: &'a [u8],
}

impl<'a> Texels<'a> {
    #[inline(always)]
    pub fn indices(&self) -> &'a [u8] {
        &self.padded[PADDING..self.padded.len() - PADDING]
    }

    /// Whether the image reaches past its first palette, and so needs two nibbles a texel.
    #[inline(always)]
    pub fn has_two_planes(&self) -> bool {
        usize::from(self.highest_index) >= PALETTE_SIZE
    }
}

/// A cart's images, numbered from 0, and the built-in ones.
#[derive(Clone, Debug)]
pub struct Art {
    images: Vec<Image>,
    built_in: &'static [Image],
    first_stencil: u32,
}

impl Art {
    /// Art with only the built-in sprites.
    pub fn new() -> Self {
        Self { images: Vec::new(), built_in: &BUILT_IN, first_stencil: font::EXTENDED_SPRITES.start }
    }

    /// Adds an image and returns its sprite number.
    pub fn push(&mut self, image: Image) -> u32 {
        let sprite = self.images.len() as u32;
        if image.stencil.is_some() {
            self.first_stencil = self.first_stencil.min(sprite);
        }
        self.images.push(image);
        sprite
    }

    /// No sprite below this number is a [`Stencil`]. A cart's glyphs come after its sprites, so one comparison keeps
    /// most crowds from looking.
    #[inline]
    pub(crate) fn first_stencil(&self) -> u32 {
        self.first_stencil
    }

    /// How many images the cart has.
    #[inline]
    pub fn len(&self) -> usize {
        self.images.len()
    }

    /// Whether the cart has no images.
    pub fn is_empty(&self) -> bool {
        self.images.is_empty()
    }

    /// A cart's image or a built-in one.
    #[inline]
    pub fn get(&self, sprite: u32) -> Option<&Image> {
        self.images.get(sprite as usize).or_else(|| match sprite.checked_sub(SpriteInfo::SOLID) {
            Some(place) => self.built_in.get(place as usize),
            None if font::EXTENDED_SPRITES.contains(&sprite) => font::extended_image(sprite),
            None => None,
        })
    }
}

impl Default for Art {
    fn default() -> Self {
        Self::new()
    }
}

impl FromIterator<Image> for Art {
    fn from_iter<I: IntoIterator<Item = Image>>(images: I) -> Self {
        let mut art = Self::new();
        for image in images {
            art.push(image);
        }
        art
    }
}
