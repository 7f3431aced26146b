//! A quick upper bound on the work of drawing a frame, from its records' sizes alone.
//!
//! Nearly every frame is far within the limits, and this shows it without expanding the frame.

use crate::frame::layer;
use crate::placement::{SCREEN, box_size};
use crate::shape::Shape;
use crate::triangle::Triangle;
use crate::{Area, Frame, Layer, MAX_EXPANSION, SpriteInfo, made};

/// A layer that repeats more often than this across the screen has no bound.
const MAX_REPEATS: u64 = 8;
/// What rounding a row up to whole runs can add to it.
const ROUNDING: u64 = 15;

/// No less than what some records take to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FillBound {
    /// Bounds their [fill cost](Frame::fill_cost).
    pub pixels: u64,
    /// Bounds the sprites that they expand to, and their share of [`MAX_EXPANSION`].
    pub pieces: u64,
}

impl FillBound {
    /// Of sprites on a layer that each fit a box. There is none if the layer is scaled, turned or a floor.
    pub fn of_boxes(layer: &Layer, size: [u32; 2], count: usize) -> Option<Self> {
        let Self { pixels, pieces } = Self::of_box(repeats(layer)?, size.map(u64::from));
        Some(Self { pixels: pixels * count as u64, pieces: pieces * count as u64 })
    }

    /// Whether the records are sure to expand, and to a fill cost of no more than `limit`.
    pub fn is_within(self, limit: u64) -> bool {
        self.pixels <= limit && self.pieces <= MAX_EXPANSION as u64
    }

    /// Repeats never overlap, so together they cover no more than the screen.
    #[inline]
    fn of_box(repeats: [u64; 2], size: [u64; 2]) -> Self {
        let [width, height] = [0, 1].map(|axis| (size[axis] * repeats[axis]).min(SCREEN[axis] as u64));
        Self { pixels: (width + ROUNDING * repeats[0]) * height, pieces: repeats[0] * repeats[1] }
    }
}

impl std::ops::Add for FillBound {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { pixels: self.pixels + other.pixels, pieces: self.pieces + other.pieces }
    }
}

impl Frame<'_> {
    /// A bound on all of its records, unless one is on a layer that is scaled, turned or a floor, or is a shape on a
    /// layer that wraps.
    pub fn fill_bound(&self) -> Option<FillBound> {
        let (layers, mut sum) = (self.layers.each_ref().map(repeats), FillBound::default());
        for info in self.sprites.iter().filter(|info| !info.is_prefix()) {
            let repeats = if info.sprite == SpriteInfo::BACKDROP { [1; 2] } else { layers[layer(info)]? };
            let Some(records) = made::records_of(self.made, info) else {
                sum = sum + self.bound_of(info, repeats)?;
                continue;
            };
            // Stopping here bounds the time that many large batches take.
            sum.pieces = Some(sum.pieces + records.len() as u64).filter(|&pieces| pieces <= MAX_EXPANSION as u64)?;
            for mut member in records.iter().map(|bytes| bytemuck::pod_read_unaligned::<SpriteInfo>(bytes)) {
                member.sprite = made::member_sprite(self.made, info, member.sprite);
                sum = sum + self.bound_of(&member, repeats)?;
            }
        }
        Some(sum)
    }

    #[inline(always)]
    fn bound_of(&self, info: &SpriteInfo, repeats: [u64; 2]) -> Option<FillBound> {
        let size_of = |area: Area| [area.right - area.left, area.bottom - area.top].map(|side| side.max(0) as u64);
        let size = match (Shape::new(info), Triangle::new(info)) {
            // Each row has up to two runs.
            (Some(shape), _) => {
                let size = size_of(shape.area([0, 0]));
                let rows = size[1].min(SCREEN[1] as u64);
                let second_runs = FillBound { pixels: ROUNDING * rows, pieces: 2 * rows };
                return (repeats == [1; 2]).then(|| FillBound::of_box(repeats, size) + second_runs);
            }
            (_, Some(triangle)) => triangle.area().map(size_of),
            _ => self.texel_size(info).and_then(|texels| box_size(info, texels)).map(|size| size.map(u64::from)),
        };
        Some(size.map_or_else(FillBound::default, |size| FillBound::of_box(repeats, size)))
    }
}

/// How often a record can show along each axis, if the layer does no more than scroll, clip and wrap.
fn repeats(layer: &Layer) -> Option<[u64; 2]> {
    let mut unwrapped = *layer;
    (unwrapped.wrap, unwrapped.clip) = (Layer::PLAIN.wrap, Layer::PLAIN.clip);
    let periods =
        |axis: usize| Some(layer.wrap[axis]).filter(|&n| n > 0).map_or(0, |n| (SCREEN[axis] as u32).div_ceil(n));
    let periods = [0, 1].map(|axis| u64::from(periods(axis)));
    (unwrapped.only_scrolls() && periods.iter().all(|&count| count <= MAX_REPEATS)).then(|| periods.map(|n| n + 1))
}
