use std::ops::Range;

use everett_studio::documents::text::Text;
use everett_studio::documents::tune::{self, BAR, BEAT, Tune};
use proptest::prelude::*;

use crate::seeded;

fn parse(source: &str) -> Tune {
    Tune::parse(Text::new(source)).unwrap()
}

fn notes(tune: &Tune, channel: usize) -> Vec<(Range<i64>, i32)> {
    tune::notes(&tune.outline.channels[channel]).into_iter().map(|note| (note.time, note.key)).collect()
}

fn painted(source: &str, stretch: Range<i64>, key: Option<i32>) -> String {
    let mut tune = parse(source);
    tune.paint(1, stretch, key).unwrap();
    tune.text.as_str().into()
}

fn line() -> impl Strategy<Value = String> {
    let commands = vec![
        "c",
        "d+8",
        "E4.",
        "g12",
        "r",
        "r16",
        "a2^8",
        "c&e",
        ">",
        "<",
        "o4",
        "l8",
        "k2",
        "v9",
        "@bell",
        "|",
        "; note\r\n",
        "\r\n",
    ];
    prop::collection::vec(prop::sample::select(commands), 0..14).prop_map(|commands| commands.join(" "))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn painting_changes_only_the_stretch_that_is_painted(line in line(), edits in prop::collection::vec((0..40i64, 1..12i64, prop::option::of(40..90), prop::sample::select(vec![12, 16])), 1..6)) {
        let source = format!("; title\r\none: {line}\r\ntwo: [c e]2 // bass\r\n");
        let Ok(mut tune) = Tune::parse(Text::new(&source)) else { return Ok(()) };
        let other = notes(&tune, 2);
        for (start, length, key, step) in edits {
            let stretch = start * step..(start + length) * step;
            let mut expected = notes(&tune, 1);
            expected.retain(|(time, _)| !stretch.contains(&time.start));
            expected.iter_mut().filter(|(time, _)| time.start < stretch.start).for_each(|(time, _)| time.end = time.end.min(stretch.start));
            expected.extend(key.map(|key| (stretch.clone(), key)));
            expected.sort_by_key(|(time, _)| time.start);
            tune.paint(1, stretch, key).unwrap();
            prop_assert_eq!(notes(&tune, 1), expected, "{}", tune.text.as_str());
        }
        prop_assert_eq!(notes(&tune, 2), other);
        let text = tune.text.as_str();
        prop_assert_eq!((text.matches([';', '/', '|']).count(), text.matches('\n').count()), (source.matches([';', '/', '|']).count(), text.matches("\r\n").count()));
    }

    #[test]
    fn the_loop_point_goes_anywhere_and_moves_no_note(line in line(), places in prop::collection::vec(0..16i64, 1..4)) {
        let Ok(mut tune) = Tune::parse(Text::new(&format!("one: {line}\ntwo: [c e]2"))) else { return Ok(()) };
        let before = [1, 2].map(|channel| notes(&tune, channel));
        for place in places {
            tune.set_loop(place * 12).unwrap();
            prop_assert_eq!(tune.outline.loop_start.map_or(0, tune::ticks), place * 12);
            prop_assert_eq!(&[1, 2].map(|channel| notes(&tune, channel)), &before);
        }
    }
}

#[test]
fn what_is_written_is_mml_that_a_person_would_write() {
    assert_eq!(painted("a: c4 d4 | e2 ; tune", BEAT..BEAT + 24, Some(67)), "a: c4 g8 r8 | e2 ; tune");
    assert_eq!(painted("a: >c4< r2.", BEAT..2 * BEAT, Some(74)), "a: >c4 d4< r2");
    assert_eq!(painted("a: c1", BAR..BAR + 72, Some(60)), "a: c1 c4. r2 r8");
}

#[test]
fn a_note_in_a_repeat_changes_every_pass_and_stops_at_its_end() {
    assert_eq!(painted("a: [c4 d4]2 e4", 3 * BEAT..5 * BEAT, Some(67)), "a: [c4 g4]2 e4");
}

#[test]
fn settings_are_changed_where_they_stand() {
    let mut tune = parse("; mine\nT90\nlead: @Lead o5 c1\nbass: c\n");
    tune.set_tempo(140).and_then(|()| tune.set_instrument(1, "bell")).and_then(|()| tune.set_volume(2, 7)).unwrap();
    tune.set_bars(3).and_then(|()| tune.set_bars(2)).unwrap();
    assert_eq!(tune.text.as_str(), "; mine\nt140\nlead: @bell o5 c1 r1\nbass: v7 c\n");
}
