//! Replays and hashes files.

use cart_tool::text;
use everett_console::{Input, Mouse};
use everett_session::{FrameHash, Hashes, Replay};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn replay(text: &str) -> Replay {
    text.parse().unwrap()
}

#[test]
fn buttons_are_held_until_that_pads_next_line() {
    let replay = replay("5 1 up a\n7 4 r\n9 1\n");
    let held = [4, 5, 8, 9, 1000].map(|frame| replay.input(frame).pads);
    assert_eq!(held, [[0; 4], [0x110, 0, 0, 0], [0x110, 0, 0, 0x800], [0, 0, 0, 0x800], [0, 0, 0, 0x800]]);
    assert_eq!(replay.last_frame(), Some(9));
}

#[test]
fn buttons_have_the_bits_that_libretro_gives_them() {
    for (bit, name) in "b y select start up down left right a x l r".split(' ').enumerate() {
        assert_eq!(replay(&format!("0 2 {name}")).input(0).pads, [0, 1 << bit, 0, 0]);
    }
}

#[test]
fn a_replay_reads_the_same_however_it_was_typed() {
    for typed in ["\u{feff}# title\r\n\r\n  5\t1   UP A # go\r\n9 1", "9 1\r05 1 a up\r", "5 1 up a\n5 1 a up\n9 1#"] {
        assert_eq!(replay(typed).to_string(), "5 1 up a\n9 1\n");
    }
}

#[test]
fn the_mouse_writes_and_the_save_read_the_same_however_they_were_typed() {
    let clean = "frames 12\nsave 01abff\n5 mouse -3 20 left middle\n5 write 0x0010 6364\n";
    let typed = replay("5 WRITE 16 63 64\r\n5 Mouse -3 +20 Middle LEFT\r\nSave 01 ABFF\r\nFrames 12");
    assert_eq!(typed.to_string(), clean);
    assert_eq!(typed, replay(clean));
    assert_eq!([4, 9].map(|frame| typed.input(frame).mouse), [Mouse::default(), Mouse { x: -3, y: 20, buttons: 5 }]);
}

#[test]
fn keys_text_sticks_the_wheel_and_the_seed_read_the_same_however_they_were_typed() {
    let clean = "seed 7\n5 wheel -2\n5 stick 2 -127 0 1 127\n5 keys w 1 lshift\n5 text \"é # \\\"\\\\\"\n6 keys\n";
    let typed = "5 KEYS LShift W 1\r\n6 keys # up\r\n5\tText  \"\\u00e9 # \\\"\\\\\" # c\r\nSeed 7\n5 Wheel -2\n5 STICK 2 -127 0 +1 127";
    let typed = replay(typed);
    assert_eq!(typed.to_string(), clean);
    assert_eq!(typed.input(5).text.as_str(), "é # \"\\");
    assert_eq!(typed.input(6), Input { keys: Default::default(), ..typed.input(5).held() });
}

#[test]
fn text_that_one_frame_cannot_take_goes_on_in_the_next() {
    let replay = replay(&format!("3 text \"a{}\"", "é".repeat(40)));
    assert_eq!([3, 4, 5].map(|frame| replay.input(frame).text.as_str().len()), [63, 18, 0]);
}

#[test]
fn a_mutated_replay_is_refused_or_survives_being_written() {
    let whole = "seed 7\n5 wheel -2\n5 stick 2 -127 0 1 127\n5 keys w 1\n5 text \"é # \\\" \\u00e9\" # c\n";
    let mut random = everett_lua::Random::seeded(1, 0);
    for _ in 0..5000 {
        let mut text = Vec::from_iter(whole.chars());
        for _ in 0..2 {
            let [from, to] = [(); 2].map(|()| random.next_bits() as usize % text.len());
            text[to] = text[from];
        }
        if let Ok(parsed) = String::from_iter(text).parse::<Replay>() {
            assert_eq!(replay(&parsed.to_string()), parsed);
        }
    }
}

#[test]
fn a_replay_may_reach_each_of_its_limits() {
    let replay = replay(&format!("save {}\n4294967295 write 0x8fff 00", "01".repeat(32768)));
    assert_eq!((replay.save().len(), replay.last_frame()), (32768, Some(everett_session::text::MAX_FRAME)));
}

#[test]
fn a_bad_replay_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("-1 1 a", "\"-1\" is not a frame number"),
        ("7", "a line is FRAME PAD BUTTON"),
        ("7 up", "\"up\" is not a pad"),
        ("7 0 a", "\"0\" is not a pad"),
        ("7 5 a", "\"5\" is not a pad"),
        ("7 1 jump", "\"jump\" is not a button"),
        ("3 1 b", "pad 1 already has a line for frame 3"),
        ("4294967296 1", "\"4294967296\" is not a frame number from 0 to 4294967295"),
        ("7 mouse 1", "a mouse line is FRAME mouse X Y"),
        ("7 mouse 1 2.5", "\"2.5\" is not a position"),
        ("7 mouse 1 2 a", "\"a\" is not a button: they are left right middle"),
        ("7 keys spaec", "\"spaec\" is not a key; did you mean \"space\"?"),
        ("7 text hello", "a text line is FRAME text \"STRING\""),
        ("7 text \"a\" b", "a text line is"),
        ("7 text \"a\\n\"", "text has no control characters"),
        ("7 stick 1 0 0", "a stick line is"),
        ("7 stick 1 0 0 0 -128", "\"-128\" is not a whole number from -127 to 127"),
        ("7 wheel", "a wheel line is"),
        ("seed -1", "\"-1\" is not a seed"),
        ("save", "the bytes are missing"),
        ("save 0ff", "bytes are two hex digits each"),
        (&format!("save {}", "00".repeat(32769)), "save RAM holds 32768 bytes, and this line has 32769"),
        ("7 write ff 00", "\"ff\" is not an address"),
        ("7 write 0x8fff 0000", "the write goes past work RAM and save RAM, which end at 0x8fff"),
    ] {
        let message = format!("3 1 a\r\n\r\n{line}").parse::<Replay>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("line 3: {cause}")), "{message}");
    }
}

#[test]
fn recording_writes_only_changes() {
    let mut replay = Replay::default();
    for (frame, pads) in (0..).zip([[0; 4], [8, 0, 0, 0], [8, 0x8000, 0, 0], [0, 1, 0, 0]]) {
        replay.record(frame, Input { pads, ..Input::default() });
    }
    assert_eq!(replay.to_string(), "1 1 start\n3 1\n3 2 b\n");
}

#[test]
fn hashes_read_the_same_however_they_were_saved() {
    let hashes: Hashes = "\u{feff}0  00000000000000AB\tffffffffffffffff\r\n\r\n# end".parse().unwrap();
    assert_eq!(hashes.frames, [FrameHash { video: 0xab, audio: u64::MAX }]);
    assert_eq!(hashes.to_string(), "0 00000000000000ab ffffffffffffffff\n");
}

#[test]
fn a_bad_hashes_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("1 0123456789abcdef", "a line is FRAME VIDEO AUDIO"),
        ("2 0123456789abcdef 0123456789abcdef", "frame 1 should come next, not 2"),
        ("1 0123456789abcdef 0123456789abcde", "\"0123456789abcde\" is not a hash"),
        ("1 0123456789abcdeg 0123456789abcdef", "\"0123456789abcdeg\" is not a hash"),
    ] {
        let message = format!("0 0123456789abcdef 0123456789abcdef\n{line}").parse::<Hashes>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("line 2: {cause}")), "{message}");
    }
}

#[test]
fn an_error_in_a_file_gives_its_path_and_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\nx 1").unwrap();
    let message = text::read::<Replay>(file.path()).unwrap_err().to_string();
    assert_eq!(message, format!("{}:2: \"x\" is not a frame number from 0 to 4294967295", file.path().display()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn recorded_play_comes_back_from_its_text(play in vec(prop::array::uniform4(prop_oneof![Just(0), 0..4096u16]), 0..30)) {
        let mut recording = Replay::default();
        (0..).zip(&play).for_each(|(frame, &pads)| recording.record(frame, Input { pads, ..Input::default() }));
        let parsed = replay(&recording.to_string());
        prop_assert_eq!((0..play.len() as u64).map(|frame| parsed.input(frame).pads).collect::<Vec<_>>(), play);
    }

    #[test]
    fn hashes_come_back_from_their_text(first in 0..9u64, pairs in vec(any::<(u64, u64)>(), 1..10)) {
        let hashes = Hashes { first, frames: pairs.into_iter().map(|(video, audio)| FrameHash { video, audio }).collect() };
        prop_assert_eq!(hashes.to_string().parse(), Ok(hashes));
    }
}
