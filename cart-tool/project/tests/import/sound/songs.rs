//! Each song holds one looped sine wave and plays it from its first row. A row is 6 ticks of 960 samples.

use std::f64::consts::TAU;

use super::*;

pub const ROW: u32 = 6 * 960;

/// Two waves of 19 samples, which at a tracker's 8,363 samples a second are 440.16 Hz.
pub fn sine() -> [u8; 38] {
    std::array::from_fn(|index| (100.0 * (TAU * index as f64 / 19.0).sin()).round() as i8 as u8)
}

/// Zeroes, but for these fields at these offsets.
pub fn record(size: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut record = vec![0; size];
    for (offset, bytes) in fields {
        record[*offset..offset + bytes.len()].copy_from_slice(bytes);
    }
    record
}

/// Two rows, then a pattern that plays its three rows twice and ends by jumping to itself.
fn protracker() -> Vec<u8> {
    let header = record(1084, &[(42, &[0, 19, 0, 64, 0, 0, 0, 19]), (950, &[2, 127, 0, 1]), (1080, b"M.K.")]);
    let intro = record(1024, &[(0, &[0x01, 0xac, 0x10, 0]), (16, &[0, 0, 0xd, 0])]);
    let body = record(1024, &[(0, &[0, 0, 0xe, 0x60]), (32, &[0, 0, 0xe, 0x61]), (48, &[0, 0, 0xb, 1])]);
    [header, intro, body, sine().to_vec()].concat()
}

/// A pattern of some rows, played three times, with a restart position of 1.
fn fasttracker(rows: u8, ticks: u8, tempo: u8) -> Vec<u8> {
    let settings = [20, 1, 0, 0, 3, 0, 1, 0, 2, 0, 1, 0, 1, 0, 1, 0, ticks, 0, tempo, 0];
    let header = record(336, &[(0, b"Extended Module: "), (37, &[0x1a]), (58, &[4, 1]), (60, &settings)]);
    let cells = [&[0x83, 49, 1][..], &vec![0x80; 2 * usize::from(rows) - 1]].concat();
    let pattern = record(9, &[(0, &[9]), (5, &[rows]), (7, &(cells.len() as u16).to_le_bytes())]);
    let instrument = record(263, &[(0, &[7, 1]), (27, &[1, 0, 40])]);
    let sample = record(40, &[(0, &[38]), (8, &[38]), (12, &[64, 0, 1, 128])]);
    let steps = sine().into_iter().scan(0, |last, sample| Some(sample.wrapping_sub(std::mem::replace(last, sample))));
    [header, pattern, cells, instrument, sample, steps.collect()].concat()
}

/// Four rows.
fn scream_tracker() -> Vec<u8> {
    let counts = [0x1a, 16, 0, 0, 2, 0, 1, 0, 1, 0, 0, 0, 0x20, 0x13, 1, 0];
    let header = record(
        112,
        &[(28, &counts), (44, b"SCRM"), (48, &[64, 6, 125, 0xb0]), (65, &[255; 31]), (96, &[0, 255, 7, 0, 12])],
    );
    let sample = record(
        80,
        &[(0, &[1]), (14, &[17]), (16, &[38]), (24, &[38]), (28, &[64, 0, 0, 1, 0xab, 0x20]), (76, b"SCRS")],
    );
    let pattern = record(80, &[(0, &[72, 0, 0x20, 0x40, 1, 0, 0, 0, 0x80, 3, 0])]);
    [header, sample, pattern, sine().to_vec()].concat()
}

/// Four rows.
fn impulse_tracker() -> Vec<u8> {
    let counts = [2, 0, 0, 0, 1, 0, 1, 0, 0x14, 2, 0x14, 2, 9, 0, 0, 0, 128, 48, 6, 125, 128];
    let tables = [0, 255, 208, 0, 0, 0, 0x20, 1];
    let header = record(208, &[(0, b"IMPM"), (32, &counts), (64, &[32; 64]), (128, &[64; 64]), (192, &tables)]);
    let sample = record(
        80,
        &[(0, b"IMPS"), (17, &[64, 0x11, 64]), (46, &[1, 32, 38]), (56, &[38]), (60, &[0xab, 0x20]), (72, &[0x30, 1])],
    );
    let pattern = record(16, &[(0, &[8, 0, 4]), (8, &[0x81, 3, 60, 1])]);
    [header, sample, pattern, sine().to_vec()].concat()
}

fn songs() -> [(&'static str, Vec<u8>); 4] {
    [
        ("a.mod", protracker()),
        ("a.xm", fasttracker(2, 6, 125)),
        ("a.s3m", scream_tracker()),
        ("a.it", impulse_tracker()),
    ]
}

#[test]
fn each_kind_of_song_has_its_pitch_its_length_and_its_loop() {
    let expected = [(2, 9), (2, 6), (0, 4), (0, 4)];
    for ((name, file), (loop_row, rows)) in songs().into_iter().zip(expected) {
        let sound = from_file(name, &file).unwrap();
        assert_eq!(
            (sound.loop_start, sound.loop_end, sound.length),
            (loop_row * ROW, rows * ROW, rows * ROW),
            "{name}"
        );
        let heard = &hear(&sound, 1.5)[0];
        // A PAL Amiga is a little slower.
        assert_near(hertz(during(heard, 0.02, 0.22)), if name == "a.mod" { 436.16 } else { 440.16 }, 0.6);
        assert!(peak(heard) > 2000.0, "{name}");
        // Coming round to the loop's first row is no rougher than reaching it the first time.
        let step_at = |row: u32| largest_step(&heard[((row * ROW) as usize).saturating_sub(200)..][..400]);
        assert!(step_at(rows) < step_at(loop_row) + peak(heard) / 20.0, "{name}");
    }
}

#[test]
fn a_song_that_is_not_whole_is_refused() {
    for (name, file) in songs() {
        assert_refused(from_file(name, &file[..100]), &[name, "not a whole"]);
        assert_refused(from_file(name, b""), &[name, "not a whole"]);
    }
}

#[test]
fn a_song_past_a_limit_is_refused() {
    let zeroes = vec![0; (64 << 20) + 1];
    assert_refused(from_file("a.it", &zeroes[1..]), &["not a whole"]);
    assert_refused(from_file("a.it", &zeroes), &["larger than the limit"]);
    assert_refused(from_file("a.xm", &fasttracker(100, 31, 32)), &["a.xm", "longer than the limit of 600 seconds"]);
}
