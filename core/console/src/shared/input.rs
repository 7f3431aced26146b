//! What players give the console, and the rumble that it gives back.

use bytemuck::{Pod, Zeroable};
use everett_video::{HEIGHT, WIDTH};

use super::keyboard::{Keys, Text};

/// The number of pads.
pub const PADS: usize = 4;

/// The name of each bit of a pad, lowest first. This is the order of libretro's `RETRO_DEVICE_ID_JOYPAD_*`.
pub const BUTTONS: [&str; 12] = ["b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r"];

/// The name of each bit of [`Mouse::buttons`], lowest first.
pub const MOUSE_BUTTONS: [&str; 3] = ["left", "right", "middle"];

/// The name of each axis of a pad's [`Sticks`].
pub const AXES: [&str; 4] = ["lx", "ly", "rx", "ry"];

/// What `[keys]` calls the ways in which keys can push the right stick.
pub const RIGHT_STICK: [&str; 4] = ["aim_up", "aim_down", "aim_left", "aim_right"];

/// How far an axis goes either way.
pub const AXIS_MAX: i8 = 127;

/// A pad's two sticks, in the order of [`AXES`], rightwards and downwards. The dead zone is the front end's job.
pub type Sticks = [i8; AXES.len()];

/// What is held during a tick, and what has been typed and scrolled since the last frame began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Bits in the order of [`BUTTONS`]. Higher ones are ignored.
    pub pads: [u16; PADS],
    /// Ignored unless the cart asks for a mouse.
    pub mouse: Mouse,
    /// The notches that its wheel has turned away from the player.
    pub wheel: i8,
    /// Ignored unless the cart asks for sticks.
    pub sticks: [Sticks; PADS],
    /// Ignored unless the cart asks for the keyboard, or [is taking text](crate::Console::is_typing).
    pub keys: Keys,
    /// Likewise.
    pub text: Text,
}

impl Input {
    /// The default, for constants.
    pub const NONE: Input = Input {
        pads: [0; PADS],
        mouse: Mouse { x: 0, y: 0, buttons: 0 },
        wheel: 0,
        sticks: [[0; _]; PADS],
        keys: Keys::NONE,
        text: Text::EMPTY,
    };

    /// What goes on into the next frame if the player does nothing more.
    pub fn held(self) -> Input {
        Input { wheel: 0, text: Text::default(), ..self }
    }

    /// Arbitrary input on every device, for tests that roll a game back.
    pub fn noise(mut random: impl FnMut() -> u64) -> Input {
        let [x, y, buttons, wheel]: [u16; 4] = bytemuck::cast(random());
        Input {
            pads: bytemuck::cast(random()),
            mouse: Mouse { x: (x % WIDTH as u16) as i16, y: (y % HEIGHT as u16) as i16, buttons: buttons as u8 },
            wheel: (wheel % 3) as i8 - 1,
            sticks: bytemuck::cast([random(), random()]),
            keys: Keys::from_bits(u128::from(random()) << 64 | u128::from(random())),
            text: ["", "a", "Z ", "é7"][random() as usize % 4].into(),
        }
    }
}

/// The mouse, in the screen's pixels. The console clamps it to the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mouse {
    /// The column.
    pub x: i16,
    /// The row.
    pub y: i16,
    /// Bits in the order of [`MOUSE_BUTTONS`]. Higher ones are ignored.
    pub buttons: u8,
}

/// The strengths of a pad's two motors, as libretro takes them: 0 is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rumble {
    /// The heavy, low motor.
    pub strong: u16,
    /// The light, high motor.
    pub weak: u16,
}

/// A set of buttons of all devices: twelve bits for each pad, and then the mouse's.
pub(crate) type Buttons = u64;

/// The mouse's number among the devices, after the pads.
pub(crate) const MOUSE: usize = PADS;

/// Buttons that the console itself reads, as bits of one pad.
pub(crate) mod button {
    pub const START: u16 = 1 << 3;
    pub const UP: u16 = 1 << 4;
    pub const DOWN: u16 = 1 << 5;
    pub const LEFT: u16 = 1 << 6;
    pub const RIGHT: u16 = 1 << 7;
}

/// One device's share of a set of buttons.
pub(crate) fn of_device(buttons: Buttons, device: usize) -> u16 {
    (buttons >> (device * BUTTONS.len())) as u16 & ((1 << BUTTONS.len()) - 1)
}

/// Whether a set has this button of any pad.
pub(crate) fn on_any_pad(buttons: Buttons, button: u16) -> bool {
    (0..PADS).any(|pad| of_device(buttons, pad) & button != 0)
}

/// The buttons and the pointer of an [`Input`], with no stray bit, and the pointer on the screen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Controls {
    pub held: Buttons,
    pub pointer: [i32; 2],
}

impl Controls {
    pub fn new(input: Input) -> Controls {
        let mouse = input.mouse;
        let clicks = Buttons::from(mouse.buttons) & ((1 << MOUSE_BUTTONS.len()) - 1);
        let add_pad = |held, &pad: &u16| held << BUTTONS.len() | Buttons::from(of_device(pad.into(), 0));
        let on_screen = |position: i16, size: usize| i32::from(position).clamp(0, size as i32 - 1);
        Controls {
            held: input.pads.iter().rev().fold(clicks, add_pad),
            pointer: [on_screen(mouse.x, WIDTH), on_screen(mouse.y, HEIGHT)],
        }
    }

    pub fn to_input(self) -> Input {
        let [x, y] = self.pointer.map(|position| position as i16);
        Input {
            pads: std::array::from_fn(|pad| of_device(self.held, pad)),
            mouse: Mouse { x, y, buttons: of_device(self.held, MOUSE) as u8 },
            ..Input::default()
        }
    }
}
