//! QOA, the Quite OK Audio format (qoaformat.org): 3.2 bits a sample, decoded by a few integer operations.
//!
//! A filter predicts each sample from the four before it, and the file holds only the error, in three bits. Twenty
//! errors and their shared scale make a 64-bit *slice*. Every 256 slices of each channel make a *block* (a "frame" in
//! the specification), which opens with the filter's state.
//!
//! The `qoaudio` crate has no encoder, and its decoder cannot be saved in mid-block, so it serves as the tests' judge.

use bytemuck::{Pod, Zeroable};

const SLICE_SAMPLES: usize = 20;
const BLOCK_SLICES: usize = 256;
pub(crate) const BLOCK_SAMPLES: usize = SLICE_SAMPLES * BLOCK_SLICES;

/// The file is a sequence of big-endian words of this many bytes.
const WORD_BYTES: usize = 8;

/// The specification's `round((n + 1) ^ 2.75)`.
const SCALES: [i32; 16] = [1, 7, 21, 45, 84, 138, 211, 304, 421, 562, 731, 928, 1157, 1419, 1715, 2048];

/// The error that a three-bit code stands for: 0.75, 2.5, 4.5 or 7 times the scale, and negative when the code is odd.
fn error(scale: usize, code: usize) -> i32 {
    static ERRORS: [[i32; 8]; 16] = {
        let (mut errors, mut index) = ([[0; 8]; 16], 0);
        while index < 16 * 8 {
            let size = (SCALES[index / 8] * [3, 10, 18, 28][index % 8 / 2] + 2) / 4;
            errors[index / 8][index % 8] = if index % 2 == 0 { size } else { -size };
            index += 1;
        }
        errors
    };
    ERRORS[scale][code]
}

/// One channel's adaptive filter. It wraps on overflow, which only damaged data can cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Predictor {
    history: [i16; 4],
    weights: [i32; 4],
}

impl Predictor {
    fn predict(&self) -> i32 {
        let terms = self.history.iter().zip(self.weights).map(|(&past, weight)| weight.wrapping_mul(past.into()));
        terms.fold(0, i32::wrapping_add) >> 13
    }

    /// Corrects a prediction, learns from it and returns the sample.
    fn correct(&mut self, prediction: i32, error: i32) -> i16 {
        let sample = (prediction + error).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let nudge = error >> 4;
        for (weight, past) in self.weights.iter_mut().zip(self.history) {
            *weight = weight.wrapping_add(if past < 0 { -nudge } else { nudge });
        }
        self.history = [self.history[1], self.history[2], self.history[3], sample];
        sample
    }

    /// Tries every scale, starting from the likeliest so that the others are given up early.
    fn encode_slice(&mut self, samples: &[i16], likely_scale: usize) -> u64 {
        let (mut best_cost, mut best_slice, mut best_state) = (u64::MAX, 0, *self);
        'scales: for scale in (0..SCALES.len()).map(|step| (likely_scale + step) % SCALES.len()) {
            let (mut cost, mut slice, mut state) = (0, (scale as u64) << 60, *self);
            for (index, &sample) in samples.iter().enumerate() {
                let prediction = state.predict();
                let code = nearest_code(i32::from(sample) - prediction, SCALES[scale]);
                let miss = u64::from(sample.abs_diff(state.correct(prediction, error(scale, code))));
                cost += miss * miss + state.instability();
                if cost >= best_cost {
                    continue 'scales;
                }
                slice |= (code as u64) << code_shift(index);
            }
            (best_cost, best_slice, best_state) = (cost, slice, state);
        }
        *self = best_state;
        best_slice
    }

    /// Weights that grow large overflow the prediction, which is heard as a pop, so the encoder steers away from them.
    fn instability(&self) -> u64 {
        let energy: i64 = self.weights.iter().map(|&weight| i64::from(weight).pow(2)).sum();
        (((energy >> 18) - 2303).max(0) as u64).pow(2)
    }
}

/// Decodes the samples from `position` on, given that the predictors last decoded the one before it. A sound of one
/// channel has the same on both sides.
pub(crate) fn decode<const CHANNELS: usize>(
    predictors: &mut [Predictor; CHANNELS],
    file: &[u8],
    mut position: usize,
    mut out: &mut [[i16; 2]],
) {
    let word = |index: usize| file.as_chunks::<WORD_BYTES>().0.get(index).map_or(0, |w| u64::from_be_bytes(*w));
    // A copy can stay in the processor's registers.
    let mut state = *predictors;
    while !out.is_empty() {
        let (block, offset) = (position / BLOCK_SAMPLES, position % BLOCK_SAMPLES);
        let states = 2 + block * (1 + CHANNELS * (2 + BLOCK_SLICES));
        if offset == 0 {
            state = std::array::from_fn(|channel| Predictor {
                history: unpack(word(states + 2 * channel)),
                weights: unpack(word(states + 2 * channel + 1)).map(i32::from),
            });
        }
        let slices: [u64; CHANNELS] =
            std::array::from_fn(|channel| word(states + CHANNELS * (2 + offset / SLICE_SAMPLES) + channel));
        let first = offset % SLICE_SAMPLES;
        let (run, rest) = out.split_at_mut(out.len().min(SLICE_SAMPLES - first));
        for (index, sides) in (first..).zip(run.iter_mut()) {
            for (channel, (predictor, slice)) in state.iter_mut().zip(slices).enumerate() {
                let error = error((slice >> 60) as usize, (slice >> code_shift(index) & 7) as usize);
                sides[channel..].fill(predictor.correct(predictor.predict(), error));
            }
        }
        (position, out) = (position + run.len(), rest);
    }
    *predictors = state;
}

fn code_shift(index: usize) -> usize {
    57 - 3 * index
}

fn nearest_code(miss: i32, scale: i32) -> usize {
    // The midpoints between the four sizes, in eighths.
    let size = [13, 28, 46].iter().filter(|&&midpoint| miss.abs() * 8 > midpoint * scale).count();
    2 * size + usize::from(miss < 0)
}

fn unpack(word: u64) -> [i16; 4] {
    [48, 32, 16, 0].map(|shift| (word >> shift) as i16)
}

fn pack(values: [i16; 4]) -> u64 {
    values.iter().fold(0, |word, &value| word << 16 | u64::from(value as u16))
}

/// The bytes that [`encode`] makes of so many samples in each channel.
pub fn file_size(length: u32, channels: u8) -> usize {
    let (length, channels) = (length as usize, usize::from(channels));
    WORD_BYTES * (1 + length.div_ceil(BLOCK_SAMPLES) * (1 + 2 * channels) + length.div_ceil(SLICE_SAMPLES) * channels)
}

/// Makes a QOA file of interleaved samples.
///
/// # Panics
/// Unless there are 1 or 2 channels and at least one sample of each.
pub fn encode(samples: &[i16], channels: u8, rate: u32) -> Vec<u8> {
    assert!(matches!(channels, 1 | 2), "a sound has 1 or 2 channels");
    let channels = usize::from(channels);
    let mut file = [*b"qoaf", ((samples.len() / channels) as u32).to_be_bytes()].concat();
    // Starting from the first sample, not from silence, keeps a loop that begins in mid-wave free of a click.
    let start = |&first| (Predictor { history: [first; 4], weights: [0, 0, -(1 << 13), 1 << 14] }, 0);
    let mut encoders: Vec<(Predictor, usize)> = samples[..channels].iter().map(start).collect();

    for block in samples.chunks(BLOCK_SAMPLES * channels) {
        let length = block.len() / channels;
        let bytes = WORD_BYTES * (1 + channels * (2 + length.div_ceil(SLICE_SAMPLES)));
        let header = (channels as u64) << 56 | u64::from(rate) << 32 | (length as u64) << 16 | bytes as u64;
        file.extend(header.to_be_bytes());
        for (predictor, _) in &mut encoders {
            let weights = predictor.weights.map(|weight| weight.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
            predictor.weights = weights.map(i32::from);
            file.extend(pack(predictor.history).to_be_bytes());
            file.extend(pack(weights).to_be_bytes());
        }
        for interleaved in block.chunks(SLICE_SAMPLES * channels) {
            for (channel, (predictor, scale)) in encoders.iter_mut().enumerate() {
                let own: [i16; SLICE_SAMPLES] =
                    std::array::from_fn(|index| interleaved.get(index * channels + channel).copied().unwrap_or(0));
                let slice = predictor.encode_slice(&own[..interleaved.len() / channels], *scale);
                *scale = (slice >> 60) as usize;
                file.extend(slice.to_be_bytes());
            }
        }
    }
    file
}
