//! What comes into the console besides buttons and the pointer: keys, text, sticks, the wheel and the launch's seed.
//!
//! Release 0.1.0 had none of these. So they are a part of the state of their own, which its carts do without.

use bytemuck::{Pod, Zeroable};

use crate::shared::flag::Flag;
use crate::shared::input::{AXIS_MAX, Input, Mouse, PADS, Sticks};
use crate::shared::keyboard::{FRAME_TEXT_BYTES, Key, Keys, Text};
use crate::shared::rom::Rom;

/// A held key repeats after so many frames, and then every so many.
const REPEAT_AFTER: u8 = 24;
const REPEAT_EVERY: u8 = 3;

/// A loaded one may hold any bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Peripherals {
    seed: [u8; 8],
    has_seed: Flag,
    /// Whether this frame has called `os.typing`, and whether the one before it did.
    pub is_typing: Flag,
    was_typing: Flag,
    /// The number of the last key to go down, and the frames until it repeats.
    last_key: u8,
    repeat_in: u8,
    /// As they were when this frame began.
    keys: Keys,
    sticks: [Sticks; PADS],
    /// What no world has been told of yet.
    unclaimed: Events,
    pub world: WorldInput,
}

/// What happens, rather than lasts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Events {
    pub pressed: Keys,
    pub repeated: Keys,
    /// It has room for the frames in which worlds only finish, and so take no input.
    pub text: Text<{ 4 * FRAME_TEXT_BYTES }>,
    pub wheel: i8,
}

/// The input of the running world's frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WorldInput {
    pub keys: Keys,
    pub released: Keys,
    pub sticks: [Sticks; PADS],
    pub events: Events,
}

impl Peripherals {
    /// The seed that the front end gave this launch.
    pub fn seed(&self) -> Option<u64> {
        self.has_seed.get().then(|| u64::from_le_bytes(self.seed))
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed.to_le_bytes();
        self.has_seed.set(true);
    }

    /// Whether the last finished frame called `os.typing`.
    pub fn wants_text(&self, is_in_frame: bool) -> bool {
        if is_in_frame { self.was_typing.get() } else { self.is_typing.get() }
    }

    /// The part of an input that the cart can see in the next frame.
    pub fn visible(&self, input: Input, rom: &Rom) -> Input {
        let settings = &rom.metadata;
        let has_keys = settings.keyboard || self.is_typing.get();
        let sticks = if settings.sticks { input.sticks } else { Default::default() };
        Input {
            pads: input.pads,
            mouse: if settings.mouse { input.mouse } else { Mouse::default() },
            wheel: if settings.mouse && rom.has_peripherals { input.wheel.max(-i8::MAX) } else { 0 },
            sticks: sticks.map(|sticks| sticks.map(|axis| axis.max(-AXIS_MAX))),
            keys: if has_keys { input.keys } else { Keys::default() },
            text: if has_keys { input.text } else { Text::default() },
        }
    }

    /// The keys and sticks of the last frame that began, beside some buttons.
    pub fn beside(&self, buttons: Input) -> Input {
        Input { keys: self.keys, sticks: self.sticks, ..buttons }
    }

    /// Takes the [visible](Self::visible) input of a frame that begins.
    pub fn latch(&mut self, input: &Input) {
        let (pressed, events) = (input.keys.without(self.keys), &mut self.unclaimed);
        if let Some(key) = pressed.iter().last() {
            (self.last_key, self.repeat_in) = (key.number(), REPEAT_AFTER);
        } else if let Some(key) = Key::numbered(self.last_key).filter(|&key| input.keys.contains(key)) {
            self.repeat_in = self.repeat_in.saturating_sub(1);
            if self.repeat_in == 0 {
                self.repeat_in = REPEAT_EVERY;
                events.repeated.set(key, true);
            }
        }
        (events.pressed, events.repeated) = (events.pressed.union(pressed), events.repeated.union(pressed));
        events.text.push(input.text.as_str());
        events.wheel = events.wheel.saturating_add(input.wheel);
        (self.keys, self.sticks) = (input.keys, input.sticks);
        self.was_typing = std::mem::replace(&mut self.is_typing, Flag::zeroed());
    }

    /// Gives the running world the input for a new frame.
    pub fn claim(&mut self) {
        let events = std::mem::replace(&mut self.unclaimed, Events::zeroed());
        let released = self.world.keys.union(events.pressed).without(self.keys);
        self.world = WorldInput { keys: self.keys, released, sticks: self.sticks, events };
    }
}

impl WorldInput {
    /// Keeps only what is held.
    pub fn forget_events(&mut self) {
        (self.released, self.events) = Zeroable::zeroed();
    }
}
