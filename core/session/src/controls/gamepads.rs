//! Gamepads, which take the console's four pads in the order that they are connected.

use everett_console::{AXIS_MAX, PADS, Sticks};

use super::directions;

/// How far the left stick goes before it presses the cross.
const STICK_THRESHOLD: f32 = 0.5;
/// A stick is at rest within the first of these, since few come back to their very centre. It is at its edge past the
/// second, since few reach that.
const DEAD_ZONE: f32 = 0.2;
const FULL_REACH: f32 = 0.95;

/// One connected gamepad, as it is now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gamepad {
    /// Any number that stays the same while it is connected.
    pub id: usize,
    /// A bit for each button that is down, numbered as in the W3C's standard layout.
    pub buttons: u32,
    /// The left stick, from -1 to 1, rightwards and downwards.
    pub stick: [f32; 2],
    /// The right one.
    pub right_stick: [f32; 2],
}

impl Gamepad {
    /// The directions of the cross that its left stick presses.
    pub fn cross(&self) -> u16 {
        directions(self.stick, STICK_THRESHOLD)
    }

    /// Its sticks as the console takes them.
    pub fn sticks(&self) -> Sticks {
        bytemuck::cast([self.stick, self.right_stick].map(axes))
    }
}

/// The dead zone is round, so that it bends no direction.
pub(super) fn axes([x, y]: [f32; 2]) -> [i8; 2] {
    let reach = x.hypot(y);
    let share = ((reach - DEAD_ZONE) / (FULL_REACH - DEAD_ZONE)).clamp(0.0, 1.0);
    [x, y].map(|side| (side / reach * share * f32::from(AXIS_MAX)).round() as i8)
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
