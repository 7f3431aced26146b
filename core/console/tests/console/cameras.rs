//! `gfx.camera`, and the overlays that it must not move.

use std::f64::consts::FRAC_PI_2;

use everett_video::Layer;

use crate::assets::{assert_each_fails, corner, play, printed, sketch};
use crate::player::RED;

fn layer(settings: &str) -> Layer {
    play(&format!("gfx.camera(3, {settings}) gfx.clear(1)")).idle(1).console.frame().layers[3]
}

#[test]
fn every_setting_reaches_the_layer() {
    let flat = Layer::PLAIN.with_scroll(1.0, 2.0).with_scale(3.0, 4.0).with_angle(-0.5).with_wrap(5, 1 << 30);
    let settings =
        "{ x = 1, cy = 128, scale = 3, sy = 4, angle = 0.5, wrap_x = 5, wrap_y = 1 << 30, clip = { 7, 8, 9, 10 } }";
    assert_eq!(layer(settings), flat.with_clip(7.0, 8.0, 9.0, 10.0));
    assert_eq!(layer("{ height = 9 }"), Layer::PLAIN.with_perspective(126.0, FRAC_PI_2, 9.0));
    assert_eq!(layer("{ height = -9, horizon = 3, fov = 1 }"), Layer::PLAIN.with_perspective(3.0, 1.0, -9.0));
    assert_eq!(
        layer("{ scale = 2 }) gfx.camera({ 1, 3 }, 5, 6"),
        Layer::PLAIN.with_scale(2.0, 2.0).with_scroll(5.0, 6.0)
    );
    assert_eq!(layer("{ scale = 2 }) gfx.camera(3"), Layer::PLAIN);
}

#[test]
fn a_camera_moves_only_its_own_layer_whenever_it_is_set() {
    let main = "gfx.rect(101, 50, 1, 1, 0xFF0000) gfx.rect(2, 0, 1, 1, 0xFF, { layer = 1 }) gfx.camera(0, 100, 50)";
    assert_eq!(corner(main, 3, 1), ".RB");
}

#[test]
fn cameras_are_inherited_restored_and_kept_by_backdrops() {
    let main = "local function mark(color) gfx.rect(3, 0, 1, 1, color) end
        gfx.camera(0, 1, 0) mark(0xFF0000) os.write()
        mark(0xFF)
        os.run(function()
          mark(0xFF00) os.write()
          gfx.camera(0, 3, 0) gfx.backdrop { layer = 1 } os.write()
          mark(0xFF00)
        end)
        os.write()";
    let mut player = play(main);
    assert_eq!(
        [0; 5].map(|_| sketch(&player.idle(1).picture(), [0, 0, 4, 1])),
        ["..R.", "..G.", "..R.", "G...", "..B."]
    );
}

#[test]
fn a_point_of_a_floor_is_drawn_where_it_projects() {
    let main = "gfx.camera(0, { cx = 500, cy = 300, angle = math.pi / 2, height = 20, horizon = 80 })
        gfx.draw('dot', 556, 310) os.write()
        local x, y, scale = gfx.project(0, 556, 310)
        print(('%.1f %.1f %.1f'):format(x, y, scale), ('%.1f %.1f'):format(gfx.unproject(0, x, y)))
        print(gfx.project(0, 400, 300), gfx.unproject(0, 0, 80))";
    assert_eq!(printed(main), "264.0 160.0 4.0 556.0 310.0 | nil nil");
    assert_eq!(play(main).idle(1).pixel(264, 160), RED);
}

#[test]
fn the_consoles_own_screens_ignore_the_cameras() {
    for ending in ["return 5", "error('stop', 0)"] {
        let [plain, turned] = ["", "angle = 1, x = 999"].map(|settings| {
            let mut player =
                play(&format!("gfx.camera(7, {{ {settings} }}) gfx.draw('dot', 9, 9)\nos.write() {ending}"));
            (0..4).for_each(|_| _ = player.tick(Default::default()));
            player.picture()
        });
        assert!(plain == turned && plain.xrgb().contains(&0xF6_F7EE));
    }
}

#[test]
fn the_atlas_overlay_changes_the_picture_and_no_state() {
    let [mut plain, mut overlaid] = [0; 2].map(|_| play("while true do gfx.draw('dot', 9, 9) os.write() end"));
    overlaid.console.show_atlas(true);
    assert!(plain.idle(2).state() == overlaid.idle(2).state());
    assert_eq!([overlaid.pixel(9, 9), overlaid.pixel(448 - 204, 0)], [RED; 2]);
    overlaid.console.show_atlas(false);
    assert_eq!(overlaid.picture(), plain.picture());
}

#[test]
fn a_bad_camera_says_what_is_wrong() {
    assert_each_fails(&[
        ("gfx.camera(0, { wrapx = 1 })", "did you mean 'wrap_x'?"),
        ("gfx.camera(0, { zoom = 2 })", "the options are x, y, cx, cy, scale"),
        ("gfx.camera({ 0, 8 })", "item 2: 8 is not from 0 to 7"),
        ("gfx.camera(0, { x = 1, cx = 1 })", "not both"),
        ("gfx.camera(0, { horizon = 9 })", "needs a 'height'"),
        ("gfx.camera(0, { height = 9, fov = 60 })", "must be in radians"),
        ("gfx.camera(0, { clip = { 1, 2, 3 } })", "a list of four numbers"),
        ("gfx.camera(0, { wrap_x = (1 << 30) + 1 })", "is not from 0 to 1073741824"),
    ]);
}
