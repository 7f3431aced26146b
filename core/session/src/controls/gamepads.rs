//! Gamepads, which take the console's four pads in the order that they are connected.

use everett_console::PADS;

use super::{button_bit, directions};

/// The console's button for each of the [standard layout](https://www.w3.org/TR/gamepad/#remapping)'s. They go by
/// place, as in RetroArch: A is the right-hand one, whatever is printed on it.
const LAYOUT: [(u32, &str); 12] = [
    (0, "b"),
    (1, "a"),
    (2, "y"),
    (3, "x"),
    (4, "l"),
    (5, "r"),
    (8, "select"),
    (9, "start"),
    (12, "up"),
    (13, "down"),
    (14, "left"),
    (15, "right"),
];
const STICK_THRESHOLD: f32 = 0.5;

/// One connected gamepad, as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Gamepad {
    /// Any number that stays the same while it is connected.
    pub id: usize,
    /// A bit for each button that is down, numbered as in the W3C's standard layout.
    pub buttons: u32,
    /// The left stick, from -1 to 1, rightwards and downwards.
    pub stick: [f32; 2],
}

impl Gamepad {
    pub(super) fn pad_buttons(&self) -> u16 {
        let pressed = LAYOUT.iter().filter(|(index, _)| self.buttons >> index & 1 == 1);
        pressed.fold(directions(self.stick, STICK_THRESHOLD), |held, (_, name)| held | button_bit(name))
    }
}

/// A gamepad that leaves frees its slot, and the others keep theirs.
pub(super) fn assign(slots: &mut [Option<Gamepad>; PADS], connected: &[Gamepad]) {
    for slot in slots.iter_mut() {
        *slot = slot.and_then(|old| connected.iter().find(|gamepad| gamepad.id == old.id).copied());
    }
    for &gamepad in connected {
        if !slots.iter().flatten().any(|seated| seated.id == gamepad.id)
            && let Some(free) = slots.iter_mut().find(|slot| slot.is_none())
        {
            *free = Some(gamepad);
        }
    }
}
