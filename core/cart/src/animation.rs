//! How a sprite's frames play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How long a frame lasts when nothing says, and so for every sprite with no [`Animation`].
pub const DEFAULT_FRAME_MS: u32 = 100;

/// The timing of one sprite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animation {
    /// One for each frame of the sprite, each at least 1.
    pub durations_ms: Vec<u32>,
    /// Runs of frames, such as `walk`.
    pub tags: BTreeMap<String, AnimationTag>,
}

/// A run of frames and the way to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnimationTag {
    /// Counted from 0.
    pub first: u16,
    /// Included, and not before `first`.
    pub last: u16,
    /// Whether it starts at `last` and goes down.
    pub reverse: bool,
    /// Whether each pass goes the other way from the one before, without showing the frame at the turn twice.
    pub ping_pong: bool,
    /// The passes after which it rests on its final frame, or 0 to play for ever. There and back is two passes.
    pub passes: u16,
}

impl Animation {
    /// `frames` frames of [`DEFAULT_FRAME_MS`], with no tags.
    pub fn even(frames: usize) -> Self {
        Self { durations_ms: vec![DEFAULT_FRAME_MS; frames], tags: BTreeMap::new() }
    }

    /// Every frame, forward, for ever.
    pub fn whole(&self) -> AnimationTag {
        AnimationTag {
            first: 0,
            last: (self.durations_ms.len() - 1) as u16,
            reverse: false,
            ping_pong: false,
            passes: 0,
        }
    }

    /// The frame, from 0, that shows `ms` after one of this animation's tags began, and whether the tag has ended.
    /// The time taken grows with the tag's length.
    pub fn frame_at(&self, tag: AnimationTag, ms: u64) -> (usize, bool) {
        let steps = usize::from(tag.last - tag.first);
        let frame =
            |step: usize| if tag.reverse { usize::from(tag.last) - step } else { usize::from(tag.first) + step };
        let duration = |step: usize| u64::from(self.durations_ms[frame(step)]);
        let turns = tag.ping_pong && steps > 0;
        let cycle = (0..=steps).chain((1..if turns { steps } else { 0 }).rev());
        let cycle_ms: u64 = cycle.clone().map(duration).sum();

        let passes = u64::from(tag.passes);
        let (final_step, length_ms) = match (turns, passes % 2) {
            (false, _) => (steps, passes * cycle_ms),
            (true, 0) => (0, passes / 2 * cycle_ms + duration(0)),
            (true, _) => (steps, passes / 2 * cycle_ms + (0..=steps).map(duration).sum::<u64>()),
        };
        if passes > 0 && ms >= length_ms {
            return (frame(final_step), true);
        }
        (frame(showing_at(cycle.map(|step| (step, duration(step))), ms % cycle_ms)), false)
    }
}

/// Which of some things, each shown for its duration, shows at a time before the last has ended.
pub(crate) fn showing_at<T>(timeline: impl Iterator<Item = (T, u64)>, mut ms: u64) -> T {
    for (thing, duration) in timeline {
        match ms.checked_sub(duration) {
            Some(later) => ms = later,
            None => return thing,
        }
    }
    unreachable!("the time is within the timeline")
}
