//! Finds the files of a source folder and names them, alike on every system.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::report;

/// Pictures that a maker may expect to work. Anything else in art/, such as notes or Thumbs.db, is passed over quietly.
const OTHER_IMAGE_EXTENSIONS: [&str; 8] = ["ase", "aseprite", "bmp", "gif", "jpeg", "jpg", "tga", "webp"];

/// Paths on disk by their names in the cart.
pub type Named = BTreeMap<String, PathBuf>;

#[derive(Default)]
pub struct Files {
    pub manifest: Option<PathBuf>,
    pub code: Named,
    pub art: Named,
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

fn is_left_out(dir: &Path, path: &Path) -> bool {
    let Ok(relative) = path.strip_prefix(dir) else { return false };
    let is_hidden = relative.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    is_hidden || relative.as_os_str().eq_ignore_ascii_case("tests")
}

impl Files {
    fn add(&mut self, dir: &Path, path: &Path) -> Result<()> {
        let relative = path.strip_prefix(dir)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let mut parts = relative.components();
        let in_art = parts.next().is_some_and(|folder| folder.as_os_str().eq_ignore_ascii_case("art"));

        if relative.as_os_str().eq_ignore_ascii_case("cart.toml") {
            if let Some(other) = self.manifest.replace(path.to_owned()) {
                bail!("{} and {} are both the game's cart.toml: remove one", other.display(), path.display());
            }
        } else if extension == "lua" {
            insert(&mut self.code, name_of(relative)? + ".lua", path)?;
        } else if in_art && extension == "png" {
            insert(&mut self.art, name_of(parts.as_path())?, path)?;
        } else if in_art && OTHER_IMAGE_EXTENSIONS.contains(&extension.as_str()) {
            report::warn(&format!("{} was left out: art must be PNG", path.display()));
        }
        Ok(())
    }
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

fn insert(named: &mut Named, name: String, path: &Path) -> Result<()> {
    if let Some(other) = named.get(&name) {
        bail!("{} and {} are both named {name:?}: rename one", other.display(), path.display());
    }
    named.insert(name, path.to_owned());
    Ok(())
}
