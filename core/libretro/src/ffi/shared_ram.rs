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
}

pub(super) const REGIONS: [Region; 2] = [
    Region { id: RETRO_MEMORY_SYSTEM_RAM, flag: RETRO_MEMDESC_SYSTEM_RAM, address: WORK_RAM, size: WORK_RAM_BYTES },
    Region { id: RETRO_MEMORY_SAVE_RAM, flag: RETRO_MEMDESC_SAVE_RAM, address: SAVE_RAM, size: SAVE_RAM_BYTES },
];

impl Region {
    pub fn pointer(&self) -> *mut u8 {
        (&raw mut MEMORY).cast::<u8>().wrapping_add(self.address)
    }

    fn read(&self, ours: &mut [u8]) {
        // SAFETY: both sides have `size` bytes, and the frontend does not write while it is calling us.
        unsafe { self.pointer().copy_to_nonoverlapping(ours[..self.size].as_mut_ptr(), self.size) }
    }

    fn write(&self, ours: &[u8]) {
        // SAFETY: both sides have `size` bytes, and no reference to the static exists.
        unsafe { self.pointer().copy_from_nonoverlapping(ours[..self.size].as_ptr(), self.size) }
    }
}

/// The region with a `RETRO_MEMORY_*` id, while a cart is loaded.
pub(super) fn region(id: c_uint) -> Option<Region> {
    REGIONS.into_iter().find(|region| region.id == id && HAS_CART.load(Ordering::Relaxed))
}

/// Offers a console's memory to the frontend, until it is dropped.
pub struct SharedRam {
    /// What the frontend was last shown as save RAM, if that was not the console's own.
    stand_in: Option<Vec<u8>>,
}

impl SharedRam {
    pub fn open(console: &Console) -> Self {
        let mut shared = Self { stand_in: None };
        shared.copy_out(console, None);
        HAS_CART.store(true, Ordering::Relaxed);
        shared
    }

    /// Gives the console what the frontend wrote.
    pub fn copy_in(&self, console: &mut Console) {
        let [work, save] = REGIONS;
        work.read(console.work_ram_mut());
        let Some(stand_in) = &self.stand_in else { return save.read(console.save_ram_mut()) };
        let mut found = vec![0; save.size];
        save.read(&mut found);
        let bytes = console.save_ram_mut().iter_mut().zip(found).zip(stand_in);
        bytes.filter(|((_, found), shown)| found != *shown).for_each(|((ours, found), _)| *ours = found);
    }

    /// Gives the frontend what the console wrote, or `save` in place of its save RAM.
    pub fn copy_out(&mut self, console: &Console, save: Option<&[u8]>) {
        self.stand_in = save.filter(|&save| save != console.save_ram()).map(<[u8]>::to_vec);
        REGIONS[0].write(console.work_ram());
        REGIONS[1].write(save.unwrap_or(console.save_ram()));
    }
}

impl Drop for SharedRam {
    fn drop(&mut self) {
        HAS_CART.store(false, Ordering::Relaxed);
    }
}
