//! The work RAM and save RAM that the frontend holds pointers into.
//!
//! Each `&mut Console` claims sole access to the console's own bytes, which would void any pointer that C had kept. So
//! the frontend's are a static that no reference ever covers, copied in before the console acts and out after. That
//! takes microseconds, and a console that panics on the way cannot spoil a save.

use std::ffi::c_uint;
use std::sync::atomic::{AtomicBool, Ordering};

use everett_console::Console;
use everett_console::memory::{SAVE_RAM, SAVE_RAM_BYTES, WORK_RAM, WORK_RAM_BYTES};
use libretro_rs::sys::*;

/// In words, for a frontend that reads more than a byte at a time.
static mut MEMORY: [u64; (SAVE_RAM + SAVE_RAM_BYTES) / size_of::<u64>()] = [0; _];
static HAS_CART: AtomicBool = AtomicBool::new(false);

/// A part of [`MEMORY`], which is laid out as the start of the console's memory map.
pub(super) struct Region {
    id: c_uint,
    pub flag: u32,
    pub address: usize,
    pub size: usize,
    in_console: fn(&mut Console) -> &mut [u8],
}

pub(super) const REGIONS: [Region; 2] = [
    Region {
        id: RETRO_MEMORY_SYSTEM_RAM,
        flag: RETRO_MEMDESC_SYSTEM_RAM,
        address: WORK_RAM,
        size: WORK_RAM_BYTES,
        in_console: Console::work_ram_mut,
    },
    Region {
        id: RETRO_MEMORY_SAVE_RAM,
        flag: RETRO_MEMDESC_SAVE_RAM,
        address: SAVE_RAM,
        size: SAVE_RAM_BYTES,
        in_console: Console::save_ram_mut,
    },
];

impl Region {
    pub fn pointer(&self) -> *mut u8 {
        (&raw mut MEMORY).cast::<u8>().wrapping_add(self.address)
    }
}

/// The region with a `RETRO_MEMORY_*` id, while a cart is loaded.
pub(super) fn region(id: c_uint) -> Option<Region> {
    REGIONS.into_iter().find(|region| region.id == id && HAS_CART.load(Ordering::Relaxed))
}

/// Starts sharing a new console's memory.
pub fn open(console: &mut Console) {
    copy_out(console);
    HAS_CART.store(true, Ordering::Relaxed);
}

/// Stops offering the memory to the frontend.
pub fn close() {
    HAS_CART.store(false, Ordering::Relaxed);
}

/// Runs `action` on a console that has what the frontend wrote, and then gives the frontend what the console wrote.
pub fn synchronized<T>(console: &mut Console, action: impl FnOnce(&mut Console) -> T) -> T {
    copy_in(console);
    let result = action(console);
    copy_out(console);
    result
}

/// Gives the console what the frontend wrote.
pub fn copy_in(console: &mut Console) {
    for region in REGIONS {
        let ours = &mut (region.in_console)(console)[..region.size];
        // SAFETY: both sides have `size` bytes, and the frontend does not write while it is calling us.
        unsafe { region.pointer().copy_to_nonoverlapping(ours.as_mut_ptr(), region.size) }
    }
}

fn copy_out(console: &mut Console) {
    for region in REGIONS {
        let ours = &(region.in_console)(console)[..region.size];
        // SAFETY: both sides have `size` bytes, and no reference to the static exists.
        unsafe { region.pointer().copy_from_nonoverlapping(ours.as_ptr(), region.size) }
    }
}
