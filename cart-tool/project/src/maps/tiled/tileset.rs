//! Tiled's tilesets, and the numbers by which a file names their tiles.

use std::collections::BTreeMap;

use anyhow::Result;
use everett_cart::Cart;
use everett_cart::limits::MAX_TILE_FRAMES;
use everett_cart::map::{Cell, Tile, Tileset};

use super::element::{self, Element};
use super::{Reader, automap, properties, tile_size};
use crate::Diagnostic;
use crate::art::{Bitmap, Rectangle};
use crate::diagnostic::Locate;

/// A file's tilesets, by the number of the first tile of each. Tiled's own are not imported.
#[derive(Default)]
pub struct GidMap(BTreeMap<u32, Option<u32>>);

/// How a tileset's tiles sit in the objects that show them.
#[derive(Clone, Copy)]
pub struct ObjectFit {
    /// Where in its box an object's position is, from 0 to 1 on each axis. None leaves it to the map.
    pub anchor: Option<[f64; 2]>,
    pub keeps_aspect: bool,
    /// In the tile's own pixels.
    pub offset: [f64; 2],
}

impl GidMap {
    pub fn tilesets(&self) -> impl Iterator<Item = u32> {
        self.0.values().flatten().copied()
    }

    /// None if no tileset has the tile.
    pub fn cell(&self, number: u32, cart: &Cart) -> Option<Cell> {
        let plain = number & !(Cell::FLIPS | Cell::TURN);
        if plain == 0 {
            return Some(Cell::default());
        }
        let (first, &tileset) = self.0.range(..=plain).next_back()?;
        Some(Cell::new(cart.find_tile(tileset? as usize, plain - first)?, number))
    }
}

impl Reader<'_, '_> {
    /// Imports the tilesets of a map or a template.
    pub fn tilesets(&mut self, root: Element) -> Result<GidMap> {
        let mut gids = GidMap::default();
        for element in root.all("tileset") {
            let tileset = match element.attribute("source") {
                Some(source) if automap::is_built_in(source) => None,
                Some(source) => Some(self.external_tileset(element, source).at(element)?),
                None => Some(self.tileset(element)?),
            };
            gids.0.insert(element.required("firstgid")?, tileset);
        }
        Ok(gids)
    }

    fn external_tileset(&mut self, reference: Element, source: &str) -> Result<u32> {
        let path = self.importer.refer(reference.path(), source)?;
        let (canonical, cell_size) = (self.importer.input.files.canonicalize(&path)?, self.map.cell_size);
        let known = |size| self.shared.tilesets.get(&(canonical.clone(), size));
        if let Some(&index) = known(None).or(known(Some(cell_size))) {
            return Ok(index);
        }
        element::with_root(self.importer.input, &path, "tileset", |root| {
            let index = self.tileset(root)?;
            self.shared.tilesets.insert((canonical, fills_cells(root).then_some(cell_size)), index);
            Ok(index)
        })
    }

    fn tileset(&mut self, root: Element) -> Result<u32> {
        let fit = object_fit(root)?;
        let mut entries = BTreeMap::new();
        for entry in root.all("tile") {
            entries.insert(entry.required::<u32>("id")?, entry);
        }
        let cart = &mut self.importer.builder.cart;
        let (index, first_tile) = (cart.tilesets.len() as u32, cart.tiles.len() as u32);
        let (name, class) = (root.name(), root.class().unwrap_or_default());
        cart.tilesets.push(Tileset { name, first_tile, tile_count: 0, class, properties: properties::of(root)? });
        self.shared.object_fits.insert(index, fit);

        if let Some(image) = root.child("image") {
            let (picture, palette) = self.image(image)?;
            for (id, rectangle) in (0..).zip(sheet_cells(root, &picture)?) {
                self.add_tile(root, index, id, &picture, rectangle, palette).at(image)?;
            }
        } else {
            for (&id, entry) in &entries {
                let Some(image) = entry.child("image") else { continue };
                let (picture, palette) = self.image(image)?;
                let rectangle = part(*entry, &picture)?;
                self.add_tile(root, index, id, &picture, rectangle, palette).at(image)?;
            }
        }
        for (id, entry) in entries {
            // Tiled keeps the entries of tiles that a smaller picture has lost.
            if let Some(tile) = self.importer.builder.cart.find_tile(index as usize, id) {
                self.describe_tile(entry, index, tile as usize)?;
            }
        }
        Ok(index)
    }

    /// The picture of an `<image>`, and its first palette.
    pub fn image(&mut self, image: Element) -> Result<(Bitmap, u16)> {
        let source: String = image.required("source")?;
        let mut picture = self.importer.read_picture(image.path(), &source).at(image)?;
        if let Some(key) = image.color("trans")? {
            picture = picture.keyed(key);
        }
        let palette = self.importer.builder.share_colors(&picture.colors).at(image)?;
        Ok((picture, palette))
    }

    fn add_tile(
        &mut self,
        root: Element,
        tileset: u32,
        id: u32,
        picture: &Bitmap,
        part: Rectangle,
        palette: u16,
    ) -> Result<()> {
        let fit = self.shared.object_fits[&tileset];
        let own = part.size.map(f64::from);
        let room = if fills_cells(root) { self.map.cell_size.map(f64::from) } else { own };
        let size = fit.size_in(own, room);
        let centring = [(room[0] - size[0]) / 2.0, (size[1] - room[1]) / 2.0];
        let offset = [0, 1].map(|axis| (fit.offset[axis] * size[axis] / own[axis] + centring[axis]).round() as i16);
        let size = size.map(|side| (side.round() as u16).max(1));
        let image = self.importer.builder.share_image(picture.cut(part, palette))?;
        self.importer.add_tile(Tile { tileset, id, image, size, offset, alpha: u8::MAX, ..Tile::default() })?;
        self.importer.builder.cart.tilesets[tileset as usize].tile_count += 1;
        Ok(())
    }

    fn describe_tile(&mut self, entry: Element, tileset: u32, tile: usize) -> Result<()> {
        let mut animation = Vec::new();
        for frame in entry.all("animation").flat_map(|animation| animation.all("frame")) {
            let shown = self.importer.builder.cart.find_tile(tileset as usize, frame.required("tileid")?);
            let Some(shown) = shown else {
                let id = self.importer.builder.cart.tiles[tile].id;
                let message = format!("tile {id} has frames that its tileset lacks, which were left out");
                self.importer.input.warn(Diagnostic::new(entry.path(), message));
                continue;
            };
            if animation.len() == MAX_TILE_FRAMES {
                return Err(frame.error(format!("a tile may have at most {MAX_TILE_FRAMES} frames")));
            }
            let duration = frame.required("duration")?;
            animation.push((shown, duration));
            // Tiled never leaves such a frame.
            if duration == 0 {
                break;
            }
        }
        let shapes = entry.child("objectgroup").map(|group| self.collision_shapes(group)).transpose()?;
        let tile = &mut self.importer.builder.cart.tiles[tile];
        (tile.animation, tile.shapes) = (animation, shapes.unwrap_or_default());
        (tile.class, tile.properties) = (entry.class().unwrap_or_default(), properties::of(entry)?);
        Ok(())
    }
}

impl ObjectFit {
    /// The size at which a picture is drawn in a box.
    pub fn size_in(&self, own: [f64; 2], room: [f64; 2]) -> [f64; 2] {
        let scale = (room[0] / own[0]).min(room[1] / own[1]);
        if self.keeps_aspect { own.map(|side| side * scale) } else { room }
    }
}

fn fills_cells(tileset: Element) -> bool {
    tileset.attribute("tilerendersize") == Some("grid")
}

fn object_fit(tileset: Element) -> Result<ObjectFit> {
    let anchor = tileset.parsed("objectalignment", |alignment| {
        let names = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
        let place = names.iter().position(|&name| name == alignment);
        let anchor = place.map(|place| [place % 3, place / 3].map(|halves| halves as f64 / 2.0));
        (anchor.is_some() || alignment == "unspecified").then_some(anchor)
    })?;
    let offset: [i16; 2] = match tileset.child("tileoffset") {
        Some(offset) => [offset.optional("x")?, offset.optional("y")?].map(Option::unwrap_or_default),
        None => [0; 2],
    };
    let keeps_aspect = tileset.attribute("fillmode") == Some("preserve-aspect-fit");
    Ok(ObjectFit { anchor: anchor.flatten(), keeps_aspect, offset: offset.map(f64::from) })
}

/// The tiles that fit in the picture as it is now, which Tiled too believes over the counts in the file.
fn sheet_cells(tileset: Element, picture: &Bitmap) -> Result<impl Iterator<Item = Rectangle> + use<>> {
    let size = tile_size(tileset)?;
    let [margin, spacing] =
        [tileset.optional::<u16>("margin")?, tileset.optional("spacing")?].map(|gap| usize::from(gap.unwrap_or(0)));
    let [lefts, tops] = [0, 1].map(|axis| {
        let (side, whole) = (usize::from(size[axis]), usize::from(picture.whole().size[axis]));
        (margin..(whole + 1).saturating_sub(side)).step_by(side + spacing)
    });
    Ok(tops.flat_map(move |top| lefts.clone().map(move |left| Rectangle { left, top, size })))
}

/// The part of its picture that a tile of a collection shows.
fn part(entry: Element, picture: &Bitmap) -> Result<Rectangle> {
    let [left, top] = [entry.optional::<u16>("x")?, entry.optional("y")?].map(|edge| edge.unwrap_or(0).into());
    let size = [entry.optional("width")?.unwrap_or(picture.width), entry.optional("height")?.unwrap_or(picture.height)];
    picture.clip(Rectangle { left, top, size }).ok_or_else(|| entry.error("the tile is outside its picture"))
}
