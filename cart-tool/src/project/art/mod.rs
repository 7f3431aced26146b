//! Turns the pictures in `art/` into sprites and palettes.

mod picture;
mod png;
mod sheet;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use everett_cart::limits::{MAX_IMAGES, MAX_PALETTES, MAX_UNPACKED_BYTES};
use everett_cart::{Palette, Sprite};

use super::files::Named;
use super::manifest::Manifest;
use crate::report;
use picture::{MAX_COLORS, Picture};
use sheet::Grid;

#[derive(Default)]
pub struct Art {
    pub palettes: Vec<Palette>,
    pub sprites: BTreeMap<String, Sprite>,
    images: usize,
    texels: usize,
}

pub fn import(files: &Named, manifest: &Manifest) -> Result<Art> {
    check_sheet_names(files, manifest)?;
    let mut art = Art::default();
    for (name, path) in files {
        let picture = read(path)?;
        let grid = match manifest.sheets.get(name) {
            Some(sheet) => Grid::of_sheet(&picture, sheet.get_ref(), &manifest.source)?,
            None => Grid::whole(&picture),
        };
        art.add(name, &picture, &grid).with_context(|| path.display().to_string())?;
    }
    Ok(art)
}

fn check_sheet_names(files: &Named, manifest: &Manifest) -> Result<()> {
    let Some((name, sheet)) = manifest.sheets.iter().find(|(name, _)| !files.contains_key(*name)) else {
        return Ok(());
    };
    let nearest = files.keys().min_by_key(|other| strsim::damerau_levenshtein(name, other));
    let hint = nearest.map(|nearest| format!("; the nearest is {nearest:?}")).unwrap_or_default();
    Err(manifest.source.error(sheet.span(), &format!("no picture in art/ is named {name:?}{hint}")).into())
}

fn read(path: &Path) -> Result<Picture> {
    let picture = png::read(path).with_context(|| path.display().to_string())?;
    if picture.is_reduced {
        report::warn(&format!("{} has more than {MAX_COLORS} colours, and was reduced to fit", path.display()));
    }
    Ok(picture)
}

impl Art {
    /// Checks the cart's limits as the art grows, to stop early and to name the file that passes one.
    fn add(&mut self, name: &str, picture: &Picture, grid: &Grid) -> Result<()> {
        self.images += grid.frames;
        self.texels += grid.texels();
        ensure!(self.images <= MAX_IMAGES, "it takes the cart past {MAX_IMAGES} images");
        ensure!(self.texels <= MAX_UNPACKED_BYTES, "it takes the cart past {MAX_UNPACKED_BYTES} bytes, at one a pixel");
        let palette = self.share(&picture.palettes())?;
        self.sprites.insert(name.to_owned(), Sprite { frames: grid.cut(picture, palette) });
        Ok(())
    }

    /// The number of the first of these consecutive palettes, which are added unless the cart has them already.
    fn share(&mut self, wanted: &[Palette]) -> Result<u16> {
        let first = self.palettes.windows(wanted.len()).position(|run| run == wanted).unwrap_or_else(|| {
            self.palettes.extend(wanted);
            self.palettes.len() - wanted.len()
        });
        ensure!(
            self.palettes.len() <= MAX_PALETTES,
            "it takes the cart past {MAX_PALETTES} palettes: save pictures as indexed PNGs that share a palette"
        );
        Ok(first as u16)
    }
}
