//! An IT's instruments.

use super::NEW_NOTE_ACTIONS;
use crate::sound::record::Record;
use crate::sound::tracker::envelope::Envelope;
use crate::sound::tracker::song::{Duplicate, Instrument, KEYS, Note};

const MAX_POINTS: usize = 25;

pub fn read(header: Record) -> Instrument {
    let [action, check, duplicate_action] = header.array(17).map(usize::from);
    let [spread, centre, gain, pan, volume_swing, pan_swing] = header.array(22);
    let check = [Duplicate::Key, Duplicate::Sample, Duplicate::Instrument].get(check.wrapping_sub(1)).copied();
    let [cutoff, resonance] = header.array(58).map(|setting| (setting & 128 != 0).then_some(setting & 127));
    Instrument {
        keymap: keymap(header),
        envelopes: [(304, 64.0), (386, 32.0), (468, 32.0)].map(|(offset, range)| envelope(header.at(offset), range)),
        envelope_is_filter: header.byte(468) & 128 != 0,
        fade: f32::from(header.word(20)) / 1024.0,
        gain: f32::from(gain.min(128)) / 128.0,
        pan: (pan & 128 == 0).then(|| 4 * i32::from(pan.min(64))),
        pitch_pan: (spread.cast_signed().into(), centre.into()),
        swing: [volume_swing.min(100).into(), 4 * i32::from(pan_swing.min(64))],
        new_note_action: NEW_NOTE_ACTIONS[action % 4],
        duplicates: check.zip([Note::Cut, Note::Off, Note::Fade].get(duplicate_action).copied()),
        cutoff,
        resonance,
        vibrato: None,
    }
}

/// As Impulse Tracker 1 wrote them.
pub fn read_old(header: Record) -> Instrument {
    let points = header.bytes(504, 2 * MAX_POINTS).as_chunks().0.iter().take_while(|[tick, _]| *tick != 255);
    let points = points.map(|&[tick, value]| (tick.into(), f32::from(value.min(64)) / 64.0)).collect();
    Instrument {
        keymap: keymap(header),
        envelopes: [with_loops(header.byte(17), points, header.array(18)), Envelope::default(), Envelope::default()],
        fade: f32::from(header.word(24)) / 512.0,
        new_note_action: NEW_NOTE_ACTIONS[usize::from(header.byte(26) % 4)],
        duplicates: (header.byte(27) != 0).then_some((Duplicate::Key, Note::Cut)),
        ..Instrument::of_sample(0)
    }
}

fn keymap(header: Record) -> Vec<Option<(u8, usize)>> {
    let entry = |[key, sample]: [u8; 2]| Some((key.min(KEYS as u8 - 1), usize::from(sample).checked_sub(1)?));
    (0..KEYS).map(|key| entry(header.array(64 + 2 * key))).collect()
}

fn envelope(header: Record, range: f32) -> Envelope {
    let point = |index: usize| {
        let point = header.at(6 + 3 * index);
        (point.word(1).into(), (f32::from(point.byte(0).cast_signed()) / range).clamp(-1.0, 1.0))
    };
    let points = (0..usize::from(header.byte(1)).min(MAX_POINTS)).map(point).collect();
    Envelope { carries: header.byte(0) & 8 != 0, ..with_loops(header.byte(0), points, header.array(2)) }
}

fn with_loops(flags: u8, points: Vec<(u32, f32)>, [first, last, held_first, held_last]: [u8; 4]) -> Envelope {
    let (repeat, sustain) =
        ((flags & 2 != 0).then_some([first, last]), (flags & 4 != 0).then_some([held_first, held_last]));
    Envelope::new(flags & 1 != 0 && !points.is_empty(), points, repeat, sustain)
}
