//! Playing on without mixing, for a replay that nobody hears.
//!
//! A game can see where each voice is, which takes only arithmetic. A state holds more: each voice's decoder, the limiter
//! and the last frame's samples. A decoder can be found again from the start of its block. The limiter's gain is the
//! least that any earlier peak has recovered to, so it depends only on the few frames whose peaks may not have recovered
//! yet. A [`Backlog`] keeps the voices of those frames, and mixing just them gives the very bytes that mixing all would.

use std::collections::VecDeque;

use bytemuck::Zeroable;

use crate::limiter::{Limiter, recovery_frames};
use crate::voice::Voice;
use crate::{FRAME_SAMPLES, FrameSamples, Mixer, ONE, Sound};

/// A peak turns the gain down into the next frame, and the last frame must start with the right gain.
const MARGIN_FRAMES: u64 = 2;

/// The frames that a mixer has skipped and that may still bear on its state.
#[derive(Clone, Default)]
pub struct Backlog {
    frames: VecDeque<SkippedFrame>,
    /// The voices that played in each, as they were at its start.
    voices: VecDeque<Voice>,
    skipped: u64,
}

#[derive(Clone, Copy)]
struct SkippedFrame {
    voices: usize,
    /// It no longer matters once so many have been skipped.
    expiry: u64,
}

impl Backlog {
    /// Whether the mixer has no catching up to do.
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }
}

impl Mixer {
    /// Advances by one frame, hundreds of times faster than [`Mixer::mix`]. Every call then acts and answers as it would
    /// after that, but the mixer must [catch up](Mixer::catch_up) before it mixes or is saved.
    pub fn skip<'a>(&mut self, sounds: impl Fn(u32) -> Option<Sound<'a>>, backlog: &mut Backlog) {
        let (before, mut sum_of_gains) = (backlog.voices.len(), 0);
        self.for_each_playing(sounds, |voice, sound| {
            backlog.voices.push_back(*voice);
            sum_of_gains += i64::from(voice.skip(sound));
        });
        // The curve between samples overshoots full scale by up to a quarter.
        let mut least_gain = (i64::from(ONE).pow(2) / (sum_of_gains * 4 / 3).max(ONE.into())) as i32;
        if backlog.is_empty() {
            least_gain = least_gain.min(self.limiter.least_gain());
        }
        backlog.skipped += 1;
        let expiry = backlog.skipped + recovery_frames(least_gain) + MARGIN_FRAMES;
        backlog.frames.push_back(SkippedFrame { voices: backlog.voices.len() - before, expiry });
        while let Some(expired) = backlog.frames.pop_front_if(|frame| frame.expiry <= backlog.skipped) {
            backlog.voices.drain(..expired.voices);
            self.limiter = Limiter::zeroed();
        }
    }

    /// Becomes what it would be had it mixed the frames that it has skipped, and writes the samples of the last.
    pub fn catch_up<'a>(
        &mut self,
        sounds: impl Fn(u32) -> Option<Sound<'a>>,
        backlog: &Backlog,
        frame: &mut FrameSamples,
    ) {
        let mut voices = backlog.voices.iter().copied();
        for skipped in &backlog.frames {
            let mut bus = [[0; 2]; FRAME_SAMPLES];
            for mut voice in voices.by_ref().take(skipped.voices) {
                sounds(voice.sound).inspect(|sound| voice.mix(sound, &mut bus));
            }
            self.limiter.apply(&bus, frame);
        }
        self.refresh_voices(sounds);
    }

    /// The part of catching up that [`Mixer::enter_world`] needs, since it gives out the voices' bytes.
    pub fn refresh_voices<'a>(&mut self, sounds: impl Fn(u32) -> Option<Sound<'a>>) {
        for voice in self.busy_voices() {
            sounds(voice.sound).inspect(|sound| voice.refresh(sound));
        }
    }
}
