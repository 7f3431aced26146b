//! XM, the format of FastTracker II.

use anyhow::{Result, ensure};

use super::{Budget, Encoding, MAX_CHANNELS, MAX_PATTERNS, MAX_SAMPLES, check_reaches, empty_pattern, join};
use crate::sound::record::Record;
use crate::sound::tracker::envelope::Envelope;
use crate::sound::tracker::lfo::Waveform;
use crate::sound::tracker::song::*;

const SAMPLE_HEADER_BYTES: usize = 40;

/// In place of a sample's reserved byte, ModPlug Tracker's mark of four bits a frame.
const ADPCM: u8 = 0xAD;

pub fn load(file: Record, budget: &mut Budget) -> Result<Song> {
    let [order_count, restart, channels, pattern_count, instrument_count] =
        [64, 66, 68, 70, 72].map(|offset| usize::from(file.word(offset)));
    check_reaches(file.at(60), file.size(60).max(20))?;
    ensure!(file.word(58) >= 0x104, "it is from before FastTracker 2.04: save it again from any later tracker");
    ensure!((1..=MAX_CHANNELS).contains(&channels), "it has {channels} channels");
    ensure!(pattern_count <= MAX_PATTERNS, "it has {pattern_count} patterns");
    // Most other trackers pan as Impulse Tracker does.
    let is_old_openmpt = file.has(38, b"OpenMPT 1.1");
    let constant_power_pan =
        [&b"FastTracker v2.00"[..], b"OpenMPT", b"MilkyTracker 1"].iter().any(|name| file.has(38, name))
            && !is_old_openmpt;
    let mut song = Song {
        format: Format::Xm,
        rules: Rules { linear_slides: file.word(74) & 1 != 0, constant_power_pan, ..Rules::default() },
        channels: vec![ChannelSetup::at(PAN_CENTRE); channels],
        orders: file.bytes(80, order_count.min(256)).iter().map(|&pattern| pattern.into()).collect(),
        restart,
        speed: file.word(76).into(),
        tempo: file.word(78).into(),
        global_volume: FULL_GLOBAL_VOLUME,
        gain: 48.0 / 128.0,
        ..Song::default()
    };

    let mut rest = file.at(60).at(file.size(60));
    for _ in 0..pattern_count {
        let (data, length) = (rest.at(rest.size(0)), usize::from(rest.word(7)));
        check_reaches(rest, 9).and(check_reaches(data, length))?;
        song.patterns.push(read_pattern(data.bytes(0, length), rest.word(5).into(), channels)?);
        rest = data.at(length);
    }
    for _ in 0..instrument_count.min(255) {
        rest = read_instrument(rest, &mut song, budget)?;
    }
    Ok(song)
}

fn read_pattern(data: &[u8], rows: usize, channels: usize) -> Result<Pattern> {
    let mut pattern = empty_pattern(if rows == 0 { 64 } else { rows }, channels)?;
    let mut bytes = data.iter().copied().peekable();
    for cell in &mut pattern.cells {
        let present = bytes.next_if(|byte| byte & 128 != 0).unwrap_or(31);
        let [note, instrument, volume, command, parameter] =
            [1, 2, 4, 8, 16].map(|field| if present & field != 0 { bytes.next().unwrap_or(0) } else { 0 });
        let note = match note {
            1..=96 => Some(Note::Key(note + 11)),
            97 => Some(Note::Off),
            _ => None,
        };
        *cell = Cell { note, instrument, volume: (volume != 0).then_some(volume), command, parameter };
    }
    Ok(pattern)
}

/// Adds an instrument and its samples, and returns what follows them.
fn read_instrument<'a>(start: Record<'a>, song: &mut Song, budget: &mut Budget) -> Result<Record<'a>> {
    let size = if start.size(0) == 0 { 263 } else { start.size(0) };
    let header = Record(start.bytes(0, size));
    let (first, count) = (song.samples.len(), usize::from(header.word(27)));
    ensure!(first + count <= MAX_SAMPLES, "it has more than {MAX_SAMPLES} samples");
    let headers = start.at(size);
    let mut data = headers.at(count * SAMPLE_HEADER_BYTES);
    for index in 0..count {
        song.samples.push(read_sample(headers.at(index * SAMPLE_HEADER_BYTES), &mut data, budget)?);
    }

    let sample_of = |key: u8| {
        let sample = usize::from(header.byte(33 + usize::from(key.checked_sub(12).filter(|&it| it < 96)?)));
        (sample < count).then_some((key, first + sample))
    };
    let [waveform, sweep, depth, speed] = header.array(235);
    let waveform = [Waveform::Sine, Waveform::Square, Waveform::RampDown, Waveform::RampUp][usize::from(waveform & 3)];
    let (depth, sweep) = (f32::from(depth), f32::from(depth) / f32::from(sweep.max(1)));
    song.instruments.push(Instrument {
        keymap: (0..KEYS as u8).map(sample_of).collect(),
        envelopes: [read_envelope(header, 0), read_envelope(header, 1), Envelope::default()],
        fade: f32::from(header.word(239)) / 32_768.0,
        vibrato: (speed > 0).then_some(AutoVibrato { waveform, speed, depth, sweep }),
        ..Instrument::of_sample(0)
    });
    Ok(data)
}

/// Volume is 0, and panning 1.
fn read_envelope(header: Record, which: usize) -> Envelope {
    let point = |index: usize| {
        let point = header.at(129 + 48 * which + 4 * index);
        let value = f32::from(point.word(2).min(64)) / 64.0;
        (point.word(0).into(), if which == 0 { value } else { 2.0 * value - 1.0 })
    };
    let points: Vec<_> = (0..header.byte(225 + which).min(12).into()).map(point).collect();
    let (flags, [sustain, first, last]) = (header.byte(233 + which), header.array(227 + 3 * which));
    let enabled = flags & 1 != 0 && !points.is_empty();
    Envelope::new(enabled, points, (flags & 4 != 0).then_some([first, last]), (flags & 2 != 0).then_some([sustain; 2]))
}

fn read_sample(header: Record, data: &mut Record, budget: &mut Budget) -> Result<Sample> {
    let [volume, finetune, flags, pan, transpose, packing] = header.array(12);
    let encoding =
        Encoding { is_16_bit: flags & 16 != 0, is_stereo: flags & 32 != 0, is_unsigned: false, is_delta: true };
    let frame_bytes = (1 + usize::from(encoding.is_16_bit)) * (1 + usize::from(encoding.is_stereo));
    let [length, start, repeat_length] = [0, 4, 8].map(|offset| header.size(offset) / frame_bytes);
    let (frames, bytes) = if packing == ADPCM && frame_bytes == 1 {
        let steps = data.bytes(16, length.div_ceil(2)).iter().flat_map(|byte| [byte & 15, byte >> 4]).take(length);
        let levels = steps.scan(0u8, |level, step| {
            *level = level.wrapping_add(data.byte(step.into()));
            Some(i16::from_le_bytes([0, *level]))
        });
        let frames = join(levels.collect(), None);
        budget.spend(frames.len())?;
        (frames, 16 + length.div_ceil(2))
    } else {
        (encoding.decode(*data, length, budget)?, header.size(0))
    };
    *data = data.at(bytes);
    let repeat = Loop::within(frames.len(), start..start.saturating_add(repeat_length), flags & 2 != 0);
    Ok(Sample {
        repeat: repeat.filter(|_| flags & 3 != 0),
        frames,
        rate: BASE_RATE * libm::exp2(f64::from(transpose.cast_signed()) / 12.0),
        // FastTracker hears only the top five bits.
        finetune: (finetune & !7).cast_signed(),
        volume: i32::from(volume).min(FULL_VOLUME),
        gain: 1.0,
        pan: Some(pan.into()),
        ..Sample::default()
    })
}
