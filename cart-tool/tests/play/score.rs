//! `cart-tool score`.

use std::process::Command;

use cart_tool::levels::MAX_PLAY_FRAMES;
use serde_json::json;

use crate::levels::{REFLEX, code};
use crate::{CART_TOOL, Game, assert_has};

/// It is too slow for delays that are multiples of 3.
const BOT: &str = "local level = ...
while true do os.write('controller', { a = os.read1('go') and level.delay % 3 ~= 0 }) end";

fn game() -> Game {
    let game = Game::new(REFLEX);
    game.write("bot.lua", BOT);
    game
}

#[test]
fn many_levels_are_scored_in_the_order_given_with_no_bar_in_a_pipe() {
    let game = game();
    let row = |number: u32| {
        let delay = number / 2 + 1;
        json!({ "code": code(2, number), "score": [!delay.is_multiple_of(3), delay], "ended": true, "frames": delay + 2 })
    };
    assert_eq!(game.json("score game 50..99 0..49 --bot bot.lua"), Vec::from_iter((50..100).chain(0..50).map(row)));
    assert_eq!(game.succeeds("score game 0..99 --bot bot.lua").stderr, "");
}

#[test]
fn ranking_puts_the_unfinished_and_the_lowest_scores_first() {
    let table = game().succeeds("score game 2 0 98 10 4 --bot bot.lua --rank --frames 20").stdout;
    let rows: Vec<String> = table.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    let expected = [
        (98, "20 unfinished"),
        (4, "5 { false, 3 }"),
        (10, "8 { false, 6 }"),
        (0, "3 { true, 1 }"),
        (2, "4 { true, 2 }"),
    ];
    assert_eq!(rows[1..], expected.map(|(number, rest)| format!("{} {rest}", code(2, number))));
}

#[test]
fn a_bots_replay_earns_its_score_in_that_level_alone() {
    let game = game();
    let claimed = game.json("score game 8 --bot bot.lua --replay claim.input");
    assert_eq!(claimed[0]["score"], json!([true, 5]));
    assert_eq!(game.json("score game 8 --input claim.input"), claimed);
    assert_eq!(game.json("score game 2 --input claim.input")[0]["score"], json!([false, 2]));
    game.fails("score game 0..1 --bot bot.lua --replay claim.input", &["one level"]);
}

#[test]
fn a_replay_plays_the_same_in_a_cart_that_starts_in_the_level() {
    let game = Game::new(&REFLEX.replace("  return {", "  print(os.frame(), os.read1('controller').a)\n  return {"));
    game.write("bot.lua", BOT);
    assert_has(&game.succeeds("score game 8 --bot bot.lua --replay play.input").stderr, &["6\ttrue\n"]);
    game.succeeds("build game --level 8");
    assert_eq!(game.succeeds("run game.cart --headless --input play.input").stdout, "6\ttrue\n");
}

#[test]
fn only_buttons_earn_a_score() {
    let game = Game::new(
        "series.declare { { levels = enum.below(2), play = function()
          local purse = { coins = 0 }
          for _ = 1, 3 do os.write('purse', purse) end
          return purse.coins
        end } }",
    );
    game.write("cheat.lua", "while true do os.read1('purse', {}).coins = 99; os.write() end");
    game.fails("score game 0 --bot cheat.lua", &["must not change the tables"]);
    game.write("cheat.input", "1 write 0 63").fails("score game 0 --input cheat.input", &["`write` line"]);
}

#[test]
fn a_bots_error_is_that_of_the_first_level_to_have_one() {
    let game = game();
    game.write("bot.lua", "local level = ...\nassert(level.delay < 20, 'too long')");
    let printed = game.fails("score game 0..99 --bot bot.lua", &[&format!("error: {}", code(2, 38)), "too long"]);
    assert_eq!(printed.stdout, "");
}

#[test]
fn the_frame_limit_has_a_limit() {
    let game = game();
    game.succeeds(&format!("score game 0 --bot bot.lua --frames {MAX_PLAY_FRAMES}"));
    let args = format!("score game 0 --bot bot.lua --frames {}", MAX_PLAY_FRAMES + 1);
    let printed = game.ends_with_status(Command::new(CART_TOOL).args(args.split(' ')), 2);
    assert_has(&printed.stderr, &[&MAX_PLAY_FRAMES.to_string()]);
}
