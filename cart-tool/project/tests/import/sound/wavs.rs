//! WAV files as programs really write them, and the loops that editors save.

use super::recordings::{FLAC, wav};
use super::*;

fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [name, &(contents.len() as u32).to_le_bytes(), contents].concat()
}

fn patched(mut file: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    file[offset..offset + bytes.len()].copy_from_slice(bytes);
    file
}

fn warnings(name: &str, file: &[u8]) -> String {
    Game::new().with(&format!("sound/{name}"), file).warnings()
}

#[test]
fn wrong_sizes_and_unusual_format_chunks_give_the_same_sound() {
    let clean = wav(8000, 16, &[440.0]);
    let (riff, format, data) = (&clean[..12], &clean[20..36], &clean[36..]);
    let with_format = |format: &[u8]| [riff, &chunk(b"fmt ", format), data].concat();
    let extensible = [&[0xfe, 0xff], &format[2..], &[24, 0, 16, 0, 0, 0, 0, 0, 1, 0], &[0; 16]].concat();
    let mut big_endian = patched(clean.clone(), 0, b"RIFX");
    for field in [4..8, 16..20, 20..22, 22..24, 24..28, 28..32, 32..34, 34..36, 40..44] {
        big_endian[field].reverse();
    }
    big_endian[44..].chunks_mut(2).for_each(<[u8]>::reverse);
    let ds64 = chunk(b"ds64", &[[0; 8], 4000u64.to_le_bytes(), [0; 8]].concat());
    let rf64 =
        [b"RF64", &riff[4..], &ds64, &patched(clean.clone(), 40, &[0xff; 4])[12..], &chunk(b"LIST", b"INFO")].concat();
    for (kind, file) in [
        ("RIFF size too small", patched(clean.clone(), 4, &4028u32.to_le_bytes())),
        ("RIFF size 0", patched(clean.clone(), 4, &[0; 4])),
        ("data size 0", patched(clean.clone(), 40, &[0; 4])),
        ("SoX to a pipe", patched(clean.clone(), 40, &0x7FFF_F000u32.to_le_bytes())),
        ("wrong block size", patched(clean.clone(), 32, &[1, 0])),
        ("12 bits", patched(clean.clone(), 34, &[12, 0])),
        ("format of 14 bytes", with_format(&format[..14])),
        ("format of 20 bytes", with_format(&[format, &[2, 0, 0, 0]].concat())),
        ("extensible, with no speakers", with_format(&extensible)),
        ("format last", [riff, data, &clean[12..36]].concat()),
        ("odd chunk, padded", [&clean[..36], &chunk(b"note", b"odd"), &[0], data].concat()),
        ("odd chunk, not padded", [&clean[..36], &chunk(b"note", b"odd"), data].concat()),
        ("rubbish at the end", [&clean[..], &[0x1a; 99]].concat()),
        ("ID3 first", [b"ID3\x03\0\0\0\0\0\x02..", &clean[..]].concat()),
        ("RIFX", big_endian),
        ("RF64", rf64),
    ] {
        assert!(from_file("a.wav", &file) == from_file("a.wav", &clean), "{kind}");
        assert_eq!(warnings("a.wav", &file), "", "{kind}");
    }
}

#[test]
fn a_wav_that_is_shorter_than_it_says_plays_what_it_has_with_a_warning() {
    let file = patched(wav(8000, 16, &[440.0]), 40, &8000u32.to_le_bytes());
    assert_eq!(from_file("a.wav", &file).unwrap().length, 12_000);
    assert!(warnings("a.wav", &file).contains("a.wav is shorter than its header says, and ends after 0.25 seconds"));
}

fn with_loop(first: u32, last: u32) -> Vec<u8> {
    let sampler = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0].map(u32::to_le_bytes).concat();
    [wav(8000, 16, &[440.0]), chunk(b"smpl", &sampler)].concat()
}

fn repeat(sound: Result<Sound, String>) -> (u32, u32) {
    sound.map(|sound| (sound.loop_start, sound.loop_end)).unwrap()
}

#[test]
fn a_sampler_chunk_gives_the_loop_unless_the_manifest_does() {
    assert_eq!(repeat(from_file("a.wav", &with_loop(400, 1599))), (2400, 9600));
    assert_eq!(repeat(from_file("a.wav", &with_loop(400, 2000))), (2400, 12_000));
    assert_eq!(repeat(build(&[("a.wav", &with_loop(400, 1599))], "sound.a.loop_start = 0.1")), (4800, 9600));
    assert_eq!(repeat(build(&[("a.wav", &with_loop(400, 1599))], "sound.a.loop_start = 0.225")), (10_800, 12_000));
    assert_eq!(repeat(from_file("a.wav", &with_loop(400, 2001))), (0, 12_000));
    assert!(warnings("a.wav", &with_loop(400, 2001)).contains("not within its 2000 samples"));
}

#[test]
fn comments_give_the_loop_of_a_flac_or_an_ogg() {
    let flac = |tags: &[&str]| {
        let counted = |text: &&str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
        let block =
            [vec![0; 4], (tags.len() as u32).to_le_bytes().into(), tags.iter().flat_map(counted).collect()].concat();
        // The file's own comments follow its first block, and give way to these.
        let mut rest = &FLAC[42..];
        while let [kind, _, high, low, ..] = *rest {
            rest = &rest[4 + usize::from(u16::from_be_bytes([high, low]))..];
            if kind & 128 != 0 {
                break;
            }
        }
        repeat(from_file("a.flac", &[&FLAC[..42], &[0x84, 0, 0, block.len() as u8], &block, rest].concat()))
    };
    assert_eq!(flac(&["LOOPSTART=1000", "LOOPLENGTH=2000"]), (3000, 9000));
    assert_eq!(flac(&["Loop_End=3000", "loop_start= 1000"]), (3000, 9000));
    assert_eq!(flac(&["LOOPSTART=0:00.125"]), (6000, 12_000));
    // `sox -n -r 8000 -c 1 -C -1 --comment LOOPSTART=400 --add-comment LOOPLENGTH=1200 loop.ogg synth 0.25 sine 440`
    assert_eq!(repeat(from_file("a.ogg", include_bytes!("loop.ogg"))), (2400, 9600));
}
