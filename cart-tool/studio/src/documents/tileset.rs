//! What can be done to a Tiled tileset, in a map or in a file of its own.

use super::grid::Area;
use super::map;
use super::xml::Element;

/// How a tileset's picture is cut up.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Of a tile, in pixels.
    pub tile_size: [i32; 2],
    /// How many tiles lie side by side.
    pub columns: u32,
    /// How many there are.
    pub count: u32,
    margin: i32,
    spacing: i32,
}

impl Layout {
    /// The picture's real size decides, as it does in Tiled and in the build.
    pub fn of(tileset: &Element, picture_size: [i32; 2]) -> Self {
        let [margin, spacing] = ["margin", "spacing"].map(|name| tileset.number(name).unwrap_or(0).clamp(0, 1 << 12));
        let tile_size = map::tile_size(tileset);
        let [columns, rows] =
            [0, 1].map(|axis| ((picture_size[axis] - margin + spacing) / (tile_size[axis] + spacing)).max(0) as u32);
        Self { tile_size, columns: columns.max(1), count: columns * rows, margin, spacing }
    }

    /// Where a tile is in the picture.
    pub fn area(&self, id: u32) -> Area {
        let cell = [id % self.columns, id / self.columns];
        Area {
            origin: [0, 1].map(|axis| self.margin + cell[axis] as i32 * (self.tile_size[axis] + self.spacing)),
            size: self.tile_size,
        }
    }
}

/// Adds a tileset that is cut from a picture into the map's cells. It goes after the others and before the layers.
pub fn add(map: &mut Element, first: u32, name: &str, source: &str, picture_size: [i32; 2]) {
    let [width, height] = map::tile_size(map);
    let tileset = Element::new("tileset")
        .with("firstgid", first)
        .with("name", name)
        .with("tilewidth", width)
        .with("tileheight", height);
    let mut tileset = tileset.with_child(Element::new("image").with("source", source));
    set_picture_size(&mut tileset, picture_size);
    let last = map.children().rposition(|child| ["tileset", "properties", "editorsettings"].contains(&&*child.name));
    map.insert(last.map_or(0, |last| last + 1), tileset);
}

/// Brings what a tileset says of its picture up to date.
pub fn set_picture_size(tileset: &mut Element, size: [i32; 2]) {
    let layout = Layout::of(tileset, size);
    tileset.set("tilecount", layout.count);
    tileset.set("columns", layout.columns);
    if let Some(image) = tileset.position("image").and_then(|index| tileset.at_mut(&[index])) {
        image.set("width", size[0]);
        image.set("height", size[1]);
    }
}

/// A tile's own tag, which most tiles lack.
pub fn tile(tileset: &Element, id: u32) -> Option<&Element> {
    tileset.children().find(|tile| tile.name == "tile" && tile.number("id") == Some(id))
}

/// Whether `collide.map` takes a tile to be solid.
pub fn is_solid(tile: &Element) -> bool {
    let has_property =
        map::properties(tile).any(|it| it.get("name") == Some("solid") && it.get("value") == Some("true"));
    has_property || tile.get("type").or(tile.get("class")) == Some("solid")
}

/// Changes a tile's tag. It is made if it is missing, and taken out if it ends up saying nothing.
pub fn change_tile(tileset: &mut Element, id: u32, change: impl FnOnce(&mut Element)) {
    let is_before =
        |child: &Element| child.name != "wangsets" && (child.name != "tile" || child.number("id") < Some(id));
    let found = tileset.children().position(|child| child.name == "tile" && child.number("id") == Some(id));
    let index = found.unwrap_or_else(|| {
        let index = tileset.children().take_while(|child| is_before(child)).count();
        tileset.insert(index, Element::new("tile").with("id", id));
        index
    });
    let Some(tile) = tileset.at_mut(&[index]) else { return };
    change(tile);
    if tile.children().len() == 0 && tile.attribute_count() == 1 {
        tileset.remove(index);
    }
}

/// Marks a tile solid, or takes the mark off.
pub fn set_solid(tileset: &mut Element, id: u32, solid: bool) {
    change_tile(tileset, id, |tile| {
        if is_solid(tile) != solid {
            map::set_property(tile, "solid", solid.then_some(("bool", "true")));
            for name in ["type", "class"] {
                if tile.get(name) == Some("solid") {
                    tile.set_unless(name, "", "");
                }
            }
        }
    });
}
