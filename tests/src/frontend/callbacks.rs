//! The functions that the core calls. One that finds libretro's rules broken panics, which aborts the tests.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_uint, c_void};
use std::rc::Weak;
use std::slice;

use everett_gl::glow::{self, HasContext};
use everett_video::{HEIGHT, Picture, WIDTH};
use libretro_rs::sys::*;

use super::{Host, text};

thread_local! {
    /// The host whose core this thread is calling. libretro's callbacks carry no pointer to say so.
    pub static HOST: RefCell<Weak<RefCell<Host>>> = RefCell::default();
}

pub fn with_host<T>(action: impl FnOnce(&mut Host) -> T) -> T {
    action(&mut HOST.with_borrow(Weak::upgrade).unwrap().borrow_mut())
}

pub unsafe extern "C" fn video_refresh(data: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    assert_eq!((width as usize, height as usize), (WIDTH, HEIGHT));
    with_host(|host| {
        host.tick.refreshes += 1;
        if data.is_null() {
            return;
        }
        assert_eq!(data.addr() == usize::MAX, host.hardware.is_some(), "the frame is not of the kind agreed");
        if let Some(context) = &host.context {
            host.tick.gl_leftovers = leftovers(context.gl());
            host.tick.picture = Some(context.read_picture());
            return;
        }
        // SAFETY: a software frame has `HEIGHT` rows of `pitch` bytes.
        let bytes = unsafe { slice::from_raw_parts(data.cast::<u8>(), HEIGHT * pitch) };
        host.tick.picture = Some(Picture::from_fn(|x, y| {
            let row = &bytes[y * pitch..][..pitch];
            if host.pixel_format == retro_pixel_format_RETRO_PIXEL_FORMAT_XRGB8888 {
                return u32::from_ne_bytes(row.as_chunks().0[x]);
            }
            let pixel = u32::from(u16::from_ne_bytes(row.as_chunks().0[x]));
            (pixel & 0x7C00) << 9 | (pixel & 0x03E0) << 6 | (pixel & 0x001F) << 3
        }));
    });
}

fn leftovers(gl: &glow::Context) -> Vec<u32> {
    let bindings = [
        glow::CURRENT_PROGRAM,
        glow::VERTEX_ARRAY_BINDING,
        glow::ARRAY_BUFFER_BINDING,
        glow::TEXTURE_BINDING_2D,
        glow::DRAW_FRAMEBUFFER_BINDING,
    ];
    // SAFETY: the context is current, and each of these is one integer.
    unsafe {
        let error = Some(gl.get_error()).filter(|&error| error != glow::NO_ERROR);
        bindings.into_iter().filter(|&binding| gl.get_parameter_i32(binding) != 0).chain(error).collect()
    }
}

pub unsafe extern "C" fn audio_batch(data: *const i16, pairs: usize) -> usize {
    with_host(|host| {
        let taken = pairs.min(host.audio_room);
        // SAFETY: the core gives at least that many pairs.
        host.tick.samples.extend(unsafe { slice::from_raw_parts(data.cast::<[i16; 2]>(), taken) });
        taken
    })
}

pub extern "C" fn input_poll() {
    with_host(|host| host.tick.polls += 1);
}

pub extern "C" fn input_state(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    with_host(|host| {
        assert_eq!(host.tick.polls, 1, "input was read before it was polled");
        host.tick.input_reads += 1;
        let read = |id| host.inputs.get(&(port, device, id)).copied().unwrap_or(0);
        if (device, id) != (RETRO_DEVICE_JOYPAD, RETRO_DEVICE_ID_JOYPAD_MASK) {
            return read(2 * index + id);
        }
        assert!(!host.is_refused(RETRO_ENVIRONMENT_GET_INPUT_BITMASKS));
        (0..16).fold(0, |mask, id| mask | read(id) << id)
    })
}

pub extern "C" fn set_rumble(port: c_uint, effect: retro_rumble_effect, strength: u16) -> bool {
    with_host(|host| host.motors[port as usize][effect as usize] = strength);
    true
}

/// Stable Rust cannot define a variadic function. On Linux, a variadic pointer is passed just as a fixed one is.
pub unsafe extern "C" fn log(level: retro_log_level, format: *const c_char, line: *const c_char) {
    // SAFETY: the format is a C string, and once it is known to be this one, so is the argument.
    let line = unsafe {
        assert_eq!(text(format), "[Everett] %s\n");
        text(line)
    };
    with_host(|host| host.log.push((level, line)));
}

pub extern "C" fn current_framebuffer() -> usize {
    with_host(|host| host.context.as_ref().unwrap().framebuffer_id() as usize)
}

pub unsafe extern "C" fn proc_address(name: *const c_char) -> retro_proc_address_t {
    // SAFETY: the name is a C string.
    let name = unsafe { CStr::from_ptr(name) };
    let context_has = |host: &mut Host| host.context.as_ref().unwrap().proc_address(name);
    let address = with_host(|host| (host.missing_gl_function != Some(name)).then(|| context_has(host)))?;
    // SAFETY: it is null or a function.
    unsafe { std::mem::transmute::<*const c_void, retro_proc_address_t>(address) }
}
