//! Tiled's objects and templates.

use anyhow::Result;
use everett_cart::map::{Object, Orientation, Shape};

use super::element::{self, Element, parse_number};
use super::tileset::GidMap;
use super::{Reader, orientation, properties};
use crate::diagnostic::Locate;
use crate::maps::merged;

impl Reader<'_, '_> {
    /// A layer's objects, from back to front.
    pub fn objects(&mut self, layer: Element, gids: &GidMap) -> Result<Vec<Object>> {
        let mut objects = Vec::new();
        for element in layer.all("object") {
            let base = match element.attribute("template") {
                Some(written) => self.template(element, written).at(element)?,
                None => plain(),
            };
            let object = self.object(element, base, gids)?;
            let y = object.position[1];
            let object = self.with_its_tile(orientation::project(&self.map, object));
            self.importer.reserve_object(&object).at(element)?;
            objects.push((y, object));
        }
        if layer.attribute("draworder") != Some("index") {
            objects.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(objects.into_iter().map(|(_, object)| object).collect())
    }

    /// Tiled allows neither tiles nor templates here.
    pub fn collision_shapes(&mut self, group: Element) -> Result<Vec<Object>> {
        group.all("object").map(|element| self.object(element, plain(), &GidMap::default())).collect()
    }

    fn template(&mut self, reference: Element, written: &str) -> Result<Object> {
        let path = self.importer.refer(reference.path(), written)?;
        if !self.templates.contains_key(&path) {
            let template = element::with_root(self.importer.input, &path, "template", |root| {
                let gids = self.tilesets(root)?;
                let object = root.child("object").ok_or_else(|| root.error("the template has no object"))?;
                self.object(object, plain(), &gids)
            })?;
            self.templates.insert(path.clone(), template);
        }
        Ok(self.templates[&path].clone())
    }

    /// An object as its element gives it, with whatever that leaves out taken from `base`.
    fn object(&mut self, element: Element, base: Object, gids: &GidMap) -> Result<Object> {
        let shape = match element.optional("gid")? {
            Some(number) => {
                let cell = self.cell(gids, number, element, || "this object".to_owned());
                cell.tile().map(|_| Shape::Tile(cell, [0.0; 2]))
            }
            None => element.children().find_map(|child| shape(child).transpose()).transpose()?,
        };
        Ok(Object {
            id: element.optional("id")?.unwrap_or(0),
            name: element.attribute("name").map_or(base.name, |_| element.name()),
            class: element.class().unwrap_or(base.class),
            position: [element.number("x", 0.0)?, element.number("y", 0.0)?],
            size: [element.number("width", base.size[0])?, element.number("height", base.size[1])?],
            rotation: element.number("rotation", base.rotation)?,
            visible: element.flag("visible", base.visible)?,
            opacity: element.number("opacity", base.opacity)?.clamp(0.0, 1.0),
            shape: shape.unwrap_or(base.shape),
            properties: merged(base.properties.into_iter().chain(properties::of(element)?)),
        })
    }

    /// Gives a tile object what it inherits from its tile, and moves its position to its top left corner.
    fn with_its_tile(&self, object: Object) -> Object {
        let Shape::Tile(cell, _) = object.shape else { return object };
        let cart = &self.importer.builder.cart;
        let Some(tile) = cell.tile().map(|tile| &cart.tiles[tile]) else { return object };
        let fit = self.shared.object_fits[&tile.tileset];
        let image = tile.image.map(|image| &cart.unnamed_images[image as usize]);
        let own = image.map_or(tile.size, |image| [image.width, image.height]).map(f64::from);
        let room = [0, 1].map(|axis| if object.size[axis] == 0.0 { own[axis] } else { object.size[axis] });
        let size = fit.size_in(own, room);

        let is_isometric = matches!(self.map.orientation, Orientation::Isometric(_));
        let anchor = fit.anchor.unwrap_or([if is_isometric { 0.5 } else { 0.0 }, 1.0]);
        let corner = [0, 1].map(|axis| (room[axis] - size[axis]) / 2.0 - anchor[axis] * room[axis]);
        let middle = [0, 1].map(|axis| corner[axis] + size[axis] * (0.5 + fit.offset[axis] / own[axis]));
        let (sin, cos) = sin_cos(object.rotation);
        let turned =
            |[x, y]: [f64; 2]| [object.position[0] + x * cos - y * sin, object.position[1] + x * sin + y * cos];
        // Tiled draws an upright picture from the nearest whole pixel.
        let reach = if sin.abs() > cos.abs() { [size[1], size[0]] } else { size }.map(|side| side / 2.0);
        let middle = turned(middle);
        let snapped = [0, 1].map(|axis| (middle[axis] - reach[axis] + 0.5).floor() + reach[axis]);
        Object {
            class: if object.class.is_empty() { tile.class.clone() } else { object.class },
            position: turned(corner),
            size,
            shape: Shape::Tile(cell, if sin * cos == 0.0 { snapped } else { middle }),
            properties: merged(tile.properties.iter().cloned().chain(object.properties)),
            ..object
        }
    }
}

fn plain() -> Object {
    Object { visible: true, opacity: 1.0, ..Object::default() }
}

/// The same on every machine, and exact at quarter turns.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

fn shape(child: Element) -> Result<Option<Shape>> {
    let corners = || {
        let corner = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([parse_number(x)?, parse_number(y)?]));
        child.parsed("points", |points| points.split_whitespace().map(corner).collect()).map(Option::unwrap_or_default)
    };
    Ok(match child.tag() {
        "ellipse" => Some(Shape::Ellipse),
        "capsule" => Some(Shape::Capsule),
        "point" => Some(Shape::Point),
        "polygon" => Some(Shape::Polygon(corners()?)),
        "polyline" => Some(Shape::Polyline(corners()?)),
        "text" => Some(Shape::Text(child.text().to_owned())),
        _ => None,
    })
}
