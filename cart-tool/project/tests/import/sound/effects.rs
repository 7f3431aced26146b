//! Trackers' commands. The lengths, pitches and levels expected are those that libopenmpt plays.

use super::songs::{ROW, record, sine};
use super::*;

/// A pattern, a row, a channel, and a command as a tracker shows it. Patterns have 16 rows, and the first has a note.
type Commands<'a> = &'a [(usize, usize, usize, &'a str)];

const PATTERNS: usize = 3;

fn command(commands: Commands, place: (usize, usize, usize), has_letters: bool) -> [u8; 2] {
    let Some(&(.., text)) = commands.iter().find(|it| (it.0, it.1, it.2) == place) else { return [0; 2] };
    let name = if has_letters { text.as_bytes()[0] - b'@' } else { u8::from_str_radix(&text[..1], 36).unwrap() };
    [name, u8::from_str_radix(&text[1..], 16).unwrap()]
}

fn protracker(commands: Commands, tag: &[u8], channels: usize) -> Vec<u8> {
    let mut file = record(1084, &[(42, &[0, 19, 0, 64, 0, 0, 0, 19]), (950, &[3, 127, 0, 1, 2]), (1080, tag)]);
    for index in 0..PATTERNS * 64 * channels {
        let place = (index / channels / 64, index / channels % 64, index % channels);
        let [name, parameter] = if place.1 == 15 && place.2 == 0 { [0xd, 0] } else { command(commands, place, false) };
        file.extend(if index == 0 { [1, 0xac, 0x10 | name, parameter] } else { [0, 0, name, parameter] });
    }
    [file, sine().into()].concat()
}

fn fasttracker(commands: Commands) -> Vec<u8> {
    let settings = [4, 1, 20, 1, 0, 0, 3, 0, 0, 0, 2, 0, 3, 0, 1, 0, 1, 0, 6, 0, 125, 0, 0, 1, 2];
    let mut file = record(336, &[(0, b"Extended Module: "), (38, b"FastTracker v2.00   "), (58, &settings)]);
    for pattern in 0..PATTERNS {
        file.extend([9, 0, 0, 0, 0, 16, 0, 160, 0]);
        for index in 0..32 {
            file.extend(if pattern + index == 0 { [49, 1, 0] } else { [0; 3] });
            file.extend(command(commands, (pattern, index / 2, index % 2), false));
        }
    }
    let sample = record(40, &[(0, &[38]), (8, &[38]), (12, &[64, 0, 1, 128])]);
    let steps = sine().into_iter().scan(0, |last, sample| Some(sample.wrapping_sub(std::mem::replace(last, sample))));
    [file, record(263, &[(0, &[7, 1]), (27, &[1, 0, 40])]), sample, steps.collect()].concat()
}

fn scream_tracker(commands: Commands) -> Vec<u8> {
    let counts = [4, 0, 1, 0, 3, 0, 0, 0, 0x20, 0x13, 1, 0];
    let tables = [0, 1, 2, 255, 7, 0, 15, 0, 31, 0, 47, 0];
    let header = record(112, &[(32, &counts), (44, b"SCRM"), (48, &[64, 6, 125, 48]), (66, &[255; 30]), (96, &tables)]);
    let sample = record(
        128,
        &[(0, &[1]), (14, &[12]), (16, &[38]), (24, &[38]), (28, &[64, 0, 0, 1, 0xab, 0x20]), (80, &sine())],
    );
    let pattern = |pattern| {
        let row = |row| {
            let first = if row == 15 { [3, 0] } else { command(commands, (pattern, row, 0), true) };
            let note: &[u8] = if pattern + row == 0 { &[0xa0, 0x40, 1] } else { &[0x80] };
            [note, &first, &[0x81], &command(commands, (pattern, row, 1), true), &[0]].concat()
        };
        record(256, &[(2, &Vec::from_iter((0..16).flat_map(row)))])
    };
    [header, sample, (0..PATTERNS).flat_map(pattern).collect()].concat()
}

fn impulse_tracker(commands: Commands) -> Vec<u8> {
    let counts = [4, 0, 0, 0, 1, 0, 3, 0, 0x14, 2, 0x14, 2, 9, 0, 0, 0, 128, 48, 6, 125, 128];
    let tables = [0, 1, 2, 255, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4];
    let header = record(256, &[(0, b"IMPM"), (32, &counts), (64, &[32; 64]), (128, &[64; 64]), (192, &tables)]);
    let fields: [(usize, &[u8]); 6] =
        [(17, &[64, 0x11, 64]), (46, &[1, 32, 38]), (56, &[38]), (60, &[0xab, 0x20]), (72, &[80, 1]), (80, &sine())];
    let pattern = |pattern| {
        let row = |row| {
            let note: &[u8] = if pattern + row == 0 { &[0x81, 11, 60, 1] } else { &[0x81, 8] };
            let [first, second] = [0, 1].map(|channel| command(commands, (pattern, row, channel), true));
            [note, &first, &[0x82, 8], &second, &[0]].concat()
        };
        record(256, &[(0, &[200, 0, 16]), (8, &Vec::from_iter((0..16).flat_map(row)))])
    };
    [header, record(256, &fields), (0..PATTERNS).flat_map(pattern).collect()].concat()
}

fn song(kind: &str, commands: Commands) -> Sound {
    let file = match kind {
        "mod" => protracker(commands, b"M.K.", 4),
        "xm" => fasttracker(commands),
        "s3m" => scream_tracker(commands),
        _ => impulse_tracker(commands),
    };
    from_file(&format!("a.{kind}"), &file).unwrap()
}

/// The row where it loops to, and its length in rows.
fn route(kind: &str, commands: Commands) -> (f64, f64) {
    let sound = song(kind, commands);
    (f64::from(sound.loop_start) / f64::from(ROW), f64::from(sound.length) / f64::from(ROW))
}

#[test]
fn a_delayed_row_lasts_longer_and_the_song_goes_on() {
    for (kind, delay, rows) in
        [("mod", "EE3", 51.0), ("xm", "EE3", 51.0), ("s3m", "SE3", 51.0), ("it", "SE3", 51.0), ("it", "S63", 48.5)]
    {
        assert_eq!(route(kind, &[(0, 2, 1, delay)]), (0.0, rows), "{kind} {delay}");
    }
    assert_eq!(route("xm", &[(0, 2, 0, "EE1"), (0, 2, 1, "EE3")]), (0.0, 51.0));
    assert_eq!(route("it", &[(0, 2, 0, "SE1"), (0, 2, 1, "SE3")]), (0.0, 49.0));
}

#[test]
fn a_jump_and_a_break_on_one_row_choose_the_order_and_the_row() {
    for (kind, to_row_10) in [("mod", "D10"), ("xm", "D10"), ("s3m", "C10"), ("it", "C0A")] {
        assert_eq!(route(kind, &[(0, 3, 0, "B02"), (0, 3, 1, to_row_10)]), (0.0, 10.0), "{kind}");
        assert_eq!(route(kind, &[(1, 12, 0, "B01"), (1, 12, 1, to_row_10)]), (26.0, 29.0), "{kind}");
        let rows = if to_row_10.starts_with('D') { 20.0 } else { 10.0 };
        assert_eq!(route(kind, &[(0, 3, 0, to_row_10), (0, 3, 1, "B02")]), (0.0, rows), "{kind}");
    }
}

#[test]
fn loops_nest_across_channels() {
    for (kind, [start, twice]) in [("mod", ["E60", "E61"]), ("it", ["SB0", "SB1"])] {
        let commands = [(1, 0, 0, start), (1, 1, 1, start), (1, 2, 1, twice), (1, 3, 0, twice)];
        assert_eq!(route(kind, &commands), (0.0, 56.0), "{kind}");
    }
}

#[test]
fn a_tempo_slide_goes_on_from_row_to_row() {
    let tempos = [125, 121, 117, 113, 109, 105, 105, 101, 97, 93, 89, 85].into_iter().chain([85; 46 * 6]);
    assert_eq!(
        song("it", &[(0, 0, 1, "T04"), (0, 1, 1, "T00")]).length,
        tempos.map(|tempo| 120_000 / tempo).sum::<u32>()
    );
}

#[test]
fn slides_reach_their_pitch_and_their_level() {
    let after = |kind, commands: Commands| during(&hear(&song(kind, commands), 1.0)[0], 0.5, 0.9).to_vec();
    for (kind, first, again, pitch) in [
        ("mod", "108", "100", 436.16 * 428.0 / 388.0),
        ("mod", "E28", "E20", 436.16 * 428.0 / 436.0),
        ("xm", "108", "100", 440.16 * 2f64.powf(5.0 / 12.0)),
        ("s3m", "E08", "E00", 440.16 * 428.0 / 508.0),
        ("it", "FF8", "F00", 440.16 * 2f64.powf(1.0 / 12.0)),
    ] {
        assert_near(hertz(&after(kind, &[(0, 1, 0, first), (0, 2, 0, again)])), pitch, 0.2);
    }
    for (kind, first, again, volume) in [
        ("mod", "A04", "A00", 44.0),
        ("xm", "A04", "A00", 24.0),
        ("s3m", "DF8", "D00", 48.0),
        ("it", "M20", "N02", 22.0),
    ] {
        let level = peak(&after(kind, &[(0, 1, 0, first), (0, 2, 0, again)])) / peak(&after(kind, &[]));
        assert_near(64.0 * level, volume, 0.7);
    }
}

#[test]
fn a_mod_may_have_any_number_of_channels_or_no_tag_and_anything_in_its_names() {
    for (tag, channels) in
        [(b"1CHN", 1), (b"5CHN", 5), (b"TDZ3", 3), (b"OCTA", 8), (b"CD61", 6), (b"11CH", 11), (b"32CN", 32)]
    {
        let sound = from_file("a.mod", &protracker(&[], tag, channels)).unwrap();
        assert_eq!(sound.length, 48 * ROW);
        assert_near(hertz(&hear(&sound, 0.5)[0][100..]), 436.16, 0.2);
    }
    let file = protracker(&[], b"M.K.", 4);
    let soundtracker = [&file[..20], &[1, 7, 0x1b, 0xff], &file[24..470], &file[950..1080], &file[1084..]].concat();
    assert!(from_file("a.mod", &soundtracker).unwrap() == song("mod", &[]));
}

#[test]
fn an_adlib_instrument_plays_at_its_pitch() {
    let mut file = scream_tracker(&[]);
    file[112] = 2;
    file[128..140].copy_from_slice(&[0x21, 0x21, 63, 0, 0xf0, 0xf0, 0, 0, 0, 0, 0, 0]);
    assert_near(hertz(during(&hear(&from_file("a.s3m", &file).unwrap(), 0.5)[0], 0.1, 0.5)), 261.4, 0.5);
}
