//! Cuts a triangle that is too large for a record, as one close to a 3D game's eye can be.

use super::MAX_TRIANGLE_SIZE;

/// An infinite corner still gives its edges a direction, and products of this do not overflow.
const FARTHEST: f64 = 1e15;

/// A corner, with what a texture needs of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// On the layer.
    pub position: [f64; 2],
    /// In texels.
    pub uv: [f64; 2],
    /// The distance from the eye.
    pub depth: f64,
}

/// Whether a triangle is small enough for a record.
#[inline(always)]
pub fn fits_a_record([first, second, third]: &[Corner; 3]) -> bool {
    let is_near =
        |other: &Corner, axis: usize| (other.position[axis] - first.position[axis]).abs() <= MAX_TRIANGLE_SIZE.into();
    is_near(second, 0) && is_near(second, 1) && is_near(third, 0) && is_near(third, 1)
}

/// The triangle itself if it fits a record. Otherwise the triangles that make up its part within half of
/// [`MAX_TRIANGLE_SIZE`] of `centre`, which should be what the camera looks at.
pub fn cut_to_size(corners: [Corner; 3], centre: [f64; 2]) -> Vec<[Corner; 3]> {
    let polygon = if fits_a_record(&corners) { corners.to_vec() } else { part_near(corners, centre) };
    (2..polygon.len()).map(|next| [polygon[0], polygon[next - 1], polygon[next]]).collect()
}

/// Sutherland and Hodgman's clipping, against each side of a square in turn.
fn part_near(corners: [Corner; 3], centre: [f64; 2]) -> Vec<Corner> {
    if corners.iter().any(|corner| corner.position.iter().any(|side| side.is_nan())) {
        return Vec::new();
    }
    let tamed =
        |corner: Corner| Corner { position: corner.position.map(|side| side.clamp(-FARTHEST, FARTHEST)), ..corner };
    let mut polygon = corners.map(tamed).to_vec();
    for (axis, sign) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
        let border = centre[axis] + sign * f64::from(MAX_TRIANGLE_SIZE / 2);
        let is_inside = |corner: &Corner| (corner.position[axis] - border) * sign <= 0.0;
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let kept = edges.flat_map(|(from, to)| {
            let (inner, outer) = if is_inside(from) { (from, to) } else { (to, from) };
            let crossing = (is_inside(from) != is_inside(to)).then(|| crossing(inner, outer, axis, border));
            is_inside(from).then_some(*from).into_iter().chain(crossing)
        });
        polygon = kept.collect();
    }
    polygon
}

/// It is always found from the inner end, so two triangles that share an edge cut it alike.
fn crossing(inner: &Corner, outer: &Corner, axis: usize, border: f64) -> Corner {
    let share = (border - inner.position[axis]) / (outer.position[axis] - inner.position[axis]);
    let between = |from: f64, to: f64| from + (to - from) * share;
    let mut position = [0, 1].map(|i| between(inner.position[i], outer.position[i]));
    position[axis] = border;
    let depth = 1.0 / between(1.0 / inner.depth, 1.0 / outer.depth);
    let uv = [0, 1].map(|i| between(inner.uv[i] / inner.depth, outer.uv[i] / outer.depth) * depth);
    Corner { position, uv, depth }
}
