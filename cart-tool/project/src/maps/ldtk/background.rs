//! A level's background picture.

use anyhow::Result;
use everett_cart::Image;
use everett_cart::map::{Cell, Content, Grid, Layer, Picture, Plane, Tile, Tileset};

use super::Reader;
use super::schema::Level;
use crate::art::Rectangle;

const NAME: &str = "background";

/// A small picture is repeated within one tile until that is this large, so that a screen takes few sprites.
const MIN_TILE_SIDE: u16 = 64;

impl Reader<'_, '_> {
    pub fn background(&mut self, level: &Level) -> Result<Option<Layer>> {
        let (Some(written), Some(place)) = (&level.bg_rel_path, &level.background_place) else { return Ok(None) };
        let picture = self.importer.read_picture(self.path, written)?;
        let [left, top, width, height] = place.crop_rect.map(|pixels| pixels.round() as u16);
        let crop = Rectangle { left: left.into(), top: top.into(), size: [width, height] };
        let Some(crop) = picture.clip(crop) else { return Ok(None) };
        let image = picture.cut(crop, self.importer.builder.share_colors(&picture.colors)?);
        if level.bg_pos.as_deref() == Some("Repeat") {
            return Ok(Some(Layer::new(NAME, Content::Grid(self.repeat(level, &image)?))));
        }
        let Some(image) = self.importer.builder.share_image(image)? else { return Ok(None) };
        let size = [0, 1].map(|axis| ((f64::from(crop.size[axis]) * place.scale[axis]).round() as u16).max(1));
        let content = Content::Picture(Picture { image, size, repeat: [false; 2] });
        Ok(Some(Layer { offset: place.top_left_px, ..Layer::new(NAME, content) }))
    }

    /// A [`Picture`] would repeat without end. Tiles stop at the level's edges, where the last are cut short.
    fn repeat(&mut self, level: &Level, image: &Image) -> Result<Grid> {
        let (own, room) = ([image.width, image.height], [level.px_wid, level.px_hei].map(i64::from));
        let cell_size = own.map(|side| MIN_TILE_SIDE.next_multiple_of(side));
        let (own, side) = (own.map(i64::from), cell_size.map(i64::from));
        // One copy lies where the pivot puts it.
        let pivot = [level.bg_pivot_x, level.bg_pivot_y].map(|pivot| pivot.clamp(0.0, 1.0));
        let start = [0, 1].map(|axis| (pivot[axis] * (room[axis] - own[axis]) as f64).round() as i64);
        let source = |axis: usize, pixel: u16| (i64::from(pixel) - start[axis]).rem_euclid(own[axis]) as usize;

        let cart = &mut self.importer.builder.cart;
        let tileset = cart.tilesets.len() as u32;
        cart.tilesets.push(Tileset {
            name: NAME.to_owned(),
            first_tile: cart.tiles.len() as u32,
            ..Tileset::default()
        });
        // Along one axis, the whole tiles and then the one that is cut short.
        let runs = |axis: usize| {
            let (whole, rest) = (room[axis] / side[axis], room[axis] % side[axis]);
            [(0..whole, cell_size[axis]), (whole..whole + i64::from(rest > 0), rest as u16)]
                .into_iter()
                .filter(|(lines, _)| !lines.is_empty())
        };
        let mut plane = Plane::default();
        for ((rows, height), (columns, width)) in
            runs(1).flat_map(|rows| runs(0).map(move |columns| (rows.clone(), columns)))
        {
            let row = |y| (0..width).map(move |x| image.texels[source(1, y) * own[0] as usize + source(0, x)]);
            let part = Image { width, height, palette: image.palette, texels: (0..height).flat_map(row).collect() };
            let image = self.importer.builder.share_image(part)?;
            let offset = [0, (i64::from(height) - side[1]) as i16];
            let tile = Tile { tileset, image, size: [width, height], offset, alpha: u8::MAX, ..Tile::default() };
            let Cell(cell) = Cell::new(self.importer.builder.add_tile(tile)?, 0);
            for place in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
                self.importer.set_cell(&mut plane, place, cell)?;
            }
        }
        Ok(Grid { cell_size, planes: vec![plane], ..Grid::default() })
    }
}
