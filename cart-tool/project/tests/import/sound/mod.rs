//! Each test builds a game's folder and listens to its sounds through the console's mixer.

mod effects;
mod presets;
mod recordings;
mod songs;
mod tunes;
mod wavs;

use everett_audio::{FRAME_SAMPLES, Mixer, Options};
use everett_cart::Sound;

use crate::Game;

/// Builds a game of these files in `sound/`, with `settings` from line 2 of cart.toml, and returns its sound "a".
fn build(files: &[(&str, &[u8])], settings: &str) -> Result<Sound, String> {
    let game = Game::new().with("cart.toml", format!("title = 'Test'\n{settings}"));
    let game = files.iter().fold(game, |game, (name, bytes)| game.with(&format!("sound/{name}"), bytes));
    game.build().result.map(|cart| cart.sounds["a"].clone()).map_err(|error| error.to_string())
}

fn from_file(name: &str, bytes: &[u8]) -> Result<Sound, String> {
    build(&[(name, bytes)], "")
}

/// The left and right of a sound that is played in a loop.
fn hear(sound: &Sound, seconds: f64) -> [Vec<f64>; 2] {
    let &Sound { rate, channels, length, loop_start, loop_end, ref qoa } = sound;
    let mut mixer = Mixer::default();
    mixer.play(0, Options::MUSIC);
    let mut samples = vec![[0; 2]; (seconds * 60.0).round() as usize * FRAME_SAMPLES];
    for frame in samples.as_chunks_mut().0 {
        mixer.mix(|_| Some(everett_audio::Sound { rate, channels, length, loop_start, loop_end, qoa }), frame);
    }
    [0, 1].map(|side| samples.iter().map(|sample| f64::from(sample[side])).collect())
}

fn during(samples: &[f64], from_seconds: f64, to_seconds: f64) -> &[f64] {
    &samples[(from_seconds * 48_000.0) as usize..(to_seconds * 48_000.0) as usize]
}

/// The frequency, from the time between the first and last rise through zero. Ripples about zero do not count.
fn hertz(samples: &[f64]) -> f64 {
    let ripple = peak(samples) / 8.0;
    let (mut rises, mut is_low) = (Vec::new(), false);
    for (index, pair) in samples.windows(2).enumerate() {
        is_low |= pair[0] < -ripple;
        if is_low && pair[1] > 0.0 {
            rises.push(index as f64 + pair[0] / (pair[0] - pair[1]));
            is_low = false;
        }
    }
    48_000.0 * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn largest_step(samples: &[f64]) -> f64 {
    samples.windows(2).fold(0.0, |largest, pair| (pair[1] - pair[0]).abs().max(largest))
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_refused(result: Result<Sound, String>, parts: &[&str]) {
    let Err(message) = result else { panic!("it was built, though {parts:?} was expected") };
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} is not all in:\n{message}");
}

#[test]
fn the_samples_in_the_manual_build() {
    let manual = include_str!("../../../../../docs/sound.md");
    let samples = |fence| manual.split(fence).skip(1).filter_map(|rest| rest.split("```").next()).collect::<String>();
    let settings = samples("```toml").replace("\"music/title\"", "a");
    let sound = build(&[("a.mml", samples("```mml").as_bytes())], &settings).unwrap();
    assert_eq!((sound.loop_start, sound.length), (153_600, 436_364));
}
