//! A `[sound.NAME]` table of `cart.toml`.

use serde::Deserialize;

use super::MAX_SECONDS;
use super::effect::Preset;
use super::synth::Wave;

/// A number from `MIN` to `MAX`. Checking it as it is read lets the error point at it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Within<const MIN: i32, const MAX: i32>(pub f64);

impl<const MIN: i32, const MAX: i32> TryFrom<f64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let is_within = (f64::from(MIN)..=f64::from(MAX)).contains(&value);
        if is_within { Ok(Self(value)) } else { Err(format!("this must be from {MIN} to {MAX}")) }
    }
}

type Moment = Within<0, { MAX_SECONDS as i32 }>;
type Seconds = Within<0, 10>;
type Hertz = Within<10, 20_000>;

/// From `preset` on, the keys are those of [`Effect`](super::effect::Effect).
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a key such as preset = \"coin\"")]
pub struct Settings {
    pub(super) volume: Option<Within<0, 16>>,
    #[serde(default)]
    pub(super) mono: bool,
    pub(super) rate: Option<Within<8000, 48_000>>,
    pub(super) loop_start: Option<Moment>,
    pub(super) loop_end: Option<Moment>,

    pub(super) preset: Option<Preset>,
    pub(super) seed: Option<u64>,
    pub(super) wave: Option<Wave>,
    pub(super) duty: Option<Within<1, 99>>,
    pub(super) frequency: Option<Hertz>,
    pub(super) slide: Option<Within<-2000, 2000>>,
    pub(super) jump: Option<Within<-48, 48>>,
    pub(super) jump_time: Option<Seconds>,
    pub(super) repeat: Option<Seconds>,
    pub(super) vibrato: Option<Within<0, 24>>,
    pub(super) vibrato_rate: Option<Within<0, 100>>,
    pub(super) attack: Option<Seconds>,
    pub(super) sustain: Option<Seconds>,
    pub(super) decay: Option<Seconds>,
    pub(super) lowpass: Option<Hertz>,
}

impl Settings {
    /// Whether it has a key that means nothing for a file.
    pub(super) fn shapes_a_preset(&self) -> bool {
        [self.jump_time, self.repeat, self.attack, self.sustain, self.decay].iter().any(Option::is_some)
            || self.seed.is_some()
            || self.wave.is_some()
            || self.duty.is_some()
            || self.frequency.is_some()
            || self.slide.is_some()
            || self.jump.is_some()
            || self.vibrato.is_some()
            || self.vibrato_rate.is_some()
            || self.lowpass.is_some()
    }
}
