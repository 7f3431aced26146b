//! The flat array that holds every Lua value, and the objects in it.
//!
//! ```text
//! | ROM: code and its strings | RAM: live objects and garbage | free ...
//! 0                           rom_end                         top
//! ```
//!
//! Allocation moves `top` up and never collects, so Rust code can hold values while it allocates. The interpreter
//! collects between instructions, once `top` has passed a threshold. A save state is the RAM and [`HeapHeader`].

mod collector;
mod copies;
mod entries;
mod memory;
mod prototype;
mod strings;
mod table;
mod thread;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

pub(crate) use entries::{Entries, Key};
pub(crate) use memory::{Address, Cells, Header, Kind, Memory, Registers, SPARE, WINDOW, separate_accesses};
pub(crate) use prototype::{Code, Prototype};
pub(crate) use strings::Joined;
pub use table::{Cursor, Table};
pub(crate) use table::{FormerPlace, List};
pub use thread::Thread;
pub(crate) use thread::{CallFrame, Link, Resume, Status};

use crate::error::Raised;
use crate::value::Tag;
use crate::{Result, Value, prices};

/// An object of length 0, which stands for a table's list or entries until it has any.
const EMPTY: Address = 0;
/// The least garbage worth a collection, in words. More would push a small program out of the processor's cache.
const LEAST_GARBAGE: usize = 1 << 16;
/// The values from which the collector starts.
pub(crate) const ROOTS: usize = 32;

/// The heap's state outside the array.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct HeapHeader {
    pub top: u32,
    /// Garbage is collected once `top` is past this. The array always reaches a window beyond it.
    pub threshold: u32,
    /// Words that survived the last collection.
    pub live: u32,
    /// Objects that have been given an identity.
    pub serial: u32,
    strings: strings::Index,
    pub roots: [u64; ROOTS],
}

impl HeapHeader {
    /// Takes a few words, which the caller must write, unless that would make a collection due.
    #[inline(always)]
    pub fn take(&mut self, size: usize) -> Option<Address> {
        let address = self.top as Address;
        self.top = address.checked_add(size).filter(|&top| top <= self.threshold as Address)? as u32;
        Some(address)
    }

    /// The identity of a new object.
    #[inline(always)]
    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }
}

pub(crate) struct Heap {
    pub words: Vec<u64>,
    pub header: HeapHeader,
    /// Steps left in this tick. It goes below zero when an operation that cannot stop halfway overdraws it.
    pub steps: i64,
    /// Collect after every allocation, to flush out values that the collector was not told about.
    pub stress: bool,
    rom_end: Address,
    rom_strings: strings::Index,
    /// A Bloom filter of those, which spares most strings a search of the ROM.
    rom_filter: Arc<[u32]>,
    /// The ROM as it was sealed. A crafted state can write anywhere in the array, and the next one must not suffer.
    pub rom: Arc<[u64]>,
    /// The most words that may be live.
    ram: usize,
    /// Where the collector gathers survivors; kept for its capacity.
    survivors: Vec<u64>,
}

impl Heap {
    /// A heap whose allocations go to the ROM until it is sealed.
    pub fn new() -> Heap {
        let mut heap = Heap {
            words: vec![0; 1 << 15],
            header: HeapHeader { top: 1, roots: [Value::NIL.0; ROOTS], ..HeapHeader::zeroed() },
            steps: 0,
            stress: false,
            rom_end: 0,
            rom_strings: Zeroable::zeroed(),
            rom_filter: Arc::default(),
            rom: Arc::default(),
            ram: crate::limits::MAX_RAM / 8,
            survivors: Vec::new(),
        };
        heap.write_single_bytes();
        heap
    }

    /// Makes what has been allocated permanent, and allows `ram` bytes of live data beyond it.
    pub fn seal(&mut self, ram: usize) {
        self.rom_end = self.top();
        self.rom = self.words[..self.rom_end].into();
        self.seal_strings();
        self.ram = ram / 8;
        self.set_threshold();
    }

    #[inline(always)]
    pub fn memory(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub fn cells(&mut self) -> Cells<'_> {
        Cells::new(&mut self.words)
    }

    /// What the writer of a new object needs.
    #[inline(always)]
    pub fn cells_and_header(&mut self) -> (Cells<'_>, &mut HeapHeader) {
        (Cells::new(&mut self.words), &mut self.header)
    }

    #[inline(always)]
    pub fn top(&self) -> Address {
        self.header.top as Address
    }

    /// The bytes that may be live.
    pub fn ram(&self) -> usize {
        self.ram * 8
    }

    /// The RAM up to the last allocation.
    pub fn used(&self) -> &[u64] {
        &self.words[self.rom_end..self.top()]
    }

    /// The address of each object in the ROM, and then of each in the RAM, garbage included.
    pub fn objects(&self) -> [impl Iterator<Item = Address>; 2] {
        [0..self.rom_end, self.rom_end..self.top()].map(|part| {
            let next = |&address: &Address| Some(address.saturating_add(self.memory().header(address).size()));
            std::iter::successors(Some(part.start), next).take_while(move |&address| address < part.end)
        })
    }

    /// Replaces the RAM, unless `header` and `used` do not belong together.
    pub fn restore(&mut self, header: HeapHeader, used: &[u8]) -> bool {
        let top = self.rom_end + used.len() / 8;
        let in_range = top.max(header.threshold as Address) <= self.hard_limit();
        if !used.len().is_multiple_of(8) || header.top as Address != top || !in_range {
            return false;
        }
        self.make_room(top.max(header.threshold as Address));
        self.words[..self.rom_end].copy_from_slice(&self.rom);
        bytemuck::cast_slice_mut(&mut self.words[self.rom_end..top]).copy_from_slice(used);
        self.header = header;
        true
    }

    #[inline(always)]
    pub fn charge(&mut self, steps: usize) {
        self.steps -= steps as i64;
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.header.top > self.header.threshold
    }

    /// Makes a collection due.
    pub fn request_collection(&mut self) {
        self.header.threshold = 0;
    }

    /// Collections come at 1.5 times the RAM at the latest, and one operation can need the whole RAM on top of that.
    fn hard_limit(&self) -> Address {
        self.rom_end + 3 * self.ram
    }

    /// Lets garbage grow in proportion to what is live, so that each allocated word pays for a bounded share of a
    /// collection.
    pub fn set_threshold(&mut self) {
        let live = self.top() - self.rom_end;
        let garbage = if self.stress { 0 } else { (2 * live).max(LEAST_GARBAGE) };
        self.header.live = live as u32;
        let threshold = self.rom_end + (live + garbage).min(self.ram + self.ram / 2);
        self.header.threshold = threshold as u32;
        self.make_room(threshold);
    }

    /// Grows the array until it holds `top` words and a window.
    fn make_room(&mut self, top: Address) {
        if top + SPARE > self.words.len() {
            // A fresh zeroed vector takes no memory until it is touched, which `resize` would do at once. Touching it is
            // slow, so where there are addresses to spare, it is not replaced often.
            let ample = if usize::BITS < 64 { 0 } else { (3 * top).min(self.hard_limit()) };
            let mut words = vec![0; (top.max(ample) + SPARE).next_power_of_two()];
            words[..self.top()].copy_from_slice(&self.words[..self.top()]);
            self.words = words;
        }
    }

    /// Fails if an object of `bytes` could never fit, so that a caller can find out before it builds one.
    #[inline]
    pub fn check_size(&self, bytes: usize) -> Result<()> {
        if bytes > self.ram() { Err(Raised::OutOfMemory.into()) } else { Ok(()) }
    }

    /// Takes `size` words, all of which the caller must write: what they hold now is not part of the state.
    #[inline(always)]
    pub fn allocate(&mut self, size: usize) -> Result<Address> {
        self.allocate_for(size, size)
    }

    /// [`Heap::allocate`], at a price other than a step for each word.
    #[inline(always)]
    fn allocate_for(&mut self, size: usize, price: usize) -> Result<Address> {
        let address = self.top();
        let top = address.saturating_add(size);
        if top > self.header.threshold as Address {
            self.allocate_past_threshold(size)?;
        }
        self.header.top = top as u32;
        self.charge(price);
        Ok(address)
    }

    #[cold]
    fn allocate_past_threshold(&mut self, size: usize) -> Result<()> {
        if size > self.ram || self.top() + size > self.hard_limit() {
            return Err(Raised::OutOfMemory.into());
        }
        self.make_room(self.top() + size);
        Ok(())
    }

    /// An object of `length` values, which the caller must write.
    #[inline(always)]
    pub fn allocate_values(&mut self, length: usize) -> Result<Address> {
        let address = self.allocate(length.saturating_add(1))?;
        let header = Header::new(Kind::Values, self.header.next_serial(), length);
        self.cells().set_word(address, header.0);
        Ok(address)
    }

    /// An object of these values.
    #[inline(always)]
    pub fn new_values(&mut self, tag: Tag, values: &[Value]) -> Result<Value> {
        let address = self.allocate_values(values.len())?;
        for (at, &value) in (address + 1..).zip(values) {
            self.cells().set(at, value);
        }
        Ok(Value::tagged(tag, address))
    }

    /// An object of `length` values: `count` copied from `from`, then nils.
    #[inline]
    pub fn copy_values(&mut self, from: Address, count: usize, length: usize) -> Result<Address> {
        let address = self.allocate_values(length)?;
        let count = count.min(length);
        self.move_words(from, address + 1, count);
        self.cells().fill(address + 1 + count..address + 1 + length, Value::NIL);
        Ok(address)
    }

    /// Copies between ranges that may overlap.
    #[inline]
    pub fn move_words(&mut self, from: Address, to: Address, count: usize) {
        if count == 1 {
            // Most calls pass one value, which is not worth a call of `memmove`.
            self.cells().copy_down(from, to, 1);
        } else if count > 0 && from.max(to).saturating_add(count) <= self.words.len() {
            self.words.copy_within(from..from + count, to);
            self.charge(count / prices::MOVED_WORDS_PER_STEP);
        }
    }

    /// An integer, allocated if it is wide.
    #[inline(always)]
    pub fn integer(&mut self, integer: i64) -> Result<Value> {
        match Value::small(integer) {
            Some(value) => Ok(value),
            None => {
                let address = self.allocate(WIDE_SIZE)?;
                Ok(write_wide(self.cells(), address, integer))
            }
        }
    }
}

/// The words of a wide integer.
pub(crate) const WIDE_SIZE: usize = 2;

/// Makes a wide integer in words that the caller has taken.
#[inline(always)]
pub(crate) fn write_wide(cells: Cells, address: Address, integer: i64) -> Value {
    cells.set_word(address, Header::new(Kind::Bytes, 0, 8).0);
    cells.set_word(address + 1, integer as u64);
    Value::tagged(Tag::Wide, address)
}
