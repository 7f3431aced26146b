//! The keyboard, sticks, the wheel and a random seed.

use everett_tests::carts;
use everett_tests::frontend::Frontend;
use libretro_rs::sys::*;

const ROLLBACK: i32 = 1;
const NETPLAY: i32 = 3;

fn echo() -> Frontend {
    let frontend = Frontend::playing(&carts::echo(), None);
    printed(&frontend, 1);
    frontend
}

fn printed(frontend: &Frontend, ticks: usize) -> String {
    frontend.host().log.clear();
    (0..ticks).for_each(|_| _ = frontend.run());
    Vec::from_iter(frontend.host().log.iter().map(|(_, line)| line.as_str())).join(", ")
}

fn tap(frontend: &Frontend, code: retro_key, character: char) {
    frontend.host().key(code, true, character);
    frontend.host().key(code, false, '\0');
}

#[test]
fn quick_taps_and_text_arrive_and_the_player_is_told_of_game_focus() {
    let frontend = echo();
    assert!(frontend.host().messages[0].contains("Game Focus"));
    tap(&frontend, retro_key_RETROK_x, 'ч');
    tap(&frontend, retro_key_RETROK_x, 'ч');
    tap(&frontend, retro_key_RETROK_RETURN, '\r');
    let expected = "down x, button a, up x, down x, button a, line чч, down enter, up x, up enter";
    assert_eq!(printed(&frontend, 9), expected);
}

#[test]
fn polling_has_every_key_and_lets_go_of_one_that_went_up_unreported() {
    let frontend = echo();
    frontend.host().inputs.extend((1..retro_key_RETROK_LAST).map(|code| ((0, RETRO_DEVICE_KEYBOARD, code), 1)));
    assert_eq!(printed(&frontend, 3).matches("down ").count(), everett_console::KEYS.len());
    frontend.host().inputs.clear();
    assert_eq!(printed(&frontend, 3).matches("up ").count(), everett_console::KEYS.len());
    frontend.host().inputs.insert((0, RETRO_DEVICE_KEYBOARD, retro_key_RETROK_KP_ENTER), 1);
    assert_eq!(printed(&frontend, 1), "down kpenter");
}

#[test]
fn text_is_not_lost_to_frames_that_are_taken_back() {
    let frontend = echo();
    frontend.host().state_context = Some(ROLLBACK);
    "aab".chars().for_each(|letter| tap(&frontend, letter.into(), letter));
    for _ in 0..9 {
        frontend.run();
        let state = frontend.state();
        printed(&frontend, 2);
        assert!(frontend.unserialize(&state));
    }
    tap(&frontend, retro_key_RETROK_RETURN, '\r');
    assert_eq!(printed(&frontend, 1), "line aab, down enter");
}

#[test]
fn netplay_gets_only_what_is_polled() {
    let frontend = echo();
    frontend.host().state_context = Some(NETPLAY);
    frontend.state();
    tap(&frontend, retro_key_RETROK_a, 'a');
    frontend.host().key(retro_key_RETROK_RETURN, true, '\r');
    assert_eq!(printed(&frontend, 5), "line , down enter");
    assert!(frontend.host().messages[1].contains("netplay carries no text"));
}

#[test]
fn sticks_are_declared_and_read_and_so_is_the_wheel() {
    let frontend = echo();
    assert_eq!(frontend.host().buttons.iter().filter(|button| button.1 == RETRO_DEVICE_ANALOG).count(), 16);
    frontend
        .host()
        .inputs
        .extend([(0, 16384), (2, 2000), (3, i16::MIN)].map(|(id, at)| ((0, RETRO_DEVICE_ANALOG, id), at)));
    frontend.host().inputs.insert((0, RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_WHEELDOWN), 1);
    assert_eq!(printed(&frontend, 1), "wheel -1, sticks 0.4 0.0 0.1 -1.0");
}

#[test]
fn each_launch_has_a_seed_and_cores_in_one_state_agree_on_the_next() {
    let launch = |state: Option<&[u8]>| {
        let frontend = Frontend::playing(&carts::echo(), None);
        let first = printed(&frontend, 1);
        assert!(state.is_none_or(|state| frontend.unserialize(state)));
        let state = frontend.state();
        frontend.reset();
        (first, state, printed(&frontend, 1))
    };
    let (first, state, after_reset) = launch(None);
    let (other_first, _, other_after_reset) = launch(Some(&state));
    assert!(first != other_first && first != after_reset && after_reset.starts_with("seed"));
    assert_eq!(after_reset, other_after_reset);
}
