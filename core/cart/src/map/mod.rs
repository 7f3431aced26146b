//! Maps, in one shape whichever editor made them.
//!
//! Lengths are pixels, y grows downward, and a map's origin is the top left of an orthogonal map's cell (0, 0). To draw a map with
//! that origin at `(x, y)` on the screen, take each [`Layer`] that is `visible`, in order:
//!
//! 1. [`Map::layer_origin`] says where the layer's own origin is on the screen.
//! 2. Find what it shows, as [`Placement`]s from that origin:
//!    - For [`Content::Grid`], in each of its `planes`, at each row of the [`Lattice`] and each point of that row
//!      (backwards where the map says `bottom_up` or `right_to_left`), [`Cart::place_cell`](crate::Cart::place_cell).
//!      If the grid has a [`DrawOrder`], sort those by it.
//!    - For [`Content::Objects`], [`Cart::place_object`](crate::Cart::place_object) for each that is `visible`.
//!    - For [`Content::Picture`], [`Cart::place_picture`](crate::Cart::place_picture).
//! 3. Draw each as a sprite, with the layer's `tint`, and with the layer's `opacity` times its own.

mod grid;
mod lattice;
mod layout;
mod placement;

pub use grid::{CHUNK_SIDE, Cell, Chunk, DrawOrder, Grid, Plane};
pub use lattice::{Lattice, Orientation, Stagger};
pub(crate) use layout::Layout;
pub use placement::Placement;

use crate::Color;

/// A Tiled map or an LDtk level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    /// The left, top, width and height of the map in pixels. For an infinite map they bound its tiles, and the left
    /// and top may be negative.
    pub bounds: [i32; 4],
    /// A cell's width and height, each at least 1. In LDtk a layer may have others: see [`Grid::cell_size`].
    pub cell_size: [u16; 2],
    /// How its cells are arranged.
    pub orientation: Orientation,
    /// The first column and row, and how many there are of each. None if it is orthogonal, when `bounds` says.
    pub cells: Option<[i32; 4]>,
    /// Where an LDtk level lies in its world.
    pub world_position: [i32; 2],
    /// The colour that the editor shows behind the layers. Drawing the map does not draw it.
    pub background: Option<Color>,
    /// The point of the map at which parallax moves nothing, when it is at the centre of the screen.
    pub parallax_origin: [f64; 2],
    /// Whether each row's tiles are drawn from the right. It shows only where tiles overlap.
    pub right_to_left: bool,
    /// Whether rows are drawn from the bottom.
    pub bottom_up: bool,
    /// The tilesets that it uses, in the editor's order, as indices of [`Cart::tilesets`](crate::Cart::tilesets).
    pub tilesets: Vec<u32>,
    /// From back to front. The layers of a group follow it.
    pub layers: Vec<Layer>,
    /// Tiled's class.
    pub class: String,
    /// Tiled's properties or LDtk's fields.
    pub properties: Properties,
}

/// One layer. Its looks already include those of the groups around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// As in the editor, so it may be empty or the same as another's.
    pub name: String,
    /// The index in [`Map::layers`] of the group that holds it, which is an earlier layer.
    pub group: Option<u32>,
    /// Whether drawing the whole map draws it.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// Multiplies red, green and blue.
    pub tint: [u8; 3],
    /// Its origin, from the map's.
    pub offset: [f64; 2],
    /// How fast it scrolls: 1 with the map, 0 not at all.
    pub parallax: [f64; 2],
    /// What it holds.
    pub content: Content,
    /// Tiled's class.
    pub class: String,
    /// Its own, without those of its groups.
    pub properties: Properties,
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Nothing but the layers that name it as their `group`, if any.
    Group,
    /// Tiles, LDtk's IntGrid values, or both.
    Grid(Grid),
    /// Objects or entities, from back to front.
    Objects(Vec<Object>),
    /// One image.
    Picture(Picture),
}

/// An image whose top left is at its layer's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    /// An index of [`Cart::unnamed_images`](crate::Cart::unnamed_images).
    pub image: u32,
    /// The width and height to draw it at, each at least 1.
    pub size: [u16; 2],
    /// Whether it repeats without end across, and down.
    pub repeat: [bool; 2],
}

/// A set of tiles. Maps that use the same one share it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// As in the editor.
    pub name: String,
    /// Where its tiles start in [`Cart::tiles`](crate::Cart::tiles). They are in ascending order of `id`.
    pub first_tile: u32,
    /// How many there are.
    pub tile_count: u32,
    /// Tiled's class.
    pub class: String,
    /// Tiled's properties.
    pub properties: Properties,
}

/// What a [`Cell`] can show.
///
/// Where LDtk nudges or fades a tile, the cart has a copy of it, with the same `tileset` and `id`, outside the
/// tileset's own run. So compare tiles by those two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// An index of [`Cart::tilesets`](crate::Cart::tilesets).
    pub tileset: u32,
    /// The number that the editor shows for it in that tileset, from 0.
    pub id: u32,
    /// An index of [`Cart::unnamed_images`](crate::Cart::unnamed_images), or none if the tile is wholly clear.
    pub image: Option<u32>,
    /// The width and height to draw it at, each at least 1.
    pub size: [u16; 2],
    /// Its bottom left corner, from its cell's.
    pub offset: [i16; 2],
    /// 255 is opaque.
    pub alpha: u8,
    /// If not empty, the tiles shown in its place, in a loop: an index of [`Cart::tiles`](crate::Cart::tiles), and
    /// its milliseconds. Only the last may have 0, and is then shown for ever.
    pub animation: Vec<(u32, u32)>,
    /// Collision shapes, from its top left.
    pub shapes: Vec<Object>,
    /// Tiled's class.
    pub class: String,
    /// Tiled's properties. From LDtk, `data` is its custom data, and each of its enum tags is `true`.
    pub properties: Properties,
}

/// A Tiled object or an LDtk entity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// What a [`Value::Object`] in the same map calls it.
    pub id: u32,
    /// Tiled's name or LDtk's iid.
    pub name: String,
    /// Tiled's class, or else its tile's, or LDtk's identifier.
    pub class: String,
    /// Its top left corner, from the layer's origin, whatever the editor's alignment or pivot. For a point, polygon or
    /// polyline, its origin.
    pub position: [f64; 2],
    /// Width and height.
    pub size: [f64; 2],
    /// Degrees clockwise about `position`.
    pub rotation: f64,
    /// Whether drawing its layer draws its tile. False for an LDtk entity, whose tile is the editor's icon for it.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// Its outline.
    pub shape: Shape,
    /// Its own, and those that it inherits from its template and its tile.
    pub properties: Properties,
}

/// The outline of an [`Object`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// Its box.
    #[default]
    Rectangle,
    /// The ellipse in its box.
    Ellipse,
    /// Its box, with round ends.
    Capsule,
    /// Its position alone.
    Point,
    /// Closed, with corners from its position.
    Polygon(Vec<[f64; 2]>),
    /// Open, with corners from its position.
    Polyline(Vec<[f64; 2]>),
    /// A box of text, which drawing the map does not draw.
    Text(String),
    /// A tile stretched over its box, and the middle of that picture from the layer's origin.
    Tile(Cell, [f64; 2]),
}

/// Values by name, in ascending order of name.
pub type Properties = Vec<(String, Value)>;

/// A property's value, nested at most [`MAX_VALUE_DEPTH`](crate::limits::MAX_VALUE_DEPTH) deep.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A finite number.
    Float(f64),
    /// Text, a file's path or an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// The [`Object::id`] of an object of the same map. It may have been deleted.
    Object(u32),
    /// An array.
    List(Vec<Value>),
    /// The members of a class, a point or a reference.
    Table(Properties),
}

impl Layer {
    /// A visible, opaque layer that lies and scrolls with its map.
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        Self {
            name: name.into(),
            group: None,
            visible: true,
            opacity: 1.0,
            tint: [255; 3],
            offset: [0.0; 2],
            parallax: [1.0; 2],
            content,
            class: String::new(),
            properties: Properties::new(),
        }
    }
}

impl Map {
    /// The whole pixel of a screen of this size where a layer's origin is, when the map's is at `position`.
    pub fn layer_origin(&self, layer: &Layer, position: [f64; 2], screen: [u32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let scrolled = f64::from(screen[axis]) / 2.0 - position[axis] - self.parallax_origin[axis];
            let lag = (1.0 - layer.parallax[axis]) * scrolled;
            // The offset is rounded apart, so that layers which scroll together never jitter apart.
            ((position[axis] + lag + 0.5).floor() + (layer.offset[axis] + 0.5).floor()) as i32
        })
    }
}
