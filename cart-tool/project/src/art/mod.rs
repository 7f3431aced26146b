//! Turns pictures and palette files into sprites, fonts and palettes.

mod aseprite;
mod bitmap;
pub mod font;
mod gif;
pub mod label;
pub mod palette;
mod png;
pub mod sheet;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::builder::CartBuilder;
use super::manifest::{Manifest, ManifestText};
use super::sources::{self, PathsByName};
use crate::Diagnostic;
use crate::diagnostic::Locate;
use crate::input::Input;
use aseprite::Layers;
use bitmap::MAX_COLORS;
pub use bitmap::{Bitmap, Rectangle};
use sheet::{Sheet, SheetCells};

pub const EXTENSIONS: [&str; 4] = ["png", "gif", "ase", "aseprite"];

/// Names the pictures of `art/`, less those that only a map uses.
pub fn select(
    input: &Input,
    pictures: &[(String, PathBuf)],
    of_maps: &BTreeSet<PathBuf>,
    manifest: &Manifest,
) -> Result<PathsByName> {
    let mut named = PathsByName::new();
    for (name, path) in pictures {
        let is_declared = manifest.sheets.contains_key(name) || manifest.fonts.contains_key(name);
        if is_declared || !of_maps.contains(&input.files.canonicalize(path)?) {
            sources::insert(&mut named, name.clone(), path)?;
        }
    }
    Ok(named)
}

pub fn import(input: &Input, files: &PathsByName, manifest: &Manifest, builder: &mut CartBuilder) -> Result<()> {
    let source = &manifest.source;
    source.check_names(&manifest.sheets, files, "picture in art/")?;
    source.check_names(&manifest.fonts, files, "picture in art/")?;
    for (name, path) in files {
        let (sheet, font) = (manifest.sheets.get(name), manifest.fonts.get(name));
        let mut import_file = || {
            if let Some(font) = font {
                font::import(name, &read(input, path)?, font.get_ref(), source, builder)?;
            }
            match sheet {
                Some(sheet) => import_sprite(input, name, path, sheet.get_ref(), source, builder),
                None if font.is_none() => import_sprite(input, name, path, &Sheet::default(), source, builder),
                None => Ok(()),
            }
        };
        import_file().at(path)?;
    }
    Ok(())
}

fn import_sprite(
    input: &Input,
    name: &str,
    path: &Path,
    sheet: &Sheet,
    source: &ManifestText,
    builder: &mut CartBuilder,
) -> Result<()> {
    let mut add = |name: &str, picture: Bitmap| {
        let frames = SheetCells::of(&picture, sheet, source)?;
        let palette = builder.share_colors(&picture.colors)?;
        builder.add_sprite(name, (0..frames.count).map(|frame| picture.cut(frames.rectangle(frame), palette)))?;
        if let Some(animation) = sheet.animation(frames.count, picture.animation, source)? {
            builder.cart.animations.insert(name.to_owned(), animation);
        }
        anyhow::Ok(())
    };
    let Some(first_named) = sheet.layers.iter().chain(&sheet.hide).next() else { return add(name, read(input, path)?) };
    if !matches!(sources::extension(path).as_str(), "ase" | "aseprite") {
        bail!(source.error(first_named.span(), "only an Aseprite file has layers"));
    }

    let bytes = input.read(path)?;
    let document = aseprite::Document::parse(&bytes)?;
    let find = |layer: &toml::Spanned<String>| {
        document.find_layer(layer.get_ref()).map_err(|problem| source.error(layer.span(), &problem))
    };
    let hidden = sheet.hide.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    add(name, noting_reduction(input, path, aseprite::flatten(&document, Layers::Without(&hidden))?))?;
    for layer in &sheet.layers {
        let picture = aseprite::flatten(&document, Layers::Only(find(layer)?))?;
        add(&format!("{name}/{}", sources::to_nfc(layer.get_ref())), noting_reduction(input, path, picture))?;
    }
    Ok(())
}

/// Decodes a picture of any kind. The caller names the file in any error.
pub fn read(input: &Input, path: &Path) -> Result<Bitmap> {
    let picture = match sources::extension(path).as_str() {
        "png" => png::read(input, path)?,
        "gif" => gif::decode(&input.read(path)?)?,
        "ase" | "aseprite" => aseprite::flatten(&aseprite::Document::parse(&input.read(path)?)?, Layers::Without(&[]))?,
        _ => bail!("a picture must be a PNG, GIF or Aseprite file"),
    };
    Ok(noting_reduction(input, path, picture))
}

fn noting_reduction(input: &Input, path: &Path, picture: Bitmap) -> Bitmap {
    if picture.unreduced.is_some() {
        input.warn(Diagnostic::about(path, format!("has more than {MAX_COLORS} colours, and was reduced to fit")));
    }
    picture
}
