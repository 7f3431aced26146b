//! Carts that are pictures.

use std::fs;
use std::io::Cursor;

use everett_cart::limits::MAX_PICTURE_FILE_BYTES;
use everett_cart::{Cart, Error, picture};

use crate::{Game, rgba_png};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn picture_cart(game: &Game) -> Vec<u8> {
    game.succeeds("build game -o game.png");
    fs::read(game.path("game.png")).unwrap()
}

/// The label's art, by its own columns and rows. Decoding checks every chunk's CRC.
fn art_of(file: &[u8]) -> impl Fn(usize, usize) -> [u8; 4] + use<> {
    let mut options = png::DecodeOptions::default();
    options.set_skip_ancillary_crc_failures(false);
    let mut reader = png::Decoder::new_with_options(Cursor::new(file), options).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    reader.finish().unwrap();
    move |x, y| bytes.as_chunks().0[(112 + y) * width + 32 + x]
}

#[test]
fn a_png_holds_the_very_cart_and_shows_the_game_two_seconds_in() {
    let game = Game::new().with("main.lua", "print(1) while true do gfx.clear(os.frame()) os.write() end");
    let file = picture_cart(&game);
    assert_eq!(picture::unwrap(&file).unwrap(), game.bytes());
    assert_eq!([art_of(&file)(0, 0), art_of(&file)(447, 251)], [[0, 0, 119, 255]; 2]);
    assert_eq!(game.succeeds("info game.png").stdout, game.succeeds("info game.cart").stdout);
    game.succeeds("run game.png --frames 5 --save-state five.state");
    game.succeeds("run game.cart --frames 1 --state five.state");
}

#[test]
fn a_game_that_ends_at_once_is_shown_as_it_ended_and_one_that_fails_is_reported() {
    let game = Game::new().with("main.lua", "gfx.rect(0, 0, 448, 252, 0xFF0000)");
    assert_eq!(art_of(&picture_cart(&game))(224, 126), RED);
    game.with("main.lua", "os.wait(9) error('oh')").fails("build game -o game.png", &["label", "main.lua:1: oh"]);
}

#[test]
fn building_into_the_games_folder_changes_nothing_and_letter_case_does_not_matter() {
    let game = Game::new();
    let first = picture_cart(&game);
    for _ in 0..2 {
        game.succeeds("build game -o game/Game.PNG");
        assert!(fs::read(game.path("game/Game.PNG")).unwrap() == first);
    }
    game.succeeds("info game/Game.PNG");
    for source in ["game/Label.png", "game/art/new/game.png", "game/Palettes/game.png"] {
        game.fails(&format!("build game -o {source}"), &[source, "one of the game's own pictures"]);
    }
    assert_eq!(fs::read_dir(game.path("game")).unwrap().count(), 3);
}

#[test]
fn the_makers_label_is_fitted_to_the_screen_and_stays_out_of_the_cart() {
    let with_label = |width, pixels: &[_]| Game::new().with("Label.PNG", rgba_png(width, pixels));
    let small = with_label(2, &[RED, BLUE]);
    let art = art_of(&picture_cart(&small));
    assert_eq!([art(0, 13), art(0, 14), art(223, 237), art(224, 237), art(224, 238)], [BLACK, RED, RED, BLUE, BLACK]);
    assert_eq!(small.bytes(), Game::new().bytes());

    let art = art_of(&picture_cart(&with_label(896, &[RED, [9, 9, 9, 0]].repeat(896))));
    assert_eq!([art(447, 124), art(447, 125), art(447, 126)], [BLACK, [127, 0, 0, 255], BLACK]);

    let many_colours = Vec::from_iter((0..448).map(|x: u16| [x as u8, (x >> 8) as u8, 7, 255]));
    let art = art_of(&picture_cart(&with_label(448, &many_colours)));
    assert_eq!(Vec::from_iter((0..448).map(|x| art(x, 125))), many_colours);

    Game::new().with("label.png", "text").fails("build game -o game.png", &["label.png", "not a valid PNG"]);
}

#[test]
fn a_plain_picture_is_neither_overwritten_nor_taken_for_a_cart() {
    let game = Game::new().with("cover.png", rgba_png(1, &[RED]));
    game.fails("build game -o game/cover.png", &["cover.png exists and is not a cart"]);
    assert_eq!(fs::read(game.path("game/cover.png")).unwrap(), rgba_png(1, &[RED]));
    game.fails("info game/cover.png", &["cover.png: this picture has no cart in it", "original file"]);
}

#[test]
fn a_cart_of_several_chunks_comes_back_whole_and_damage_is_refused() {
    let mut cart = Cart::new("Large", "");
    let noise = (0..150_000u64).flat_map(|n| xxhash_rust::xxh3::xxh3_64(&n.to_le_bytes()).to_le_bytes());
    cart.sources.insert("noise.lua".into(), noise.collect());
    let mut file = cart_tool::label::png("Large", &everett_video::Picture::new(), &cart.to_bytes().unwrap()).unwrap();
    assert_eq!(file.windows(4).filter(|&bytes| bytes == picture::CHUNK_TYPE).count(), 2);
    assert_eq!(art_of(&file)(0, 0), BLACK);
    let length = file.len();
    for short in [8, 20, length / 2, length - 1] {
        assert_eq!(Cart::from_bytes(&file[..short]), Err(Error::TruncatedPicture));
    }
    file.resize(MAX_PICTURE_FILE_BYTES, 0);
    assert!(Cart::from_bytes(&file).unwrap() == cart);
    file[length / 2] ^= 1;
    assert!(matches!(Cart::from_bytes(&file), Err(Error::Damaged(_))));
    file.push(0);
    assert!(matches!(Cart::from_bytes(&file), Err(Error::TooLarge { .. })));
}
