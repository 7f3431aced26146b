//! Sounds for an editor to play at once, with no cart around them.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use everett_audio::SAMPLE_RATE;

use super::effect::Effect;
use super::pcm::Pcm;
use super::settings::{Settings, Within};
use super::{adjust, decode, resample};
use crate::editing::Samples;

/// What `preset` may be.
pub const PRESETS: [&str; 11] =
    ["blip", "coin", "jump", "bounce", "hit", "explosion", "laser", "powerup", "lose", "alarm", "tone"];

/// What `wave` may be.
pub const WAVES: [&str; 5] = ["square", "saw", "triangle", "sine", "noise"];

/// One of an effect's numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectKey {
    /// As `cart.toml` spells it.
    pub name: &'static str,
    /// The table's, or else the one that the preset and the seed choose.
    pub value: f64,
    /// What the build accepts.
    pub range: RangeInclusive<f64>,
}

fn read(table: &str) -> Result<(Settings, Effect)> {
    let settings = toml::from_str(table).map_err(|error: toml::de::Error| anyhow!("{}", error.message()))?;
    let effect = Effect::from_settings(&settings).context("it has no preset")?;
    Ok((settings, effect))
}

/// The wave and the numbers of the effect that some TOML describes, in the keys of a `[sound.NAME]` table.
pub fn effect_keys(table: &str) -> Result<(&'static str, Vec<EffectKey>)> {
    fn key<const MIN: i32, const MAX: i32>(name: &'static str, _: Option<Within<MIN, MAX>>, value: f64) -> EffectKey {
        EffectKey { name, value, range: MIN.into()..=MAX.into() }
    }
    let (settings, effect) = read(table)?;
    macro_rules! keys {
        ($($name:ident)*) => { vec![$(key(stringify!($name), settings.$name, effect.$name)),*] };
    }
    let mut keys = keys!(frequency slide jump jump_time repeat vibrato vibrato_rate attack sustain decay duty lowpass);
    keys.push(key("volume", settings.volume, settings.volume.map_or(1.0, |volume| volume.0)));
    Ok((WAVES[effect.wave as usize], keys))
}

/// That effect's sound.
pub fn effect(table: &str) -> Result<Samples> {
    let (settings, effect) = read(table)?;
    let mut pcm = Pcm::from_floats(&effect.render(), 1);
    adjust(&mut pcm, &settings).map_err(anyhow::Error::msg)?;
    Ok(samples(pcm))
}

/// The sound of any file that `sound/` may hold.
pub fn sound(path: &Path, bytes: &[u8]) -> Result<Samples> {
    decode(bytes, path, &mut Vec::new()).map(samples)
}

fn samples(pcm: Pcm) -> Samples {
    let Pcm { channels, samples, repeat, .. } = resample::to_rate(pcm, SAMPLE_RATE);
    Samples { samples: samples.chunks(channels).map(|sides| [sides[0], sides[channels - 1]]).collect(), repeat }
}
