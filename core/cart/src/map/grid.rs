//! Cells, kept in chunks so that empty space costs nothing and any cell is found at once.

use std::collections::BTreeMap;
use std::ops::Range;

/// The columns and rows of a [`Chunk`].
pub const CHUNK_SIDE: i32 = 16;

/// A square of a [`Plane`], top row first.
pub type Chunk = [u32; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// The cells of a layer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// A cell's width and height, each at least 1.
    pub cell_size: [u16; 2],
    /// The most pixels by which a tile of the map's tilesets can stick out of its cell: left, top, right and bottom.
    pub overhang: [u16; 4],
    /// [`Cell`]s, from back to front. There is at least one plane, and more only where LDtk stacks tiles.
    pub planes: Vec<Plane>,
    /// LDtk's IntGrid values, which are not drawn.
    pub values: Plane,
    /// The names of those values that have one.
    pub value_names: BTreeMap<u32, String>,
    /// Only for an LDtk layer with tiles that stick out of their cells, or out of the level.
    pub order: Option<DrawOrder>,
}

/// The order of tiles that may overlap in any way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DrawOrder {
    /// The first column and row to draw, and how many there are of each. They may reach outside the map.
    pub cells: [i32; 4],
    /// One for each of the grid's planes. Tiles are drawn from the lowest number to the highest.
    pub ranks: Vec<Plane>,
}

/// A number for every column and row, negative ones included. Nearly all are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plane {
    /// By the row and then the column of their top left cell, each divided by [`CHUNK_SIDE`].
    pub chunks: BTreeMap<[i32; 2], Box<Chunk>>,
}

/// A tile and how it is flipped. The low 28 bits are 0 for no tile, or else 1 more than an index of
/// [`Cart::tiles`](crate::Cart::tiles).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub u32);

impl Cell {
    /// Mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Swaps x and y, before either mirror. In a hexagonal map it turns 60 degrees clockwise instead, after both.
    pub const TRANSPOSE: u32 = 1 << 29;
    /// All three.
    pub const FLIPS: u32 = Self::FLIP_X | Self::FLIP_Y | Self::TRANSPOSE;

    /// Turns 120 degrees clockwise, in a hexagonal map.
    pub const TURN: u32 = 1 << 28;

    /// The tile with this index, and those of [`Self::FLIPS`] that are set in `flips`.
    pub fn new(tile: u32, flips: u32) -> Self {
        Self((tile + 1) | (flips & Self::FLIPS))
    }

    /// The index of its tile, unless it is empty.
    pub fn tile(self) -> Option<usize> {
        ((self.0 & !(Self::FLIPS | Self::TURN)) as usize).checked_sub(1)
    }

    /// Whether this flip is set.
    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }
}

impl Plane {
    /// The number in a cell.
    pub fn get(&self, column: i32, row: i32) -> u32 {
        let (key, index) = locate(column, row);
        self.chunks.get(&key).map_or(0, |chunk| chunk[index])
    }

    /// Changes a cell, adding a chunk only for a number other than 0.
    pub fn set(&mut self, column: i32, row: i32, number: u32) {
        let (key, index) = locate(column, row);
        if number != 0 || self.chunks.contains_key(&key) {
            self.chunks.entry(key).or_insert_with(|| Box::new([0; _]))[index] = number;
        }
    }

    /// The column, row and number of each cell that is not 0, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, u32)> {
        self.chunks.iter().flat_map(|(&[row, column], chunk)| {
            (0..).zip(chunk.iter()).filter(|(_, number)| **number != 0).map(move |(index, &number)| {
                (column * CHUNK_SIDE + index % CHUNK_SIDE, row * CHUNK_SIDE + index / CHUNK_SIDE, number)
            })
        })
    }
}

fn locate(column: i32, row: i32) -> ([i32; 2], usize) {
    let index = row.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + column.rem_euclid(CHUNK_SIDE);
    ([row.div_euclid(CHUNK_SIDE), column.div_euclid(CHUNK_SIDE)], index as usize)
}

impl Grid {
    /// The columns and the rows whose tiles can reach a screen of this size, when the layer's origin is at `origin`
    /// on it. Tiny cells with a large overhang make these long, so pay for each cell looked at.
    pub fn visible(&self, origin: [i32; 2], screen: [u32; 2]) -> [Range<i32>; 2] {
        [0, 1].map(|axis| {
            let first = -i64::from(origin[axis]) - i64::from(self.overhang[axis + 2]);
            let last = -i64::from(origin[axis]) + i64::from(screen[axis]) - 1 + i64::from(self.overhang[axis]);
            let cell = |pixel: i64| pixel.div_euclid(self.cell_size[axis].into());
            let clamp = |cell: i64| cell.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            clamp(cell(first))..clamp(cell(last) + 1)
        })
    }
}
