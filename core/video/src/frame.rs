//! What a renderer is given, and what each record in it refers to.

use crate::art::Texels;
use crate::font::EXTENDED_SPRITES;
use crate::placement::Outline;
use crate::stage::{Draws, Expander, fill_cost};
use crate::{
    Art, HEIGHT, LAYERS, Layer, Made, PALETTE_COUNT, PLAIN_LAYERS, Palettes, Picture, SpriteInfo, WIDTH, made,
};

/// The greatest [`Frame::fill_cost`] that a console should hand to a renderer: 4,755 screens, or 2,097,152 upright
/// sprites of 16x16. Renderers draw any frame, but the slowest one within this already takes them seconds.
pub const MAX_FILL_COST: u64 = 1 << 29;

/// Everything that decides one picture.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The colour behind every sprite, `0xRRGGBB`.
    pub background: u32,
    /// The records, in the order given. Renderers sort them by layer.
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

/// Where a record's colours come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A cart's image or a made one, and the first palette to draw it with.
    Art(Texels<'a>, u16),
    BuiltIn(Texels<'a>),
    Backdrop(&'a Picture),
}

impl Source<'_> {
    #[inline(always)]
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Art(image, _) | Self::BuiltIn(image) => [image.width, image.height],
            Self::Backdrop(_) => [WIDTH as u32, HEIGHT as u32],
        }
    }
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
        let mut cost = 0;
        let expanded = Expander::default().expand(self, |info, window| cost += fill_cost(self, &info, window.as_ref()));
        expanded.map_or(u64::MAX, |()| cost)
    }

    /// Whether [`fill_cost`](Self::fill_cost) is over `limit`. It is often quicker.
    pub fn fills_more_than(&self, limit: u64) -> bool {
        if self.needs_expanding() {
            return self.fill_cost() > limit;
        }
        Draws { sprites: self.sprites, windows: &[] }.fill_more_than(self, limit)
    }

    /// The settings through which a record is seen. A backdrop is the screen itself, so no camera moves it.
    #[inline]
    pub(crate) fn camera_of(&self, info: &SpriteInfo) -> &'a Layer {
        if info.sprite == SpriteInfo::BACKDROP { &Layer::PLAIN } else { &self.layers[layer(info)] }
    }

    /// Whether there is a layer that is not plain, or a record that may be a batch or a shape.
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
        Some(self.source(info)?.size())
    }

    /// What a sprite shows, unless it is sure to show nothing.
    #[inline(always)]
    pub(crate) fn source(&self, info: &SpriteInfo) -> Option<Source<'a>> {
        if info.alpha == 0 {
            return None;
        }
        let image = match self.art.get(info.sprite) {
            Some(image) if info.sprite >= EXTENDED_SPRITES.start => return Some(Source::BuiltIn(image.texels())),
            Some(image) => image.texels(),
            None if info.sprite == SpriteInfo::BACKDROP => return self.backdrop.map(Source::Backdrop),
            None => made::find_image(self.made, info.sprite)?,
        };
        Some(match [info.palette, image.palette].into_iter().find(|&palette| usize::from(palette) < PALETTE_COUNT) {
            Some(palette) => Source::Art(image, palette),
            None => Source::BuiltIn(image),
        })
    }
}

#[inline]
pub(crate) fn layer(info: &SpriteInfo) -> usize {
    usize::from(info.layer) % LAYERS
}

/// Whether a record's number is among those of batches and shapes.
#[inline]
pub(crate) fn may_be_compound(info: &SpriteInfo) -> bool {
    (made::FIRST_BATCH..SpriteInfo::BACKDROP).contains(&info.sprite) && !EXTENDED_SPRITES.contains(&info.sprite)
}
