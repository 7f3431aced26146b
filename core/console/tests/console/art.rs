//! Animations, palettes, shapes and fonts.

use crate::assets::{assert_each_fails, corner, first_picture, play, printed};
use crate::player::{BLUE, GREEN};

#[test]
fn an_animation_plays_by_the_worlds_clock() {
    let mut player = play("while true do gfx.draw(gfx.animate('things/bar'), 3, 1) os.write() end");
    let shown = [0; 18].map(|_| player.idle(1).pixel(0, 0));
    assert_eq!(shown[..], [&[GREEN; 6][..], &[BLUE; 3]].concat().repeat(2));
}

#[test]
fn a_tag_plays_from_any_moment_and_says_when_it_has_ended() {
    let main = "for start = 0, 300 do
          local began = os.clock()
          local function at(frames) return gfx.animate('things/bar', 'jump', (os.frame() + frames) / 60 - began) end
          assert(select(3, at(5)) == 1 and select(3, at(6)) == 2 and not select(2, at(8)) and select(2, at(9)), start)
          os.write()
        end
        print(gfx.animate('things/bar', 'back', 0)) print(gfx.animate('things/bar', 0.1)) print(gfx.animate('dot', -1))
        print(gfx.animate('things/bar', 'jump', math.huge))";
    assert_eq!(printed(main), "2 false 2 | 2 false 2 | 0 false 1 | 2 true 2");
}

#[test]
fn frames_have_counts_and_durations() {
    let main = "print(gfx.frames('things/bar')) print(gfx.frames('dot'))
        print(gfx.duration('things/bar', 'back'), gfx.duration('things/bar', 2), gfx.duration('dot'))";
    assert_eq!(printed(main), "2 1 | 1 1 | 0.15 0.05 0.1");
}

#[test]
fn palettes_are_read_written_cycled_and_swapped() {
    let dot = "gfx.draw('dot', 2, 2)";
    assert_eq!(corner(&format!("{dot} gfx.set_color(gfx.palette_of('dot'), 1, 0x0000FF)"), 1, 1), "B");
    assert_eq!(corner(&format!("{dot} gfx.set_color(0, 1, 0xFFFFFF, 0)"), 1, 1), ".");
    let cycled = [1, 2, -1, 3].map(|steps| corner(&format!("{dot} gfx.cycle(0, 1, 3, {steps})"), 1, 1));
    assert_eq!(cycled, ["B", "G", "G", "R"]);
    assert_eq!(corner("gfx.draw { spr = 'dot', x = 2, y = 2, pal = 'snow' }", 1, 1), "#");
    let main = "print(gfx.palette('snow')) print(gfx.color(0, 0)) print(gfx.color(0, 17)) print(gfx.color(1023, 19))";
    assert_eq!(printed(main), "1 16 | 0 0.0 | 16777215 1.0 | 255 1.0");
}

#[test]
fn new_palettes_follow_the_carts_until_there_are_none_left() {
    let main = "local long = {} for i = 1, 16 do long[i] = i end
        local first, second = gfx.new_palette(long), gfx.shared_palette { [0] = 9, false, 7 }
        gfx.set_color(second, 2, 8)
        print(first, second, gfx.shared_palette { [0] = 9, false, 7 }, gfx.color(first, 16), gfx.color(second, 2))
        print(gfx.color(second, 0), gfx.color(second, 1))
        for i = 5, 1023 do assert(gfx.new_palette { i } == i) end
        print(select(2, pcall(gfx.new_palette, { 0 })):match('all.-use'))";
    assert_eq!(printed(main), "2 4 4 16 7 1.0 | 9 0 0.0 | all 1024 palettes are in use");
}

#[test]
fn shapes_cover_their_pixels() {
    let shape = |call: &str| corner(&format!("local white = 0xFFFFFF gfx.{call}"), 5, 5);
    assert_eq!(shape("line(0, 0, 4, 4, white)"), "#.... .#... ..#.. ...#. ....#");
    assert_eq!(shape("line(-9, 2, 9, 2, white, { thickness = 3 })"), "..... ##### ##### ##### .....");
    assert_eq!(shape("circle(2, 2, 2, white)"), ".###. ##### ##### ##### .###.");
    assert_eq!(shape("circle(2, 2, 2, white, { outline = true })"), ".###. #...# #...# #...# .###.");
    assert_eq!(shape("ellipse(0, 0, 5, 5, white, { outline = 1 })"), ".###. #...# #...# #...# .###.");
    assert_eq!(shape("rect(0, 0, 5, 5, white, { outline = 2 })"), "##### ##### ##.## ##### #####");
    assert_eq!(shape("rect(1, 1, 2, 2, white, { outline = false })"), "..... .##.. .##.. ..... .....");
    let blended = first_picture("gfx.circle(9, 9, 5, 0xFF0000, { alpha = 0.2, layer = 1 }) gfx.rect(0, 0, 20, 20, 0)");
    assert_eq!(blended.pixel(9, 9), 0x33_0000);
}

#[test]
fn text_is_set_and_measured_in_a_font_from_a_sheet() {
    assert_eq!(corner("gfx.text('aé\\n a', 0, 0, nil, { font = 'tiny' })", 5, 5), "GG.BB GG.BB ..... ..... ...GG");
    assert_eq!(
        corner("gfx.text('e\\u{301}', 6, 0, nil, { font = 'tiny', scale = 2, align = 'right' })", 5, 1),
        "BBBB."
    );
    let main = "print(gfx.measure('Café')) print(gfx.measure('aé\\na', { font = 'tiny', scale = 2, layer = 1 }))";
    assert_eq!(printed(main), "24 10 | 12 16");
}

#[test]
fn a_misspelt_name_suggests_the_nearest() {
    assert_each_fails(&[
        ("gfx.animate('things/bar', 'jmup')", "'things/bar' has no tag named 'jmup'; did you mean 'jump'?"),
        ("gfx.frames('thing/bar')", "did you mean 'things/bar'?"),
        ("gfx.draw { spr = 'dot', x = 0, y = 0, pal = 'Snow' }", "no palette named 'Snow'; did you mean 'snow'?"),
        ("gfx.text('', 0, 0, 0, { font = 'tinny' })", "field 'font': the cart has no font named 'tinny'; did you"),
        ("gfx.text('', 0, 0, 0, { aling = 'left' })", "there is no option 'aling'; did you mean 'align'?"),
        (
            "gfx.circle(0, 0, 1, 0, { fill = false })",
            "no option 'fill'; the options are layer, alpha, z, blend, outline",
        ),
        ("gfx.backdrop { 0.5 }", "an option has no name"),
    ]);
}

#[test]
fn a_bad_frame_or_colour_says_what_is_wrong() {
    assert_each_fails(&[
        ("gfx.duration('things/bar', 3)", "3 is not from 1 to 2"),
        ("gfx.animate(gfx.sprite('dot'))", "string expected, got number"),
        ("gfx.color(0, 256)", "256 is not from 0 to 255"),
        ("gfx.cycle(0, 3, 2)", "2 is not from 3 to 255"),
        ("gfx.new_palette { 1, 'red' }", "item 2: colour 0xRRGGBB expected, got string"),
        (
            "gfx.new_palette { ('x'):rep(255):byte(1, -1) } gfx.new_palette { ('x'):rep(256):byte(1, -1) }",
            "has 256 colours",
        ),
    ]);
}
