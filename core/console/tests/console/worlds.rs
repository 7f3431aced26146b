//! Nested worlds, and the end of the outermost.

use everett_console::{Status, Tuning};

use crate::player::{BLUE, GREEN, Player, RED, cart, one_line, printed};

#[test]
fn a_suspended_frame_keeps_its_draws_and_its_background() {
    let mut player = Player::new(
        "gfx.clear(0x000011) gfx.rect(0, 0, 1, 1, 0xFF0000)
        os.run(function() gfx.rect(1, 0, 1, 1, 0x00FF00) os.write() gfx.clear(0x000022) end)
        gfx.rect(2, 0, 1, 1, 0x0000FF) os.wait(9)",
    );
    let mut row = || player.idle(1).picture().xrgb()[..3].to_vec();
    assert_eq!(row(), [0x11, GREEN, 0x11]);
    assert_eq!(row(), [0x22; 3]);
    assert_eq!(row(), [RED, 0x11, BLUE]);
    assert_eq!(row(), [0x11; 3]);
}

#[test]
fn a_blank_frame_repeats_the_picture_only_where_a_world_starts_or_ends() {
    let mut player = Player::new(
        "gfx.rect(0, 0, 1, 1, 0xFF0000) os.write()
        os.run(function() os.wait(2) gfx.rect(0, 0, 1, 1, 0x00FF00) os.write() end)
        os.wait(9)",
    );
    let pixels = [0; 7].map(|_| player.idle(1).pixel(0, 0));
    assert_eq!(pixels, [RED, RED, 0, GREEN, GREEN, GREEN, 0]);
}

#[test]
fn a_backdrop_is_the_picture_from_when_its_world_began() {
    let mut player = Player::new(
        "local function level(depth)
          for _ = 1, 2 do gfx.backdrop() gfx.draw('dot', 10 * depth, 10) os.write() end
          mem.poke(mem.PALETTES + 4 + 2, depth)
          if depth < 3 then os.run(level, depth + 1) end
          gfx.backdrop({ alpha = 0.5 }) os.write()
        end
        gfx.clear(0x000040) os.run(level, 1)",
    );
    let dots = |player: &Player| [10, 20, 30].map(|x| player.pixel(x, 10));
    assert_eq!(dots(player.idle(6)), [RED, RED + 1, RED + 2]);
    // Back in the second world, whose backdrop has only the first dot.
    assert_eq!(dots(player.idle(3)), [0x80_0020, 0x20, 0x20]);
}

#[test]
fn a_crowded_picture_makes_as_good_a_backdrop() {
    let mut player = Player::new(
        "for i = 1, 16000 do gfx.draw({ spr = 'dot', x = i * 7 % 448, y = i % 251, flash = i }) end os.write()
        os.run(function() gfx.backdrop() os.wait(9) end)",
    );
    let crowded = player.idle(1).picture();
    assert_eq!(player.idle(1).picture(), crowded);
    assert_eq!(player.console.frame().sprites.len(), 1);
}

#[test]
fn backdrops_of_backdrops_do_not_pile_up() {
    let main = "local function scene(n) gfx.backdrop() gfx.rect(n, 0, 1, 1, 0xFFFFFF) end
        local function used() collectgarbage() return collectgarbage('count') end
        for n = 1, 5 do os.run(scene, n) end
        local before = used()
        for n = 6, 60 do os.run(scene, n) end
        print(used() - before < 1)";
    let mut player = Player::new(main);
    assert_eq!(player.printed(), "true\n");
    assert_eq!([0, 1, 60, 61].map(|x| player.pixel(x, 0) != 0), [false, false, true, false]);
}

#[test]
fn ten_thousand_worlds_in_a_row_are_cheap() {
    let mut player = Player::new("while true do os.run(gfx.draw, 'dot', 5, 5) end");
    let statistics = player.idle(10_000).console.statistics();
    assert!(statistics.steps < 10_000 && statistics.lua_bytes < 64 << 10, "{statistics}");
}

#[test]
fn a_world_ends_when_its_function_returns_nil_and_goes_on_if_it_returns_nothing() {
    let result = |ending: &str| {
        printed(&format!(
            "print(os.run(function() os.thread(function() os.wait(5) os.exit('done', 'late') end) {ending} end))"
        ))
    };
    assert_eq!(
        ["return nil", "return ({})[1]", "return false", "return", ""].map(result),
        ["nil", "nil", "false", "late", "late"]
    );
}

#[test]
fn a_mistake_in_starting_a_world_names_the_call() {
    crate::assets::assert_each_fails(&[
        ("os.run(7)", "function expected"),
        ("os.run(os.wait, 'long')", "number expected"),
    ]);
}

#[test]
fn a_world_inherits_its_callers_layer() {
    let mut player = Player::new("gfx.layer(3) os.run(os.thread, gfx.draw, 'dot', 0, 0)");
    assert_eq!(player.idle(1).console.frame().sprites[0].layer, 3);
}

#[test]
fn the_outermost_generator_is_seeded_from_the_cart() {
    let mut cart = cart("local first = math.random(1 << 40) math.randomseed(7) print(first == math.random(1 << 40))");
    assert_eq!(Player::with(&cart, Tuning::default()).printed(), "false\n");
    cart.metadata.seed = 7;
    assert_eq!(Player::with(&cart, Tuning::default()).printed(), "true\n");
}

#[test]
fn a_nested_world_varies_with_its_moment_and_never_disturbs_its_parent() {
    let run = |before: &str| {
        let line = printed(&format!("{before} print(os.run(math.random, 1 << 40), math.random(1 << 40))"));
        let (inner, outer) = line.split_once(' ').unwrap();
        (inner.to_owned(), outer.to_owned())
    };
    let (now, later) = (run(""), run("os.write()"));
    assert_ne!(now.0, later.0);
    assert_eq!(now.1, later.1);
    assert_eq!(now.1, printed("print(math.random(1 << 40))"));
    assert_eq!(now.0, run("math.random()").0);
}

#[test]
fn the_outermost_world_ends_in_a_result_screen_until_start_plays_again() {
    let mut player = Player::new(
        "print(played, os.read1('controller').pressed.start, mem.peek(0), save.read())
        played = true mem.poke(0, 1) save.write('kept') gfx.clear(0x0000FF)
        return { 3, 'wins', best = { 1.5 } }",
    );
    let ended = Status::Ended(Some("{3, wins, best = {1.5}}".into()));
    player.play(&["start"]);
    assert_eq!((player.console.status(), player.pixel(0, 126)), (&ended, BLUE));
    player.play(&["start", "a"]);
    assert_eq!((player.console.status(), player.pixel(0, 0)), (&ended, BLUE));
    assert_ne!(player.pixel(0, 126), BLUE);
    player.play(&["start"]);
    assert_eq!(one_line(&player.output), "nil true 0 nil | nil false 0 kept");
    assert_eq!((player.console.frame_count(), player.pixel(0, 126)), (4, BLUE));
}

#[test]
fn a_result_that_contains_itself_is_cut_short() {
    let status = Player::new("local t = {} t[1] = t return t").finish();
    assert_eq!(status, Status::Ended(Some("{{{{{...}}}}}".into())));
}
