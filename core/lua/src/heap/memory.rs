//! Views of the flat array, and the header that starts each object in it.
//!
//! Whatever a loaded state holds, it cannot reach outside the array, and it causes no panic. A
//! slice masks every address to its length, which is a power of two. [`Cells`] reads 0 from beyond the end and writes
//! nothing there, because in the interpreter a branch that is never taken costs less than a register for the mask.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{Ordering, compiler_fence};

use crate::Value;
use crate::bytecode::MULTI;
use crate::value::Tag;

/// A position in the flat array, in words.
pub(crate) type Address = usize;

/// The slots that a byte can name.
pub(crate) const WINDOW: usize = 256;
/// Those, and the few after them that an instruction can reach. The array always has this many words to spare.
pub(crate) const SPARE: usize = WINDOW + 8;

/// Keeps the compiler from merging the memory accesses on each side of this. It is no instruction.
///
/// A handler has few of the processor's registers to work with. Left alone, the compiler loads a word once, keeps it in
/// one of them, and shifts out each part. Loading each part as it is needed takes less than half the instructions. In a
/// loop that mostly turns once or twice, this keeps out the vector code that would take longer to set up.
#[inline(always)]
pub(crate) fn separate_accesses() {
    if cfg!(threaded) {
        compiler_fence(Ordering::SeqCst);
    }
}

/// Read access to the array.
pub(crate) trait Memory: Copy {
    fn word(self, at: Address) -> u64;

    /// The array's words. Nothing in it is longer, whatever its header says.
    fn size(self) -> usize;

    #[inline(always)]
    fn value(self, at: Address) -> Value {
        Value(self.word(at))
    }

    #[inline(always)]
    fn header(self, at: Address) -> Header {
        Header(self.word(at))
    }

    /// The low and high halves of a word.
    #[inline(always)]
    fn halves(self, at: Address) -> (usize, usize) {
        let word = self.word(at);
        (word as u32 as usize, (word >> 32) as usize)
    }

    /// The integer that a value holds, small or wide.
    #[inline(always)]
    fn integer(self, value: Value) -> Option<i64> {
        if value.is_small() {
            Some(value.unbias())
        } else {
            value.is(Tag::Wide).then(|| self.word(value.address() + 1) as i64)
        }
    }

    /// The number of the native that a function runs, if it is not a Lua function.
    #[inline(always)]
    fn native_number(self, function: Value) -> Option<usize> {
        let native = if function.is(Tag::Bound) { self.value(function.address() + 1) } else { function };
        native.is(Tag::Native).then(|| native.address())
    }
}

impl Memory for &[u64] {
    #[inline(always)]
    fn word(self, at: Address) -> u64 {
        self[at & (self.len() - 1)]
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.len()
    }
}

/// Write access that can be shared, so that the interpreter can hold its registers and the heap around them at once.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a>(pub &'a [Cell<u64>]);

impl Memory for Cells<'_> {
    #[inline(always)]
    fn word(self, at: Address) -> u64 {
        self.get(at).unwrap_or_else(|| {
            std::hint::cold_path();
            0
        })
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.0.len()
    }
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn new(words: &'a mut [u64]) -> Self {
        Cells(Cell::from_mut(words).as_slice_of_cells())
    }

    #[inline(always)]
    pub fn cell(self, at: Address) -> Option<&'a Cell<u64>> {
        self.0.get(at)
    }

    #[inline(always)]
    pub fn get(self, at: Address) -> Option<u64> {
        self.cell(at).map(Cell::get)
    }

    /// The address of an object, if it has this tag and the array has its word at `offset`. One comparison checks both.
    #[inline(always)]
    pub fn object(self, value: Value, tag: Tag, offset: usize) -> Option<Address> {
        let last = value.0.wrapping_sub(Value::tagged(tag, 0).0).wrapping_add(offset as u64);
        (last < self.0.len() as u64).then(|| (last as Address).wrapping_sub(offset))
    }

    #[inline(always)]
    pub fn set_word(self, at: Address, word: u64) {
        match self.0.get(at) {
            Some(cell) => cell.set(word),
            None => std::hint::cold_path(),
        }
    }

    #[inline(always)]
    pub fn set(self, at: Address, value: Value) {
        self.set_word(at, value.0);
    }

    #[inline(always)]
    pub fn set_halves(self, at: Address, low: usize, high: usize) {
        self.set_word(at, low as u64 | (high as u64) << 32);
    }

    #[inline(always)]
    pub fn fill(self, range: Range<Address>, value: Value) {
        for cell in self.0.get(range).unwrap_or_default() {
            cell.set(value.0);
        }
    }

    /// Fills a range of a frame with nil. It is mostly empty, which [`Cells::fill`] takes longer to find out.
    #[inline(always)]
    pub fn pad(self, range: Range<Address>) {
        for at in range {
            std::hint::cold_path();
            separate_accesses();
            self.set(at, Value::NIL);
        }
    }

    /// Fills the end of an object that was just allocated, and may spoil a few words of the free space after it. That
    /// spares a small object a call of `memset`.
    #[inline(always)]
    pub fn fill_new(self, Range { mut start, end }: Range<Address>, word: u64) {
        while let Some(cells) = self.chunk::<8>(start).filter(|_| start < end) {
            cells.iter().for_each(|cell| cell.set(word));
            start += cells.len();
        }
    }

    #[inline(always)]
    fn chunk<const N: usize>(self, start: Address) -> Option<&'a [Cell<u64>; N]> {
        // No address has more than 32 bits, which on most processors shows that the sum cannot overflow.
        let start = start as u32 as Address;
        self.0.get(start..start.checked_add(N)?)?.first_chunk()
    }

    #[inline(always)]
    pub fn slice(self, range: Range<Address>) -> Option<&'a [Cell<u64>]> {
        self.0.get(range)
    }

    /// Copies in rising order, which suits ranges that are apart or that move down.
    #[inline(always)]
    pub fn copy_down(self, from: Address, to: Address, count: usize) {
        for offset in 0..count.min(self.0.len()) {
            separate_accesses();
            self.set_word(to + offset, self.word(from + offset));
        }
    }

    /// Copies a few words to `distance` above where they are.
    #[inline(always)]
    pub fn copy_up(self, range: Range<Address>, distance: usize) {
        for at in range.rev() {
            separate_accesses();
            self.set_word(at + distance, self.word(at));
        }
    }

    /// Moves a call's `count` results down from `first` to its `slot`, as many as are wanted, and gives their end.
    #[inline(always)]
    pub fn place_results(self, first: Address, count: usize, slot: Address, wanted: u8) -> Address {
        let wanted = if wanted == MULTI { count } else { wanted.into() };
        self.copy_down(first, slot, count.min(wanted));
        self.pad(slot + count..slot + wanted);
        slot + wanted
    }

    /// The frame that starts at `base`.
    #[inline(always)]
    pub fn registers(self, base: Address) -> Option<Registers<'a>> {
        self.chunk(base).map(Registers)
    }
}

/// A call frame, or as many words from the start of an object. A byte cannot index past it.
#[derive(Clone, Copy)]
pub(crate) struct Registers<'a>(pub &'a [Cell<u64>; SPARE]);

/// Addresses count from its start.
impl Memory for Registers<'_> {
    #[inline(always)]
    fn word(self, at: Address) -> u64 {
        self.0[at].get()
    }

    #[inline(always)]
    fn size(self) -> usize {
        SPARE
    }
}

impl Registers<'_> {
    #[inline(always)]
    pub fn get(self, register: u8) -> Value {
        Value(self.0[usize::from(register)].get())
    }

    #[inline(always)]
    pub fn set(self, register: u8, value: Value) {
        self.0[usize::from(register)].set(value.0);
    }

    /// The register that is up to 8 above another.
    #[inline(always)]
    pub fn above(self, register: u8, offset: usize) -> Value {
        Value(self.0[usize::from(register) + offset].get())
    }

    #[inline(always)]
    pub fn set_above(self, register: u8, offset: usize, value: Value) {
        self.0[usize::from(register) + offset].set(value.0);
    }
}

/// What an object is, which tells its size and which of its words are values.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    /// `length` values: a closure, a cell, a stack, a table's list, packed varargs.
    Values,
    /// `length` bytes that the collector does not look into.
    Bytes,
    /// Bytes that are interned.
    String,
    Table,
    /// Room for `length` entries of a table.
    Entries,
    Thread,
    Prototype,
    /// Seen only during a collection; `length` is the new address.
    Moved,
}

/// An object's first word: 4 bits of kind, a flag, 27 bits of hash and 32 of length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Header(pub u64);

impl Header {
    pub const FLAG: u64 = 1 << 4;
    pub const HASH_BITS: u32 = 27;
    pub const HASH_SHIFT: u32 = 5;

    #[inline(always)]
    pub fn new(kind: Kind, hash: u32, length: usize) -> Header {
        Header(kind as u64 | u64::from(hash << Self::HASH_SHIFT) | (length as u64) << 32)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        use Kind::*;
        [Values, Bytes, String, Table, Entries, Thread, Prototype, Moved][self.0 as usize & 7]
    }

    /// Of a string's bytes, or a serial number: addresses change, so they cannot place a key in a table.
    #[inline(always)]
    pub fn hash(self) -> u32 {
        self.0 as u32 >> Self::HASH_SHIFT
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn with_length(self, length: usize) -> Header {
        Header(self.0 & 0xFFFF_FFFF | (length as u64) << 32)
    }

    /// The object's words, this one included.
    #[inline(always)]
    pub fn size(self) -> usize {
        match self.kind() {
            Kind::Bytes | Kind::String => 1 + self.length().div_ceil(8),
            Kind::Table => super::Table::SIZE,
            Kind::Entries => super::entries::size_for(self.length()),
            Kind::Values | Kind::Thread | Kind::Prototype | Kind::Moved => 1 + self.length(),
        }
    }
}
