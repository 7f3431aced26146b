//! What a renderer is given, and what each record in it refers to.

use crate::font::EXTENDED_SPRITES;
use crate::placement::Outline;
use crate::source::{Pixels, Source, is_built_in};
use crate::stage::{Draws, fill_cost};
use crate::triangle::{Texture, TextureMap, Triangle};
use crate::{Art, LAYERS, Layer, Made, PLAIN_LAYERS, Palettes, Picture, SpriteInfo, made};

/// The greatest [`Frame::fill_cost`] that a console should hand to a renderer: 4,755 screens, or 2,097,152 upright
/// sprites of 16x16. Renderers draw any frame, but the slowest one within this already takes them seconds.
pub const MAX_FILL_COST: u64 = 1 << 29;

/// Everything that decides one picture.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The colour behind every sprite, `0xRRGGBB`.
    pub background: u32,
    /// The records, in the order given. Renderers sort them by layer, and then by `z`.
    pub sprites: &'a [SpriteInfo],
    /// The colours that texels index.
    pub palettes: &'a Palettes,
    /// The images that records name.
    pub art: &'a Art,
    /// What [`SpriteInfo::backdrop`] shows. Without one it draws nothing.
    pub backdrop: Option<&'a Picture>,
    /// Each layer's settings, or [`PLAIN_LAYERS`].
    pub layers: &'a [Layer; LAYERS],
    /// The images and batches made at run time, or [`NOTHING_MADE`](crate::NOTHING_MADE).
    pub made: &'a dyn Made,
}

impl<'a> Frame<'a> {
    /// The pixels in the on-screen bounding boxes of all that is drawn, hidden or not, with each width rounded up to a
    /// multiple of 16. A renderer's time is bounded by this and the number of records. It is the same on every
    /// platform, so a console may raise an error on it. Past [`MAX_EXPANSION`](crate::MAX_EXPANSION), where renderers
    /// draw only the background, it is `u64::MAX`.
    pub fn fill_cost(&self) -> u64 {
        if !self.needs_expanding() {
            return self.sprites.iter().map(|info| fill_cost(self, info, None)).sum();
        }
        self.measure_work().map_or(u64::MAX, |work| work.fill)
    }

    /// Whether [`fill_cost`](Self::fill_cost) is over `limit`. It is often quicker.
    pub fn fills_more_than(&self, limit: u64) -> bool {
        if self.needs_expanding() {
            return self.fill_cost() > limit;
        }
        Draws::plain(self.sprites).fill_more_than(self, limit)
    }

    /// Whether there is a layer that is not plain, or a record that may be a batch, a shape or a prefix.
    fn needs_expanding(&self) -> bool {
        *self.layers != PLAIN_LAYERS || self.sprites.iter().any(may_be_compound)
    }

    /// Where a sprite lands on a plane of some size, unless it is sure to show nothing.
    #[inline(always)]
    pub(crate) fn outline(&self, info: &SpriteInfo, plane: [i32; 2]) -> Option<Outline> {
        Outline::new(info, self.texel_size(info)?, plane)
    }

    /// The size of a sprite's [`source`](Self::source). Most of a crowd is hidden, and needs nothing more of it.
    #[inline(always)]
    pub(crate) fn texel_size(&self, info: &SpriteInfo) -> Option<[u32; 2]> {
        match self.art.get(info.sprite) {
            Some(image) => (info.alpha != 0).then(|| [image.width(), image.height()]),
            None => self.size_outside_art(info),
        }
    }

    #[cold]
    fn size_outside_art(&self, info: &SpriteInfo) -> Option<[u32; 2]> {
        Some(self.source(info)?.size)
    }

    /// What a sprite shows, unless it is sure to show nothing.
    #[inline(always)]
    pub(crate) fn source(&self, info: &SpriteInfo) -> Option<Source<'a>> {
        if info.alpha == 0 {
            return None;
        }
        match self.art.get(info.sprite) {
            Some(image) => {
                let source = Source::whole(Pixels::of_art(image, info.sprite));
                Some(if is_built_in(info.sprite) { source } else { source.recolored(info) })
            }
            None if info.sprite == SpriteInfo::BACKDROP => self.backdrop.map(Pixels::Backdrop).map(Source::whole),
            None => Some(made::find(self.made, self.art, info.sprite)?.recolored(info)),
        }
    }

    /// The sprite on a triangle, in its own colours.
    #[inline(always)]
    pub(crate) fn texture_source(&self, sprite: u32) -> Option<Source<'a>> {
        self.source(&SpriteInfo::at_pixel(sprite, 0, 0))
    }

    /// How a texture lies on a triangle, unless it is sure to show nothing.
    pub(crate) fn texture_map(&self, triangle: &Triangle, texture: &Texture) -> Option<TextureMap> {
        TextureMap::new(triangle, texture, self.texture_source(texture.sprite)?.size)
    }
}

#[inline]
pub(crate) fn layer(info: &SpriteInfo) -> usize {
    usize::from(info.layer) % LAYERS
}

/// Whether a record's number is among those of batches, shapes and prefixes.
#[inline]
pub(crate) fn may_be_compound(info: &SpriteInfo) -> bool {
    (made::FIRST_BATCH..SpriteInfo::BACKDROP).contains(&info.sprite) && !EXTENDED_SPRITES.contains(&info.sprite)
}
