//! The `enum` and `series` libraries, level codes, and what tools ask of a series.

mod bigs;
mod codes;
mod deck;
mod enumerations;
mod menu;
#[allow(dead_code, reason = "the console's other tests use the rest")]
#[path = "../../../console/tests/console/player.rs"]
mod player;
mod series;
mod tools;

use everett_cart::Cart;

/// A series of two versions, whose score depends on everything that a level can sense.
fn game(ending: &str) -> Cart {
    everett_library::cart("Reflex", [include_str!("game.lua"), ending].concat())
}

/// Checks that each line of Lua fails, on its own line, with a message that has these words.
#[track_caller]
fn assert_each_fails(preamble: &str, cases: &[(&str, &str)]) {
    for (line, words) in cases {
        player::assert_fails(
            &format!("{preamble}\nlocal _ = {line}"),
            preamble.matches('\n').count() as u32 + 2,
            words,
        );
    }
}
