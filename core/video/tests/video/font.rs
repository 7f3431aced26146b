use std::collections::HashSet;

use everett_video::{Art, SpriteInfo, font};

use crate::{draw, extent, numbered_scene};

fn records(text: &[u8]) -> Vec<SpriteInfo> {
    font::text(text, 0.0, 0.0, 0xFFFFFF).collect()
}

#[test]
fn every_printable_character_and_the_box_have_glyphs_of_their_own() {
    let art = Art::new();
    let text: Vec<u8> = (b'!'..=b'~').chain([0xFF]).collect();
    let glyphs: HashSet<&[u8]> = records(&text).iter().map(|info| art.get(info.sprite).unwrap().indices()).collect();
    assert_eq!(glyphs.len(), 95);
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
    assert_eq!(records("é😀\0x".as_bytes()), records(b"\xFF\xE2\x82\x7Fx"));
    assert_eq!(font::measure("é😀\0x".as_bytes()), (24, 10));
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
