//! Which texel each pixel of a textured triangle shows.
//!
//! In perspective a texel's column `u` is not linear in the pixel, but `u / w` and `1 / w` are. Both renderers keep
//! those two as 32-bit integers and divide one by the other exactly, so that no GPU's floats choose a texel.

use super::{SUBPIXELS, Triangle, floor};

/// What `1 / w` is at the nearest corner, as a power of two. It leaves a bit for rounding to spill into.
const UNIT_BITS: u32 = 29;
/// The most texels that a triangle spans along an axis, as a power of two. The rest repeat the last.
const MAX_SPAN_BITS: u32 = 16;
/// In texels: more than rounding adds up to. A pixel's centre on the very edge of a texel then always falls after it.
const TIE_BREAK: f64 = 1.0 / 256.0;

/// A sprite, and how it lies on a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texture {
    /// Its sprite number. It repeats in both directions.
    pub sprite: u32,
    /// The point of the sprite at each corner, in texels from its top left.
    pub uv: [[f32; 2]; 3],
    /// How far each corner is from the eye. A triangle with one that is not positive draws nothing.
    pub depths: [f32; 3],
}

impl Texture {
    /// The depths of a triangle with no perspective.
    pub const FLAT: [f32; 3] = [1.0; 3];
}

/// `u / w`, `v / w` and `1 / w` as functions of the pixel. They wrap, as only their values inside the triangle matter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureMap {
    pub sprite: u32,
    pub origin: [i32; 3],
    pub per_x: [i32; 3],
    pub per_y: [i32; 3],
    /// `1 / w` is shifted right by this before it divides the others.
    pub shift: u32,
    /// The texel from which the quotients count, and the greatest quotients.
    pub first: [u32; 2],
    pub last: [u32; 2],
    /// The sprite's size.
    pub size: [u32; 2],
}

impl TextureMap {
    /// The greatest value that the three functions are taken to have.
    pub const MAX_VALUE: i32 = (2 << UNIT_BITS) - 1;

    /// With the triangle's record at 0, 0, unless a number makes no sense.
    pub fn new(triangle: &Triangle, texture: &Texture, size: [u32; 2]) -> Option<Self> {
        let depths = texture.depths.map(f64::from);
        let is_sound = depths.iter().all(|&depth| depth > 0.0 && depth.is_finite())
            && texture.uv.as_flattened().iter().all(|side| side.abs() < (1u32 << 30) as f32);
        if !is_sound {
            return None;
        }
        let along = |axis: usize| texture.uv.map(|point| f64::from(point[axis]));
        let least = |[a, b, c]: [f64; 3]| a.min(b).min(c);
        let low = [0, 1].map(|axis| floor(least(along(axis))));
        let high = [0, 1].map(|axis| -floor(least(along(axis).map(|side| -side))));
        let last = [0, 1].map(|axis| (high[axis] - low[axis] - 1).clamp(0, (1 << MAX_SPAN_BITS) - 1) as u32);
        let shift = (last[0].max(last[1]) + 1).next_power_of_two().ilog2();

        let weights = depths.map(|depth| least(depths) / depth * f64::from(1 << UNIT_BITS));
        let weighted = |axis: usize| {
            let texels = along(axis).map(|side| (side - low[axis] as f64).min(f64::from(1 << shift)) + TIE_BREAK);
            [0, 1, 2].map(|corner| texels[corner] * weights[corner] / f64::from(1 << shift))
        };
        // The functions drift from where they are exact, and that matters most where `1 / w` is least.
        let farthest = (0..3).fold(0, |best, corner| if depths[corner] > depths[best] { corner } else { best });
        let planes = [weighted(0), weighted(1), weights].map(|values| plane(triangle, values, farthest));
        Some(Self {
            sprite: texture.sprite,
            origin: planes.map(|plane| plane[0]),
            per_x: planes.map(|plane| plane[1]),
            per_y: planes.map(|plane| plane[2]),
            shift,
            first: [0, 1].map(|axis| low[axis].rem_euclid(size[axis].into()) as u32),
            last,
            size,
        })
    }

    #[inline]
    pub(super) fn moved(self, x: i32, y: i32) -> Self {
        Self { origin: self.at(-x, -y), ..self }
    }

    /// The three functions at a pixel.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> [i32; 3] {
        [0, 1, 2].map(|i| {
            self.origin[i].wrapping_add(self.per_x[i].wrapping_mul(x)).wrapping_add(self.per_y[i].wrapping_mul(y))
        })
    }

    /// The definition: the texel that a pixel inside the triangle shows.
    pub fn texel(&self, x: i32, y: i32) -> [usize; 2] {
        let values = self.at(x, y).map(|value| value.clamp(0, Self::MAX_VALUE) as u32);
        let divisor = (values[2] >> self.shift).max(1);
        [0, 1].map(|i| ((self.first[i] + (values[i] / divisor).min(self.last[i])) % self.size[i]) as usize)
    }
}

/// The origin and the two steps of the linear function that has these values at the corners. It is exact at the pixel
/// of the corner `anchor`.
#[inline]
fn plane(triangle: &Triangle, values: [f64; 3], anchor: usize) -> [i32; 3] {
    let [first, second, third] = triangle.corners;
    let [[x1, y1], [x2, y2]] = [second, third].map(|corner| [0, 1].map(|axis| (corner[axis] - first[axis]) as f64));
    let (change1, change2) = (values[1] - values[0], values[2] - values[0]);
    let scale = SUBPIXELS as f64 / triangle.doubled_area() as f64;
    let steps = [(change1 * y2 - change2 * y1) * scale, (change2 * x1 - change1 * x2) * scale];

    let corner = triangle.corners[anchor];
    let to_centre = corner.map(|side| (SUBPIXELS / 2 - (side & (SUBPIXELS - 1))) as f64 / SUBPIXELS as f64);
    let at_anchor = values[anchor] + steps[0] * to_centre[0] + steps[1] * to_centre[1];
    let [at_anchor, per_x, per_y] = [at_anchor, steps[0], steps[1]].map(|value| floor(value + 0.5) as i32);
    let [x, y] = corner.map(|side| (side >> 4) as i32);
    [at_anchor.wrapping_sub(per_x.wrapping_mul(x)).wrapping_sub(per_y.wrapping_mul(y)), per_x, per_y]
}
