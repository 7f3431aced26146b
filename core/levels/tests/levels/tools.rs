//! What tools ask of a series.

use everett_console::Input;
use everett_levels::limits::{MAX_CALLBACK_FRAMES, MAX_LEVEL_BYTES};
use everett_levels::{Bot, Code, Error, Progress, Score, Series, Skill};
use everett_video::{Picture, SoftwareRenderer};

use crate::game;
use crate::player::holding;

fn open() -> Series {
    Series::open(&game("series.menu()")).unwrap()
}

fn with_levels(levels: &str) -> Series {
    Series::open(&everett_library::cart("Test", format!("series.declare {{ {{ levels = {levels}, play = print }} }}")))
        .unwrap()
}

fn code(version: u32, number: u32) -> Code {
    Code::new(version, number).unwrap()
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_series_lists_its_versions_counts_and_parameters() {
    let series = open();
    let [first, second] = series.versions() else { panic!("two versions") };
    assert_eq!((first.number, &first.count, first.parameters.len()), (1, &Some(100u32.into()), 0));
    assert_eq!((second, &*second.name, &second.count), (series.latest(), "Deluxe", &None));
    let parameters = second.parameters.iter().map(|it| format!("{}={}", it.name, it.choices.join("/")));
    assert_eq!(Vec::from_iter(parameters), ["theme=cave/sky", "length=10/50"]);
}

#[test]
fn a_cart_that_does_not_declare_a_series_at_once_has_none() {
    for main in ["", "while true do os.write() end", "os.write() series.declare {}"] {
        assert_eq!(Series::open(&everett_library::cart("Test", main)).err(), Some(Error::NoSeries));
    }
    assert_says(Series::open(&everett_library::cart("Test", "error('broken')")).map(drop), "main.lua:1: broken");
}

#[test]
fn a_level_is_written_as_lua_that_reads_back_and_as_json() {
    let level = r#"{ list = { 1, -2.5, 1e300, false, {} }, ["end"] = "a\"\\\n\u{1}é\xff", "#.to_owned()
        + r#"[3] = enum.big("-99999999999999999999") }"#;
    let mut series = with_levels(&format!("enum.of {{ false, {level}, {{ 1/0, -1/0, math.mininteger }} }}"));
    let decoded = series.decode(&code(1, 1)).unwrap();
    assert_eq!(decoded.to_string(), level);
    let json = r#"{"list":[1,-2.5,1e+300,false,[]],"end":"a\"\\\n\u0001é�","3":"-99999999999999999999"}"#;
    assert_eq!(serde_json::to_value(&decoded).unwrap(), serde_json::from_str::<serde_json::Value>(json).unwrap());
    for number in 0..3 {
        let text = series.decode(&code(1, number)).unwrap().to_string();
        for file in [format!("\u{FEFF}-- mine\r\nreturn {text}\r\n"), text] {
            assert_eq!(series.encode(1, &file), Ok(code(1, number)));
        }
    }
}

#[test]
fn a_level_that_is_not_plain_data_or_past_the_limits_is_an_error() {
    let decode = |level: &str| {
        with_levels(&format!("enum.map(enum.below(1), function() {level} end, print)")).decode(&code(1, 0))
    };
    assert_says(decode("return { print }"), "holds a function");
    assert_says(decode("local t = {} t[1] = t return t"), "contains itself");
    let sized = |extra| {
        format!(
            "local t, s = {{}}, ('x'):rep({MAX_LEVEL_BYTES} // 256 - 16)
            for i = 1, 255 do t[i] = s end t[256] = s:sub(9 - {extra}) return t"
        )
    };
    assert!(decode(&sized(0)).is_ok());
    assert_says(decode(&sized(1)), "is over 16777216 bytes");
    assert!(decode(&format!("os.wait({MAX_CALLBACK_FRAMES} - 1) return 1")).is_ok());
    assert_says(decode(&format!("os.wait({MAX_CALLBACK_FRAMES}) return 1")), "blocked for 600 frames");
}

#[test]
fn a_generator_gives_the_same_level_for_the_same_seed() {
    let mut series = open();
    let [first, other, again] =
        [u64::MAX, 2, u64::MAX].map(|seed| series.generate(2, &[("Length", "50")], seed).unwrap());
    assert!(first == again && first != other);
    assert!(series.decode(&first).unwrap().to_string().ends_with(r#"theme = "cave" }"#));
    assert!(series.decode(&first).unwrap().to_string().starts_with("{ frames = 50, "));
}

#[test]
fn what_a_user_gets_wrong_is_told_what_is_valid() {
    let mut series = open();
    assert_eq!([series.find(" 99 ", 1), series.find("ao5", 2)], [Ok(code(1, 99)), Ok(code(1, 0))]);
    assert_says(series.find("100", 1), "version 1 has no level 100: they go from 0 to 99");
    assert_says(series.find("A06", 1), "has a mistake");
    assert_says(series.find("0", 3), "this game has 1 to 2");
    assert_says(series.generate(2, &[("theme", "sea")], 0), r#"must be "cave" or "sky""#);
    assert_says(series.encode(1, "{ frames = 1 }"), "level.frames is 1");
    assert_says(series.encode(1, "{ frames = "), "not a Lua expression");
    assert_says(series.score(&code(1, 100), Skill::Replay(&[]), 9), "has no level 100");
}

#[test]
fn a_play_ends_with_a_score_is_given_up_or_runs_out_of_frames() {
    let mut series = open();
    let tap = ["", "a", ""].map(holding);
    let outcome = series.score(&code(1, 5), Skill::Replay(&tap), 12).unwrap();
    assert!(outcome.ended && outcome.inputs.len() == 12);
    assert!(outcome.score.unwrap().to_string().starts_with("{ true, 101, "));
    let cut_short = series.score(&code(1, 5), Skill::Replay(&tap), 11).unwrap();
    assert_eq!((cut_short.ended, cut_short.score), (false, None));
    let given_up = series.score(&code(1, 5), Skill::Replay(&["", "select"].map(holding)), 12).unwrap();
    assert_eq!((given_up.ended, given_up.score, given_up.inputs.len()), (true, None, 2));
}

#[test]
fn a_play_has_a_picture_when_asked() {
    let mut series = open();
    let mut play = series.start(&code(1, 5), None);
    assert_eq!(play.step(Input::default()), Ok(Progress::Playing));
    let mut picture = Picture::new();
    SoftwareRenderer::new().render(&play.frame(), &mut picture);
    assert_eq!([picture.pixel(0, 0), picture.pixel(1, 0)], [0, 0xFF_0000]);
}

#[test]
fn a_bots_inputs_replay_to_the_same_score() {
    let source = "local level, version = ... assert(version == 1) level.frames, math = 0, { random = math.random }
        while true do
          os.write('controller', { a = os.read1('go'), dx = math.random(-1, 1), dy = enum.int:random(3) })
          os.wait(math.random(0, 3))
        end";
    let (mut series, bot) = (open(), Bot::new("bot.lua", source));
    let mut presses = 0.0;
    for number in 0..100 {
        let outcome = series.score(&code(1, number), Skill::Bot(&bot), 600).unwrap();
        assert_eq!(series.score(&code(1, number), Skill::Replay(&outcome.inputs), 600).as_ref(), Ok(&outcome));
        presses += outcome.score.as_ref().map(Score::reals).unwrap()[1] % 100.0;
    }
    assert!(presses > 100.0);
}

#[test]
fn a_bots_buttons_stay_held_until_it_writes_again_or_returns() {
    let bot =
        Bot::new("bot.lua", "\u{FEFF}os.write('controller', { dx = -3, b = true, a = false }) os.write() os.wait(2)");
    let outcome = open().score(&code(1, 0), Skill::Bot(&bot), 600).unwrap();
    assert_eq!(outcome.inputs, ["", "left b", "left b", "left b", "left b", "", ""].map(holding));
}

#[test]
fn a_bot_that_looks_nearby_leaves_no_grid_behind() {
    let main = "series.declare { { levels = enum.below(1), play = function()
          local thing = { x = 0, y = 0 }
          os.write('k', thing) thing.x = 50
          return #os.near('k', 50, 0, 1) == 1 and os.read1('controller').a
        end } } series.menu()";
    let bot = Bot::new("bot.lua", "while true do os.write('controller', { a = #os.near('k', 0, 0, 1) == 1 }) end");
    let outcome =
        Series::open(&everett_library::cart("Near", main)).unwrap().score(&code(1, 0), Skill::Bot(&bot), 9).unwrap();
    assert_eq!(outcome.score, Some(Score::Boolean(true)));
}

#[test]
fn a_bot_may_only_look() {
    let cases = [
        ("os.thread(print)", "bot.lua:1: a bot may only look and write \"controller\", not call os.thread"),
        ("gfx.clear(1)", "not call gfx.clear"),
        ("os.write('done', 1)", "not write other keys"),
        ("series.play('A05')", "not play or record a level"),
        ("os.write('controller', { jump = true })", "but no 'jump'"),
        ("local = 1", "bot.lua:1:"),
    ];
    let mut series = open();
    for (source, words) in cases {
        assert_says(series.score(&code(1, 0), Skill::Bot(&Bot::new("bot.lua", source)), 9), words);
    }
}

#[test]
fn a_bot_that_never_blocks_is_stopped() {
    let bot = Bot::new("bot.lua", "while true do collectgarbage() local _ = enum.pow(2, 65000) end");
    assert_says(open().score(&code(1, 0), Skill::Bot(&bot), 9), "bot.lua:1: the bot's turn does not end");
}

#[test]
fn the_manuals_bot_wins_the_manuals_game() {
    let page = std::fs::read_to_string("../../docs/levels.md").unwrap();
    let sample = |fence: &str, words: &str| {
        page.split(fence).skip(1).filter_map(|rest| rest.split("```").next()).find(|code| code.contains(words)).unwrap()
    };
    let mut series = Series::open(&everett_library::cart("Manual", sample("```lua\n", "series.menu()"))).unwrap();
    let bot = Bot::new("bot.lua", sample("```lua bot\n", "controller"));
    let code = series.generate(1, &[("difficulty", "hard")], 1).unwrap();
    assert_eq!(series.score(&code, Skill::Bot(&bot), 600).unwrap().score.unwrap().to_string(), "{ true, 3 }");
}

#[test]
fn what_a_play_prints_does_not_reach_the_next() {
    let mut series = with_levels("enum.below(9)");
    series.score(&code(1, 7), Skill::Replay(&[]), 9).unwrap();
    let mut play = series.start(&code(1, 8), None);
    assert_eq!(play.step(Input::default()), Ok(Progress::Ended(None)));
    assert_eq!(play.take_printed(), b"8\n");
}
