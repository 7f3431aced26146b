//! Finds the files of a source folder and names them, alike on every system.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use super::art::{self, palette};
use super::{maps, sound};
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
    pub maps: PathsByName,
    pub sounds: PathsByName,
}

pub fn scan(input: &Input, dir: &Path) -> Result<Sources> {
    let mut sources = Sources::default();
    walk(input.files, dir, dir, &[], &mut |path| sources.add(input, dir, path))?;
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
    // LDtk keeps old copies of NAME.ldtk in NAME/backups.
    let is_backups = path.ends_with("backups")
        && path.parent().is_some_and(|dir| files.entry(&dir.with_added_extension("ldtk")).is_ok());
    is_hidden || is_backups || relative.as_os_str().eq_ignore_ascii_case("tests")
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
    fn add(&mut self, input: &Input, dir: &Path, path: &Path) -> Result<()> {
        let relative = path.strip_prefix(dir)?;
        let extension = extension(path);
        let mut parts = relative.components();
        let folder = parts.next().map(|part| part.as_os_str().to_string_lossy().to_lowercase()).unwrap_or_default();

        if relative.as_os_str().eq_ignore_ascii_case("cart.toml") {
            if let Some(other) = self.manifest.replace(path.to_owned()) {
                bail!(both(&other, path, "the game's cart.toml: remove one"));
            }
        } else if extension == "lua" {
            insert(&mut self.code, name_of(relative)? + ".lua", path)?;
        } else {
            let name = || name_of(parts.as_path());
            let leave_out = |reason| input.warn(Diagnostic::about(path, format!("was left out: {reason}")));
            match (folder.as_str(), extension.as_str()) {
                ("art", kind) if art::EXTENSIONS.contains(&kind) => self.pictures.push((name()?, path.to_owned())),
                ("art" | "palettes", kind) if palette::TEXT_EXTENSIONS.contains(&kind) => {
                    insert(&mut self.palettes, name()?, path)?;
                }
                ("palettes", "png") => insert(&mut self.palettes, name()?, path)?,
                ("maps", kind) if maps::EXTENSIONS.contains(&kind) => insert(&mut self.maps, name()?, path)?,
                ("sound", kind) if sound::EXTENSIONS.contains(&kind) => insert(&mut self.sounds, name()?, path)?,
                // Files that a maker may expect to work. Others, such as notes or Thumbs.db, are passed over quietly.
                ("art", "bmp" | "jpeg" | "jpg" | "tga" | "webp") => leave_out("art must be PNG, GIF or Aseprite"),
                ("palettes", "pal" | "act" | "ase" | "aseprite") => leave_out("a palette must be .hex, .gpl or .png"),
                ("sound", "aac" | "aif" | "aiff" | "m4a" | "mid" | "midi" | "opus" | "wma") => {
                    leave_out("save it as WAV, FLAC, OGG or MP3")
                }
                ("maps", "tmj") => leave_out("save it from Tiled as .tmx"),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether a source folder has a use for files with this [`extension`].
pub fn is_source_kind(extension: &str) -> bool {
    [
        &["lua", "toml", "tsx", "tx", "ldtkl"][..],
        &art::EXTENSIONS,
        &palette::TEXT_EXTENSIONS,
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
