//! Reads the four formats. As in trackers, a file that has lost the end of its samples still plays.

mod compression;
mod fasttracker;
mod impulse;
mod impulse_instrument;
mod protracker;
mod screamtracker;

use anyhow::{Result, ensure};

use super::song::{Cell, END_OF_SONG, Note, Pattern, Song};
use crate::sound::record::Record;

/// The frames of all a song's samples. Several may be stored in the same bytes, so the file's size is no bound.
const MAX_FRAMES: usize = 1 << 26;

const MAX_CHANNELS: usize = 128;
const MAX_PATTERNS: usize = 256;
const MAX_ROWS: usize = 1024;

/// Of instruments, and of samples.
const MAX_SAMPLES: usize = 4096;

/// By their numbers in an IT.
pub const NEW_NOTE_ACTIONS: [Option<Note>; 4] = [Some(Note::Cut), None, Some(Note::Off), Some(Note::Fade)];

/// The contents decide the format, since people call every kind of song a mod.
pub fn any(file: &[u8]) -> Result<Song> {
    let file = Record(file);
    let load = match () {
        _ if file.bytes(0, 16).eq_ignore_ascii_case(b"Extended Module:") => fasttracker::load,
        _ if file.has(0, b"IMPM") => impulse::load,
        _ if file.has(44, b"SCRM") => screamtracker::load,
        _ => protracker::load,
    };
    let mut song = load(file, &mut Budget(MAX_FRAMES))?;
    song.speed = if song.speed == 0 { 6 } else { song.speed.min(255) };
    song.tempo = if song.tempo < 31 { 125 } else { song.tempo.min(1000) };
    Ok(song)
}

/// The frames that samples may still have.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, frames: usize) -> Result<()> {
        ensure!(frames <= self.0, "its samples have more than {MAX_FRAMES} frames");
        self.0 -= frames;
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct Encoding {
    is_16_bit: bool,
    /// All the left comes before all the right.
    is_stereo: bool,
    is_unsigned: bool,
    /// Each value is the difference from the last.
    is_delta: bool,
}

impl Encoding {
    /// As many of `length` frames as `data` has.
    fn decode(self, data: Record, length: usize, budget: &mut Budget) -> Result<Vec<[i16; 2]>> {
        let width = 1 + usize::from(self.is_16_bit);
        let bytes = length.min(data.0.len() / width) * width;
        budget.spend(bytes / width)?;
        let side = |start: usize| {
            let values = data.bytes(start, bytes).chunks_exact(width);
            let values =
                values.map(|value| i16::from_le_bytes([if width == 2 { value[0] } else { 0 }, value[width - 1]]));
            let level = |last: &mut i16, value: i16| {
                *last = if self.is_delta { last.wrapping_add(value) } else { value };
                Some(if self.is_unsigned { *last ^ i16::MIN } else { *last })
            };
            values.scan(0, level).collect()
        };
        Ok(join(side(0), self.is_stereo.then(|| side(bytes))))
    }
}

fn join(left: Vec<i16>, right: Option<Vec<i16>>) -> Vec<[i16; 2]> {
    let right = right.as_ref().unwrap_or(&left);
    left.iter().enumerate().map(|(index, &level)| [level, right.get(index).copied().unwrap_or(0)]).collect()
}

fn empty_pattern(rows: usize, channels: usize) -> Result<Pattern> {
    ensure!((1..=MAX_ROWS).contains(&rows), "a pattern has {rows} rows");
    Ok(Pattern { rows, cells: vec![Cell::default(); rows * channels] })
}

/// In S3M and IT, 255 ends the song and 254 is skipped. A jump may still lead past the end.
fn marked_orders(list: &[u8]) -> Vec<usize> {
    let number = |&order: &u8| match order {
        255 => END_OF_SONG,
        254 => MAX_PATTERNS,
        _ => order.into(),
    };
    list.iter().take(256).map(number).collect()
}

fn check_reaches(file: Record, length: usize) -> Result<()> {
    ensure!(length <= file.0.len(), "the file is cut short");
    Ok(())
}
