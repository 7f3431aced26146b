//! A place in a sound, and the samples found there.

use bytemuck::{Pod, Zeroable};

use crate::qoa::{self, BLOCK_SAMPLES, Predictor};
use crate::{Control, ONE};

/// The samples that a curve is drawn through.
const RECENT: usize = 4;
/// Bounds the decoded samples that are held at once.
const OUTPUTS_AT_ONCE: usize = 100;
/// The most samples from one output to the next.
const MAX_STEP: usize = (*Control::Pitch.range().end() / ONE) as usize;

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
    recent: [[i16; RECENT]; 2],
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

    /// Fills `out`, moving on by `step` samples, in 32.32 fixed point, before each.
    pub fn read(&mut self, sound: &Sound, looping: bool, step: u64, out: &mut [[i32; 2]]) {
        self.start(sound, looping);
        let mut samples = [[0; 2]; RECENT + OUTPUTS_AT_ONCE * MAX_STEP];
        for out in out.chunks_mut(OUTPUTS_AT_ONCE) {
            samples[..RECENT].copy_from_slice(&[0, 1, 2, 3].map(|age| self.recent.map(|recent| recent[age])));
            let mut place = u64::from(self.fraction);
            let count = self.advance_fraction(step * out.len() as u64);
            self.decode(sound, looping, &mut samples[RECENT..][..count]);
            for output in out {
                place += step;
                let (around, fraction) = (&samples[(place >> 32) as usize..][..RECENT], place as u32);
                let side = |side: usize| interpolate([0, 1, 2, 3].map(|age| around[age][side]), fraction);
                *output = match fraction {
                    0 => around[1].map(i32::from),
                    _ if sound.channels == 2 => [side(0), side(1)],
                    _ => [side(0); 2],
                };
            }
        }
    }

    /// Moves on by `distance` samples, in 32.32 fixed point, and decodes only those around the loop points and the end.
    ///
    /// That leaves the decoder *stale*: it is right again only after [`Reader::refresh`].
    pub fn skip(&mut self, sound: &Sound, looping: bool, distance: u64, is_stale: &mut bool) {
        self.start(sound, looping);
        // Each time round a short loop would take a refresh, which costs more than decoding all of it.
        let may_jump = !looping || sound.loop_end.saturating_sub(sound.loop_start) as usize >= BLOCK_SAMPLES;
        let mut count = self.advance_fraction(distance);
        while count > 0 {
            let jump = self.run_length(sound, looping).saturating_sub(1).min(count);
            if may_jump && jump >= RECENT && self.position != sound.loop_start {
                (self.position, count, *is_stale) = (self.position + jump as u32, count - jump, true);
                continue;
            }
            if std::mem::take(is_stale) {
                self.refresh(sound);
            }
            let samples = &mut [[0; 2]; OUTPUTS_AT_ONCE][..count.min(OUTPUTS_AT_ONCE)];
            self.decode(sound, looping, samples);
            count -= samples.len();
        }
    }

    /// Makes a stale decoder right, by decoding from the start of its block.
    pub fn refresh(&mut self, sound: &Sound) {
        let end = self.position as usize;
        let start = end.saturating_sub(RECENT) / BLOCK_SAMPLES * BLOCK_SAMPLES;
        self.position = start as u32;
        self.decode_run(sound, &mut [[0; 2]; BLOCK_SAMPLES + RECENT][..end - start]);
    }

    fn start(&mut self, sound: &Sound, looping: bool) {
        if self.is_at_start() {
            let mut first = [[0; 2]];
            self.decode(sound, looping, &mut first);
            self.recent = first[0].map(|first| [first; RECENT]);
        }
    }

    /// Returns the whole samples that it has passed.
    fn advance_fraction(&mut self, distance: u64) -> usize {
        let moved = u64::from(self.fraction) + distance;
        self.fraction = moved as u32;
        (moved >> 32) as usize
    }

    /// The samples from here to the next loop point or the end.
    fn run_length(&self, sound: &Sound, looping: bool) -> usize {
        let end = if looping { sound.loop_end.min(sound.length) } else { sound.length };
        let end = if self.position < sound.loop_start { end.min(sound.loop_start) } else { end };
        end.saturating_sub(self.position) as usize
    }

    fn decode(&mut self, sound: &Sound, looping: bool, mut out: &mut [[i16; 2]]) {
        while !out.is_empty() {
            if looping && self.position >= sound.loop_end {
                (self.position, self.predictors) = (sound.loop_start, self.predictors_at_loop_start);
            }
            let (run, rest) = out.split_at_mut(self.run_length(sound, looping).clamp(1, out.len()));
            if self.position >= sound.length {
                // A recording that was cut off in mid-wave dies away from its last value.
                run[0] = self.recent.map(|recent| (i32::from(recent[3]) * 63 / 64) as i16);
                self.remember(run);
            } else {
                if self.position == sound.loop_start {
                    self.predictors_at_loop_start = self.predictors;
                }
                self.decode_run(sound, run);
            }
            out = rest;
        }
    }

    /// Decodes straight on, whatever loop points there are.
    fn decode_run(&mut self, sound: &Sound, out: &mut [[i16; 2]]) {
        match sound.channels {
            2 => qoa::decode(&mut self.predictors, sound.qoa, self.position as usize, out),
            _ => qoa::decode(std::array::from_mut(&mut self.predictors[0]), sound.qoa, self.position as usize, out),
        }
        self.position += out.len() as u32;
        self.remember(out);
    }

    fn remember(&mut self, decoded: &[[i16; 2]]) {
        for sides in &decoded[decoded.len().saturating_sub(RECENT)..] {
            for (recent, &sample) in self.recent.iter_mut().zip(sides) {
                *recent = [recent[1], recent[2], recent[3], sample];
            }
        }
    }
}

/// The Catmull-Rom curve through four samples, between the middle two.
fn interpolate(samples: [i16; 4], fraction: u32) -> i32 {
    let [a, b, c, d] = samples.map(i64::from);
    let along = |value: i64| (value * i64::from(fraction)) >> 32;
    let twice_the_rise = along(c - a + along(2 * a - 5 * b + 4 * c - d + along(3 * (b - c) + d - a)));
    (b + twice_the_rise / 2) as i32
}
