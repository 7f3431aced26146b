//! The commands of MOD, 0 to F, and those that XM adds.

use super::{Memory, coarse_pan, decimal, nibbles};
use crate::sound::tracker::effect::Control::{GlobalVolume, Pan, Period, Tempo, Volume};
use crate::sound::tracker::effect::Oscillator::{Tremolo, Vibrato};
use crate::sound::tracker::effect::Ticks::{First, Later};
use crate::sound::tracker::effect::{Control, Effect};
use crate::sound::tracker::lfo::Waveform;
use crate::sound::tracker::song::{Cell, Format, Song};

const NAMES: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn decode(song: &Song, cell: Cell, memory: &mut Memory) -> [Option<Effect>; 3] {
    let name = NAMES.get(usize::from(cell.command)).copied().unwrap_or(0);
    let column = cell.volume.and_then(|volume| volume_column(volume, memory));
    let continued = match name {
        b'5' => Some(Effect::Portamento(4 * i16::from(memory.recall(b'3', 0)))),
        b'6' => Some(Effect::Oscillate { lfo: Vibrato, speed: 0, depth: 0 }),
        _ => None,
    };
    [column, continued, command(song, name, cell.parameter, memory)]
}

fn command(song: &Song, name: u8, parameter: u8, memory: &mut Memory) -> Option<Effect> {
    let is_xm = song.format == Format::Xm;
    let (high, low) = nibbles(parameter);
    // Of a MOD's commands, only portamento and offset remember.
    let mut recall =
        |slot, value| if is_xm || matches!(slot, b'3' | b'9') { memory.recall(slot, value) } else { value };
    Some(match name {
        b'0' if parameter != 0 => Effect::Arpeggio(high, low),
        b'1' => Effect::Slide(Period, -4 * i16::from(recall(name, parameter)), Later),
        b'2' => Effect::Slide(Period, 4 * i16::from(recall(name, parameter)), Later),
        b'3' => Effect::Portamento(4 * i16::from(recall(name, parameter))),
        b'4' => Effect::Oscillate { lfo: Vibrato, speed: high, depth: 4 * low },
        b'5' | b'6' | b'A' => slide(Volume, recall(b'A', parameter), 1),
        b'7' => Effect::Oscillate { lfo: Tremolo, speed: high, depth: 4 * low },
        b'8' => Effect::Set(Pan, parameter.into()),
        b'9' => Effect::Offset(256 * u32::from(recall(name, parameter))),
        b'B' => Effect::Jump(parameter),
        b'C' => Effect::Set(Volume, parameter.into()),
        b'D' => Effect::Break(decimal(parameter)),
        b'E' => match high {
            0x1 => Effect::Slide(Period, -4 * i16::from(recall(0xE1, low)), First),
            0x2 => Effect::Slide(Period, 4 * i16::from(recall(0xE2, low)), First),
            0x3 => Effect::Glissando(low != 0),
            0x4 => Effect::SetWaveform(Vibrato, Waveform::numbered(low), low & 4 != 0),
            0x5 => Effect::Finetune(((if is_xm { low ^ 8 } else { low }) << 4).cast_signed()),
            0x6 => Effect::Loop(low),
            0x7 => Effect::SetWaveform(Tremolo, Waveform::numbered(low), low & 4 != 0),
            0x8 => Effect::Set(Pan, coarse_pan(low).min(if is_xm { 255 } else { 256 })),
            0x9 => Effect::Repeat(low),
            0xA => Effect::Slide(Volume, recall(0xEA, low).into(), First),
            0xB => Effect::Slide(Volume, -i16::from(recall(0xEB, low)), First),
            0xC => Effect::CutAt(low),
            0xD => Effect::Delay(low),
            0xE => Effect::RowDelay(low),
            _ => return None,
        },
        b'F' if parameter < 32 => Effect::Speed(parameter),
        b'F' => Effect::Set(Tempo, parameter.into()),
        b'G' => Effect::Set(GlobalVolume, 2 * i16::from(parameter)),
        b'H' => slide(GlobalVolume, recall(name, parameter), 2),
        b'K' => Effect::KeyOffAt(parameter),
        b'L' => Effect::EnvelopePosition(parameter),
        b'P' => slide(Pan, recall(name, parameter), 1),
        b'R' => Effect::Retrigger { change: recall(name, high), interval: recall(b'r', low) },
        b'T' => {
            let (on, off) = nibbles(recall(name, parameter));
            Effect::Tremor(on + 1, off + 1)
        }
        b'X' if high == 1 => Effect::Slide(Period, -i16::from(recall(name, low)), First),
        b'X' if high == 2 => Effect::Slide(Period, recall(b'x', low).into(), First),
        // ModPlug Tracker's additions.
        b'X' if parameter & 0xFE == 0x90 => Effect::Surround(low == 1),
        b'X' if high == 6 => Effect::TickDelay(low),
        _ => return None,
    })
}

/// Up by the first digit, or else down by the second.
fn slide(control: Control, parameter: u8, scale: i16) -> Effect {
    let (up, down) = nibbles(parameter);
    Effect::Slide(control, scale * if up > 0 { up.into() } else { -i16::from(down) }, Later)
}

fn volume_column(volume: u8, memory: &mut Memory) -> Option<Effect> {
    let (kind, value) = nibbles(volume);
    let amount = i16::from(value);
    Some(match kind {
        0x1..=0x5 if volume <= 0x50 => Effect::Set(Volume, i16::from(volume) - 0x10),
        0x6 => Effect::Slide(Volume, -amount, Later),
        0x7 => Effect::Slide(Volume, amount, Later),
        0x8 => Effect::Slide(Volume, -amount, First),
        0x9 => Effect::Slide(Volume, amount, First),
        0xA => Effect::VibratoSpeed(value),
        0xB => Effect::Oscillate { lfo: Vibrato, speed: 0, depth: 4 * value },
        0xC => Effect::Set(Pan, 16 * amount),
        // FastTracker takes a slide of nothing to the left to be one of everything.
        0xD => Effect::Slide(Pan, if amount == 0 { -256 } else { -amount }, Later),
        0xE => Effect::Slide(Pan, amount, Later),
        0xF => Effect::Portamento(4 * i16::from(memory.recall(b'3', value << 4))),
        _ => return None,
    })
}
