//! Where a record lands: which texel, if any, each pixel shows.
//!
//! The answer is a pair of linear functions of the pixel, in small integers. Both renderers evaluate those and nothing
//! else, so neither a GPU's floats nor its rasteriser can move a pixel. The functions are found with `f64` arithmetic
//! that IEEE 754 fixes to the bit, and with `libm`'s sines.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use crate::sprite_info::nearest_integer;
use crate::{HEIGHT, SpriteInfo, WIDTH};

/// The greatest width or height, in pixels, at which a sprite is drawn. A larger scale is reduced to give this.
pub const MAX_DRAWN_SIZE: u32 = 1 << 20;

/// The size of the plane that records on a plain layer land on.
pub(crate) const SCREEN: [i32; 2] = [WIDTH as i32, HEIGHT as i32];
/// The longest side of any other plane: a little more than a layer can show, and short enough for 32-bit sums.
pub(crate) const MAX_EXTENT: i32 = 8256;

const QUARTER_TURN: u16 = 1 << 14;

/// The directions of the first eighth of a turn, both ends included.
static OCTANT: LazyLock<Vec<[f64; 2]>> = LazyLock::new(|| {
    (0..=QUARTER_TURN / 2).map(|step| DVec2::from_angle(f64::from(step) * (TAU / 65536.0)).to_array()).collect()
});

/// The cosine and sine of a record's angle, exact at quarter turns.
#[inline(always)]
pub(crate) fn direction(angle: u16) -> DVec2 {
    let (quadrant, step) = (angle / QUARTER_TURN, angle % QUARTER_TURN);
    let folded = &OCTANT[usize::from(step.min(QUARTER_TURN - step))];
    // Branches on a crowd's angles would be mispredicted.
    let x = usize::from((step > QUARTER_TURN / 2) != (quadrant % 2 == 1));
    let signed = |length: f64, half: u16| f64::from_bits(length.to_bits() ^ u64::from(half) << 63);
    DVec2::new(signed(folded[x], quadrant.div_ceil(2)), signed(folded[1 - x], quadrant / 2))
}

/// A rectangle of pixels, never empty. `right` and `bottom` are outside it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    #[inline(always)]
    pub fn of_size([right, bottom]: [i32; 2]) -> Self {
        Self { left: 0, top: 0, right, bottom }
    }

    #[inline(always)]
    pub fn row(self, y: i32) -> Self {
        Self { top: y, bottom: y + 1, ..self }
    }

    #[inline(always)]
    pub fn moved(self, [x, y]: [i32; 2]) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    /// The pixels that are in both, if there are any.
    #[inline(always)]
    pub fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    /// The area in whole runs of 16 pixels, as one pixel of a row takes as long to draw as sixteen.
    #[inline(always)]
    pub fn fill_cost(&self) -> u32 {
        ((self.right - self.left) as u32).next_multiple_of(16) * (self.bottom - self.top) as u32
    }
}

/// A record's size and place on the screen, or another plane: enough to tell whether it is hidden, and cheap to find.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    /// Holds every pixel of the sprite, and no other if the sprite [is square on](Self::is_square_on).
    pub bounds: Bounds,
    pub texels: [u32; 2],
    /// The drawn size along the sprite's own axes.
    pub pixels: [u32; 2],
    angle: u16,
    plane: [i32; 2],
}

impl Outline {
    #[inline(always)]
    pub fn new(info: &SpriteInfo, texels: [u32; 2], plane: [i32; 2]) -> Option<Self> {
        let pixels = drawn_sizes(info, texels)?;
        let [width, height] = if info.angle == 0 { pixels } else { turned_size(pixels, info.angle) };
        let (left, right) = clip(info.x, width, plane[0])?;
        let (top, bottom) = clip(info.y, height, plane[1])?;
        Some(Self { bounds: Bounds { left, top, right, bottom }, texels, pixels, angle: info.angle, plane })
    }

    /// Whether the sprite's edges run along the screen's.
    #[inline(always)]
    pub fn is_square_on(&self) -> bool {
        self.angle.is_multiple_of(QUARTER_TURN)
    }

    /// The functions from a pixel to the texel's column and row, unless the sprite misses the screen after all.
    #[inline(always)]
    pub fn axes(&self, info: &SpriteInfo) -> Option<[Axis; 2]> {
        let centre = middle(info, self.pixels);
        // The functions are exact at this pixel and drift from there, so it must be on the plane.
        let anchor = [info.x.min(self.plane[0]).max(0), info.y.min(self.plane[1]).max(0)];
        let offset = DVec2::new(anchor[0].into(), anchor[1].into()) + 0.5 - centre;

        let across = direction(self.angle);
        let flipped = |direction: DVec2, scale: f32| if scale < 0.0 { -direction } else { direction };
        Some([
            Axis::new(self.texels[0], self.pixels[0], flipped(across, info.scale_x), anchor, offset)?,
            Axis::new(self.texels[1], self.pixels[1], flipped(across.perp(), info.scale_y), anchor, offset)?,
        ])
    }
}

/// Where a record's middle is. An odd side is centred on the middle of a pixel, an even one on its edge.
#[inline(always)]
fn middle(info: &SpriteInfo, pixels: [u32; 2]) -> DVec2 {
    let [width, height] = nearest_square_on_size(pixels, info.angle);
    DVec2::new(info.x.into(), info.y.into()) + DVec2::new((width % 2).into(), (height % 2).into()) / 2.0
}

impl SpriteInfo {
    /// The corners of a [`rect`](Self::rect) that may have been turned, clockwise from its own top left, with each side
    /// moved `inset` pixels towards the middle.
    pub fn corners_of_rect(&self, inset: f64) -> [[f64; 2]; 4] {
        let pixels = drawn_sizes(self, [1, 1]).unwrap_or_default();
        let half = (DVec2::from(pixels.map(f64::from)) / 2.0 - inset).max(DVec2::ZERO);
        let corner = |signs: [f64; 2]| middle(self, pixels) + direction(self.angle).rotate(half * DVec2::from(signs));
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|signs| corner(signs).to_array())
    }
}

/// The size of a box that holds a record, centred as an upright sprite is.
#[inline]
pub(crate) fn box_size(info: &SpriteInfo, texels: [u32; 2]) -> Option<[u32; 2]> {
    Some(turned_size(drawn_sizes(info, texels)?, info.angle))
}

#[inline(always)]
fn drawn_sizes(info: &SpriteInfo, texels: [u32; 2]) -> Option<[u32; 2]> {
    if info.scale_x == 1.0 && info.scale_y == 1.0 {
        return Some(texels);
    }
    Some([drawn_size(texels[0], info.scale_x)?, drawn_size(texels[1], info.scale_y)?])
}

#[inline(always)]
fn drawn_size(texels: u32, scale: f32) -> Option<u32> {
    let pixels = (f64::from(texels) * f64::from(scale.abs()) + 0.5) as u32;
    (pixels > 0).then_some(pixels.min(MAX_DRAWN_SIZE))
}

#[inline(always)]
pub(crate) fn nearest_square_on_size([width, height]: [u32; 2], angle: u16) -> [u32; 2] {
    let lies_on_its_side = angle.wrapping_add(QUARTER_TURN / 2) & QUARTER_TURN != 0;
    if lies_on_its_side { [height, width] } else { [width, height] }
}

/// The size of a box that holds the turned sprite.
#[inline(always)]
fn turned_size(pixels: [u32; 2], angle: u16) -> [u32; 2] {
    if angle.is_multiple_of(QUARTER_TURN) {
        return nearest_square_on_size(pixels, angle);
    }
    let (turn, size) = (direction(angle).abs(), DVec2::new(pixels[0].into(), pixels[1].into()));
    // Each side gains a pixel for the centre's half pixel and this rounding, and the axes' drift is less than another.
    [turn.dot(size), turn.x * size.y + turn.y * size.x].map(|side| side as i32 as u32 + 4)
}

#[inline(always)]
fn clip(centre: i32, size: u32, plane: i32) -> Option<(i32, i32)> {
    let start = i64::from(centre) - i64::from(size / 2);
    let (start, end) = (start.max(0), (start + i64::from(size)).min(plane.into()));
    (start < end).then_some((start as i32, end as i32))
}

/// One texel coordinate as a fixed-point function of the pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// The value at the top left pixel of the screen.
    pub origin: i32,
    /// The change from one column to the next. Fits an `i16`.
    pub per_x: i32,
    /// The change from one row to the next. Fits an `i16`.
    pub per_y: i32,
    /// How many bits of a value are fraction.
    pub shift: u32,
    /// Values from 0 up to this are inside the sprite.
    pub end: u32,
}

impl Axis {
    /// More than a value can change across a plane: a step is below 2^15, and the diagonal is the longest way.
    const REACH: f64 = 1.5 * (MAX_EXTENT << 15) as f64;

    #[inline(always)]
    fn new(texels: u32, pixels: u32, direction: DVec2, anchor: [i32; 2], offset: DVec2) -> Option<Self> {
        // The fraction is as long as keeps a pixel's step below 2^15 and the sprite within 2^30. A step is then at
        // least 2^9, so its rounding adds up to less than half a pixel across the screen, and whole scales are exact.
        let shift = (14 + pixels.ilog2() - texels.ilog2()).min(30 - texels.next_power_of_two().ilog2());
        let end = texels << shift;
        let step = direction * (f64::from(end) / f64::from(pixels));
        let at_anchor = f64::from(end / 2) + step.dot(offset);
        if !(-Self::REACH..f64::from(end) + Self::REACH).contains(&at_anchor) {
            return None;
        }
        let (per_x, per_y) = (nearest_integer(step.x), nearest_integer(step.y));
        let origin = nearest_integer(at_anchor) - per_x * anchor[0] - per_y * anchor[1];
        Some(Self { origin, per_x, per_y, shift, end })
    }

    /// The value at a pixel on or near the screen.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i32 {
        self.origin + self.per_x * x + self.per_y * y
    }

    /// The texel coordinate at a pixel, if it is inside the sprite.
    #[inline(always)]
    pub fn texel(&self, x: i32, y: i32) -> Option<usize> {
        let value = self.at(x, y) as u32;
        (value < self.end).then_some((value >> self.shift) as usize)
    }

    /// The least and the greatest value within a rectangle of pixels.
    #[inline(always)]
    pub fn values_within(&self, area: Bounds) -> (i32, i32) {
        let corner = self.at(area.left, area.top);
        let (across, down) = (self.per_x * (area.right - area.left - 1), self.per_y * (area.bottom - area.top - 1));
        (corner + across.min(0) + down.min(0), corner + across.max(0) + down.max(0))
    }

    /// The first and last texel coordinate within a rectangle of pixels, if there is any.
    #[inline(always)]
    pub fn texels_within(&self, area: Bounds) -> Option<(u32, u32)> {
        let (low, high) = self.values_within(area);
        let (low, high) = (low.max(0), high.min(self.end as i32 - 1));
        (low <= high).then_some((low as u32 >> self.shift, high as u32 >> self.shift))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The GPU draws wherever the axes say, and the CPU only within the bounds, so they must not disagree.
    #[test]
    fn bounds_hold_every_pixel_that_the_axes_put_inside() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut shown = 0;
        for _ in 0..600 {
            let texels = [0; 2].map(|_| (rng.u32(..4096) >> rng.u32(..12)) + 1);
            let scale = texels.map(|side| 2f64.powf(rng.f64() * 21.0) / f64::from(side));
            let angle = if rng.bool() { rng.f64() * TAU } else { f64::from(rng.u8(..4)) * TAU / 4.0 };
            // A corner is put on the screen, since edges are where the two could differ.
            let info = SpriteInfo::new(0, rng.f64() * 448.0, rng.f64() * 252.0).with_angle(angle);
            let info = info.with_scale(scale[0], -scale[1]).with_pivot(texels[0] as f64 / 2.0, texels[1] as f64 / 2.0);
            let Some(outline) = Outline::new(&info, texels, SCREEN) else { continue };
            let Some([across, down]) = outline.axes(&info) else { continue };
            for step in [across.per_x, across.per_y, down.per_x, down.per_y] {
                assert!(i16::try_from(step).is_ok(), "{info:?}");
            }
            let Bounds { left, top, right, bottom } = outline.bounds;
            for y in 0..HEIGHT as i32 {
                for x in 0..WIDTH as i32 {
                    let is_inside = across.texel(x, y).is_some() && down.texel(x, y).is_some();
                    let is_bounded = (left..right).contains(&x) && (top..bottom).contains(&y);
                    assert!(is_inside == is_bounded || (is_bounded && !outline.is_square_on()), "{info:?} at {x}, {y}");
                }
            }
            shown += 1;
        }
        assert!(shown > 500);
    }
}
