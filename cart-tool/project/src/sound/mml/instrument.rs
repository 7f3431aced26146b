//! What `@name` chooses.

use crate::sound::effect::Effect;
use crate::sound::synth::{EDGE, Wave};

/// How a note's level changes. `sustain` is a level from 0 to 1, and the rest are seconds.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub attack: f64,
    pub decay: f64,
    pub sustain: f64,
    pub release: f64,
}

impl Envelope {
    /// The level at a time after the start of a note that is held for `held` seconds.
    pub fn level(&self, time: f64, held: f64) -> f64 {
        let attack = self.attack.max(EDGE);
        let pressed = time.min(held);
        let undecayed = (1.0 - (pressed - attack) / self.decay.max(EDGE)).clamp(0.0, 1.0);
        let unreleased = (1.0 - (time - held) / self.release.max(EDGE)).clamp(0.0, 1.0);
        (pressed / attack).min(1.0) * (self.sustain + (1.0 - self.sustain) * undecayed * undecayed) * unreleased
    }
}

#[derive(Clone, Copy)]
pub struct Instrument {
    /// None for the drums.
    pub wave: Option<Wave>,
    /// The percentage of a square wave that is high.
    pub duty: f64,
    pub envelope: Envelope,
}

const fn instrument(wave: Wave, duty: f64, [attack, decay, sustain, release]: [f64; 4]) -> Instrument {
    Instrument { wave: Some(wave), duty, envelope: Envelope { attack, decay, sustain, release } }
}

const STEADY: [f64; 4] = [0.0, 0.0, 1.0, 0.02];

/// What a channel starts with.
pub const SQUARE: Instrument = instrument(Wave::Square, 50.0, STEADY);

pub const INSTRUMENTS: [(&str, Instrument); 11] = [
    ("square", SQUARE),
    ("pulse", instrument(Wave::Square, 25.0, STEADY)),
    ("saw", instrument(Wave::Saw, 50.0, STEADY)),
    ("triangle", instrument(Wave::Triangle, 50.0, STEADY)),
    ("sine", instrument(Wave::Sine, 50.0, STEADY)),
    ("noise", instrument(Wave::Noise, 50.0, STEADY)),
    ("lead", instrument(Wave::Square, 25.0, [0.0, 0.2, 0.55, 0.08])),
    ("pluck", instrument(Wave::Square, 12.5, [0.0, 0.35, 0.0, 0.1])),
    ("bell", instrument(Wave::Triangle, 50.0, [0.0, 1.2, 0.0, 0.6])),
    ("pad", instrument(Wave::Saw, 50.0, [0.2, 0.3, 0.6, 0.3])),
    ("drums", Instrument { wave: None, ..SQUARE }),
];

/// The drum for each semitone from C, with its loudness. A sharp is the drum below it.
pub fn drum_kit() -> [(Effect, f64); 12] {
    let drum = |wave, frequency, slide, decay, loudness| {
        (Effect { wave, frequency, slide, decay, sustain: 0.005, ..Effect::TONE }, loudness)
    };
    let kick = drum(Wave::Sine, 170.0, -170.0, 0.2, 5.0);
    let snare = drum(Wave::Noise, 520.0, -40.0, 0.17, 3.5);
    let closed_hat = drum(Wave::Noise, 3000.0, 0.0, 0.04, 2.0);
    let open_hat = drum(Wave::Noise, 3000.0, 0.0, 0.25, 2.0);
    let low_tom = drum(Wave::Triangle, 160.0, -45.0, 0.28, 4.0);
    let high_tom = drum(Wave::Triangle, 250.0, -45.0, 0.22, 4.0);
    let crash = drum(Wave::Noise, 1300.0, -4.0, 1.0, 2.5);
    [kick, kick, snare, snare, closed_hat, open_hat, open_hat, low_tom, low_tom, high_tom, high_tom, crash]
}
