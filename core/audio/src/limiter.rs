//! Brings the sum of the voices within 16 bits by turning it down, since clipping it would crackle.
//!
//! The output is one short run of samples behind the input, so the gain is already down when a peak comes out.
//! A sum that fits passes unchanged.

use bytemuck::{Pod, Zeroable};

use crate::voice::Bus;
use crate::{FrameSamples, ONE, between, scaled};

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
            for (count, (held, output)) in (1..).zip(self.held.iter().zip(output)) {
                let gain = between(from, to, count, RUN_SAMPLES);
                *output = held.map(|sample| scaled(sample, gain) as i16);
            }
            *self = Self { held: *next, reduction: ONE - to };
        }
    }
}

/// The greatest gain, up to one, at which the run fits.
fn safe_gain(run: &Run) -> i32 {
    let full_scale = i16::MAX as u32;
    let peak = run.as_flattened().iter().map(|sample| sample.unsigned_abs()).fold(full_scale, u32::max);
    (full_scale * ONE as u32 / peak) as i32
}
