//! The level menu, played with the pad and the mouse.

use everett_cart::Cart;
use everett_console::{Input, Key, Mouse, Status, Tuning};
use everett_levels::{Code, Series, Skill};

use crate::game;
use crate::player::{Player, holding};

/// The game, printing each level's code and score.
fn telling(ending: &str) -> Cart {
    let wrapper = "local function play(level) print(series.current()) local score = real_play(level)
        if score then print(table.unpack(score, 2)) end return score end local second";
    let main = include_str!("game.lua").replacen("function play", "function real_play", 1);
    everett_library::cart("Reflex", main.replacen("local second", wrapper, 1) + ending)
}

fn start(cart: &Cart) -> Player {
    let mut player = Player::with(cart, Tuning::default());
    player.idle(1);
    player
}

fn tap(player: &mut Player, buttons: &str) {
    for button in buttons.split_whitespace() {
        player.play(&[button, ""]);
    }
}

fn pointing(x: i16, y: i16, buttons: u8) -> Input {
    Input { mouse: Mouse { x, y, buttons }, ..Input::NONE }
}

/// Taps as a finger does, which is nowhere near until it touches.
fn touch(player: &mut Player, places: &[(i16, i16)]) {
    for &(x, y) in places {
        player.frame(pointing(x, y, 1)).frame(pointing(x, y, 0)).frame(pointing(x, y, 0));
    }
}

/// The middle of a list's row, counted from 0.
fn row(line: i16) -> (i16, i16) {
    (60, 60 + 19 * line)
}

fn with_mouse(ending: &str) -> Cart {
    let mut cart = telling(ending);
    cart.metadata.mouse = true;
    cart
}

fn codes_played(player: &Player) -> Vec<Code> {
    player.output.lines().filter_map(|line| line.parse().ok()).collect()
}

#[test]
fn the_same_level_and_input_give_the_same_play_wherever_it_starts() {
    let mut cart = telling("series.menu()");
    let inputs = ["a", "a", "", "a", "", "", "", ""].map(holding);
    let outcome = Series::open(&cart).unwrap().score(&"A05".parse().unwrap(), Skill::Replay(&inputs), 99).unwrap();
    let expected = outcome.score.unwrap().reals();
    let assert_plays_alike = |player: &mut Player| {
        inputs.iter().for_each(|&input| _ = player.frame(input));
        let found: Vec<f64> = player.output.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        assert_eq!(found[..3], expected[1..4]);
        assert!((found[3] - expected[4]).abs() < 1e-13);
    };

    (cart.metadata.featured, cart.metadata.seed) = (vec!["A05".into()], 99);
    let mut from_menu = start(&cart);
    tap(from_menu.idle(17), "down a");
    assert_plays_alike(&mut from_menu);

    cart.metadata.level = Some("a05".into());
    assert_plays_alike(&mut Player::with(&cart, Tuning::default()));
}

#[test]
fn the_generator_page_takes_parameters_and_a_version() {
    let cart = telling("series.menu()");
    let mut player = start(&cart);
    tap(&mut player, "a up right up left a select  a select  up left a select");
    let [first, second, third] = &codes_played(&player)[..] else { panic!("{}", player.output) };
    let level = Series::open(&cart).unwrap().decode(first).unwrap().to_string();
    assert!(level.contains("frames = 50") && level.contains("sky"), "{level}");
    assert!(first != second && third.version() == 1);
}

#[test]
fn a_code_can_be_typed_and_a_wrong_one_does_not_play() {
    let mut player = start(&telling("series.menu()"));
    tap(&mut player, "down a  a  up left left a  left left a start");
    assert_eq!(player.output, "");
    tap(&mut player, "b left a start");
    assert_eq!(player.output, "A05\n");
}

#[test]
fn a_finger_turns_a_setting_either_way_types_a_code_and_goes_back() {
    let cart = with_mouse("series.menu { back = true }");
    let version_played = |turns: &[(i16, i16)]| {
        let mut player = start(&cart);
        touch(&mut player, &[&[row(0)], turns, &[row(0)]].concat());
        codes_played(&player)[0].version()
    };
    assert_eq!([&[][..], &[row(2)], &[row(2), row(2)]].map(version_played), [2, 1, 2]);

    let mut player = start(&cart);
    let (key, hint) = (|place: i16| (29 + 27 * (place % 8), 110 + 32 * (place / 8)), |x| (x, 236));
    touch(&mut player, &[row(1), key(10), key(0), key(7), hint(100), key(5), hint(180)]);
    assert_eq!(player.output, "A05\n");

    let mut player = start(&cart);
    touch(&mut player, &[hint(120)]);
    assert_eq!(player.console.status(), &Status::Ended(None));
}

#[test]
fn a_long_list_is_dragged_or_wheeled_without_playing_a_level() {
    let mut cart = with_mouse("series.menu()");
    let codes = Vec::from_iter((0..12u32).map(|n| Code::new(2, n).unwrap()));
    cart.metadata.featured = codes.iter().map(Code::to_string).collect();
    let drag = [pointing(60, 150, 1), pointing(60, 112, 1), pointing(60, 112, 0)];
    for (inputs, first) in [(&drag[..], 2), (&[Input { wheel: -9, ..pointing(60, 150, 0) }], 3)] {
        let mut player = start(&cart);
        touch(&mut player, &[row(1)]);
        inputs.iter().for_each(|&input| _ = player.frame(input));
        touch(&mut player, &[row(0)]);
        assert_eq!(codes_played(&player), [codes[first].clone()]);
    }
}

#[test]
fn only_a_level_that_stands_alone_is_linked_and_until_its_result_is_left() {
    let mut cart = telling("series.play('A05') series.link('a05') os.write() series.link() os.wait(99)");
    cart.metadata.level = Some("A05".into());
    let mut player = start(&cart);
    let codes = |player: &Player| (player.console.level().is_some(), player.console.linked_level());
    assert_eq!(codes(&player), (true, Some("A05".into())));
    assert_eq!(codes(player.idle(99)), (false, Some("A05".into())));
    tap(&mut player, "a");
    assert_eq!(codes(&player), (true, None));
    let links = Vec::from_iter((0..30).filter_map(|_| player.idle(1).console.linked_level()));
    assert_eq!(links, ["A05"]);
}

#[test]
fn a_code_can_be_typed_on_a_keyboard_or_pasted() {
    let mut player = start(&telling("series.menu()"));
    let backspace = Input { keys: Key::named("backspace").into_iter().collect(), ..Input::NONE };
    let text = |text: &str| Input { text: text.into(), ..Input::NONE };
    player.frame(text("77"));
    tap(&mut player, "down a");
    player.frame(text(" a-o")).frame(text("x")).frame(backspace).frame(text("5"));
    tap(&mut player, "start");
    assert_eq!((player.output.as_str(), player.console.is_typing()), ("A05\n", false));
}

#[test]
fn a_bot_plays_with_the_keyboard_the_mouse_and_sticks() {
    let mut cart = everett_library::cart(
        "Devices",
        "series.declare { { levels = enum.range(1, 9), play = function()
           os.write()
           local keys, mouse, pad = os.read1('keyboard'), os.read1('mouse'), os.read1('controller')
           os.write()
           return keys.pressed.w and keys.text == 'é' and mouse.left and mouse.x == 7 and mouse.wheel == -1
             and pad.rx == -1 and os.read1('keyboard').w and os.read1('keyboard').text == ''
         end } }",
    );
    (cart.metadata.keyboard, cart.metadata.sticks, cart.metadata.mouse) = (true, true, true);
    let source = "os.write('keyboard', { w = true, text = 'é' }, 'mouse', { x = 7, left = true, wheel = -1 },
        'controller', { rx = -3 }) os.wait(9)";
    let (mut series, code) = (Series::open(&cart).unwrap(), "A05".parse().unwrap());
    let outcome = series.score(&code, Skill::Bot(&everett_levels::Bot::new("bot.lua", source)), 9).unwrap();
    assert_eq!(outcome.score, Some(everett_levels::Score::Boolean(true)));
    assert_eq!(series.score(&code, Skill::Replay(&outcome.inputs), 9).unwrap(), outcome);
}

#[test]
fn a_level_that_was_played_comes_up_for_practice() {
    let mut player = start(&telling("series.menu()"));
    tap(&mut player, "a a");
    tap(player.idle(20), "a");
    tap(player.idle(30), "a b up a a");
    let codes = codes_played(&player);
    assert!(codes.len() == 2 && codes[0] == codes[1], "{codes:?}");
}

#[test]
fn the_code_is_in_the_corner_during_play_unless_the_cart_says_not() {
    for (options, is_shown) in [("", true), ("{ caption = false }", false)] {
        let mut player = start(&game(&format!("series.menu({options})")));
        tap(&mut player, "a a");
        let picture = player.picture();
        assert_eq!((400..448).any(|x| picture.pixel(x, 246) != 0), is_shown);
    }
}

#[test]
fn b_leaves_the_menu_only_if_the_cart_allows() {
    for (options, status) in [("", Status::Running), ("{ back = true }", Status::Ended(None))] {
        let mut player = start(&game(&format!("series.menu({options})")));
        tap(&mut player, "b");
        assert_eq!(player.console.status(), &status);
    }
}

#[test]
fn the_menu_survives_random_buttons_with_no_late_frame() {
    let mut cart = game("series.menu()");
    cart.metadata.mouse = true;
    cart.metadata.featured = (0..12u32).map(|n| Code::new(2, n.pow(8)).unwrap().to_string()).collect();
    let (mut player, mut random) = (start(&cart), fastrand::Rng::with_seed(1));
    for _ in 0..5_000 {
        let pad = random.u16(..) & random.u16(..) & random.u16(..) & if random.u8(..) < 40 { !0 } else { !0b101 };
        let mouse = pointing(random.i16(0..448), random.i16(0..252), random.u8(..4) & random.u8(..));
        player.frame(Input { pads: [pad, 0, 0, 0], wheel: random.i8(-1..=1), ..mouse });
    }
    assert_eq!((player.console.status(), player.console.statistics().late_ticks), (&Status::Running, 0));
}
