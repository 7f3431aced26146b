//! `cart-tool levels`, pins, and the levels that a cart names.

use std::fs::File;
use std::io::Cursor;
use std::process::Command;

use cart_tool::levels::MAX_LEVELS;
use cart_tool::levels::contact_sheet::MAX_SHEET_LEVELS;
use everett_cart::Cart;
use everett_levels::Code;
use serde_json::{Value, json};

use crate::{CART_TOOL, Game, assert_has, color};

/// Press A in the frame after "go". The score is whether that happened, and the delay.
pub const REFLEX: &str = "local function play(level)
  gfx.clear(level.theme == 'sky' and 0x0000FF or 0x804000)
  os.wait(level.delay)
  os.write('go', true)
  return { os.read1('controller').a, level.delay }
end
local first = enum.record { delay = enum.range(1, 10), theme = enum.of { 'cave', 'sky' } }
local second = enum.record { delay = enum.range(1, 50), theme = enum.of { 'cave', 'sky' } }
series.declare {
  { levels = first, play = play },
  { name = 'Slow', levels = second, play = play, params = { theme = { 'cave', 'sky' } },
    generate = function(params) return { delay = math.random(50), theme = params.theme } end },
}
series.menu()";

pub fn code(version: u32, number: u32) -> String {
    Code::new(version, number).unwrap().to_string()
}

impl Game {
    #[track_caller]
    pub fn json(&self, args: &str) -> Vec<Value> {
        serde_json::from_str(&self.succeeds(&format!("{args} --json")).stdout).unwrap()
    }

    #[track_caller]
    fn piped(&self, input: &str, args: &str) -> String {
        let input = File::open(self.write("stdin", input).path("stdin")).unwrap();
        self.ends_with_status(Command::new(CART_TOOL).args(args.split(' ')).stdin(input), 0).stdout
    }
}

#[test]
fn versions_are_listed_and_counted() {
    let game = Game::new(REFLEX);
    assert_has(&game.succeeds("levels game").stdout, &["levels: 20", "version 2: Slow", "--param theme=cave|sky"]);
    assert_eq!(game.succeeds("levels count game").stdout, "100\n");
    assert_eq!(game.succeeds("levels count game --version 1").stdout, "20\n");
    let endless = "series.declare { { levels = enum.nat, play = print, generate = function() return 1 end } }";
    assert_eq!(Game::new(endless).succeeds("levels count game").stdout, "infinite\n");
}

#[test]
fn what_decode_prints_encodes_to_the_same_code() {
    let game = Game::new(REFLEX);
    let expected = json!({ "code": code(2, 7), "version": 2, "number": "7", "level": { "delay": 4, "theme": "sky" } });
    assert_eq!(game.json(&format!("levels decode game 7 {}", code(2, 7).to_lowercase())), [expected.clone(), expected]);
    let printed = game.succeeds("levels decode game 7 --version 1").stdout;
    assert_eq!(game.piped(&printed, "levels encode game - --version 1"), code(1, 7) + "\n");
    assert_eq!(game.succeeds("levels encode game {delay=4,theme='sky'}").stdout, code(2, 7) + "\n");
}

#[test]
fn generated_levels_follow_the_parameters_and_the_seed() {
    let game = Game::new(REFLEX);
    let codes = game.succeeds("levels generate game -n 20 -p Theme=SKY").stdout;
    assert!(codes.starts_with(&game.succeeds("levels generate game -n 5 -p theme=sky").stdout));
    assert_ne!(game.succeeds("levels generate game -n 20 -p theme=sky --seed 1").stdout, codes);
    let as_windows_saves_it = format!("\u{FEFF}{}\r\n", codes.replace('\n', "\r\n"));
    let decoded = game.piped(&as_windows_saves_it, "levels decode game -");
    assert_eq!(decoded.matches("\"sky\"").count(), 20);
}

#[test]
fn a_refusal_says_what_is_valid() {
    let game = Game::new(REFLEX);
    for (args, expected) in [
        ("decode game B7Z", &["B7Z", "has a mistake"][..]),
        ("decode game 100", &["99"]),
        ("decode game 90..100", &["90..100", "99"]),
        ("decode game 9..2", &["lower number"]),
        ("decode game a..b", &["such as 0..99"]),
        ("decode game", &["which levels?"]),
        ("decode game 1 -p theme=sky", &["--generate"]),
        ("count game --version 3", &["from 1 to 2"]),
        ("generate game -p mood=glad", &["mood", "theme"]),
        ("generate game -p theme=moon", &["moon", "cave", "sky"]),
        ("generate game -p theme", &["NAME=CHOICE"]),
        ("generate game -p theme=sky -p THEME=cave", &["twice"]),
        ("encode game {delay=51,theme='sky'}", &["delay", "1 to 50"]),
    ] {
        game.fails(&format!("levels {args}"), expected);
    }
    Game::new("os.wait(5)").fails("levels game", &["series.declare"]);
}

#[test]
fn the_number_of_levels_at_a_time_is_limited() {
    // The first level's error shows that the count was accepted.
    let game = Game::new("series.declare { { levels = enum.below(1 << 30), play = function() error('on') end } }");
    game.write("none.input", "");
    for (command, most) in
        [("score game --input none.input", MAX_LEVELS), ("levels sheet game -o a.png", MAX_SHEET_LEVELS)]
    {
        game.fails(&format!("{command} 1..{most}"), &["main.lua:1", "on"]);
        game.fails(&format!("{command} 0..{most}"), &[&format!("more than {most} levels")]);
        game.fails(&format!("{command} --generate {}", most + 1), &[&format!("more than {most} levels")]);
    }
}

#[test]
fn a_contact_sheet_shows_each_level_in_its_place() {
    let game = Game::new(REFLEX);
    let printed = game.succeeds("levels sheet game 0 1 3 --columns 2 -o sheet.png").stdout;
    assert!(printed.lines().eq([0, 1, 3].map(|number| code(2, number))));
    let mut reader = png::Decoder::new(Cursor::new(game.read("sheet.png"))).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut rgb).unwrap();
    let quarter =
        |(x, y): (u32, u32)| color(&rgb[3 * (info.height * y / 4 * info.width + info.width * x / 4) as usize..]);
    assert_eq!([(1, 1), (3, 1), (1, 3), (3, 3)].map(quarter), [0x804000, 0x0000FF, 0x0000FF, quarter((0, 0))]);
}

#[test]
fn changing_an_enumeration_fails_its_pins_even_with_update() {
    let game = Game::new(REFLEX);
    game.write("game/tests/idle.input", "frames 1");
    game.fails("test game", &["pins no level of version 1", "--update"]);
    assert_has(&game.succeeds("test game --update").stdout, &["updated  game/tests/levels.pins"]);
    let pins = game.text("game/tests/levels.pins");
    game.write("game/tests/levels.pins", format!("\u{FEFF}{}", pins.replace('\n', " \r\n"))).succeeds("test game");

    game.write("game/tests/levels.pins", &pins);
    for (old, new, version) in [("range(1, 10)", "range(2, 11)", 1), ("range(1, 50)", "range(1, 49)", 2)] {
        game.write("game/main.lua", REFLEX.replace(old, new));
        for command in ["test game", "test game --update"] {
            game.fails(command, &["levels.pins:", &format!("version {version} has changed"), "add a version"]);
        }
    }
    assert_eq!(game.text("game/tests/levels.pins"), pins);
    game.write("game/main.lua", "os.wait(5)").fails("test game --update", &["series.declare"]);
}

#[test]
fn a_new_version_adds_pins_and_keeps_the_old() {
    let game = Game::new(REFLEX);
    game.write("game/tests/idle.input", "frames 1").succeeds("test game --update");
    let pins = game.text("game/tests/levels.pins");
    let third =
        "  { levels = enum.nat, play = play, generate = function() return math.random(999) end },\n}\nseries.menu";
    game.write("game/main.lua", REFLEX.replace("}\nseries.menu", third));
    game.fails("test game", &["pins no level of version 3"]);
    game.succeeds("test game --update");
    game.succeeds("test game");
    assert_has(game.text("game/tests/levels.pins").strip_prefix(&pins).unwrap(), &[&format!("{} 0\n", code(3, 0))]);
}

#[test]
fn featured_and_starting_levels_are_checked_and_spelt_one_way() {
    let game = Game::new(REFLEX);
    let feature = |text: &str| game.write("game/cart.toml", format!("title = 'Test'\nfeatured = ['{text}']"));
    feature(&code(1, 19).to_lowercase()).succeeds("build game --level 99");
    let metadata = Cart::from_bytes(&game.read("game.cart")).unwrap().metadata;
    assert_eq!((metadata.featured, metadata.level), (vec![code(1, 19)], Some(code(2, 99))));
    assert_eq!(game.json("levels decode game")[0]["code"], code(1, 19));
    assert_eq!(game.json("levels decode game.cart")[0]["code"], code(2, 99));

    game.fails("build game --level 100", &["--level 100", "99"]);
    feature(&code(1, 20)).fails("build game", &["cart.toml:2:13", "19"]);
    feature("123").fails("build game", &["cart.toml:2:13", "starts with a letter"]);
    Game::new("os.wait(5)").fails("build game --level 1", &["series.declare"]);
}
