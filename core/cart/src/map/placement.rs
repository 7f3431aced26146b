//! Turns the things in a map into the sprites that show them.

use super::{Cell, Grid, Lattice, Object, Orientation, Picture, Shape, Tile};
use crate::Cart;
use crate::animation::showing_at;

/// One sprite to draw, in the terms of the console's own sprites: scale along its own axes, then turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// An index of [`Cart::unnamed_images`]. Add [`Cart::first_unnamed_image`] for its place in [`Cart::images`].
    pub image: u32,
    /// The sprite's centre, in whole pixels from the layer's origin. A sprite `w` pixels wide starts `floor(w / 2)`
    /// before it.
    pub center: [f64; 2],
    /// Negative flips.
    pub scale: [f64; 2],
    /// Radians clockwise.
    pub angle: f64,
    /// From 0 to 1.
    pub opacity: f64,
}

impl Cart {
    /// The index in [`Cart::tiles`] of the tile that the editor calls `id` in one of [`Cart::tilesets`].
    pub fn find_tile(&self, tileset: usize, id: u32) -> Option<u32> {
        let tileset = self.tilesets.get(tileset)?;
        let tiles = &self.tiles[tileset.first_tile as usize..][..tileset.tile_count as usize];
        // Only a collection of pictures has gaps in its ids.
        if tiles.get(id as usize).is_some_and(|tile| tile.id == id) {
            return Some(tileset.first_tile + id);
        }
        Some(tileset.first_tile + tiles.binary_search_by_key(&id, |tile| tile.id).ok()? as u32)
    }

    /// The tile that a cell shows at a time, which is its own unless that is animated. Any cell may be given.
    pub fn shown_tile(&self, cell: Cell, ms: u64) -> Option<&Tile> {
        let tile = self.tiles.get(cell.tile()?)?;
        let frames = tile.animation.iter().map(|&(tile, duration)| (tile as usize, u64::from(duration)));
        let Some(&(last, last_duration)) = tile.animation.last() else { return Some(tile) };
        let length: u64 = frames.clone().map(|(_, duration)| duration).sum();
        let has_stopped = last_duration == 0 && ms >= length;
        Some(&self.tiles[if has_stopped { last as usize } else { showing_at(frames, ms % length) }])
    }

    /// What a cell at this column and row shows at a time, if anything.
    pub fn place_cell(&self, lattice: &Lattice, place: [i32; 2], cell: Cell, ms: u64) -> Option<Placement> {
        let tile = self.shown_tile(cell, ms)?;
        let (cell, sixths) = match lattice.orientation {
            Orientation::Hexagonal(..) => (
                Cell(cell.0 & !Cell::TRANSPOSE),
                u8::from(cell.has(Cell::TRANSPOSE)) + 2 * u8::from(cell.has(Cell::TURN)),
            ),
            _ => (cell, 0),
        };
        let [width, height] = tile.size.map(f64::from);
        let [across, down] = if cell.has(Cell::TRANSPOSE) { [height, width] } else { [width, height] };
        let [left, top] = lattice.corner(place);
        let left = (left + i64::from(tile.offset[0])) as f64;
        let bottom = (top + lattice.size[1] + i64::from(tile.offset[1])) as f64;
        let center = [left + (across / 2.0).floor(), bottom - down + (down / 2.0).floor()];
        let placement = self.stretch(tile.image?, center, [width, height], cell);
        let angle = placement.angle + (60.0 * f64::from(sixths)).to_radians();
        Some(Placement { angle, opacity: f64::from(tile.alpha) / 255.0, ..placement })
    }

    /// What a tile object shows at a time, whether or not it is `visible`.
    pub fn place_object(&self, object: &Object, ms: u64) -> Option<Placement> {
        let Shape::Tile(cell, middle) = object.shape else { return None };
        // The middle of an odd width is half-way through the pixel that the console calls the centre.
        let center = middle.map(|coordinate| (coordinate + 0.25).floor());
        let placement = self.stretch(self.shown_tile(cell, ms)?.image?, center, object.size, cell);
        Some(Placement { angle: placement.angle + object.rotation.to_radians(), opacity: object.opacity, ..placement })
    }

    /// Each copy of a picture that a screen of this size shows, when the layer's origin is at `origin` on it.
    pub fn place_picture(
        &self,
        picture: Picture,
        origin: [i32; 2],
        screen: [u32; 2],
    ) -> impl Iterator<Item = Placement> {
        let copies = Grid { cell_size: picture.size, ..Grid::default() }.visible(origin, screen);
        let [columns, rows] = [0, 1].map(|axis| {
            let all = copies[axis].clone();
            if picture.repeat[axis] { all } else { all.start.max(0)..all.end.min(1) }
        });
        let size = picture.size.map(f64::from);
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row])).map(move |copy| {
            let center = [0, 1].map(|axis| f64::from(copy[axis]) * size[axis] + (size[axis] / 2.0).floor());
            self.stretch(picture.image, center, size, Cell::default())
        })
    }

    fn stretch(&self, image: u32, center: [f64; 2], [width, height]: [f64; 2], flips: Cell) -> Placement {
        let texels = &self.unnamed_images[image as usize];
        let [x, y] = [Cell::FLIP_X, Cell::FLIP_Y].map(|flip| if flips.has(flip) { -1.0 } else { 1.0 });
        // Swapping x and y is a flip from top to bottom and then a quarter turn.
        let (angle, [x, y]) = if flips.has(Cell::TRANSPOSE) { (90f64.to_radians(), [y, -x]) } else { (0.0, [x, y]) };
        let scale = [x * width / f64::from(texels.width), y * height / f64::from(texels.height)];
        Placement { image, center, scale, angle, opacity: 1.0 }
    }
}
