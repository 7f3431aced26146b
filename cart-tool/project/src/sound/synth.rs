//! The oscillator behind presets and tunes.
//!
//! It and its users take every function from `libm`, so that they give the same samples on every machine.

use std::f64::consts::TAU;

use everett_audio::SAMPLE_RATE;
use serde::Deserialize;

/// The console's samples a second.
pub const RATE: f64 = SAMPLE_RATE as f64;

/// The seconds that a note takes to start or to stop when it is meant to do so at once. Any less would click.
pub const EDGE: f64 = 0.002;

/// Noise takes this many random values in the time of one wave, so that it follows the pitch.
const NOISE_STEPS: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wave {
    Square,
    Saw,
    Triangle,
    Sine,
    Noise,
}

/// SplitMix64. Makers keep the seeds that they like, so it must never change.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize % choices.len()]
    }
}

pub struct Oscillator {
    wave: Wave,
    /// The part of a square wave that is high.
    duty: f64,
    /// From 0 to 1 through the wave, or through one step of noise.
    phase: f64,
    noise: f64,
    random: Random,
}

impl Oscillator {
    pub fn new(wave: Wave, duty_percent: f64, seed: u64) -> Self {
        Self { wave, duty: duty_percent / 100.0, phase: 0.0, noise: 0.0, random: Random(seed) }
    }

    /// The next sample. A wave spans 2 from trough to crest, and averages 0.
    pub fn next(&mut self, hertz: f64) -> f64 {
        let (phase, mut step) = (self.phase, (hertz / RATE).min(0.45));
        let sample = match self.wave {
            // The difference of two saws is a pulse, and has no offset whatever its duty.
            Wave::Square => saw(wrapped(phase + 1.0 - self.duty), step) - saw(phase, step),
            Wave::Saw => saw(phase, step),
            Wave::Triangle => 1.0 - 4.0 * (wrapped(phase + 0.25) - 0.5).abs(),
            Wave::Sine => libm::sin(TAU * phase),
            Wave::Noise => {
                step = (step * NOISE_STEPS).min(1.0);
                if phase < step {
                    self.noise = self.random.between(-1.0, 1.0);
                }
                self.noise
            }
        };
        self.phase = wrapped(phase + step);
        sample
    }
}

fn wrapped(phase: f64) -> f64 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// A rising saw whose drop is rounded over two samples (PolyBLEP). A sharp drop would add tones out of key.
fn saw(phase: f64, step: f64) -> f64 {
    let (since_drop, until_drop) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + since_drop * since_drop - until_drop * until_drop
}

/// A frequency moved by some semitones.
pub fn transposed(hertz: f64, semitones: f64) -> f64 {
    hertz * libm::exp2(semitones / 12.0)
}

/// Where a vibrato is at a time, from -1 to 1.
pub fn wobble(hertz: f64, seconds: f64) -> f64 {
    libm::sin(TAU * hertz * seconds)
}
