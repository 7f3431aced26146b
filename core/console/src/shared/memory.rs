//! The memory map. `docs/machine.md` describes each region.

use std::ops::Range;

/// The address of work RAM.
pub const WORK_RAM: usize = 0;
/// The size of work RAM.
pub const WORK_RAM_BYTES: usize = 4 << 10;
/// The address of save RAM, which follows work RAM.
pub const SAVE_RAM: usize = WORK_RAM + WORK_RAM_BYTES;
/// The size of save RAM.
pub const SAVE_RAM_BYTES: usize = 32 << 10;
/// The address of the palettes.
pub const PALETTES: usize = 0x1_0000;
/// The address of sprite-info.
pub const SPRITE_INFO: usize = 0x400_0000;

/// The size of work RAM and save RAM together.
pub(crate) const SHARED_BYTES: usize = SAVE_RAM + SAVE_RAM_BYTES;
pub(crate) const WORK: Range<usize> = WORK_RAM..SAVE_RAM;
pub(crate) const SAVE: Range<usize> = SAVE_RAM..SHARED_BYTES;

/// Work RAM and save RAM, which the cart shares with the frontend.
///
/// A frontend writes whenever it likes, without a word. So it has a copy of its own, and what it has changed reaches
/// the cart as input does: when a frame begins, by way of the journal.
pub(crate) struct SharedRam {
    /// Write to it only through the methods.
    pub cart: Box<[u8; SHARED_BYTES]>,
    frontend: Box<[u8; SHARED_BYTES]>,
    /// False only while the two are equal. It saves comparing them in every frame, and changes nothing.
    may_differ: bool,
}

impl SharedRam {
    pub fn new() -> SharedRam {
        SharedRam { cart: bytemuck::zeroed_box(), frontend: bytemuck::zeroed_box(), may_differ: false }
    }

    pub fn frontend(&self) -> &[u8; SHARED_BYTES] {
        &self.frontend
    }

    pub fn frontend_mut(&mut self) -> &mut [u8; SHARED_BYTES] {
        self.may_differ = true;
        &mut self.frontend
    }

    /// The cart's copy alone.
    pub fn cart_mut(&mut self) -> &mut [u8; SHARED_BYTES] {
        self.may_differ = true;
        &mut self.cart
    }

    /// Gives the cart the frontend's save RAM as it is, with no report.
    pub fn take_save(&mut self) -> &[u8] {
        self.cart[SAVE].copy_from_slice(&self.frontend[SAVE]);
        &self.cart[SAVE]
    }

    /// A write by the cart.
    pub fn write(&mut self, address: usize, bytes: &[u8]) {
        for copy in [&mut self.cart, &mut self.frontend] {
            copy[address..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    pub fn clear_work_ram(&mut self) {
        self.write(WORK_RAM, &[0; WORK_RAM_BYTES]);
    }

    /// Takes in what the frontend has changed, and reports each run of changed bytes with its address.
    pub fn latch(&mut self, mut report: impl FnMut(usize, &[u8])) {
        if !std::mem::take(&mut self.may_differ) || self.cart == self.frontend {
            return;
        }
        let find = |from: usize, differs: bool| {
            (from..SHARED_BYTES).find(|&address| (self.cart[address] != self.frontend[address]) == differs)
        };
        let mut end = 0;
        while let Some(start) = find(end, true) {
            end = find(start, false).unwrap_or(SHARED_BYTES);
            report(start, &self.frontend[start..end]);
        }
        *self.cart = *self.frontend;
    }
}
