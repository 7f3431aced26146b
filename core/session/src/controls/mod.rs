//! Turns what keys, pointers and gamepads do between two ticks into the console's input.

mod gamepads;
mod keys;

use std::collections::BTreeMap;

use everett_console::{BUTTONS, Input, Mouse, PADS};

pub use self::gamepads::Gamepad;
use self::keys::{FAST_KEY, PAD_KEYS, REWIND_KEY};
pub use self::keys::{Hotkey, legend};
use crate::Motion;

/// The devices after the pads: the mouse, and the two held keys that set the [`Motion`].
const MOUSE: usize = PADS;
const TRANSPORT: usize = PADS + 1;
const REWIND: u16 = 1;
const FAST: u16 = 2;

/// What holds buttons down.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Key(String),
    Pointer(i32),
}

/// All that the player holds. A button that goes down and up between two ticks still counts for a tick.
#[derive(Default)]
pub struct Controls {
    /// Where the mouse is, in the console's pixels.
    pub pointer: [i16; 2],
    /// The device and the buttons that each source holds.
    held: BTreeMap<Source, (usize, u16)>,
    /// Each device's buttons that went down since the last tick.
    tapped: [u16; TRANSPORT + 1],
    gamepads: [Option<Gamepad>; PADS],
}

impl Controls {
    /// Takes a key that went down, by its `KeyboardEvent.code`, and says whether it does anything while it is held.
    pub fn press(&mut self, code: &str) -> bool {
        let of_pads =
            |(name, keys): &(&str, [&str; 2])| Some((keys.iter().position(|&key| key == code)?, button_bit(name)));
        let binding = match code {
            REWIND_KEY => Some((TRANSPORT, REWIND)),
            FAST_KEY => Some((TRANSPORT, FAST)),
            _ => PAD_KEYS.iter().find_map(of_pads),
        };
        binding.map(|(device, buttons)| self.hold(Source::Key(code.into()), device, buttons)).is_some()
    }

    /// Takes a key that went up.
    pub fn release(&mut self, code: &str) {
        self.held.remove(&Source::Key(code.into()));
    }

    /// Has a mouse or a finger hold these of the console's [mouse buttons](everett_console::MOUSE_BUTTONS), as bits.
    pub fn hold_mouse(&mut self, pointer: i32, buttons: u8) {
        self.hold(Source::Pointer(pointer), MOUSE, buttons.into());
    }

    /// Has a finger hold these buttons of pad 1.
    pub fn hold_pad(&mut self, pointer: i32, buttons: u16) {
        self.hold(Source::Pointer(pointer), 0, buttons);
    }

    /// Has a mouse or a finger hold rewind.
    pub fn hold_rewind(&mut self, pointer: i32) {
        self.hold(Source::Pointer(pointer), TRANSPORT, REWIND);
    }

    /// Lets go of what a mouse or a finger holds.
    pub fn lift(&mut self, pointer: i32) {
        self.held.remove(&Source::Pointer(pointer));
    }

    /// Lets go of every key and pointer, for when the front end will not hear of them going up.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Takes all the gamepads that are connected, and says whether any holds a button.
    pub fn set_gamepads(&mut self, connected: &[Gamepad]) -> bool {
        gamepads::assign(&mut self.gamepads, connected);
        self.gamepads.iter().flatten().any(|gamepad| gamepad.pad_buttons() != 0)
    }

    /// The id of each pad's gamepad, to which its rumble goes.
    pub fn gamepad_ids(&self) -> [Option<usize>; PADS] {
        self.gamepads.map(|gamepad| Some(gamepad?.id))
    }

    /// The buttons of a pad that keys and fingers hold now.
    pub fn held_on_pad(&self, pad: usize) -> u16 {
        self.held.values().filter(|&&(device, _)| device == pad).fold(0, |all, (_, buttons)| all | buttons)
    }

    /// What counts for the next tick.
    pub fn take(&mut self) -> (Input, Motion) {
        let mut devices = std::mem::take(&mut self.tapped);
        self.held.values().for_each(|&(device, buttons)| devices[device] |= buttons);
        let pads = std::array::from_fn(|pad| devices[pad] | self.gamepads[pad].map_or(0, |it| it.pad_buttons()));
        let motion = match devices[TRANSPORT] {
            0 => Motion::Normal,
            FAST => Motion::Fast,
            _ => Motion::Rewind,
        };
        let [x, y] = self.pointer;
        (Input { pads, mouse: Mouse { x, y, buttons: devices[MOUSE] as u8 }, ..Input::NONE }, motion)
    }

    fn hold(&mut self, source: Source, device: usize, buttons: u16) {
        let before = self.held.insert(source, (device, buttons)).map_or(0, |(_, before)| before);
        self.tapped[device] |= buttons & !before;
    }
}

/// A button's bit in a pad, or 0 if there is none of that name.
pub fn button_bit(name: &str) -> u16 {
    BUTTONS.iter().position(|&button| button == name).map_or(0, |index| 1 << index)
}

/// The directions in which a stick or a thumb is further than `threshold` from the centre, as bits of a pad.
pub fn directions([x, y]: [f32; 2], threshold: f32) -> u16 {
    let ways = [(-x, "left"), (x, "right"), (-y, "up"), (y, "down")];
    ways.iter().filter(|(reach, _)| *reach > threshold).fold(0, |held, (_, name)| held | button_bit(name))
}
