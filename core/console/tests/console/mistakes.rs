//! Calls that could be taken two ways do what was meant, or name the mistake.

use crate::assets::{assert_each_fails, corner, play, printed};
use crate::player::{BLUE, GREEN, RED};

#[test]
fn what_is_read_from_a_save_has_the_length_and_the_order_that_were_written() {
    let main = "local function shape(t)
          local keys = {}
          for key in pairs(t) do keys[#keys + 1] = key end
          return #t .. ':' .. table.concat(keys, ',')
        end
        local long = {}
        for i = 1, 50000 do long[i] = i end
        for i = 2, 49999 do long[i] = nil end
        for _, t in ipairs { { 'a', nil, 'c', 'd' }, { nil, nil, 3, x = 1, [9] = 2 }, long } do
          save.write(1, 'other') save.write(t) save.write(2, 'other')
          print(shape(t) == shape(save.read()) and shape(t), save.read('other'))
        end";
    assert_eq!(printed(main), "4:1,3,4 2 | 3:3,x,9 2 | 50000:1,50000 2");
}

#[test]
fn a_save_refuses_what_cannot_come_back_and_takes_a_pad() {
    assert_each_fails(&[
        ("save.write { portrait = gfx.new_sprite { '12' } }", "value.portrait is a made sprite, a batch or a map"),
        ("save.write(gfx.batch(print))", "value is a made sprite, a batch or a map"),
    ]);
    assert_eq!(printed("save.write(os.read1('controller')) print(save.read().pressed.a)"), "false");
}

#[test]
fn each_new_palette_is_its_own_until_it_is_freed() {
    let main = "local a, b = gfx.new_palette { 0xFFFFFF }, gfx.new_palette { 0xFFFFFF }
        gfx.set_color(a, 1, 0xFF0000) gfx.set_color(b, 1, 0x0000FF)
        print(('%06X %06X'):format(gfx.color(a, 1), (gfx.color(b, 1))))
        local wide = {} for i = 1, 40 do wide[i] = i end
        gfx.free_palette(a)
        local three = gfx.new_palette(wide)
        print(a, b, three, gfx.shared_palette { 1 }, gfx.shared_palette { 1 })
        gfx.free_palette(three) gfx.free_palette(b)
        for _ = 1, 5000 do gfx.free_palette(gfx.new_palette(wide)) end
        print(gfx.new_palette(wide), gfx.new_palette {}, gfx.new_palette {})";
    assert_eq!(printed(main), "FF0000 0000FF | 2 3 4 2 2 | 3 6 7");
    assert_each_fails(&[
        ("gfx.free_palette('snow')", "palette 1 is not from gfx.new_palette"),
        ("gfx.free_palette(gfx.shared_palette {})", "is not from gfx.new_palette"),
        ("local pal = gfx.new_palette {} gfx.free_palette(pal) gfx.free_palette(pal)", "free already"),
        ("for _ = 1, 1023 do gfx.new_palette {} end", "free one with gfx.free_palette"),
    ]);
}

#[test]
fn no_camera_moves_a_backdrop() {
    for camera in
        ["x = 150, y = 80", "cx = 374, cy = 206, angle = 1, scale = 2", "x = 150, y = 80, clip = { 99, 0, 300, 200 }"]
    {
        let mut player = play(&format!(
            "gfx.camera(0, {{ {camera} }}) gfx.rect(150, 80, 448, 252, 0x40A040) gfx.circle(374, 206, 20, 0xFFFFFF)
            os.write() os.run(function() gfx.rect(0, 0, 999, 999, 1) gfx.backdrop() os.write() end)"
        ));
        assert!(player.idle(1).picture() == player.idle(1).picture(), "{camera}");
    }
}

#[test]
fn a_closed_dialogue_is_not_in_the_next_ones_backdrop_but_a_finished_scene_is() {
    let mut player = play(
        "local function say(x) gfx.backdrop() gfx.rect(x, 0, 1, 1, 0xFF0000) os.write() end
        gfx.clear(0x00FF00) os.write() os.run(say, 0) os.run(say, 1)
        os.run(function() gfx.clear(0x0000FF) os.write() end) os.run(say, 2)",
    );
    let mut row = |frames| player.idle(frames).picture().xrgb()[..3].to_vec();
    assert_eq!(row(2), [RED, GREEN, GREEN]);
    assert_eq!(row(2), [GREEN, RED, GREEN]);
    assert_eq!(row(4), [BLUE, BLUE, RED]);
}

#[test]
fn a_position_after_a_table_takes_the_place_of_its_own() {
    assert_eq!(
        corner("gfx.draw({ spr = 'things/bar', x = 99, y = 99, tint = 0, flash = 255 }, 4, 1)", 8, 1),
        ".BBBBBB."
    );
    assert_eq!(corner("gfx.draw({ spr = 'dot', sx = 9 }, 2, 0, 0, 0.5) gfx.draw({})", 4, 1), ".RR.");
    assert_each_fails(&[
        ("gfx.draw({}, 1, 2)", "the table has no 'spr'"),
        ("gfx.draw({ { spr = 'dot', x = 0, y = 0 } }, 1, 2)", "make it a gfx.batch"),
        ("gfx.draw({ spr = 'dot', x = 0, y = 0 }, 1)", "bad argument #3"),
        ("gfx.draw(setmetatable({}, { __index = { x = 1, y = 1 } }))", "field 'spr'"),
    ]);
}

#[test]
fn a_misspelt_button_is_an_error() {
    assert_each_fails(&[
        ("print(os.read1('controller').pressed.A)", "no button 'A'; did you mean 'a'?"),
        ("print(os.read('controller')[2].jump)", "no button 'jump'; "),
        ("print(os.read1('controller').released.strat)", "did you mean 'start'?"),
    ]);
    assert_eq!(printed("print(os.read1('controller')[1], rawget(os.read1('controller'), 'A'))"), "nil nil");
}
