//! What can be done to a Tiled map: its layers, tiles, objects and properties.

use std::io::Write as _;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use everett_project::editing;
use everett_project::limits::MAX_MAP_CELLS;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::grid::{Area, Grid};
use super::xml::{Address, Element, Xml};

/// The bits of a cell that flip its tile left to right, top to bottom, and across its diagonal.
pub const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
/// The bits that say which tile it is.
pub const TILE_BITS: u32 = (1 << 28) - 1;

const LAYER_KINDS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

/// A layer, with what its groups pass on to it.
pub struct Layer<'a> {
    /// Where it is in the map.
    pub address: Address,
    /// Its tag.
    pub element: &'a Element,
    /// Whether it and all its groups are.
    pub is_visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// In pixels.
    pub offset: [f32; 2],
}

/// A map with one empty layer of tiles and no tileset.
pub fn new(size: [i32; 2], tile_size: i32) -> Xml {
    let map =
        Element::new("map").with("version", "1.10").with("orientation", "orthogonal").with("renderorder", "right-down");
    let map =
        map.with("width", size[0]).with("height", size[1]).with("tilewidth", tile_size).with("tileheight", tile_size);
    let mut map = Xml::new(map.with("infinite", 0).with("nextlayerid", 1).with("nextobjectid", 1));
    add_layer(&mut map.root, "layer", "ground");
    map
}

/// Why the studio's tools would draw this map wrongly, if they would.
pub fn read_only(map: &Element) -> Option<&'static str> {
    if map.get("infinite") == Some("1") {
        Some("The studio does not edit infinite maps.")
    } else if map.get("orientation").is_some_and(|it| it != "orthogonal") {
        Some("The studio edits only maps whose tiles lie in straight rows.")
    } else {
        None
    }
}

/// Its columns and rows.
pub fn size(map: &Element) -> [i32; 2] {
    ["width", "height"].map(|name| map.number(name).unwrap_or(1).clamp(1, 1 << 16))
}

/// A cell's pixels in a map, or a tile's in a tileset.
pub fn tile_size(element: &Element) -> [i32; 2] {
    ["tilewidth", "tileheight"].map(|name| element.number(name).unwrap_or(16).clamp(1, 1 << 12))
}

/// All its layers, from the back to the front. A group comes after those in it.
pub fn layers(map: &Element) -> Vec<Layer<'_>> {
    fn add<'a>(parent: &Layer<'a>, all: &mut Vec<Layer<'a>>) {
        for (index, element) in parent.element.children().enumerate().filter(|(_, it)| LAYER_KINDS.contains(&&*it.name))
        {
            let layer = Layer {
                address: [&parent.address[..], &[index]].concat(),
                element,
                is_visible: parent.is_visible && element.get("visible") != Some("0"),
                opacity: parent.opacity * element.number("opacity").unwrap_or(1.0),
                offset: [0, 1]
                    .map(|axis| parent.offset[axis] + element.number(["offsetx", "offsety"][axis]).unwrap_or(0.0)),
            };
            add(&layer, all);
            all.push(layer);
        }
    }
    let mut all = Vec::new();
    add(&Layer { address: Vec::new(), element: map, is_visible: true, opacity: 1.0, offset: [0.0; 2] }, &mut all);
    all
}

/// A layer's tiles.
pub fn cells(layer: &Element) -> Option<&Grid<u32>> {
    layer.child("data")?.cells()
}

/// Some tiles after a quarter turn clockwise.
pub fn turned(cells: &Grid<u32>) -> Grid<u32> {
    let [width, height] = cells.size();
    let turn = |cell: u32| {
        let [across, down, diagonal] = FLIPS.map(|bit| cell & bit != 0);
        let flips = [!down, across, !diagonal].into_iter().zip(FLIPS).filter(|(is_set, _)| *is_set);
        flips.fold(cell & TILE_BITS, |cell, (_, bit)| cell | bit)
    };
    Grid::from_fn([height, width], |[x, y]| cells.get([y, height - 1 - x]).filter(|&cell| cell != 0).map_or(0, turn))
}

/// Gives a layer other tiles.
pub fn set_cells(layer: &mut Element, cells: Grid<u32>) {
    let [width, height] = cells.size();
    if let Some(data) = layer.position("data").and_then(|index| layer.at_mut(&[index])) {
        data.set_cells(cells);
        layer.set("width", width);
        layer.set("height", height);
    }
}

/// Takes the next of the map's numbers for layers or for objects. A file that was written by hand may not keep count.
fn take_id(map: &mut Element, counter: &str, kinds: &[&str]) -> u32 {
    fn highest(element: &Element, kinds: &[&str]) -> u32 {
        let own = element.number("id").filter(|_| kinds.contains(&&*element.name)).unwrap_or(0);
        element.children().map(|child| highest(child, kinds)).fold(own, u32::max)
    }
    let id = map.number(counter).unwrap_or(1).max(highest(map, kinds).saturating_add(1));
    map.set(counter, id.saturating_add(1));
    id
}

/// Adds a `layer` or an `objectgroup` in front of the rest, with a name that none has.
pub fn add_layer(map: &mut Element, kind: &str, name: &str) -> Address {
    let is_free = |name: &String| layers(map).iter().all(|layer| layer.element.get("name") != Some(name));
    let name = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}"))).find(is_free);
    let mut layer =
        Element::new(kind).with("id", take_id(map, "nextlayerid", &LAYER_KINDS)).with("name", name.unwrap_or_default());
    if kind == "layer" {
        layer = layer.with_child(Element::new("data"));
        set_cells(&mut layer, Grid::new(size(map), 0));
    }
    let index = map.children().len();
    map.insert(index, layer);
    vec![index]
}

/// Moves a layer one place to the front or to the back within its group, and gives its address.
pub fn move_layer(map: &mut Element, address: &[usize], is_forward: bool) -> Option<Address> {
    let (&index, group) = address.split_last()?;
    let parent = map.at_mut(group)?;
    let mut places = parent.children().enumerate().filter(|(_, it)| LAYER_KINDS.contains(&&*it.name)).map(|(at, _)| at);
    let other = if is_forward { places.find(|&at| at > index) } else { places.rfind(|&at| at < index) }?;
    drop(places);
    parent.swap(index, other);
    Some([group, &[other]].concat())
}

/// Takes out a layer, an object or anything else.
pub fn remove(root: &mut Element, address: &[usize]) {
    if let Some((&index, parent)) = address.split_last().filter(|_| root.at(address).is_some()) {
        root.at_mut(parent).into_iter().for_each(|parent| parent.remove(index));
    }
}

/// Gives the map and its layers another size, keeping the top left.
pub fn resize(map: &mut Element, size: [i32; 2]) -> Result<()> {
    let count = layers(map).iter().filter(|layer| cells(layer.element).is_some()).count() as u64;
    let total = count * size[0] as u64 * size[1] as u64;
    ensure!(total <= MAX_MAP_CELLS as u64, "A map's layers may have {MAX_MAP_CELLS} cells in all.");
    map.set("width", size[0]);
    map.set("height", size[1]);
    map.visit_mut(&mut |layer| {
        if let Some(resized) = cells(layer).map(|cells| cells.copy(Area { origin: [0, 0], size }, 0)) {
            set_cells(layer, resized);
        }
    });
    Ok(())
}

/// Adds a rectangle to an object layer, or a point if it has no size.
pub fn add_object(map: &mut Element, layer: &[usize], [x, y]: [f32; 2], size: [f32; 2]) -> Option<Address> {
    let object = Element::new("object").with("id", take_id(map, "nextobjectid", &["object"])).with("x", x).with("y", y);
    let object = match size {
        [0.0, 0.0] => object.with_child(Element::new("point")),
        [width, height] => object.with("width", width).with("height", height),
    };
    let group = map.at_mut(layer)?;
    let index = group.children().len();
    group.insert(index, object);
    Some([layer, &[index]].concat())
}

/// Adds a copy of an object after it, with a number of its own.
pub fn duplicate_object(map: &mut Element, address: &[usize]) -> Option<Address> {
    let (&index, layer) = address.split_last()?;
    let copy = map.at(address)?.clone().with("id", take_id(map, "nextobjectid", &["object"]));
    map.at_mut(layer)?.insert(index + 1, copy);
    Some([layer, &[index + 1]].concat())
}

/// The `property` tags of a map, a layer, a tile or an object.
pub fn properties(owner: &Element) -> impl Iterator<Item = &Element> {
    owner.child("properties").into_iter().flat_map(Element::children)
}

/// Sets a property to a value of one of Tiled's types, or with none takes it out.
pub fn set_property(owner: &mut Element, name: &str, value: Option<(&str, &str)>) {
    let list = owner.position("properties").unwrap_or_else(|| {
        owner.insert(0, Element::new("properties"));
        0
    });
    let Some(properties) = owner.at_mut(&[list]) else { return };
    let (old, count) = (properties.children().position(|it| it.get("name") == Some(name)), properties.children().len());
    match value {
        Some((kind, value)) => {
            if old.is_none() {
                properties.insert(count, Element::new("property").with("name", name));
            }
            if let Some(property) = properties.at_mut(&[old.unwrap_or(count)]) {
                property.set_unless("type", kind, "string");
                property.set("value", value);
            }
        }
        None => old.into_iter().for_each(|old| properties.remove(old)),
    }
    if properties.children().len() == 0 {
        owner.remove(list);
    }
}

/// None unless it is the data of a finite layer.
pub(super) fn decode_cells(data: roxmltree::Node, cells_left: &mut usize) -> Result<Option<Grid<u32>>> {
    let is_infinite = data.document().root_element().attribute("infinite") == Some("1");
    let Some(layer) = data.parent_element().filter(|it| it.has_tag_name("layer") && !is_infinite) else {
        return Ok(None);
    };
    let side = |name| {
        layer
            .attribute(name)
            .and_then(|it| it.parse::<usize>().ok())
            .filter(|&it| it > 0)
            .context("a layer has no size")
    };
    let count = side("width")?.saturating_mul(side("height")?);
    *cells_left = cells_left.checked_sub(count).context("it has too many cells")?;
    let cells = match data.attribute("encoding") {
        Some(encoding) => {
            editing::tile_numbers(data.text().unwrap_or_default(), encoding, data.attribute("compression"), count)?
        }
        None => data
            .children()
            .filter(|it| it.is_element())
            .map(|it| it.attribute("gid").map_or(Ok(0), str::parse))
            .collect::<Result<_, _>>()?,
    };
    ensure!(cells.len() == count, "a layer should have {count} cells, and has {}", cells.len());
    Ok(Some(Grid::from_cells(side("width")?, &cells)))
}

/// Keeps a layer's encoding, unless it is one that the studio only reads.
pub(super) fn choose_encoding(data: &mut Element) {
    match (data.get("encoding"), data.get("compression")) {
        (None, _) => data.set("encoding", "csv"),
        (_, Some("zstd")) => data.set("compression", "zlib"),
        _ => {}
    }
}

/// The text of a layer's `data`, laid out as Tiled does.
pub(super) fn encode_cells(data: &Element, cells: &Grid<u32>, margin: &str) -> String {
    if data.get("encoding") == Some("base64") {
        let bytes = Vec::from_iter(cells.rows().iter().flat_map(|row| row.iter().flat_map(|cell| cell.to_le_bytes())));
        let bytes = match data.get("compression") {
            Some("zlib") => zlib(&bytes),
            Some("gzip") => {
                let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
                encoder.write_all(&bytes).and_then(|()| encoder.finish()).expect("memory takes any bytes")
            }
            _ => bytes,
        };
        return format!("{margin} {}{margin}", BASE64_STANDARD.encode(bytes));
    }
    let (line_end, mut text) = (margin.trim_end_matches(' '), String::new());
    // A large map is saved between two frames, and `write!` takes several times as long.
    let mut number = itoa::Buffer::new();
    for row in cells.rows() {
        text += line_end;
        for &cell in row.iter() {
            text += number.format(cell);
            text.push(',');
        }
    }
    text.pop();
    text + line_end
}

pub(super) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any bytes")
}
