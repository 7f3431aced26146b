use std::sync::Arc;

use everett_console::Input;
use everett_session::controls::{Cell, Controls, Gamepad, KeyUse, Modifiers, button_bit};
use everett_session::saves::Saves;
use everett_session::{Motion, Replay, Session, Start};

use crate::memory::Memory;
use crate::tick;

const CTRL: Modifiers = Modifiers { ctrl: true, alt: false, meta: false };

fn bits(names: &str) -> u16 {
    names.split(' ').map(button_bit).sum()
}

#[test]
fn a_tap_between_two_ticks_counts_for_one() {
    let mut controls = Controls::default();
    assert!(controls.press("KeyX") && controls.press("KeyI") && !controls.press("KeyY"));
    controls.release("KeyX");
    controls.hold_mouse(0, 2);
    controls.lift(0);
    let [first, second] = [(); 2].map(|()| controls.take().0);
    assert_eq!((first.pads, first.mouse.buttons), ([bits("a"), bits("up"), 0, 0], 2));
    assert_eq!((second.pads, second.mouse.buttons), ([0, bits("up"), 0, 0], 0));
}

#[test]
fn rewinding_wins_over_fast_forwarding_and_a_lost_focus_ends_both() {
    let mut controls = Controls::default();
    controls.press("KeyF");
    assert_eq!(controls.take().1, Motion::Fast);
    controls.press("KeyR");
    assert_eq!(controls.take().1, Motion::Rewind);
    controls.release_all();
    assert_eq!(controls.take().1, Motion::Normal);
}

#[test]
fn a_tap_just_after_a_rewind_reaches_the_game() {
    let mut controls = Controls::default();
    for key in ["KeyR", "KeyX"] {
        controls.press(key);
        controls.release(key);
    }
    let ticks = [(); 2].map(|()| controls.take()).map(|(input, motion)| (input.pads[0], motion));
    assert_eq!(ticks, [(0, Motion::Rewind), (bits("a"), Motion::Normal)]);
}

#[test]
fn a_gamepad_keeps_its_pad_when_another_leaves_and_the_next_takes_the_free_one() {
    let gamepad = |id, buttons, stick| Gamepad { id, buttons, stick, right_stick: [0.0; 2] };
    let mut controls = Controls::default();
    controls.set_gamepads(&[gamepad(7, 1 << 1, [-0.9, 0.3]), gamepad(3, 1 << 9, [0.0, 0.6])]);
    assert_eq!(controls.take().0.pads, [bits("a left"), bits("start down"), 0, 0]);
    assert!(!controls.set_gamepads(&[gamepad(3, 0, [0.0; 2])]));
    controls.set_gamepads(&[3, 8, 9, 10, 11].map(|id| gamepad(id, 0, [0.0; 2])));
    assert_eq!(controls.gamepad_ids(), [8, 3, 9, 10].map(Some));
}

/// A game with these settings, and controls that follow it.
fn game(main: &str, settings: impl FnOnce(&mut everett_cart::Metadata)) -> (Session, Controls) {
    let mut cart = everett_library::cart("Test", main);
    settings(&mut cart.metadata);
    let (session, mut controls) =
        (Session::new(cart.into(), Start::Replay(Replay::default())).unwrap(), Controls::default());
    controls.follow(&session);
    (session, controls)
}

fn play(session: &mut Session, controls: &mut Controls, ticks: usize) -> String {
    for _ in 0..ticks {
        let (input, motion) = controls.take();
        tick(session, input, motion);
        controls.follow(session);
    }
    String::from_utf8(std::mem::take(&mut session.printed)).unwrap().replace('\n', " ")
}

fn tap(controls: &mut Controls, code: &str, text: &str) {
    if controls.key_down(code, Modifiers::default(), false) == KeyUse::Typing {
        controls.type_text(text);
    }
    controls.release(code);
}

const EDITOR: &str = "local line = '' os.loop(function() local keys = os.read1('keyboard')
    line = (keys.pressed.backspace and line:sub(1, -2) or line) .. keys.text
    if keys.pressed.enter then print(line) line = '' end
    for _ = 1, SLOW or 0 do end end)";

#[test]
fn taps_inside_one_frame_all_count_and_keep_their_order_even_across_late_frames() {
    for slow in ["", "SLOW = 20000000 "] {
        let (mut session, mut controls) = game(&format!("{slow}{EDITOR}"), |it| it.keyboard = true);
        play(&mut session, &mut controls, 1);
        for (code, text) in [("KeyA", "a"), ("KeyA", "a"), ("KeyB", "b"), ("Backspace", ""), ("Backspace", "")] {
            tap(&mut controls, code, text);
        }
        [("KeyC", "c"), ("Enter", "\r"), ("KeyD", "d")]
            .into_iter()
            .for_each(|(code, text)| tap(&mut controls, code, text));
        controls.paste(&format!("{}\r\nz\n", "é".repeat(50)));
        tap(&mut controls, "Enter", "\r");
        assert_eq!(play(&mut session, &mut controls, 60), format!("ac d{} z ", "é".repeat(50)));
    }
}

#[test]
fn buttons_that_are_tapped_between_two_ticks_are_each_pressed_in_turn() {
    let mut controls = Controls::default();
    tap(&mut controls, "ArrowDown", "");
    (0..2).for_each(|_| tap(&mut controls, "KeyX", ""));
    assert_eq!([(); 5].map(|()| controls.take().0.pads[0]), [bits("down"), bits("a"), 0, bits("a"), 0]);
}

#[test]
fn fast_forwarding_types_once_and_a_lost_focus_lets_go_of_keys() {
    let main = "os.loop(function() local keys = os.read1('keyboard')
        if keys.text ~= '' or keys.released.w then print(keys.text .. tostring(keys.w)) end end)";
    let (mut session, mut controls) = game(main, |it| it.keyboard = true);
    assert_eq!(controls.key_down("KeyF", CTRL, false), KeyUse::Taken);
    controls.press("KeyW");
    controls.type_text("z");
    assert_eq!((play(&mut session, &mut controls, 1).as_str(), session.place()), ("ztrue ", 4));
    controls.release_all();
    assert_eq!(play(&mut session, &mut controls, 2), "false ");
}

#[test]
fn the_consoles_letters_need_ctrl_where_a_game_has_them() {
    let uses =
        |controls: &mut Controls| [Modifiers::default(), CTRL].map(|held| controls.key_down("KeyP", held, false));
    assert_eq!(uses(&mut Controls::default()), [KeyUse::Shortcut, KeyUse::Ignored]);
    assert_eq!(uses(&mut game("", |it| it.keyboard = true).1), [KeyUse::Typing, KeyUse::Shortcut]);
    let bound = |it: &mut everett_cart::Metadata| it.keys = vec![[("a".into(), vec!["p".into()])].into()];
    assert_eq!(uses(&mut game("", bound).1), [KeyUse::Taken, KeyUse::Shortcut]);
    assert_eq!(game("", |it| it.keyboard = true).1.key_down("F2", Modifiers::default(), false), KeyUse::Shortcut);
}

#[test]
fn in_a_text_field_letters_press_no_buttons() {
    let main = "repeat os.write() until os.read1('controller').a
        os.loop(function() local keys, pressed = os.typing(), os.read1('controller').pressed
          if keys.text ~= '' or pressed.start then print(keys.text, pressed.b or pressed.select) end end)";
    let (mut session, mut controls) = game(main, |_| {});
    controls.press("KeyX");
    play(&mut session, &mut controls, 3);
    assert_eq!(controls.key_down("KeyX", Modifiers::default(), true), KeyUse::Taken);
    [("ShiftRight", ""), ("KeyZ", "Z"), ("KeyR", "R"), ("Enter", "")]
        .into_iter()
        .for_each(|it| tap(&mut controls, it.0, it.1));
    assert_eq!(play(&mut session, &mut controls, 3), "ZR\tfalse \tfalse ");
}

#[test]
fn every_key_has_a_code() {
    let mut controls = game("", |it| it.keyboard = true).1;
    let words = "Space Enter Escape Tab Backspace ArrowUp ArrowDown ArrowLeft ArrowRight ShiftLeft ShiftRight \
        ControlLeft ControlRight AltLeft AltRight Insert Delete Home End PageUp PageDown Minus Equal BracketLeft \
        BracketRight Backslash Semicolon Quote Backquote Comma Period Slash NumpadAdd NumpadSubtract NumpadMultiply \
        NumpadDivide NumpadDecimal NumpadEnter IntlBackslash";
    let digits = (0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]);
    let codes =
        ('A'..='Z').map(|letter| format!("Key{letter}")).chain(digits).chain(words.split(' ').map(String::from));
    codes.for_each(|code| _ = controls.press(&code));
    assert_eq!(controls.held().keys.iter().count(), everett_console::KEYS.len());
}

#[test]
fn sticks_have_a_round_dead_zone_and_keys_can_aim() {
    let mut controls = game("", |it| it.sticks = true).1;
    controls.set_gamepads(&[Gamepad { stick: [0.1, -0.15], right_stick: [0.0, 0.572], ..Gamepad::default() }]);
    controls.press("KeyJ");
    assert_eq!(controls.take().0.sticks[0], [0, 0, -127, 63]);
    controls.set_gamepads(&[Gamepad { stick: [-1.0, 1.0], right_stick: [f32::NAN; 2], ..Gamepad::default() }]);
    controls.release("KeyJ");
    assert_eq!(controls.take().0.sticks[0], [-90, 90, 0, 0]);
}

#[test]
fn fractions_of_a_notch_add_up() {
    let mut controls = Controls::default();
    let turns = [0.6, 0.6, -2.0, 0.0].map(|notches| {
        controls.scroll(notches);
        controls.take().0.wheel
    });
    assert_eq!(turns, [0, 1, -2, 0]);
}

#[test]
fn a_players_keys_go_over_the_games_and_are_kept() {
    let wasd = |it: &mut everett_cart::Metadata| {
        let keys = [("up", "w"), ("left", "a"), ("down", "s"), ("right", "d")];
        it.keys = vec![keys.map(|(button, key)| (button.into(), vec![key.into()])).into()];
    };
    let legend =
        |controls: &Controls| String::from_iter(controls.legend().iter().map(|(name, keys)| format!("{name}={keys} ")));
    let main = "local pad = os.read1('controller') print(pad.a, pad.b, pad.x, pad.l, pad.r, pad.start, pad.select)";
    let mut controls = game(main, wasd).1;
    assert_eq!(legend(&controls), "dpad=WASD a=X b=Z start=Enter l=Q select=RShift ");

    controls.rebind(Some(Cell { row: 4, column: 0 }));
    controls.press("KeyZ");
    controls.rebind(Some(Cell { row: 4, column: 2 }));
    controls.set_gamepads(&[Gamepad { buttons: 1, ..Gamepad::default() }]);
    let (choices, mut later) = (controls.take_choices().unwrap(), game(main, wasd).1);
    later.restore_choices(&choices);
    later.learn_label("KeyZ", "y");
    later.learn_label("KeyX", "ч");
    assert!(legend(&later).starts_with("dpad=WASD a=Y b=X "), "{}", legend(&later));
    later.press("KeyX");
    assert_eq!(later.take().0.pads[0], bits("b"));
    later.release("KeyX");
    later.set_gamepads(&[Gamepad { buttons: 1, ..Gamepad::default() }]);
    assert_eq!((later.take().0.pads[0], later.take_choices()), (bits("a"), None));

    for damaged in ["", "{", r#"{"keys":[{"a":["what"]},{},{},{},{"a":[]}],"gamepad":{"a":200,"aim_up":1}}"#] {
        later.restore_choices(damaged);
        assert_eq!(later.table()[4].cells[2], "right");
    }
}

#[test]
fn each_launch_and_restart_has_a_seed_that_its_recording_keeps() {
    let mut cart = everett_library::cart("Test", "print(math.random(1 << 40)) os.wait(99)");
    cart.metadata.random_seed = true;
    let cart = Arc::new(cart);
    let first_line = |session: &mut Session| play(session, &mut Controls::default(), 3);
    let launch = |entropy| {
        let saves = Saves::new(Memory::default());
        Session::with_entropy(cart.clone(), Start::PowerOn(saves.into()), entropy).unwrap()
    };
    let (mut one, mut other) = (launch(1), launch(2));
    let line = first_line(&mut one);
    assert_ne!(line, first_line(&mut other));

    let from_state = everett_session::History::of(&one.save_state().unwrap()).unwrap().replay;
    for replay in [one.whole_recording().unwrap().replay, from_state] {
        let replay = replay.to_string().parse().unwrap();
        assert_eq!(first_line(&mut Session::new(cart.clone(), Start::Replay(replay)).unwrap()), line);
    }
    one.restart().unwrap();
    tick(&mut one, Input::NONE, Motion::Normal);
    assert_ne!(first_line(&mut one), line);
}

#[test]
fn the_legend_has_only_the_buttons_that_the_game_reads() {
    for (main, wanted) in [
        ("local mouse = os.read1('mouse') if mouse.left then gfx.rect(mouse.x, mouse.y, 1, 1) end", ""),
        ("local p = os.read1('controller') hero.x = hero.x + p.dx if hero.y < 0 and c.r > 9 then end", "dpad"),
        ("local p = os.read1('controller') fire(p.x)", "x"),
        ("fire(os.read1('controller').y, os.read('controller')[2].l, enemies[2].x)", "y l"),
        ("for _, it in ipairs(os.read 'controller') do jump(it.b) end", "b"),
        ("f(os.read1('controller')) function f(it) if it.a or not self.it.r then end end", "a r"),
        ("f(os.read1('controller')) function f(myPad) return myPad.pressed.select, myPad.y end", "y select"),
        ("local pad = os.read1('controller') for name in ('x start'):gmatch '%S+' do f(pad[name]) end", "start x"),
        ("local pad = os.read1('controller') for name in pairs { l = 1 } do f(pad.pressed[name]) end", "l"),
        ("f(os.read1('controller')) gfx.text('{b} back, or y', 0, 0, 0, { markup = true })", "b"),
    ] {
        assert_eq!(game(&format!("function unused() {main} end"), |_| {}).1.in_use().join(" "), wanted, "{main}");
    }
    assert_eq!(game("require('menu').pressed('l')", |_| {}).1.in_use().join(" "), "dpad a b start l");
}

#[test]
fn player_2_is_in_the_legend_only_if_the_game_itself_reads_the_list_of_pads() {
    let second = |main| game(main, |_| {}).1.second_legend();
    assert_eq!(second("return os.read('controller')[2].dy"), [("dpad", "IJKL".into())]);
    assert_eq!(second("require 'menu' return os.read1('controller').dy"), []);
}

#[test]
fn start_is_in_the_legend_once_the_console_offers_to_play_again() {
    let (mut session, mut controls) = game("os.write()", |_| {});
    assert!(controls.in_use().is_empty());
    (0..3).for_each(|_| _ = tick(&mut session, Input::NONE, Motion::Normal));
    controls.follow(&session);
    assert_eq!(controls.in_use(), ["start"]);
}
