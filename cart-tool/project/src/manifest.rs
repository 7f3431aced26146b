//! `cart.toml`, and errors that point into it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use everett_cart::Metadata;
use serde::Deserialize;
use toml::Spanned;

use super::art::palette;
use super::art::sheet::Sheet;
use super::sources::{PathsByName, to_nfc};
use super::{fonts, invaders, maps, sound};
use crate::Diagnostic;
use crate::controls::{self, Seed};
use crate::diagnostic::Locate;
use crate::input::Input;

/// The file as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    title: Spanned<String>,
    id: Option<String>,
    ram: Option<Spanned<u32>>,
    seed: Option<Seed>,
    mouse: Option<bool>,
    keyboard: Option<bool>,
    sticks: Option<bool>,
    #[serde(default)]
    keys: controls::Table,
    #[serde(default)]
    featured: Vec<Spanned<String>>,
    #[serde(default)]
    invaders: BTreeMap<Spanned<String>, invaders::table::Settings>,
    #[serde(default)]
    art: BTreeMap<Spanned<String>, Sheet>,
    #[serde(default)]
    font: BTreeMap<Spanned<String>, fonts::Settings>,
    #[serde(default)]
    map: BTreeMap<Spanned<String>, maps::csv::Settings>,
    #[serde(default)]
    palette: BTreeMap<Spanned<String>, palette::Settings>,
    #[serde(default)]
    sound: BTreeMap<Spanned<String>, sound::Settings>,
}

/// Settings by the name of their asset, each with the place of that name.
pub type Tables<T> = BTreeMap<String, Spanned<T>>;

pub struct Manifest {
    pub metadata: Metadata,
    /// As written: the game has not been asked about them yet.
    pub featured: Vec<Spanned<String>>,
    pub invaders: Tables<invaders::table::Settings>,
    pub sheets: Tables<Sheet>,
    /// Those of pictures.
    pub fonts: Tables<fonts::Settings>,
    /// Those of the files in `fonts/`.
    pub font_files: Tables<fonts::Settings>,
    pub maps: Tables<maps::csv::Settings>,
    pub palettes: Tables<palette::Settings>,
    pub sounds: Tables<sound::Settings>,
    pub source: ManifestText,
}

/// The text of the file, kept for errors that only come to light once the art is read.
pub struct ManifestText {
    path: PathBuf,
    text: String,
}

impl Manifest {
    pub fn read(input: &Input, path: &Path) -> Result<Self> {
        let source = ManifestText { path: path.to_owned(), text: input.read_text(path).at(path)? };
        let Settings {
            title,
            id,
            ram,
            seed,
            mouse,
            keyboard,
            sticks,
            keys,
            featured,
            invaders,
            art,
            font,
            map,
            palette,
            sound,
        } = toml::from_str(&source.text).map_err(|error| source.syntax_error(&error))?;

        let mut metadata = Metadata::new(to_nfc(title.get_ref()));
        Metadata::check_title(&metadata.title).map_err(|problem| source.error(title.span(), &problem))?;
        if let Some(ram) = ram {
            metadata.ram_mib = *ram.get_ref();
            Metadata::check_ram(metadata.ram_mib).map_err(|problem| source.error(ram.span(), &problem))?;
        }
        metadata.id = id;
        match seed {
            Some(Seed::Fixed(seed)) => metadata.seed = seed,
            Some(Seed::Random) => metadata.random_seed = true,
            None => {}
        }
        (metadata.keyboard, metadata.sticks) = (keyboard == Some(true), sticks == Some(true));
        metadata.keys = controls::default_keys(keys, &source)?;
        metadata.mouse = mouse.unwrap_or(metadata.mouse);

        let font = by_name(font);
        font.values().try_for_each(|table| fonts::Settings::check(table, &source))?;
        let (fonts, font_files) = font.into_iter().partition(|(_, table)| table.get_ref().grid.is_some());

        Ok(Self {
            metadata,
            featured,
            invaders: by_name(invaders),
            sheets: by_name(art),
            fonts,
            font_files,
            maps: by_name(map),
            palettes: by_name(palette),
            sounds: by_name(sound),
            source,
        })
    }
}

fn by_name<T>(tables: BTreeMap<Spanned<String>, T>) -> Tables<T> {
    tables.into_iter().map(|(name, table)| (to_nfc(name.get_ref()), Spanned::new(name.span(), table))).collect()
}

impl ManifestText {
    /// Refuses a table that is for no file, and suggests the nearest name.
    pub fn check_names<T>(&self, tables: &Tables<T>, files: &PathsByName, kind: &str) -> Result<(), Diagnostic> {
        tables.iter().try_for_each(|(name, table)| self.check_name(name, table.span(), files, kind))
    }

    /// Refuses a name, written at `span`, that is not among the `known`.
    pub fn check_name<T>(
        &self,
        name: &str,
        span: Range<usize>,
        known: &BTreeMap<String, T>,
        kind: &str,
    ) -> Result<(), Diagnostic> {
        if known.contains_key(name) {
            return Ok(());
        }
        let nearest = known.keys().min_by_key(|other| strsim::damerau_levenshtein(name, other));
        let hint = nearest.map(|nearest| format!("; the nearest is {nearest:?}")).unwrap_or_default();
        Err(self.error(span, &format!("no {kind} is named {name:?}{hint}")))
    }

    /// A web page or a word processor puts in characters that look right, so the parser's own words would baffle.
    fn syntax_error(&self, error: &toml::de::Error) -> Diagnostic {
        let span = error.span().unwrap_or(0..0);
        let line = self.text[..self.text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |end| end + 1);
        let mut quote = None;
        for (offset, character) in self.text[line..].char_indices().take_while(|&(_, it)| it != '\n') {
            let name = match (quote, character) {
                (None, '#') => break,
                (None, '\u{a0}' | '\u{2007}' | '\u{202f}') => "a no-break space",
                (None, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}') => "an invisible character",
                (None, '\u{2018}'..='\u{201e}') => "a curly quote",
                (None, _) if character.is_whitespace() && !character.is_ascii() => "a special kind of space",
                (None, '"' | '\'') | (Some(_), _) => {
                    quote = if quote == Some(character) { None } else { quote.or(Some(character)) };
                    continue;
                }
                (None, _) => continue,
            };
            let message =
                format!("this is {name} (U+{:04X}): delete it, and type a plain one if need be", character as u32);
            return self.error(line + offset..line + offset + character.len_utf8(), &message);
        }
        self.error(span, error.message())
    }

    pub fn error(&self, span: Range<usize>, message: &str) -> Diagnostic {
        Diagnostic::at_span(&self.path, &self.text, span, message)
    }
}
