//! Impulse Tracker's resonant low-pass filter.

use std::f32::consts::TAU;

use everett_audio::SAMPLE_RATE;

pub const OPEN: u8 = 127;

#[derive(Clone, Copy, Default)]
pub struct Filter {
    /// Of the input and of the last two outputs. None until the filter is first closed.
    weights: Option<[f32; 3]>,
    history: [[f32; 2]; 2],
}

impl Filter {
    /// Both settings are from 0 to [`OPEN`].
    pub fn tune(&mut self, cutoff: f32, resonance: u8, is_wide: bool) {
        if cutoff >= f32::from(OPEN) && resonance == 0 {
            return;
        }
        let hertz = (110.0 * libm::exp2f(0.25 + cutoff / if is_wide { 20.0 } else { 24.0 })).clamp(120.0, 20_000.0);
        let damping = libm::exp10f(-f32::from(resonance) * 24.0 / 128.0 / 20.0);
        let time = SAMPLE_RATE as f32 / (TAU * hertz);
        let (first, second) = (damping * time + damping - 1.0, time * time);
        self.weights = Some([1.0, first + 2.0 * second, -second].map(|weight| weight / (1.0 + first + second)));
    }

    pub fn apply(&mut self, frames: &mut [[f32; 2]]) {
        let Some([of_input, of_last, of_older]) = self.weights else { return };
        for frame in frames {
            let [last, older] = self.history;
            let side = |side: usize| frame[side] * of_input + last[side] * of_last + older[side] * of_older;
            *frame = [side(0), side(1)];
            // The limit keeps a loud resonance from running away.
            self.history = [frame.map(|level| level.clamp(-65_536.0, 65_536.0)), last];
        }
    }
}
