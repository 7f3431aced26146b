//! What a renderer is given, and what each record in it refers to.

use crate::placement::Outline;
use crate::{Art, HEIGHT, Image, LAYERS, Layer, Made, PALETTE_COUNT, Palettes, Picture, SpriteInfo, WIDTH};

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
    /// Each layer's settings, or [`PLAIN_LAYERS`](crate::PLAIN_LAYERS).
    pub layers: &'a [Layer; LAYERS],
    /// The images and batches made at run time, or [`NOTHING_MADE`](crate::NOTHING_MADE).
    pub made: &'a dyn Made,
}

/// Where a record's colours come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A cart's image and the first palette to draw it with.
    Art(&'a Image, u16),
    BuiltIn(&'a Image),
    Backdrop(&'a Picture),
}

impl<'a> Frame<'a> {
    /// The pixels in the on-screen bounding boxes of all records, hidden or not, with each width rounded up to a
    /// multiple of 16. A renderer's time is bounded by this and the number of records. It is the same on every
    /// platform, so a console may raise an error on it.
    pub fn fill_cost(&self) -> u64 {
        self.fills().sum()
    }

    /// Whether [`fill_cost`](Self::fill_cost) is over `limit`. Quicker, as it stops once it knows.
    pub fn fills_more_than(&self, limit: u64) -> bool {
        let could = self.sprites.len() as u64 * (WIDTH * HEIGHT) as u64 > limit;
        could && self.fills().try_fold(limit, u64::checked_sub).is_none()
    }

    fn fills(&self) -> impl Iterator<Item = u64> {
        self.sprites.iter().filter_map(|info| Some(self.resolve(info)?.1.bounds.fill_cost().into()))
    }

    /// What a record shows and where, unless it is sure to show nothing.
    #[inline(always)]
    pub(crate) fn resolve(&self, info: &SpriteInfo) -> Option<(Source<'a>, Outline)> {
        if info.alpha == 0 {
            return None;
        }
        let (source, texels) = match self.art.get(info.sprite) {
            Some(image) => {
                let palette = if usize::from(info.palette) < PALETTE_COUNT { info.palette } else { image.palette() };
                let is_built_in = info.sprite >= SpriteInfo::SOLID;
                let source = if is_built_in { Source::BuiltIn(image) } else { Source::Art(image, palette) };
                (source, [image.width(), image.height()])
            }
            None if info.sprite == SpriteInfo::BACKDROP => {
                (Source::Backdrop(self.backdrop?), [WIDTH as u32, HEIGHT as u32])
            }
            None => return None,
        };
        Some((source, Outline::new(info, texels)?))
    }
}

/// Puts records in drawing order, keeping its buffer from frame to frame.
#[derive(Default)]
pub(crate) struct LayerSorter {
    sorted: Vec<SpriteInfo>,
}

impl LayerSorter {
    /// The records from back to front: by layer, then in the order given.
    pub(crate) fn sort<'a>(&'a mut self, sprites: &'a [SpriteInfo]) -> &'a [SpriteInfo] {
        if sprites.is_sorted_by_key(layer) {
            return sprites;
        }
        let mut next = [0; LAYERS];
        for info in sprites {
            next[layer(info)] += 1;
        }
        let mut start = 0;
        for slot in &mut next {
            start += std::mem::replace(slot, start);
        }
        self.sorted.resize(sprites.len(), sprites[0]);
        for info in sprites {
            self.sorted[next[layer(info)]] = *info;
            next[layer(info)] += 1;
        }
        &self.sorted
    }
}

#[inline]
pub(crate) fn layer(info: &SpriteInfo) -> usize {
    usize::from(info.layer) % LAYERS
}
