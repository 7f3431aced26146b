//! A `[font.NAME]` table, which is for a picture if it has a `grid`, and otherwise for a file in `fonts/`.

use std::num::NonZero;

use serde::Deserialize;
use toml::Spanned;

use crate::Diagnostic;
use crate::art::sheet::CellSize;
use crate::limits::MAX_FONT_SIZE;
use crate::manifest::ManifestText;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a key such as size = 16 or grid = [8, 8]")]
pub struct Settings {
    pub grid: Option<CellSize>,
    pub proportional: Option<bool>,
    /// The name of a file in `fonts/`, so that it can be had at several sizes.
    pub file: Option<Spanned<String>>,
    size: Option<Spanned<u16>>,
    pub smooth: Option<bool>,
    pub fallback: Option<Spanned<Names>>,
    pub characters: Option<Spanned<String>>,
    /// Pixels added after every glyph.
    pub spacing: Option<i16>,
    /// How far a space moves the pen.
    pub space: Option<u16>,
    pub line_height: Option<NonZero<u16>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this must be a font's name, or a list of them")]
pub enum Names {
    One(String),
    Several(Vec<String>),
}

impl Names {
    pub fn names(&self) -> &[String] {
        match self {
            Names::One(name) => std::slice::from_ref(name),
            Names::Several(names) => names,
        }
    }
}

impl Settings {
    /// The pixels to the em.
    pub fn size(&self) -> Option<u16> {
        self.size.as_ref().map(|size| *size.get_ref())
    }

    /// Refuses a key that means nothing for this kind of font, or a size that is out of range.
    pub fn check(table: &Spanned<Settings>, source: &ManifestText) -> Result<(), Diagnostic> {
        let Settings { grid, proportional, file, size, smooth, fallback, .. } = table.get_ref();
        let of_files = [
            ("file", file.is_some()),
            ("size", size.is_some()),
            ("smooth", smooth.is_some()),
            ("fallback", fallback.is_some()),
        ];
        if let Some((key, _)) = of_files.iter().find(|(_, is_given)| *is_given && grid.is_some()) {
            Err(source.error(table.span(), &format!("`{key}` is for a file in fonts/, and `grid` is for a picture")))
        } else if proportional.is_some() && grid.is_none() {
            Err(source.error(table.span(), "`proportional` is for a picture, which also needs a `grid`"))
        } else if let Some(size) = size.as_ref().filter(|size| !(1..=MAX_FONT_SIZE).contains(size.get_ref())) {
            Err(source.error(size.span(), &format!("a font's size is from 1 to {MAX_FONT_SIZE} pixels")))
        } else {
            Ok(())
        }
    }
}
