//! The keyboard's callback, which is the only source of text.

use std::ffi::c_uint;
use std::sync::{Mutex, PoisonError};

use libretro_rs::sys::*;

use super::Frontend;

/// Those that come while the frontend is paused are not all kept.
const MAX_EVENTS: usize = 256;

/// It has a lock of its own, because the frontend calls from inside its other callbacks.
static EVENTS: Mutex<Vec<KeyEvent>> = Mutex::new(Vec::new());

/// A key that went down or up, a character that was typed, or both.
#[derive(Clone, Copy)]
pub struct KeyEvent {
    pub is_down: bool,
    /// A `RETROK_*`, which is 0 if the key is not known.
    pub code: u32,
    pub character: Option<char>,
}

extern "C" fn on_key(is_down: bool, code: c_uint, character: u32, _modifiers: u16) {
    let mut events = EVENTS.lock().unwrap_or_else(PoisonError::into_inner);
    if events.len() < MAX_EVENTS {
        events.push(KeyEvent { is_down, code, character: char::from_u32(character) });
    }
}

impl Frontend {
    /// Asks to be told of keys.
    pub fn listen_to_keys(&self) {
        let mut callback = retro_keyboard_callback { callback: Some(on_key) };
        // SAFETY: the command has this type.
        unsafe { self.call(RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK, &mut callback) };
    }

    /// Those since the last call.
    pub fn take_key_events(&self) -> Vec<KeyEvent> {
        std::mem::take(&mut EVENTS.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
