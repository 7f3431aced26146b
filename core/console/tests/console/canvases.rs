//! Canvases and parts.

use everett_console::{Input, Tuning};

use crate::player::{BLUE, GREEN, Player, RED, assert_fails, cart, picture, printed, steps_per_tick};

const SCREEN: &str = "local c = gfx.canvas(448, 252) local function show() gfx.draw(c, 224, 126) end";

#[test]
fn a_canvas_gives_back_what_was_set() {
    let main = "local c = gfx.canvas(3, 2) print(c:get(0, 0)) c:set(2.9, 1, 0x010203, 0.2) print(c:get(2, 1.5))
        c:set(3, 0, 5) c:set(-0.5, 0, 5) c:set(0 / 0, 0, 5) print(c:get(0, 1)) print(c:get(0, 0)) print(c:get(9, 9))
        c:clear(7) print(c:get(1, 1)) c:clear() print(c:get(1, 1)) print(gfx.size(c)) print(gfx.palette_of(c))";
    assert_eq!(printed(main), "0 0.0 | 66051 0.2 | 0 0.0 | 0 0.0 | 0 0.0 | 7 1.0 | 0 0.0 | 3 2 | nil");
}

#[test]
fn plotting_points_sets_what_setting_each_would() {
    let main = "local points = { 0, 0, 2.9, 1.5, '1', 1, 3, 0, -0.5, 1, 0 / 0, 1, 1 << 60, 0, 1, -1, 1, 2, 1, 0 }
        local plotted, set = gfx.canvas(3, 2), gfx.canvas(3, 2)
        plotted:plot(points, 0x010203, 0.2) plotted:plot({}, 9)
        for i = 1, #points, 2 do set:set(points[i], points[i + 1], 0x010203, 0.2) end
        for y = 0, 1 do for x = 0, 2 do
            local color, alpha = plotted:get(x, y)
            print(color == set:get(x, y) and alpha)
        end end";
    assert_eq!(printed(main), "0.2 | 0.2 | 0.0 | 0.0 | 0.2 | 0.2");
}

#[test]
fn a_bad_list_of_points_is_an_error_and_changes_no_pixel() {
    assert_fails("gfx.canvas(2, 2):plot({ 0, 0, 1 }, 7)", 1, "it has 3 numbers, but each point needs an x and a y");
    assert_fails("gfx.canvas(2, 2).plot({ 0, 0 }, 7)", 1, "call it with a colon");
    let main = "local c = gfx.canvas(2, 2) print((pcall(c.plot, c, { 0, 0, 1, true }, 7))) print(c:get(0, 0))";
    assert_eq!(printed(main), "false | 0 0.0");
}

#[test]
fn what_is_drawn_on_a_canvas_is_what_the_screen_would_show() {
    let scene = "gfx.draw('dot', 10, 10, 1, 9) gfx.text('Hi', 30, 5, 0xFF8000, { layer = 3 }) gfx.circle(30, 9, 20, 0x80, { z = -1 })
        gfx.triangle(0, 0, 99, 9, 9, 99, 0x00FF00, { alpha = 0.4 }) gfx.rect(0, 0, 20, 20, 0x808080, { blend = 'multiply' })";
    let camera = "gfx.camera(0, 50, 50) gfx.clip(0, 0, 1, 1)";
    let main =
        format!("{SCREEN} c:clear(0) {camera} c:draw(function() {scene} end) gfx.camera(0) print(gfx.clip()) show()");
    let mut player = Player::new(&main);
    assert!(player.idle(1).picture() == picture(scene));
    assert_eq!(player.output, "0\t0\t1\t1\n");
}

#[test]
fn a_canvas_shows_as_it_is_when_the_frame_finishes() {
    assert_eq!(picture(&format!("{SCREEN} c:clear(0xFF0000) show() c:clear(0xFF)")).pixel(9, 9), BLUE);
}

#[test]
fn a_canvas_drawn_on_itself_shows_as_it_was_and_draws_may_nest() {
    let main = "local a, b = gfx.canvas(4, 1), gfx.canvas(4, 1) a:set(0, 0, 1)
        a:draw(function() gfx.draw(a, 3, 0) gfx.draw(a, 3, 0) b:draw(gfx.rect, 0, 0, 1, 1, 2) gfx.draw(b, 5, 0) end)
        for x = 0, 3 do print((a:get(x, 0))) end";
    assert_eq!(printed(main), "1 | 1 | 0 | 2");
}

#[test]
fn blocking_inside_draw_is_an_error_at_that_line() {
    for block in ["os.write()", "os.wait(9)", "os.run(print)"] {
        let report = Player::new(&format!("{SCREEN} c:draw(function()\n{block}\nend)")).report();
        assert!(report.starts_with("main.lua:2: the function of canvas:draw must not block"), "{block}: {report}");
    }
}

#[test]
fn a_caught_error_inside_draw_leaves_the_canvas_the_screen_and_the_clip_alone() {
    let failing = "function() gfx.clip(0, 0, 1, 1) gfx.rect(0, 0, 9, 9, 0xFF0000) error('no') end";
    let main = format!("{SCREEN} pcall(c.draw, c, {failing}) show() gfx.rect(5, 5, 1, 1, 0xFF) os.write() os.write()");
    let picture = picture(&main);
    assert_eq!([picture.pixel(0, 0), picture.pixel(5, 5)], [0, BLUE]);
}

#[test]
fn a_late_frame_never_shows_half_drawn_and_its_state_does_not_either() {
    let main = format!(
        "{SCREEN} local part = gfx.part(c, 0, 0, 1, 1)
        for color = 1, 3 do c:clear(color) for _ = 1, 1e6 do end show() gfx.draw(part, 9, 9) os.write() end"
    );
    let [mut player, mut loaded] = [(); 2].map(|()| Player::with(&cart(&main), steps_per_tick(400_000)));
    player.idle(1);
    let mut late_ticks = 0;
    while player.console.frame_count() < 3 {
        late_ticks += usize::from(!player.tick(Input::default()));
        loaded.console.load_state(&player.state()).unwrap();
        let color = player.console.frame_count() as u32;
        assert!(player.picture().xrgb().iter().all(|&pixel| pixel == color) && loaded.picture() == player.picture());
    }
    assert!(late_ticks > 4);
}

#[test]
fn a_backdrop_and_a_repeated_frame_keep_the_canvas_as_it_was_shown() {
    for world in ["gfx.backdrop() os.write()", "os.write()", "c:draw(gfx.backdrop) show() os.write()"] {
        let main = format!("{SCREEN} c:clear(0xFF0000) show() os.write() c:clear(0xFF) os.run(function() {world} end)");
        assert_eq!(Player::new(&main).idle(2).pixel(9, 9), RED, "{world}");
    }
}

#[test]
fn three_screen_sized_canvases_fit_the_default_ram_even_when_frames_are_late() {
    let main = "local canvases = { gfx.canvas(448, 252), gfx.canvas(448, 252), gfx.canvas(448, 252) }
        for frame = 1, 1e9 do
            for i, c in ipairs(canvases) do c:draw(gfx.circle, frame * 9, i * 50, 20, frame * i) gfx.draw(c, 224, 126) end
            for _ = 1, frame % 2 * 1e5 do local _ = {} end
            os.write()
        end";
    let mut player = Player::with(&cart(main), steps_per_tick(200_000));
    assert!(player.idle(9).console.statistics().late_ticks > 0);
    assert_eq!(player.pixel(81, 150), 27);
}

#[test]
fn running_out_of_ram_is_a_clear_error_and_dropped_canvases_are_freed() {
    assert_fails("gfx.canvas(1024, 1024)", 1, "a 1024x1024 canvas takes 4.0 MiB, and Lua has 2: raise `ram`");
    assert!(
        Player::new("local t = {} for i = 1, 9 do t[i] = gfx.canvas(448, 252) end").report().contains("out of memory")
    );
    assert_eq!(printed("for _ = 1, 50 do gfx.draw(gfx.canvas(448, 252), 0, 0) os.write() end print('ok')"), "ok");
}

#[test]
fn parts_work_as_sprites_and_outlive_what_they_were_cut_from() {
    let main = "local part = gfx.part(gfx.part(gfx.new_sprite { '0000', '0234' }, 1, 0, 3, 2), 1, 1, 2, 1)
        local c = gfx.canvas(2, 2) local corner = gfx.part(c, 1, 1, 1, 1) c:set(1, 1, 0xFF0000) c = nil
        local batch = gfx.batch(function() gfx.draw(part, 11, 0) gfx.draw(corner, 12, 0) end)
        print(gfx.size(part)) print(gfx.pixel(part, 1, 0), gfx.pixel(part, 2, 0)) part, corner = nil collectgarbage()
        gfx.draw(batch, 0, 0) gfx.draw(gfx.part('dot', 0, 0, 1, 1), 13, 0) gfx.draw(gfx.part(gfx.invader(32767), 0, 0, 1, 1), 14, 0)";
    let mut player = Player::with(&cart(main), Tuning { collect_at_every_allocation: true, ..Tuning::default() });
    let picture = player.idle(1).picture();
    assert_eq!([10, 11, 12, 13, 14, 15].map(|x| picture.pixel(x, 0)), [GREEN, BLUE, RED, RED, 0xFF_FFFF, 0]);
    assert_eq!(player.output, "2\t1\n4\tnil\n");
}

#[test]
fn mistakes_are_named() {
    assert_fails("gfx.canvas(0, 5)", 1, "0 is not from 1 to 4096");
    assert_fails("gfx.canvas(1, 1).clear(0)", 1, "canvas expected, got number; call it with a colon");
    assert_fails("gfx.canvas(1, 1):draw(5)", 1, "to 'draw' (function expected");
    assert_fails("gfx.canvas(1, 1):set(0, 0)", 1, "bad argument #3 to 'set' (colour 0xRRGGBB expected");
    assert_fails("gfx.pixel(gfx.canvas(1, 1), 0, 0)", 1, "use canvas:get");
    assert_fails("gfx.part('dot', 2, 0, 3, 1)", 1, "3x1 at 2, 0 is not a part of a sprite of 4x4");
    assert_fails("save.write { gfx.canvas(1, 1) }", 1, "cannot");
}
