//! The rules for tiles and maps: every index leads somewhere, and every number can be computed with.

use super::{check_path, require};
use crate::Cart;
use crate::limits::{MAX_CELL_DISTANCE, MAX_TILE_FRAMES, MAX_VALUE_DEPTH};
use crate::map::{
    CHUNK_SIDE, Cell, Content, Grid, Layer, Map, Object, Orientation, Properties, Shape, Tile, Tileset, Value,
};

type Checked = Result<(), String>;

pub fn check_tileset(cart: &Cart, tileset: &Tileset, end_of_previous: usize) -> Checked {
    let first = tileset.first_tile as usize;
    require(first >= end_of_previous, "shares tiles with an earlier one")?;
    let tiles = cart.tiles.get(first..).and_then(|tiles| tiles.get(..tileset.tile_count as usize));
    let tiles = tiles.ok_or("has tiles that the cart lacks")?;
    require(tiles.is_sorted_by(|earlier, later| earlier.id < later.id), "has tiles out of order")?;
    check_properties(&tileset.properties, 1)
}

pub fn check_tile(cart: &Cart, tile: &Tile) -> Checked {
    require((tile.tileset as usize) < cart.tilesets.len(), "is of a tileset that the cart lacks")?;
    tile.image.map_or(Ok(()), |image| check_image(cart, image))?;
    check_size(tile.size)?;
    require(tile.animation.len() <= MAX_TILE_FRAMES, &format!("has more than {MAX_TILE_FRAMES} frames"))?;
    for (number, &(shown, duration)) in (1..).zip(&tile.animation) {
        let is_timed = duration > 0 || number == tile.animation.len();
        require((shown as usize) < cart.tiles.len() && is_timed, "has a frame with no tile or no duration")?;
    }
    tile.shapes.iter().try_for_each(|shape| check_object(cart, shape))?;
    check_properties(&tile.properties, 1)
}

pub fn check_map(cart: &Cart, name: &str, map: &Map) -> Checked {
    check_path(name)?;
    check_size(map.cell_size)?;
    check_finite(&map.parallax_origin)?;
    require(map.cells.is_none() == (map.orientation == Orientation::Orthogonal), "has the wrong kind of extent")?;
    map.cells.map_or(Ok(()), check_cells)?;
    let has_tilesets = map.tilesets.iter().all(|&tileset| (tileset as usize) < cart.tilesets.len());
    require(has_tilesets, "uses a tileset that the cart lacks")?;
    for (index, layer) in map.layers.iter().enumerate() {
        check_layer(cart, index, layer).map_err(|problem| format!("has a layer {:?} that {problem}", layer.name))?;
    }
    check_properties(&map.properties, 1)
}

fn check_layer(cart: &Cart, index: usize, layer: &Layer) -> Checked {
    require(layer.group.is_none_or(|group| (group as usize) < index), "comes before its group")?;
    check_opacity(layer.opacity)?;
    check_finite([layer.offset, layer.parallax].as_flattened())?;
    match &layer.content {
        Content::Group => {}
        Content::Grid(grid) => check_grid(cart, grid)?,
        Content::Objects(objects) => objects.iter().try_for_each(|object| check_object(cart, object))?,
        Content::Picture(picture) => check_image(cart, picture.image).and(check_size(picture.size))?,
    }
    check_properties(&layer.properties, 1)
}

fn check_grid(cart: &Cart, grid: &Grid) -> Checked {
    check_size(grid.cell_size)?;
    require(!grid.planes.is_empty(), "has no plane")?;
    if let Some(order) = &grid.order {
        require(order.ranks.len() == grid.planes.len(), "has an order for the wrong number of planes")?;
        check_cells(order.cells)?;
    }
    let reach = MAX_CELL_DISTANCE / CHUNK_SIDE;
    let mut keys = grid.planes.iter().chain([&grid.values]).flat_map(|plane| plane.chunks.keys().flatten());
    let is_near = keys.all(|key| (-reach..reach).contains(key));
    require(is_near, &format!("has cells more than {MAX_CELL_DISTANCE} from its origin"))?;
    grid.planes.iter().flat_map(|plane| plane.iter()).try_for_each(|(_, _, cell)| check_cell(cart, Cell(cell)))
}

fn check_cells([column, row, columns, rows]: [i32; 4]) -> Checked {
    let is_near = |first: i32, count: i32| {
        (-MAX_CELL_DISTANCE..=MAX_CELL_DISTANCE).contains(&first) && (0..=MAX_CELL_DISTANCE - first).contains(&count)
    };
    require(
        is_near(column, columns) && is_near(row, rows),
        &format!("has cells more than {MAX_CELL_DISTANCE} from its origin"),
    )
}

fn check_object(cart: &Cart, object: &Object) -> Checked {
    check_opacity(object.opacity)?;
    check_finite([object.position, object.size, [object.rotation; 2]].as_flattened())?;
    match &object.shape {
        Shape::Polygon(corners) | Shape::Polyline(corners) => check_finite(corners.as_flattened())?,
        Shape::Tile(cell, middle) => check_cell(cart, *cell).and(check_finite(middle))?,
        Shape::Rectangle | Shape::Ellipse | Shape::Capsule | Shape::Point | Shape::Text(_) => {}
    }
    check_properties(&object.properties, 1)
}

fn check_properties(properties: &Properties, depth: usize) -> Checked {
    require(properties.is_sorted_by(|earlier, later| earlier.0 < later.0), "has a property twice or out of order")?;
    properties.iter().try_for_each(|(_, value)| check_value(value, depth))
}

fn check_value(value: &Value, depth: usize) -> Checked {
    match value {
        _ if depth > MAX_VALUE_DEPTH => Err(format!("has properties nested more than {MAX_VALUE_DEPTH} deep")),
        Value::Float(number) => check_finite(&[*number]),
        Value::List(items) => items.iter().try_for_each(|item| check_value(item, depth + 1)),
        Value::Table(members) => check_properties(members, depth + 1),
        Value::Boolean(_) | Value::Integer(_) | Value::Text(_) | Value::Color(_) | Value::Object(_) => Ok(()),
    }
}

fn check_cell(cart: &Cart, cell: Cell) -> Checked {
    require(cell.tile().is_some_and(|tile| tile < cart.tiles.len()), "shows a tile that the cart lacks")
}

pub fn check_image(cart: &Cart, image: u32) -> Checked {
    require((image as usize) < cart.unnamed_images.len(), "shows an image that the cart lacks")
}

fn check_size(size: [u16; 2]) -> Checked {
    require(!size.contains(&0), "has a width or height of 0")
}

fn check_opacity(opacity: f64) -> Checked {
    require((0.0..=1.0).contains(&opacity), "has an opacity outside 0 to 1")
}

fn check_finite(numbers: &[f64]) -> Checked {
    require(numbers.iter().all(|number| number.is_finite()), "has a number that is not finite")
}
