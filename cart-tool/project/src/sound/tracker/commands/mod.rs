//! Turns each format's commands into [`Effect`](super::effect::Effect)s.

mod protracker;
mod screamtracker;

use super::effect::Event;
use super::song::{Cell, Song};

/// What one channel remembers. Many commands take a parameter of zero to mean their last.
#[derive(Clone)]
pub struct Memory {
    parameters: [u8; 256],
    /// IT's SAx.
    high_offset: u8,
    /// IT's SFx.
    chosen_macro: u8,
}

impl Memory {
    pub const NEW: Self = Self { parameters: [0; 256], high_offset: 0, chosen_macro: 0 };

    /// Cells must come in the order that they play.
    pub fn decode(&mut self, song: &Song, cell: Cell) -> Event {
        let decode = if song.has_letter_commands() { screamtracker::decode } else { protracker::decode };
        Event { note: cell.note, instrument: cell.instrument, effects: decode(song, cell, self) }
    }

    /// Commands that share a memory give the same `slot`.
    fn recall(&mut self, slot: u8, parameter: u8) -> u8 {
        let last = &mut self.parameters[usize::from(slot)];
        if parameter != 0 {
            *last = parameter;
        }
        *last
    }
}

fn nibbles(parameter: u8) -> (u8, u8) {
    (parameter >> 4, parameter & 15)
}

/// A row's number, written in hexadecimal digits to be read as decimal.
fn decimal(parameter: u8) -> u8 {
    (parameter >> 4) * 10 + (parameter & 15)
}

/// From 16 places to the whole range of panning.
pub fn coarse_pan(place: u8) -> i16 {
    (i16::from(place) * 256 + 8) / 15
}
