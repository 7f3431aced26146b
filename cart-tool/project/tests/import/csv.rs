//! Maps that are rows of numbers.

use crate::{Game, printed};

/// Its sprite `tiles` has four frames of 5x5.
fn game(csv: &str, settings: &str) -> Game {
    let manifest = format!("title = 'Test'\n[invaders.tiles]\nnumbers = [1, 2, 3, 4]\n{settings}");
    Game::new().with("cart.toml", manifest).with("maps/cave.csv", csv)
}

const PLAIN: &str = "0,1,-1\n3,,2\n";

#[test]
fn the_numbers_are_a_sprites_frames_and_the_table_says_which_are_solid() {
    let main = "local info, walls = map.info('cave'), require('collide').map('cave', 'tiles')
        print(info.columns, info.rows, info.tile_width)
        for row = 0, 1 do for column = 0, 2 do print(map.get('cave', 1, column, row), walls.kind_of(column, row)) end end";
    let cart = game(PLAIN, "[map.cave]\nsolid = [1]\none_way = [2]").cart();
    assert_eq!(printed(&cart, main), "3 2 5 | 0 nil | 1 solid | nil nil | 3 nil | nil nil | 2 one_way");
}

#[test]
fn it_is_the_same_however_a_spreadsheet_or_an_editor_saves_it() {
    for csv in [
        "\u{feff}0,1,-1\r\n3,,2\r\n\r\n",
        "0,1,-1\r3,,2",
        "0.0,1.0,-1.0\n  \n3.0,,2.0",
        "sep=;\n0;1;-1\n3;;2\n;;\n",
        "0\t1\t-1\n3\t\t2",
        "\n 0, 1, -1,\n 3, -1, 2,\n",
        "\"0\",\"1\"\n\"3\",\"\",\"2\"\n",
    ] {
        assert!(game(csv, "").bytes() == game(PLAIN, "").bytes(), "{csv:?}");
    }
}

#[test]
fn the_flips_that_tiled_exports_are_kept() {
    let main = "for column = 0, 1 do print(map.get('cave', 1, column, 0)) end";
    assert_eq!(printed(&game("-2147483646,1610612739", "").cart(), main), "2 true false false | 3 false true true");
}

#[test]
fn mistakes_are_named_with_their_place() {
    game("0,1\n2,x", "").fails(&["cave.csv:2:3", "a cell must be a tile's number"]);
    game("0,4", "").fails(&["cave.csv:1:3", "the sprite \"tiles\" has only tiles 0 to 3"]);
    game(",,\n", "").fails(&["cave.csv", "it has no cells"]);
    game(PLAIN, "[map.cave]\nsolid = [9]").fails(&["cart.toml:5:10", "has only tiles 0 to 3"]);
    game(PLAIN, "[map.cave]\ntiles = 'rocks'").fails(&["cart.toml:5:9", "no sprite is named \"rocks\""]);
    game(PLAIN, "[map.cove]").fails(&["no .csv file in maps/ is named \"cove\"; the nearest is \"cave\""]);
    assert!(Game::new().with("maps/cave.csv", PLAIN).warnings().contains("it needs a sprite for its tiles"));
}

#[test]
fn random_text_builds_or_is_refused_without_a_panic() {
    let pieces =
        ["0", "3", "-1", "-", ",", ",", ";", "\t", "\n", "\r", " ", "\"", "é", "sep=", "4294967295", "-2147483648"];
    let mut random = everett_lua::Random::seeded(1, 0);
    let mut below = |limit: usize| (random.next_bits() % limit as u64) as usize;
    let built = (0..400).filter(|_| {
        let text: String = (0..below(9)).map(|_| pieces[below(pieces.len())]).collect();
        game(&text, "").build().result.is_ok()
    });
    assert!((10..390).contains(&built.count()));
}
