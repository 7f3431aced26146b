//! Turns the files in `sound/`, and the presets in `cart.toml`, into sounds. `docs/sound.md` gives the rules as makers
//! see them.
//!
//! Every source becomes [`Pcm`] first, and is then mixed down, resampled and encoded in the same way.

mod effect;
pub mod mml;
mod pcm;
pub mod preview;
mod record;
mod recording;
mod resample;
mod settings;
mod size;
mod synth;
mod tracker;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use everett_audio::{SAMPLE_RATE, qoa};
use everett_cart::Sound;
use rayon::prelude::*;
use toml::Spanned;

use super::manifest::Manifest;
use super::sources::PathsByName;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::limits::{MAX_RECORDING_BYTES, MAX_SOURCE_BYTES};
use crate::{Diagnostic, cache, sources};
use effect::Effect;
use pcm::Pcm;
pub use settings::Settings;
use size::{Extent, Sides};

/// The kinds of file that are sounds, in lower case.
pub const EXTENSIONS: &[&str] = &["wav", "ogg", "mp3", "flac", "mod", "xm", "s3m", "it", "mml"];

const SONG_EXTENSIONS: [&str; 4] = ["mod", "xm", "s3m", "it"];

/// The length of one sound.
const MAX_SECONDS: u32 = 600;

/// A file or a preset, with its table in `cart.toml` if it has one.
struct Source<'a> {
    name: &'a str,
    path: Option<&'a Path>,
    settings: Option<&'a Spanned<Settings>>,
}

/// What the cache keeps beside a sound's QOA: its rate, channels, length and loop, and the warnings about its file.
type Description = ([u32; 5], Vec<String>);

pub fn import(input: &Input, files: &PathsByName, manifest: &Manifest) -> Result<BTreeMap<String, Sound>> {
    for (name, table) in &manifest.sounds {
        check_table(name, table.get_ref(), files).map_err(|cause| manifest.source.error(table.span(), &cause))?;
    }
    let names = files.keys().chain(manifest.sounds.keys().filter(|name| !files.contains_key(*name)));
    let sources = Vec::from_iter(names.map(|name| Source {
        name,
        path: files.get(name).map(|path| &**path),
        settings: manifest.sounds.get(name),
    }));

    let cached: Vec<_> = sources.par_iter().map(|source| source.cached(input)).collect();
    if cached.iter().zip(&sources).any(|(found, source)| found.is_none() && source.path.is_some()) {
        size::check_ahead(input, &sources)?;
    }
    let import = |(source, cached): (&Source, Option<_>)| {
        let (([rate, channels, length, loop_start, loop_end], warnings), qoa) =
            cached.map_or_else(|| source.make(input, manifest), Ok)?;
        source
            .path
            .iter()
            .flat_map(|path| warnings.iter().map(|it| Diagnostic::about(path, it)))
            .for_each(|it| input.warn(it));
        Ok((source.name.to_owned(), Sound { rate, channels: channels as u8, length, loop_start, loop_end, qoa }))
    };
    // One task each, since one sound may take longer than all the rest.
    let sounds: Vec<Result<_>> = sources.par_iter().zip(cached).with_max_len(1).map(import).collect();
    let sounds: BTreeMap<_, _> = sounds.into_iter().collect::<Result<_>>()?;
    size::check(sounds.iter().map(|(name, sound)| (name.as_str(), sound.qoa.len())))?;
    Ok(sounds)
}

impl Source<'_> {
    fn rate(&self) -> u32 {
        self.settings.and_then(|table| table.get_ref().rate).map_or(SAMPLE_RATE, |rate| rate.0 as u32)
    }

    fn key(&self, path: &Path, file: &[u8]) -> u128 {
        cache::key(&format!("sound {} {:?}", sources::extension(path), self.settings.map(Spanned::get_ref)), file)
    }

    fn cached(&self, input: &Input) -> Option<(Description, Vec<u8>)> {
        input.cache.get(self.key(self.path?, &read_file(input, self.path?).ok()?))
    }

    /// None for a preset, which is short.
    fn measure(&self, input: &Input, sides: Sides) -> Result<Option<Extent>> {
        let Some(path) = self.path else { return Ok(None) };
        let file = read_file(input, path)?;
        Ok(Some(match sources::extension(path).as_str() {
            "mml" => mml::measure(&file, path)?,
            kind if SONG_EXTENSIONS.contains(&kind) => tracker::measure(&file, kind, sides)?,
            kind => recording::measure(&file, kind, sides)?,
        }))
    }

    fn make(&self, input: &Input, manifest: &Manifest) -> Result<(Description, Vec<u8>)> {
        let mut warnings = Vec::new();
        let (mut pcm, key) = if let Some(path) = self.path {
            let file = read_file(input, path).at(path)?;
            (decode(&file, path, &mut warnings).at(path)?, Some(self.key(path, &file)))
        } else {
            let effect = self.settings.and_then(|table| Effect::from_settings(table.get_ref()));
            (Pcm::from_floats(&effect.expect("a table with no file has a preset").render(), 1), None)
        };
        if let Some(table) = self.settings {
            adjust(&mut pcm, table.get_ref()).map_err(|cause| manifest.source.error(table.span(), &cause))?;
        }
        let pcm = resample::to_rate(pcm, self.rate());
        let numbers = [pcm.rate as usize, pcm.channels, pcm.length(), pcm.repeat.start, pcm.repeat.end];
        let description = (numbers.map(|number| number as u32), warnings);
        let qoa = qoa::encode(&pcm.samples, pcm.channels as u8, pcm.rate);
        key.map_or(Ok(()), |key| input.cache.put(key, &description, &qoa))?;
        Ok((description, qoa))
    }
}

/// A `[sound.NAME]` table either makes a sound or adjusts a file's.
fn check_table(name: &str, table: &Settings, files: &PathsByName) -> Result<(), String> {
    match (files.get(name), table.preset) {
        (Some(path), Some(_)) => Err(format!("two sounds are named {name:?}: this preset and {}", path.display())),
        (Some(path), None) if table.shapes_a_preset() => {
            Err(format!("{} is a file, which takes only volume, mono, rate, loop_start and loop_end", path.display()))
        }
        (None, None) => {
            let nearest = files.keys().min_by_key(|other| strsim::damerau_levenshtein(name, other));
            let hint = nearest.map(|nearest| format!("; the nearest is {nearest:?}")).unwrap_or_default();
            Err(format!("this has no preset, and no file in sound/ is named {name:?}{hint}"))
        }
        _ => Ok(()),
    }
}

fn read_file(input: &Input, path: &Path) -> Result<Vec<u8>> {
    let limit = match sources::extension(path).as_str() {
        "mml" => mml::MAX_TEXT_BYTES,
        kind if SONG_EXTENSIONS.contains(&kind) => MAX_SOURCE_BYTES,
        _ => MAX_RECORDING_BYTES,
    };
    input.read_at_most(path, limit)
}

fn decode(file: &[u8], path: &Path, warnings: &mut Vec<String>) -> Result<Pcm> {
    let pcm = match sources::extension(path).as_str() {
        "mml" => mml::read(file, path)?,
        kind if SONG_EXTENSIONS.contains(&kind) => tracker::read(file, kind)?,
        kind => recording::read(file, kind, warnings)?,
    };
    ensure!(pcm.length() > 0, "it holds no sound");
    Ok(pcm)
}

fn check_length(samples: u64, rate: u32) -> Result<()> {
    let limit = u64::from(MAX_SECONDS) * u64::from(rate);
    ensure!(samples <= limit, "it is longer than the limit of {MAX_SECONDS} seconds");
    Ok(())
}

fn adjust(pcm: &mut Pcm, settings: &Settings) -> Result<(), String> {
    if settings.mono {
        pcm.make_mono();
    }
    if let Some(volume) = settings.volume {
        pcm.amplify(volume.0);
    }
    if settings.loop_start.is_some() || settings.loop_end.is_some() {
        let rate = f64::from(pcm.rate);
        let [start, end] =
            [settings.loop_start, settings.loop_end].map(|it| it.map(|seconds| (seconds.0 * rate).round() as usize));
        // The file's own loop gives the other end, if that makes a loop.
        let own = &pcm.repeat;
        let start = start.unwrap_or(if end > Some(own.start) { own.start } else { 0 });
        let end = end.unwrap_or(if start < own.end { own.end } else { pcm.length() });
        if start >= end || end > pcm.length() {
            let seconds = pcm.length() as f64 / rate;
            return Err(format!("a loop must start before it ends, and end within the sound's {seconds} seconds"));
        }
        pcm.set_loop(start..end);
    }
    Ok(())
}
