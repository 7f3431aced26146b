//! MOD: ProTracker's format, its cousins with more channels, and Soundtracker's before it, with 15 samples.

use anyhow::{Result, ensure};

use super::{Budget, Encoding, check_reaches};
use crate::sound::record::Record;
use crate::sound::tracker::song::*;

const ROWS: usize = 64;
const SAMPLE_HEADER_BYTES: usize = 30;

pub fn load(file: Record, budget: &mut Budget) -> Result<Song> {
    let tag = file.array(1080);
    let (sample_count, channels) = channels_of(tag).map_or((15, 4), |channels| (31, channels));
    let headers = (0..sample_count).map(|index| file.at(20 + index * SAMPLE_HEADER_BYTES));
    let list = file.at(20 + sample_count * SAMPLE_HEADER_BYTES);
    // Startrekker stores a pattern of eight channels as two of four.
    let halves = if &tag == b"FLT8" { 2 } else { 1 };
    let all_orders = list.array::<128>(2).map(|pattern| usize::from(pattern) / halves);
    let (order_count, restart) = (usize::from(list.byte(0)), usize::from(list.byte(1)));
    let is_soundtracker = sample_count == 15;
    if is_soundtracker {
        // It has no tag to know it by, and its names may hold anything.
        let is_sound = headers.clone().all(|header| header.byte(25) <= 64 && header.byte(24) < 16);
        let is_list = (1..=128).contains(&order_count) && all_orders.iter().all(|&pattern| pattern < 64);
        ensure!(is_sound && is_list, "it is in no format that is known");
    }

    let orders = all_orders[..order_count.min(128)].to_vec();
    let (start, pattern_bytes) = (if is_soundtracker { 600 } else { 1084 }, ROWS * channels * 4);
    let sample_bytes: usize = headers.clone().map(|header| words(header, 22)).sum();
    // Patterns that only the unused part of the list names are in the file too, unless that part is rubbish.
    let count_of = |orders: &[usize]| orders.iter().filter(|&&it| it < 128).max().map_or(1, |last| last + 1);
    let (used, listed) = (count_of(&orders), count_of(&all_orders));
    let misfit = |count: usize| (start + count * pattern_bytes + sample_bytes).abs_diff(file.0.len());
    let is_rubbish = misfit(used) == 0 || start + listed * pattern_bytes > file.0.len();
    let count = if is_rubbish { used } else { listed };
    check_reaches(file, start + count * pattern_bytes)?;
    let pattern = |index: usize| {
        let cells =
            (0..ROWS * channels).map(|cell| {
                let (row, channel, width) = (cell / channels, cell % channels, channels / halves);
                read_cell(file.array(
                    start + index * pattern_bytes + ((channel / width * ROWS + row) * width + channel % width) * 4,
                ))
            });
        Pattern { rows: ROWS, cells: cells.collect() }
    };

    let mut data = file.at(start + count * pattern_bytes);
    let mut samples = Vec::new();
    for header in headers.clone() {
        samples.push(read_sample(header, data, is_soundtracker, budget)?);
        data = data.at(words(header, 22));
    }
    let mut song = Song {
        channels: (0..channels).map(|channel| ChannelSetup::at([64, 192, 192, 64][channel % 4])).collect(),
        // Soundtracker keeps a tempo here, and NoiseTracker's 120 was never meant as an order.
        restart: if is_soundtracker || restart == 120 { 0 } else { restart },
        orders,
        patterns: (0..count).map(pattern).collect(),
        instruments: (0..sample_count).map(Instrument::of_sample).collect(),
        samples,
        global_volume: FULL_GLOBAL_VOLUME,
        gain: (256 / channels).clamp(32, 128) as f32 / 128.0,
        ..Song::default()
    };
    let is_in_range =
        |cell: &Cell| !matches!(cell.note, Some(Note::Key(key)) if !(MIDDLE_C - 12..MIDDLE_C + 24).contains(&key));
    let has_amiga_loops = headers.clone().all(|header| words(header, 22) == 0 || words(header, 28) > 0);
    let is_amiga = is_soundtracker || matches!(&tag, b"M.K." | b"M!K!" | b"PATT") && has_amiga_loops;
    song.rules.original_tracker = is_amiga && song.patterns.iter().flat_map(|it| &it.cells).all(is_in_range);
    song.rules.amiga_limits = song.rules.original_tracker;
    settle_panning(&mut song);
    Ok(song)
}

fn channels_of(tag: [u8; 4]) -> Option<usize> {
    let digit = |byte: u8| usize::from(byte - b'0');
    let channels = match &tag {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"PATT" | b"NSMS" | b"LARD" | b"FEST" => 4,
        b"OKTA" | b"OCTA" => 8,
        [b'C', b'D', count @ b'1'..=b'9', b'1'] | [count @ b'1'..=b'9', b'C', b'H', b'N'] => digit(*count),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'C', b'H' | b'N'] => 10 * digit(*tens) + digit(*ones),
        [kind @ .., count @ b'1'..=b'9'] if [b"FLT", b"EXO", b"TDZ", b"FA0"].contains(&kind) => digit(*count),
        _ => 0,
    };
    (channels > 0).then_some(channels)
}

/// A big-endian count of 16-bit words, in bytes.
fn words(header: Record, offset: usize) -> usize {
    2 * usize::from(u16::from_be_bytes(header.array(offset)))
}

fn read_cell([first, second, third, parameter]: [u8; 4]) -> Cell {
    let period = u16::from_be_bytes([first & 15, second]);
    let key = || (f64::from(MIDDLE_C) + 12.0 * libm::log2(428.0 / f64::from(period))).round().min(119.0) as u8;
    let note = (period != 0 && period != 0xFFF).then(|| Note::Key(key()));
    Cell { note, instrument: first & 16 | third >> 4, volume: None, command: third & 15, parameter }
}

fn read_sample(header: Record, data: Record, is_soundtracker: bool, budget: &mut Budget) -> Result<Sample> {
    let (length, mut start, repeat_length) = (words(header, 22), words(header, 26), words(header, 28));
    // Soundtracker counts the loop's start in bytes, and some songs that came from it still do.
    if is_soundtracker || start + repeat_length > length && start / 2 + repeat_length <= length {
        start /= 2;
    }
    let frames = Encoding::default().decode(data, length, budget)?;
    Ok(Sample {
        repeat: Loop::within(frames.len(), start..start + repeat_length, false).filter(|_| repeat_length > 2),
        frames,
        rate: BASE_RATE,
        finetune: (header.byte(24) << 4).cast_signed(),
        volume: i32::from(header.byte(25)).min(FULL_VOLUME),
        gain: 1.0,
        ..Sample::default()
    })
}

/// An Amiga cannot pan, so its songs use 8xx and E8x as cues for demos. Some trackers on the PC pan from 0 to 128.
fn settle_panning(song: &mut Song) {
    let pan = |cell: &Cell| match (cell.command, cell.parameter) {
        (0x8, pan) => Some(pan),
        (0xE, coarse @ 0x80..=0x8F) => Some(coarse << 4),
        _ => None,
    };
    let cells = || song.patterns.iter().flat_map(|pattern| &pattern.cells);
    let is_cue = cells().filter_map(pan).all(|pan| pan < 0x30);
    let fine = || cells().filter(|cell| cell.command == 0x8).map(|cell| cell.parameter);
    let is_half = !is_cue && fine().any(|pan| pan < 0x80) && fine().all(|pan| pan < 0x90 || pan == 0xA4);
    for cell in song.patterns.iter_mut().flat_map(|pattern| &mut pattern.cells).filter(|cell| pan(cell).is_some()) {
        if is_cue && song.rules.original_tracker {
            (cell.command, cell.parameter) = (0, 0);
        } else if is_half && cell.command == 0x8 {
            cell.parameter = if cell.parameter == 0xA4 { 0x80 } else { cell.parameter.saturating_mul(2) };
        }
    }
}
