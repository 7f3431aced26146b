//! The standard modules.

use everett_console::{Input, Mouse, Tuning};

use crate::assets::{assert_each_fails, cart, play, printed};
use crate::player::{Player, RED, holding, one_line};

#[test]
fn a_carts_own_file_takes_a_modules_place() {
    let mut cart = cart("print(require('ease'), package.loaded.timer, type(require('timer').after))");
    cart.sources.insert("ease.lua".into(), b"return 'mine'".into());
    assert_eq!(one_line(&Player::with(&cart, Tuning::default()).printed()), "mine nil function");
}

#[test]
fn things_overlap_but_not_when_they_only_touch() {
    let main = "local overlap, box = require('collide').overlap, { x = 0, y = 0, w = 10, h = 4 }
        print(overlap(box, { x = 6.9, y = 0, w = 4, h = 4 }), overlap(box, { x = 7, y = 0, w = 4, h = 4 }))
        print(overlap({ x = 8, y = 6, r = 5.1 }, box), overlap({ x = 8, y = 6, r = 5 }, box))
        print(overlap({ x = 0, y = 0, r = 2 }, { x = 3, y = 4, r = 3.1 }), overlap({ x = 0, y = 0, r = 2 }, { x = 3, y = 4, r = 3 }))
        print(overlap(box, { x = 4, y = 1 }), overlap(box, { x = 4, y = 2 }))";
    assert_eq!(printed(main), ["true false"; 4].join(" | "));
}

#[test]
fn no_move_takes_a_box_into_or_through_a_wall() {
    let main = "local walls = {}
        local grid = require('collide').grid(function(column, row)
          local is_fence = math.abs(column) == 9 or math.abs(row) == 9
          walls[column .. ' ' .. row] = walls[column .. ' ' .. row] or math.random(8)
          return is_fence or column * row ~= 0 and walls[column .. ' ' .. row] == 1
        end, 16, 12)
        local box, stops = { x = 8, y = 6, w = 9.3, h = 11.7 }, 0
        for _ = 1, 3000 do
          local speed = 10 ^ math.random(-8, 3)
          local dx, dy, x, y = speed * (math.random() - 0.5), speed * (math.random() - 0.5), box.x, box.y
          local stopped_x, stopped_y = grid:move(box, dx, dy)
          assert(not grid:touches(box, 'solid') and math.abs(box.x) < 144 and math.abs(box.y) < 108)
          assert(stopped_x or box.x == x + dx) assert(stopped_y or box.y == y + dy)
          if stopped_x then
            stops = stops + 1
            assert(grid:touches({ x = box.x + (dx > 0 and 0.01 or -0.01), y = y, w = box.w, h = box.h }, 'solid'))
          end
        end
        print(stops > 100)";
    assert_eq!(printed(main), "true");
}

#[test]
fn a_one_way_cell_stops_only_a_fall_from_above() {
    let main = "local grid = require('collide').grid(function(_, row) return row == 2 and 'one_way' end, 10)
        local box = { x = 11, y = 50, w = 8, h = 8 }
        print(grid:move_y(box, -30), grid:move_y(box, 1), grid:move_x(box, 0), grid:move_y(box, -20), box.y)
        print(grid:move_y(box, 99)) print(box.y, grid:move_y(box, 1, true), grid:at(-1, 20))";
    assert_eq!(printed(main), "nil nil nil nil 1 | 1 2 | 16.0 nil one_way -1 2");
}

#[test]
fn a_maps_grid_has_its_kinds_and_follows_its_changes() {
    let main = "local grid, box = require('collide').map('cave', 'ground'), { x = 1, y = -9, w = 1, h = 1 }
        print(grid:at(1, 1), grid:at(3, 1), grid:at(5, 1), grid:move_y(box, 50))
        map.set('cave', 'ground', 0, 0, nil) print(box.y, grid:move_y(box, 50))";
    assert_eq!(printed(main), "solid lava nil 0 0 | -0.5 nil");
}

#[test]
fn a_camera_follows_within_its_slack_and_bounds() {
    let main = "local cam = require('camera').new { layers = { 1 }, parallax = { [0] = 0.5 }, slack_x = 20, bounds = { 0, 0, 900, 100 } }
        local function left(layer) return math.tointeger((gfx.unproject(layer, 0, 0))) end
        for _, x in ipairs { 0, 244, 344, 330, 5000 } do cam:follow(x, 0) print(left(1), left(0)) end
        print(cam.y, cam:sees(440, 0), cam:sees(440, 0, 20))";
    assert_eq!(printed(main), "0 0 | 0 0 | 100 50 | 100 50 | 452 226 | 50.0 false true");
}

#[test]
fn a_shake_dies_away_and_a_weaker_one_does_not_cut_it_short() {
    let main = "local cam = require('camera').new { layers = { 0 } }
        cam:shake(8, 10) cam:shake(1, 2)
        for _, frames in ipairs { 1, 2, 8 } do os.wait(frames) print(math.abs(select(2, gfx.unproject(0, 0, 0)))) end";
    assert_eq!(printed(main), "8.0 | 5.0 | 0.0");
}

#[test]
fn every_curve_goes_from_0_to_1_with_no_jump() {
    let main = "local ease = require('ease')
        for name in ('linear in_quad out_quad smooth out_back out_bounce'):gmatch('%S+') do
          local curve = ease[name]
          assert(curve(-1) == 0 and curve(0) == 0 and curve(1) == 1 and curve(2) == 1, name)
          for i = 1, 1000 do assert(math.abs(curve(i / 1000) - curve((i - 1) / 1000)) < 0.01, name) end
        end
        print(ease.out_back(0.6) > 1, ease.clamp(5, 1, 3), ease.lerp(2, 4, 1.5), ease.approach(5, 0, 2), ease.approach(1, 0, 2))
        print(('%06X'):format(ease.mix(0xFF0010, 0x00FF30, 0.5)))";
    assert_eq!(printed(main), "true 3 5.0 3 0 | 808020");
}

#[test]
fn timers_keep_to_their_frames() {
    let main = "local timer, thing = require('timer'), { x = 0 }
        local function say(word) print(word, os.frame(), thing.x) end
        timer.tween(thing, { x = 8 }, 4) timer.after(2, say, 'after')
        local pid = timer.every(3, say, 'every')
        for _ in timer.over(7) do end os.kill(pid) say('over')";
    assert_eq!(printed(main), "after 2 6.0 | every 3 8 | every 6 8 | over 7 8");
}

#[test]
fn one_press_answers_one_menu_and_any_press_puts_off_idleness() {
    let main = "local menu = require('menu')
        print(menu.choose { 'a', 'b', 'c' }) print(menu.choose({ 'a' }, { idle = 3 }), os.frame())";
    assert_eq!(one_line(&play(main).play(&["", "up", "a", "", "b"]).printed()), "3 | nil 7");
}

#[test]
fn a_menu_follows_the_pointer_and_takes_a_click_that_began_on_it() {
    let mut cart = cart("while true do print(require('menu').choose({ 'one', 'two', 'three' }, { idle = 4 })) end");
    cart.metadata.mouse = true;
    let answers = |frames: &[(i16, i16, u8, &str)]| {
        let mut player = Player::with(&cart, Tuning::default());
        for &(x, y, buttons, pad) in frames {
            player.frame(Input { mouse: Mouse { x, y, buttons }, ..holding(pad) });
        }
        one_line(&player.output)
    };
    let (away, second, third) = ((0, 0, 0, ""), (200, 165, 0, ""), (250, 190, 0, ""));
    let pressing = |(x, y, ..): (i16, i16, u8, &str)| (x, y, 1, "");
    assert_eq!(answers(&[away, pressing(second), second]), "2");
    assert_eq!(answers(&[away, pressing(second), pressing(third), third]), "3");
    assert_eq!(answers(&[away, pressing(second), pressing(away), away]), "");
    assert_eq!(answers(&[away, pressing(away), pressing(second), second]), "");
    assert_eq!(answers(&[pressing(second), second]), "");
    // A pointer that lies still leaves the choice to the pad, and does not keep the menu from idling.
    assert_eq!(answers(&[away, second, (200, 165, 0, "down"), second, (200, 165, 0, "a")]), "3");
    assert_eq!(answers(&[away, second, third, second, third, second]), "");
    assert_eq!(answers(&[second; 5]), "nil idle");
}

#[test]
fn a_menu_starts_on_any_row_and_is_cancelled_only_if_it_allows() {
    let answer = |options: &str, buttons: &[&str]| {
        let main = format!("print(require('menu').choose({{ 'a', 'b', 'c' }}, {{ {options} }}))");
        one_line(&play(&main).play(buttons).output)
    };
    assert_eq!(answer("chosen = 2", &["", "b", "down", "a"]), "3");
    assert_eq!(answer("chosen = 99", &["", "a"]), "3");
    assert_eq!(answer("cancel = true", &["", "b"]), "nil");
}

#[test]
fn a_click_counts_once_and_only_inside_its_rectangle() {
    let mut cart =
        cart("local menu = require('menu') os.loop(function() print(menu.clicked(), menu.clicked(5, 5, 2, 2)) end)");
    cart.metadata.mouse = true;
    let mut player = Player::with(&cart, Tuning::default());
    for (x, buttons) in [(6, 1), (6, 1), (7, 0), (7, 1)] {
        player.frame(Input { mouse: Mouse { x, y: 6, buttons }, ..Input::NONE });
    }
    assert_eq!(one_line(&player.output), "true true | false false | false false | true false");
    assert_eq!(printed("print(require('menu').clicked())"), "false");
}

#[test]
fn the_pause_screen_has_the_games_own_words() {
    let glyphs =
        |options: &str| play(&format!("require('menu').pause {{ {options} }}")).idle(2).console.frame().sprites.len();
    // Each letter has a shadow.
    assert_eq!(glyphs("") - glyphs("title = 'T', resume = 'R', quit = 'Q'"), 2 * ("PAUSEDRESUMEQUIT".len() - 3));
}

#[test]
fn a_game_with_no_mouse_may_use_that_key_beside_a_menu() {
    let main = "os.thread(function() while true do os.write('mouse', 7) end end)
        os.exit('done', print(require('menu').choose({ 'a' }, { idle = 3 })) or true)";
    assert_eq!(printed(main), "nil idle");
}

#[test]
fn the_pause_screen_keeps_the_picture_in_place_and_says_whether_to_quit() {
    let main = "gfx.camera(0, 100, 0)
        for _ = 1, 2 do gfx.rect(100, 0, 4, 4, 0xFF0000) os.write() print(require('menu').pause()) end";
    let mut player = play(main);
    assert_eq!(player.idle(2).pixel(1, 1), 0x48_0000);
    assert_eq!(player.play(&["start", ""]).pixel(1, 1), RED);
    assert_eq!(one_line(&player.play(&["", "down", "a"]).printed()), "false | true");
}

#[test]
fn high_scores_keep_apart_and_leave_the_rest_of_the_save() {
    let main = "local highscore = require('highscore') save.write { level = 3 }
        print(highscore.submit(5), highscore.submit(5), highscore.submit(2, 'hard'), highscore.submit(0, 'easy'))
        print(save.read().level) save.write(7) print(highscore.best(), highscore.best('hard'))";
    assert_eq!(printed(main), "true false true false | 3 | 5 2");
}

#[test]
fn mistakes_are_errors_at_the_carts_line() {
    assert_each_fails(&[
        ("require('tween')", "module 'tween' not found"),
        ("require('camera').new { layers = { 0 }, speed = 1 }", "no option 'speed'"),
        ("require('menu').choose({ 'a' }, { colour = 1 })", "no option 'colour'"),
        ("require('menu').pressed('fire')", "no button 'fire'"),
        ("require('timer').after(0.5, print)", "whole number"),
        ("require('timer').every(0, print)", "whole number from 1"),
        ("require('timer').tween({}, { x = 1 }, 5)", "field 'x'"),
        ("require('collide').grid(print)", "size above 0"),
        ("require('collide').map('cave', 'grund')", "ground"),
    ]);
}

#[test]
fn a_fault_inside_a_module_names_the_call() {
    assert_each_fails(&[
        ("require('ease').clamp(nil, 1, 2)", "in 'clamp': attempt to compare nil with number"),
        ("require('collide').first({ x = 0 }, { { x = 0, y = 0 } })", "in 'first': attempt to perform arithmetic"),
        ("require('collide').first({ x = 0, y = 0 }, { x = 0, y = 0 })", "needs a list of things"),
        ("require('collide').first({ x = 0, y = 0 }, os.read1('nobody'))", "needs a list of things"),
    ]);
}
