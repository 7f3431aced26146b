//! The environment callback.

#![allow(non_upper_case_globals, reason = "the names are bindgen's")]

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::{mem, ptr, slice};

use everett_gl::Dialect;
use libretro_rs::sys::*;

use super::callbacks::{self, with_host};
use super::{DeclaredOption, Host, text};

const GET_SAVESTATE_CONTEXT: c_uint = 72 | RETRO_ENVIRONMENT_EXPERIMENTAL;

pub unsafe extern "C" fn answer(command: c_uint, data: *mut c_void) -> bool {
    with_host(|host| {
        host.calls.push(command);
        // SAFETY: the core passes what `libretro.h` gives for the command.
        !host.is_refused(command) && unsafe { reply(host, command, data) || record(host, command, data) }
    })
}

/// Answers a question, if the command is one.
unsafe fn reply(host: &mut Host, command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: each command's data has the type that it is cast to.
    unsafe {
        match command {
            RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION => *data.cast() = host.options_version,
            RETRO_ENVIRONMENT_GET_MESSAGE_INTERFACE_VERSION => *data.cast() = host.message_version,
            RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE => *data.cast() = mem::take(&mut host.settings_have_changed),
            RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE => *data.cast() = 2 | c_int::from(host.shows_video),
            RETRO_ENVIRONMENT_GET_INPUT_BITMASKS => {}
            RETRO_ENVIRONMENT_GET_PREFERRED_HW_RENDER if let Some(kind) = host.preferred_context => *data.cast() = kind,
            RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY if let Some(folder) = &host.save_folder => {
                *data.cast() = folder.as_ptr()
            }
            GET_SAVESTATE_CONTEXT if let Some(context) = host.state_context => *data.cast() = context,
            RETRO_ENVIRONMENT_GET_VARIABLE => {
                let variable = &mut *data.cast::<retro_variable>();
                let value = host.settings.get(CStr::from_ptr(variable.key));
                variable.value = value.map_or(ptr::null(), |value| value.as_ptr());
            }
            RETRO_ENVIRONMENT_GET_LOG_INTERFACE => {
                let log = mem::transmute::<*const (), retro_log_printf_t>(callbacks::log as *const ());
                *data.cast() = retro_log_callback { log };
            }
            RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE => {
                *data.cast() = retro_rumble_interface { set_rumble_state: Some(callbacks::set_rumble) };
            }
            RETRO_ENVIRONMENT_SET_HW_RENDER => return grant_hardware(host, &mut *data.cast()),
            _ => return false,
        }
    }
    true
}

fn grant_hardware(host: &mut Host, request: &mut retro_hw_render_callback) -> bool {
    let dialect = match (request.context_type, request.version_major, request.version_minor) {
        (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL_CORE, 3, 2)
        | (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGL, 0, 0) => Dialect::Core,
        (retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES2 | retro_hw_context_type_RETRO_HW_CONTEXT_OPENGLES3, ..) => {
            Dialect::Es
        }
        other => panic!("the core asked for the context {other:?}"),
    };
    if host.gl != Some(dialect) {
        return false;
    }
    assert!(request.bottom_left_origin, "that is how we read the framebuffer");
    request.get_current_framebuffer = Some(callbacks::current_framebuffer);
    request.get_proc_address = Some(callbacks::proc_address);
    host.hardware = Some(*request);
    true
}

/// Takes note of what the core declares, if the command is a declaration.
unsafe fn record(host: &mut Host, command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: each command's data has the type that it is cast to, and its strings and tables are terminated.
    unsafe {
        match command {
            RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME | RETRO_ENVIRONMENT_SET_SUPPORT_ACHIEVEMENTS => {
                assert!(*data.cast::<bool>())
            }
            RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK => host.on_key = (*data.cast::<retro_keyboard_callback>()).callback,
            RETRO_ENVIRONMENT_SET_PIXEL_FORMAT => host.pixel_format = *data.cast(),
            RETRO_ENVIRONMENT_SET_MESSAGE => host.messages.push(text((*data.cast::<retro_message>()).msg)),
            RETRO_ENVIRONMENT_SET_MESSAGE_EXT if host.message_version >= 1 => {
                host.messages.push(text((*data.cast::<retro_message_ext>()).msg));
            }
            RETRO_ENVIRONMENT_SET_VARIABLES => {
                let variables = rows::<retro_variable>(data.cast(), |row| row.key.is_null());
                host.options.extend(variables.map(|row| {
                    let summary = text(row.value);
                    let (label, values) = summary.split_once("; ").unwrap();
                    let values = values.split('|').map(String::from).collect();
                    DeclaredOption { key: text(row.key), label: label.into(), values }
                }));
            }
            RETRO_ENVIRONMENT_SET_CORE_OPTIONS if host.options_version >= 1 => {
                let options = rows::<retro_core_option_definition>(data.cast(), |row| row.key.is_null());
                host.options.extend(options.map(|row| option(row.key, row.desc, &row.values, row.default_value)));
            }
            RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2 if host.options_version >= 2 => {
                let options = rows((*data.cast::<retro_core_options_v2>()).definitions, |row| row.key.is_null());
                host.options.extend(options.map(|row| option(row.key, row.desc, &row.values, row.default_value)));
            }
            RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS => {
                let buttons = rows::<retro_input_descriptor>(data.cast(), |row| row.description.is_null());
                host.buttons = buttons.map(|row| (row.port, row.device, row.id, text(row.description))).collect();
            }
            RETRO_ENVIRONMENT_SET_CONTROLLER_INFO => {
                let ports = rows::<retro_controller_info>(data.cast(), |row| row.types.is_null());
                let devices = ports.map(|port| slice::from_raw_parts(port.types, port.num_types as usize));
                host.controllers = devices.map(|devices| devices.iter().map(|device| device.id).collect()).collect();
            }
            RETRO_ENVIRONMENT_SET_MEMORY_MAPS => {
                let map = *data.cast::<retro_memory_map>();
                host.memory_map = slice::from_raw_parts(map.descriptors, map.num_descriptors as usize).to_vec();
            }
            _ => return false,
        }
    }
    true
}

/// The rows of a table, up to the one that ends it.
unsafe fn rows<Row>(first: *const Row, is_end: fn(&Row) -> bool) -> impl Iterator<Item = Row> {
    // SAFETY: no row past the end is read.
    (0..).map(move |index| unsafe { first.add(index).read() }).take_while(move |row| !is_end(row))
}

unsafe fn option(
    key: *const c_char,
    label: *const c_char,
    values: &[retro_core_option_value],
    default: *const c_char,
) -> DeclaredOption {
    // SAFETY: these are C strings, as are the values up to the first null.
    unsafe {
        let values: Vec<_> = values.iter().take_while(|row| !row.value.is_null()).map(|row| text(row.value)).collect();
        assert_eq!(values[0], text(default));
        DeclaredOption { key: text(key), label: text(label), values }
    }
}
