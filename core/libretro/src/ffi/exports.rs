//! The functions that a frontend calls. `libretro.h` says what each may assume of its arguments.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, TryLockError};
use std::{ptr, slice};

use everett_audio::SAMPLE_RATE;
use everett_console::FRAME_RATE;
use everett_video::{HEIGHT, WIDTH};
use libretro_rs::sys::*;

use super::frontend::path_from;
use super::{Frontend, shared_ram};
use crate::content::Content;
use crate::controls::Ports;
use crate::options;

/// libretro has no handle to pass, so a core is one static. A second instance is a second copy of the library.
static CORE: Mutex<Core> = Mutex::new(Core { frontend: Frontend::NONE, ports: Ports::PADS, content: None });

struct Core {
    frontend: Frontend,
    ports: Ports,
    content: Option<Content>,
}

/// Runs `action`, unless the frontend has called from inside one of its own callbacks, where waiting would never end.
/// That, or a panic, gives the default.
fn with_core<T: Default>(action: impl FnOnce(&mut Core) -> T) -> T {
    let mut core = match CORE.try_lock() {
        Ok(core) => core,
        Err(TryLockError::Poisoned(error)) => error.into_inner(),
        Err(TryLockError::WouldBlock) => return T::default(),
    };
    catch_unwind(AssertUnwindSafe(|| action(&mut core))).unwrap_or_default()
}

pub(super) fn with_content<T: Default>(action: impl FnOnce(&mut Content, &Frontend) -> T) -> T {
    with_core(|core| core.content.as_mut().map(|content| action(content, &core.frontend)).unwrap_or_default())
}

/// # Safety
/// Unless it is null, `data` must be readable for `size` bytes while the slice lives.
unsafe fn bytes<'a>(data: *const c_void, size: usize) -> &'a [u8] {
    // SAFETY: our caller's promise.
    if data.is_null() { &[] } else { unsafe { slice::from_raw_parts(data.cast(), size) } }
}

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    RETRO_API_VERSION
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_info(info: *mut retro_system_info) {
    let ours = retro_system_info {
        library_name: c"Everett".as_ptr(),
        library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        valid_extensions: c"cart|png".as_ptr(),
        need_fullpath: false,
        block_extract: false,
    };
    // SAFETY: the frontend gives room for the answer, whose strings are static.
    unsafe { info.write(ours) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_av_info(info: *mut retro_system_av_info) {
    let (width, height) = (WIDTH as c_uint, HEIGHT as c_uint);
    let geometry = retro_game_geometry {
        base_width: width,
        base_height: height,
        max_width: width,
        max_height: height,
        aspect_ratio: width as f32 / height as f32,
    };
    let timing = retro_system_timing { fps: FRAME_RATE as f64, sample_rate: SAMPLE_RATE.into() };
    // SAFETY: the frontend gives room for the answer.
    unsafe { info.write(retro_system_av_info { geometry, timing }) }
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_region() -> c_uint {
    RETRO_REGION_NTSC
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_set_environment(callback: retro_environment_t) {
    with_core(|Core { frontend, .. }| {
        frontend.environment = callback;
        frontend.declare_no_content_support();
        frontend.declare_options(&options::ALL);
        frontend.declare_controllers();
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_set_video_refresh(callback: retro_video_refresh_t) {
    with_core(|core| core.frontend.video_refresh = callback);
}

/// Only one of the two audio callbacks may ever be used, and ours is the batch.
#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_: retro_audio_sample_t) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_set_audio_sample_batch(callback: retro_audio_sample_batch_t) {
    with_core(|core| core.frontend.audio_batch = callback);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_set_input_poll(callback: retro_input_poll_t) {
    with_core(|core| core.frontend.input_poll = callback);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_set_input_state(callback: retro_input_state_t) {
    with_core(|core| core.frontend.input_state = callback);
}

#[unsafe(no_mangle)]
extern "C" fn retro_init() {
    with_core(|core| core.frontend.ask_for_interfaces());
}

#[unsafe(no_mangle)]
extern "C" fn retro_deinit() {
    retro_unload_game();
    with_core(|core| core.ports = Ports::PADS);
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_controller_port_device(port: c_uint, device: c_uint) {
    with_core(|core| core.ports.plug(port, device));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_load_game(game: *const retro_game_info) -> bool {
    // Some frontends say "no content" with an empty record instead of a null pointer.
    // SAFETY: the record, if there is one, is valid until we return.
    let game = unsafe { game.as_ref() }.filter(|game| !(game.path.is_null() && game.data.is_null()));
    // SAFETY: and so is its data, as we do not ask for a path instead.
    let file = game.map(|game| unsafe { bytes(game.data, game.size) });
    // SAFETY: and its path, which is null or a C string.
    let path = game.and_then(|game| unsafe { path_from(game.path) });
    retro_unload_game();
    with_core(|core| {
        core.content = Content::start(&core.frontend, file, path.as_deref());
        core.content.is_some()
    })
}

#[unsafe(no_mangle)]
extern "C" fn retro_load_game_special(_kind: c_uint, _games: *const retro_game_info, _count: usize) -> bool {
    false
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    with_core(|core| core.content.take().map(|content| content.end(&core.frontend)));
}

#[unsafe(no_mangle)]
extern "C" fn retro_reset() {
    with_content(Content::reset);
}

#[unsafe(no_mangle)]
extern "C" fn retro_run() {
    with_core(|core| core.content.as_mut().map(|content| content.run(&core.frontend, core.ports)));
}

#[unsafe(no_mangle)]
extern "C" fn retro_serialize_size() -> usize {
    with_content(|content, _| content.state_size())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    if data.is_null() {
        return false;
    }
    // SAFETY: the frontend lends us these bytes until we return, and the console reads none that it has not written.
    let out = unsafe { slice::from_raw_parts_mut(data.cast(), size) };
    with_content(|content, frontend| content.save_state(frontend, out))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    // SAFETY: the frontend lends us these bytes until we return.
    let state = unsafe { bytes(data, size) };
    with_content(|content, frontend| content.load_state(frontend, state))
}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_reset() {
    with_content(|content, _| content.clear_cheats());
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_cheat_set(index: c_uint, enabled: bool, code: *const c_char) {
    // SAFETY: a code is a C string that lasts until we return.
    let code = (enabled && !code.is_null()).then(|| unsafe { CStr::from_ptr(code) }.to_string_lossy());
    with_content(|content, frontend| content.set_cheat(frontend, index, code.as_deref()));
}

// These two must answer without the lock, because RetroArch calls them from inside its input callback.

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(id: c_uint) -> *mut c_void {
    if id == RETRO_MEMORY_SAVE_RAM {
        with_content(Content::refresh_save_ram);
    }
    shared_ram::region(id).map_or(ptr::null_mut(), |region| region.pointer().cast())
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_size(id: c_uint) -> usize {
    shared_ram::region(id).map_or(0, |region| region.size)
}
