//! The samples of each tick, as against those of each frame.

use bytemuck::{Pod, Zeroable};

use crate::{FRAME_SAMPLES, FrameSamples, RAMP_SAMPLES, between};

/// Joins the mixer's frames and the silence of late ticks without a click.
///
/// It never changes a frame's own samples, so hashes do not depend on which ticks were late. Like the mixer, it is
/// plain data that belongs in a save state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Stream {
    last: [i16; 2],
    was_late: u32,
}

impl Stream {
    /// What to play for a tick that finished this frame: the frame itself, ramped in if it follows a late tick.
    pub fn on_time(&mut self, frame: &FrameSamples) -> FrameSamples {
        let mut output = *frame;
        if self.was_late != 0 {
            for (count, sample) in (1..=RAMP_SAMPLES).zip(&mut output) {
                *sample = sample.map(|side| between(0, side.into(), count, RAMP_SAMPLES) as i16);
            }
        }
        *self = Self { last: output[FRAME_SAMPLES - 1], was_late: 0 };
        output
    }

    /// What to play for a tick that finished no frame: a ramp from the last sample played, then silence.
    pub fn late(&mut self) -> FrameSamples {
        let mut output = [[0; 2]; FRAME_SAMPLES];
        for (count, sample) in (1..=RAMP_SAMPLES).zip(&mut output) {
            *sample = self.last.map(|side| between(side.into(), 0, count, RAMP_SAMPLES) as i16);
        }
        *self = Self { last: [0; 2], was_late: 1 };
        output
    }
}
