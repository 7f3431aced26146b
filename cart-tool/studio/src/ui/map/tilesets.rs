//! A map's tilesets, with their pictures found and ready to draw.

use std::collections::BTreeSet;

use egui::{Context, Vec2, vec2};

use super::Draft;
use crate::documents::grid::Area;
use crate::documents::map::TILE_BITS;
use crate::documents::picture::Picture;
use crate::documents::tileset::{self, Layout};
use crate::documents::xml::{Element, Xml};
use crate::paths;
use crate::ui::shared::Shared;
use crate::ui::textures::Art;

pub struct Image {
    pub path: String,
    pub picture: Picture,
    pub art: Art,
}

pub struct Tileset {
    pub first: u32,
    pub element: Element,
    /// How far its tiles are drawn from their cells.
    pub offset: Vec2,
    pub solid: BTreeSet<u32>,
    /// The picture that it is cut from.
    pub sheet: Option<(Image, Layout)>,
    /// Or else each tile's own, in the order of their ids.
    collection: Vec<(u32, Image)>,
    /// Its place among the map's children.
    index: usize,
    /// If it has one of its own.
    file: Option<(String, Xml)>,
}

pub struct Tilesets(pub Vec<Tileset>);

impl Image {
    /// The picture of an element that has an `image` in it.
    pub fn of(context: &Context, shared: &mut Shared, file: &str, element: &Element) -> Option<Self> {
        let (image, workspace) = (element.child("image")?, &mut shared.workspace);
        let path = paths::resolve(file, image.get("source")?);
        let path = workspace.find(&path).unwrap_or(path);
        let mut picture = workspace.picture(&path)?;
        let key = image.get("trans").and_then(|text| u32::from_str_radix(text.trim_start_matches('#'), 16).ok());
        picture
            .palette
            .iter_mut()
            .filter(|color| Some(u32::from_be_bytes(**color) >> 8) == key)
            .for_each(|color| color[3] = 0);
        Some(Self { art: shared.textures.art(context, &format!("{path} {key:?}"), &picture), picture, path })
    }

    pub fn area(&self) -> Area {
        Area { origin: [0, 0], size: self.picture.size() }
    }
}

impl Tileset {
    fn load(context: &Context, shared: &mut Shared, map_path: &str, index: usize, reference: &Element) -> Self {
        let file = reference.get("source").map(|source| paths::resolve(map_path, source)).and_then(|path| {
            let path = shared.workspace.find(&path).unwrap_or(path);
            Some((path.clone(), shared.workspace.xml(&path)?))
        });
        let (path, element) = file.as_ref().map_or((map_path, reference), |(path, xml)| (path, &xml.root));
        let tiles = || {
            element
                .children()
                .filter(|child| child.name == "tile")
                .filter_map(|tile| Some((tile.number::<u32>("id")?, tile)))
        };
        let mut collection =
            Vec::from_iter(tiles().filter_map(|(id, tile)| Some((id, Image::of(context, shared, path, tile)?))));
        collection.sort_by_key(|&(id, _)| id);
        let sheet =
            Image::of(context, shared, path, element).map(|image| (Layout::of(element, image.picture.size()), image));
        let offset = |name| element.child("tileoffset").and_then(|offset| offset.number(name)).unwrap_or(0.0);
        Self {
            first: reference.number("firstgid").unwrap_or(1),
            offset: vec2(offset("x"), offset("y")),
            solid: tiles().filter(|(_, tile)| tileset::is_solid(tile)).map(|(id, _)| id).collect(),
            sheet: sheet.map(|(layout, image)| (image, layout)),
            element: element.clone(),
            collection,
            index,
            file,
        }
    }

    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.sheet.iter().map(|(image, _)| image).chain(self.collection.iter().map(|(_, image)| image))
    }

    /// How many numbers it takes.
    pub fn count(&self) -> u32 {
        let found = self
            .sheet
            .as_ref()
            .map(|(_, layout)| layout.count)
            .or(self.collection.last().map(|(id, _)| id.saturating_add(1)));
        found.or(self.element.number("tilecount")).unwrap_or(0).min(1 << 24)
    }

    pub fn columns(&self) -> u32 {
        self.sheet.as_ref().map_or(6, |(_, layout)| layout.columns)
    }

    pub fn tile(&self, id: u32) -> Option<(&Image, Area)> {
        match &self.sheet {
            Some((image, layout)) => (id < layout.count).then(|| (image, layout.area(id))),
            None => {
                let (_, image) = &self.collection[self.collection.binary_search_by_key(&id, |&(id, _)| id).ok()?];
                Some((image, image.area()))
            }
        }
    }

    /// Changes it, in the map or in its own file.
    pub fn change(&self, draft: &mut Draft, label: &'static str, change: impl FnOnce(&mut Element)) {
        match self.file.clone() {
            Some((path, mut xml)) => {
                change(&mut xml.root);
                draft.label = label;
                draft.others.push((path, Some(xml.into())));
            }
            None => draft.change_at(label, &[self.index], change),
        }
    }
}

impl Tilesets {
    pub fn load(context: &Context, shared: &mut Shared, path: &str, map: &Element) -> Self {
        let references = map.children().enumerate().filter(|(_, child)| child.name == "tileset");
        let mut all =
            Vec::from_iter(references.map(|(index, reference)| Tileset::load(context, shared, path, index, reference)));
        all.sort_by_key(|tileset| tileset.first);
        Self(all)
    }

    /// A cell's tileset, and its tile's id there.
    pub fn find(&self, cell: u32) -> Option<(&Tileset, u32)> {
        let number = Some(cell & TILE_BITS).filter(|&number| number > 0)?;
        self.0.iter().rfind(|tileset| tileset.first <= number).map(|tileset| (tileset, number - tileset.first))
    }

    /// The first number that no tileset takes.
    pub fn next_first(&self) -> u32 {
        self.0.last().map_or(1, |last| last.first.saturating_add(last.count().max(1)))
    }

    /// Notes in the map any picture that has changed its size.
    pub fn refresh(&self, map: &mut Element) {
        for tileset in self.0.iter().filter(|tileset| tileset.file.is_none()) {
            let Some((image, layout)) = &tileset.sheet else { continue };
            let is_stale = tileset.element.number("tilecount").is_some_and(|count: u32| count != layout.count);
            if let Some(element) =
                map.at_mut(&[tileset.index]).filter(|it| is_stale && it.number("firstgid") == Some(tileset.first))
            {
                tileset::set_picture_size(element, image.picture.size());
            }
        }
    }
}
