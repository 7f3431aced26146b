//! The slow waves of vibrato, tremolo and panbrello.

use std::f32::consts::TAU;

use everett_lua::Random;

#[derive(Clone, Copy, Default)]
pub enum Waveform {
    #[default]
    Sine,
    RampDown,
    RampUp,
    Square,
    Random,
}

#[derive(Clone, Copy, Default)]
pub struct Lfo {
    pub waveform: Waveform,
    /// Whether a new note leaves `phase` as it is.
    pub runs_on: bool,
    /// In 256ths of a cycle.
    pub phase: u8,
    pub speed: u8,
    pub depth: u8,
}

impl Waveform {
    /// As a command chooses it.
    pub fn numbered(number: u8) -> Self {
        [Self::Sine, Self::RampDown, Self::Square, Self::Random][usize::from(number & 3)]
    }

    /// From -1 to 1. Impulse Tracker's ramp starts at the top, where the others' starts in the middle, and its square
    /// never goes below 0.
    pub fn at(self, phase: u8, is_it: bool, random: &mut Random) -> f32 {
        let ramp = if is_it { 1.0 - f32::from(phase) / 128.0 } else { -f32::from(phase.cast_signed()) / 128.0 };
        match self {
            Self::Sine => libm::sinf(TAU * f32::from(phase) / 256.0),
            Self::RampDown => ramp,
            Self::RampUp => -ramp,
            Self::Square if phase < 128 => 1.0,
            Self::Square if is_it => 0.0,
            Self::Square => -1.0,
            Self::Random => noise(random),
        }
    }
}

/// From -1 to 1.
pub fn noise(random: &mut Random) -> f32 {
    f32::from(random.next_bits() as i8) / 128.0
}
