//! The keyboard, sticks, the wheel and the launch's seed.

use everett_console::{Event, Input, Key, SavedState, Status, Tuning};

use crate::player::{Player, assert_reports, cart, holding, one_line};
use crate::raw_state as raw;

fn with_devices(main: &str) -> Player {
    let mut cart = cart(main);
    (cart.metadata.keyboard, cart.metadata.sticks, cart.metadata.mouse) = (true, true, true);
    Player::with(&cart, Tuning::default())
}

fn typing(keys: &str, text: &str) -> Input {
    let keys = keys.split_whitespace().map(|name| Key::named(name).unwrap()).collect();
    Input { keys, text: text.into(), ..Input::NONE }
}

fn printed(mut player: Player, inputs: &[Input]) -> String {
    inputs.iter().for_each(|&input| _ = player.frame(input));
    one_line(&player.output)
}

const SHOW: &str =
    "local function show(keys) print(keys.w, keys.pressed.w, keys.released.w, '[' .. keys.text .. ']') end ";

#[test]
fn a_key_is_pressed_held_and_released_and_text_lasts_a_frame() {
    let player = with_devices(&format!("{SHOW} os.loop(function() show(os.read1('keyboard')) end)"));
    let inputs = [typing("w", "ц"), typing("w 1", ""), typing("", "ê\n"), typing("", "")];
    let expected = "true true false [ц] | true false false [] | false false true [ê] | false false false []";
    assert_eq!(printed(player, &inputs), expected);
}

#[test]
fn the_last_key_repeats() {
    let player =
        with_devices("os.loop(function() if os.read1('keyboard').repeated.backspace then print(os.frame()) end end)");
    assert_eq!(printed(player, &[typing("backspace", ""); 31]), "0 | 24 | 27 | 30");
}

#[test]
fn what_is_typed_reaches_exactly_one_world_and_a_suspended_frame_keeps_its_own() {
    let main = "os.run(function() show(os.read1('keyboard')) os.write() show(os.read1('keyboard')) end)
        os.loop(function() show(os.read1('keyboard')) end)";
    let inputs = [typing("w", "1"), typing("", "2"), typing("w", "3"), typing("w", "4")];
    let expected = "true false false [] | false false true [2] | true true false [1] | true true false [34]";
    assert_eq!(printed(with_devices(&format!("{SHOW} {main}")), &inputs), expected);
}

#[test]
fn a_misspelt_key_and_a_missing_stick_are_errors() {
    assert_reports(&with_devices("print(os.read1('keyboard').pressed.spaec)").report(), 1, "did you mean 'space'?");
    assert_reports(&with_devices("os.write('keyboard', 1)").report(), 1, "can only be read");
    assert_reports(&Player::new("print(os.read1('controller').lx)").report(), 1, "sticks = true");
}

#[test]
fn a_pad_game_gets_the_keyboard_only_while_it_takes_text() {
    let main = "os.write('keyboard', 7) print(os.read1('keyboard'))
        for _ = 1, 2 do print('[' .. os.typing().text .. ']') os.write() end os.wait(9)";
    let mut player = Player::new(main);
    let wanted = ["a", "b", "c", "d"].map(|text| player.frame(typing("a", text)).console.is_typing());
    assert_eq!((wanted, one_line(&player.output).as_str()), ([false, true, true, false], "7 | [] | [c]"));
    assert_eq!(player.console.visible_input(Input { wheel: 1, sticks: [[9; 4]; 4], ..typing("a", "b") }), Input::NONE);
}

#[test]
fn sticks_go_from_minus_one_to_one_and_the_left_follows_the_cross() {
    let player = with_devices(
        "os.loop(function() local pad = os.read1('controller')
           print(pad.lx, pad.ly, pad.rx * 127, pad.ry, os.read1('mouse').wheel) end)",
    );
    let tilted = |axes| Input { sticks: [axes, [0; 4], [0; 4], [0; 4]], wheel: -2, ..holding("left down") };
    let inputs = [tilted([127, 0, 5, -128]), tilted([0, 0, 0, 127]).held()];
    assert_eq!(printed(player, &inputs), "1.0 0.0 5.0 -1.0 -2 | -1.0 1.0 0.0 1.0 0");
}

#[test]
fn the_journal_has_the_documented_bytes() {
    let mut player = with_devices("os.wait(99)");
    player.console.set_seed(0x0102);
    let input = Input { wheel: -1, sticks: [[0; 4], [0, 0, 3, -3], [0; 4], [0; 4]], ..typing("c", "é") };
    let state = player.idle(2).frame(input).frame(input.held()).frame(holding("b")).state();
    let seed = [0x5C, 0x03, 2, 1, 0, 0, 0, 0, 0, 0];
    let first = [0x20, 2, 0x01, 2, 0xC3, 0xA9, 0x02, 0xFF, 0x07, 3, 0xFD];
    let last = [0x0C, 0x20, 0x5C, 0x00, 2, 0x07, 0, 0];
    assert_eq!(state[raw::journal(&state)], [&seed[..], &first, &last].concat());
    let events = SavedState::parse(&state).unwrap().journal().unwrap().events;
    assert_eq!(events, [(0, Event::Seed(0x0102)), (2, Event::Input(input)), (4, Event::Input(holding("b")))]);
}

#[test]
fn the_journal_gives_back_any_input() {
    let (mut player, mut random) = (with_devices("os.wait(999)"), fastrand::Rng::with_seed(3));
    let mut inputs = Vec::from_iter((0..200).map(|_| Input::noise(|| random.u64(..))));
    for input in &mut inputs {
        player.frame(*input);
        *input = player.console.visible_input(*input);
        (input.pads, input.mouse.buttons) = (input.pads.map(|pad| pad & 0xFFF), input.mouse.buttons & 7);
    }
    let events = SavedState::parse(&player.state()).unwrap().journal().unwrap().events;
    assert_eq!(events, Vec::from_iter((0..).zip(inputs.into_iter().map(Event::Input))));
}

fn first_number(main: &str, seed: Option<u64>) -> String {
    let mut cart = cart(&format!("{main} print(math.random(1000000))"));
    cart.metadata.random_seed = true;
    let mut player = Player::with(&cart, Tuning::default());
    seed.into_iter().for_each(|seed| player.console.set_seed(seed));
    player.printed()
}

#[test]
fn each_seed_is_another_game_even_after_seeding_from_the_clock() {
    for main in ["", "math.randomseed(os.time())", "math.randomseed(math.floor(os.clock() * 1000))"] {
        assert_eq!(first_number(main, None), first_number(main, Some(0)));
        assert_ne!(first_number(main, Some(1)), first_number(main, Some(2)), "{main}");
    }
    for main in ["math.randomseed(0)", "math.randomseed(os.time()) math.randomseed(5)"] {
        assert_eq!(first_number(main, Some(1)), first_number(main, Some(2)), "{main}");
    }
}

#[test]
fn playing_again_is_another_game_and_a_late_seed_is_ignored() {
    let mut player = Player::new("print(math.random(1000000))");
    player.console.set_seed(7);
    player.idle(1).console.set_seed(8);
    player.play(&["", "start"]);
    let numbers: Vec<&str> = player.output.lines().collect();
    assert!(numbers.len() == 2 && numbers[0] != numbers[1], "{numbers:?}");
    assert_eq!((player.console.seed(), player.console.status()), (Some(7), &Status::Ended(None)));
}
