//! `cart.toml`, and errors that point into it.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Result;
use everett_cart::Metadata;
use serde::Deserialize;
use toml::Spanned;

use super::files::composed;
use crate::report::Diagnostic;
use crate::text;

/// The file as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    title: Spanned<String>,
    ram: Option<Spanned<u32>>,
    seed: Option<u64>,
    mouse: Option<bool>,
    #[serde(default)]
    art: BTreeMap<Spanned<String>, Sheet>,
}

/// An `[art.NAME]` table: how to cut that picture into frames.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a key such as grid = [16, 16]")]
pub struct Sheet {
    /// A frame's width and height.
    pub grid: Spanned<Vec<NonZero<u16>>>,
    /// How many cells are frames, when the last row is not full.
    pub frames: Option<Spanned<NonZero<usize>>>,
}

pub struct Manifest {
    pub metadata: Metadata,
    /// By sprite name, each with the place of that name.
    pub sheets: BTreeMap<String, Spanned<Sheet>>,
    pub source: Source,
}

/// The text of the file, kept for errors that only come to light once the art is read.
pub struct Source {
    path: String,
    text: String,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let source = Source { path: path.display().to_string(), text: text::read_string(path)? };
        let Settings { title, ram, seed, mouse, art } = toml::from_str(&source.text)
            .map_err(|error| source.error(error.span().unwrap_or(0..0), error.message()))?;

        let mut metadata = Metadata::new(composed(title.get_ref()));
        Metadata::check_title(&metadata.title).map_err(|problem| source.error(title.span(), &problem))?;
        if let Some(ram) = ram {
            metadata.ram_mib = *ram.get_ref();
            Metadata::check_ram(metadata.ram_mib).map_err(|problem| source.error(ram.span(), &problem))?;
        }
        metadata.seed = seed.unwrap_or(metadata.seed);
        metadata.mouse = mouse.unwrap_or(metadata.mouse);

        let sheets = art.into_iter().map(|(name, sheet)| (composed(name.get_ref()), Spanned::new(name.span(), sheet)));
        Ok(Self { metadata, sheets: sheets.collect(), source })
    }
}

impl Source {
    pub fn error(&self, span: Range<usize>, message: &str) -> Diagnostic {
        let snippet = Snippet::source(&self.text).path(&self.path).annotation(AnnotationKind::Primary.span(span));
        Diagnostic(Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)]))
    }
}
