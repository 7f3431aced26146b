//! Prices, and the benchmark that they are set by. Nothing here is timed.

#[path = "../../examples/budget/cases.rs"]
mod cases;

use everett_console::limits::STEPS_PER_TICK;
use everett_console::{Input, Tuning};
use everett_lua::bytecode::Op;
use everett_lua::compile::{Word, compile, words};

use self::cases::Game;
use crate::player::{Player, cart, printed};

/// Each name in the cases, with the one before it if a dot or a colon joins them.
fn names_in_cases() -> Vec<String> {
    let mut names = Vec::new();
    for case in cases::all() {
        let words = Vec::from_iter(words(case.code.as_bytes()));
        for three in words.windows(3) {
            names.push(match *three {
                [Word::Name(table), Word::Other(joint @ (b"." | b":")), Word::Name(field)] => {
                    [table, joint, field].concat()
                }
                [_, _, Word::Name(global)] => global.to_vec(),
                _ => continue,
            });
        }
    }
    names.into_iter().map(|name| String::from_utf8(name).unwrap()).collect()
}

#[test]
fn every_function_has_a_case_in_the_benchmark() {
    let standard = printed(
        "for name, value in pairs(_G) do if type(value) == 'function' then print(name) end end
        for _, library in ipairs { 'coroutine', 'debug', 'math', 'string', 'table', 'utf8' } do
          for name, value in pairs(_G[library]) do
            if type(value) == 'function' then print(library .. '.' .. name) end
          end
        end",
    );
    let natives = everett_console::natives().filter(|name| !name.contains(char::is_uppercase)).map(|name| match name {
        "internal.clear_canvas" => "canvas:clear",
        "internal.set_pixel" => "canvas:set",
        "internal.plot" => "canvas:plot",
        "internal.get_pixel" => "canvas:get",
        "internal.begin_canvas" | "internal.paint_canvas" | "internal.finish_canvas" => "canvas:draw",
        name => name,
    });
    let (all, timed) = (Vec::from_iter(standard.split(" | ").chain(natives)), names_in_cases());
    let missing = Vec::from_iter(all.iter().filter(|&name| !timed.iter().any(|timed| timed == name)));
    assert!(all.len() > 200 && missing.is_empty(), "examples/budget/cases.txt needs cases for {missing:?}");
}

#[test]
fn every_instruction_has_a_case_in_the_benchmark() {
    let mut unused: Vec<Op> = (0..=u8::MAX).filter_map(Op::from_byte).collect();
    for case in cases::all().iter().filter(|case| case.section == "Instructions") {
        let used = compile(case.source().as_bytes()).unwrap().ops();
        unused.retain(|op| !used.contains(op));
    }
    // These are made as the code is laid out in the ROM, of pairs of the others.
    assert_eq!(unused, [Op::MoveMove, Op::UpvalueMove, Op::UpvalueUpvalue]);
}

#[test]
fn each_case_runs_at_its_first_size() {
    let mut cases = cases::all();
    cases.dedup_by_key(|case| case.name.split(" (").next().map(String::from));
    for case in cases {
        assert_eq!(Game::start(&case).and_then(|mut game| game.play_frame(2)), Ok(()), "{}", case.name);
    }
}

/// The share of a tick that the second frame of a game takes.
fn share(setup: &str, frame: &str) -> f64 {
    let mut game = cart(&format!("{setup} os.write() {frame} os.write()"));
    game.metadata.ram_mib = 8;
    let statistics = Player::with(&game, Tuning::default()).idle(2).console.statistics();
    let share = statistics.steps as f64 / f64::from(STEPS_PER_TICK);
    assert_eq!(statistics.late_ticks, share as u64, "{frame}");
    share
}

/// A translucent sprite of 64x64, at twice its size.
const PUFF: &str = "local t = {} for i = 1, 64 * 64 do t[i] = i % 5 end
    local puff = { spr = gfx.new_sprite(64, 64, t), alpha = 0.3, sx = 2 }
    local function smoke(count, left)
      for i = 1, count do puff.x, puff.y, puff.angle = left + i * 7 % 448, i * 13 % 252, i gfx.draw(puff) end
    end";

#[test]
fn five_powers_for_each_pixel_are_late() {
    let pixel =
        "s = s + (x / 448) ^ 2.2 + (y / 252) ^ 2.2 + ((x + y) / 700) ^ 2.2 + (x / 500) ^ 0.45 + (y / 300) ^ 0.45";
    let screen = |pixel: &str| share("local s = 0", &format!("for y = 0, 251 do for x = 0, 447 do {pixel} end end"));
    assert!(screen(pixel) > 1.0);
    assert!(screen(&pixel.replace("2.2", "2").replace("0.45", "0.5")) < 0.25);
}

#[test]
fn empty_loops_over_pairs_are_late() {
    let setup = "local set = {} for _ = 1, 3500 do set[{}] = true end";
    assert!(share(setup, "for _ in pairs(set) do for _ in pairs(set) do end end") > 1.0);
}

#[test]
fn smoke_is_late_unless_it_is_out_of_sight() {
    assert!(share(PUFF, "smoke(2000, 0)") > 1.0);
    assert!(share(PUFF, "smoke(2000, 1000)") < 0.1);
    assert!(share(PUFF, "smoke(2000, 0) gfx.camera(0, 1000, 0)") < 0.1);
    assert!(share(PUFF, "smoke(2000, 1000) gfx.camera(0, 1000, 0)") > 1.0);
    assert!(share(PUFF, "smoke(2000, 0) gfx.rect(0, 0, 448, 252, 0)") < 0.1);
}

#[test]
fn a_translucent_palette_costs_what_an_alpha_does() {
    let setup = format!("{PUFF} puff.pal = gfx.new_palette {{ 1, 2, 3, 4 }}");
    let with_alpha = share(&setup, "smoke(100, 0)");
    let with_palette = share(&setup, "puff.alpha = nil smoke(100, 0) gfx.set_color(puff.pal, 2, 0, 0.5)");
    assert!((0.95..1.05).contains(&(with_palette / with_alpha)), "{with_palette} and {with_alpha}");
    assert!(share(&setup, "puff.alpha = nil smoke(100, 0)") < with_alpha / 10.0);
}

#[test]
fn three_ridges_of_columns_take_little_of_a_tick() {
    let column = "gfx.line(x, 10 * ridge + 10 * math.sin(x / 30 + ridge), x, 251, 0x202040 * ridge)";
    assert!(share("", &format!("for ridge = 1, 3 do for x = 0, 447 do {column} end end")) < 0.05);
}

/// Each took release 0.1.0 about a sixtieth of a second and had no late tick, and each has work whose price has risen.
#[test]
fn what_just_ran_at_full_speed_in_the_first_release_still_does() {
    for (setup, frame) in [
        ("local x, r = 1.37", "for _ = 1, 470000 do r = x ^ 1.3 end"),
        ("local t = {} for i = 1, 2100 do t[i] = i end", "for _ in pairs(t) do for _ in pairs(t) do end end"),
        ("local t, k, r = { a = 1 }, 'a'", "for _ = 1, 2000000 do r = t[k] end"),
        ("local n, x, r = 0, 1.37", "for i = 1, 4500000 do n = n + i end for _ = 1, 40000 do r = x ^ 1.3 end"),
        (PUFF, "smoke(980, 0)"),
    ] {
        assert!(share(setup, frame) < 1.0, "{frame}");
    }
}

#[test]
fn a_state_saved_while_a_picture_is_being_paid_for_goes_on_the_same() {
    let game = cart(&format!("{PUFF} smoke(5000, 0) os.write() print('shown')"));
    let [mut straight, mut loaded] = [(); 2].map(|()| Player::with(&game, Tuning::default()));
    assert!(!straight.tick(Input::default()));
    loaded.console.load_state(&straight.state()).unwrap();
    while straight.console.frame_count() == 0 {
        assert_eq!(loaded.tick(Input::default()), straight.tick(Input::default()));
        assert!(loaded.state() == straight.state());
    }
    assert!(straight.console.statistics().late_ticks >= 2);
    assert_eq!(loaded.printed(), "shown\n");
}
