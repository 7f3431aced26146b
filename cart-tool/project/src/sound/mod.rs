//! Turns the files in `sound/`, and the presets in `cart.toml`, into sounds. `docs/sound.md` gives the rules as makers
//! see them.
//!
//! Every source becomes [`Pcm`] first, and is then mixed down, resampled and encoded in the same way.

mod cache;
mod effect;
mod mml;
mod pcm;
mod record;
mod recording;
mod resample;
mod settings;
mod synth;
mod tracker;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use everett_audio::{SAMPLE_RATE, qoa};
use everett_cart::Sound;
use everett_cart::limits::MAX_FILE_BYTES;
use toml::Spanned;

use super::manifest::ManifestText;
use super::sources::PathsByName;
use crate::diagnostic::Locate;
use crate::input::Input;
use crate::limits::MAX_RECORDING_BYTES;
pub use cache::Cache;
use effect::Effect;
use pcm::Pcm;
pub use settings::Settings;

/// The kinds of file that are sounds, in lower case.
pub const EXTENSIONS: &[&str] = &["wav", "ogg", "mp3", "flac", "mod", "xm", "s3m", "it", "mml"];

/// The length of one sound.
const MAX_SECONDS: u32 = 600;

pub fn import(
    input: &Input,
    files: &PathsByName,
    settings: &BTreeMap<String, Spanned<Settings>>,
    source: &ManifestText,
    cache: &Cache,
) -> Result<BTreeMap<String, Sound>> {
    for (name, table) in settings {
        check_table(name, table.get_ref(), files).map_err(|cause| source.error(table.span(), &cause))?;
    }

    let mut sounds = BTreeMap::new();
    let mut bytes = 0;
    let mut add = |name: &String, make_pcm: &dyn Fn() -> Result<Pcm>| {
        let table = settings.get(name);
        let sound = cache.get_or_import(input, name, files.get(name), table.map(Spanned::get_ref), || {
            let mut pcm = make_pcm()?;
            if let Some(table) = table {
                adjust(&mut pcm, table.get_ref()).map_err(|cause| source.error(table.span(), &cause))?;
            }
            let rate = table.and_then(|table| table.get_ref().rate).map_or(SAMPLE_RATE, |rate| rate.0 as u32);
            Ok(encode(&resample::to_rate(pcm, rate)))
        })?;
        bytes += sound.qoa.len();
        ensure!(
            bytes <= MAX_FILE_BYTES,
            "the sound {name:?} takes the cart past {MAX_FILE_BYTES} bytes: set mono or a lower rate for long sounds"
        );
        sounds.insert(name.clone(), sound);
        Ok(())
    };
    for (name, path) in files {
        add(name, &|| read(input, path).at(path))?;
    }
    for (name, table) in settings {
        if let Some(effect) = Effect::from_settings(table.get_ref()) {
            add(name, &|| Ok(Pcm::from_floats(&effect.render(), 1)))?;
        }
    }
    Ok(sounds)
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

fn read(input: &Input, path: &Path) -> Result<Pcm> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let pcm = match extension.as_str() {
        "mml" => mml::read(input, path)?,
        "mod" | "xm" | "s3m" | "it" => tracker::read(&input.read(path)?, &extension)?,
        _ => recording::read(input.read_at_most(path, MAX_RECORDING_BYTES)?, &extension)?,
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
        let start = settings.loop_start.map_or(pcm.repeat.start, |seconds| (seconds.0 * rate).round() as usize);
        let end = settings.loop_end.map_or(pcm.repeat.end, |seconds| (seconds.0 * rate).round() as usize);
        if start >= end || end > pcm.length() {
            let seconds = pcm.length() as f64 / rate;
            return Err(format!("a loop must start before it ends, and end within the sound's {seconds} seconds"));
        }
        pcm.set_loop(start..end);
    }
    Ok(())
}

fn encode(pcm: &Pcm) -> Sound {
    Sound {
        rate: pcm.rate,
        channels: pcm.channels as u8,
        length: pcm.length() as u32,
        loop_start: pcm.repeat.start as u32,
        loop_end: pcm.repeat.end as u32,
        qoa: qoa::encode(&pcm.samples, pcm.channels as u8, pcm.rate),
    }
}
