use everett_session::Motion;
use everett_session::controls::{Controls, Gamepad, button_bit, legend};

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
fn a_gamepad_keeps_its_pad_when_another_leaves_and_the_next_takes_the_free_one() {
    let gamepad = |id, buttons, stick| Gamepad { id, buttons, stick };
    let mut controls = Controls::default();
    controls.set_gamepads(&[gamepad(7, 1 << 1, [-0.9, 0.3]), gamepad(3, 1 << 9, [0.0, 0.6])]);
    assert_eq!(controls.take().0.pads, [bits("a left"), bits("start down"), 0, 0]);
    assert!(!controls.set_gamepads(&[gamepad(3, 0, [0.0; 2])]));
    controls.set_gamepads(&[3, 8, 9, 10, 11].map(|id| gamepad(id, 0, [0.0; 2])));
    assert_eq!(controls.gamepad_ids(), [8, 3, 9, 10].map(Some));
}

#[test]
fn the_legend_names_keys_as_a_keyboard_does() {
    let rows = legend();
    assert_eq!(rows[0], ["Up", "up arrow", "I"]);
    assert_eq!(rows[11], ["Select", "right Shift", "9"]);
}
