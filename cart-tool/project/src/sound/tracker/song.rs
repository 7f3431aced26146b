//! A song in one shape, whichever tracker made it.

use std::ops::Range;

use super::envelope::Envelope;
use super::lfo::Waveform;

/// Keys count semitones from the lowest C. This one plays a sample at its own rate.
pub const MIDDLE_C: u8 = 60;
pub const KEYS: usize = 120;

/// The rate at which trackers play a sample that is not tuned.
pub const BASE_RATE: f64 = 8363.0;

pub const FULL_VOLUME: i32 = 64;
pub const FULL_GLOBAL_VOLUME: i32 = 128;
pub const PAN_RIGHT: i32 = 256;
pub const PAN_CENTRE: i32 = PAN_RIGHT / 2;

/// An order that ends the song, though others follow it.
pub const END_OF_SONG: usize = usize::MAX;

/// ProTracker's periods, from the key an octave below [`MIDDLE_C`]. They are a little off equal temperament.
pub const AMIGA_PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240,
    226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Mod,
    Xm,
    S3m,
    It,
}

#[derive(Default)]
pub struct Song {
    pub format: Format,
    pub rules: Rules,
    pub channels: Vec<ChannelSetup>,
    /// The patterns to play. One that does not exist is skipped.
    pub orders: Vec<usize>,
    /// The order that follows the last.
    pub restart: usize,
    pub patterns: Vec<Pattern>,
    /// A song with only samples has a plain instrument for each.
    pub instruments: Vec<Instrument>,
    pub samples: Vec<Sample>,
    /// Ticks a row.
    pub speed: u32,
    /// A tick lasts 2.5 seconds divided by this.
    pub tempo: u32,
    pub global_volume: i32,
    /// What a channel at full volume adds to each side, before panning.
    pub gain: f32,
    /// What an IT's Zxx does: under each SFx for 00 to 7F, and then for each of 80 to FF.
    pub macros: Vec<Option<FilterMacro>>,
}

/// Where trackers of one format differ, or offer a choice.
#[derive(Default)]
pub struct Rules {
    /// Slides move by parts of a semitone, and not by steps of the Amiga's period.
    pub linear_slides: bool,
    /// Pitch stays within ProTracker's three octaves.
    pub amiga_limits: bool,
    /// Made by ProTracker or Scream Tracker 3 itself, or by a tracker that copies its habits.
    pub original_tracker: bool,
    /// S3M: volume slides move on a row's first tick too.
    pub fast_slides: bool,
    /// IT: vibrato and tremor are as Scream Tracker's.
    pub old_effects: bool,
    /// IT: portamento has its own memory, and restarts envelopes.
    pub compatible_portamento: bool,
    /// IT: instruments, and not bare samples.
    pub has_instruments: bool,
    /// IT: the filter opens further.
    pub wide_filter: bool,
    /// XM: the middle is as loud as the sides. Elsewhere panning is linear.
    pub constant_power_pan: bool,
}

#[derive(Clone, Copy)]
pub struct ChannelSetup {
    pub pan: i32,
    pub surround: bool,
    pub volume: i32,
    pub muted: bool,
}

pub struct Pattern {
    pub rows: usize,
    /// Row by row, with one for each of the song's channels.
    pub cells: Vec<Cell>,
}

/// One channel of one row. The volume column and the command are as the file has them.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub note: Option<Note>,
    /// From 1, or 0 for none.
    pub instrument: u8,
    pub volume: Option<u8>,
    pub command: u8,
    pub parameter: u8,
}

/// Also what may happen to an old note when a new one takes its channel.
#[derive(Clone, Copy, PartialEq)]
pub enum Note {
    Key(u8),
    Off,
    Cut,
    Fade,
}

#[derive(Clone, Default)]
pub struct Instrument {
    /// For each key, the key that sounds and the index of its sample.
    pub keymap: Vec<Option<(u8, usize)>>,
    /// Volume, panning, and pitch or filter.
    pub envelopes: [Envelope; 3],
    pub envelope_is_filter: bool,
    /// The part of full volume that a fading note loses each tick.
    pub fade: f32,
    pub gain: f32,
    pub pan: Option<i32>,
    /// Panning for each eight keys above a centre key, and that key.
    pub pitch_pan: (i32, i32),
    /// How far volume, in per cent, and panning vary at random.
    pub swing: [i32; 2],
    /// None lets an old note play on.
    pub new_note_action: Option<Note>,
    pub duplicates: Option<(Duplicate, Note)>,
    pub cutoff: Option<u8>,
    pub resonance: Option<u8>,
    pub vibrato: Option<AutoVibrato>,
}

/// What an old note of the same instrument must share with a new one to count as its duplicate.
#[derive(Clone, Copy)]
pub enum Duplicate {
    Key,
    Sample,
    Instrument,
}

#[derive(Default)]
pub struct Sample {
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
    /// The registers of an S3M's FM instrument, which has no frames.
    pub adlib: Option<[u8; 11]>,
    pub repeat: Option<Loop>,
    /// In force until the key is released.
    pub sustain: Option<Loop>,
    /// At [`MIDDLE_C`], before `finetune`.
    pub rate: f64,
    /// In 128ths of a semitone.
    pub finetune: i8,
    pub volume: i32,
    pub gain: f32,
    pub pan: Option<i32>,
    pub vibrato: Option<AutoVibrato>,
}

/// Within its sample, and not empty.
#[derive(Clone)]
pub struct Loop {
    pub frames: Range<usize>,
    pub ping_pong: bool,
}

#[derive(Clone, Copy)]
pub struct AutoVibrato {
    pub waveform: Waveform,
    /// 256ths of a cycle each tick.
    pub speed: u8,
    /// In 64ths of a semitone.
    pub depth: f32,
    /// The depth gained each tick from the note's start.
    pub sweep: f32,
}

/// A setting of the filter, to a value or else to the command's parameter.
#[derive(Clone, Copy)]
pub enum FilterMacro {
    Cutoff(Option<u8>),
    Resonance(Option<u8>),
}

impl ChannelSetup {
    pub fn at(pan: i32) -> Self {
        Self { pan, surround: false, volume: FULL_VOLUME, muted: false }
    }
}

impl Instrument {
    /// One that plays a sample on every key.
    pub fn of_sample(index: usize) -> Self {
        let keymap = (0..KEYS as u8).map(|key| Some((key, index))).collect();
        Self { keymap, gain: 1.0, new_note_action: Some(Note::Cut), ..Self::default() }
    }
}

impl Loop {
    /// Cut to fit a sample of this length.
    pub fn within(length: usize, frames: Range<usize>, ping_pong: bool) -> Option<Self> {
        let frames = frames.start..frames.end.min(length);
        (!frames.is_empty()).then_some(Self { frames, ping_pong })
    }
}

/// Pitch is kept as a period, which falls as pitch rises, and which slides add to. It counts quarters of the Amiga's
/// periods or, with linear slides, 64ths of a semitone.
impl Song {
    /// Periods times samples a second. A MOD has a PAL Amiga's.
    fn clock(&self) -> f64 {
        if self.format == Format::Mod { 4.0 * 3_546_895.0 } else { 1712.0 * BASE_RATE }
    }

    pub fn period(&self, key: u8, sample: &Sample, finetune: i8) -> f64 {
        let tuning = sample.rate / BASE_RATE * libm::exp2(f64::from(finetune) / 1536.0);
        let octaves = (f64::from(key) - f64::from(MIDDLE_C)) / 12.0;
        // The trackers' own tables round, and a song's slides and beats were tuned by ear to those.
        let low_octave = if key % 12 == 11 { 907.0 } else { 2.0 * f64::from(AMIGA_PERIODS[usize::from(key % 12)]) };
        let from_table = 32.0 * low_octave / f64::from(1 << (key / 12));
        match (self.format, AMIGA_PERIODS.get(usize::from(key.wrapping_sub(MIDDLE_C - 12)))) {
            _ if self.rules.linear_slides => -768.0 * (octaves + libm::log2(tuning)),
            (Format::Mod, Some(&period)) if finetune == 0 => 4.0 * f64::from(period),
            (Format::Mod, None) if finetune == 0 => from_table,
            (Format::S3m, _) if self.rules.original_tracker => (from_table / tuning).floor(),
            _ => 1712.0 / (tuning * libm::exp2(octaves)),
        }
    }

    /// Samples a second.
    pub fn rate(&self, period: f64) -> f64 {
        if self.rules.linear_slides { BASE_RATE * libm::exp2(-period / 768.0) } else { self.clock() / period.max(1.0) }
    }

    /// Keeps a period that has slid within what the tracker can play.
    pub fn clamp_period(&self, period: f64) -> f64 {
        match self.format {
            _ if self.rules.amiga_limits => period.clamp(4.0 * 113.0, 4.0 * 856.0),
            _ if self.rules.linear_slides => period.clamp(-8.0 * 768.0, 12.0 * 768.0),
            Format::Mod => period.clamp(56.0, 13_696.0),
            Format::S3m => period.clamp(64.0, 32_767.0),
            Format::Xm => period.clamp(1.0, 31_999.0),
            Format::It => period.max(1.0),
        }
    }

    /// Whether it has Scream Tracker's commands, as IT does, and not ProTracker's, as XM does.
    pub fn has_letter_commands(&self) -> bool {
        matches!(self.format, Format::S3m | Format::It)
    }
}
