//! Tiled's maps, with the tilesets and templates that they refer to.
//!
//! They are read by hand because the `tiled` crate (as of 0.16) gives no line in its errors, decompresses a layer
//! whatever its size, reads no JSON, and needs a C compiler for zstd, in a browser too.

mod automap;
pub mod cells;
mod element;
mod json;
mod objects;
mod orientation;
mod properties;
mod tileset;

use std::collections::HashMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Result;
use everett_cart::limits::MAX_IMAGE_SIDE;
use everett_cart::map::{Cell, Content, Grid, Layer, Map, Object, Orientation, Picture, Plane};

use super::Importer;
use crate::diagnostic::Locate;
use crate::limits::MAX_MAP_CELLS;
use crate::{Diagnostic, Location};
pub use automap::refer_to_rules;
use element::Element;
use tileset::{GidMap, ObjectFit};

/// What many maps may use, read once.
#[derive(Default)]
pub struct Shared {
    /// By canonical path and, for one whose tiles take the size of the map's cells, that size.
    tilesets: HashMap<(PathBuf, Option<[u16; 2]>), u32>,
    object_fits: HashMap<u32, ObjectFit>,
}

/// The reading of one map.
struct Reader<'a, 'b> {
    importer: &'a mut Importer<'b>,
    shared: &'a mut Shared,
    map: Map,
    templates: HashMap<PathBuf, Object>,
    cells: usize,
    /// Where the first cell whose tile no tileset has is, and how many there are.
    stale: Option<(Location, String, usize)>,
}

/// None if it holds automapping rules.
pub fn read(path: &Path, shared: &mut Shared, importer: &mut Importer) -> Result<Option<Map>> {
    element::with_root(importer.input, path, "map", |root| {
        if automap::is_rules_map(root) {
            refer_to_rules(&[path.to_owned()], importer);
            return Ok(None);
        }
        let (input, map) = (importer.input, settings(root)?);
        let mut reader = Reader { importer, shared, map, templates: HashMap::new(), cells: 0, stale: None };
        let gids = reader.tilesets(root)?;
        reader.map.tilesets = gids.tilesets().collect();
        reader.layers(root, None, &gids)?;
        if let Some((location, first, count)) = reader.stale {
            let others = if count > 1 { format!(" (the map has {count} of these)") } else { String::new() };
            input.warn(Diagnostic::new(
                location,
                format!("{first} shows a tile that no tileset has, so it is clear{others}"),
            ));
        }
        orientation::measure(root, &mut reader.map)?;
        Ok(Some(reader.map))
    })
}

fn settings(root: Element) -> Result<Map> {
    let cell_size = tile_size(root)?;
    let orientation = orientation::read(root, cell_size)?;
    let order = root.attribute("renderorder").filter(|_| orientation == Orientation::Orthogonal).unwrap_or_default();
    Ok(Map {
        cell_size,
        orientation,
        background: root.color("backgroundcolor")?,
        parallax_origin: [root.number("parallaxoriginx", 0.0)?, root.number("parallaxoriginy", 0.0)?],
        right_to_left: order.starts_with("left"),
        bottom_up: order.ends_with("up"),
        class: root.class().unwrap_or_default(),
        properties: properties::of(root)?,
        ..Map::default()
    })
}

fn tile_size(element: Element) -> Result<[u16; 2]> {
    let size = [element.required::<NonZero<u16>>("tilewidth")?, element.required("tileheight")?].map(NonZero::get);
    if size.iter().any(|&side| side > MAX_IMAGE_SIDE) {
        return Err(element.error(format!("a tile may be at most {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}")));
    }
    Ok(size)
}

impl Reader<'_, '_> {
    fn layers(&mut self, parent: Element, group: Option<u32>, gids: &GidMap) -> Result<()> {
        for element in parent.children() {
            let content = match element.tag() {
                "layer" => Content::Grid(self.grid(element, gids)?),
                "objectgroup" => Content::Objects(self.objects(element, gids)?),
                "imagelayer" => self.picture(element)?.map_or(Content::Group, Content::Picture),
                "group" => Content::Group,
                _ => continue,
            };
            let layer = self.layer(element, group, content)?;
            self.map.layers.push(layer);
            if element.tag() == "group" {
                self.layers(element, Some(self.map.layers.len() as u32 - 1), gids)?;
            }
        }
        Ok(())
    }

    /// Combines a layer's looks with its group's.
    fn layer(&self, element: Element, group: Option<u32>, content: Content) -> Result<Layer> {
        if let Some(mode) = element.attribute("mode").filter(|&mode| mode != "normal") {
            return Err(element.error(format!("the layer's blend mode is {mode}, and only normal can be drawn")));
        }
        let plain = Layer::new("", Content::Group);
        let outer = group.map_or(&plain, |group| &self.map.layers[group as usize]);
        let tint = element.color("tintcolor")?.unwrap_or([u8::MAX; 4]);
        let offset = [element.number("offsetx", 0.0)?, element.number("offsety", 0.0)?];
        let parallax = [element.number("parallaxx", 1.0)?, element.number("parallaxy", 1.0)?];
        Ok(Layer {
            name: element.name(),
            group,
            visible: outer.visible && element.flag("visible", true)?,
            opacity: outer.opacity * element.number("opacity", 1.0)?.clamp(0.0, 1.0) * (f64::from(tint[3]) / 255.0),
            tint: [0, 1, 2]
                .map(|channel| ((u16::from(outer.tint[channel]) * u16::from(tint[channel]) + 127) / 255) as u8),
            offset: [0, 1].map(|axis| outer.offset[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| outer.parallax[axis] * parallax[axis]),
            content,
            class: element.class().unwrap_or_default(),
            properties: properties::of(element)?,
        })
    }

    fn grid(&mut self, layer: Element, gids: &GidMap) -> Result<Grid> {
        let mut plane = Plane::default();
        for data in layer.all("data") {
            for chunk in data.all("chunk") {
                self.fill(&mut plane, chunk, data, chunk, gids)?;
            }
            // An infinite map's empty layer has neither chunks nor cells.
            if data.child("chunk").is_none() && (data.child("tile").is_some() || !data.text().trim().is_empty()) {
                self.fill(&mut plane, layer, data, data, gids)?;
            }
        }
        Ok(Grid { cell_size: self.map.cell_size, planes: vec![plane], ..Grid::default() })
    }

    /// Sets the cells of the rectangle that `area` gives, from the numbers in `holder`.
    fn fill(&mut self, plane: &mut Plane, area: Element, data: Element, holder: Element, gids: &GidMap) -> Result<()> {
        let [left, top] = [area.optional::<i32>("x")?, area.optional("y")?].map(|edge| i64::from(edge.unwrap_or(0)));
        let [width, height] = [area.required::<u32>("width")?, area.required("height")?].map(|side| side as usize);
        self.cells = self.cells.saturating_add(width.saturating_mul(height));
        if self.cells > MAX_MAP_CELLS {
            return Err(area.error(format!("the map's layers have more than {MAX_MAP_CELLS} cells")));
        }
        let numbers = cells::decode(data, holder, width * height)?;
        for (index, number) in numbers.into_iter().enumerate().filter(|&(_, number)| number != 0) {
            let [column, row] = [left + (index % width) as i64, top + (index / width) as i64];
            let Cell(cell) = self.cell(gids, number, holder, || format!("column {column}, row {row}"));
            let is_hexagonal = matches!(self.map.orientation, Orientation::Hexagonal(..));
            let turn = if is_hexagonal && cell != 0 { number & Cell::TURN } else { 0 };
            self.importer.set_cell(plane, [column, row], cell | turn).at(holder)?;
        }
        Ok(())
    }

    /// A tileset whose picture has shrunk leaves numbers that lead nowhere. Those are noted, and are clear.
    fn cell(&mut self, gids: &GidMap, number: u32, element: Element, name: impl FnOnce() -> String) -> Cell {
        gids.cell(number, &self.importer.builder.cart).unwrap_or_else(|| {
            self.stale.get_or_insert_with(|| (element.into(), name(), 0)).2 += 1;
            Cell::default()
        })
    }

    fn picture(&mut self, layer: Element) -> Result<Option<Picture>> {
        let Some(element) = layer.child("image").filter(|image| image.attribute("source") != Some("")) else {
            return Ok(None);
        };
        let (picture, palette) = self.image(element)?;
        let image = self.importer.builder.share_image(picture.cut(picture.whole(), palette));
        let repeat = [layer.flag("repeatx", false)?, layer.flag("repeaty", false)?];
        Ok(image.at(element)?.map(|image| Picture { image, size: picture.whole().size, repeat }))
    }
}
