//! The mixer, heard from outside.

mod clicks;
mod playing;
mod qoa;
mod skipping;
mod state;
mod worlds;

use std::f64::consts::TAU;

use everett_audio::{FRAME_SAMPLES, Mixer, Sound};

const LEVEL: f64 = 10_000.0;

/// A second of 440 Hz, which starts and ends at a crest: the worst place for a click.
const A440: u32 = 0;
/// A second of 100 Hz, likewise. Its own steps are so small that any click stands out.
const HUM: u32 = 1;
/// A second of 440 Hz at 22,050 samples a second.
const A440_COARSE: u32 = 2;
/// Half a second, in stereo, of 300 Hz on the left and 500 Hz on the right, with a loop of 480 samples across the
/// boundary of two QOA blocks.
const CHORD: u32 = 3;

fn cosine(hertz: f64, rate: u32) -> Vec<i16> {
    (0..rate).map(|index| (LEVEL * (TAU * hertz * f64::from(index) / f64::from(rate)).cos()) as i16).collect()
}

fn sounds() -> &'static [Sound<'static>] {
    static SOUNDS: std::sync::LazyLock<[Sound; 4]> = std::sync::LazyLock::new(|| {
        let sound = |samples: &[i16], channels: u8, rate| {
            let length = samples.len() as u32 / u32::from(channels);
            let qoa = everett_audio::qoa::encode(samples, channels, rate).leak();
            Sound { rate, channels, length, loop_start: 0, loop_end: length, qoa }
        };
        let sides = cosine(300.0, 48_000).into_iter().zip(cosine(500.0, 48_000));
        let chord: Vec<i16> = sides.take(24_000).flat_map(<[i16; 2]>::from).collect();
        [
            sound(&cosine(440.0, 48_000), 1, 48_000),
            sound(&cosine(100.0, 48_000), 1, 48_000),
            sound(&cosine(440.0, 22_050), 1, 22_050),
            Sound { loop_start: 4_913, loop_end: 5_393, ..sound(&chord, 2, 48_000) },
        ]
    });
    &*SOUNDS
}

fn mix(mixer: &mut Mixer, frames: usize) -> Vec<[i16; 2]> {
    let mut samples = vec![[0; 2]; frames * FRAME_SAMPLES];
    for frame in samples.as_chunks_mut().0 {
        mixer.mix(|number| sounds().get(number as usize).copied(), frame);
    }
    samples
}

/// One side's frequency, from the time between its first and last rise through zero.
fn hertz(samples: &[[i16; 2]], side: usize) -> f64 {
    let pairs = samples.windows(2).map(|pair| (f64::from(pair[0][side]), f64::from(pair[1][side]))).enumerate();
    let rises: Vec<f64> =
        pairs.filter(|(_, (a, b))| *a < 0.0 && *b >= 0.0).map(|(i, (a, b))| i as f64 + a / (a - b)).collect();
    48_000.0 * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])
}

fn peak(samples: &[[i16; 2]], side: usize) -> u16 {
    samples.iter().map(|sample| sample[side].unsigned_abs()).max().unwrap()
}

fn largest_step(samples: &[[i16; 2]]) -> u16 {
    samples.windows(2).flat_map(|pair| [0, 1].map(|side| pair[0][side].abs_diff(pair[1][side]))).max().unwrap()
}

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
