//! Triangles: one record each, and the rule for which pixels one covers.
//!
//! Corners are rounded to sixteenths of a pixel. The record has the first corner's pixel in `x` and `y`. Its scales,
//! angle and palette together are 96 bits: the first corner's sixteenths, 4 bits each, and then the steps from it to the
//! other two corners, 22 bits each.

mod cut;
mod raster;
mod texture;

pub use self::cut::{Corner, cut_to_size, fits_a_record};
pub(crate) use self::raster::Raster;
pub use self::texture::Texture;
pub(crate) use self::texture::TextureMap;
use crate::sprite_info::FAR;
use crate::{Area, SpriteInfo};

/// The longest side of the box round a triangle's record, in pixels. [`cut_to_size`] makes a larger one fit.
pub const MAX_TRIANGLE_SIZE: u32 = (1 << 17) - 2;

pub(crate) const TRIANGLE: u32 = SpriteInfo::BACKDROP - 4;

/// The parts that a pixel is cut into along each axis.
const SUBPIXELS: i64 = 16;
const STEP_BITS: u32 = 22;

impl SpriteInfo {
    /// A triangle, which covers the pixels whose centres are inside it. It takes a layer, a blend, alpha, tint and
    /// flash. One with a corner that is not a number, or larger than [`MAX_TRIANGLE_SIZE`], draws nothing.
    #[inline(always)]
    pub fn triangle(corners: [[f64; 2]; 3], color: u32) -> Self {
        let nothing = Self::at_pixel(Self::NOTHING, 0, 0);
        if !corners.as_flattened().iter().all(|side| side.abs() < FAR) {
            return nothing;
        }
        let rounded = |[x, y]: [f64; 2]| [nearest_subpixel(x), nearest_subpixel(y)];
        let [first, second, third] = [rounded(corners[0]), rounded(corners[1]), rounded(corners[2])];
        let steps = [second[0] - first[0], second[1] - first[1], third[0] - first[0], third[1] - first[1]];
        if steps.iter().any(|step| step.abs() >= 1 << (STEP_BITS - 1)) {
            return nothing;
        }
        let bits = steps.iter().rfold(0, |bits, &step| bits << STEP_BITS | step as u128 & ((1 << STEP_BITS) - 1));
        let bits = bits << 8 | ((first[1] & 15) << 4 | first[0] & 15) as u128;
        Self {
            scale_x: f32::from_bits(bits as u32),
            scale_y: f32::from_bits((bits >> 32) as u32),
            angle: (bits >> 64) as u16,
            palette: (bits >> 80) as u16,
            ..Self::at_pixel(TRIANGLE, (first[0] >> 4) as i32, (first[1] >> 4) as i32).with_tint(color)
        }
    }
}

#[inline]
fn nearest_subpixel(position: f64) -> i64 {
    floor(position * SUBPIXELS as f64 + 0.5)
}

/// On baseline x86-64 `f64::floor` is a call.
#[inline]
fn floor(value: f64) -> i64 {
    let truncated = value as i64;
    truncated - i64::from(truncated as f64 > value)
}

/// A triangle's record, decoded.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    /// In sixteenths, from the top left of the record's pixel.
    corners: [[i64; 2]; 3],
}

impl Triangle {
    #[inline]
    pub fn new(info: &SpriteInfo) -> Option<Self> {
        (info.sprite == TRIANGLE).then(|| {
            let scales = u128::from(info.scale_y.to_bits()) << 32 | u128::from(info.scale_x.to_bits());
            let bits = u128::from(info.palette) << 80 | u128::from(info.angle) << 64 | scales;
            let step = |n: u32| ((bits >> (8 + n * STEP_BITS)) as i64) << (64 - STEP_BITS) >> (64 - STEP_BITS);
            let [x, y] = [bits as i64 & 15, bits as i64 >> 4 & 15];
            Self { corners: [[x, y], [x + step(0), y + step(1)], [x + step(2), y + step(3)]] }
        })
    }

    /// A box round the pixels that it covers, counted from the record's, unless it is sure to cover none.
    #[inline]
    pub fn area(&self) -> Option<Area> {
        let span = |axis: usize| {
            let [a, b, c] = self.corners.map(|corner| corner[axis]);
            ((a.min(b).min(c) + 7) >> 4, (a.max(b).max(c) + 8) >> 4)
        };
        let ((left, right), (top, bottom)) = (span(0), span(1));
        (left < right && top < bottom && self.doubled_area() != 0).then_some(Area { left, top, right, bottom })
    }

    /// The definition: whether a pixel's centre is inside, or is on a top or a left edge.
    pub fn covers(&self, x: i64, y: i64) -> bool {
        let centre = [x, y].map(|side| side * SUBPIXELS + SUBPIXELS / 2);
        self.clockwise_edges().iter().all(|&[from, to]| match cross(from, to, centre) {
            0 => is_top_or_left(from, to),
            side => side > 0,
        })
    }

    /// Positive if the corners run clockwise on the screen.
    #[inline]
    fn doubled_area(&self) -> i64 {
        cross(self.corners[0], self.corners[1], self.corners[2])
    }

    #[inline]
    fn clockwise_edges(&self) -> [[[i64; 2]; 2]; 3] {
        let [a, b, c] = self.corners;
        if self.doubled_area() > 0 { [[a, b], [b, c], [c, a]] } else { [[a, c], [c, b], [b, a]] }
    }
}

/// Positive if `point` is to the right of someone who walks from `from` to `to`, with y growing downward.
#[inline]
fn cross(from: [i64; 2], to: [i64; 2], point: [i64; 2]) -> i64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}

/// Going clockwise, a left edge runs up and a top edge runs right. A neighbour has the same edge the other way round,
/// so just one of the two takes the pixels on it.
#[inline]
fn is_top_or_left(from: [i64; 2], to: [i64; 2]) -> bool {
    to[1] < from[1] || (to[1] == from[1] && to[0] > from[0])
}
