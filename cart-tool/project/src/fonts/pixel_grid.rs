//! Tells a pixel font from its outlines, since no table of a font file says that it is one.
//!
//! Its edges are all level or upright, and lie on a square grid. They may miss it a little: a pixel is seldom a whole
//! number of the font's units, and some fonts draw theirs a little large or small.

use std::collections::BTreeMap;

/// The sizes, in pixels to the em, that a pixel font may have.
const SIZES: std::ops::RangeInclusive<u16> = 4..=64;
/// The most by which its points miss the grid on average, in pixels. Points at random miss it by a quarter.
const TOLERANCE: f64 = 0.12;
/// The most places along one axis at which its letters have edges.
const MAX_PLACES: usize = 256;

#[derive(Clone, Copy)]
pub struct PixelGrid {
    /// The side of a pixel, in the font's units.
    pub unit: f64,
    /// The corner nearest to the glyphs' origin, in pixels.
    pub origin: [f64; 2],
}

impl PixelGrid {
    /// The grid of some glyphs' contours, each a list of points in the font's units.
    pub fn find(contours: &[Vec<[i32; 2]>], units_per_em: u16) -> Option<PixelGrid> {
        let points = || contours.iter().flatten();
        let first = *points().next()?;
        let places = [0, 1].map(|axis| {
            let mut counts = BTreeMap::new();
            points().for_each(|point| *counts.entry(point[axis]).or_insert(0.0) += 1.0);
            counts
        });
        let mut edges = contours.iter().flat_map(|points| points.windows(2));
        let is_square = edges.all(|edge| edge[0][0] == edge[1][0] || edge[0][1] == edge[1][1]);
        if !is_square || places.iter().any(|places| places.len() > MAX_PLACES) {
            return None;
        }
        let em = f64::from(units_per_em);
        let step = points().flat_map(|point| [0, 1].map(|axis| point[axis].abs_diff(first[axis]))).fold(0, gcd);
        let exact = Some(f64::from(step)).filter(|unit| SIZES.contains(&((em / unit).round() as u16)));
        // Twice the right size fits too, but misses by twice as many of its pixels.
        let fits = exact.into_iter().chain(SIZES.map(|size| em / f64::from(size))).filter_map(|unit| {
            let [(x, error_x), (y, error_y)] = [fit(&places[0], unit)?, fit(&places[1], unit)?];
            Some((PixelGrid { unit, origin: [x, y] }, error_x.max(error_y)))
        });
        least_error(fits).filter(|&(_, error)| error <= TOLERANCE).map(|(grid, _)| grid)
    }
}

/// Where lines `unit` apart best fit some places, each with its count of points, and the mean error, both in pixels.
fn fit(places: &BTreeMap<i32, f64>, unit: f64) -> Option<(f64, f64)> {
    let fraction = |units: f64| units / unit - (units / unit).round();
    let total: f64 = places.values().sum();
    least_error(places.keys().map(|&line| {
        let errors = places.iter().map(|(&place, count)| count * fraction(f64::from(place) - f64::from(line)).abs());
        (fraction(line.into()), errors.sum::<f64>() / total)
    }))
}

/// The first of those that tie.
fn least_error<T>(choices: impl Iterator<Item = (T, f64)>) -> Option<(T, f64)> {
    choices.min_by(|(_, one), (_, other)| one.total_cmp(other))
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
