//! Turns the Tiled, LDtk and .csv files in `maps/` into maps, tilesets and tiles.

pub mod csv;
mod ldtk;
mod references;
mod tiled;

pub use tiled::cells;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use everett_cart::Color;
use everett_cart::limits::MAX_CELL_DISTANCE;
use everett_cart::map::{Chunk, Content, Map, Object, Orientation, Plane, Properties, Shape, Tile, Value};

use super::art::{self, Bitmap};
use super::builder::CartBuilder;
use super::sources::{self, PathsByName, Sources};
use crate::diagnostic::Locate;
use crate::input::Input;

pub const EXTENSIONS: [&str; 4] = ["tmx", "tmj", "ldtk", "csv"];

/// What importing one map leaves for the next.
struct Importer<'a> {
    input: &'a Input<'a>,
    builder: &'a mut CartBuilder,
    /// The canonical paths of the files that maps refer to.
    referred_to: BTreeSet<PathBuf>,
    /// The file that each map came from.
    origins: PathsByName,
    /// The last picture read. The tiles of a collection are often parts of one.
    picture: Option<(PathBuf, Bitmap)>,
    /// The furthest that each tileset's tiles reach from the bottom left of their cell: left, up, right and down.
    reaches: HashMap<u32, [i32; 4]>,
}

/// Imports every map but the .csv files, and returns the canonical paths of the files that they refer to.
pub fn import(input: &Input, found: &Sources, builder: &mut CartBuilder) -> Result<BTreeSet<PathBuf>> {
    let mut importer = Importer {
        input,
        builder,
        referred_to: BTreeSet::new(),
        origins: PathsByName::new(),
        picture: None,
        reaches: HashMap::new(),
    };
    let mut tiled = tiled::Shared::default();
    tiled::refer_to_rules(&found.rule_lists, &mut importer);
    let rules = importer.referred_to.clone();
    for (name, path) in found.maps.iter().filter(|(_, path)| !csv::is_csv(path)) {
        if !rules.is_empty() && rules.contains(&input.files.canonicalize(path).at(path)?) {
            continue;
        }
        let maps = match sources::extension(path).as_str() {
            "tmx" | "tmj" => {
                Vec::from_iter(tiled::read(path, &mut tiled, &mut importer)?.map(|map| (name.clone(), map)))
            }
            _ => ldtk::read(name, path, &mut importer).at(path)?,
        };
        for (name, mut map) in maps {
            sources::insert(&mut importer.origins, name.clone(), path)?;
            importer.measure_overhangs(&mut map);
            importer.builder.cart.maps.insert(name, map);
        }
    }
    Ok(importer.referred_to)
}

impl Importer<'_> {
    /// Finds the file that another names, and marks it as a map's.
    fn refer(&mut self, from: &Path, written: &str) -> Result<PathBuf> {
        let path = references::resolve(self.input.files, from, written)?;
        self.referred_to.insert(self.input.files.canonicalize(&path)?);
        Ok(path)
    }

    /// The picture that a file names. Maps use only its first frame.
    fn read_picture(&mut self, from: &Path, written: &str) -> Result<Bitmap> {
        let path = self.refer(from, written)?;
        let (_, picture) = match &mut self.picture {
            Some(last) if last.0 == path => last,
            last => last.insert((path.clone(), art::read(self.input, &path).at(&path)?)),
        };
        Ok(picture.clone())
    }

    fn add_tile(&mut self, tile: Tile) -> Result<u32> {
        // A transposed tile swaps its sides.
        let side = i32::from(tile.size[0].max(tile.size[1]));
        let [x, y] = tile.offset.map(i32::from);
        let reach = self.reaches.entry(tile.tileset).or_default();
        for (furthest, distance) in reach.iter_mut().zip([-x, side - y, side + x, y]) {
            *furthest = distance.max(*furthest);
        }
        self.builder.add_tile(tile)
    }

    fn measure_overhangs(&self, map: &mut Map) {
        let reaches = || map.tilesets.iter().filter_map(|tileset| self.reaches.get(tileset));
        let furthest = [0, 1, 2, 3].map(|side| reaches().map(|reach| reach[side]).max().unwrap_or(0));
        // A tile that is turned by a sixth sticks out of its square by less than a quarter of its side.
        let is_hexagonal = matches!(map.orientation, Orientation::Hexagonal(..));
        let turning = if is_hexagonal { (furthest[0] + furthest[2]) / 4 + 1 } else { 0 };
        for layer in &mut map.layers {
            if let Content::Grid(grid) = &mut layer.content {
                let [width, height] = map.orientation.lattice(grid.cell_size).size.map(|side| side as i32);
                let inside = [0, height, width, 0];
                grid.overhang = [0, 1, 2, 3].map(|side| (furthest[side] + turning - inside[side]).max(0) as u16);
            }
        }
    }

    fn set_cell(&mut self, plane: &mut Plane, [column, row]: [i64; 2], number: u32) -> Result<()> {
        let reach = i64::from(MAX_CELL_DISTANCE);
        let is_near = [column, row].iter().all(|coordinate| (-reach..reach).contains(coordinate));
        ensure!(is_near, "the cell {column}, {row} is not within {MAX_CELL_DISTANCE} cells of the origin");
        let chunks = plane.chunks.len();
        plane.set(column as i32, row as i32, number);
        self.builder.reserve(0, (plane.chunks.len() - chunks) * size_of::<Chunk>())
    }

    /// Accounts for an object, which may have inherited far more than its file spells out.
    fn reserve_object(&mut self, object: &Object) -> Result<()> {
        let shape = match &object.shape {
            Shape::Polygon(corners) | Shape::Polyline(corners) => size_of_val(&corners[..]),
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        self.builder.reserve(0, object.name.len() + object.class.len() + shape + estimated_size(&object.properties))
    }
}

/// About how many bytes some properties take.
fn estimated_size(properties: &Properties) -> usize {
    fn value_size(value: &Value) -> usize {
        size_of::<Value>()
            + match value {
                Value::Text(text) => text.len(),
                Value::List(items) => items.iter().map(value_size).sum(),
                Value::Table(members) => estimated_size(members),
                _ => 0,
            }
    }
    properties.iter().map(|(name, value)| name.len() + value_size(value)).sum()
}

/// Sorts properties by name. Of two with one name, the later wins.
fn merged(properties: impl IntoIterator<Item = (String, Value)>) -> Properties {
    let mut by_name = BTreeMap::new();
    by_name.extend(properties);
    by_name.into_iter().collect()
}

/// `#RRGGBB` or `#AARRGGBB`, as both editors write them. The `#` is optional.
fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
