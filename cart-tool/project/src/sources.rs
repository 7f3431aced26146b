//! Finds the files of a source folder and names them, alike on every system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use super::art::{self, palette};
use super::{fonts, maps, sound};
use crate::input::Input;
use crate::{Diagnostic, Entry, Files};

/// Beside `cart.toml`. It is no part of the cart.
pub const LABEL: &str = "label.png";

/// Paths by their names in the cart.
pub type PathsByName = BTreeMap<String, PathBuf>;

/// The files of a source folder, by what they become.
#[derive(Default)]
pub struct Sources {
    pub manifest: Option<PathBuf>,
    pub code: PathsByName,
    /// Not yet [`PathsByName`], since one that turns out to belong to a map may share its name with a sprite.
    pub pictures: Vec<(String, PathBuf)>,
    pub palettes: PathsByName,
    pub fonts: PathsByName,
    pub maps: PathsByName,
    /// Tiled's projects and its `rules.txt` files, which say which maps are only automapping rules.
    pub rule_lists: Vec<PathBuf>,
    pub sounds: PathsByName,
    /// The other files in those folders, each with what to say if no map has a use for it either.
    others: Vec<(PathBuf, &'static str)>,
    pub data: PathsByName,
}

pub fn scan(input: &Input, dir: &Path) -> Result<Sources> {
    let mut sources = Sources::default();
    walk(input.files, dir, dir, &[], &mut |path| sources.add(dir, path))?;
    Ok(sources)
}

/// Visits the files below `folder` in the order of their names. `above` has the canonical paths of the way to it.
fn walk(
    files: &dyn Files,
    dir: &Path,
    folder: &Path,
    above: &[PathBuf],
    visit: &mut dyn FnMut(&Path) -> Result<()>,
) -> Result<()> {
    let unreadable = |path: &Path, cause| Diagnostic::about(path, format!("cannot be read: {cause}"));
    let canonical = files.canonicalize(folder).map_err(|cause| unreadable(folder, cause))?;
    ensure!(!above.contains(&canonical), Diagnostic::about(folder, "is a link to a folder that contains it"));
    let above = [above, &[canonical]].concat();
    let mut names = files.list(folder).map_err(|cause| unreadable(folder, cause))?;
    names.sort();
    for path in names.iter().map(|name| folder.join(name)).filter(|path| !is_left_out(files, dir, path)) {
        match files.entry(&path).map_err(|cause| unreadable(&path, cause))? {
            Entry::File(_) => visit(&path)?,
            Entry::Folder => walk(files, dir, &path, &above, visit)?,
            Entry::Other => {}
        }
    }
    Ok(())
}

/// Whether a file or folder in the source folder `dir` is no part of the game, with all that it holds.
pub fn is_left_out(files: &dyn Files, dir: &Path, path: &Path) -> bool {
    let Ok(relative) = path.strip_prefix(dir) else { return false };
    let is_hidden = relative.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    // LDtk keeps old copies of NAME.ldtk in NAME/backups, or in any folder that the project names.
    let is_backups = path.ends_with("backups")
        && path.parent().is_some_and(|dir| files.entry(&dir.with_added_extension("ldtk")).is_ok())
        || is_ldtk_backup(files, path);
    is_hidden || is_backups || relative.as_os_str().eq_ignore_ascii_case("tests")
}

/// Each backup is a folder with a copy of the project, named as `ID_2026-01-31_23-59-59`, and `_crash` after a crash.
fn is_ldtk_backup(files: &dyn Files, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let shape: Vec<u8> = name.iter().map(|byte| if byte.is_ascii_digit() { b'0' } else { *byte }).collect();
    let is_dated = shape.windows(20).any(|part| part == b"_0000-00-00_00-00-00");
    is_dated && files.list(path).is_ok_and(|names| names.iter().any(|name| extension(name.as_ref()) == "ldtk"))
}

/// Whether a PNG at the absolute `path`, which need not exist, would be read by a build of the source folder `dir`.
pub fn is_picture_source(files: &dyn Files, dir: &Path, path: &Path) -> bool {
    let Ok(dir) = files.canonicalize(dir) else { return false };
    let is_in_dir =
        |path: &Path| path.parent().is_some_and(|parent| files.canonicalize(parent).is_ok_and(|it| it == dir));
    path.ancestors().any(|path| [LABEL, "art", "palettes"].iter().any(|name| is_named(path, name)) && is_in_dir(path))
}

/// Whatever the letter case.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

impl Sources {
    fn add(&mut self, dir: &Path, path: &Path) -> Result<()> {
        let relative = path.strip_prefix(dir)?;
        let extension = extension(path);
        let mut parts = relative.components();
        let folder = parts.next().map(|part| part.as_os_str().to_string_lossy().to_lowercase()).unwrap_or_default();

        if folder == "data" && !parts.as_path().as_os_str().is_empty() {
            // With an extension to drop, the name keeps its own.
            let name = name_of(&parts.as_path().with_added_extension("file"))?;
            insert(&mut self.data, format!("{}{name}", everett_cart::DATA_FOLDER), path)?;
        }
        if relative.as_os_str().eq_ignore_ascii_case("cart.toml") {
            if let Some(other) = self.manifest.replace(path.to_owned()) {
                bail!(both(&other, path, "the game's cart.toml: remove one"));
            }
        } else if extension == "tiled-project" || folder == "maps" && is_named(path, "rules.txt") {
            self.rule_lists.push(path.to_owned());
        } else if extension == "lua" {
            insert(&mut self.code, name_of(relative)? + ".lua", path)?;
        } else {
            let name = || name_of(parts.as_path());
            match (folder.as_str(), extension.as_str()) {
                ("art", kind) if art::EXTENSIONS.contains(&kind) => self.pictures.push((name()?, path.to_owned())),
                ("art" | "palettes", kind) if palette::TEXT_EXTENSIONS.contains(&kind) => {
                    insert(&mut self.palettes, name()?, path)?;
                }
                ("palettes", "png") => insert(&mut self.palettes, name()?, path)?,
                ("fonts", kind) if fonts::EXTENSIONS.contains(&kind) => insert(&mut self.fonts, name()?, path)?,
                ("maps", kind) if maps::EXTENSIONS.contains(&kind) => self.add_map(name()?, path)?,
                ("sound", kind) if sound::EXTENSIONS.contains(&kind) => insert(&mut self.sounds, name()?, path)?,
                _ if parts.as_path().as_os_str().is_empty() || is_housekeeping(path) => {}
                (folder, kind) => self.others.extend(reason_to_leave_out(folder, kind).map(|it| (path.to_owned(), it))),
            }
        }
        Ok(())
    }

    /// Tiled exports a map as JSON beside the original, which comes later in the order of names.
    fn add_map(&mut self, name: String, path: &Path) -> Result<()> {
        // Tiled exports beside its own file, and those exports come before it in the folder.
        let is_export = |other: &PathBuf| {
            matches!((extension(other).as_str(), extension(path).as_str()), ("tmj", "tmx") | ("csv", "tmx" | "tmj"))
        };
        if self.maps.get(&name).is_some_and(is_export) {
            let reason = if extension(path) == "tmx" {
                "the .tmx of the same name is used"
            } else {
                "the .tmj of the same name is used"
            };
            self.others.extend(self.maps.remove(&name).map(|export| (export, reason)));
        }
        insert(&mut self.maps, name, path)
    }

    /// `of_maps` has the canonical paths of the files that maps refer to.
    pub fn warn_of_unused(&self, input: &Input, of_maps: &BTreeSet<PathBuf>) {
        for (path, reason) in &self.others {
            if !input.files.canonicalize(path).is_ok_and(|path| of_maps.contains(&path)) {
                input.warn(Diagnostic::about(path, format!("was left out: {reason}")));
            }
        }
    }
}

/// What Windows and the map editors leave beside a maker's files.
fn is_housekeeping(path: &Path) -> bool {
    ["Thumbs.db", "desktop.ini"].iter().any(|name| is_named(path, name)) || extension(path) == "tiled-session"
}

/// None if the folder is not one for assets.
fn reason_to_leave_out(folder: &str, extension: &str) -> Option<&'static str> {
    Some(match (folder, extension) {
        ("art" | "palettes" | "maps" | "sound", "tsx" | "tsj" | "tx" | "tj" | "ldtkl") => "no map uses it",
        ("maps", kind) if art::EXTENSIONS.contains(&kind) => "no map uses it, and sprites go in art/",
        ("maps", "json") => "no map uses it, and a map in JSON must end in .tmj or .ldtk",
        ("maps", _) => "a map must be a .tmx, .tmj, .ldtk or .csv file",
        ("art", kind) if fonts::EXTENSIONS.contains(&kind) => "font files go in fonts/",
        // A font comes with its licence.
        ("fonts", "" | "txt" | "md" | "html" | "pdf") => return None,
        ("fonts", kind) if art::EXTENSIONS.contains(&kind) => "a picture of a font's glyphs goes in art/",
        ("fonts", _) => "a font must be a .ttf, .otf, .ttc or .bdf file",
        ("art", _) => "art must be PNG, GIF or Aseprite",
        ("palettes", _) => "a palette must be .hex, .gpl or .png",
        ("sound", _) => "a sound must be WAV, FLAC, OGG, MP3, MOD, XM, S3M, IT or MML",
        _ => return None,
    })
}

/// Whether a source folder has a use for files with this [`extension`].
pub fn is_source_kind(extension: &str) -> bool {
    [
        &["lua", "toml", "tsx", "tsj", "tx", "tj", "ldtkl"][..],
        &art::EXTENSIONS,
        &palette::TEXT_EXTENSIONS,
        &fonts::EXTENSIONS,
        &maps::EXTENSIONS,
        sound::EXTENSIONS,
    ]
    .iter()
    .any(|kinds| kinds.contains(&extension))
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A relative path less its extension, with `/` between its parts.
fn name_of(relative: &Path) -> Result<String> {
    let stem = relative.with_extension("");
    let parts: Option<Vec<&str>> = stem.iter().map(|part| part.to_str()).collect();
    let parts = parts.with_context(|| format!("the name of {} is not UTF-8", relative.display()))?;
    Ok(to_nfc(&parts.join("/")))
}

/// macOS may store `é` as `e` and an accent, where a keyboard types one character.
pub fn to_nfc(name: &str) -> String {
    name.nfc().collect()
}

pub fn insert(named: &mut PathsByName, name: String, path: &Path) -> Result<()> {
    if let Some(other) = named.get(&name) {
        bail!(both(other, path, &format!("named {name:?}: rename one")));
    }
    named.insert(name, path.to_owned());
    Ok(())
}

/// The error for two files that cannot both be what they are.
pub fn both(one: &Path, other: &Path, what: &str) -> Diagnostic {
    Diagnostic::about(one, format!("and {} are both {what}", other.display()))
}
