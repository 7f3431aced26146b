//! What a cell's columns ask for, in terms that all four formats share.

use super::lfo::Waveform;
use super::song::Note;

/// One channel of one row, ready to play.
#[derive(Clone, Copy, Default)]
pub struct Event {
    pub note: Option<Note>,
    pub instrument: u8,
    /// The volume column's, and then the command's, of which there may be two.
    pub effects: [Option<Effect>; 3],
}

#[derive(Clone, Copy)]
pub enum Effect {
    Set(Control, i16),
    Slide(Control, i16, Ticks),
    /// Moves the period towards the row's note, by so much a tick.
    Portamento(i16),
    /// Whether portamento moves in whole semitones.
    Glissando(bool),
    /// Semitones up, on the second and third of every three ticks.
    Arpeggio(u8, u8),
    /// Zero keeps the last speed or depth.
    Oscillate {
        lfo: Oscillator,
        speed: u8,
        depth: u8,
    },
    VibratoSpeed(u8),
    /// With whether a new note leaves the wave where it is.
    SetWaveform(Oscillator, Waveform, bool),
    /// Ticks on, and ticks off.
    Tremor(u8, u8),
    /// The frame at which the note starts.
    Offset(u32),
    /// Restarts the note every so many ticks of the row.
    Repeat(u8),
    /// Likewise, but counting on from row to row, and with one of 16 changes of volume.
    Retrigger {
        interval: u8,
        change: u8,
    },
    CutAt(u8),
    KeyOffAt(u8),
    /// Holds the whole cell back until this tick.
    Delay(u8),
    Finetune(i8),
    Surround(bool),
    EnvelopePosition(u8),
    /// Turns one of the instrument's envelopes on or off.
    EnableEnvelope(u8, bool),
    NewNoteAction(Option<Note>),
    /// For the channel's earlier notes that still sound.
    PastNotes(Note),
    Cutoff(u8),
    Resonance(u8),

    // The timeline follows these, and the tempo.
    Speed(u8),
    /// To an order.
    Jump(u8),
    /// To a row of the next order.
    Break(u8),
    /// Zero marks the start, and any other goes back there so many times.
    Loop(u8),
    /// Holds the row for so many more rows.
    RowDelay(u8),
    TickDelay(u8),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Volume,
    ChannelVolume,
    GlobalVolume,
    Pan,
    Period,
    Tempo,
}

/// The ticks of a row on which a slide moves.
#[derive(Clone, Copy)]
pub enum Ticks {
    First,
    Later,
    All,
}

#[derive(Clone, Copy)]
pub enum Oscillator {
    Vibrato,
    Tremolo,
    Panbrello,
}

/// A moment of a row.
#[derive(Clone, Copy)]
pub struct Tick {
    /// From the row's start, through any row delay.
    pub index: u32,
    /// Ticks a row.
    pub speed: u32,
    /// Most trackers start a delayed row's effects again with each repeat.
    pub is_first: bool,
}

impl Event {
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.effects.into_iter().flatten()
    }
}

impl Ticks {
    pub fn include(self, is_first: bool) -> bool {
        matches!((self, is_first), (Self::All, _) | (Self::First, true) | (Self::Later, false))
    }
}
