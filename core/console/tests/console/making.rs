//! Sprites made at run time, invaders and batches.

use everett_console::Status;
use everett_console::limits::MAX_EXPANSION;

use crate::assets::{assert_each_fails, corner, first_picture, play, printed, sketch};
use crate::player::assert_reports;

#[test]
fn a_sprite_is_made_from_rows_or_from_flat_pixels() {
    for pixels in ["{ '#2', '.3' }", "{ { 1, 2 }, ' 3' }", "2, 2, { 1, 2, 0, 3.0 }", "2, 2, '\\1\\2\\0\\3'"] {
        assert_eq!(corner(&format!("gfx.draw(gfx.new_sprite({pixels}), 1, 1)"), 2, 2), "#R .G");
        assert_eq!(corner(&format!("gfx.draw(gfx.new_sprite({pixels}, 0), 1, 1, 0, -1)"), 2, 2), "GR B.");
    }
    assert_eq!(corner("gfx.draw { spr = gfx.new_sprite({ { 3, 16 } }, 0), x = 1, y = 0 }", 2, 1), "B#");
    let main = "local made = gfx.new_sprite { '123', 'aBf' }
        print(gfx.size(made))
        print(gfx.pixel(made, 1, 1), gfx.pixel(made, 3, 0), gfx.palette_of(made), gfx.pixel('dot', 3, 3))";
    assert_eq!(printed(main), "3 2 | 11 nil nil 1");
}

#[test]
fn invaders_are_as_their_numbers_say_and_take_any_palette() {
    assert_eq!(corner("gfx.draw(gfx.invader(11173), 2, 2)", 5, 5), ".#.#. ##.## .###. #...# .###.");
    assert_eq!(corner("gfx.draw(gfx.invader(178773, true), 2, 2)", 5, 5), ".R.R. ##.## .###. #...# .###.");
    assert_eq!(corner("gfx.draw { spr = gfx.invader(178773, true), x = 2, y = 2, pal = 0 }", 5, 2), ".G.G. RR.RR");
    let main = "print(gfx.size(gfx.invader(32767))) print(gfx.pixel(gfx.invader(524286, true), 2, 4))";
    assert_eq!(printed(main), "5 5 | 2");
}

#[test]
fn every_invader_streams_past_in_no_lua_ram() {
    let main = "for n = 0, (1 << 19) - 1 do
          gfx.draw(gfx.invader(n, true), 2 + n % 64 * 6, 2 + n // 64 % 256 * 6)
          if n % 16384 == 16383 then os.write() end
        end os.write()";
    let mut player = play(main);
    let before = player.idle(1).console.statistics().lua_used_bytes;
    assert_eq!(sketch(&player.idle(31).picture(), [0, 0, 5, 5]), "R...R #...# #...# #...# #...#");
    assert_eq!(player.console.statistics().lua_used_bytes, before);
}

#[test]
fn made_things_that_nothing_holds_are_collected() {
    let main = "for frame = 1, 100 do
          gfx.draw(gfx.batch { { spr = gfx.new_sprite(400, 250, ('\\2'):rep(100000)), x = frame, y = 0 } }, 0, 0)
          os.write()
        end";
    assert_eq!(play(main).finish(), Status::Ended(None));
    let hoard = "local all = {} for i = 1, 100 do all[i] = gfx.new_sprite(400, 250, ('\\2'):rep(100000)) end";
    assert_reports(&play(hoard).report(), 1, "the `ram` setting");
}

#[test]
fn what_a_frame_has_drawn_outlives_its_handle() {
    let main = "local function draw(index, x) gfx.draw(gfx.new_sprite { index }, x, 0) collectgarbage() end
        draw('1', 0) gfx.draw(gfx.batch(draw, '2', 1), 0, 0) gfx.draw(gfx.invader(32767), 4, 2) os.write()
        draw('3', 0)
        os.run(function() collectgarbage() os.write() gfx.backdrop() draw('4', 0) end)
        draw('2', 1) os.write()";
    let mut player = play(main);
    let shown = [0; 4].map(|_| sketch(&player.idle(1).picture(), [0, 0, 3, 1]));
    assert_eq!(shown, ["#R#", "#R#", "BR#", "GR."]);
}

#[test]
fn a_batch_looks_as_its_members_would_and_takes_one_record() {
    let scene = "local one, two = gfx.new_sprite { '12' }, gfx.new_sprite { '34' }
        local function scene(x, y)
          gfx.draw { spr = two, x = x + 9, y = y + 9, sx = 5, layer = 1 } gfx.draw('dot', x + 9, y + 9, 1, 2)
          gfx.draw(one, x, y) gfx.text('hi', x, y + 20) gfx.circle(x, y + 40, 6, 99)
          gfx.draw(gfx.invader(99), x + 30, y)
        end
        gfx.draw(gfx.new_sprite { '5' }, 0, 0)";
    let mut batched = play(&format!(
        "{scene} local batch = gfx.batch(scene, 0, 0)
        gfx.draw(batch, 50, 60) gfx.draw {{ spr = batch, x = 200, y = 9 }}"
    ));
    assert_eq!(batched.idle(1).picture(), first_picture(&format!("{scene} scene(50, 60) scene(200, 9)")));
    assert_eq!(batched.console.frame().sprites.len(), 3);
}

#[test]
fn a_frames_batches_have_so_many_members_and_no_more() {
    let full = format!(
        "local batch = gfx.batch(function() for _ = 1, 8192 do gfx.draw('dot', -9, 0) end end)
        for _ = 1, {MAX_EXPANSION} // 8192 do gfx.draw(batch, 0, 0) end "
    );
    play(&full).idle(1);
    let report = play(&format!("{full} gfx.draw(gfx.batch(gfx.draw, 'dot', 0, 0), 0, 0) os.write()")).report();
    assert_reports(&report, 2, "too much drawing");
}

#[test]
fn no_new_way_of_drawing_gets_around_the_limit_on_fill() {
    for draw in [
        "gfx.circle(224, 126, 999, 1)",
        "gfx.draw(made, 224, 126, 0, 999)",
        "gfx.draw(screen, 0, 0)",
        "gfx.draw(gfx.invader(1), 224, 126, 0, 999)",
        "gfx.draw('dot', 0, 0) gfx.camera(0, { wrap_x = 4, wrap_y = 4 })",
        "gfx.rect(1000, 0, 448, 252, 1) gfx.camera(0, i // 5000 * 1000, 0)",
    ] {
        let things = "local made, screen = gfx.new_sprite { '1' }, gfx.batch(gfx.rect, 0, 0, 448, 252, 1)";
        assert_reports(
            &play(&format!("{things} for i = 1, 5000 do {draw} end os.write()")).report(),
            1,
            "too much drawing",
        );
    }
}

#[test]
fn bad_pixels_numbers_and_batches_say_what_is_wrong() {
    assert_each_fails(&[
        ("gfx.new_sprite { '11', '1' }", "row 2: it is 1 long, and row 1 is 2"),
        ("gfx.new_sprite { '1x' }", "row 1: 'x' is not a hex digit"),
        ("gfx.new_sprite { 1, 2 }", "row 1: table or string expected, got number"),
        ("gfx.new_sprite { { 256 } }", "item 1 is not a colour's index"),
        ("gfx.new_sprite { { 16 } }", "colour 16 needs a palette"),
        ("gfx.new_sprite(2, 2, 'abc')", "it has 3 pixels, and 2x2 needs 4"),
        ("gfx.new_sprite { ('1'):rep(4096) } gfx.new_sprite { ('1'):rep(4097) }", "the sprite is 4097x1"),
        ("gfx.new_sprite(4096, 4096, '')", "the `ram` setting"),
        ("gfx.invader(32768)", "32768 is not from 0 to 32767"),
        ("gfx.invader(1 << 19, true)", "524288 is not from 0 to 524287"),
        ("gfx.draw(gfx.invader(524287, true) + 1, 0, 0)", "is not a sprite"),
        ("gfx.draw { spr = {}, x = 0, y = 0 }", "sprite expected, got table"),
        ("gfx.batch(os.write)", "must not block"),
        ("gfx.batch(gfx.map, 'cave')", "cannot hold a map"),
        ("gfx.batch(gfx.draw, gfx.batch {}, 0, 0)", "cannot hold another batch"),
        ("gfx.draw(gfx.batch {}, 0, 0, 1)", "a batch takes no angle"),
        ("gfx.size(gfx.batch {})", "got a batch"),
    ]);
}
