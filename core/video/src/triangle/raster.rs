//! A triangle as both renderers evaluate it: three edge functions of the pixel, in integers.

use super::{SUBPIXELS, TextureMap, Triangle, cross, is_top_or_left};

/// A pixel is on the inner side if `per_x * x + per_y * y + origin` is not negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub per_x: i32,
    pub per_y: i32,
    pub origin: i64,
}

/// A triangle that has been put on a plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Raster {
    pub edges: [Edge; 3],
    pub texture: Option<TextureMap>,
}

impl Raster {
    /// With the triangle's record at 0, 0.
    #[inline(always)]
    pub fn new(triangle: &Triangle, texture: Option<TextureMap>) -> Self {
        let [a, b, c] = triangle.clockwise_edges();
        Self { edges: [Edge::new(a), Edge::new(b), Edge::new(c)], texture }
    }

    #[inline(always)]
    #[must_use]
    pub fn moved(mut self, [x, y]: [i32; 2]) -> Self {
        for edge in &mut self.edges {
            edge.origin = 2 * edge.origin - edge.at(x, y);
        }
        if let Some(texture) = &mut self.texture {
            *texture = texture.moved(x, y);
        }
        self
    }

    #[inline(always)]
    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.edges[0].at(x, y) | self.edges[1].at(x, y) | self.edges[2].at(x, y) >= 0
    }
}

impl Edge {
    #[inline(always)]
    fn new([from, to]: [[i64; 2]; 2]) -> Self {
        let at_first_centre = cross(from, to, [SUBPIXELS / 2; 2]) - i64::from(!is_top_or_left(from, to));
        // A step of one pixel changes `cross` by a multiple of 16, so dividing by that keeps its sign.
        Self { per_x: (from[1] - to[1]) as i32, per_y: (to[0] - from[0]) as i32, origin: at_first_centre >> 4 }
    }

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        self.origin + i64::from(self.per_x) * i64::from(x) + i64::from(self.per_y) * i64::from(y)
    }
}
