//! IT, the format of Impulse Tracker.

use anyhow::{Result, ensure};

use super::{
    Budget, Encoding, MAX_PATTERNS, MAX_SAMPLES, check_reaches, compression, empty_pattern, impulse_instrument, join,
    marked_orders,
};
use crate::sound::record::Record;
use crate::sound::tracker::lfo::Waveform;
use crate::sound::tracker::song::*;

const CHANNELS: usize = 64;

/// In place of a channel's panning.
const SURROUND: u8 = 100;

pub fn load(file: Record, budget: &mut Budget) -> Result<Song> {
    let [order_count, instrument_count, sample_count, pattern_count] =
        [32, 34, 36, 38].map(|offset| usize::from(file.word(offset)));
    ensure!(
        instrument_count.max(sample_count) <= MAX_SAMPLES && pattern_count <= MAX_PATTERNS,
        "its header is damaged"
    );
    let (pointers, pointer_count) = (file.at(192 + order_count), instrument_count + sample_count + pattern_count);
    check_reaches(file, 192 + order_count + 4 * pointer_count)?;
    let offsets = |first: usize, count: usize| (first..first + count).map(move |index| pointers.size(4 * index));
    let (flags, special) = (file.word(44), file.word(46));
    let [global_volume, mix_volume, speed, tempo] = file.array(48);

    let mut patterns = Vec::new();
    for offset in offsets(instrument_count + sample_count, pattern_count) {
        check_reaches(file, offset)?;
        patterns.push(if offset == 0 { empty_pattern(64, CHANNELS)? } else { read_pattern(file.at(offset))? });
    }
    let has_instruments = flags & 4 != 0;
    let read_instrument = if file.word(42) < 0x200 { impulse_instrument::read_old } else { impulse_instrument::read };
    let setup = |channel: usize| {
        let (pan, volume) = (file.byte(64 + channel), i32::from(file.byte(128 + channel)).min(FULL_VOLUME));
        let place = if pan & 127 <= 64 { 4 * i32::from(pan & 127) } else { PAN_CENTRE };
        ChannelSetup { pan: place, surround: pan & 127 == SURROUND, volume, muted: pan & 128 != 0 && pan != 255 }
    };
    let history = pointers.at(4 * pointer_count);
    let midi = if special & 2 != 0 { history.at(2 + 8 * usize::from(history.word(0))) } else { history };
    let sample = |offset| read_sample(file, file.at(offset), budget);
    Ok(Song {
        format: Format::It,
        rules: Rules {
            linear_slides: flags & 8 != 0,
            old_effects: flags & 16 != 0,
            compatible_portamento: flags & 32 != 0,
            has_instruments,
            wide_filter: flags & 0x1000 != 0,
            ..Rules::default()
        },
        channels: (0..CHANNELS).map(setup).collect(),
        orders: marked_orders(file.bytes(192, order_count)),
        restart: 0,
        patterns,
        instruments: if has_instruments {
            offsets(0, instrument_count).map(|offset| read_instrument(file.at(offset))).collect()
        } else {
            (0..sample_count).map(Instrument::of_sample).collect()
        },
        samples: offsets(instrument_count, sample_count).map(sample).collect::<Result<_>>()?,
        speed: speed.into(),
        tempo: tempo.into(),
        global_volume: i32::from(global_volume).min(FULL_GLOBAL_VOLUME),
        gain: f32::from(mix_volume.min(128)) / 128.0,
        macros: if flags & 128 != 0 || special & 8 != 0 { read_macros(midi) } else { default_macros() },
    })
}

fn default_macros() -> Vec<Option<FilterMacro>> {
    let resonances = (0..16).map(|step| Some(FilterMacro::Resonance(Some(8 * step))));
    [Some(FilterMacro::Cutoff(None))].into_iter().chain([None; 15]).chain(resonances).collect()
}

/// Each is 32 bytes of text. Those that are not for the filter are for MIDI devices.
fn read_macros(midi: Record) -> Vec<Option<FilterMacro>> {
    let parse = |index: usize| {
        let text = midi.bytes(32 * (9 + index), 32).iter().take_while(|&&byte| byte != 0);
        let text: String = text.filter(|&&byte| byte != b' ').map(|&byte| char::from(byte)).collect();
        let (kind, value) = text.strip_prefix("F0F00")?.split_at_checked(1)?;
        let value = if value == "z" { None } else { Some(u8::from_str_radix(value, 16).ok()? & 127) };
        match kind {
            "0" => Some(FilterMacro::Cutoff(value)),
            "1" => Some(FilterMacro::Resonance(value)),
            _ => None,
        }
    };
    (0..16 + 128).map(parse).collect()
}

fn read_pattern(header: Record) -> Result<Pattern> {
    let mut pattern = empty_pattern(header.word(2).into(), CHANNELS)?;
    let mut bytes = header.bytes(8, header.word(0).into()).iter().copied();
    let mut last = [(0, Cell::default()); CHANNELS];
    for row in pattern.cells.chunks_mut(CHANNELS) {
        while let Some(marker @ 1..) = bytes.next() {
            let mut next = || bytes.next().unwrap_or(0);
            let channel = usize::from(marker - 1) % CHANNELS;
            let ((mask, last), cell) = (&mut last[channel], &mut row[channel]);
            if marker & 128 != 0 {
                *mask = next();
            }
            // The mask's low bits say which fields follow, and its high bits which are as they last were.
            let (is_new, is_present) = (|field: u8| *mask & field != 0, |field: u8| *mask & (field * 0x11) != 0);
            if is_new(1) {
                last.note = Some(match next() {
                    key @ ..120 => Note::Key(key),
                    255 => Note::Off,
                    254 => Note::Cut,
                    _ => Note::Fade,
                });
            }
            last.instrument = if is_new(2) { next() } else { last.instrument };
            last.volume = if is_new(4) { Some(next()) } else { last.volume };
            (last.command, last.parameter) = if is_new(8) { (next(), next()) } else { (last.command, last.parameter) };
            cell.note = last.note.filter(|_| is_present(1));
            cell.instrument = if is_present(2) { last.instrument } else { 0 };
            cell.volume = last.volume.filter(|_| is_present(4));
            (cell.command, cell.parameter) = if is_present(8) { (last.command, last.parameter) } else { (0, 0) };
        }
    }
    Ok(pattern)
}

fn read_sample(file: Record, header: Record, budget: &mut Budget) -> Result<Sample> {
    let ([gain, flags, volume], [conversion, pan]) = (header.array(17), header.array(46));
    let encoding = Encoding {
        is_16_bit: flags & 2 != 0,
        // Before 2.14, Impulse Tracker could leave this set on a sample that it had made mono.
        is_stereo: flags & 4 != 0 && file.word(40) >= 0x214,
        is_unsigned: conversion & 1 == 0,
        is_delta: conversion & 4 != 0,
    };
    let (mut data, length) = (file.at(header.size(72)), if flags & 1 != 0 { header.size(48) } else { 0 });
    let frames = if flags & 8 != 0 {
        // A frame takes at least one bit.
        let length = length.min(data.0.len().saturating_mul(8));
        budget.spend(length)?;
        let mut side = || compression::unpack(&mut data, length, encoding.is_16_bit, encoding.is_delta);
        join(side(), encoding.is_stereo.then(side))
    } else {
        encoding.decode(data, length, budget)?
    };
    let repeat = |offset: usize, flag: u8| {
        let bounds = header.size(offset)..header.size(offset + 4);
        Loop::within(frames.len(), bounds, flags & (flag << 2) != 0).filter(|_| flags & flag != 0)
    };
    let [speed, depth, sweep, waveform] = header.array(76);
    let (waveform, depth, sweep) = (Waveform::numbered(waveform), depth.into(), f32::from(sweep) / 256.0);
    Ok(Sample {
        repeat: repeat(52, 16),
        sustain: repeat(64, 32),
        frames,
        rate: if header.size(60) == 0 { BASE_RATE } else { header.size(60).max(256) as f64 },
        volume: i32::from(volume).min(FULL_VOLUME),
        gain: f32::from(gain.min(64)) / 64.0,
        pan: (pan & 128 != 0).then(|| 4 * i32::from((pan & 127).min(64))),
        vibrato: (speed > 0).then_some(AutoVibrato { waveform, speed, depth, sweep }),
        ..Sample::default()
    })
}
