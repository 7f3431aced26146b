use super::*;

fn tune(text: &str) -> Result<Sound, String> {
    from_file("a.mml", text.as_bytes())
}

#[track_caller]
fn assert_same(one: &str, other: &str) {
    assert!(tune(one).unwrap() == tune(other).unwrap(), "{one:?} and {other:?} differ");
}

#[test]
fn the_a_of_octave_4_is_440_hz_on_every_pitched_instrument() {
    for instrument in ["square", "pulse", "saw", "triangle", "sine", "lead", "bell", "pad"] {
        let heard = &hear(&tune(&format!("@{instrument} o4 a2")).unwrap(), 1.0)[0];
        assert_near(hertz(during(heard, 0.1, 0.95)), 440.0, 0.1);
    }
}

#[test]
fn notes_follow_their_letters_accidentals_octaves_and_transposition() {
    let heard = &hear(&tune("@sine l8 c d e f g b > c+ c# d- << a o6 a k-12 a & c").unwrap(), 3.25)[0];
    let expected =
        [261.63, 293.66, 329.63, 349.23, 392.0, 493.88, 554.37, 554.37, 554.37, 220.0, 1760.0, 880.0, 523.25];
    for (note, expected) in heard.chunks(12_000).zip(expected) {
        assert_near(hertz(&note[500..11_500]), expected, 0.02);
    }
}

#[test]
fn lengths_dots_ties_repeats_and_tempo_add_up_exactly() {
    for (text, seconds) in [
        ("c", 0.5),
        ("c4.. r16", 1.0),
        ("l8. c c. c4^16&16", 1.6875),
        ("t60 [c12]3", 1.0),
        ("[[c16]3 r16]", 1.0),
        ("A: c1\nB: r2 t240", 1.5),
    ] {
        assert_eq!(f64::from(tune(text).unwrap().length), seconds * 48_000.0, "{text}");
    }
    assert_same("c4&c8", "c4.");
    assert_same("c4^8", "c4.");
    assert_same("[c8 >]3", "c8 > c8 > c8");
}

#[test]
fn channels_sound_together_and_go_on_where_they_left_off() {
    let [left, right] = hear(&tune("one: @sine @pan -100 o3 r\ntwo: @sine @pan 100 a2\none:\na").unwrap(), 1.0);
    assert_eq!(peak(during(&left, 0.0, 0.49)).max(4.0), 4.0);
    assert_near(hertz(during(&left, 0.55, 0.95)), 220.0, 0.01);
    assert_near(hertz(during(&right, 0.05, 0.95)), 440.0, 0.01);
}

#[test]
fn volume_gate_and_envelope_shape_a_note() {
    let heard = &hear(&tune("@sine v15 a v5 q4 a v15 q8 @env 200,100,50,0 a").unwrap(), 1.5)[0];
    let level = |seconds: f64| peak(during(heard, seconds - 0.003, seconds)) / peak(during(heard, 0.1, 0.2));
    for (seconds, expected) in [(0.7, 1.0 / 3.0), (0.8, 0.0), (1.1, 0.5), (1.2, 1.0), (1.4, 0.5)] {
        assert_near(level(seconds), expected, 0.02);
    }
}

#[test]
fn a_kick_is_low_and_a_hat_is_high() {
    let heard = &hear(&tune("@drums c e").unwrap(), 1.0)[0];
    assert!(hertz(during(heard, 0.0, 0.1)) < 170.0 && hertz(during(heard, 0.5, 0.53)) > 3000.0);
}

#[test]
fn a_tune_loops_from_its_mark_and_neither_its_notes_nor_its_loop_click() {
    let sound = tune("A: @sine o2 c8 $ d8 e8&f8 g8\nB: @sine o2 a4.").unwrap();
    assert_eq!((sound.loop_start, sound.loop_end), (12_000, 60_000));
    // The two waves' own steps add up to 140 at most.
    assert!(largest_step(&hear(&sound, 3.0)[0]) < 220.0);
}

#[test]
fn case_spacing_comments_and_line_ends_make_no_difference() {
    let clean = "lead: t150@sawo5l8c+4.d\nlead: [e]3";
    assert_same(
        clean,
        "\u{feff}; Th\u{e8}me: one\r\n LEAD :\tT 150 @ Saw O5 L 8 | C# 4 . D // two\r\n\r\n[ E\r] 3\r\n",
    );
    assert!(from_file("a.MML", &[b"; Th\xe8me\n", clean.as_bytes()].concat()) == tune(clean));
}

#[test]
fn a_mistake_is_shown_at_its_line_and_column() {
    for (text, place, cause) in [
        ("cde\r\n  fgh", "2:5", "'h' is not a note"),
        ("; \u{e9}\nc \u{266f}", "2:3", "is not a note"),
        ("c0", "1:2", "a length is a number from 1 to 192"),
        ("v99999999999 c", "1:2", "a volume is a number from 0 to 15"),
        ("c t", "1:4", "a tempo is a number"),
        ("l c", "1:1", "l needs a length"),
        ("@flute c", "1:1", "square, pulse"),
        ("A: [c\nB: d]", "1:4", "this [ has no ]"),
        ("c ]", "1:3", "this ] has no ["),
        ("o8 b > c", "1:8", "outside octaves 0 to 8"),
        ("^4", "1:1", "a tie needs a note"),
        ("A: c $ c\nB: c c $ c", "2:8", "after 2.00 beats, but another after 1.00"),
        ("c $", "1:3", "nothing follows"),
    ] {
        assert_refused(tune(text), &[&format!("a.mml:{place}"), cause]);
    }
    assert_refused(tune("; to do"), &["a.mml", "holds no sound"]);
}

#[test]
fn a_tune_may_reach_each_limit_but_not_pass_it() {
    let channels = |count: usize| tune(&(0..count).map(|number| format!("v{number}: c32\n")).collect::<String>());
    assert!(channels(16).is_ok());
    assert_refused(channels(17), &["a.mml:17:1", "at most 16"]);

    // 1 + 999 * (1 + 999 + 1) commands.
    let million = "[[]999]999";
    assert_refused(tune(million), &["holds no sound"]);
    assert_refused(tune(&format!("{million} c")), &["limit of 1000000 commands"]);

    assert!(tune(&format!("c32{}", " ".repeat((1 << 20) - 3))).is_ok());
    assert_refused(tune(&format!("c32{}", " ".repeat((1 << 20) - 2))), &["larger than the limit"]);
    assert_refused(tune("[r1]300 t999 r192"), &["longer than the limit of 600 seconds"]);
}

#[test]
fn a_repeat_bomb_is_refused_before_anything_is_played() {
    assert_refused(tune("c [[[[[[c]9999]9999]9999]9999]9999]9999"), &["a.mml:1:3", "limit of 1000000 commands"]);
    assert_refused(tune(&format!("{}{}", "[".repeat(100_000), "]".repeat(100_000))), &["limit of 1000000 commands"]);
}
