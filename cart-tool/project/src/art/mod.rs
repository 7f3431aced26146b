//! Turns pictures and palette files into sprites, fonts and palettes.

mod apng;
mod aseprite;
mod bitmap;
pub mod decode;
pub mod font;
mod gif;
pub mod label;
pub mod palette;
mod png;
pub mod sheet;
mod slices;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use everett_cart::limits::MAX_UNPACKED_BYTES;
use rayon::prelude::*;
use toml::Spanned;

use super::builder::CartBuilder;
use super::manifest::{Manifest, ManifestText};
use super::sources::{self, PathsByName};
use crate::diagnostic::Locate;
use crate::input::Input;
use aseprite::Layers;
pub use bitmap::{Bitmap, Rectangle};
pub use decode::read;
use sheet::{Sheet, SheetCells};

pub const EXTENSIONS: [&str; 5] = ["png", "apng", "gif", "ase", "aseprite"];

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
        if is_declared || of_maps.is_empty() || !of_maps.contains(&input.files.canonicalize(path)?) {
            sources::insert(&mut named, name.clone(), path)?;
        }
    }
    Ok(named)
}

pub fn import(input: &Input, files: &PathsByName, manifest: &Manifest, builder: &mut CartBuilder) -> Result<()> {
    let source = &manifest.source;
    source.check_names(&manifest.sheets, files, "picture in art/")?;
    source.check_names(&manifest.fonts, files, "picture in art/")?;
    // Pictures are decoded side by side, but added in order. Doing so a few at a time bounds the memory.
    for batch in Vec::from_iter(files).chunks(8 * rayon::current_num_threads()) {
        let decoded: Vec<_> = batch.par_iter().map(|(name, path)| decode_file(input, name, path, manifest)).collect();
        for ((name, path), decoded) in batch.iter().zip(decoded) {
            decoded.and_then(|decoded| add(name, decoded, manifest, builder)).at(path)?;
        }
    }
    Ok(())
}

/// What one file becomes.
struct Decoded {
    font: Option<Bitmap>,
    sprites: Vec<(String, Bitmap)>,
}

fn decode_file(input: &Input, name: &str, path: &Path, manifest: &Manifest) -> Result<Decoded> {
    let font = manifest.fonts.contains_key(name).then(|| read(input, path)).transpose()?;
    let sprites = match manifest.sheets.get(name).map(Spanned::get_ref) {
        Some(sheet) if !sheet.layers.is_empty() || !sheet.hide.is_empty() => {
            layers(input, name, path, sheet, &manifest.source)?
        }
        None if font.is_some() => Vec::new(),
        _ => vec![(name.to_owned(), read(input, path)?)],
    };
    Ok(Decoded { font, sprites })
}

/// The sprites of a file whose table names some of its layers.
fn layers(
    input: &Input,
    name: &str,
    path: &Path,
    sheet: &Sheet,
    source: &ManifestText,
) -> Result<Vec<(String, Bitmap)>> {
    let is_aseprite = matches!(sources::extension(path).as_str(), "ase" | "aseprite");
    if let Some(layer) = sheet.layers.iter().chain(&sheet.hide).next().filter(|_| !is_aseprite) {
        bail!(source.error(layer.span(), "only an Aseprite file has layers"));
    }
    let file = input.read(path)?;
    let document = aseprite::Document::parse(&file)?;
    let find = |layer: &Spanned<String>| {
        document.find_layer(layer.get_ref()).map_err(|problem| source.error(layer.span(), &problem))
    };
    let flatten = |layers: Layers| {
        decode::cached(input, path, &file, &format!("{layers:?}"), || aseprite::flatten(&document, layers))
    };
    let hidden = sheet.hide.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let mut sprites = vec![(name.to_owned(), flatten(Layers::Without(&hidden))?)];
    let mut pixels = 0;
    for layer in &sheet.layers {
        pixels += sprites[0].1.indices.len();
        ensure!(pixels <= MAX_UNPACKED_BYTES, "its layers take the cart past {MAX_UNPACKED_BYTES} bytes, uncompressed");
        sprites.push((format!("{name}/{}", sources::to_nfc(layer.get_ref())), flatten(Layers::Only(find(layer)?))?));
    }
    Ok(sprites)
}

fn add(name: &str, decoded: Decoded, manifest: &Manifest, builder: &mut CartBuilder) -> Result<()> {
    let (source, plain) = (&manifest.source, Sheet::default());
    if let Some((bitmap, settings)) = decoded.font.zip(manifest.fonts.get(name)) {
        font::import(name, &bitmap, settings.get_ref(), source, builder)?;
    }
    let sheet = manifest.sheets.get(name).map_or(&plain, Spanned::get_ref);
    for (name, bitmap) in decoded.sprites {
        let cells = SheetCells::of(&bitmap, sheet, source)?;
        let palette = builder.share_colors(&bitmap.colors)?;
        builder.add_sprite(&name, (0..cells.count).map(|frame| bitmap.cut(cells.rectangle(frame), palette)))?;
        let slices = sheet.slices(&cells, bitmap.slices, source)?;
        builder.cart.slices.extend((!slices.is_empty()).then(|| (name.clone(), slices)));
        if let Some(animation) = sheet.animation(cells.count, bitmap.animation, source)? {
            builder.cart.animations.insert(name, animation);
        }
    }
    Ok(())
}
