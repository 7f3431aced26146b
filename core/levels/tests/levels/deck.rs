//! The practice deck, and how it shares save RAM.

use everett_console::limits::DECK_BYTES;
use everett_console::memory::SAVE_RAM_BYTES;
use xxhash_rust::xxh3::xxh3_64;

use crate::player::{Player, one_line};

const START: usize = SAVE_RAM_BYTES - DECK_BYTES;

const SERIES: &str = "series.declare { { levels = enum.nat, generate = print, play = print } }
    local function record(number, score) return series.record(series.code(number), score) end
    local function list() for _, card in ipairs(series.deck()) do print((series.decode(card.code))) end end ";

/// What a cart prints, given this save RAM, which it leaves changed.
#[track_caller]
fn run(save: &mut Vec<u8>, main: &str) -> String {
    let mut player = Player::new(main);
    player.console.save_ram_mut()[..save.len()].copy_from_slice(save);
    let printed = one_line(&player.printed());
    *save = player.console.save_ram().to_vec();
    printed
}

#[track_caller]
fn with_series(save: &mut Vec<u8>, rest: &str) -> String {
    run(save, &[SERIES, rest].concat())
}

#[test]
fn a_level_that_goes_badly_comes_back_more_often() {
    let main = "for level = 1, 6 do record(level, true) end
        local plays = { 0, 0, 0, 0, 0, 0 }
        for _ = 1, 60 do
          local level = series.decode(series.deck()[1].code)
          plays[level] = plays[level] + 1
          record(level, { level ~= 4, 100 })
        end
        local bad = table.remove(plays, 4)
        print(bad > 40, math.min(table.unpack(plays)) > 0)";
    assert_eq!(with_series(&mut Vec::new(), main), "true true");
}

#[test]
fn numbers_are_graded_by_rank_unless_the_version_grades_them() {
    let ranked = "for level, score in ipairs { 500, 900, 100, 600 } do print(record(level, score).gap) end";
    assert_eq!(with_series(&mut Vec::new(), ranked), "8 | 12 | 1 | 9");
    let graded =
        "series.declare { { levels = enum.below(1), play = print, grade = function(time) return 2 - time / 10 end } }
        for _, time in ipairs { 5, 5, 17, 99 } do print(series.record('A05', time).gap) end";
    assert_eq!(run(&mut Vec::new(), graded), "12 | 36 | 2 | 1");
}

#[test]
fn the_deck_has_the_bytes_that_the_specification_gives() {
    let mut save = Vec::new();
    with_series(&mut save, "record(0, true)");
    let card = [&[3, 0][..], b"A05", &[12, 0, 12, 0, 1, 0, 254, 0], &1f64.to_le_bytes()].concat();
    let mut expected = [&b"EVDECK\0\x01"[..], &xxh3_64(&card).to_le_bytes(), &[21, 0], &card].concat();
    expected.resize(DECK_BYTES, 0);
    assert_eq!(save[START..], expected);
}

#[test]
fn the_deck_and_the_carts_save_outlive_each_other() {
    let mut save = Vec::new();
    with_series(&mut save, "save.write('first') record(7, true) record(8, false)");
    assert_eq!(run(&mut save, "print(save.read()) save.write('second')"), "first");
    assert_eq!(with_series(&mut save, "print(save.read()) list()"), "second | 8 | 7");
}

#[test]
fn a_save_may_fill_the_room_beside_the_deck_and_no_more() {
    let most = START - "EVS.".len() - 4;
    let main = format!(
        "print((pcall(save.write, ('x'):rep({most})))) record(1, true)
        print(pcall(save.write, ('x'):rep({most} + 1))) print(#save.read()) list()"
    );
    let refusal = "false cannot save: the value is too large for 24576 bytes of save RAM";
    assert_eq!(with_series(&mut Vec::new(), &main), format!("true | {refusal} | {most} | 1"));
}

#[test]
fn a_large_save_from_before_the_series_is_not_overwritten() {
    for filler in ["x", "\\0"] {
        let (mut save, large) = (Vec::new(), format!("('{filler}'):rep(30000)"));
        run(&mut save, &format!("save.write({large})"));
        assert_eq!(
            with_series(&mut save, &format!("print(not pcall(record, 1, true) and save.read() == {large})")),
            "true"
        );
        assert_eq!(with_series(&mut save, "save.write(1) record(2, true) list()"), "2");
    }
}

#[test]
fn a_damaged_deck_starts_again_and_a_newer_one_is_left_alone() {
    let mut damaged = Vec::new();
    with_series(&mut damaged, "record(1, true)");
    let mut newer = damaged.clone();
    damaged[START + 24] ^= 1;
    assert_eq!(with_series(&mut damaged, "record(2, true) list()"), "2");
    newer[START + 7] = 2;
    let before = newer.clone();
    assert_eq!(with_series(&mut newer, "print((pcall(record, 2, true))) list()"), "false");
    assert!(newer == before);
}

#[test]
fn cards_of_levels_that_this_build_lacks_are_kept() {
    let mut save = Vec::new();
    with_series(&mut save, "record(7, false)");
    let older =
        "series.declare { { levels = enum.below(1), play = print } } series.record('A05', true) print(#series.deck())";
    assert_eq!(run(&mut save, older), "1");
    assert_eq!(with_series(&mut save, "list()"), "7 | 0");
}

#[test]
fn a_full_deck_drops_the_cards_that_are_due_last() {
    let main = "local long = enum.pow(2, 4000)
        for level = 1, 9 do record(long + level, level > 2) end
        record(long, false) assert(not pcall(record, long ^ 16, false))
        for _, card in ipairs(series.deck()) do print(series.decode(card.code) - long) end";
    assert_eq!(with_series(&mut Vec::new(), main), "1 | 2 | 0 | 3 | 4 | 5 | 6 | 7");
}
