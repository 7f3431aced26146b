//! `map.new`.

use everett_console::{Input, Tuning};

use crate::player::{BLUE, GREEN, Player, RED, assert_fails, cart, picture, printed, steps_per_tick};

/// Its tiles are 6x2: 0 is green and 1 blue.
const MAP: &str = "local m = map.new(30, 20, 'things/bar', { 'ground', 'walls' }) map.set(m, 'ground', 1, 1, 0)";

#[test]
fn it_answers_as_a_carts_map_does() {
    let main = format!(
        "{MAP} map.set(m, 2, 29, 19, 1, true) map.set_value(m, 1, 0, 0, 7)
        print(map.get(m, 'walls', 29, 19)) print(map.get(m, 1, 29, 19), map.get(m, 1, -1, 0), (map.value(m, 1, 0, 0)))
        local info = map.info(m) print(info.width, info.rows, info.layers[2].name, info.tilesets[1].count, #map.objects(m))
        print(map.tile(m, 1).spr == gfx.sprite('things/bar', 2), map.tile(map.new(1, 1, gfx.sprite 'dot'), 0).tileset)
        map.reset(m) print(map.get(m, 2, 29, 19), (map.value(m, 1, 0, 0)))"
    );
    assert_eq!(printed(&main), "1 true false false | nil nil 7 | 180 20 walls 2 0 | true dot | nil 0");
}

#[test]
fn it_is_drawn_with_its_layers_options_and_a_camera() {
    let pixel = |draw: &str| picture(&format!("{MAP} map.set(m, 'walls', 1, 1, 1) {draw}")).pixel(16, 22);
    assert_eq!(pixel("gfx.map(m, 10, 20)"), BLUE);
    assert_eq!(pixel("gfx.map(m, 10, 20, { layers = 'ground' })"), GREEN);
    assert_eq!(pixel("gfx.map(m) gfx.camera(0, -10, -20)"), BLUE);
    assert_eq!(pixel("gfx.draw('dot', 16, 22) gfx.map(m, 10, 20, { z = -1 })"), RED);
    assert_eq!(pixel("gfx.map(m, 10, 20, { blend = 'add' })"), GREEN | BLUE);
    assert_eq!(pixel("gfx.clip(0, 0, 16, 99) gfx.map(m, 10, 20)"), 0);
}

#[test]
fn a_canvas_takes_all_of_a_map_that_it_is_large_enough_for() {
    let main =
        "local m, c = map.new(100, 1, 'things/bar'), gfx.canvas(600, 2) map.set(m, 1, 0, 0, 0) map.set(m, 1, 99, 0, 1)
        gfx.map(m, 0, 9) c:draw(function() gfx.rect(0, 0, 600, 1, 1) gfx.map(m) gfx.rect(0, 0, 1, 1, 2) end)
        for _, x in ipairs { 0, 1, 300, 599 } do print((c:get(x, 0))) end";
    assert_eq!(printed(main), "2 | 65280 | 1 | 255");
    assert_eq!([0, 9].map(|y| picture(main).pixel(1, y)), [0, GREEN]);
}

#[test]
fn a_late_frame_and_its_state_show_the_map_as_it_was() {
    let main = format!("{MAP} gfx.map(m) os.write() map.set(m, 1, 1, 1, 1) m = nil collectgarbage() while true do end");
    let tuning = Tuning { collect_at_every_allocation: true, ..steps_per_tick(1_000_000) };
    let [mut player, mut loaded] = [(); 2].map(|()| Player::with(&cart(&main), tuning));
    assert!(!player.idle(1).tick(Input::default()));
    loaded.console.load_state(&player.state()).unwrap();
    assert_eq!([player.pixel(6, 2), loaded.pixel(6, 2)], [GREEN; 2]);
}

#[test]
fn collide_takes_every_tile_as_solid_unless_it_is_given_kinds() {
    let main = format!(
        "{MAP} map.set(m, 1, 2, 1, 1) local collide = require 'collide'
        for _, grid in ipairs {{ collide.map(m, 1), collide.map(m, 'ground', {{ [1] = 'lava' }}) }} do
            print(grid.kind_of(0, 1), grid.kind_of(1, 1), grid.kind_of(2, 1))
        end"
    );
    assert_eq!(printed(&main), "nil solid solid | nil nil lava");
}

#[test]
fn a_full_map_of_256_by_256_fits_the_default_ram() {
    let main = "local m = map.new(256, 256, 'dot', 2) for i = 0, 131071 do map.set(m, 1 + i % 2, i // 2 % 256, i // 512, 0) end
        gfx.map(m) os.write()";
    assert!(picture(main).xrgb().iter().all(|&pixel| pixel == RED));
}

#[test]
fn mistakes_are_named() {
    assert_fails("map.new(9, 9, gfx.canvas(1, 1))", 1, "it must be one of the cart's sprites");
    assert_fails("map.new(9, 9, 'dot', {})", 1, "it must list from 1 to 64 names");
    assert_fails("map.new(4096, 4096, 'dot')", 1, "this map takes 64.0 MiB, and Lua has 2");
    assert_fails(&format!("{MAP} map.set(m, 1, 30, 0, 0)"), 1, "the map has only columns 0 to 29");
    assert_fails(&format!("{MAP} map.set(m, 1, 0, 0, 2)"), 1, "have no tile 2");
    assert_fails(
        &format!("{MAP} map.get(m, 'wall', 0, 0)"),
        1,
        "the map has no layer named 'wall'; did you mean 'walls'?",
    );
    assert_fails(&format!("{MAP} gfx.size(m)"), 1, "sprite expected");
    assert_fails(&format!("{MAP} save.write {{ m }}"), 1, "or a map");
    assert_fails("gfx.map({})", 1, "map expected, got table");
}
