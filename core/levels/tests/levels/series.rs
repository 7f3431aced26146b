//! The `series` library, as a cart uses it.

use everett_console::Tuning;
use everett_console::limits::MAX_VERSIONS;
use everett_levels::Code;
use xxhash_rust::xxh3::xxh3_64;

use crate::player::{Player, assert_fails, one_line, printed};
use crate::{assert_each_fails, game};

#[test]
fn codes_levels_and_numbers_go_round() {
    let cart = game(
        "local code = series.generate { Theme = 'SKY', length = 50 }
        local level, version, number = series.decode(code:lower())
        print(level.theme, level.frames, version, series.encode(level) == code, series.code(number) == code)
        print(series.decode(series.generate()).theme, series.encode({ frames = 5 }, 1), series.check(' a-o5'))
        local latest = series.versions()[2]
        print(series.versions()[1].name, latest.name, latest.params[2].name, latest.params[2].choices[2])",
    );
    let expected = "sky 50 2 true true | cave A05 A05 | Version 1 Deluxe length 50";
    assert_eq!(one_line(&Player::with(&cart, Tuning::default()).printed()), expected);
}

#[test]
fn a_levels_world_is_seeded_as_the_specification_says() {
    let seed = xxh3_64(&[0xA5, 0x2B]).cast_signed();
    let main = format!(
        "local function play() print(series.current()) return math.random(0) end
        series.declare {{ {{ levels = enum.below(20000), play = play }} }}
        math.randomseed({seed}, 0)
        print(math.random(0) == series.play('AAX5-Z'), series.current())"
    );
    assert_eq!(printed(&main), "AAX5-Z | true nil");
}

#[test]
fn bad_codes_and_parameters_are_told_what_is_valid() {
    let (third, past) = (Code::new(3, 0u32).unwrap(), Code::new(1, 100u32).unwrap());
    assert_each_fails(
        include_str!("game.lua"),
        &[
            ("series.play('A06')", "has a mistake"),
            ("series.play(5)", "a level code is a string, not 5"),
            (&format!("series.play('{third}')"), "there is no version 3: this game has 1 to 2"),
            (&format!("series.decode('{past}')"), "version 1 has no level 100: they go from 0 to 99"),
            ("series.generate { size = 1 }", r#"version 2 has no parameter "size": it takes "theme" or "length""#),
            ("series.generate({ size = 1 }, 1)", "it takes none"),
            ("series.generate { theme = 'sea' }", r#"'theme' must be "cave" or "sky", not "sea""#),
            ("series.encode({ frames = 4 }, 1)", "level.frames is 4, but must be an integer from 5 to 104"),
            ("series.record('A05', 'good')", "must be a boolean, a finite number or a list"),
            ("series.give_up()", "no level is being played"),
            ("series.declare {}", "has been called already"),
        ],
    );
}

#[test]
fn a_bad_declaration_names_the_version_and_the_field() {
    assert_each_fails(
        "local n, f = enum.below(3), function() return 9 end",
        &[
            ("series.menu()", "call series.declare first"),
            ("series.declare { levels = n, play = f }", "takes a list of 1 to 1000 versions"),
            ("series.declare { { levels = n, play = f }, { levels = n } }", "'play' of version 2 must be a function"),
            ("series.declare { { level = n } }", r#"the field "level" of version 1 must be "levels", "play""#),
            ("series.declare { { levels = enum.nat, play = f } }", "needs a 'generate' function"),
            ("series.declare { { levels = enum.below(0), play = f } }", "has no levels"),
            ("series.declare { { levels = n, play = f, params = { 'a' } } }", "a list of choices"),
            ("series.declare { { levels = n, play = f, params = { a = { 'x', 'X' } } } }", "declared twice"),
            ("series.declare { { levels = n, play = f, generate = f } } or series.generate()", "'generate' returned"),
        ],
    );
}

#[test]
fn a_play_must_end_with_a_score() {
    for result in ["'won'", "0/0", "1/0", "{}", "{ points = 1 }", "{ 1, { 'x' } }", "loop"] {
        let main = format!(
            "local loop = {{}} loop[1] = loop
            series.declare {{ {{ levels = enum.below(1), play = function() return {result} end }} }}
            series.play('A05')"
        );
        assert_fails(&main, 3, "the result of playing A05 must be a boolean");
    }
}

#[test]
fn a_series_has_its_limit_of_versions_and_no_more() {
    let main = |count| {
        format!(
            "local all, version = {{}}, {{ levels = enum.below(1), play = print }}
            for i = 1, {count} do all[i] = version end
            series.declare(all) print((select(2, series.decode(series.generate()))))"
        )
    };
    assert_eq!(printed(&main(MAX_VERSIONS)), MAX_VERSIONS.to_string());
    assert_fails(&main(MAX_VERSIONS + 1), 3, "1 to 1000 versions");
}

#[test]
fn the_carts_featured_codes_are_checked_when_it_declares_its_series() {
    let mut cart = game("print(table.unpack(series.featured()))");
    cart.metadata.featured = vec!["a o5".into()];
    assert_eq!(Player::with(&cart, Tuning::default()).printed(), "A05\n");
    cart.metadata.featured.push("A06".into());
    let report = Player::with(&cart, Tuning::default()).report();
    assert!(report.contains(r#"the cart names the level "A06", but the level code has a mistake"#), "{report}");
}

#[test]
fn more_arguments_go_on_to_the_play() {
    let main = "series.declare { { levels = enum.below(9), play = print } } series.play(series.code(4), nil, 'so far')";
    assert_eq!(printed(main), "4 nil so far");
}

#[test]
fn a_level_that_changes_a_listed_table_does_not_change_the_next_play() {
    let main = "local Foe, face = {}, gfx.new_sprite { '1' }
        local ogre = setmetatable({ hp = 9, loot = { gold = 1 }, face = face }, Foe)
        ogre.self = ogre
        series.declare { { levels = enum.array(enum.of { ogre, { hp = 3 } }, 2), play = function(level)
          local foe = level[1]
          assert(getmetatable(foe) == Foe and foe.face == face and foe.self == foe and foe ~= level[2])
          assert(series.encode(level) == series.current())
          local score = foe.hp + foe.loot.gold
          foe.hp, foe.loot.gold = 0, 0
          return score
        end } }
        print(series.play(series.code(0)), series.play(series.code(0)))";
    assert_eq!(printed(main), "10 10");
}

#[test]
fn a_card_that_a_large_save_leaves_no_room_for_is_an_error_until_the_save_shrinks() {
    let main = "save.write(('x'):rep(30000))
        series.declare { { levels = enum.below(9), play = print } }
        print(select(2, pcall(series.record, series.code(1), true)):match('the practice.*'), #save.read())
        save.write('small') series.record(series.code(1), true) print(#series.deck())";
    let why = "the game's own save has more than the 24576 bytes that a series leaves it";
    assert_eq!(printed(main), format!("the practice deck cannot be saved: {why} 30000 | 1"));
}
