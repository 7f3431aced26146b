//! A game as its maker thinks of it, and the ways to add to it, rename and delete.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::Array;

use super::history::Contents;
use super::{Changes, FileMap, Version, Workspace, version_of};
use crate::documents::picture::Picture;
use crate::documents::text::Text;
use crate::documents::{Document, map, tileset};
use crate::host::numbered;
use crate::{paths, templates};

pub(super) const MANIFEST: &str = "cart.toml";
const MAIN: &str = everett_cart::MAIN_SOURCE;
/// The picture that a game's first map gets its tiles from.
const TILES: &str = "art/tiles.png";

/// The attributes by which Tiled's files name other files.
const REFERENCES: [&str; 2] = ["source", "template"];

/// Something that an editor shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Asset {
    /// The game as a whole.
    Project,
    /// A file, by its path.
    File(String),
    /// A `[sound.NAME]` table with a preset.
    Effect(String),
}

/// A heading in the list of assets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Kind {
    Code,
    Sprite,
    Map,
    Effect,
    Music,
    Other,
}

impl Asset {
    /// The file that holds it.
    pub fn path(&self) -> &str {
        if let Self::File(path) = self { path } else { MANIFEST }
    }

    /// Where it is listed.
    pub fn kind(&self) -> Kind {
        match (self, paths::top_folder(self.path()).as_str(), paths::extension(self.path()).as_str()) {
            (Self::Effect(_), ..) => Kind::Effect,
            (_, _, "lua") => Kind::Code,
            (_, "art" | "maps", "png" | "gif" | "ase" | "aseprite") => Kind::Sprite,
            (_, "maps", "tmx" | "tmj" | "ldtk" | "csv") => Kind::Map,
            (_, "sound", kind) if everett_project::editing::SOUND_EXTENSIONS.contains(&kind) => Kind::Music,
            _ => Kind::Other,
        }
    }

    /// What the game calls it, or else its path.
    pub fn name(&self) -> &str {
        match (self, self.kind()) {
            (Self::Project, _) => "Project",
            (Self::Effect(name), _) | (Self::File(name), Kind::Code | Kind::Other) => name,
            (Self::File(path), _) => paths::asset_name(path),
        }
    }

    /// The part of its name that renaming changes.
    pub fn stem(&self) -> &str {
        if matches!(self.kind(), Kind::Code | Kind::Other) {
            paths::without_extension(self.name())
        } else {
            self.name()
        }
    }

    /// Whether a game cannot do without it.
    pub fn is_essential(&self) -> bool {
        !matches!(self, Self::Effect(_)) && [MAIN, MANIFEST].iter().any(|name| self.path().eq_ignore_ascii_case(name))
    }

    /// The kinds of table in `cart.toml` that may have its name.
    fn tables(&self) -> &'static [&'static str] {
        match (self.kind(), paths::top_folder(self.path()).as_str()) {
            (Kind::Effect | Kind::Music, _) => &["sound"],
            (Kind::Sprite, "art") => &["art", "font"],
            (Kind::Other, "art" | "palettes") => &["palette"],
            (Kind::Other, "fonts") => &["font"],
            _ => &[],
        }
    }

    fn table_name(&self) -> &str {
        if let Self::File(path) = self { paths::asset_name(path) } else { self.name() }
    }
}

/// The folder that a file from elsewhere belongs in.
fn home_of(file_name: &str) -> Option<&'static str> {
    Some(match paths::extension(file_name).as_str() {
        "lua" => "",
        "png" | "gif" | "ase" | "aseprite" => "art/",
        "hex" | "gpl" => "palettes/",
        "tmx" | "tsx" | "tx" | "tmj" | "tsj" | "ldtk" => "maps/",
        "ttf" | "otf" | "bdf" => "fonts/",
        "json" | "txt" | "csv" => "data/",
        kind if everett_project::editing::SOUND_EXTENSIONS.contains(&kind) => "sound/",
        _ => return None,
    })
}

fn fresh(changes: Changes) -> impl Iterator<Item = (String, Contents)> {
    changes.into_iter().map(|(path, it)| (path, it.map(|document| Arc::new(Version { document, source: None }))))
}

impl Workspace {
    /// All of them but the project, by kind and then by name, with `main.lua` first. Tests are the project's.
    pub fn assets(&mut self) -> Vec<Asset> {
        let is_listed =
            |path: &&String| !["tests", "captures", crate::host::EXPORTS].contains(&paths::top_folder(path).as_str());
        let mut assets = Vec::from_iter(self.paths.iter().filter(is_listed).cloned().map(Asset::File));
        if let Ok(manifest) = self.manifest() {
            let effects =
                manifest.keys(&["sound"]).into_iter().filter(|name| manifest.get(&["sound", name, "preset"]).is_some());
            assets.extend(effects.map(Asset::Effect));
        }
        assets.sort_by_cached_key(|asset| (asset.kind(), !asset.is_essential(), asset.name().to_lowercase()));
        assets
    }

    /// Refuses a name that something of the same sort has, in any letter case. Effects and music share their names.
    fn check_is_free(&mut self, asset: &Asset) -> Result<()> {
        let key = |asset: &Asset| {
            (if asset.kind() == Kind::Music { Kind::Effect } else { asset.kind() }, asset.name().to_lowercase())
        };
        let is_taken = self.assets().iter().any(|other| key(other) == key(asset));
        ensure!(
            !is_taken && (matches!(asset, Asset::Effect(_)) || self.find(asset.path()).is_none()),
            "The name {} is taken.",
            asset.name()
        );
        Ok(())
    }

    /// Adds an asset. `size` is a sprite's pixels or a map's cells.
    pub fn create(&mut self, kind: Kind, name: &str, size: [i32; 2], tile_size: i32) -> Result<Asset> {
        paths::check_name(name)?;
        let asset = match kind {
            Kind::Code | Kind::Other => Asset::File(format!("{}.lua", name.strip_suffix(".lua").unwrap_or(name))),
            Kind::Sprite => Asset::File(format!("art/{name}.png")),
            Kind::Map => Asset::File(format!("maps/{name}.tmx")),
            Kind::Music => Asset::File(format!("sound/{name}.mml")),
            Kind::Effect => Asset::Effect(name.into()),
        };
        self.check_is_free(&asset)?;
        let file = |document: Document| vec![(asset.path().to_owned(), Some(document))];
        let changes = match kind {
            Kind::Code | Kind::Other => file(Text::default().into()),
            Kind::Sprite => file(Picture::new(size).into()),
            Kind::Music => file(Text::new(templates::TUNE).into()),
            Kind::Effect => {
                let preset = everett_project::editing::PRESETS.into_iter().find(|preset| name.contains(preset));
                self.change_manifest(|manifest| manifest.set(&["sound", name, "preset"], preset.unwrap_or("blip")))?
            }
            Kind::Map => self.new_map(asset.path(), size, tile_size)?,
        };
        self.commit(&asset, &format!("Add {}", asset.name()), fresh(changes).collect(), false, true)?;
        Ok(asset)
    }

    /// It comes with tiles to paint with, of which the first row is solid.
    fn new_map(&mut self, path: &str, size: [i32; 2], tile_size: i32) -> Result<Changes> {
        let (mut map, mut changes) = (map::new([1, 1], tile_size), Vec::new());
        map::resize(&mut map.root, size)?;
        let (tiles, found) = (self.find(TILES).unwrap_or(TILES.into()), self.picture(TILES));
        let is_new = self.check_is_free(&Asset::File(tiles.clone())).is_ok();
        let picture = found.or_else(|| is_new.then(|| templates::tiles(tile_size)));
        if let Some(picture) = picture.filter(|it| it.pixels.size().iter().all(|&side| side >= tile_size)) {
            tileset::add(&mut map.root, 1, "tiles", &paths::relative(path, &tiles), picture.pixels.size());
            if let Some(tileset) = map.root.at_mut(&[0]) {
                (0..templates::SOLID_TILES).filter(|_| is_new).for_each(|id| tileset::set_solid(tileset, id, true));
            }
            if is_new {
                changes = self.change_manifest(|it| {
                    it.set(&["art", "tiles", "grid"], Array::from_iter([i64::from(tile_size); 2]))
                })?;
                changes.push((tiles, Some(picture.into())));
            }
        }
        changes.push((path.into(), Some(map.into())));
        Ok(changes)
    }

    /// Where a map or a tileset looks for a file of this name, if one does.
    fn place_in_maps(&mut self, file_name: &str) -> Option<String> {
        let mut places = Vec::new();
        for path in self.tiled_files() {
            let Some(mut xml) = self.xml(&path) else { continue };
            xml.root.visit_mut(&mut |element| {
                places.extend(REFERENCES.iter().filter_map(|name| Some(paths::resolve(&path, element.get(name)?))));
            });
        }
        let is_it = |place: &String| paths::file_name(place).to_lowercase() == file_name.to_lowercase();
        places.into_iter().filter(is_it).find(|place| paths::is_visible(place))
    }

    /// Adds a file from elsewhere, byte for byte. It replaces a file of the same name, and then gives true.
    pub fn import(&mut self, file_name: &str, bytes: Vec<u8>) -> Result<(Asset, bool)> {
        ensure!(paths::extension(file_name) != "zip", "To import a game, drop its zip on the first screen.");
        let folder = home_of(file_name).with_context(|| format!("A game has no use for {file_name}."))?;
        paths::check_name(file_name)?;
        let place = self.place_in_maps(file_name);
        let old = self.find(&place.clone().unwrap_or(format!("{folder}{file_name}")));
        let asset = match old.clone().or(place) {
            Some(path) => Asset::File(path),
            None => {
                // Another kind of file may have the same name in the game.
                let (stem, extension) = file_name.split_at(paths::without_extension(file_name).len());
                let mut assets = numbered(stem).map(|stem| Asset::File(format!("{folder}{stem}{extension}")));
                assets.find(|asset| self.check_is_free(asset).is_ok()).expect("some number is free")
            }
        };
        self.keep_as_it_is(asset.path())?;
        let contents = vec![(asset.path().to_owned(), version_of(asset.path(), Some(bytes)))];
        self.commit(&asset, &format!("Add {}", asset.name()), contents, false, true)?;
        Ok((asset, old.is_some()))
    }

    /// Adds or replaces files that belong to the project as a whole, such as a test's.
    pub fn add_files(&mut self, label: &str, files: FileMap) -> Result<()> {
        let contents = files.into_iter().map(|(path, bytes)| (path.clone(), version_of(&path, Some(bytes))));
        self.commit(&Asset::Project, label, contents.collect(), false, true)
    }

    fn tiled_files(&self) -> Vec<String> {
        self.paths.iter().filter(|path| ["tmx", "tsx", "tx"].contains(&&*paths::extension(path))).cloned().collect()
    }

    /// The pictures that are named in a Tiled file, and the tilesets, follow a file that is renamed.
    fn redirect(&mut self, old: &str, new: &str) -> Changes {
        let tiled = self.tiled_files();
        let redirect = |path: String| {
            let (mut xml, mut has_changed) = (self.xml(&path)?, false);
            xml.root.visit_mut(&mut |element| {
                for name in REFERENCES {
                    if element
                        .get(name)
                        .is_some_and(|it| paths::resolve(&path, it).to_lowercase() == old.to_lowercase())
                    {
                        element.set(name, paths::relative(&path, new));
                        has_changed = true;
                    }
                }
            });
            has_changed.then(|| (path, Some(xml.into())))
        };
        tiled.into_iter().filter(|path| path != old).filter_map(redirect).collect()
    }

    /// Gives an asset another [stem](Asset::stem). Its table and the maps that use it follow; the code does not.
    pub fn rename(&mut self, asset: &Asset, stem: &str) -> Result<Asset> {
        ensure!(!asset.is_essential(), "A game needs {} under that name.", asset.name());
        paths::check_name(stem)?;
        let renamed = match asset {
            Asset::File(path) => {
                let (rest, extension) = path.split_at(paths::without_extension(path).len());
                Asset::File([&rest[..rest.len() - asset.stem().len()], stem, extension].concat())
            }
            _ => Asset::Effect(stem.into()),
        };
        self.check_is_free(&renamed)?;
        let has_references = asset.kind() == Kind::Map || ["tsx", "tx"].contains(&&*paths::extension(asset.path()));
        if has_references && paths::folder(asset.path()) != paths::folder(renamed.path()) {
            bail!("It finds its pictures from the folder that it is in, so it must stay there.");
        }
        let (old, new) = (asset.table_name(), renamed.table_name());
        let mut contents = Vec::from_iter(fresh(
            self.change_manifest(|it| asset.tables().iter().for_each(|kind| it.rename(kind, old, new)))?,
        ));
        if let (Asset::File(old), Asset::File(new)) = (asset, &renamed) {
            contents.extend([(new.clone(), Some(self.get(old)?)), (old.clone(), None)]);
            contents.extend(fresh(self.redirect(old, new)));
        }
        self.commit(asset, &format!("Rename {}", asset.name()), contents, false, true)?;
        Ok(renamed)
    }

    /// Takes out an asset and its table.
    pub fn delete(&mut self, asset: &Asset) -> Result<()> {
        ensure!(!asset.is_essential(), "A game needs {}.", asset.name());
        let name = asset.table_name();
        let mut changes = self.change_manifest(|it| asset.tables().iter().for_each(|kind| it.remove(&[kind, name])))?;
        // The table must outlast the history, as a deleted file does.
        changes.iter().try_for_each(|(manifest, _)| self.keep_as_it_is(manifest))?;
        if let Asset::File(path) = asset {
            changes.push((path.clone(), None));
        }
        self.commit(asset, &format!("Delete {}", asset.name()), fresh(changes).collect(), false, true)
    }
}
