use std::f64::consts::TAU;

use super::*;

/// `sox -n -r 44100 -c 2 -C 0 a440.ogg synth 0.5 sine 440 sine 660 vol 0.5`
const OGG: &[u8] = include_bytes!("a440.ogg");
/// Half a second of 440 Hz at 44.1 kHz, through `lame -V 9 --resample 44.1 --tt A440 --add-id3v2`.
const MP3: &[u8] = include_bytes!("a440.mp3");
/// `sox -n -r 16000 -c 1 -b 8 a440.flac synth 0.25 sine 440 vol 0.5`
pub const FLAC: &[u8] = include_bytes!("a440.flac");

pub fn wav_header(rate: u32, channels: u16, bits: u16, length: u32) -> Vec<u8> {
    let (format, width) = (if bits == 32 { 3 } else { 1 }, channels * bits / 8);
    let bytes = length * u32::from(width);
    let pair = |low: u16, high: u16| (u32::from(high) << 16 | u32::from(low)).to_le_bytes();
    let riff = [*b"RIFF", (36 + bytes).to_le_bytes(), *b"WAVE", *b"fmt ", 16u32.to_le_bytes()];
    let layout =
        [pair(format, channels), rate.to_le_bytes(), (rate * u32::from(width)).to_le_bytes(), pair(width, bits)];
    [&riff[..], &layout, &[*b"data", bytes.to_le_bytes()]].concat().concat()
}

/// A quarter of a second, with a cosine at half of full scale in each channel whose frequency is not 0.
pub fn wav(rate: u32, bits: u16, tones: &[f64]) -> Vec<u8> {
    let mut file = wav_header(rate, tones.len() as u16, bits, rate / 4);
    for index in 0..rate / 4 {
        for &hertz in tones {
            let sample =
                if hertz == 0.0 { 0.0 } else { 0.5 * (TAU * hertz * f64::from(index) / f64::from(rate)).cos() };
            match bits {
                8 => file.push((128.0 + sample * 128.0).round() as u8),
                32 => file.extend((sample as f32).to_le_bytes()),
                _ => file.extend(&((sample * 2f64.powi(31)) as i32).to_le_bytes()[4 - usize::from(bits / 8)..]),
            }
        }
    }
    file
}

#[test]
fn a_wav_of_440_hz_measures_440_hz_at_any_rate_and_depth_and_loops_without_a_click() {
    for (rate, bits) in [(8000, 8), (22_052, 16), (44_100, 24), (48_000, 16), (96_000, 32), (384_000, 16)] {
        let sound = from_file("a.WAV", &wav(rate, bits, &[440.0])).unwrap();
        assert_eq!((sound.rate, sound.channels, sound.length), (48_000, 1, 12_000));
        let heard = &hear(&sound, 1.0)[0][100..];
        assert_near(hertz(heard), 440.0, 0.01);
        assert_near(peak(heard), 16_384.0, 200.0);
        // The wave's own steps reach 944.
        assert_near(largest_step(heard), 944.0, 100.0);
    }
}

#[test]
fn tones_too_high_for_the_new_rate_are_removed_and_the_rest_are_kept() {
    let level = |tone| peak(during(&hear(&from_file("a.wav", &wav(96_000, 16, &[tone])).unwrap(), 0.2)[0], 0.05, 0.2));
    assert!(level(25_000.0) < 20.0 && level(40_000.0) < 20.0);
    assert_near(level(17_000.0), 16_384.0, 1500.0);
}

#[test]
fn stereo_keeps_its_sides_and_surround_is_folded_into_them() {
    for tones in [&[440.0, 660.0][..], &[0.0, 660.0, 0.0, 0.0, 440.0, 0.0]] {
        let [left, right] = hear(&from_file("a.wav", &wav(44_100, 16, tones)).unwrap(), 0.2);
        assert_near(hertz(&left[100..]), 440.0, 0.1);
        assert_near(hertz(&right[100..]), 660.0, 0.1);
    }
    assert_eq!(from_file("a.wav", &wav(44_100, 16, &[440.0, 440.0])).unwrap().channels, 1);
}

#[test]
fn ogg_mp3_and_flac_keep_their_pitch_and_their_exact_length() {
    for (name, bytes, length, right) in
        [("a.ogg", OGG, 24_000, 660.0), ("a.mp3", MP3, 24_000, 440.0), ("a.flac", FLAC, 12_000, 440.0)]
    {
        let sound = from_file(name, bytes).unwrap();
        assert_eq!(sound.length, length, "{name}");
        let heard = hear(&sound, 1.0);
        assert_near(hertz(&heard[0][100..]), 440.0, 0.1);
        assert_near(hertz(&heard[1][100..]), right, 0.1);
    }
}

#[test]
fn settings_change_a_files_volume_sides_rate_and_loop() {
    let file = wav(44_100, 16, &[100.0, 0.0]);
    let settings = "[sound.a]\nvolume = 2\nmono = true\nrate = 12000\nloop_start = 0.1\nloop_end = 0.205";
    let sound = build(&[("a.wav", &file)], settings).unwrap();
    assert_eq!(
        (sound.rate, sound.channels, sound.length, sound.loop_start, sound.loop_end),
        (12_000, 1, 3000, 1200, 2460)
    );
    let heard = &hear(&sound, 0.5)[1];
    assert_near(peak(during(heard, 0.0, 0.2)), 16_384.0, 100.0);
    // The loop goes from a trough to a crest, which unbent would be a step of thousands.
    assert!(largest_step(heard) < 700.0, "{}", largest_step(heard));
}

#[test]
fn a_broken_file_is_refused_with_its_name_and_the_cause() {
    let whole = wav(8000, 16, &[440.0]);
    assert_refused(from_file("a.wav", &whole[..40]), &["a.wav", "cut short"]);
    assert_refused(from_file("a.mp3", &MP3[..MP3.len() * 2 / 3]), &["a.mp3", "cut short"]);
    assert_refused(from_file("a.ogg", &OGG[..OGG.len() - 100]), &["a.ogg", "cut short"]);
    assert_refused(from_file("a.ogg", b"<html>Not found</html>"), &["a.ogg", "cannot be read as"]);
    assert_refused(from_file("a.mp3", b""), &["a.mp3", "cannot be read as"]);
    assert_refused(from_file("a.wav", &wav_header(8000, 1, 16, 0)), &["a.wav", "holds no sound"]);
}

#[test]
fn a_recording_past_a_limit_is_refused_from_its_header() {
    let silence =
        |rate, length| from_file("a.wav", &[wav_header(rate, 1, 8, length), vec![128; length as usize]].concat());
    assert_refused(silence(1000, 600_001), &["longer than the limit of 600 seconds"]);
    assert!(silence(1000, 1).is_ok() && silence(384_000, 1).is_ok());
    assert_refused(silence(999, 1), &["its rate is 999 Hz"]);
    assert_refused(silence(384_001, 1), &["its rate is 384001 Hz"]);
}

#[test]
fn settings_that_do_not_fit_a_file_are_refused_at_their_place() {
    let refused = |settings, parts| assert_refused(build(&[("a.flac", FLAC)], settings), parts);
    refused("[sound.aa]\nvolume = 1", &["cart.toml:2:", "the nearest is \"a\""]);
    refused("[sound.a]\npreset = 'coin'", &["cart.toml:2:", "two sounds are named"]);
    refused("[sound.a]\nslide = 1", &["cart.toml:2:", "takes only volume"]);
    refused("[sound.a]\nloop_end = 0.26", &["cart.toml:2:", "within the sound's 0.25 seconds"]);
}

#[test]
fn a_wav_that_gives_no_length_is_read_to_its_end_or_to_the_limit() {
    let piped = |mut file: Vec<u8>| {
        file[4..8].fill(0xff);
        file[40..44].fill(0xff);
        from_file("a.wav", &file)
    };
    let whole = wav(44_100, 16, &[440.0]);
    assert!(piped(whole.clone()).unwrap() == from_file("a.wav", &whole).unwrap());
    assert_refused(piped([wav_header(1000, 1, 8, 0), vec![128; 600_001]].concat()), &["limit of 600 seconds"]);
}

#[test]
fn music_that_cannot_fit_is_refused_from_its_durations_and_equal_sides_count_once() {
    let with = |files: usize, name: &str, contents: &[u8]| {
        let game = (0..files).fold(Game::new(), |game, n| game.with(&format!("sound/{n}.{name}"), contents));
        // Only a build that goes on to decode would get as far as this error.
        game.with("sound/!.wav", "")
    };
    let ten_minutes = |frame: [u8; 2]| [wav_header(1000, 2, 8, 600_000), frame.repeat(600_000)].concat();
    with(3, "wav", &ten_minutes([0, 9]))
        .fails(&["the sounds take 66.6 MiB, and a cart holds 64.0 MiB", "\"0\" (22.2 MiB)"]);
    with(6, "wav", &ten_minutes([9, 9])).fails(&["the sounds take 66.7 MiB", "(11.1 MiB)"]);
    with(3, "mml", b"t60 @pan 9 [c1]150").fails(&["the sounds take 66.6 MiB"]);
}
