//! Turns the TrueType, OpenType and BDF files of `fonts/` into pictures of the glyphs that a game needs.

mod bdf;
mod built_in;
mod characters;
mod face;
mod opentype;
mod pixel_grid;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use everett_cart::{Color, Font, Glyph, Image};
use rayon::prelude::*;

use self::face::{Face, Metrics, Raster, Request};
pub use self::settings::Settings;
use crate::Diagnostic;
use crate::builder::CartBuilder;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::manifest::Manifest;
use crate::sources::{PathsByName, extension, to_nfc};

pub const EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "bdf"];

/// So many glyphs are drawn side by side before they are added, which bounds the memory.
const BATCH: usize = 256;
const LISTED_MISSING: usize = 20;

/// A font that the cart will have.
struct Source<'a> {
    path: &'a Path,
    file: &'a [u8],
    settings: &'a Settings,
}

/// It goes last, since it looks for the characters that the rest of the cart uses.
pub fn import(input: &Input, files: &PathsByName, manifest: &Manifest, builder: &mut CartBuilder) -> Result<()> {
    let contents = files.iter().map(|(name, path)| Ok((name, input.read(path).at(path)?)));
    let contents: BTreeMap<&String, Vec<u8>> = contents.collect::<Result<_>>()?;
    let plain = Settings::default();
    let mut sources = BTreeMap::new();
    for name in files.keys().chain(manifest.font_files.keys()) {
        let table = manifest.font_files.get(name);
        let settings = table.map_or(&plain, |table| table.get_ref());
        let file = settings.file.as_ref().map_or_else(|| name.clone(), |file| to_nfc(file.get_ref()));
        if let Some(table) = table {
            let span = settings.file.as_ref().map_or(table.span(), |file| file.span());
            if !files.contains_key(&file) && builder.cart.sprites.contains_key(&file) {
                bail!(
                    manifest
                        .source
                        .error(span, "a picture needs the size of its cells to be a font, as in grid = [8, 8]")
                );
            }
            manifest.source.check_name(&file, span, files, "font in fonts/")?;
        }
        sources.insert(name.clone(), Source { path: &files[&file], file: &contents[&file], settings });
    }
    if sources.is_empty() {
        return Ok(());
    }

    let used = characters::used_by(&builder.cart);
    let usual: BTreeSet<char> = (' '..='~').chain('\u{A0}'..='ÿ').chain(used.iter().copied()).collect();
    for (name, source) in &sources {
        if builder.cart.fonts.contains_key(name) {
            bail!(Diagnostic::about(source.path, format!("and a picture are both the font {name:?}: rename one")));
        }
        let listed = source.settings.characters.as_ref().map(|listed| characters::of_text(listed.get_ref()));
        let listed = listed.map(|listed| BTreeSet::from_iter(listed.into_iter().chain([' ', '?'])));
        let faces = faces(source, &sources, manifest)?;
        add(name, &faces, listed.as_ref().unwrap_or(&usual), source.settings, builder).at(source.path)?;
        let font = &builder.cart.fonts[name];
        warn_of_missing(input, source.path, listed.iter().flatten().filter(|it| !font.glyphs.contains_key(it)));
    }
    // A game may well have a font for each script, so a character is missed only if none has it.
    if let Some(source) = sources.values().find(|source| source.settings.characters.is_none()) {
        let is_missing = |it: &&char| builder.cart.fonts.values().all(|font| !font.glyphs.contains_key(it));
        warn_of_missing(input, source.path, used.iter().filter(is_missing));
    }
    Ok(())
}

/// A face, and the file to blame for its faults.
type Opened<'a> = (Box<dyn Face + 'a>, &'a Path);

/// Where a font's glyphs come from, in order: its own file, its fallbacks, and the built-in font.
fn faces<'a>(own: &Source<'a>, sources: &BTreeMap<String, Source<'a>>, manifest: &Manifest) -> Result<Vec<Opened<'a>>> {
    let open = |Source { path, file, settings }: &Source<'a>, near| -> Result<Opened<'a>> {
        let request = Request { size: settings.size(), near, smooth: settings.smooth };
        let is_bdf = extension(path) == "bdf";
        Ok((if is_bdf { bdf::open(path, file, request)? } else { opentype::open(file, request).at(path)? }, *path))
    };
    let mut faces = vec![open(own, None)?];
    // Many a pixel font fills only part of its em.
    let Metrics { size, line_height, .. } = faces[0].0.metrics();
    let size = line_height.clamp(1, size.into()) as u16;
    if let Some(fallback) = &own.settings.fallback {
        for name in fallback.get_ref().names().iter().map(|name| to_nfc(name)) {
            manifest.source.check_name(&name, fallback.span(), sources, "font in fonts/")?;
            faces.push(open(&sources[&name], Some(size))?);
        }
    }
    faces.push((built_in::open(size), own.path));
    Ok(faces)
}

fn add(
    name: &str,
    faces: &[Opened],
    wanted: &BTreeSet<char>,
    settings: &Settings,
    builder: &mut CartBuilder,
) -> Result<()> {
    let metrics = faces[0].0.metrics();
    let line_height = settings.line_height.map_or(metrics.line_height.max(1), |height| height.get().into());
    // Room that is added to a line, or taken from it, is shared between its top and its bottom.
    let baseline = metrics.ascent + (line_height - metrics.line_height) / 2;
    let palette = builder.share_colors(&COLORS)?;
    let (mut glyphs, mut offsets) = (BTreeMap::new(), BTreeMap::new());
    let find = |character: char| {
        let found = faces.iter().find_map(|(face, path)| {
            let glyph = face.glyph(character).with_context(|| format!("its glyph for {character:?}"));
            // The caller names the font's own file.
            if *path == faces[0].1 { glyph } else { glyph.at(path) }.transpose()
        });
        found.map(|raster| Ok((character, raster?.trimmed())))
    };
    for batch in Vec::from_iter(wanted).chunks(BATCH) {
        let rasters: Vec<Result<_>> = batch.par_iter().filter_map(|&&character| find(character)).collect();
        for raster in rasters {
            let (character, Raster { left, top, width, height, coverage, advance }) = raster?;
            let texels = coverage.into_iter().map(color_index).collect();
            let image = builder.share_image(Image { width, height, palette, texels })?;
            let offset = [left, baseline - top].map(|pixels| pixels.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
            if image.is_some() && offset != [0; 2] {
                offsets.insert(character, offset);
            }
            // An accent that takes no room gets no spacing.
            let spacing = settings.spacing.filter(|_| advance > 0).unwrap_or(0);
            glyphs.insert(character, Glyph { image, advance: advance.saturating_add_signed(spacing) });
        }
    }
    if let Some(advance) = settings.space {
        glyphs.extend([' ', '\u{A0}'].map(|space| (space, Glyph { image: None, advance })));
    }
    let line_height = line_height.try_into().context("its lines are too tall")?;
    builder.cart.fonts.insert(name.to_owned(), Font { line_height, glyphs });
    if !offsets.is_empty() {
        builder.cart.glyph_offsets.insert(name.to_owned(), offsets);
    }
    Ok(())
}

/// Clear, and then white from opaque to faint. A crisp glyph has only the first two, and so is drawn with no blending.
const COLORS: [Color; 16] = {
    let (mut colors, mut index) = ([[0; 4]; 16], 1);
    while index < 16 {
        colors[index] = [255, 255, 255, 17 * (16 - index as u8)];
        index += 1;
    }
    colors
};

fn color_index(coverage: u8) -> u8 {
    (16 - (u16::from(coverage) + 8) / 17) as u8 % 16
}

fn warn_of_missing<'a>(input: &Input, path: &Path, missing: impl Iterator<Item = &'a char>) {
    let missing: Vec<char> = missing.copied().filter(|&character| characters::needs_glyph(character)).collect();
    if !missing.is_empty() {
        let mut list = String::from_iter(missing.iter().take(LISTED_MISSING));
        if missing.len() > LISTED_MISSING {
            list += &format!(" and {} more", missing.len() - LISTED_MISSING);
        }
        let advice = "put a font that has them in fonts/, and name it as this one's `fallback`";
        input.warn(Diagnostic::about(path, format!("has no glyphs for {list}: {advice}")));
    }
}
