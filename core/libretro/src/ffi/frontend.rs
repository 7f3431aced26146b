//! The frontend's callbacks as safe methods. Each is optional: without it a method does nothing, or gives a default.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::io::Write;
use std::path::PathBuf;
use std::ptr;

use everett_console::{FRAME_RATE, Rumble};
use everett_video::{HEIGHT, WIDTH};
use libretro_rs::sys::*;

const MESSAGE_SECONDS: c_uint = 6;
/// As high as RetroArch's own notices go, so that its bare "failed to load" does not push out the reason.
const MESSAGE_PRIORITY: c_uint = 3;
/// The bit of `RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE` for video.
const VIDEO_ENABLED: c_int = 1;
/// `RETRO_HW_FRAME_BUFFER_VALID`, which `libretro_rs::sys` lacks.
const HARDWARE_FRAME: *const c_void = ptr::without_provenance(usize::MAX);

/// The bit of the same call that is set for states that never leave the process.
const FAST_STATES: c_int = 4;
/// These two are newer than `libretro_rs::sys`.
const RETRO_ENVIRONMENT_SET_VARIABLE: c_uint = 70;
const RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT: c_uint = 72 | RETRO_ENVIRONMENT_EXPERIMENTAL;

/// What the state that is being saved or loaded is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StateUse {
    /// A state file, or rewinding.
    Player,
    /// Taking back frames that were only played ahead.
    Rollback,
    /// Bringing run-ahead's second instance up to date.
    SecondInstance,
    Netplay,
    /// The frontend does not say.
    Unknown,
}

/// How much a line of the log matters.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Level {
    Debug = retro_log_level_RETRO_LOG_DEBUG,
    Info = retro_log_level_RETRO_LOG_INFO,
    Error = retro_log_level_RETRO_LOG_ERROR,
}

/// Every function here came from the frontend, which promises that it behaves as `libretro.h` says.
pub struct Frontend {
    pub(super) environment: retro_environment_t,
    pub(super) video_refresh: retro_video_refresh_t,
    pub(super) audio_batch: retro_audio_sample_batch_t,
    pub(super) input_poll: retro_input_poll_t,
    pub(super) input_state: retro_input_state_t,
    log: retro_log_printf_t,
    set_rumble: retro_set_rumble_state_t,
    has_bitmasks: bool,
}

impl Frontend {
    pub(super) const NONE: Frontend = Frontend {
        environment: None,
        video_refresh: None,
        audio_batch: None,
        input_poll: None,
        input_state: None,
        log: None,
        set_rumble: None,
        has_bitmasks: false,
    };

    /// # Safety
    /// `data` must be what `libretro.h` gives for `command`, and what it points to must last as long as that says.
    pub(super) unsafe fn call<T: ?Sized>(&self, command: c_uint, data: &mut T) -> bool {
        // SAFETY: our caller's promise.
        self.environment.is_some_and(|environment| unsafe { environment(command, ptr::from_mut(data).cast()) })
    }

    /// The frontend's answer, or `default` if it refuses.
    ///
    /// # Safety
    /// `T` must be the type that `libretro.h` gives for `command`.
    pub(super) unsafe fn ask<T: Copy>(&self, command: c_uint, default: T) -> T {
        let mut answer = default;
        // SAFETY: our caller's promise.
        if unsafe { self.call(command, &mut answer) } { answer } else { default }
    }

    pub(super) fn ask_for_interfaces(&mut self) {
        // SAFETY: each command has its own type.
        unsafe {
            self.log = self.ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, retro_log_callback { log: None }).log;
            let no_rumble = retro_rumble_interface { set_rumble_state: None };
            self.set_rumble = self.ask(RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE, no_rumble).set_rumble_state;
            // RetroArch answers by its return value alone, and others through the pointer.
            let mut is_supported = true;
            self.has_bitmasks = self.call(RETRO_ENVIRONMENT_GET_INPUT_BITMASKS, &mut is_supported) && is_supported;
        }
    }

    /// Writes each line to the frontend's log, or failing that to standard error.
    pub fn log(&self, level: Level, text: &str) {
        for line in text.lines() {
            match (self.log, level) {
                // SAFETY: the format is ours, and its one conversion gets a C string.
                (Some(log), _) => unsafe { log(level as _, c"[Everett] %s\n".as_ptr(), c_string(line).as_ptr()) },
                (None, Level::Debug) => {}
                // `eprintln!` would panic if standard error were closed.
                (None, _) => _ = writeln!(std::io::stderr(), "[Everett] {line}"),
            }
        }
    }

    /// Shows the player a line over the picture, and logs it.
    pub fn tell_player(&self, level: Level, text: &str) {
        self.log(level, text);
        let text = c_string(&format!("Everett: {text}"));
        let mut plain = retro_message { msg: text.as_ptr(), frames: MESSAGE_SECONDS * FRAME_RATE as c_uint };
        let mut extended = retro_message_ext {
            msg: text.as_ptr(),
            duration: MESSAGE_SECONDS * 1000,
            priority: MESSAGE_PRIORITY,
            level: level as _,
            target: retro_message_target_RETRO_MESSAGE_TARGET_OSD,
            type_: retro_message_type_RETRO_MESSAGE_TYPE_NOTIFICATION,
            progress: -1,
        };
        // SAFETY: each command has its own type, and the frontend copies the text.
        unsafe {
            match self.ask::<c_uint>(RETRO_ENVIRONMENT_GET_MESSAGE_INTERFACE_VERSION, 0) {
                0 => self.call(RETRO_ENVIRONMENT_SET_MESSAGE, &mut plain),
                _ => self.call(RETRO_ENVIRONMENT_SET_MESSAGE_EXT, &mut extended),
            };
        }
    }

    /// Whether the option with this key is set to this value.
    pub fn option_is(&self, key: &CStr, value: &CStr) -> bool {
        let question = retro_variable { key: key.as_ptr(), value: ptr::null() };
        // SAFETY: the command has this type, and its answer is null or a C string.
        unsafe {
            let answer = self.ask(RETRO_ENVIRONMENT_GET_VARIABLE, question).value;
            !answer.is_null() && CStr::from_ptr(answer) == value
        }
    }

    /// Changes an option, if the frontend lets a core do that.
    pub fn set_option(&self, key: &CStr, value: &CStr) {
        let mut variable = retro_variable { key: key.as_ptr(), value: value.as_ptr() };
        // SAFETY: the command has this type.
        unsafe { self.call(RETRO_ENVIRONMENT_SET_VARIABLE, &mut variable) };
    }

    /// The folder that the `.srm` is in.
    pub fn save_folder(&self) -> Option<PathBuf> {
        // SAFETY: the command has this type, and its answer is null or a C string.
        unsafe { path_from(self.ask(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, ptr::null())) }
    }

    pub fn state_use(&self) -> StateUse {
        // SAFETY: each command has its own type.
        unsafe {
            match self.ask::<c_int>(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT, -1) {
                0 => StateUse::Player,
                1 => StateUse::Rollback,
                2 => StateUse::SecondInstance,
                3 => StateUse::Netplay,
                _ if self.ask(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, 0) & FAST_STATES != 0 => StateUse::Rollback,
                _ => StateUse::Unknown,
            }
        }
    }

    /// Whether it says that the state is for run-ahead. An older frontend's [`StateUse::Rollback`] may be netplay's.
    pub fn is_running_ahead(&self) -> bool {
        // SAFETY: the command has this type.
        matches!(unsafe { self.ask::<c_int>(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT, -1) }, 1 | 2)
    }

    pub fn options_have_changed(&self) -> bool {
        // SAFETY: the command has this type.
        unsafe { self.ask(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE, false) }
    }

    pub fn poll_input(&self) {
        if let Some(poll) = self.input_poll {
            // SAFETY: it takes nothing.
            unsafe { poll() }
        }
    }

    /// One button or axis of the first device of its kind in a port.
    pub fn input(&self, port: usize, device: c_uint, id: c_uint) -> i16 {
        // SAFETY: it takes only numbers.
        self.input_state.map_or(0, |state| unsafe { state(port as c_uint, device, 0, id) })
    }

    /// One axis of one of a port's sticks.
    pub fn axis(&self, port: usize, stick: c_uint, id: c_uint) -> i16 {
        // SAFETY: it takes only numbers.
        self.input_state.map_or(0, |state| unsafe { state(port as c_uint, RETRO_DEVICE_ANALOG, stick, id) })
    }

    /// Whether [`Frontend::input`] takes `RETRO_DEVICE_ID_JOYPAD_MASK`.
    pub fn has_bitmasks(&self) -> bool {
        self.has_bitmasks
    }

    pub fn rumble(&self, port: usize, rumble: Rumble) {
        let Some(set) = self.set_rumble else { return };
        // SAFETY: it takes only numbers.
        unsafe {
            set(port as c_uint, retro_rumble_effect_RETRO_RUMBLE_STRONG, rumble.strong);
            set(port as c_uint, retro_rumble_effect_RETRO_RUMBLE_WEAK, rumble.weak);
        }
    }

    pub fn play(&self, mut samples: &[[i16; 2]]) {
        let Some(batch) = self.audio_batch else { return };
        while !samples.is_empty() {
            // SAFETY: it reads that many pairs.
            match unsafe { batch(samples.as_ptr().cast(), samples.len()) } {
                0 => break,
                taken => samples = samples.get(taken..).unwrap_or_default(),
            }
        }
    }

    /// Whether this tick's picture will be seen. Those of run-ahead and of netplay's rollbacks are not.
    pub fn wants_video(&self) -> bool {
        // SAFETY: the command has this type.
        unsafe { self.ask(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, VIDEO_ENABLED) & VIDEO_ENABLED != 0 }
    }

    /// Asks for 32-bit pixels. If that is refused they are 0RGB1555.
    pub fn accepts_xrgb8888(&self) -> bool {
        // SAFETY: the command has this type.
        unsafe {
            self.call(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &mut { retro_pixel_format_RETRO_PIXEL_FORMAT_XRGB8888 })
        }
    }

    /// Shows a screenful of pixels. RetroArch reads them again while it is paused, so keep them until the next tick.
    pub fn show_pixels<Pixel>(&self, pixels: &[Pixel]) {
        assert_eq!(pixels.len(), WIDTH * HEIGHT);
        self.refresh(pixels.as_ptr().cast(), WIDTH * size_of::<Pixel>());
    }

    /// Shows what has been drawn into the frontend's framebuffer.
    pub fn show_framebuffer(&self) {
        self.refresh(HARDWARE_FRAME, 0);
    }

    /// Ends a tick that drew nothing.
    pub fn show_no_picture(&self) {
        self.refresh(ptr::null(), 0);
    }

    fn refresh(&self, data: *const c_void, pitch: usize) {
        if let Some(refresh) = self.video_refresh {
            // SAFETY: `data` is one of the two special values, or has `HEIGHT` rows of `pitch` bytes.
            unsafe { refresh(data, WIDTH as c_uint, HEIGHT as c_uint, pitch) }
        }
    }
}

/// None for a path that is null or empty, or is not the UTF-8 that libretro asks for.
///
/// # Safety
/// Unless it is null, `text` must be a C string.
pub(super) unsafe fn path_from(text: *const c_char) -> Option<PathBuf> {
    // SAFETY: our caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?;
    text.to_str().ok().filter(|text| !text.is_empty()).map(PathBuf::from)
}

/// A NUL would cut the text short, so it is spelt out.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).expect("no NUL is left")
}
