//! Tiled's orientations, and what they do to a map's size and to its objects.

use std::f64::consts::FRAC_PI_2;

use anyhow::Result;
use everett_cart::limits::MAX_CELL_DISTANCE;
use everett_cart::map::{Content, Map, Object, Orientation, Plane, Shape, Stagger};

use super::element::Element;

/// The straight pieces in a quarter of an ellipse.
const ARC_STEPS: u8 = 6;

pub fn read(root: Element, [width, height]: [u16; 2]) -> Result<Orientation> {
    let stagger = Stagger {
        columns: root.attribute("staggeraxis") == Some("x"),
        even: root.attribute("staggerindex") == Some("even"),
    };
    Ok(match root.required::<String>("orientation")?.as_str() {
        "orthogonal" => Orientation::Orthogonal,
        "isometric" => {
            let top = i64::from(root.required::<u32>("height")?) * i64::from(width) / 2;
            Orientation::Isometric(top.try_into().map_err(|_| root.error("its height is too large"))?)
        }
        "staggered" => Orientation::Staggered(stagger),
        "hexagonal" => match root.optional("hexsidelength")?.unwrap_or(0) {
            side if side <= if stagger.columns { width } else { height } => Orientation::Hexagonal(stagger, side),
            _ => return Err(root.error("its hexagons' sides are longer than its tiles")),
        },
        other => {
            let known = "orthogonal, isometric, staggered and hexagonal";
            return Err(root.error(format!("the map is {other}, and only {known} maps can be drawn")));
        }
    })
}

/// Sets a map's bounds, once it has its layers.
pub fn measure(root: Element, map: &mut Map) -> Result<()> {
    let [left, top, right, bottom] = if root.flag("infinite", false)? {
        edges_of_tiles(map)
    } else {
        [0, 0, root.required("width")?, root.required("height")?]
    };
    let is_orthogonal = map.orientation == Orientation::Orthogonal;
    let too_large = || root.error("it is too large");
    if right < left || bottom < top || !is_orthogonal && right.max(bottom) > MAX_CELL_DISTANCE {
        return Err(too_large());
    }
    let [x, y, width, height] = map.orientation.lattice(map.cell_size).bounds([left..right, top..bottom]);
    let [x, y, width, height] = [x, y, width, height].map(|pixels| pixels.try_into().map_err(|_| too_large()));
    map.bounds = [x?, y?, width?, height?];
    map.cells = (!is_orthogonal).then_some([left, top, right - left, bottom - top]);
    Ok(())
}

/// The first column and row that have a tile, and those after the last.
fn edges_of_tiles(map: &Map) -> [i32; 4] {
    let planes = map.layers.iter().flat_map(|layer| match &layer.content {
        Content::Grid(grid) => &grid.planes[..],
        _ => &[],
    });
    let cells = planes.flat_map(Plane::iter).map(|(column, row, _)| [column, row, column + 1, row + 1]);
    cells.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]).unwrap_or_default()
}

/// Puts an object where Tiled shows it. An isometric map measures objects along its slanted axes, on which a cell is
/// as long as a tile is high, so their shapes lie on the ground. Tiles and text stand upright.
pub fn project(map: &Map, object: Object) -> Object {
    let Orientation::Isometric(top) = map.orientation else { return object };
    let slope = f64::from(map.cell_size[0]) / f64::from(map.cell_size[1]);
    let slanted = |[x, y]: [f64; 2]| [(x - y) * slope / 2.0, (x + y) / 2.0];
    let all = |corners: Vec<[f64; 2]>| corners.into_iter().map(slanted).collect();
    let size @ [width, height] = object.size;
    let shape = match object.shape {
        Shape::Polygon(corners) => Shape::Polygon(all(corners)),
        Shape::Polyline(corners) => Shape::Polyline(all(corners)),
        shape if size == [0.0; 2] => shape,
        Shape::Rectangle => Shape::Polygon(all(vec![[0.0; 2], [width, 0.0], size, [0.0, height]])),
        Shape::Ellipse => Shape::Polygon(all(rounded(size, size.map(|side| side / 2.0)))),
        Shape::Capsule => Shape::Polygon(all(rounded(size, [width.min(height) / 2.0; 2]))),
        shape => shape,
    };
    let [x, y] = slanted(object.position);
    Object { position: [x + f64::from(top), y], shape, ..object }
}

/// The outline of a box whose corners are quarters of an ellipse.
fn rounded(size: [f64; 2], radii: [f64; 2]) -> Vec<[f64; 2]> {
    let mut outline = Vec::new();
    for (quarter, signs) in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().enumerate() {
        let sine = |step: u8| libm::sin(FRAC_PI_2 * f64::from(step) / f64::from(ARC_STEPS));
        for step in (0..=ARC_STEPS).map(|step| if quarter % 2 == 0 { step } else { ARC_STEPS - step }) {
            let along = [sine(ARC_STEPS - step), sine(step)];
            outline.push(
                [0, 1].map(|axis| {
                    size[axis] / 2.0 + signs[axis] * (size[axis] / 2.0 - radii[axis] * (1.0 - along[axis]))
                }),
            );
        }
    }
    outline.dedup();
    outline
}
