//! A map that is only rows of numbers, as a spreadsheet or Tiled's export writes it. Its tiles are a sprite's frames.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use everett_cart::limits::MAX_CELL_DISTANCE;
use everett_cart::map::{Cell, Chunk, Content, Grid, Layer, Map, Plane, Tile, Tileset, Value};
use serde::Deserialize;
use toml::Spanned;

use crate::Diagnostic;
use crate::builder::CartBuilder;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::manifest::Manifest;
use crate::sources::{self, PathsByName};

/// The sprite of a map whose table names none.
const DEFAULT_SPRITE: &str = "tiles";
/// Spreadsheets use a semicolon where the comma is the decimal mark, and a tab when cells are pasted.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A `[map.NAME]` table.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    tiles: Option<Spanned<String>>,
    #[serde(default)]
    solid: Vec<Spanned<u32>>,
    #[serde(default)]
    one_way: Vec<Spanned<u32>>,
}

pub fn is_csv(path: &Path) -> bool {
    sources::extension(path) == "csv"
}

/// Imports the .csv files among the maps. The sprites must be in the cart already.
pub fn import(input: &Input, maps: &PathsByName, manifest: &Manifest, builder: &mut CartBuilder) -> Result<()> {
    let files: PathsByName = maps.clone().into_iter().filter(|(_, path)| is_csv(path)).collect();
    manifest.source.check_names(&manifest.maps, &files, ".csv file in maps/")?;
    let (plain, mut tilesets) = (Settings::default(), HashMap::new());
    for (name, path) in &files {
        let settings = manifest.maps.get(name).map_or(&plain, Spanned::get_ref);
        let sprite = sources::to_nfc(settings.tiles.as_ref().map_or(DEFAULT_SPRITE, |name| name.get_ref()));
        if !builder.cart.sprites.contains_key(&sprite) {
            if let Some(tiles) = &settings.tiles {
                bail!(manifest.source.error(tiles.span(), &format!("no sprite is named {sprite:?}")));
            }
            // It may only be an export that lies beside a Tiled map.
            let advice = format!("add art/tiles.png, or name one with `tiles` under [map.{name:?}] in cart.toml");
            input.warn(Diagnostic::about(path, format!("was left out: it needs a sprite for its tiles; {advice}")));
            continue;
        }
        let key = (sprite, settings.solid.clone(), settings.one_way.clone());
        let tileset = match tilesets.get(&key) {
            Some(&tileset) => tileset,
            None => add_tileset(&key.0, settings, manifest, builder).at(path)?,
        };
        tilesets.insert(key, tileset);
        let map = read(&input.read_text(path).at(path)?, path, tileset, builder).at(path)?;
        let taken = builder.cart.maps.insert(name.clone(), map);
        ensure!(taken.is_none(), Diagnostic::about(path, "has the name of an LDtk level: rename one"));
    }
    Ok(())
}

fn add_tileset(sprite: &str, settings: &Settings, manifest: &Manifest, builder: &mut CartBuilder) -> Result<u32> {
    let frames = builder.cart.sprites[sprite].frames.clone();
    let (tileset, first_tile) = (builder.cart.tilesets.len() as u32, builder.cart.tiles.len() as u32);
    let tile_count = frames.len() as u32;
    if let Some(tile) = settings.solid.iter().chain(&settings.one_way).find(|tile| *tile.get_ref() >= tile_count) {
        bail!(manifest.source.error(tile.span(), &no_such_tile(sprite, tile_count)));
    }
    for (id, frame) in (0..).zip(frames) {
        let marks = [("one_way", &settings.one_way), ("solid", &settings.solid)].into_iter();
        let marks = marks.filter(|(_, tiles)| tiles.iter().any(|tile| *tile.get_ref() == id));
        let properties = marks.map(|(name, _)| (name.to_owned(), Value::Boolean(true))).collect();
        let (size, image) = ([frame.width, frame.height], builder.share_image(frame)?);
        builder.add_tile(Tile { tileset, id, image, size, alpha: u8::MAX, properties, ..Tile::default() })?;
    }
    builder.cart.tilesets.push(Tileset { name: sprite.to_owned(), first_tile, tile_count, ..Tileset::default() });
    Ok(tileset)
}

fn no_such_tile(sprite: &str, count: u32) -> String {
    let hint = if count == 1 { "; cut it into frames with `grid` in cart.toml" } else { "" };
    format!("the sprite {sprite:?} has only tiles 0 to {}{hint}", count - 1)
}

fn read(text: &str, path: &Path, tileset: u32, builder: &mut CartBuilder) -> Result<Map> {
    let Tileset { name, first_tile, tile_count, .. } = builder.cart.tilesets[tileset as usize].clone();
    let (mut plane, mut size) = (Plane::default(), [0; 2]);
    // An empty row has its separators. Excel may put `sep=;` on the first line.
    let is_row = |line: &&str| !line.trim_matches(' ').is_empty() && !line.starts_with("sep=");
    let lines = text.split(['\r', '\n']).filter(is_row);
    for (row, line) in (0..).zip(lines) {
        for (column, field) in (0..).zip(line.split(SEPARATORS)) {
            let number = field.trim_matches(|character: char| character.is_whitespace() || character == '"');
            let start = number.as_ptr().addr() - text.as_ptr().addr();
            let error = |message: &str| Diagnostic::at_span(path, text, start..start + number.len(), message);
            if number.is_empty() {
                continue;
            }
            ensure!(
                column.max(row) < MAX_CELL_DISTANCE,
                error(&format!("a map has at most {MAX_CELL_DISTANCE} columns and rows"))
            );
            size = [size[0].max(column + 1), row + 1];
            // Tiled keeps a tile's flips in the high bits, and writes the result as a signed number.
            let is_whole =
                |value: &f64| value.fract() == 0.0 && (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(value);
            let bits = number.parse().ok().filter(is_whole).map(|value| value as i64 as u32);
            match bits.ok_or_else(|| error("a cell must be a tile's number, or -1 or nothing for no tile"))? {
                u32::MAX => {}
                bits if bits & !Cell::FLIPS >= tile_count => bail!(error(&no_such_tile(&name, tile_count))),
                bits => {
                    let chunks = plane.chunks.len();
                    plane.set(column, row, Cell::new(first_tile + (bits & !Cell::FLIPS), bits).0);
                    builder.reserve(0, (plane.chunks.len() - chunks) * size_of::<Chunk>())?;
                }
            }
        }
    }
    ensure!(size != [0; 2], "it has no cells");
    let cell_size = builder.cart.tiles[first_tile as usize].size;
    // A tile that is turned on its side may stick out above its cell, or to the right.
    let [wide, tall] = [cell_size[0].saturating_sub(cell_size[1]), cell_size[1].saturating_sub(cell_size[0])];
    let grid = Grid { cell_size, overhang: [0, wide, tall, 0], planes: vec![plane], ..Grid::default() };
    let [width, height] = [0, 1].map(|axis| size[axis].saturating_mul(cell_size[axis].into()));
    let layers = vec![Layer::new("tiles", Content::Grid(grid))];
    Ok(Map { bounds: [0, 0, width, height], cell_size, tilesets: vec![tileset], layers, ..Map::default() })
}
