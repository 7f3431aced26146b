//! What is particular to one of the games that ship with the console.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use walkdir::WalkDir;

use crate::{Game, in_repository};

/// A scratch copy of a game, so that what its tests leave stays out of the repository.
pub fn copy_of(folder: &Path) -> Game {
    let game = Game::new("");
    let walk = WalkDir::new(folder).into_iter().filter_entry(|entry| !entry.path().ends_with("tests/output"));
    for entry in walk.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let name = entry.path().strip_prefix(folder).unwrap().display();
        game.write(&format!("game/{name}"), fs::read(entry.path()).unwrap());
    }
    game
}

#[test]
fn changing_one_pixel_of_tenniss_art_fails_its_test_and_shows_where() {
    let game = copy_of(&in_repository("carts/tennis"));
    for long_test in ["match", "defeat"] {
        for extension in ["input", "hashes"] {
            fs::remove_file(game.path(&format!("game/tests/{long_test}.{extension}"))).unwrap();
        }
    }
    game.succeeds("test game");

    let mut decoder = png::Decoder::new(Cursor::new(game.read("game/art/logo.png")));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut rgba).unwrap();
    rgba.chunks_mut(4).rfind(|pixel| pixel[3] == u8::MAX).unwrap()[0] ^= 1;
    let mut encoder =
        png::Encoder::new(fs::File::create(game.path("game/art/logo.png")).unwrap(), info.width, info.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&rgba).unwrap();

    game.fails("test game", &["frame 0 differs from game/tests/two-players.hashes", "two-players.difference.png"]);
    let [actual, expected] =
        ["actual", "expected"].map(|kind| game.picture(&format!("game/tests/output/two-players.{kind}.png")));
    assert_eq!(actual.xrgb().iter().zip(expected.xrgb()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn the_bot_of_invaders_clears_an_easy_level_of_each_version() {
    let game = copy_of(&in_repository("carts/invaders"));
    for version in [1, 2] {
        let rows =
            game.json(&format!("score game --generate 1 --version {version} -p difficulty=easy --bot game/bot.lua"));
        assert_eq!(rows[0]["score"][0], true);
    }
}

#[test]
fn the_bot_of_the_platformer_finishes_a_hard_level_of_each_theme() {
    let game = copy_of(&in_repository("carts/platformer"));
    game.succeeds("build game");
    for theme in ["overworld", "cave", "underwater"] {
        let rows =
            game.json(&format!("score game.cart --generate 1 -p theme={theme} -p difficulty=hard --bot game/bot.lua"));
        assert_eq!(rows[0]["score"][0], true, "{theme}");
    }
}

#[test]
fn the_manuals_commands_for_levels_scores_and_invaders_work() {
    let game = copy_of(&in_repository("carts/invaders"));
    game.succeeds("build game");
    let manual = fs::read_to_string(in_repository("docs/cart-tool.md")).unwrap();
    let commands = manual.lines().filter_map(|line| line.strip_prefix("cart-tool "));
    let commands = Vec::from_iter(commands.filter(|args| args.contains("invaders")));
    assert!(commands.len() >= 3);
    for args in commands {
        game.succeeds(
            &args.replace("carts/invaders/", "game/").replace("carts/invaders", "game.cart").replace("1000", "2"),
        );
    }
}
