//! A place in a sound, and the samples found there.

use bytemuck::{Pod, Zeroable};

use crate::qoa::Predictor;

/// A sound as a cart stores it. Fields that disagree give noise or silence, never a panic.
#[derive(Clone, Copy, Debug)]
pub struct Sound<'a> {
    /// Samples a second, at most [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub rate: u32,
    /// 1 or 2.
    pub channels: u8,
    /// Samples in each channel.
    pub length: u32,
    /// The sample that a looping voice goes back to.
    pub loop_start: u32,
    /// The sample that a looping voice stops short of.
    pub loop_end: u32,
    /// What [`qoa::encode`](crate::qoa::encode) made.
    pub qoa: &'a [u8],
}

/// Reads a sound from its start, at any speed. All zeroes is the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Reader {
    /// The next sample to decode.
    position: u32,
    /// How far the output is from the second of `recent` to the third, out of 2^32.
    fraction: u32,
    /// The last four samples decoded, oldest first, for each side.
    recent: [[i16; 4]; 2],
    predictors: [Predictor; 2],
    /// Noted in passing, since a sample in mid-block cannot be decoded without it.
    predictors_at_loop_start: [Predictor; 2],
}

impl Reader {
    pub fn is_at_start(&self) -> bool {
        self.position == 0
    }

    /// The samples that it has moved on by. The first is decoded before any move.
    pub fn position(&self) -> u32 {
        self.position.saturating_sub(1)
    }

    pub fn has_ended(&self, sound: &Sound) -> bool {
        self.position >= sound.length && self.recent == [[0; 4]; 2]
    }

    /// Moves on by `step` samples, in 32.32 fixed point, and returns what is there.
    pub fn read(&mut self, sound: &Sound, looping: bool, step: u64) -> [i32; 2] {
        if self.is_at_start() {
            self.recent = self.decode(sound, looping).map(|first| [first; 4]);
        }
        let moved = u64::from(self.fraction) + step;
        self.fraction = moved as u32;
        for _ in 0..moved >> 32 {
            let next = self.decode(sound, looping);
            for (recent, sample) in self.recent.iter_mut().zip(next) {
                *recent = [recent[1], recent[2], recent[3], sample];
            }
        }
        self.recent.map(|recent| interpolate(recent, self.fraction))
    }

    fn decode(&mut self, sound: &Sound, looping: bool) -> [i16; 2] {
        if looping && self.position >= sound.loop_end {
            (self.position, self.predictors) = (sound.loop_start, self.predictors_at_loop_start);
        }
        if self.position >= sound.length {
            // A recording that was cut off in mid-wave dies away from its last value.
            return self.recent.map(|recent| (i32::from(recent[3]) * 63 / 64) as i16);
        }
        if self.position == sound.loop_start {
            self.predictors_at_loop_start = self.predictors;
        }
        let [first, second] = &mut self.predictors;
        let samples = match sound.channels {
            2 => [first.decode(sound.qoa, 2, 0, self.position), second.decode(sound.qoa, 2, 1, self.position)],
            _ => [first.decode(sound.qoa, 1, 0, self.position); 2],
        };
        self.position += 1;
        samples
    }
}

/// The Catmull-Rom curve through four samples, between the middle two.
fn interpolate(samples: [i16; 4], fraction: u32) -> i32 {
    let [a, b, c, d] = samples.map(i64::from);
    let along = |value: i64| (value * i64::from(fraction)) >> 32;
    let twice_the_rise = along(c - a + along(2 * a - 5 * b + 4 * c - d + along(3 * (b - c) + d - a)));
    (b + twice_the_rise / 2) as i32
}
