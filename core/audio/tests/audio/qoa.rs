//! Our encoder and decoder, judged by the `qoaudio` crate.

use everett_audio::{Mixer, Options, Sound, qoa};

use crate::*;

/// A square wave and noise that swell from nothing, so that every scale is used.
fn harsh(length: usize) -> Vec<i16> {
    let mut noise = 1u32;
    let sample = |index: usize| {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let square = if (index / 74).is_multiple_of(2) { 16_000 } else { -16_000 };
        (f64::from(square + (noise as i32 >> 20)) * (index as f64 / length as f64).powi(3)) as i16
    };
    (0..length).map(sample).collect()
}

fn decibels_above_noise(samples: &[i16]) -> f64 {
    let decoded = qoaudio::decode_all(&qoa::encode(samples, 1, 48_000)[..]).unwrap().samples;
    let signal: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    let noise: f64 = samples.iter().zip(decoded).map(|(&a, b)| f64::from(a.abs_diff(b)).powi(2)).sum();
    10.0 * (signal / noise).log10()
}

#[test]
fn the_mixer_plays_the_samples_that_another_decoder_finds() {
    /// The interpolator is one sample behind and the limiter 32.
    const DELAY: usize = 33;
    for (channels, length) in [(1, 5120), (1, 12_345), (2, 5121), (2, 12_345)] {
        let width = usize::from(channels);
        let qoa = qoa::encode(&harsh(length as usize * width), channels, 48_000);
        let judged = qoaudio::decode_all(&qoa[..]).unwrap();
        assert_eq!(
            (judged.num_channels, judged.sample_rate, judged.samples.len()),
            (channels, 48_000, length as usize * width)
        );

        let mut mixer = Mixer::default();
        mixer.play(0, Options::EFFECT);
        let mut samples = vec![[0; 2]; 16 * FRAME_SAMPLES];
        for frame in samples.as_chunks_mut().0 {
            mixer.mix(
                |_| Some(Sound { rate: 48_000, channels, length, loop_start: 0, loop_end: length, qoa: &qoa }),
                frame,
            );
        }
        for (heard, judged) in samples[DELAY..].iter().zip(judged.samples.chunks(width)).skip(48) {
            assert_eq!(*heard, [judged[0], judged[width - 1]]);
        }
    }
}

#[test]
fn encoding_adds_little_noise() {
    let (tone, harsh) = (decibels_above_noise(&cosine(440.0, 48_000)), decibels_above_noise(&harsh(48_000)));
    assert!(tone > 70.0 && harsh > 18.0, "{tone} dB and {harsh} dB");
}
