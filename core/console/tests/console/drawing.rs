//! `gfx`, and the screens that the console draws itself.

use everett_console::{Input, MessageScreen, Status};
use everett_video::{Picture, SoftwareRenderer, SpriteInfo, font};

use crate::player::{BLUE, GREEN, Player, RED, assert_fails, cart, printed, steps_per_tick};

fn records(main: &str) -> Vec<SpriteInfo> {
    Player::new(main).idle(1).console.frame().sprites.to_vec()
}

/// The least and greatest column and row that are not black.
fn bounds(main: &str) -> [usize; 4] {
    let picture = Player::new(main).idle(1).picture();
    let lit = picture.xrgb().iter().enumerate().filter(|&(_, &pixel)| pixel != 0).map(|(at, _)| (at % 448, at / 448));
    lit.fold([448, 252, 0, 0], |[left, top, right, bottom], (x, y)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

#[test]
fn sprites_have_names_frames_and_sizes() {
    let mut player = Player::new(
        "gfx.draw('dot', 10, 10) gfx.draw('things/' .. 'bar', 20, 10) gfx.draw(gfx.sprite('things/bar', 2), 30, 10)",
    );
    assert_eq!([10, 20, 30].map(|x| player.idle(1).pixel(x, 10)), [RED, GREEN, BLUE]);
    assert_eq!(printed("print(gfx.size('dot')) print(gfx.size(gfx.sprite('things/bar', 2)))"), "4 4 | 6 2");
}

#[test]
fn arguments_and_fields_make_the_same_records() {
    let dot = SpriteInfo::new(0, 1.5, 2.0);
    let expected = [dot, dot.with_angle(0.5), dot.with_scale(-2.0, 2.0), dot.with_scale(1.0, 3.0)];
    let by_arguments = "gfx.draw('dot', 1.5, 2) gfx.draw('dot', 1.5, 2, 0.5) gfx.draw('dot', 1.5, 2, nil, -2)
        gfx.draw('dot', 1.5, 2, 0, nil, 3)";
    assert_eq!(records(by_arguments), expected);
    let tables = "local function dot(t) t.spr, t.x, t.y = 'dot', 1.5, 2 return t end
        local a, b, c, d = dot {}, dot { angle = 0.5 }, dot { sx = -2 }, dot { sy = 3 }";
    assert_eq!(records(&format!("{tables} gfx.draw(a) gfx.draw({{ b, c }}) gfx.draw({{}}) gfx.draw(d)")), expected);
    assert_eq!(
        records(&format!("{tables} os.post('gfx', a, 'gfx', nil) a.x = 9 os.write('gfx', {{ b, c, d }})")),
        expected
    );
}

#[test]
fn every_field_reaches_the_record() {
    let main = "gfx.draw { spr = 'dot', x = 50, y = 60, angle = 1, sx = 2, sy = 3, ox = 4, oy = -5,
        pal = 1, tint = 0x102030, flash = 0x405060, alpha = 0.25, layer = 7, anything_else = true }";
    let placed = SpriteInfo::new(0, 50.0, 60.0).with_angle(1.0).with_scale(2.0, 3.0).with_pivot(4.0, -5.0);
    let colored = placed.with_palette(1).with_tint(0x10_2030).with_flash(0x40_5060).with_alpha(0.25);
    assert_eq!(records(main), [colored.with_layer(7)]);
}

#[test]
fn an_object_draws_with_the_fields_of_its_classes() {
    let inheriting = |levels| {
        format!(
            "local object = {{ spr = 'dot', x = 1 }}
            for _ = 1, {levels} do object = setmetatable({{ y = 2 }}, {{ __index = object }}) end gfx.draw(object)"
        )
    };
    assert_eq!(records(&inheriting(16)), [SpriteInfo::new(0, 1.0, 2.0)]);
    assert_fails(&inheriting(17), 2, "inherits from over 16 tables");
}

#[test]
fn a_layer_belongs_to_a_process_and_passes_to_its_children() {
    let main = "local function draw() gfx.draw('dot', 0, 0) end
        os.thread(draw) gfx.layer(2) os.thread(function() gfx.rect(0, 0, 1, 1, 0) gfx.layer(5) gfx.text('x', 0, 0) end)
        draw() gfx.rect(0, 0, 1, 1, 0, { layer = 1 })";
    assert_eq!(records(main).iter().map(|info| info.layer).collect::<Vec<_>>(), [2, 1, 0, 2, 5]);
}

#[test]
fn rectangles_and_text_start_at_their_top_left() {
    assert_eq!(bounds("gfx.rect(10.5, 20.4, 3, 2, 0xFFFFFF)"), [11, 20, 13, 21]);
    let plain: Vec<_> = font::text(b"Hi\n\t42", 10.5, 20.0, GREEN).collect();
    assert_eq!(records("gfx.text('Hi\\n\\t' .. 42, 10.5, 20, 0x00FF00)"), plain);
}

#[test]
fn text_scales_and_aligns_line_by_line() {
    let text = |text, options| bounds(&format!("gfx.text('{text}', 100, 50, 0xFFFFFF, {{ {options} }})"));
    assert_eq!(text("HH", ""), [100, 50, 110, 56]);
    assert_eq!(text("HH", "scale = 2"), [100, 50, 121, 63]);
    assert_eq!(text("HH", "scale = 3, align = 'center'"), [82, 50, 114, 70]);
    assert_eq!(text("H\\nHH", "align = 'right'"), [88, 50, 98, 66]);
}

#[test]
fn a_bad_draw_says_what_is_wrong() {
    for (call, words) in [
        ("gfx.draw('dto', 0, 0)", "no sprite named 'dto'; did you mean 'dot'?"),
        ("gfx.sprite('Bar')", "did you mean 'things/bar'?"),
        ("gfx.size('spaceship')", "no sprite named 'spaceship')"),
        ("gfx.sprite('things/bar', 3)", "'things/bar' has frames 1 to 2, not 3"),
        ("gfx.draw(3, 0, 0)", "3 is not a sprite"),
        ("gfx.draw(nil, 0, 0)", "sprite expected, got nil"),
        ("gfx.draw('dot', 0)", "#3 to 'draw' (number expected, got no value)"),
        ("gfx.draw { sprite = 'dot', x = 0, y = 0 }", "field 'spr': sprite expected, got nil"),
        ("os.write('gfx', { spr = 'dot', x = 0 })", "#2 to 'write' (field 'y': number expected, got nil)"),
        ("os.write('gfx', 'dot')", "table expected, got string"),
        ("gfx.draw { 'dot', 0, 0 }", "item 1: table expected, got string"),
        ("gfx.draw { spr = 'dot', x = 0, y = 0, pal = 1024 }", "field 'pal': 1024 is not from 0 to 1023"),
        ("gfx.rect(0, 0, 1, 1, '#FF0000')", "#5 to 'rect' (colour 0xRRGGBB expected, got string)"),
        ("gfx.layer(8)", "8 is not from 0 to 7"),
        ("gfx.clear(0x1000000)", "0x1000000 is not a colour"),
        ("gfx.text('', 0, 0, 0, { align = 'middle' })", "\"left\", \"center\" or \"right\""),
        ("gfx.text('', 0, 0, 0, { scale = 1.5 })", "field 'scale': number has no integer representation"),
        ("gfx.backdrop(3)", "table expected, got number"),
    ] {
        assert_fails(call, 1, words);
    }
}

#[test]
fn wild_numbers_draw_without_harm() {
    let main = "local wild = { 0/0, 1/0, -1/0, 1e300, -1e300, math.mininteger, 0 }
        for _, a in ipairs(wild) do for _, b in ipairs(wild) do
          gfx.draw('dot', a, b, a, b, a) gfx.rect(a, b, b, a, 1)
          gfx.draw { spr = 'dot', x = 0, y = 0, ox = a, oy = b, sx = b, alpha = a }
          gfx.text('a\\nb', a, b, 1, { scale = 64, align = 'right' })
        end end";
    let mut player = Player::new(main);
    player.idle(1).picture();
    assert_eq!(player.console.statistics().sprites, 7 * 7 * 5);
}

#[test]
fn a_late_tick_shows_the_last_finished_frame_in_its_own_colours() {
    let main = "gfx.draw('dot', 2, 2) os.write()
        mem.poke(mem.PALETTES + 5, 255) gfx.clear(0x0000FF) gfx.draw('dot', 12, 2) for _ = 1, 100000 do end os.write()";
    let mut player = Player::with(&cart(main), steps_per_tick(20_000));
    let first = player.idle(1).picture();
    assert!(!player.tick(Input::default()));
    assert_eq!((player.picture(), player.console.frame_count()), (first, 1));
    assert_eq!([player.idle(1).pixel(2, 2), player.pixel(12, 2)], [BLUE, 0xFF_FF00]);
    assert!(player.console.statistics().late_ticks >= 4);
}

fn picture_of(screen: &MessageScreen) -> Picture {
    let mut picture = Picture::new();
    SoftwareRenderer::new().render(&screen.frame(), &mut picture);
    picture
}

#[test]
fn an_error_is_reported_with_its_source_and_shown_until_a_reset() {
    let mut cart = cart("gfx.clear(0xFF0000) os.write()\nos.run(require('enemy').update)");
    let enemy = "\u{FEFF}local enemy = {}\r\nfunction enemy.update()\r\n  return enemy.pos.x\r\nend\r\nreturn enemy";
    cart.sources.insert("enemy.lua".into(), enemy.into());
    let mut player = Player::with(&cart, Default::default());
    let report = player.report();
    assert!(report.starts_with("enemy.lua:3: attempt to index a nil value (field 'pos')\n"), "{report}");
    assert!(report.contains("3 |   return enemy.pos.x\n") && report.contains("stack traceback:\n\tenemy.lua:3:"));
    assert!(!player.tick(Input::default()));
    assert_eq!(player.picture(), picture_of(&MessageScreen::error(&report)));
    assert_ne!(player.picture(), picture_of(&MessageScreen::error("")));

    player.console.reset();
    assert_eq!((player.idle(1).pixel(0, 0), player.console.status()), (RED, &Status::Running));
}

#[test]
fn a_syntax_error_is_an_error_of_the_first_tick() {
    let mut player = Player::new("print(1)\nx = = 2");
    assert_eq!(player.console.status(), &Status::Running);
    let report = player.report();
    assert!(report.starts_with("main.lua:2: unexpected symbol near '='") && report.contains("| x = = 2"), "{report}");
}

#[test]
fn the_statistics_overlay_changes_the_picture_and_no_state() {
    let [mut plain, mut overlaid] = [0; 2].map(|_| Player::new("while true do gfx.draw('dot', 400, 9) os.write() end"));
    overlaid.console.show_statistics(true);
    assert!(plain.idle(2).state() == overlaid.idle(2).state());
    assert_ne!(overlaid.picture(), plain.picture());
    assert_eq!(overlaid.pixel(400, 9), RED);
    overlaid.console.show_statistics(false);
    assert_eq!(overlaid.picture(), plain.picture());
}

#[test]
fn a_texts_shadow_is_a_copy_behind_it() {
    let picture = |main| crate::assets::first_picture(main).xrgb().to_vec();
    let by_hand = picture("gfx.text('Wa', 7, 8, 0xFF, { scale = 2 }) gfx.text('Wa', 5, 6, 0xFF00, { scale = 2 })");
    assert!(picture("gfx.text('Wa', 5, 6, 0xFF00, { scale = 2, shadow = 0xFF })") == by_hand);
}
