//! The part of a table that holds every key outside its list.
//!
//! ```text
//! | header | key, value | key, value | ... | link | link | ... |
//! ```
//!
//! Entries lie in insertion order, which is the order of `pairs`. A few are searched one by one. More have a link
//! word each, whose low half heads the chain of the bucket with that number and whose high half continues the chain of
//! the entry with that number. Both count from 1, and 0 ends a chain.
//!
//! Setting a value to nil leaves its key, so that `next` can go on from it. The header's hash bits are a Bloom filter
//! of the keys, which lets most lookups of a missing field or metamethod end without a search.

use super::{Address, Cells, Header, Heap, Kind, Memory};
use crate::limits::MAX_COLLISIONS;
use crate::number::float_to_integer;
use crate::value::Tag;
use crate::{Result, Value};

/// The most entries that are searched one by one.
const UNLINKED: usize = 12;
/// The filter's bit for every key that is not a string.
const OTHER_KEYS: u64 = 1 << 31;

/// The words of an object with room for `capacity` entries.
#[inline(always)]
pub(super) fn size_for(capacity: usize) -> usize {
    1 + capacity * if capacity > UNLINKED { 3 } else { 2 }
}

/// A key in the form in which it is stored: a float with an integer's value is that integer.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    /// For a wide integer, only the tag counts: equal ones differ in address, so `hash` is what is compared.
    pub value: Value,
    pub hash: u64,
}

impl Key {
    /// The key for a string whose hash is at hand.
    #[inline(always)]
    pub fn string(value: Value, hash: u32) -> Key {
        // Setting the tag again lets the compiler drop the cases of every other kind of key.
        Key { value: Value::tagged(Tag::String, value.address()), hash: hash.into() }
    }

    /// The same key, which is a string.
    #[inline(always)]
    pub fn as_string(self) -> Key {
        Key::string(self.value, self.hash as u32)
    }

    #[inline(always)]
    pub fn integer(integer: i64) -> Key {
        Key { value: Value::small(integer).unwrap_or(Value::tagged(Tag::Wide, 0)), hash: integer as u64 }
    }

    #[inline(always)]
    pub fn of(memory: impl Memory, value: Value) -> Key {
        if let Some(integer) = memory.integer(value) {
            Key { value, hash: integer as u64 }
        } else if value.is_object() {
            Key { value, hash: memory.header(value.address()).hash().into() }
        } else if let Some(integer) = value.as_float().and_then(float_to_integer) {
            Key::integer(integer)
        } else {
            Key { value, hash: value.0 }
        }
    }

    #[inline(always)]
    pub fn filter_bit(self) -> u64 {
        if self.value.is_string() {
            1 << (u64::from(Header::HASH_SHIFT) + ((self.hash * 26) >> Header::HASH_BITS) % 32)
        } else {
            OTHER_KEYS
        }
    }

    /// Keys that are close together get buckets that are close together, which keeps them in the processor's cache,
    /// and each run of `capacity` such keys starts at a bucket of its own.
    #[inline(always)]
    fn bucket(self, capacity: usize) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let run = (self.hash & !(capacity as u64 - 1)).wrapping_mul(ODD);
        let start = (run ^ run >> 32).wrapping_mul(ODD) >> 32;
        self.hash.wrapping_add(start) as usize & (capacity - 1)
    }
}

/// A table's entries, of which the first `used` have been filled.
#[derive(Clone, Copy)]
pub(crate) struct Entries {
    pub address: Address,
    pub used: usize,
}

impl Entries {
    /// The room that is made for `count` entries.
    #[inline(always)]
    pub(super) fn capacity_for(count: usize) -> usize {
        if count > UNLINKED { count.next_power_of_two() } else { count }
    }

    /// Empty entries with room for at least `count`.
    pub(super) fn new(heap: &mut Heap, count: usize) -> Result<Entries> {
        let capacity = Entries::capacity_for(count);
        let address = heap.allocate(size_for(capacity))?;
        Ok(Entries::write(heap.cells(), address, capacity))
    }

    /// Makes empty entries in words that the caller has just taken.
    #[inline(always)]
    pub(super) fn write(cells: Cells, address: Address, capacity: usize) -> Entries {
        cells.set_word(address, Header::new(Kind::Entries, 0, capacity).0);
        cells.fill_new(address + 1..address + size_for(capacity), 0);
        Entries { address, used: 0 }
    }

    #[inline(always)]
    pub fn key_at(self, position: usize) -> Address {
        self.address + 1 + 2 * position
    }

    #[inline(always)]
    pub fn value_at(self, position: usize) -> Address {
        self.key_at(position) + 1
    }

    /// False if the key is certainly absent.
    #[inline(always)]
    pub fn may_hold(self, memory: impl Memory, key: Key) -> bool {
        memory.word(self.address) & key.filter_bit() != 0
    }

    /// The value at `position`, which need not be in use, if its key is this very value.
    #[inline(always)]
    pub fn value_of(self, cells: Cells, position: usize, key: Value) -> Option<Value> {
        if position >= self.used {
            return None;
        }
        let value = Value(cells.get(self.value_at(position))?);
        (cells.value(self.key_at(position)) == key).then_some(value)
    }

    /// Where an integer key is, if the keys count up from the first. So they do in a list that was filled from 2.
    #[cfg(threaded)]
    #[inline(always)]
    pub fn counted_position(self, memory: impl Memory, key: Value) -> usize {
        key.0.wrapping_sub(memory.word(self.key_at(0))) as usize
    }

    /// The address of a key's value, and that value, which may be nil. If the key is not at the position `hint`, this takes
    /// its `hashed` form, searches, and passes on where it was. The key is not wide.
    #[inline(always)]
    pub fn find_hinted(
        self,
        cells: Cells,
        hint: usize,
        key: Value,
        hashed: impl FnOnce() -> Key,
        correct: impl FnOnce(usize),
    ) -> Option<(Address, Value)> {
        if let Some(value) = self.value_of(cells, hint, key) {
            return Some((self.value_at(hint), value));
        }
        let position = self.find_same(cells, hashed())?;
        correct(position);
        Some((self.value_at(position), cells.value(self.value_at(position))))
    }

    /// The key's position. The value there may be nil.
    #[inline(always)]
    pub fn find(self, memory: impl Memory, key: Key) -> Option<usize> {
        if !self.may_hold(memory, key) {
            None
        } else if key.value.is(Tag::Wide) {
            self.find_wide(memory, key)
        } else {
            self.find_same(memory, key)
        }
    }

    /// [`Entries::find`] for a key that is not wide, with no help from the filter.
    #[inline(always)]
    pub fn find_same(self, memory: impl Memory, key: Key) -> Option<usize> {
        self.search(memory, key, |stored| stored == key.value)
    }

    #[cold]
    fn find_wide(self, memory: impl Memory, key: Key) -> Option<usize> {
        self.search(memory, key, |stored| memory.integer(stored) == Some(key.hash as i64))
    }

    #[inline(always)]
    fn search(self, memory: impl Memory, key: Key, matches: impl Fn(Value) -> bool) -> Option<usize> {
        let capacity = memory.header(self.address).length();
        if capacity <= UNLINKED {
            // An iterator's `find` may stay a call, which keeps the interpreter's handlers from ending in a jump.
            for position in 0..self.used.min(capacity) {
                if matches(memory.value(self.key_at(position))) {
                    return Some(position);
                }
            }
            return None;
        }
        let links = self.key_at(capacity);
        let mut next = memory.halves(links + key.bucket(capacity)).0;
        for _ in 0..MAX_COLLISIONS {
            let position = next.checked_sub(1)?;
            if matches(memory.value(self.key_at(position))) {
                return Some(position);
            }
            next = memory.halves(links + position).1;
        }
        None
    }

    /// The value of the key, or nil.
    #[inline(always)]
    pub fn get(self, memory: impl Memory, key: Key) -> Value {
        self.find(memory, key).map_or(Value::NIL, |position| memory.value(self.value_at(position)))
    }

    #[inline(always)]
    pub fn is_full(self, memory: impl Memory) -> bool {
        self.used >= memory.header(self.address).length()
    }

    /// Adds a key that is absent, where there is room. Fails if its bucket is full.
    #[inline(always)]
    pub(super) fn push(&mut self, cells: Cells, key: Key, value: Value) -> bool {
        let header = cells.header(self.address);
        if header.length() > UNLINKED && !self.link(cells, key, header.length()) {
            return false;
        }
        cells.set_word(self.address, header.0 | key.filter_bit());
        cells.set(self.key_at(self.used), key.value);
        cells.set(self.value_at(self.used), value);
        self.used += 1;
        true
    }

    /// See [`Table::try_add_unlinked`](super::Table::try_add_unlinked).
    #[cfg(threaded)]
    #[inline(always)]
    pub(super) fn push_unlinked(self, window: super::Registers, key: Value, bit: u8, value: Value) -> bool {
        let header = window.header(self.address);
        let has_room = self.used < header.length() && header.length() <= UNLINKED;
        if has_room {
            // The remainder changes nothing, and shows the compiler that the entry is in the window.
            let position = self.used % UNLINKED.next_power_of_two();
            window.0[self.address].set(header.0 | 1 << (bit % 64));
            window.0[self.key_at(position)].set(key.0);
            window.0[self.value_at(position)].set(value.0);
        }
        has_room
    }

    #[inline]
    fn link(self, cells: Cells, key: Key, capacity: usize) -> bool {
        let links = self.key_at(capacity);
        let bucket = links + key.bucket(capacity);
        let head = cells.halves(bucket).0;
        let follow = |position: usize| cells.halves(links + position).1.checked_sub(1);
        if std::iter::successors(head.checked_sub(1), |&position| follow(position)).nth(MAX_COLLISIONS - 1).is_some() {
            return false;
        }
        cells.set_halves(bucket, self.used + 1, cells.halves(bucket).1);
        cells.set_halves(links + self.used, cells.halves(links + self.used).0, head);
        true
    }

    /// Takes the key at `position` out of every search, and returns its value.
    pub(super) fn remove(self, cells: Cells, key: Key, position: usize) -> Value {
        let value = cells.value(self.value_at(position));
        cells.set(self.key_at(position), Value::DEAD_KEY);
        cells.set(self.value_at(position), Value::NIL);
        let capacity = cells.header(self.address).length();
        if capacity > UNLINKED {
            let links = self.key_at(capacity);
            let after = cells.halves(links + position).1;
            let bucket = links + key.bucket(capacity);
            let (mut next, after_bucket) = cells.halves(bucket);
            if next == position + 1 {
                cells.set_halves(bucket, after, after_bucket);
                return value;
            }
            for _ in 0..MAX_COLLISIONS {
                let link = links + next - 1;
                let head;
                (head, next) = cells.halves(link);
                if next == position + 1 {
                    cells.set_halves(link, head, after);
                    break;
                }
            }
        }
        value
    }
}

/// Writes the pairs that have values into the empty entries that `words` start with, which have room for one more, and
/// gives their number. Fails if a bucket is overfull.
#[inline(always)]
pub(super) fn fill(words: &mut [u64], pairs: impl Iterator<Item = (Value, Value)>, keys: impl Memory) -> Option<usize> {
    let (header, words) = words.split_first_mut()?;
    let capacity = Header(*header).length();
    let (entries, links) = words.get_mut(..size_for(capacity) - 1)?.split_at_mut(2 * capacity);
    let (entries, links): (&mut [[u64; 2]], &mut [[u32; 2]]) =
        (entries.as_chunks_mut().0, bytemuck::cast_slice_mut(links));
    let mut used = 0;
    pairs.for_each(|(key, value)| {
        // Each is written, and those with no value are written over. A branch would be mispredicted.
        entries[used] = [key.0, value.0];
        used += usize::from(!value.is_nil());
    });
    entries[used] = [0, 0];

    let (mut filter, mut collisions) = (0, 0);
    for (position, &[key, _]) in entries[..used].iter().enumerate() {
        let key = Key::of(keys, Value(key));
        filter |= key.filter_bit();
        if capacity > UNLINKED {
            let next = std::mem::replace(&mut links[key.bucket(capacity)][0], position as u32 + 1);
            links[position][1] = next;
            collisions += usize::from(next != 0);
        }
    }
    *header |= filter;
    (collisions < MAX_COLLISIONS || longest_chain(&links[..used]) <= MAX_COLLISIONS).then_some(used)
}

/// An entry's link leads to an earlier one, so one pass finds every length. Following each chain would be mispredicted.
fn longest_chain(links: &[[u32; 2]]) -> usize {
    let (mut lengths, mut longest) = (vec![0u8; 1 + links.len()], 0);
    for (position, &[_, next]) in links.iter().enumerate() {
        lengths[position + 1] = lengths[next as usize].saturating_add(1);
        longest = longest.max(lengths[position + 1]);
    }
    longest.into()
}
