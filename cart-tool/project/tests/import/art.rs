//! PNG files become the sprites that they show.

use everett_cart::{AnimationTag, Cart, Color};
use png::{BitDepth, ColorType};

use crate::Game;

pub const CLEAR: Color = [0; 4];

fn encode(size: [u32; 2], kind: (ColorType, BitDepth), data: &[u8], palette: &[u8], trns: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    if !trns.is_empty() {
        encoder.set_trns(trns);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

pub fn rgba_png(width: u32, pixels: &[Color]) -> Vec<u8> {
    encode([width, pixels.len() as u32 / width], (ColorType::Rgba, BitDepth::Eight), pixels.as_flattened(), &[], &[])
}

/// One row, in a palette whose entry `i` is [`grey`]`(255 - i)`.
fn indexed_png(indices: &[u8]) -> Vec<u8> {
    let palette: Vec<u8> = (0..=255).rev().flat_map(|level| [level; 3]).collect();
    encode([indices.len() as u32, 1], (ColorType::Indexed, BitDepth::Eight), indices, &palette, &[])
}

pub fn grey(level: u8) -> Color {
    [level, level, level, 255]
}

pub fn distinct_colors(count: u32) -> Vec<Color> {
    (0..count).map(|n| [(n % 32 * 8) as u8, (n / 32 % 32 * 8) as u8, (n / 1024) as u8, 255]).collect()
}

fn cart_with(png: Vec<u8>) -> Cart {
    Game::new().with("art/a.png", png).cart()
}

pub fn pixels(cart: &Cart, name: &str, frame: usize) -> Vec<Color> {
    let image = &cart.sprites[name].frames[frame];
    let colors = cart.palettes[image.palette.into()..].as_flattened();
    image.texels.iter().map(|&index| colors[usize::from(index)]).collect()
}

pub fn texels(cart: &Cart) -> &[u8] {
    &cart.sprites["a"].frames[0].texels
}

#[test]
fn every_colour_type_and_depth_gives_its_pixels() {
    use {BitDepth::*, ColorType::*};
    let check = |kind, data: &[u8], trns: &[u8], expected: [Color; 2]| {
        let palette: &[u8] = if matches!(kind, (Indexed, _)) { &[1, 2, 3, 4, 5, 6] } else { &[] };
        let cart = cart_with(encode([2, 2], kind, &data.repeat(2), palette, trns));
        assert_eq!(pixels(&cart, "a", 0), expected.repeat(2), "{kind:?}");
    };
    check((Grayscale, One), &[0b1000_0000], &[], [grey(255), grey(0)]);
    check((Grayscale, Two), &[0b0110_0000], &[], [grey(85), grey(170)]);
    check((Grayscale, Four), &[0x1f], &[0, 15], [grey(17), CLEAR]);
    check((Grayscale, Eight), &[7, 9], &[], [grey(7), grey(9)]);
    check((Grayscale, Sixteen), &[7, 7, 7, 8], &[7, 8], [grey(7), CLEAR]);
    check((GrayscaleAlpha, Eight), &[7, 128, 9, 0], &[], [[7, 7, 7, 128], CLEAR]);
    check((GrayscaleAlpha, Sixteen), &[7, 7, 128, 128, 9, 9, 255, 255], &[], [[7, 7, 7, 128], grey(9)]);
    check((Rgb, Eight), &[1, 2, 3, 4, 5, 6], &[0, 4, 0, 5, 0, 6], [[1, 2, 3, 255], CLEAR]);
    check((Rgb, Sixteen), &[1, 1, 2, 2, 3, 3, 9, 9, 9, 9, 9, 9], &[], [[1, 2, 3, 255], grey(9)]);
    check((Rgba, Eight), &[1, 2, 3, 4, 5, 6, 7, 0], &[], [[1, 2, 3, 4], CLEAR]);
    check((Rgba, Sixteen), &[[1, 1, 2, 2, 3, 3, 4, 4], [9; 8]].concat(), &[], [[1, 2, 3, 4], [9; 4]]);
    for (depth, data) in [(One, &[0x80][..]), (Two, &[0x40]), (Four, &[0x10]), (Eight, &[1, 0])] {
        check((Indexed, depth), data, &[128], [[4, 5, 6, 255], [1, 2, 3, 128]]);
    }
}

#[test]
fn an_indexed_picture_keeps_its_indices_and_its_unused_colours() {
    let cart = cart_with(indexed_png(&[15, 2, 9]));
    assert_eq!(texels(&cart), [15, 2, 9]);
    assert_eq!(cart.palettes, [std::array::from_fn(|index| grey(255 - index as u8))]);

    let seventeen: Vec<u8> = (0..17).map(|n| 40 - 2 * n).collect();
    let cart = cart_with(indexed_png(&seventeen));
    assert_eq!((texels(&cart), cart.palettes.len()), (&seventeen[..], 3));
}

#[test]
fn an_edit_that_drops_a_colour_moves_no_index() {
    assert_eq!(texels(&cart_with(indexed_png(&[200, 3, 90]))), [200, 3, 90]);
    assert_eq!(texels(&cart_with(indexed_png(&[200, 3, 3]))), [200, 3, 3]);
}

#[test]
fn true_colour_is_numbered_clear_first_then_dark_to_light() {
    let cart = cart_with(rgba_png(5, &[grey(200), [9, 9, 9, 0], grey(0), [1, 2, 3, 0], grey(50)]));
    assert_eq!(texels(&cart), [3, 0, 1, 0, 2]);
}

#[test]
fn pictures_with_equal_colours_share_their_palettes() {
    let colors = distinct_colors(20);
    let reversed: Vec<Color> = colors.iter().rev().copied().collect();
    let game = Game::new().with("art/a.png", rgba_png(4, &colors)).with("art/b.png", rgba_png(1, &[grey(1)]));
    let cart = game.with("art/c.png", rgba_png(5, &reversed)).cart();
    assert_eq!(Vec::from_iter(cart.images().map(|image| image.palette)), [0, 2, 0]);
    assert_eq!(pixels(&cart, "c", 0), reversed);
}

#[test]
fn up_to_256_colours_are_exact_and_more_are_reduced_with_a_warning() {
    let mut colors = distinct_colors(256);
    let game = Game::new().with("art/a.png", rgba_png(1, &colors));
    assert_eq!(game.warnings(), "");
    assert_eq!(pixels(&game.cart(), "a", 0), colors);

    colors.push(CLEAR);
    let game = game.with("art/a.png", rgba_png(1, &colors));
    assert!(game.warnings().contains("a.png has more than 256 colours"));
    for (reduced, original) in pixels(&game.cart(), "a", 0).into_iter().zip(colors) {
        assert_eq!(reduced[3], original[3]);
        assert!((0..3).all(|channel| reduced[channel].abs_diff(original[channel]) <= 16), "{reduced:?} {original:?}");
    }
}

#[test]
fn a_sheet_is_cut_in_reading_order() {
    let cart = Game::new()
        .with("cart.toml", "title = 'Test'\n[art.a]\ngrid = [2, 2]\nframes = 3")
        .with("art/a.png", rgba_png(4, &Vec::from_iter((0..16).map(grey))))
        .cart();
    assert_eq!(cart.sprites["a"].frames.len(), 3);
    for (frame, levels) in [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13]].into_iter().enumerate() {
        assert_eq!(pixels(&cart, "a", frame), levels.map(grey));
    }
}

#[test]
fn a_sheet_takes_its_durations_and_tags_from_the_manifest() {
    let tags = "tags.hop = { from = 2, to = 3, direction = 'pingpong_reverse', repeat = 4 }";
    let cart = Game::new()
        .with("cart.toml", format!("title = 'Test'\n[art.a]\ngrid = [1, 1]\ndurations = [10, 20, 30]\n{tags}"))
        .with("art/a.png", rgba_png(3, &[CLEAR; 3]))
        .cart();
    assert_eq!(cart.animations["a"].durations_ms, [10, 20, 30]);
    assert_eq!(
        cart.animations["a"].tags["hop"],
        AnimationTag { first: 1, last: 2, reverse: true, ping_pong: true, passes: 4 }
    );
}

#[test]
fn a_font_is_cut_from_its_sheet_and_is_not_a_sprite() {
    let ink = |row: &str| Vec::from_iter(row.chars().map(|cell| if cell == '#' { grey(255) } else { CLEAR }));
    let game = Game::new().with("art/tiny.png", rgba_png(8, &ink(concat!(".#..", "###.", "....", "#..#"))));
    let widths = |cart: &Cart, character| {
        let glyph = cart.fonts["tiny"].glyphs[&character];
        (glyph.image.map(|image| cart.unnamed_images[image as usize].width), glyph.advance)
    };
    let manifest = "title = 'Test'\n[font.tiny]\ngrid = [4, 1]\n";
    let game = game.with("cart.toml", manifest);
    let fixed = game.cart();
    assert_eq!([' ', '!', '"'].map(|character| widths(&fixed, character)), [(None, 4), (Some(4), 4), (None, 4)]);
    assert!(fixed.sprites.is_empty());

    let game =
        game.with("cart.toml", format!("{manifest}proportional = true\ncharacters = \'\'\'\r\nie\u{301}\r\n M\'\'\'"));
    let cart = game.cart();
    assert_eq!(['i', 'é', 'M', ' '].map(|it| widths(&cart, it)), [(Some(1), 2), (Some(3), 4), (Some(4), 5), (None, 3)]);
    let game = game.with("cart.toml", format!("{manifest}characters = 'abcde'"));
    game.fails(&["cart.toml:4:14", "5 characters, and the picture has only 4 cells"]);
    game.with("cart.toml", format!("{manifest}characters = 'aba'")).fails(&["'a' is listed twice"]);
}

#[test]
fn a_picture_past_the_size_limit_is_refused_from_its_header_alone() {
    assert_eq!(texels(&cart_with(rgba_png(4096, &[CLEAR; 4096]))).len(), 4096);
    for (width, size) in [(4097, "4097x1"), (1, "1x4097")] {
        let header = &rgba_png(width, &[CLEAR; 4097])[..33];
        Game::new().with("art/a.png", header).fails(&["game/art/a.png", size, "limit is 4096x4096"]);
    }
}

#[test]
fn the_file_that_passes_the_image_limit_is_named() {
    let game = Game::new().with("cart.toml", "title = 'Test'\nart.a.grid = [1, 1]");
    let game = game.with("art/a.png", rgba_png(260, &vec![CLEAR; 65_000]));
    assert_eq!(game.cart().images().count(), 65_000);
    game.with("art/b.png", rgba_png(1, &[CLEAR])).fails(&["game/art/b.png", "past 65000 images"]);
}

#[test]
fn the_file_that_passes_the_palette_limit_is_named() {
    let colors = distinct_colors(1024 * 16);
    let add = |game: Game, (n, colors)| game.with(&format!("art/{n}.png"), rgba_png(16, colors));
    let game = colors.chunks(256).enumerate().fold(Game::new(), add);
    assert_eq!(game.cart().palettes.len(), 1024);
    game.with("art/z.png", rgba_png(1, &[CLEAR])).fails(&["game/art/z.png", "past 1024 palettes"]);
}

#[test]
fn a_broken_picture_is_named_with_the_cause() {
    let whole = rgba_png(16, &distinct_colors(256));
    Game::new().with("art/a.png", &whole[..whole.len() / 2]).fails(&["game/art/a.png", "truncated"]);
    let stray_index = encode([1, 1], (ColorType::Indexed, BitDepth::Eight), &[1], &[0; 3], &[]);
    Game::new().with("art/a.png", stray_index).fails(&["game/art/a.png", "a pixel has index 1"]);
}
