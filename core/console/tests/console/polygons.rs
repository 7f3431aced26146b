//! Triangles, polygons and turned rectangles.

use crate::player::{BLUE, GREEN, Player, RED, assert_fails, picture};

#[test]
fn a_concave_polygon_covers_each_of_its_pixels_once_in_either_direction() {
    let expected = picture("gfx.rect(10, 10, 10, 40, 1) gfx.rect(20, 40, 20, 10, 1) gfx.rect(40, 10, 10, 40, 1)");
    for points in [
        "10,10, 20,10, 20,40, 40,40, 40,10, 50,10, 50,50, 30,50, 10,50",
        "10,50, 50,50, 50,10, 40,10, 40,40, 20,40, 20,10, 10,10, 10,50",
    ] {
        assert!(picture(&format!("gfx.polygon({{ {points} }}, 1, {{ blend = 'add' }})")) == expected, "{points}");
    }
}

#[test]
fn random_polygons_of_any_kind_are_drawn_or_ignored_without_an_error() {
    let main = "local odd = { 0 / 0, 1 / 0, -1 / 0, 1e300, 5, 5 }
        for round = 1, 300 do
            local points = {}
            for i = 1, 2 * math.random(0, 40) do
                points[i] = round % 3 == 0 and math.random(20) == 1 and odd[math.random(#odd)] or math.random(0, 9) * 20
            end
            gfx.polygon(points, round)
        end os.write()";
    assert!(Player::new(main).idle(1).console.statistics().sprites > 1000);
}

#[test]
fn a_textured_polygon_shows_a_sprite_a_part_or_a_canvas() {
    let setup = "local sheet = gfx.new_sprite { '23', '44' } local canvas = gfx.canvas(1, 1) canvas:clear(0xFF)
        local function quad(spr, w) gfx.polygon({ 0,0, 20,0, 20,20, 0,20 }, 0xFFFFFF, { spr = spr, uv = { 0,0, 2,0, 2,2, 0,2 }, w = w }) end";
    for (draw, expected) in [
        ("quad(sheet)", [RED, GREEN, BLUE]),
        ("quad(sheet, { 5, 5, 5, 5 })", [RED, GREEN, BLUE]),
        ("gfx.draw(gfx.batch(quad, sheet), 0, 0)", [RED, GREEN, BLUE]),
        ("quad(gfx.part(sheet, 1, 0, 1, 2))", [GREEN, GREEN, BLUE]),
        ("quad(canvas)", [BLUE; 3]),
    ] {
        let picture = picture(&format!("{setup} {draw}"));
        assert_eq!([(5, 5), (15, 5), (5, 15)].map(|(x, y)| picture.pixel(x, y)), expected, "{draw}");
    }
}

#[test]
fn a_triangle_is_one_of_a_frames_sprites_even_in_perspective() {
    let main = "local o = { spr = 'dot', uv = { 0, 0, 4, 0, 0, 4 }, w = { 1, 2, 3 }, z = 1 }
        for _ = 1, 3 do for _ = 1, 8000 do gfx.triangle(0, 0, 9, 0, 0, 9, 0xFFFFFF, o) end os.write() end";
    assert_eq!(Player::new(main).idle(3).console.statistics().sprites, 8000);
    assert_fails(&main.replace("8000", "16000"), 2, "too many draws with a z, a clip or a texture");
}

#[test]
fn a_huge_triangle_is_drawn_where_the_camera_looks() {
    let main = "gfx.camera(0, 5e6, 0) gfx.triangle(-1e9, 100, 1e9, 100, 0, 1 / 0, 0xFF0000)";
    assert_eq!([99, 100].map(|y| picture(main).pixel(200, y)), [0, RED]);
}

#[test]
fn a_rectangle_turns_about_its_middle_filled_or_hollow() {
    for outline in ["nil", "2"] {
        let turned =
            format!("gfx.rect(10, 20, 40, 10, 1, {{ angle = math.pi / 2, outline = {outline}, blend = 'add' }})");
        assert!(
            picture(&turned) == picture(&format!("gfx.rect(25, 5, 10, 40, 1, {{ outline = {outline} }})")),
            "{outline}"
        );
    }
    let ring = picture("gfx.rect(50, 50, 60, 40, 1, { angle = 0.5, outline = 3, blend = 'add' })");
    assert_eq!((ring.xrgb().iter().max(), ring.pixel(80, 70)), (Some(&1), 0));
    assert!(ring.xrgb().iter().sum::<u32>().abs_diff(60 * 40 - 54 * 34) < 10);
}

#[test]
fn an_outline_is_lines_along_the_edges() {
    let lines = "gfx.line(5, 5, 60, 9, 7) gfx.line(60, 9, 20, 40, 7) gfx.line(20, 40, 5, 5, 7)";
    assert!(picture("gfx.triangle(5, 5, 60, 9, 20, 40, 7, { outline = true })") == picture(lines));
}

#[test]
fn mistakes_are_named() {
    let triangle = |options| format!("gfx.triangle(0, 0, 9, 0, 0, 9, 0, {{ {options} }})");
    assert_fails(&triangle("spr = 'dot'"), 1, "field 'uv': list of numbers expected, got nil");
    assert_fails(&triangle("spr = 'dot', uv = { 1, 2 }"), 1, "it has 2 numbers, and needs 6");
    assert_fails(&triangle("uv = {}"), 1, "field 'uv': it needs a 'spr'");
    assert_fails(&triangle("spr = gfx.batch {}, uv = {}"), 1, "sprite expected, got a batch");
    assert_fails("gfx.polygon({ 1, 2, 3 }, 0)", 1, "each point needs an x and a y");
    assert_fails("gfx.polygon({ { 1, 2 }, { 3, 4 } }, 0)", 1, "item 1: number expected, got table");
    assert_fails(
        "local t = {} for i = 1, 2050 do t[i] = i end gfx.polygon(t, 0)",
        1,
        "1025 corners, and the most is 1024",
    );
}
