//! The options of `gfx.text` that lay it out. The video crate tests the layout itself.

use crate::assets::{assert_each_fails, corner, first_picture, printed};

#[track_caller]
fn assert_same_picture(left: &str, right: &str) {
    assert!(first_picture(left) == first_picture(right) && first_picture(left) != first_picture(""), "{left}");
}

#[test]
fn wrap_is_in_the_screens_pixels_and_each_line_is_aligned() {
    assert_same_picture(
        "gfx.text('one two three', 99, 9, nil, { wrap = 95.5, scale = 2, align = 'right' })",
        "gfx.text('one two\\nthree', 99, 9, nil, { scale = 2, align = 'right' })",
    );
    let main = "for _, wrap in ipairs { 42, 41, -1, 0/0, 1/0 } do print(gfx.measure('one two', { wrap = wrap })) end";
    assert_eq!(printed(main), "42 10 | 18 20 | 6 60 | 6 60 | 42 10");
}

#[test]
fn reveal_counts_characters_and_keeps_the_layout_of_the_whole() {
    assert_same_picture(
        "gfx.text('żó {#FFFFFF}łć{/}abc', 0, 0, nil, { wrap = 36, reveal = 4.9, markup = true })",
        "gfx.text('żó\\nł', 0, 0)",
    );
    let main = "print(gfx.measure('e\\u{301} {a}\\r\\n{#FF0000}{{', { markup = true, reveal = 0 }))";
    assert_eq!(printed(main), "22 20 5");
    assert!(first_picture("gfx.text('a', 0, 0, nil, { reveal = -1 })") == first_picture(""));
}

#[test]
fn a_text_is_laid_out_afresh_in_each_style() {
    let styles = ["", "scale = 2", "align = 'right'", "wrap = 20", "markup = true", "font = 'tiny'", "reveal = 2"];
    let draw = |style: &str, y: i32| format!("gfx.text('aé {{b}} a', 99, {y}, nil, {{ {style} }}) ");
    let all_unseen: String = styles.iter().map(|style| draw(style, 999)).collect();
    for style in styles {
        assert_same_picture(&(all_unseen.clone() + &draw(style, 9)), &draw(style, 9));
    }
}

#[test]
fn a_shadow_keeps_its_colour_under_a_run() {
    assert_same_picture(
        "gfx.text('{#FF0000}a{b}', 5, 5, nil, { markup = true, shadow = 0xFF })",
        "gfx.text('a{b}', 6, 6, 0xFF, { markup = true }) gfx.text('a{b}', 5, 5, 0xFF0000, { markup = true })",
    );
}

#[test]
fn text_turns_about_its_position() {
    let main = "gfx.text('aé', 2, 0, nil, { font = 'tiny', angle = math.pi / 2 })";
    assert_eq!(corner(main, 3, 5), "GG. GG. ... BB. BB.");
}

#[test]
fn lines_are_texts_of_their_own() {
    let main =
        "print(table.concat(gfx.lines('{#00FF00}one two{/} {a}', { wrap = 36, markup = true }), '/'), #gfx.lines(''))";
    assert_eq!(printed(main), "{#00FF00}one{/}/{#00FF00}two{/} {a} 1");
}

#[test]
fn a_bad_option_is_named() {
    assert_each_fails(&[
        ("gfx.text('', 0, 0, 0, { wrap = true })", "field 'wrap': number expected, got boolean"),
        ("gfx.text('', 0, 0, 0, { reveal = 'all' })", "field 'reveal': number expected"),
        ("gfx.lines('', { warp = 9 })", "did you mean 'wrap'?"),
        ("gfx.lines(('x'):rep(65537))", "longer than 65536 bytes"),
    ]);
}
