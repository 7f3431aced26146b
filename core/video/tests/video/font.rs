use std::collections::HashSet;

use everett_video::font::{Align, Glyph, SheetFont, Style};
use everett_video::{Art, SpriteInfo, font};

use crate::{add_numbered_image, draw, extent, numbered_scene, rows};

fn records(text: &[u8]) -> Vec<SpriteInfo> {
    font::text(text, 0.0, 0.0, 0xFFFFFF).collect()
}

#[test]
fn every_printable_character_and_the_box_have_glyphs_of_their_own() {
    let art = Art::new();
    let text = String::from_iter(('!'..='~').chain('¡'..='ÿ').chain(['😀'])).into_bytes();
    let glyphs: HashSet<&[u8]> = records(&text).iter().map(|info| art.get(info.sprite).unwrap().indices()).collect();
    assert_eq!(glyphs.len(), 190);
    assert!(glyphs.iter().all(|glyph| glyph.contains(&1)));
}

#[test]
fn text_starts_at_its_top_left_rounded_as_sprites_are() {
    let sprites: Vec<_> = font::text(b"H H\nHy", 9.5, 20.49, 0xFFFFFF).collect();
    assert_eq!(sprites.len(), 4);
    assert_eq!(extent(&draw(&mut numbered_scene(), &sprites)), Some([10, 20, 17, 19]));
}

#[test]
fn other_characters_and_broken_utf8_are_one_box_each() {
    assert_eq!(records("Ж😀\0x".as_bytes()), records(b"\xFF\xE2\x82\x7Fx"));
    assert_eq!(font::measure("Ж😀\0x".as_bytes()), (24, 10));
}

#[test]
fn windows_line_ends_are_plain_ones_and_tabs_stop_every_four_cells() {
    assert_eq!(records(b"a\r\nb\tc\t\td"), records(b"a\nb   c       d"));
}

#[test]
fn measure_gives_the_longest_line_and_all_lines() {
    let sizes = [&b""[..], b"abc ", b"a\r\nabcde\nab", b"a\n"].map(font::measure);
    assert_eq!(sizes, [(0, 10), (24, 10), (30, 30), (6, 20)]);
}

#[test]
fn text_at_nan_or_infinity_draws_nothing() {
    let far = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    let sprites: Vec<_> = far.into_iter().flat_map(|x| font::text(b"far\naway", x, 5.0, 0xFFFFFF)).collect();
    assert_eq!(extent(&draw(&mut numbered_scene(), &sprites)), None);
}

#[test]
fn combining_accents_make_the_accented_letter_or_are_left_off() {
    let records = |text: &str| records(text.as_bytes());
    assert_eq!(records("\u{FEFF}Cafe\u{301} A\u{30A}\u{A0}c\u{327}"), records("Café Å ç"));
    assert_eq!(records("č c\u{30C} q\u{301}\u{302}!"), records("c c q!"));
    assert_eq!(font::measure("e\u{301}".as_bytes()), (6, 10));
}

#[test]
fn each_line_is_aligned_by_itself_at_a_whole_scale() {
    let lefts = |align| {
        let sprites: Vec<_> = Style { align, scale: 3, ..Style::PLAIN }.text(b"HH\nH", 100.0, 7.0, 1).collect();
        [0, 2].map(|i| extent(&draw(&mut numbered_scene(), &sprites[i..=i])).unwrap())
    };
    assert_eq!(lefts(Align::Left), [[100, 7, 15, 21], [100, 37, 15, 21]]);
    assert_eq!(lefts(Align::Centre).map(|extent| extent[0]), [82, 91]);
    assert_eq!(lefts(Align::Right).map(|extent| extent[0]), [64, 82]);
}

#[test]
fn a_sheet_font_has_its_own_advances_line_height_and_stand_in() {
    let mut scene = numbered_scene();
    let mut glyph =
        |width, advance| Glyph { sprite: Some(add_numbered_image(&mut scene, width, 1)), size: [width, 1], advance };
    let font = SheetFont { glyphs: [('é', glyph(2, 3)), ('?', glyph(1, 1))].into(), line_height: 2 };
    let (style, text) = (Style { font: &font, ..Style::PLAIN }, "e\u{301}éz\r\n ?\t?".as_bytes());
    let sprites: Vec<_> = style.text(text, 5.0, 5.0, 0xFFFFFF).collect();
    assert_eq!(rows(&draw(&mut scene, &sprites)), [[1, 2, 0, 1, 2, 0, 1], [0; 7], [0, 1, 0, 0, 1, 0, 0]]);
    assert_eq!(style.measure(text), (7, 4));
}
