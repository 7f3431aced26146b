//! What a game may set on a voice.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use crate::{ONE, between};

/// A setting of a voice, in 16.16 fixed point. A value outside [`Control::range`] counts as the nearest inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Multiplies the samples: 0 to 4.
    Volume,
    /// -1 (left) to 1 (right). It turns the far side down and leaves the near side as it is.
    Pan,
    /// Multiplies the speed, so that 2 is an octave up: 1/16 to 16.
    Pitch,
}

impl Control {
    /// The values that make a difference.
    pub const fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Volume => 0..=4 * ONE,
            Self::Pan => -ONE..=ONE,
            Self::Pitch => ONE / 16..=16 * ONE,
        }
    }

    pub(crate) fn clamp(self, value: i32) -> i32 {
        value.clamp(*self.range().start(), *self.range().end())
    }
}

/// How a sound starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// See [`Control::Volume`].
    pub volume: i32,
    /// See [`Control::Pan`].
    pub pan: i32,
    /// See [`Control::Pitch`].
    pub pitch: i32,
    /// Whether it repeats between its loop points until it is stopped.
    pub looping: bool,
    /// The frames that it takes to rise from silence.
    pub fade_frames: u32,
}

impl Options {
    /// Once, as recorded.
    pub const EFFECT: Self = Self { volume: ONE, pan: 0, pitch: ONE, looping: false, fade_frames: 0 };

    /// Over and over, as recorded.
    pub const MUSIC: Self = Self { looping: true, ..Self::EFFECT };
}

/// A value on its way to a target, in equal steps of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Glide {
    pub value: i32,
    pub target: i32,
    pub frames_left: u32,
}

impl Glide {
    pub fn steady(value: i32) -> Self {
        Self { value, target: value, frames_left: 0 }
    }

    pub fn aim(&mut self, target: i32, frames: u32) {
        *self = if frames == 0 { Self::steady(target) } else { Self { target, frames_left: frames, ..*self } };
    }

    pub fn advance(&mut self) {
        if self.frames_left > 0 {
            self.value = between(self.value, self.target, 1, self.frames_left as usize);
            self.frames_left -= 1;
        }
    }
}
