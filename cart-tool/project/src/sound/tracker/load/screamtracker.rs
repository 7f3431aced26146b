//! S3M, the format of Scream Tracker 3. Its offsets count paragraphs of 16 bytes.

use anyhow::{Result, ensure};

use super::{Budget, Encoding, MAX_PATTERNS, check_reaches, empty_pattern, marked_orders};
use crate::sound::record::Record;
use crate::sound::tracker::commands::coarse_pan;
use crate::sound::tracker::song::*;

const UNUSED_CHANNEL: u8 = 255;

pub fn load(file: Record, budget: &mut Budget) -> Result<Song> {
    let [order_count, sample_count, pattern_count] = [32, 34, 36].map(|offset| usize::from(file.word(offset)));
    ensure!(sample_count < 256 && pattern_count <= MAX_PATTERNS, "its header is damaged");
    let pointers = file.at(96 + order_count);
    let part = |index: usize| Some(16 * usize::from(pointers.word(2 * index))).filter(|&offset| offset > 0);
    check_reaches(pointers, 2 * (sample_count + pattern_count))?;
    let (flags, version) = (file.word(38), file.word(40));
    let [global_volume, speed, tempo, master, _, pan_mark] = file.array(48);
    let is_stereo = master & 128 != 0;

    let kinds = file.array::<32>(64);
    let count = kinds.iter().rposition(|&kind| kind != UNUSED_CHANNEL).unwrap_or(0) + 1;
    let setup = |channel: usize| {
        let (kind, pan) = (kinds[channel], pointers.byte(2 * (sample_count + pattern_count) + channel));
        let pan = match kind & 127 {
            _ if pan_mark == 252 && pan & 32 != 0 => coarse_pan(pan & 15).into(),
            0..8 if is_stereo => 0x33,
            8..16 if is_stereo => 0xCC,
            _ => PAN_CENTRE,
        };
        ChannelSetup { muted: kind & 128 != 0, ..ChannelSetup::at(pan) }
    };
    let mut patterns = Vec::new();
    for offset in (sample_count..sample_count + pattern_count).map(part) {
        check_reaches(file, offset.unwrap_or(0))?;
        patterns.push(read_pattern(offset.map_or(&[], |offset| file.at(offset + 2).0), count)?);
    }
    let sample = |index| part(index).map_or(Ok(Sample::default()), |offset| read_sample(file, file.at(offset), budget));
    let master = if master & 127 == 0 { 48 } else { (master & 127).max(16) };
    Ok(Song {
        format: Format::S3m,
        rules: Rules {
            amiga_limits: flags & 16 != 0,
            original_tracker: version >> 12 == 1,
            fast_slides: flags & 64 != 0 || version == 0x1300,
            ..Rules::default()
        },
        channels: (0..count).map(setup).collect(),
        orders: marked_orders(file.bytes(96, order_count)),
        patterns,
        instruments: (0..sample_count).map(Instrument::of_sample).collect(),
        samples: (0..sample_count).map(sample).collect::<Result<_>>()?,
        speed: if speed == 255 { 0 } else { speed.into() },
        tempo: if tempo < 33 { 0 } else { tempo.into() },
        // Early versions left it at 0.
        global_volume: if global_volume == 0 && version < 0x1320 { 128 } else { 2 * i32::from(global_volume.min(64)) },
        gain: f32::from(master) / 128.0 * if is_stereo { 1.0 } else { 8.0 / 11.0 },
        ..Song::default()
    })
}

fn read_pattern(data: &[u8], channels: usize) -> Result<Pattern> {
    let mut pattern = empty_pattern(64, channels)?;
    // No row needs more than six bytes for each channel, and its end.
    let mut bytes = data.iter().copied().take(64 * (32 * 6 + 1));
    for row in pattern.cells.chunks_mut(channels) {
        while let Some(present @ 1..) = bytes.next() {
            let (mut next, mut unused) = (|| bytes.next().unwrap_or(0), Cell::default());
            let cell = row.get_mut(usize::from(present & 31)).unwrap_or(&mut unused);
            if present & 32 != 0 {
                cell.note = match next() {
                    note @ ..0x90 => Some(Note::Key(((note >> 4) * 12 + (note & 15) + 12).min(119))),
                    254 => Some(Note::Cut),
                    _ => None,
                };
                cell.instrument = next();
            }
            if present & 64 != 0 {
                cell.volume = Some(next()).filter(|&volume| volume != 255);
            }
            if present & 128 != 0 {
                (cell.command, cell.parameter) = (next(), next());
            }
        }
    }
    Ok(pattern)
}

fn read_sample(file: Record, header: Record, budget: &mut Budget) -> Result<Sample> {
    let (kind, flags) = (header.byte(0), header.byte(31));
    let encoding = Encoding {
        is_16_bit: flags & 4 != 0,
        is_stereo: flags & 2 != 0,
        is_unsigned: file.word(42) != 1,
        is_delta: false,
    };
    let data = file.at(16 * (usize::from(header.byte(13)) << 16 | usize::from(header.word(14))));
    let frames = encoding.decode(data, if kind == 1 { header.size(16) } else { 0 }, budget)?;
    Ok(Sample {
        repeat: Loop::within(frames.len(), header.size(20)..header.size(24), false).filter(|_| flags & 1 != 0),
        frames,
        adlib: (kind == 2).then(|| header.array(16)),
        rate: if header.size(32) == 0 { BASE_RATE } else { header.size(32).max(1024) as f64 },
        volume: i32::from(header.byte(28)).min(FULL_VOLUME),
        gain: 1.0,
        ..Sample::default()
    })
}
