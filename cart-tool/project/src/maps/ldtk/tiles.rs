//! LDtk's tilesets, and the tiles that it places in layers.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use everett_cart::map::{Cell, DrawOrder, Grid, Plane, Tile, Tileset, Value};

use super::Reader;
use super::schema::{LayerDefinition, LayerInstance, Level, TilesetDefinition, TilesetRectangle};
use crate::art::{Bitmap, Rectangle};
use crate::limits::MAX_PLANES;
use crate::maps::{estimated_size, merged};

/// A tileset that the cart has.
pub struct Imported {
    pub index: u32,
    picture: Bitmap,
    palette: u16,
    tile_side: u16,
    /// Copies of its tiles, by the original, the nudge and the alpha.
    variants: HashMap<(u32, [i16; 2], u8), u32>,
    icons: HashMap<TilesetRectangle, u32>,
}

impl Reader<'_, '_> {
    /// Imports a tileset on its first use, and returns its index in the cart unless it has no picture.
    pub fn tileset(&mut self, uid: i64) -> Result<Option<u32>> {
        if !self.tilesets.contains_key(&uid) {
            let definitions = &self.project.defs.tilesets;
            let Some(definition) = definitions.iter().find(|tileset| tileset.uid == uid) else { return Ok(None) };
            let Some(written) = &definition.rel_path else { return Ok(None) };
            let imported = self.import_tileset(definition, written);
            self.tilesets.insert(uid, imported.with_context(|| format!("tileset {}", definition.identifier))?);
        }
        Ok(Some(self.tilesets[&uid].index))
    }

    fn import_tileset(&mut self, definition: &TilesetDefinition, written: &str) -> Result<Imported> {
        let picture = self.importer.read_picture(self.path, written)?;
        let palette = self.importer.builder.share_colors(&picture.colors)?;
        let mut properties: HashMap<u32, Vec<_>> = HashMap::new();
        for tag in &definition.enum_tags {
            self.importer.builder.reserve(0, tag.enum_value_id.len() * tag.tile_ids.len())?;
            for &id in &tag.tile_ids {
                properties.entry(id).or_default().push((tag.enum_value_id.clone(), Value::Boolean(true)));
            }
        }
        for custom in &definition.custom_data {
            properties.entry(custom.tile_id).or_default().push(("data".to_owned(), Value::Text(custom.data.clone())));
        }

        let cart = &self.importer.builder.cart;
        let (index, first_tile) = (cart.tilesets.len() as u32, cart.tiles.len() as u32);
        let (tile_side, columns) = (definition.tile_grid_size.get(), u32::from(definition.columns));
        let edge = |cell: u32| {
            usize::from(definition.padding) + cell as usize * (usize::from(tile_side) + usize::from(definition.spacing))
        };
        let rows = (0..definition.rows.into()).take_while(|&row| edge(row) < picture.height.into());
        for (row, column) in rows.flat_map(|row| (0..columns).map(move |column| (row, column))) {
            // LDtk counts the cells that the picture's edges cut short.
            let whole = Rectangle { left: edge(column), top: edge(row), size: [tile_side; 2] };
            let Some(part) = picture.clip(whole) else { continue };
            let id = row * columns + column;
            let image = self.importer.builder.share_image(picture.cut(part, palette))?;
            let properties = merged(properties.remove(&id).unwrap_or_default());
            let tile =
                Tile { tileset: index, id, image, size: part.size, alpha: u8::MAX, properties, ..Tile::default() };
            self.importer.add_tile(tile)?;
        }
        let cart = &mut self.importer.builder.cart;
        let (name, tile_count) = (definition.identifier.clone(), cart.tiles.len() as u32 - first_tile);
        cart.tilesets.push(Tileset { name, first_tile, tile_count, ..Tileset::default() });
        Ok(Imported { index, picture, palette, tile_side, variants: HashMap::new(), icons: HashMap::new() })
    }

    /// A layer's tiles. Each is stacked in the nearest cell, and ranked by its place in the list.
    pub fn tiles(&mut self, level: &Level, layer: &LayerInstance, definition: &LayerDefinition) -> Result<Grid> {
        let (mut planes, mut ranks) = (vec![Plane::default()], vec![Plane::default()]);
        let (cell_size, grid) = ([layer.grid_size.get(); 2], i64::from(layer.grid_size.get()));
        let all = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
        let Some(uid) = layer.tileset.filter(|uid| self.tilesets.contains_key(uid)) else {
            if layer.tileset.is_some() && all.count() > 0 {
                let cause = "its tileset has no picture in the project, as LDtk's built-in icons have not";
                self.warn(format!("the tiles of the layer {} were left out: {cause}", layer.identifier));
            }
            return Ok(Grid { cell_size, planes, ..Grid::default() });
        };
        let (tileset, side) = (self.tilesets[&uid].index, i64::from(self.tilesets[&uid].tile_side));
        let pivot = [definition.tile_pivot_x, definition.tile_pivot_y].map(|pivot| pivot.clamp(0.0, 1.0));
        let lines = [level.px_wid, level.px_hei].map(|pixels| (i64::from(pixels) + grid - 1) / grid);
        let (mut first, mut last, mut sticks_out, mut stale) = ([0; 2], lines.map(|count| count - 1), false, 0);

        for (rank, placed) in (1..).zip(all) {
            let cart = &self.importer.builder.cart;
            let Some(tile) = cart.find_tile(tileset as usize, placed.id) else {
                stale += 1;
                continue;
            };
            let size = cart.tiles[tile as usize].size.map(i64::from);
            let corner = [0, 1].map(|axis| i64::from(placed.px[axis]) + (pivot[axis] * (grid - side) as f64) as i64);
            let cell = placed.px.map(|pixel| (i64::from(pixel) + grid / 2).div_euclid(grid));
            let is_flipped = [placed.flips & 1 != 0, placed.flips & 2 != 0];
            let inset = [0, 1]
                .map(|axis| corner[axis] + if is_flipped[axis] { side - size[axis] } else { 0 } - cell[axis] * grid);
            let offset = [inset[0].try_into()?, (inset[1] + size[1] - grid).try_into()?];
            let tile = self.variant(uid, tile, offset, (placed.alpha.unwrap_or(1.0) * 255.0).round() as u8)?;
            let flips = (u32::from(is_flipped[0]) * Cell::FLIP_X) | (u32::from(is_flipped[1]) * Cell::FLIP_Y);

            let depth = planes.iter().take_while(|plane| plane.get(cell[0] as i32, cell[1] as i32) != 0).count();
            ensure!(depth < MAX_PLANES, "its tiles are stacked more than {MAX_PLANES} deep");
            for (planes, number) in [(&mut planes, Cell::new(tile, flips).0), (&mut ranks, rank)] {
                planes.resize_with(planes.len().max(depth + 1), Plane::default);
                self.importer.set_cell(&mut planes[depth], cell, number)?;
            }
            for axis in 0..2 {
                sticks_out |=
                    inset[axis] < 0 || inset[axis] + size[axis] > grid || !(0..lines[axis]).contains(&cell[axis]);
                (first[axis], last[axis]) = (first[axis].min(cell[axis]), last[axis].max(cell[axis]));
            }
        }
        if stale > 0 {
            let place = format!("level {}: layer {}", level.identifier, layer.identifier);
            self.warn(format!("{place}: its tileset lacks {stale} of its tiles, so those are clear"));
        }
        let cells = [first[0], first[1], last[0] + 1 - first[0], last[1] + 1 - first[1]].map(|number| number as i32);
        Ok(Grid { cell_size, planes, order: sticks_out.then_some(DrawOrder { cells, ranks }), ..Grid::default() })
    }

    fn variant(&mut self, uid: i64, original: u32, offset: [i16; 2], alpha: u8) -> Result<u32> {
        if (offset, alpha) == ([0; 2], u8::MAX) {
            return Ok(original);
        }
        let variants = &mut self.tilesets.get_mut(&uid).context("its tileset has no picture")?.variants;
        if let Some(&known) = variants.get(&(original, offset, alpha)) {
            return Ok(known);
        }
        let tile = Tile { offset, alpha, ..self.importer.builder.cart.tiles[original as usize].clone() };
        self.importer.builder.reserve(0, estimated_size(&tile.properties))?;
        let index = self.importer.add_tile(tile)?;
        variants.insert((original, offset, alpha), index);
        Ok(index)
    }

    /// A tile for an entity's icon, which may span several of its tileset's. Its id is that of the top left one.
    pub fn icon(&mut self, wanted: TilesetRectangle) -> Result<Option<Cell>> {
        self.tileset(wanted.tileset_uid)?;
        let definition = self.project.defs.tilesets.iter().find(|tileset| tileset.uid == wanted.tileset_uid);
        let (Some(imported), Some(definition)) = (self.tilesets.get_mut(&wanted.tileset_uid), definition) else {
            return Ok(None);
        };
        if !imported.icons.contains_key(&wanted) {
            let whole = Rectangle { left: wanted.x.into(), top: wanted.y.into(), size: [wanted.w, wanted.h] };
            let Some(part) = imported.picture.clip(whole) else { return Ok(None) };
            let pitch = u32::from(imported.tile_side) + u32::from(definition.spacing);
            let [column, row] =
                [wanted.x, wanted.y].map(|edge| u32::from(edge.saturating_sub(definition.padding)) / pitch);
            let (tileset, id) = (imported.index, row * u32::from(definition.columns) + column);
            let image = self.importer.builder.share_image(imported.picture.cut(part, imported.palette))?;
            let tile = Tile { tileset, id, image, size: part.size, alpha: u8::MAX, ..Tile::default() };
            imported.icons.insert(wanted, self.importer.builder.add_tile(tile)?);
        }
        Ok(Some(Cell::new(imported.icons[&wanted], 0)))
    }
}
