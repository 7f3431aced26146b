//! From libretro's devices to the console's pads and mouse, and rumble the other way.

use std::ffi::CStr;

use everett_console::{BUTTONS, Console, Input, Mouse, PADS, Rumble};
use everett_session::controls::Gamepad;
use everett_video::{HEIGHT, WIDTH};
use libretro_rs::sys::*;

use crate::ffi::Frontend;

/// In the order of both the console's bits and libretro's ids.
pub const BUTTON_LABELS: [&CStr; BUTTONS.len()] =
    [c"B", c"Y", c"Select", c"Start", c"Up", c"Down", c"Left", c"Right", c"A", c"X", c"L", c"R"];

/// libretro's ids, in the order of the console's bits.
pub const MOUSE_BUTTONS: [(u32, &CStr); everett_console::MOUSE_BUTTONS.len()] = [
    (RETRO_DEVICE_ID_MOUSE_LEFT, c"Left click"),
    (RETRO_DEVICE_ID_MOUSE_RIGHT, c"Right click"),
    (RETRO_DEVICE_ID_MOUSE_MIDDLE, c"Middle click"),
];

/// libretro's index and id of each axis, in the console's order.
pub const AXES: [(u32, u32, &CStr); everett_console::AXES.len()] = [
    (RETRO_DEVICE_INDEX_ANALOG_LEFT, RETRO_DEVICE_ID_ANALOG_X, c"Left stick X"),
    (RETRO_DEVICE_INDEX_ANALOG_LEFT, RETRO_DEVICE_ID_ANALOG_Y, c"Left stick Y"),
    (RETRO_DEVICE_INDEX_ANALOG_RIGHT, RETRO_DEVICE_ID_ANALOG_X, c"Right stick X"),
    (RETRO_DEVICE_INDEX_ANALOG_RIGHT, RETRO_DEVICE_ID_ANALOG_Y, c"Right stick Y"),
];

/// The console has one mouse, which is the first player's.
pub const MOUSE_PORT: usize = 0;

/// A pointer's coordinates run from minus this to plus this across the picture.
const POINTER_EDGE: i32 = 0x7FFF;

/// Which ports have a pad in them. Any device counts as one but the keyboard, whose bits netplay would give as buttons.
#[derive(Clone, Copy)]
pub struct Ports([bool; PADS]);

impl Ports {
    pub const PADS: Ports = Ports([true; PADS]);

    pub fn plug(&mut self, port: u32, device: u32) {
        if let Some(is_plugged) = self.0.get_mut(port as usize) {
            *is_plugged = !matches!(device & RETRO_DEVICE_MASK, RETRO_DEVICE_NONE | RETRO_DEVICE_KEYBOARD);
        }
    }

    /// Reads the pads, and the sticks and the mouse if the cart has them.
    pub fn read(self, frontend: &Frontend, console: &Console) -> Input {
        let mut input = Input::NONE;
        for port in (0..PADS).filter(|&port| self.0[port]) {
            input.pads[port] = read_pad(frontend, port);
            if console.metadata().sticks {
                let [lx, ly, rx, ry] = AXES.map(|(index, id, _)| f32::from(frontend.axis(port, index, id)) / 32767.0);
                let gamepad = Gamepad { stick: [lx, ly], right_stick: [rx, ry], ..Gamepad::default() };
                input.pads[port] |= gamepad.cross();
                input.sticks[port] = gamepad.sticks();
            }
        }
        if console.metadata().mouse {
            let has_turned = |id| i8::from(frontend.input(MOUSE_PORT, RETRO_DEVICE_MOUSE, id) != 0);
            input.mouse = read_mouse(frontend, console.mouse());
            input.wheel = has_turned(RETRO_DEVICE_ID_MOUSE_WHEELUP) - has_turned(RETRO_DEVICE_ID_MOUSE_WHEELDOWN);
        }
        input
    }
}

fn read_pad(frontend: &Frontend, port: usize) -> u16 {
    let read = |id| frontend.input(port, RETRO_DEVICE_JOYPAD, id);
    if frontend.has_bitmasks() {
        read(RETRO_DEVICE_ID_JOYPAD_MASK).cast_unsigned()
    } else {
        (0..BUTTONS.len() as u32).map(|id| u16::from(read(id) != 0) << id).sum()
    }
}

/// The pointer (a finger, or the desktop's cursor) gives the place. Without one, the mouse moves on from `last`.
fn read_mouse(frontend: &Frontend, last: Mouse) -> Mouse {
    let pointer = |id| i32::from(frontend.input(MOUSE_PORT, RETRO_DEVICE_POINTER, id));
    let mouse = |id| i32::from(frontend.input(MOUSE_PORT, RETRO_DEVICE_MOUSE, id));
    let place = [RETRO_DEVICE_ID_POINTER_X, RETRO_DEVICE_ID_POINTER_Y].map(pointer);
    let is_touching = pointer(RETRO_DEVICE_ID_POINTER_PRESSED) != 0;
    // No pointer reads as zeros, and one that is off the picture as zeros or as -0x8000.
    let has_place = (is_touching || place != [0, 0]) && place.iter().all(|&at| at >= -POINTER_EDGE);

    let axis = |at: i32, last: i16, motion_id, size: usize| {
        let pixel = match has_place {
            true => (at + POINTER_EDGE) * size as i32 / (2 * POINTER_EDGE),
            false => i32::from(last) + mouse(motion_id),
        };
        pixel.clamp(0, size as i32 - 1) as i16
    };
    let clicks: u8 = (0..).zip(MOUSE_BUTTONS).map(|(bit, (id, _))| u8::from(mouse(id) != 0) << bit).sum();
    Mouse {
        x: axis(place[0], last.x, RETRO_DEVICE_ID_MOUSE_X, WIDTH),
        y: axis(place[1], last.y, RETRO_DEVICE_ID_MOUSE_Y, HEIGHT),
        // A touch is a left click. Newer RetroArchs also press the pointer for any of the mouse's buttons.
        buttons: if clicks == 0 { u8::from(is_touching) } else { clicks },
    }
}

/// What the pads' motors were last told.
#[derive(Default)]
pub struct Motors([Rumble; PADS]);

impl Motors {
    /// Passes on only changes, as each is a call into the pad's driver.
    pub fn set(&mut self, frontend: &Frontend, rumble: [Rumble; PADS]) {
        for port in (0..PADS).filter(|&port| rumble[port] != self.0[port]) {
            frontend.rumble(port, rumble[port]);
        }
        self.0 = rumble;
    }
}
