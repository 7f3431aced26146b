//! The session's clock, controls and audio queue, as the page's scripts see them.

use std::time::Duration;

use everett_console::Input;
use everett_session::Motion;
use everett_session::controls::{self, Gamepad, Hotkey};
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
#[derive(Default)]
pub struct Clock(everett_session::Clock);

#[wasm_bindgen]
impl Clock {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Clock {
        Clock::default()
    }

    /// How many ticks to play for the refresh at this time.
    pub fn take(&mut self, milliseconds: f64) -> u32 {
        self.0.take(Duration::from_micros((milliseconds * 1000.0) as u64))
    }
}

#[wasm_bindgen]
pub struct AudioQueue(everett_session::AudioQueue);

#[wasm_bindgen]
impl AudioQueue {
    #[wasm_bindgen(constructor)]
    pub fn new(rate: u32) -> AudioQueue {
        AudioQueue(everett_session::AudioQueue::new(rate))
    }

    /// The sound to schedule for the game's last tick: all of the left channel, and then all of the right.
    pub fn pass_through(&mut self, game: &Game, backlog: usize, block: usize) -> Vec<f32> {
        let pairs = &self.0.pass_through(game.session.console().samples(), backlog, block);
        (0..2).flat_map(|side| pairs.iter().map(move |pair| pair[side])).collect()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Controls {
    inner: controls::Controls,
    has_been_used: bool,
}

impl Controls {
    pub(crate) fn take(&mut self) -> (Input, Motion) {
        let (input, motion) = self.inner.take();
        self.has_been_used |= input.pads.iter().any(|&pad| pad != 0) || input.mouse.buttons != 0;
        (input, motion)
    }
}

#[wasm_bindgen]
impl Controls {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Controls {
        Controls::default()
    }

    /// Whether the game has been given any button yet.
    pub fn has_been_used(&self) -> bool {
        self.has_been_used
    }

    /// Says whether the key does anything while it is held.
    pub fn press(&mut self, code: &str) -> bool {
        self.inner.press(code)
    }

    pub fn release(&mut self, code: &str) {
        self.inner.release(code);
    }

    pub fn release_all(&mut self) {
        self.inner.release_all();
    }

    /// Takes where a pointer is, in the console's pixels, and the `buttons` of its event.
    pub fn point(&mut self, pointer: i32, x: f64, y: f64, buttons: u8) {
        self.inner.pointer = [x, y].map(|place| place.floor() as i16);
        // Left, right and middle have the same bits in a pointer event and in the console.
        self.inner.hold_mouse(pointer, buttons & 0b111);
    }

    pub fn touch_button(&mut self, pointer: i32, name: &str) {
        self.inner.hold_pad(pointer, controls::button_bit(name));
    }

    /// Takes a thumb's place, from -1 to 1 across the cross. It still counts well off the cross's edge.
    pub fn touch_cross(&mut self, pointer: i32, x: f32, y: f32) {
        let reach = x.abs().max(y.abs());
        self.inner
            .hold_pad(pointer, if reach < 1.5 { controls::directions([x, y], (reach / 2.0).max(0.2)) } else { 0 });
    }

    pub fn hold_rewind(&mut self, pointer: i32) {
        self.inner.hold_rewind(pointer);
    }

    pub fn lift(&mut self, pointer: i32) {
        self.inner.lift(pointer);
    }

    /// Whether a key or a finger holds this button of pad 1.
    pub fn is_held(&self, name: &str) -> bool {
        self.inner.held_on_pad(0) & controls::button_bit(name) != 0
    }

    /// Takes four numbers for each connected gamepad: its index, its buttons as bits, and its left stick's two axes.
    /// Says whether any holds a button.
    pub fn set_gamepads(&mut self, numbers: &[f64]) -> bool {
        let gamepad = |&[id, buttons, x, y]: &[f64; 4]| Gamepad {
            id: id as usize,
            buttons: buttons as u32,
            stick: [x as f32, y as f32],
        };
        self.inner.set_gamepads(&Vec::from_iter(numbers.as_chunks().0.iter().map(gamepad)))
    }

    /// The index of each pad's gamepad, or -1.
    pub fn gamepad_indices(&self) -> Vec<i32> {
        self.inner.gamepad_ids().map(|id| id.map_or(-1, |id| id as i32)).to_vec()
    }
}

/// The name of what a key does once, such as "Pause".
#[wasm_bindgen]
pub fn hotkey(code: &str) -> Option<String> {
    Hotkey::of_key(code).map(|hotkey| format!("{hotkey:?}"))
}

/// The cells of the help's table, three to a row.
#[wasm_bindgen]
pub fn legend() -> Vec<String> {
    controls::legend().into_iter().flatten().collect()
}
