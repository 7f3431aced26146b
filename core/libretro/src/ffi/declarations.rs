//! What the core tells the frontend about itself, in libretro's tables.
//!
//! A frontend copies a table but may keep the strings in it, so all of those are static.

use std::ffi::{CStr, c_uint};
use std::{array, ptr};

use everett_cart::Metadata;
use everett_console::PADS;
use everett_console::memory::WORK_RAM_BYTES;
use libretro_rs::sys::*;

use super::Frontend;
use super::shared_ram::{REGIONS, Region};
use crate::controls::{AXES, BUTTON_LABELS, MOUSE_BUTTONS, MOUSE_PORT};
use crate::options::CoreOption;

/// Ends a table with the row of zeros that libretro looks for.
///
/// # Safety
/// Zeros must be a valid `Row`, as they are for a C struct of numbers and pointers.
unsafe fn terminated<Row>(rows: impl Iterator<Item = Row>) -> Vec<Row> {
    // SAFETY: our caller's promise.
    rows.chain([unsafe { std::mem::zeroed() }]).collect()
}

fn values(option: &CoreOption) -> [retro_core_option_value; RETRO_NUM_CORE_OPTION_VALUES_MAX as usize] {
    array::from_fn(|index| match option.values.get(index) {
        Some((value, label)) => retro_core_option_value { value: value.as_ptr(), label: label.as_ptr() },
        None => retro_core_option_value { value: ptr::null(), label: ptr::null() },
    })
}

impl Frontend {
    pub(super) fn declare_no_content_support(&self) {
        // SAFETY: the command has this type.
        unsafe { self.call(RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME, &mut true) };
    }

    /// Uses the newest of the three interfaces that the frontend has.
    pub(super) fn declare_options(&self, options: &[CoreOption]) {
        let version_0 =
            options.iter().map(|option| retro_variable { key: option.key.as_ptr(), value: option.summary.as_ptr() });
        let version_1 = options.iter().map(|option| retro_core_option_definition {
            key: option.key.as_ptr(),
            desc: option.label.as_ptr(),
            info: option.help.as_ptr(),
            values: values(option),
            default_value: option.values[0].0.as_ptr(),
        });
        let version_2 = version_1.clone().map(|option| retro_core_option_v2_definition {
            key: option.key,
            desc: option.desc,
            desc_categorized: ptr::null(),
            info: option.info,
            info_categorized: ptr::null(),
            category_key: ptr::null(),
            values: option.values,
            default_value: option.default_value,
        });
        // SAFETY: each command has its own type, and each table is of C structs and outlives its call.
        unsafe {
            match self.ask::<c_uint>(RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION, 0) {
                0 => self.call(RETRO_ENVIRONMENT_SET_VARIABLES, &mut terminated(version_0)[..]),
                1 => self.call(RETRO_ENVIRONMENT_SET_CORE_OPTIONS, &mut terminated(version_1)[..]),
                _ => {
                    let mut table = terminated(version_2);
                    let mut all =
                        retro_core_options_v2 { categories: ptr::null_mut(), definitions: table.as_mut_ptr() };
                    self.call(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2, &mut all)
                }
            };
        }
    }

    pub(super) fn declare_controllers(&self) {
        // RetroArch copies the list of ports, but keeps pointing at each port's devices.
        // Sticks and keys work with any of these. The choice tells netplay what to carry.
        const DEVICES: &[retro_controller_description] = &[
            retro_controller_description { desc: c"Everett pad".as_ptr(), id: RETRO_DEVICE_JOYPAD },
            retro_controller_description { desc: c"Everett pad with sticks".as_ptr(), id: RETRO_DEVICE_ANALOG },
            retro_controller_description { desc: c"Everett keyboard".as_ptr(), id: RETRO_DEVICE_KEYBOARD },
        ];
        let port = retro_controller_info { types: DEVICES.as_ptr(), num_types: DEVICES.len() as c_uint };
        // SAFETY: the command takes a table of these C structs.
        unsafe { self.call(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, &mut terminated([port; PADS].into_iter())[..]) };
    }

    /// Names the buttons, for the frontend's remapping menu.
    pub fn declare_buttons(&self, settings: &Metadata) {
        let describe = |port: usize, device, (id, label): (c_uint, &CStr)| retro_input_descriptor {
            port: port as c_uint,
            device,
            index: 0,
            id,
            description: label.as_ptr(),
        };
        let pads = (0..PADS)
            .flat_map(|port| (0..).zip(BUTTON_LABELS).map(move |button| describe(port, RETRO_DEVICE_JOYPAD, button)));
        let mouse = MOUSE_BUTTONS.map(|button| describe(MOUSE_PORT, RETRO_DEVICE_MOUSE, button));
        let axes = (0..PADS).filter(|_| settings.sticks).flat_map(|port| {
            AXES.map(|(index, id, label)| retro_input_descriptor {
                index,
                ..describe(port, RETRO_DEVICE_ANALOG, (id, label))
            })
        });
        let buttons = pads.chain(axes).chain(mouse.into_iter().filter(|_| settings.mouse));
        // SAFETY: the command takes a table of these C structs.
        unsafe { self.call(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, &mut terminated(buttons)[..]) };
    }

    /// Says where work RAM and save RAM are in the console's memory map, for cheats and achievements.
    pub fn declare_memory(&self) {
        // A descriptor matches addresses by a mask, so it must start at a multiple of its size. Save RAM does not.
        const PAGE: usize = WORK_RAM_BYTES;
        let pages = |region: &Region| {
            let (flags, pointer, address) = (region.flag.into(), region.pointer(), region.address);
            (0..region.size).step_by(PAGE).map(move |offset| retro_memory_descriptor {
                flags,
                ptr: pointer.cast(),
                offset,
                start: address + offset,
                select: 0,
                disconnect: 0,
                len: PAGE,
                addrspace: ptr::null(),
            })
        };
        let descriptors: Vec<_> = REGIONS.iter().flat_map(pages).collect();
        let mut map =
            retro_memory_map { descriptors: descriptors.as_ptr(), num_descriptors: descriptors.len() as c_uint };
        // SAFETY: each command has its own type, and the memory is static.
        unsafe {
            self.call(RETRO_ENVIRONMENT_SET_MEMORY_MAPS, &mut map);
            self.call(RETRO_ENVIRONMENT_SET_SUPPORT_ACHIEVEMENTS, &mut true);
        }
    }
}
