//! How the frontend behaves, and what it has seen.

use std::collections::HashMap;
use std::ffi::{CStr, CString};

use everett_gl::{Dialect, HeadlessContext};
use everett_video::Picture;
use libretro_rs::sys::*;

/// What the core handed over in one `retro_run`.
#[derive(Debug, Default, PartialEq)]
pub struct Tick {
    /// None if it gave no picture.
    pub picture: Option<Picture>,
    /// Left and right.
    pub samples: Vec<[i16; 2]>,
    /// Calls that read input.
    pub input_reads: usize,
    /// The bindings and error flag, by GL's names for them, that were not zero when a hardware frame came.
    pub gl_leftovers: Vec<u32>,
    pub(super) polls: usize,
    pub(super) refreshes: usize,
}

/// A core option, through whichever interface it came.
#[derive(Debug, PartialEq, Eq)]
pub struct DeclaredOption {
    /// Its name in settings files.
    pub key: String,
    /// Its name in the menu.
    pub label: String,
    /// The default is first.
    pub values: Vec<String>,
}

/// A test sets the first group of fields, and reads the second.
#[derive(Default)]
pub struct Host {
    /// The one kind of context that is granted.
    pub gl: Option<Dialect>,
    /// The answer to `GET_PREFERRED_HW_RENDER`.
    pub preferred_context: Option<retro_hw_context_type>,
    /// A GL function that `get_proc_address` does not find.
    pub missing_gl_function: Option<&'static CStr>,
    /// Which environment calls are refused.
    pub refuses: Option<fn(u32) -> bool>,
    /// The version of the options interface.
    pub options_version: u32,
    /// The version of the message interface.
    pub message_version: u32,
    /// The most pairs of samples that one audio call takes.
    pub audio_room: usize,
    /// The answer to `GET_SAVE_DIRECTORY`.
    pub save_folder: Option<CString>,
    /// The answer to `GET_SAVESTATE_CONTEXT`.
    pub state_context: Option<i32>,
    /// What is held, by port, device and id. The right stick's ids follow the left's.
    pub inputs: HashMap<(u32, u32, u32), i16>,
    pub(super) shows_video: bool,
    pub(super) settings: HashMap<&'static CStr, &'static CStr>,
    pub(super) settings_have_changed: bool,

    /// Every environment call so far.
    pub calls: Vec<u32>,
    /// Each line with its level, less the core's prefix.
    pub log: Vec<(retro_log_level, String)>,
    /// What the player was shown.
    pub messages: Vec<String>,
    /// The core's options.
    pub options: Vec<DeclaredOption>,
    /// The port, device, id and name of each button.
    pub buttons: Vec<(u32, u32, u32, String)>,
    /// What the core wants keys to be reported to.
    pub on_key: retro_keyboard_event_t,
    /// The devices that each port takes.
    pub controllers: Vec<Vec<u32>>,
    /// The memory map.
    pub memory_map: Vec<retro_memory_descriptor>,
    /// Each port's strong and weak motor.
    pub motors: [[u16; 2]; 4],
    /// The request for hardware rendering that was granted.
    pub hardware: Option<retro_hw_render_callback>,
    /// The context that the core draws in.
    pub context: Option<HeadlessContext>,
    pub(super) pixel_format: retro_pixel_format,
    pub(super) tick: Tick,
}

impl Host {
    /// A frontend with all of libretro's newest interfaces.
    pub fn new(gl: Option<Dialect>) -> Host {
        Host {
            gl,
            options_version: 2,
            message_version: 1,
            audio_room: usize::MAX,
            shows_video: true,
            ..Host::default()
        }
    }

    /// Changes a core option, as the player would.
    pub fn set_option(&mut self, key: &'static CStr, value: &'static CStr) {
        self.settings.insert(key, value);
        self.settings_have_changed = true;
    }

    /// Holds just these buttons of a pad.
    pub fn hold(&mut self, port: u32, buttons: u16) {
        self.inputs.extend((0..16).map(|id| ((port, RETRO_DEVICE_JOYPAD, id), (buttons >> id & 1) as i16)));
    }

    /// Reports a key to the core's callback, and to polling. It is 0 for a character alone.
    pub fn key(&mut self, code: retro_key, is_down: bool, character: char) {
        self.inputs.insert((0, RETRO_DEVICE_KEYBOARD, code), is_down.into());
        // SAFETY: it takes only numbers.
        unsafe { self.on_key.expect("the core has not asked for keys")(is_down, code, character.into(), 0) };
    }

    pub(super) fn is_refused(&self, command: u32) -> bool {
        self.refuses.is_some_and(|refuses| refuses(command))
    }
}
