//! Hostile carts, and each limit at its value and one past it.

use everett_console::limits::*;
use everett_console::{Input, Status, Tuning};

use crate::player::{Player, assert_fails, assert_reports, cart, printed, steps_per_tick};

#[test]
fn an_endless_frame_fails_in_its_last_tick_whatever_tries_to_catch_it() {
    for endless in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "os.run(function() while true do os.read('controller') end end)",
        "local function again() os.kill(os.thread(print)) os.thread(again) end again()",
        "table.sort({ 1, 2 }, function() while true do end end)",
    ] {
        let mut player = Player::with(&cart(&format!("os.write()\n{endless}")), steps_per_tick(10_000));
        player.idle(1);
        for _ in 0..MAX_TICKS_PER_FRAME {
            assert_eq!(player.console.status(), &Status::Running, "{endless}");
            assert!(!player.tick(Input::default()));
        }
        let Status::Failed(report) = player.console.status() else { panic!("{endless} runs on") };
        assert_reports(report, 2, "still running after 300 ticks");
    }
}

#[test]
fn a_frame_may_finish_in_its_last_tick() {
    let busy = cart("for _ = 1, 2 do for _ = 1, 1000000 do end os.write() end");
    let steps = Player::with(&busy, Tuning::default()).idle(1).console.statistics().steps as u32;
    let players = (steps / MAX_TICKS_PER_FRAME..).map(|steps| Player::with(&busy, steps_per_tick(steps)));
    let first_to_finish = players.take(100).find_map(|mut player| {
        let ticks = (1..=2 * MAX_TICKS_PER_FRAME).find(|_| player.tick(Input::default()))?;
        // The next frame has its own count.
        player.idle(1);
        Some(ticks)
    });
    assert_eq!(first_to_finish, Some(MAX_TICKS_PER_FRAME));
}

#[test]
fn a_tick_ends_when_its_steps_are_spent() {
    let mut player = Player::new("for _ = 1, 25000000 do end");
    let statistics = player.idle(1).console.statistics();
    assert!(statistics.late_ticks > 0 && statistics.late_ticks == statistics.steps / u64::from(STEPS_PER_TICK));
}

#[test]
fn work_that_cannot_stop_halfway_is_paid_for_by_later_ticks() {
    let main = "local text = (' '):rep(65536) for i = 1, math.huge do print(i) gfx.text(text, 0, 0) end";
    let mut player = Player::with(&cart(main), steps_per_tick(10_000));
    assert_reports(&player.report(), 1, "still running");
    assert!(player.output.lines().count() < 10);
}

#[test]
fn a_long_tag_is_paid_for_by_its_length() {
    let main = "local tag = ('x'):rep(100000) for _ = 1, 100 do pcall(gfx.animate, 'dot', tag) end";
    assert!(Player::new(main).idle(1).console.statistics().steps > 100 * 100_000);
}

#[test]
fn worlds_nest_to_their_limit() {
    let nested = |worlds| {
        format!("local function nest(depth)\nreturn depth == {worlds} or os.run(nest, depth + 1) end print(nest(1))")
    };
    assert_eq!(printed(&nested(MAX_WORLD_DEPTH)), "true");
    assert_fails(&nested(MAX_WORLD_DEPTH + 1), 2, "too many nested worlds (more than 1000)");
}

#[test]
fn whatever_fills_the_ram_names_the_line_and_the_setting() {
    for greedy in [
        "local t = {} while true do t[#t + 1] = {} end",
        "local t while true do pcall(function() for _ = 1, 999 do t = { t } end end) os.write() end",
        "while true do os.thread(os.wait, 9) end",
        "local function fork() os.thread(fork) os.thread(fork) end fork()",
        "local function fork() while true do os.thread(fork) os.write() end end fork()",
        "while true do os.post('key', 1) end",
        "local function nest() for _ = 1, 16000 do gfx.draw('dot', 0, 0) end os.run(nest) end nest()",
    ] {
        assert_fails(&format!("os.write()\n{greedy}"), 2, "the `ram` setting");
    }
}

#[test]
fn sprite_info_holds_a_quarter_of_the_ram() {
    for ram_mib in [2, 4] {
        let drawing = |count| {
            let mut cart =
                cart(&format!("for _ = 1, {count} - 1 do gfx.draw('dot', 0, 0) end\npcall(gfx.text, 'a', 0, 0)"));
            cart.metadata.ram_mib = ram_mib;
            Player::with(&cart, Tuning::default())
        };
        let capacity = ram_mib as usize * 8192;
        assert_eq!(drawing(capacity).idle(1).console.frame().sprites.len(), capacity);
        assert_reports(&drawing(capacity + 1).report(), 2, &format!("too many sprites: a frame holds {capacity}"));
    }
}

#[test]
fn a_frame_covers_so_many_pixels_and_no_more() {
    let (screens, rest) = (MAX_FILL_COST / (448 * 252), MAX_FILL_COST % (448 * 252));
    let full = format!(
        "for _ = 1, 4000 do gfx.rect(500, 0, 448, 252, 1) end for _ = 1, {screens} do gfx.rect(0, 0, 448, 252, 1) end
        for _ = 1, {rest} // 16 do gfx.rect(0, 0, 16, 1, 1) end gfx.draw('dot', 500, 9)\n"
    );
    assert_eq!(Player::new(&full).idle(1).console.frame().fill_cost(), MAX_FILL_COST);
    assert_fails(&format!("{full}gfx.rect(0, 0, 1, 1, 1)"), 3, "too much drawing");
    assert_fails(&format!("{full}mem.poke(mem.SPRITE_INFO + 1, 0)"), 3, "too much drawing");
}

#[test]
fn no_way_of_drawing_gets_around_that() {
    for draw in [
        "gfx.backdrop()",
        "gfx.draw('dot', 224, 126, 1, 200)",
        "gfx.draw { spr = 'things/bar', x = 224, y = 126, sx = -1e9 }",
        "gfx.text('#', 0, 0, 1, { scale = 64 })",
    ] {
        assert_fails(&format!("while true do {draw} end"), 1, "too much drawing");
    }
}

#[test]
fn text_has_a_greatest_length_and_scale() {
    let text = |length, scale| format!("gfx.text((' '):rep({length}), 0, 0, 0, {{ scale = {scale} }}) print('drawn')");
    assert_eq!(printed(&text(MAX_TEXT_BYTES, MAX_TEXT_SCALE)), "drawn");
    assert_fails(&text(MAX_TEXT_BYTES + 1, 1), 1, "longer than 65536 bytes");
    assert_fails(&text(1, MAX_TEXT_SCALE + 1), 1, "65 is not from 1 to 64");
}

#[test]
fn a_long_result_or_message_is_cut() {
    let result = |length| Player::new(&format!("return ('x'):rep({length})")).finish();
    assert_eq!(result(MAX_REPORT_BYTES), Status::Ended(Some("x".repeat(MAX_REPORT_BYTES))));
    assert_eq!(result(MAX_REPORT_BYTES + 1), Status::Ended(Some("x".repeat(MAX_REPORT_BYTES - 3) + "...")));

    let mut player = Player::new("error(('é\\n\\255'):rep(99999))");
    let report = player.report();
    assert!(report.len() <= MAX_REPORT_BYTES && report.contains("stack traceback:"));
    player.console.load_state(&player.state()).unwrap();
}
