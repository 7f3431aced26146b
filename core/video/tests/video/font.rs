use std::collections::HashSet;

use everett_video::font::{Align, BuiltIn, Font, Glyph, Layout, SheetFont, Style};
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
    assert_eq!(records("中😀\0x".as_bytes()), records(b"\xFF\xE2\x82\x7Fx"));
    assert_eq!(font::measure("中😀\0x".as_bytes()), (24, 10));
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
    assert_eq!(records("ǎ c\u{30C} q\u{301}\u{302}!"), records("a č q!"));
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
    let mut glyph = |width: u16, advance| {
        let sprite = Some(add_numbered_image(&mut scene, width.into(), 1));
        Glyph { sprite, size: [width, 1], offset: [0; 2], advance }
    };
    let font = SheetFont::new([('é', glyph(2, 3)), ('?', glyph(1, 1))], 2);
    let (style, text) = (Style { font: &font, ..Style::PLAIN }, "e\u{301}éz\r\n ?\t?".as_bytes());
    let sprites: Vec<_> = style.text(text, 5.0, 5.0, 0xFFFFFF).collect();
    assert_eq!(rows(&draw(&mut scene, &sprites)), [[1, 2, 0, 1, 2, 0, 1], [0; 7], [0, 1, 0, 0, 1, 0, 0]]);
    assert_eq!(style.measure(text), (7, 4));
}

#[test]
fn whole_alphabets_are_built_in_and_no_two_of_their_letters_look_alike() {
    let art = Art::new();
    let greek = ('Ά'..='ώ').filter(|letter| !"\u{387}\u{38B}\u{38D}\u{3A2}".contains(*letter)).collect();
    let symbols = "‘’‚“”„–—…•‹›†€™№←↑→↓↔↕↖↗↘↙♠♣♥♦♤♧♡♢".into();
    for alphabet in [String::from_iter('Ā'..='ſ'), greek, String::from_iter(('Ѐ'..='џ').chain(['Ґ', 'ґ'])), symbols]
    {
        let mut seen = HashSet::new();
        for character in alphabet.chars() {
            let glyph = BuiltIn.glyph(character).unwrap_or_else(|| panic!("there is no {character}"));
            // States hold these numbers.
            assert_eq!(glyph.sprite, Some(0xE000_0000 + character as u32));
            let texels = art.get(glyph.sprite.unwrap()).unwrap().indices();
            assert!(texels.contains(&1) && seen.insert(texels), "{character}");
        }
    }
}

#[test]
fn every_alphabet_stands_on_the_same_baseline() {
    let picture = |text: &str| draw(&mut numbered_scene(), &Vec::from_iter(font::text(text.as_bytes(), 9.0, 9.0, 255)));
    assert!(picture("ΑΒΕ РОСТ аео") == picture("ABE POCT aeo"));
    assert_eq!(extent(&picture("Š")), Some([9, 8, 5, 8]));
}

#[test]
fn a_font_without_typographic_marks_draws_the_plain_ones() {
    let glyphs = (' '..='~').map(|character| (character, *BuiltIn.glyph(character).unwrap()));
    let style = Style { font: &SheetFont::new(glyphs, 10), ..Style::PLAIN };
    let pasted = "“It’s”\u{2009}—\u{200B}Ｏ\u{3000}k".as_bytes();
    assert_eq!(Vec::from_iter(style.text(pasted, 0.0, 0.0, 0xFFFFFF)), records(b"\"It's\" -O  k"));
}

const MARKUP: Style = Style { markup: true, ..Style::PLAIN };

/// The lines of a text in so many cells of the built-in font, with a bar between them.
fn wrapped(text: &str, columns: u32) -> String {
    Vec::from_iter(Layout::new(Style { wrap: Some(6 * columns), ..MARKUP }, text.as_bytes()).lines()).join("|")
}

#[test]
fn lines_break_where_unicode_allows() {
    for (text, columns, lines) in [
        ("one two three", 7, "one two|three"),
        ("one two three", 6, "one|two|three"),
        ("one   two  \r\n\r\n  three\n", 8, "one|two||  three|"),
        ("well-known", 8, "well-|known"),
        ("a 10\u{A0}km", 5, "a|10\u{A0}km"),
        ("Quoi donc ?", 9, "Quoi|donc ?"),
        ("it is unbreakable", 5, "it is|unbre|akabl|e"),
        ("  indented", 6, "  inde|nted"),
        ("ab c", 0, "a|b|c"),
        ("ab\u{200B}cd", 3, "ab|cd"),
        ("Dampf\u{AD}schiff\u{AD}fahrt", 12, "Dampfschiff-|fahrt"),
        ("Dampf\u{AD}schiff\u{AD}fahrt", 11, "Dampf-|schifffahrt"),
        ("星が見える。「はい」", 5, "星が見え|る。「は|い」"),
        ("a\tb c\td", 7, "a\tb c|d"),
    ] {
        assert_eq!(wrapped(text, columns), lines, "{text:?} in {columns}");
    }
}

#[test]
fn runs_nest_and_what_is_not_a_tag_is_text() {
    let tints = |text: &str| Vec::from_iter(MARKUP.text(text.as_bytes(), 0.0, 0.0, 9).map(|info| info.tint[2]));
    assert_eq!(tints("a{#000001}b{#00000A}c{/}d{/}e{/}f{#0000ff}g\nh"), [9, 1, 10, 1, 9, 9, 255, 255]);
    let marked = |text: &str| Vec::from_iter(MARKUP.text(text.as_bytes(), 0.0, 0.0, 0xFFFFFF));
    assert_eq!(
        marked("{{a} {fire} {#12345} {#+12345} {} } {é"),
        records("{a} {fire} {#12345} {#+12345} {} } {é".as_bytes())
    );
    assert_eq!(records(b"{a}{{").len(), 5);
    assert_eq!(wrapped("{#FF0000}a{{ b{/} {START}", 2), "{#FF0000}a{{{/}|{#FF0000}b{/}|{start}");
}

#[test]
fn each_button_has_a_picture_and_a_number_of_its_own() {
    let (art, mut seen) = (Art::new(), HashSet::new());
    for (number, name) in (0xE020_0000..).zip("a b x y up down left right dpad l r select start".split(' ')) {
        let (picture, tag) = (font::button_picture(name).unwrap(), format!("{{{name}}}"));
        assert_eq!(Vec::from_iter(MARKUP.text(tag.as_bytes(), 0.0, 0.0, 0).map(|info| info.sprite)), [number]);
        assert!(art.get(number).unwrap().indices() == picture.indices() && seen.insert(picture.indices()));
        assert_eq!(MARKUP.measure(tag.as_bytes()), (picture.width() + 1, 10));
    }
    let large = Style { font: &SheetFont::new([], 24), ..MARKUP };
    let sprites = Vec::from_iter(large.text(b"{a}", 10.0, 10.0, 0xFFFFFF));
    assert_eq!(extent(&draw(&mut numbered_scene(), &sprites)), Some([10, 13, 18, 18]));
}

#[test]
fn a_quarter_turn_of_text_moves_every_pixel_exactly() {
    let layout = Layout::new(Style { align: Align::Centre, ..MARKUP }, "Žy—{start}\nab".as_bytes());
    let pixels = |quarters: u8| {
        let origin = SpriteInfo::new(0, 100.0, 100.0).with_angle(f64::from(quarters) * std::f64::consts::FRAC_PI_2);
        let picture = draw(&mut numbered_scene(), &layout.glyphs().records(usize::MAX, origin));
        let all = (0..200).flat_map(|y| (0..200).map(move |x| (x, y)));
        HashSet::<_>::from_iter(all.filter(|&(x, y)| picture.pixel(x, y) == 0xFFFFFF))
    };
    assert!(pixels(0).len() > 100);
    for quarters in 0..3 {
        assert!(pixels(quarters + 1) == pixels(quarters).into_iter().map(|(x, y)| (199 - y, x)).collect());
    }
}

#[test]
fn any_text_fits_its_wrap_reveals_in_place_and_is_the_sum_of_its_lines() {
    let pieces = "a|word| |  |\n|\r|\t|-|\u{AD}|\u{200B}|\u{301}|Ж|星|。|(|{|}|{{|{a}|{#123456}|{/}|\u{A0}|\u{FFFC}";
    let pieces: Vec<&[u8]> = pieces.split('|').map(str::as_bytes).chain([&b"\xE2\x82"[..]]).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text = Vec::from_iter((0..rng.usize(..30)).flat_map(|_| rng.choice(&pieces).unwrap().to_vec()));
        let (scale, align) = (rng.u16(1..3), rng.choice([Align::Left, Align::Centre, Align::Right]).unwrap());
        let style = Style { wrap: Some(rng.u32(20..120)), markup: rng.bool(), scale, align, ..Style::PLAIN };
        let (layout, shown) = (Layout::new(style, &text), String::from_utf8_lossy(&text));
        assert!(layout.size().0 <= style.wrap.unwrap(), "{shown:?}");

        let whole = Vec::from_iter(style.text(&text, 0.0, 0.0, 0));
        let lines = Vec::from_iter(layout.lines()).join("\n");
        assert_eq!(
            Vec::from_iter(Style { wrap: None, ..style }.text(lines.as_bytes(), 0.0, 0.0, 0)),
            whole,
            "{shown:?}"
        );

        let count = layout.character_count();
        for reveal in [rng.usize(..=count), count] {
            let part = layout.glyphs().records(reveal, SpriteInfo::new(0, 0.0, 0.0).with_tint(0));
            assert!(whole.starts_with(&part) && part.len() <= reveal && (reveal < count || part == whole), "{shown:?}");
        }
    }
}
