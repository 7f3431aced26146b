//! Changes a sound's rate with a windowed sinc filter.
//!
//! The resampling crates choose their arithmetic by the processor, and a cart must have the same bytes wherever it is
//! built. This uses `libm` and sums in one order.

use std::f64::consts::PI;

use super::pcm::Pcm;

/// How far the filter reaches to each side, in samples of the lower rate.
const REACH: f64 = 24.0;

/// The cut-off, as a part of the highest frequency that the lower rate can hold. It leaves the filter room to fall.
const CUTOFF: f64 = 0.9;

/// The filter is worked out for this many places between two input samples.
const PHASES: usize = 1024;

/// How many samples at each end tell whether the ends belong together.
const END_SAMPLES: usize = 16;

pub fn to_rate(pcm: Pcm, rate: u32) -> Pcm {
    if pcm.rate == rate {
        return pcm;
    }
    let old_length = pcm.length() as u64;
    let new_length = ((old_length * u64::from(rate) + u64::from(pcm.rate / 2)) / u64::from(pcm.rate)).max(1);
    let narrowing = (f64::from(rate) / f64::from(pcm.rate)).min(1.0);
    let reach = (REACH / narrowing).ceil() as usize;
    let filters: Vec<Vec<f32>> = (0..PHASES).map(|phase| filter(phase, reach, CUTOFF * narrowing)).collect();

    let mut samples = vec![0; new_length as usize * pcm.channels];
    for channel in 0..pcm.channels {
        let input = padded(&pcm, channel, reach);
        for (position, sample) in (0..).zip(samples[channel..].iter_mut().step_by(pcm.channels)) {
            // The ratio of the lengths, not of the rates, brings a loop's end round exactly to its start.
            let place = position * old_length;
            let phase = place % new_length * PHASES as u64 / new_length;
            let terms = input[(place / new_length) as usize..].iter().zip(&filters[phase as usize]);
            *sample = terms.map(|(&input, weight)| f32::from(input) * weight).sum::<f32>().round() as i16;
        }
    }

    let moved = |position: usize| ((position as u64 * new_length + old_length / 2) / old_length) as usize;
    let end = moved(pcm.repeat.end).max(1);
    Pcm { rate, channels: pcm.channels, samples, repeat: moved(pcm.repeat.start).min(end - 1)..end }
}

/// The weights of the input samples from `reach` before a place to `reach` after it. They add up to one.
fn filter(phase: usize, reach: usize, cutoff: f64) -> Vec<f32> {
    let weight = |tap: usize| {
        let distance = tap as f64 - reach as f64 - phase as f64 / PHASES as f64;
        let (angle, turn) = (PI * cutoff * distance, PI * distance / (reach + 1) as f64);
        let blackman_window = 0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn);
        if angle == 0.0 { 1.0 } else { blackman_window * libm::sin(angle) / angle }
    };
    let weights: Vec<f64> = (0..=2 * reach).map(weight).collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| (weight / total) as f32).collect()
}

/// One channel, continued at each end, where silence would make it ring. What looks like a seamless loop is continued
/// by its other end, and anything else by turning it about its end point.
fn padded(pcm: &Pcm, channel: usize, padding: usize) -> Vec<i16> {
    let last = pcm.length() - 1;
    let at = |position: usize| pcm.samples[position.min(last) * pcm.channels + channel];
    let steepest_from = |start: usize| {
        (start..start + END_SAMPLES)
            .map(|position| u32::from(at(position).abs_diff(at(position + 1))))
            .fold(0, u32::max)
    };
    let arrival = steepest_from(0).max(at(last).abs_diff(at(0)).into());
    let is_seamless = arrival <= 2 * steepest_from(last.saturating_sub(END_SAMPLES));

    let turned = |end: usize, inner: usize| at(end).saturating_add(at(end).saturating_sub(at(inner)));
    let before = |gone: usize| if is_seamless { at(last - (gone - 1) % pcm.length()) } else { turned(0, gone) };
    let after =
        |gone: usize| if is_seamless { at((gone - 1) % pcm.length()) } else { turned(last, last.saturating_sub(gone)) };
    (1..=padding).rev().map(before).chain((0..=last).map(at)).chain((1..=padding).map(after)).collect()
}
