//! Palette files become named palettes.

use everett_cart::{Cart, Color};
use everett_project::limits::MAX_SOURCE_BYTES;

use crate::Game;
use crate::art::{grey, rgba_png};

const COLORS: [Color; 3] = [[255, 136, 0, 255], [255, 136, 0, 255], [1, 2, 3, 255]];

fn colors(cart: &Cart) -> &[Color] {
    let palette = cart.named_palettes["dusk"];
    &cart.palettes[palette.first.into()..].as_flattened()[..palette.colors.into()]
}

#[test]
fn each_format_gives_its_colours_in_order_with_repeats() {
    let enlarged: Vec<Color> = COLORS.iter().flat_map(|&color| [color; 8]).collect();
    for (file, contents) in [
        ("palettes/dusk.hex", b"ff8800\nff8800\n010203\n".to_vec()),
        ("art/dusk.HEX", "\u{feff}#FF8800 \r\n\r\nff8800ff\r\n010203".into()),
        (
            "Palettes/dusk.gpl",
            b"GIMP Palette\r\nName: A\r\n#\r\n255 136   0\tSun: low\r\n255 136 0\r\n 1 2 3 9\r\n".to_vec(),
        ),
        ("palettes/dusk.png", rgba_png(3, &COLORS)),
        ("palettes/dusk.png", rgba_png(24, &enlarged.repeat(8))),
    ] {
        assert_eq!(colors(&Game::new().with(file, contents).cart()), COLORS, "{file}");
    }
}

#[test]
fn alpha_comes_from_the_file_or_the_manifest() {
    let game = Game::new().with("palettes/dusk.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 4 Mist\n5 6 7 8\n");
    assert_eq!(
        colors(&game.with("cart.toml", "title = 'T'\npalette.dusk.clear = 1").cart()),
        [[1, 2, 3, 4], [5, 6, 7, 0]]
    );
}

#[test]
fn a_palette_has_at_most_256_colours() {
    let game = Game::new().with("palettes/dusk.hex", "070707\n".repeat(256));
    assert_eq!(colors(&game.cart()), [grey(7); 256]);
    game.with("palettes/dusk.hex", "070707\n".repeat(257)).fails(&["dusk.hex", "more than 256 colours"]);
}

#[test]
fn a_bad_palette_is_named_with_its_line() {
    Game::new().with("art/a.hex", "ff8800\nff88").fails(&["art/a.hex: line 2: \"ff88\""]);
    Game::new().with("art/a.gpl", "GIMP Palette\n1 2 300").fails(&["art/a.gpl: line 2", "0 to 255"]);
    Game::new().with("art/a.hex", "000000").with("palettes/a.gpl", "").fails(&["both named \"a\""]);
}

#[test]
fn a_source_file_past_the_size_limit_is_not_read() {
    for (length, reason) in
        [(MAX_SOURCE_BYTES, "not a valid GIF"), (MAX_SOURCE_BYTES + 1, "larger than the limit of 67108864")]
    {
        Game::new().with("art/a.gif", vec![0; length]).fails(&[reason]);
    }
}
