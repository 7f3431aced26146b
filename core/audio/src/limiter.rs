//! Brings the sum of the voices within 16 bits by turning it down, since clipping it would crackle.
//!
//! The output is one short run of samples behind the input, so the gain is already down when a peak comes out.
//! A sum that fits passes unchanged.

use bytemuck::{Pod, Zeroable};

use crate::voice::Bus;
use crate::{FRAME_SAMPLES, FrameSamples, ONE, between, scaled};

/// Two thirds of a millisecond. It divides a frame.
const RUN_SAMPLES: usize = 32;

/// The gain recovers by one part in this many each run: it doubles in a quarter of a second, slowly enough not to
/// follow the waves of a bass note.
const RECOVERY: i32 = 512;

type Run = [[i32; 2]; RUN_SAMPLES];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Limiter {
    held: Run,
    /// One minus the gain, so that all zeroes is at rest.
    reduction: i32,
}

impl Limiter {
    pub fn apply(&mut self, bus: &Bus, frame: &mut FrameSamples) {
        for (next, output) in bus.as_chunks().0.iter().zip(frame.chunks_mut(RUN_SAMPLES)) {
            let from = ONE - self.reduction.clamp(0, ONE);
            let to = (from + from / RECOVERY + 1).min(safe_gain(&self.held)).min(safe_gain(next));
            let pairs = self.held.iter().zip(output);
            if (from, to) == (ONE, ONE) {
                pairs.for_each(|(held, output)| *output = held.map(|sample| sample as i16));
            } else {
                for (count, (held, output)) in (1..).zip(pairs) {
                    let gain = between(from, to, count, RUN_SAMPLES);
                    *output = held.map(|sample| scaled(sample, gain) as i16);
                }
            }
            *self = Self { held: *next, reduction: ONE - to };
        }
    }

    /// The gain that it has, or that the run it holds is about to bring it down to.
    pub fn least_gain(&self) -> i32 {
        (ONE - self.reduction.clamp(0, ONE)).min(safe_gain(&self.held))
    }
}

/// No fewer than the frames in which a gain recovers to one.
pub(crate) fn recovery_frames(gain: i32) -> u64 {
    // Each step rounds down, and leaves out the runs' compound growth.
    let after_a_frame = |gain: &i32| Some(gain + (gain / RECOVERY + 1) * (FRAME_SAMPLES / RUN_SAMPLES) as i32);
    std::iter::successors(Some(gain), after_a_frame).take_while(|&gain| gain < ONE).count() as u64
}

/// The greatest gain, up to one, at which the run fits.
fn safe_gain(run: &Run) -> i32 {
    let full_scale = i16::MAX as u32;
    let peak = run.as_flattened().iter().map(|sample| sample.unsigned_abs()).fold(full_scale, u32::max);
    (full_scale * ONE as u32 / peak) as i32
}
