//! `z`, `blend` and `gfx.clip`.

use crate::player::{BLUE, GREEN, Player, RED, assert_fails, picture, printed};

/// Each kind of draw, with the options `o`, in red over the pixel 10, 10.
const DRAWS: [&str; 11] = [
    "o.spr, o.x, o.y = 'dot', 10, 10 gfx.draw(o)",
    "o.spr, o.x, o.y = gfx.batch(gfx.rect, 0, 0, 30, 30, 0xFF0000), 0, 0 gfx.draw(o)",
    "gfx.rect(0, 0, 30, 30, 0xFF0000, o)",
    "o.outline = 15 gfx.rect(0, 0, 30, 30, 0xFF0000, o)",
    "o.outline, o.angle = 15, 0.1 gfx.rect(0, 0, 30, 30, 0xFF0000, o)",
    "gfx.circle(10, 10, 5, 0xFF0000, o)",
    "gfx.line(0, 10, 30, 10, 0xFF0000, o)",
    "o.scale = 9 gfx.text('HH', 5, -20, 0xFF0000, o)",
    "gfx.triangle(0, 0, 50, 0, 0, 50, 0xFF0000, o)",
    "o.spr, o.uv = 'dot', { 0, 0, 4, 0, 0, 4 } gfx.triangle(0, 0, 50, 0, 0, 50, 0xFFFFFF, o)",
    "gfx.polygon({ 0, 0, 30, 0, 30, 30, 0, 30 }, 0xFF0000, o)",
];

#[test]
fn every_draw_takes_z_blend_and_the_clip() {
    let blue = "gfx.rect(0, 0, 99, 99, 0xFF)";
    for draw in DRAWS {
        let pixel = |main: String| picture(&main).pixel(10, 10);
        assert_eq!(pixel(format!("local o = {{}} {draw} {blue}")), BLUE, "{draw}");
        assert_eq!(pixel(format!("local o = {{ z = 0.5 }} {draw} {blue}")), RED, "{draw}");
        assert_eq!(pixel(format!("local o = {{ z = -1 }} {blue} {draw}")), BLUE, "{draw}");
        assert_eq!(pixel(format!("local o = {{ blend = 'add' }} {blue} {draw}")), RED | BLUE, "{draw}");
        let clipped = picture(&format!("local o = {{}} gfx.clip(10, 10, 1, 1) {draw}"));
        assert_eq!((clipped.pixel(10, 10), clipped.xrgb().iter().sum::<u32>()), (RED, RED), "{draw}");
    }
}

#[test]
fn sorting_by_y_reaches_across_processes_in_the_same_frame() {
    let main =
        "os.thread(function() while true do os.write('gfx', { spr = 'things/bar', x = 9, y = 9, z = 1.5 }) end end)
        for z = 0, 3 do os.write('gfx', { spr = 'dot', x = 9, y = 9, z = z }) end";
    let mut player = Player::new(main);
    assert_eq!([(); 4].map(|()| player.idle(1).pixel(9, 9)), [GREEN, GREEN, RED, RED]);
}

#[test]
fn a_clip_belongs_to_one_process_and_lasts_until_it_is_removed() {
    let main = "gfx.clip(0, 0, 5, 5) gfx.layer(2)
        os.thread(function() while true do gfx.draw('dot', 50, 50) os.write() end end)
        for _ = 1, 2 do gfx.draw(gfx.sprite('dot'), 5, 5) os.write() end
        gfx.clip() gfx.draw('dot', 5, 5) os.write()";
    let mut player = Player::new(main);
    for expected in [[RED, 0, RED], [RED, 0, RED], [RED, RED, RED]] {
        let picture = player.idle(1).picture();
        assert_eq!([4, 5, 50].map(|side| picture.pixel(side, side)), expected);
    }
    assert_eq!(
        printed("print(gfx.clip(1.4, 2, 3, 4)) print(gfx.clip(-5, 0, 9, -1)) print(gfx.clip()) print(os.pid())"),
        " | 1 2 3 4 | 0 0 4 0 | 1"
    );
}

#[test]
fn a_batch_keeps_the_order_of_its_z_and_refuses_a_clip() {
    let two = "gfx.rect(0, 0, 9, 9, 0xFF0000, { z = 1 }) gfx.rect(0, 0, 9, 9, 0xFF)";
    let main = format!(
        "gfx.clip(0, 0, 1, 1) local batch = gfx.batch(function() {two} end) gfx.clip() gfx.draw(batch, 20, 20)"
    );
    assert_eq!(picture(&main).pixel(25, 25), RED);
    assert_fails(
        &format!("gfx.batch(function() gfx.clip(0, 0, 5, 5) {two} gfx.clip() end)"),
        1,
        "a batch cannot hold a clip",
    );
}

#[test]
fn a_z_takes_none_of_a_frames_sprites() {
    let crowd = |count| format!("for i = 1, {count} do gfx.draw {{ spr = 'dot', x = 9, y = 9, z = i }} end os.write()");
    assert_eq!(Player::new(&crowd(16_384)).idle(1).console.statistics().sprites, 16_384);
    assert_fails(&crowd(16_385), 1, "too many sprites");
}

#[test]
fn a_wrong_blend_or_z_is_named() {
    assert_fails("gfx.rect(0, 0, 1, 1, 0, { blend = 'screen' })", 1, r#"field 'blend': it must be "normal", "add""#);
    assert_fails("gfx.rect(0, 0, 1, 1, 0, { z = 'top' })", 1, "field 'z': number expected");
    assert_fails("gfx.clip(1, 2)", 1, "bad argument #3 to 'clip'");
}
