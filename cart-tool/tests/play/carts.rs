//! The games that ship with the console.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use cart_tool::project;
use everett_console::{Console, Input, Status};
use everett_lua::Random;
use walkdir::WalkDir;

use crate::{Game, in_repository};

/// A scratch copy of a game, so that what its tests leave stays out of the repository.
fn copy_of(folder: &Path) -> Game {
    let game = Game::new("");
    let walk = WalkDir::new(folder).into_iter().filter_entry(|entry| !entry.path().ends_with("tests/output"));
    for entry in walk.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let name = entry.path().strip_prefix(folder).unwrap().display();
        game.write(&format!("game/{name}"), fs::read(entry.path()).unwrap());
    }
    game
}

fn every_cart_passes(options: &str) {
    let entries = fs::read_dir(in_repository("carts")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(folders.len() >= 2);
    for folder in folders {
        println!("{}", folder.display());
        let printed = copy_of(&folder).succeeds(&format!("test game {options}"));
        assert!(!printed.stderr.contains("warning:"), "{}", printed.stderr);
    }
}

/// A run with GL checks the software picture too.
#[test]
fn every_cart_passes_its_tests_in_both_renderers() {
    every_cart_passes("--renderer gl");
}

#[test]
fn every_cart_passes_the_rollback_check() {
    every_cart_passes("--rollback");
}

#[test]
fn changing_one_pixel_of_tenniss_art_fails_its_match_and_shows_where() {
    let game = copy_of(&in_repository("carts/tennis"));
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

    game.fails("test game", &["frame 0 differs from game/tests/match.hashes", "match.difference.png"]);
    let [actual, expected] =
        ["actual", "expected"].map(|kind| game.picture(&format!("game/tests/output/match.{kind}.png")));
    assert_eq!(actual.xrgb().iter().zip(expected.xrgb()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn invaders_and_the_gallery_take_random_input_with_no_error_or_late_frame() {
    for folder in ["carts/invaders", "carts/gallery"] {
        let mut console = Console::new(&project::load(&in_repository(folder)).unwrap()).unwrap();
        let (mut random, mut input) = (Random::seeded(1, 0), Input::default());
        for frame in 0..3000 {
            if frame % 8 == 0 {
                // Each button is held a quarter of the time.
                input.pads[0] = (random.next_bits() & random.next_bits()) as u16;
            }
            assert!(console.tick(input), "{folder}, frame {frame}: {:?}", console.status());
            assert_eq!(console.status(), &Status::Running);
        }
    }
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
