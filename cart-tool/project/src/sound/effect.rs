//! Retro sound effects: one oscillator with a sliding pitch and a swell, whose settings a seed draws from a preset.

use std::f64::consts::TAU;

use serde::Deserialize;

use super::settings::{Settings, Within};
use super::synth::{EDGE, Oscillator, RATE, Random, Wave, transposed, wobble};

/// An effect's height, which leaves room for music and other effects.
const LEVEL: f64 = 0.35;

/// A falling slide stops here, at the bottom of hearing.
const LOWEST_HERTZ: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Tone,
    Blip,
    Coin,
    Jump,
    Bounce,
    Hit,
    Explosion,
    Laser,
    Powerup,
    Lose,
    Alarm,
}

/// Times are in seconds and intervals in semitones.
#[derive(Clone, Copy)]
pub struct Effect {
    pub wave: Wave,
    /// The percentage of a square wave that is high.
    pub duty: f64,
    /// Where the pitch starts, in Hz.
    pub frequency: f64,
    /// Semitones a second.
    pub slide: f64,
    /// Added to the pitch from `jump_time` on.
    pub jump: f64,
    pub jump_time: f64,
    /// How often the slide and the jump start again; 0 for never.
    pub repeat: f64,
    pub vibrato: f64,
    /// In Hz.
    pub vibrato_rate: f64,
    pub attack: f64,
    pub sustain: f64,
    pub decay: f64,
    /// Frequencies above this, in Hz, are dulled.
    pub lowpass: f64,
    /// Seeds the noise.
    pub seed: u64,
}

impl Effect {
    /// A plain A, from which the presets depart.
    pub const TONE: Self = Self {
        wave: Wave::Square,
        duty: 50.0,
        frequency: 440.0,
        slide: 0.0,
        jump: 0.0,
        jump_time: 0.05,
        repeat: 0.0,
        vibrato: 0.0,
        vibrato_rate: 8.0,
        attack: 0.0,
        sustain: 0.2,
        decay: 0.05,
        lowpass: 10_000.0,
        seed: 0,
    };

    /// The effect that a table asks for, if it has a preset.
    pub fn from_settings(settings: &Settings) -> Option<Self> {
        fn or<const MIN: i32, const MAX: i32>(given: Option<Within<MIN, MAX>>, drawn: f64) -> f64 {
            given.map_or(drawn, |given| given.0)
        }
        let seed = settings.seed.unwrap_or(0);
        let drawn = Self::draw(settings.preset?, &mut Random(seed));
        Some(Self {
            wave: settings.wave.unwrap_or(drawn.wave),
            duty: or(settings.duty, drawn.duty),
            frequency: or(settings.frequency, drawn.frequency),
            slide: or(settings.slide, drawn.slide),
            jump: or(settings.jump, drawn.jump),
            jump_time: or(settings.jump_time, drawn.jump_time),
            repeat: or(settings.repeat, drawn.repeat),
            vibrato: or(settings.vibrato, drawn.vibrato),
            vibrato_rate: or(settings.vibrato_rate, drawn.vibrato_rate),
            attack: or(settings.attack, drawn.attack),
            sustain: or(settings.sustain, drawn.sustain),
            decay: or(settings.decay, drawn.decay),
            lowpass: or(settings.lowpass, drawn.lowpass),
            seed,
        })
    }

    /// Makers keep the seeds that they like, so neither the ranges nor the order of the draws may change.
    fn draw(preset: Preset, random: &mut Random) -> Self {
        match preset {
            Preset::Tone => Self::TONE,
            Preset::Blip => Self {
                duty: random.pick(&[25.0, 50.0]),
                frequency: random.between(450.0, 1200.0),
                sustain: random.between(0.025, 0.06),
                decay: random.between(0.02, 0.05),
                ..Self::TONE
            },
            Preset::Coin => Self {
                duty: random.pick(&[25.0, 50.0]),
                frequency: random.between(750.0, 1300.0),
                jump: random.pick(&[4.0, 5.0, 7.0, 12.0]),
                jump_time: random.between(0.05, 0.085),
                sustain: random.between(0.09, 0.13),
                decay: random.between(0.2, 0.35),
                ..Self::TONE
            },
            Preset::Jump => Self {
                duty: random.between(25.0, 50.0),
                frequency: random.between(180.0, 360.0),
                slide: random.between(55.0, 110.0),
                sustain: random.between(0.06, 0.12),
                decay: random.between(0.1, 0.18),
                ..Self::TONE
            },
            Preset::Bounce => Self {
                wave: Wave::Triangle,
                frequency: random.between(300.0, 600.0),
                slide: random.between(-110.0, -40.0),
                sustain: random.between(0.02, 0.04),
                decay: random.between(0.07, 0.13),
                ..Self::TONE
            },
            Preset::Hit => Self {
                wave: random.pick(&[Wave::Saw, Wave::Noise, Wave::Noise]),
                frequency: random.between(300.0, 700.0),
                slide: random.between(-320.0, -180.0),
                sustain: random.between(0.02, 0.05),
                decay: random.between(0.09, 0.17),
                ..Self::TONE
            },
            Preset::Explosion => Self {
                wave: Wave::Noise,
                frequency: random.between(90.0, 260.0),
                slide: random.between(-45.0, -20.0),
                sustain: random.between(0.08, 0.2),
                decay: random.between(0.5, 0.9),
                lowpass: random.between(2000.0, 6000.0),
                ..Self::TONE
            },
            Preset::Laser => Self {
                wave: random.pick(&[Wave::Square, Wave::Saw]),
                duty: random.between(20.0, 50.0),
                frequency: random.between(1200.0, 2600.0),
                slide: random.between(-230.0, -120.0),
                sustain: random.between(0.05, 0.1),
                decay: random.between(0.08, 0.16),
                ..Self::TONE
            },
            Preset::Powerup => Self {
                duty: random.pick(&[25.0, 50.0]),
                frequency: random.between(280.0, 480.0),
                slide: random.between(28.0, 48.0),
                vibrato: random.between(1.5, 3.5),
                vibrato_rate: random.between(12.0, 20.0),
                sustain: random.between(0.25, 0.4),
                decay: random.between(0.15, 0.3),
                ..Self::TONE
            },
            Preset::Lose => Self {
                wave: random.pick(&[Wave::Square, Wave::Saw]),
                frequency: random.between(330.0, 520.0),
                slide: random.between(-28.0, -16.0),
                vibrato: random.between(0.5, 1.5),
                vibrato_rate: random.between(6.0, 11.0),
                sustain: random.between(0.35, 0.55),
                decay: random.between(0.3, 0.5),
                ..Self::TONE
            },
            Preset::Alarm => {
                let note = random.between(0.09, 0.16);
                Self {
                    frequency: random.between(650.0, 1000.0),
                    jump: random.pick(&[-3.0, -5.0, -6.0]),
                    jump_time: note,
                    repeat: 2.0 * note,
                    sustain: 6.0 * note,
                    decay: 0.0,
                    ..Self::TONE
                }
            }
        }
    }

    /// Mono samples at the console's rate.
    pub fn render(&self) -> Vec<f32> {
        let (attack, decay) = (self.attack.max(EDGE), self.decay.max(EDGE));
        let seconds = attack + self.sustain + decay;
        let mut oscillator = Oscillator::new(self.wave, self.duty, self.seed);
        let smoothing = 1.0 - libm::exp(-TAU * self.lowpass / RATE);
        let mut filtered = [0.0; 2];
        let sample = |index: u32| {
            let time = f64::from(index) / RATE;
            filtered[0] += smoothing * (oscillator.next(self.hertz(time)) - filtered[0]);
            filtered[1] += smoothing * (filtered[0] - filtered[1]);
            let (rise, fall) = ((time / attack).min(1.0), ((seconds - time) / decay).min(1.0));
            (LEVEL * rise * fall * fall * filtered[1]) as f32
        };
        (0..(seconds * RATE) as u32).map(sample).collect()
    }

    fn hertz(&self, time: f64) -> f64 {
        let since_repeat = if self.repeat > 0.0 { time % self.repeat } else { time };
        let jump = if since_repeat >= self.jump_time { self.jump } else { 0.0 };
        let semitones = self.slide * since_repeat + jump + self.vibrato * wobble(self.vibrato_rate, time);
        transposed(self.frequency, semitones).max(LOWEST_HERTZ)
    }
}
