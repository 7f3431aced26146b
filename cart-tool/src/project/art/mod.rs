//! Turns pictures and palette files into sprites, fonts and palettes.

mod aseprite;
pub mod font;
mod gif;
pub mod label;
pub mod palette;
mod picture;
mod png;
pub mod sheet;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::files::{self, Named};
use super::manifest::{Manifest, Source};
use super::store::Store;
use crate::report;
use aseprite::Layers;
use picture::MAX_COLORS;
pub use picture::{Picture, Rectangle};
use sheet::{Frames, Sheet};

pub const EXTENSIONS: [&str; 4] = ["png", "gif", "ase", "aseprite"];

/// Names the pictures of `art/`, less those that only a map uses.
pub fn select(pictures: &[(String, PathBuf)], of_maps: &BTreeSet<PathBuf>, manifest: &Manifest) -> Result<Named> {
    let mut named = Named::new();
    for (name, path) in pictures {
        let is_declared = manifest.sheets.contains_key(name) || manifest.fonts.contains_key(name);
        if is_declared || !of_maps.contains(&path.canonicalize()?) {
            files::insert(&mut named, name.clone(), path)?;
        }
    }
    Ok(named)
}

pub fn import(files: &Named, manifest: &Manifest, store: &mut Store) -> Result<()> {
    let source = &manifest.source;
    source.check_names(&manifest.sheets, files, "picture in art/")?;
    source.check_names(&manifest.fonts, files, "picture in art/")?;
    for (name, path) in files {
        let (sheet, font) = (manifest.sheets.get(name), manifest.fonts.get(name));
        let mut import_file = || {
            if let Some(font) = font {
                font::import(name, &read(path)?, font.get_ref(), source, store)?;
            }
            match sheet {
                Some(sheet) => import_sprite(name, path, sheet.get_ref(), source, store),
                None if font.is_none() => import_sprite(name, path, &Sheet::default(), source, store),
                None => Ok(()),
            }
        };
        import_file().with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn import_sprite(name: &str, path: &Path, sheet: &Sheet, source: &Source, store: &mut Store) -> Result<()> {
    let mut add = |name: &str, picture: Picture| {
        let frames = Frames::of(&picture, sheet, source)?;
        let palette = store.share_colors(&picture.colors)?;
        store.add_sprite(name, (0..frames.count).map(|frame| picture.cut(frames.rectangle(frame), palette)))?;
        if let Some(animation) = sheet.animation(frames.count, picture.animation, source)? {
            store.cart.animations.insert(name.to_owned(), animation);
        }
        anyhow::Ok(())
    };
    let Some(first_named) = sheet.layers.iter().chain(&sheet.hide).next() else { return add(name, read(path)?) };
    if !matches!(files::extension(path).as_str(), "ase" | "aseprite") {
        bail!(source.error(first_named.span(), "only an Aseprite file has layers"));
    }

    let bytes = files::read(path)?;
    let document = aseprite::Document::parse(&bytes)?;
    let find = |layer: &toml::Spanned<String>| {
        document.find_layer(layer.get_ref()).map_err(|problem| source.error(layer.span(), &problem))
    };
    let hidden = sheet.hide.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    add(name, noting_reduction(path, aseprite::flatten(&document, Layers::Without(&hidden))?))?;
    for layer in &sheet.layers {
        let picture = aseprite::flatten(&document, Layers::Only(find(layer)?))?;
        add(&format!("{name}/{}", files::composed(layer.get_ref())), noting_reduction(path, picture))?;
    }
    Ok(())
}

/// Decodes a picture of any kind. The caller names the file in any error.
pub fn read(path: &Path) -> Result<Picture> {
    let picture = match files::extension(path).as_str() {
        "png" => png::read(path)?,
        "gif" => gif::decode(&files::read(path)?)?,
        "ase" | "aseprite" => {
            aseprite::flatten(&aseprite::Document::parse(&files::read(path)?)?, Layers::Without(&[]))?
        }
        _ => bail!("a picture must be a PNG, GIF or Aseprite file"),
    };
    Ok(noting_reduction(path, picture))
}

fn noting_reduction(path: &Path, picture: Picture) -> Picture {
    if picture.unreduced.is_some() {
        report::warn(&format!("{} has more than {MAX_COLORS} colours, and was reduced to fit", path.display()));
    }
    picture
}
