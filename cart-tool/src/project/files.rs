//! Finds the files of a source folder and names them, alike on every system.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::art::{self, palette};
use super::limits::MAX_SOURCE_BYTES;
use super::{maps, sound};
use crate::{report, text};

/// Beside `cart.toml`. It is no part of the cart.
pub const LABEL: &str = "label.png";

/// Paths on disk by their names in the cart.
pub type Named = BTreeMap<String, PathBuf>;

#[derive(Default)]
pub struct Files {
    pub manifest: Option<PathBuf>,
    pub code: Named,
    /// Not yet [`Named`], since one that turns out to belong to a map may share its name with a sprite.
    pub pictures: Vec<(String, PathBuf)>,
    pub palettes: Named,
    pub maps: Named,
    pub sounds: Named,
}

pub fn scan(dir: &Path) -> Result<Files> {
    let mut files = Files::default();
    let walk = WalkDir::new(dir).follow_links(true).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_left_out(dir, entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.add(dir, entry.path())?,
            Ok(_) => {}
            // The filter never sees a broken link, and editors leave hidden ones as locks.
            Err(error) if error.path().is_some_and(|path| is_left_out(dir, path)) => {}
            Err(error) => {
                let place = error.path().unwrap_or(dir).display();
                match error.io_error() {
                    Some(cause) => bail!("cannot read {place}: {cause}"),
                    None => bail!("{place} is a link to a folder that contains it"),
                }
            }
        }
    }
    Ok(files)
}

/// Whether a file or folder in the source folder `dir` is no part of the game, with all that it holds.
pub fn is_left_out(dir: &Path, path: &Path) -> bool {
    let Ok(relative) = path.strip_prefix(dir) else { return false };
    let is_hidden = relative.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    // LDtk keeps old copies of NAME.ldtk in NAME/backups.
    let is_backups =
        path.ends_with("backups") && path.parent().is_some_and(|dir| dir.with_added_extension("ldtk").exists());
    is_hidden || is_backups || relative.as_os_str().eq_ignore_ascii_case("tests")
}

/// Whether a PNG at `path`, which need not exist, would be read by a build of the source folder `dir`.
pub fn is_picture_source(dir: &Path, path: &Path) -> Result<bool> {
    let dir = fs::canonicalize(dir)?;
    let is_in_dir = |path: &Path| path.parent().and_then(|parent| parent.canonicalize().ok()).as_ref() == Some(&dir);
    let is_read = |path: &Path| [LABEL, "art", "palettes"].iter().any(|name| is_named(path, name)) && is_in_dir(path);
    Ok(std::path::absolute(path)?.ancestors().any(is_read))
}

/// Whatever the letter case.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

impl Files {
    fn add(&mut self, dir: &Path, path: &Path) -> Result<()> {
        let relative = path.strip_prefix(dir)?;
        let extension = extension(path);
        let mut parts = relative.components();
        let folder = parts.next().map(|part| part.as_os_str().to_string_lossy().to_lowercase()).unwrap_or_default();

        if relative.as_os_str().eq_ignore_ascii_case("cart.toml") {
            if let Some(other) = self.manifest.replace(path.to_owned()) {
                bail!("{} and {} are both the game's cart.toml: remove one", other.display(), path.display());
            }
        } else if extension == "lua" {
            insert(&mut self.code, name_of(relative)? + ".lua", path)?;
        } else {
            let name = || name_of(parts.as_path());
            let leave_out = |reason| report::warn(&format!("{} was left out: {reason}", path.display()));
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

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Reads a file that is decoded from memory. The caller names it in any error.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(fs::metadata(path)?.len() <= MAX_SOURCE_BYTES as u64, "it is larger than {MAX_SOURCE_BYTES} bytes");
    Ok(fs::read(path)?)
}

/// Likewise for text, less any byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    text::decode(read(path)?)
}

/// A relative path less its extension, with `/` between its parts.
fn name_of(relative: &Path) -> Result<String> {
    let stem = relative.with_extension("");
    let parts: Option<Vec<&str>> = stem.iter().map(|part| part.to_str()).collect();
    let parts = parts.with_context(|| format!("the name of {} is not UTF-8", relative.display()))?;
    Ok(composed(&parts.join("/")))
}

/// macOS may store `é` as `e` and an accent, where a keyboard types one character.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

pub fn insert(named: &mut Named, name: String, path: &Path) -> Result<()> {
    if let Some(other) = named.get(&name) {
        bail!("{} and {} are both named {name:?}: rename one", other.display(), path.display());
    }
    named.insert(name, path.to_owned());
    Ok(())
}
