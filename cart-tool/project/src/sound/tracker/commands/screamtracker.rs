//! The commands of S3M, A to Z, and those that IT adds.

use super::{Memory, coarse_pan, decimal, nibbles};
use crate::sound::tracker::effect::Control::{ChannelVolume, GlobalVolume, Pan, Period, Tempo, Volume};
use crate::sound::tracker::effect::Oscillator::{Panbrello, Tremolo, Vibrato};
use crate::sound::tracker::effect::Ticks::{All, First, Later};
use crate::sound::tracker::effect::{Control, Effect};
use crate::sound::tracker::lfo::Waveform;
use crate::sound::tracker::song::{Cell, FilterMacro, Format, Note, Song};

/// The speeds of portamento that IT's volume column can choose.
const PORTAMENTO_SPEEDS: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];

pub fn decode(song: &Song, cell: Cell, memory: &mut Memory) -> [Option<Effect>; 3] {
    let name = if (1..=26).contains(&cell.command) { b'A' + cell.command - 1 } else { 0 };
    let column = cell.volume.and_then(|volume| volume_column(song, volume, memory));
    let continued = match name {
        b'K' => Some(Effect::Oscillate { lfo: Vibrato, speed: 0, depth: 0 }),
        b'L' => Some(portamento(song, 0, memory)),
        _ => None,
    };
    [column, continued, command(song, name, recall(song, name, cell.parameter, memory), memory)]
}

fn recall(song: &Song, name: u8, parameter: u8, memory: &mut Memory) -> u8 {
    if song.format == Format::S3m && song.rules.original_tracker {
        // Scream Tracker has one memory, which every command writes to.
        let last = if name == 0 { 0 } else { memory.recall(0, parameter) };
        return if b"DEFIJKLQRS".contains(&name) { last } else { parameter };
    }
    match name {
        b'D' | b'K' | b'L' => memory.recall(b'D', parameter),
        b'E' | b'F' => memory.recall(b'E', parameter),
        b'I' | b'J' | b'N' | b'P' | b'Q' | b'S' | b'T' | b'W' => memory.recall(name, parameter),
        _ => parameter,
    }
}

fn command(song: &Song, name: u8, parameter: u8, memory: &mut Memory) -> Option<Effect> {
    let is_it = song.format == Format::It;
    let ((high, low), value) = (nibbles(parameter), i16::from(parameter));
    Some(match name {
        b'A' => Effect::Speed(parameter),
        b'B' => Effect::Jump(parameter),
        b'C' if is_it => Effect::Break(parameter),
        b'C' if decimal(parameter) < 64 => Effect::Break(decimal(parameter)),
        b'D' | b'K' | b'L' => slide(song, Volume, parameter, 1)?,
        b'E' => pitch_slide(parameter, 1),
        b'F' => pitch_slide(parameter, -1),
        b'G' => portamento(song, parameter, memory),
        b'H' => Effect::Oscillate { lfo: Vibrato, speed: high, depth: 4 * low },
        b'I' if is_it && !song.rules.old_effects => Effect::Tremor(high.max(1), low.max(1)),
        b'I' => Effect::Tremor(high + 1, low + 1),
        b'J' => Effect::Arpeggio(high, low),
        b'M' if parameter <= 64 => Effect::Set(ChannelVolume, value),
        b'N' => slide(song, ChannelVolume, parameter, 1)?,
        b'O' => Effect::Offset(u32::from(memory.high_offset) << 16 | u32::from(memory.recall(name, parameter)) << 8),
        b'P' => slide(song, Pan, parameter, -4)?,
        b'Q' => Effect::Retrigger { change: high, interval: low },
        b'R' => Effect::Oscillate { lfo: Tremolo, speed: high, depth: 4 * low },
        b'S' => special(is_it, high, low, memory)?,
        b'T' if high == 0 && is_it => Effect::Slide(Tempo, -i16::from(low), Later),
        b'T' if high == 1 && is_it => Effect::Slide(Tempo, low.into(), Later),
        b'T' if is_it || parameter > 32 => Effect::Set(Tempo, value),
        b'U' => Effect::Oscillate { lfo: Vibrato, speed: high, depth: low },
        b'V' if is_it && parameter <= 128 => Effect::Set(GlobalVolume, value),
        b'V' if parameter <= 64 => Effect::Set(GlobalVolume, 2 * value),
        b'W' => slide(song, GlobalVolume, parameter, if is_it { 1 } else { 2 })?,
        b'X' if is_it => Effect::Set(Pan, value),
        b'X' if parameter <= 128 => Effect::Set(Pan, 2 * value),
        b'X' if parameter == 0xA4 => Effect::Surround(true),
        b'Y' => Effect::Oscillate { lfo: Panbrello, speed: high, depth: 4 * low },
        b'Z' => {
            let index = if parameter < 128 { memory.chosen_macro } else { parameter - 128 + 16 };
            match (*song.macros.get(usize::from(index))?)? {
                FilterMacro::Cutoff(fixed) => Effect::Cutoff(fixed.unwrap_or(parameter & 127)),
                FilterMacro::Resonance(fixed) => Effect::Resonance(fixed.unwrap_or(parameter & 127)),
            }
        }
        _ => return None,
    })
}

/// Sxy.
fn special(is_it: bool, kind: u8, value: u8, memory: &mut Memory) -> Option<Effect> {
    let waveform = |lfo| Effect::SetWaveform(lfo, Waveform::numbered(value), false);
    Some(match (kind, value) {
        (0x1, _) => Effect::Glissando(value != 0),
        (0x3, _) => waveform(Vibrato),
        (0x4, _) => waveform(Tremolo),
        (0x5, _) => waveform(Panbrello),
        (0x6, _) => Effect::TickDelay(value),
        (0x7, 0..=2) if is_it => Effect::PastNotes([Note::Cut, Note::Off, Note::Fade][usize::from(value)]),
        (0x7, 3..=6) if is_it => {
            Effect::NewNoteAction(crate::sound::tracker::load::NEW_NOTE_ACTIONS[usize::from(value - 3)])
        }
        (0x7, 7..=12) if is_it => Effect::EnableEnvelope((value - 7) / 2, value.is_multiple_of(2)),
        (0x8, _) => Effect::Set(Pan, coarse_pan(value)),
        (0x9, 0 | 1) => Effect::Surround(value == 1),
        (0xB, _) => Effect::Loop(value),
        (0xC | 0xD, 0) if !is_it => return None,
        (0xC, _) => Effect::CutAt(value.max(1)),
        (0xD, _) => Effect::Delay(value.max(1)),
        (0xE, _) => Effect::RowDelay(value),
        (0xA | 0xF, _) => {
            *if kind == 0xA { &mut memory.high_offset } else { &mut memory.chosen_macro } = value;
            return None;
        }
        _ => return None,
    })
}

/// Up by the first digit or down by the second. With F for the other digit, it moves only once.
fn slide(song: &Song, control: Control, parameter: u8, scale: i16) -> Option<Effect> {
    let (up, down) = nibbles(parameter);
    let is_fast = control == Volume && (song.rules.fast_slides || up == 15 || down == 15);
    let ticks = if is_fast { All } else { Later };
    let (up, down) = (i16::from(up), i16::from(down));
    let (amount, ticks) = match (up, down) {
        (_, 0) => (up, ticks),
        (0, _) => (-down, ticks),
        (_, 15) => (up, First),
        (15, _) => (-down, First),
        _ if song.format == Format::S3m => (-down, ticks),
        _ => return None,
    };
    Some(Effect::Slide(control, scale * amount, ticks))
}

fn pitch_slide(parameter: u8, sign: i16) -> Effect {
    match nibbles(parameter) {
        (0xF, fine) => Effect::Slide(Period, sign * 4 * i16::from(fine), First),
        (0xE, extra_fine) => Effect::Slide(Period, sign * i16::from(extra_fine), First),
        _ => Effect::Slide(Period, sign * 4 * i16::from(parameter), Later),
    }
}

fn portamento(song: &Song, speed: u8, memory: &mut Memory) -> Effect {
    let shares_memory = song.format == Format::It && !song.rules.compatible_portamento;
    Effect::Portamento(4 * i16::from(memory.recall(if shares_memory { b'E' } else { b'G' }, speed)))
}

fn volume_column(song: &Song, volume: u8, memory: &mut Memory) -> Option<Effect> {
    let mut recall = |slot, value| i16::from(memory.recall(slot, value));
    Some(match volume {
        128..=192 => Effect::Set(Pan, 4 * i16::from(volume - 128)),
        _ if volume <= 64 || song.format == Format::S3m => Effect::Set(Volume, volume.into()),
        65..=74 => Effect::Slide(Volume, recall(b'v', volume - 65), First),
        75..=84 => Effect::Slide(Volume, -recall(b'v', volume - 75), First),
        85..=94 => Effect::Slide(Volume, recall(b'v', volume - 85), Later),
        95..=104 => Effect::Slide(Volume, -recall(b'v', volume - 95), Later),
        105..=114 => Effect::Slide(Period, 4 * recall(b'E', 4 * (volume - 105)), Later),
        115..=124 => Effect::Slide(Period, -4 * recall(b'E', 4 * (volume - 115)), Later),
        193..=202 => portamento(song, PORTAMENTO_SPEEDS[usize::from(volume - 193)], memory),
        203..=212 => Effect::Oscillate { lfo: Vibrato, speed: 0, depth: 4 * (volume - 203) },
        _ => return None,
    })
}
