//! Strings. Every one is interned, however long, so that comparing two is comparing words.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{Address, Header, Heap, Kind, Memory};
use crate::value::Tag;
use crate::{Error, Result, Value, prices};

/// The 256 strings of one byte follow the empty object in the ROM, where they are found without hashing.
const SINGLE_BYTES: Address = 1;
const LEAST_SLOTS: usize = 256;

/// An open-addressed set of strings: an object whose bytes are 32-bit addresses, 0 in a free slot.
///
/// The ROM has one and the RAM another. The collector does not follow the RAM's; it builds a new one of the survivors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Index {
    address: u32,
    count: u32,
}

/// The last long string that was joined, and the state of hashing its start. A loop of `s = s .. x` then hashes no `s`.
#[derive(Default)]
pub(crate) struct Joined {
    bytes: Vec<u8>,
    hasher: Xxh3Default,
    hashed: usize,
}

impl Joined {
    /// The shortest string that gains from this.
    pub const LEAST_BYTES: usize = 512;
}

fn header_of(bytes: &[u8]) -> Header {
    Header::new(Kind::String, xxh3_64(bytes) as u32, bytes.len())
}

/// The word and the bit that stand for a string in a Bloom filter of so many words.
#[inline(always)]
fn filter_place(header: Header, words: usize) -> (usize, u32) {
    (header.hash() as usize >> 5 & words.wrapping_sub(1), 1 << (header.hash() % 32))
}

/// A string's first word, as the heap holds it. Most strings have no other, and then need no `memcmp` or `memcpy`.
#[inline(always)]
fn first_word(bytes: &[u8]) -> u64 {
    if let Some(&word) = bytes.first_chunk() {
        u64::from_le_bytes(word)
    } else if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u64::from(u32::from_le_bytes(low)) | u64::from(u32::from_le_bytes(high)) << (8 * (bytes.len() - 4))
    } else {
        bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
    }
}

impl Heap {
    pub(super) fn write_single_bytes(&mut self) {
        for byte in 0..=u8::MAX {
            let address = self.top();
            self.words[address..address + 2].copy_from_slice(&[header_of(&[byte]).0, byte.into()]);
            self.header.top += 2;
        }
    }

    /// The bytes of a string or of a `Bytes` object.
    #[inline]
    pub fn bytes(&self, address: Address) -> &[u8] {
        let length = self.memory().header(address).length();
        let rest: &[u8] = bytemuck::cast_slice(self.words.get(address + 1..).unwrap_or_default());
        rest.get(..length).unwrap_or_default()
    }

    /// The bytes of a `Bytes` object. A crafted state can name any address, and must not reach the ROM.
    #[inline]
    pub fn bytes_mut(&mut self, address: Address) -> &mut [u8] {
        let length = if address < self.rom.len() { 0 } else { self.memory().header(address).length() };
        let rest: &mut [u8] = bytemuck::cast_slice_mut(self.words.get_mut(address + 1..).unwrap_or_default());
        rest.get_mut(..length).unwrap_or_default()
    }

    /// Bytes that are neither interned nor visible to Lua.
    pub fn new_bytes(&mut self, bytes: &[u8]) -> Result<Value> {
        self.check_size(bytes.len())?;
        let address = self.allocate_bytes(Header::new(Kind::Bytes, 0, bytes.len()))?;
        self.write_bytes(address, bytes);
        Ok(Value::tagged(Tag::Internal, address))
    }

    /// An object whose bytes the caller must write.
    #[inline]
    fn allocate_bytes(&mut self, header: Header) -> Result<Address> {
        let size = 1 + header.length().div_ceil(8);
        let address = self.allocate_for(size, 2 + size / prices::TEXT_WORDS_PER_STEP)?;
        self.words[address + size - 1] = 0;
        self.words[address] = header.0;
        Ok(address)
    }

    #[inline(always)]
    fn write_bytes(&mut self, address: Address, bytes: &[u8]) {
        match bytes.len() {
            1..=8 => self.words[address + 1] = first_word(bytes),
            length => bytemuck::cast_slice_mut(&mut self.words[address + 1..])[..length].copy_from_slice(bytes),
        }
    }

    /// The string of one byte.
    #[inline]
    pub fn single_byte(byte: u8) -> Value {
        Value::tagged(Tag::String, SINGLE_BYTES + 2 * usize::from(byte))
    }

    /// The string with these bytes.
    pub fn intern(&mut self, bytes: &[u8]) -> Result<Value> {
        self.intern_with(bytes, header_of)
    }

    #[inline(always)]
    fn intern_with(&mut self, bytes: &[u8], header_of: impl FnOnce(&[u8]) -> Header) -> Result<Value> {
        self.check_size(bytes.len())?;
        let (known, price) = self.look_up(bytes, header_of);
        self.charge(price);
        known.or_else(|header| self.new_string(header).inspect(|string| self.write_bytes(string.address(), bytes)))
    }

    /// The string of a long one's bytes and then these.
    pub fn intern_joined(&mut self, start: Address, rest: &[u8], last: &mut Joined) -> Result<Value> {
        let start = self.bytes(start);
        if start.len() < last.hashed || !last.bytes.starts_with(start) {
            (last.hasher, last.hashed) = Default::default();
            start.clone_into(&mut last.bytes);
        }
        last.hasher.update(&start[last.hashed..]);
        last.hashed = start.len();
        last.bytes.truncate(start.len());
        last.bytes.extend_from_slice(rest);
        let mut hasher = last.hasher.clone();
        hasher.update(rest);
        self.intern_with(&last.bytes, |bytes| Header::new(Kind::String, hasher.digest() as u32, bytes.len()))
    }

    /// The string of some of another's bytes.
    pub fn intern_part(&mut self, string: Address, range: Range<usize>) -> Result<Value> {
        let (known, price) = self.look_up(self.bytes(string).get(range.clone()).ok_or_else(Error::corrupt)?, header_of);
        self.charge(price);
        known.or_else(|header| {
            let (part, first) = (self.new_string(header)?, 8 * (string + 1));
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words);
            bytes.copy_within(first + range.start..first + range.end, 8 * (part.address() + 1));
            Ok(part)
        })
    }

    /// The string with these bytes, or else the header for one, and the price of the search.
    #[inline(always)]
    fn look_up(
        &self,
        bytes: &[u8],
        header_of: impl FnOnce(&[u8]) -> Header,
    ) -> (std::result::Result<Value, Header>, usize) {
        if let &[byte] = bytes {
            return (Ok(Heap::single_byte(byte)), 0);
        }
        let (header, mut price) = (header_of(bytes), prices::INTERN + bytes.len() / prices::HASHED_BYTES_PER_STEP);
        let (word, bit) = filter_place(header, self.rom_filter.len());
        let may_be_in_rom = self.rom_filter.get(word).is_some_and(|word| word & bit != 0);
        let known = if may_be_in_rom { self.find_string(self.rom_strings, header, bytes, &mut price) } else { None };
        let known =
            if known.is_some() { known } else { self.find_string(self.header.strings, header, bytes, &mut price) };
        (known.map(|address| Value::tagged(Tag::String, address)).ok_or(header), price)
    }

    /// A string whose bytes the caller must write.
    fn new_string(&mut self, header: Header) -> Result<Value> {
        if 2 * self.header.strings.count as usize >= self.slots(self.header.strings).len() {
            let strings = self.slots(self.header.strings).iter().copied().filter(|&slot| slot != 0);
            self.index_strings(&strings.collect::<Vec<_>>())?;
        }
        self.charge(prices::NEW_STRING);
        let address = self.allocate_bytes(header)?;
        self.add_string(address as u32);
        Ok(Value::tagged(Tag::String, address))
    }

    /// Makes the strings so far the ROM's.
    pub(super) fn seal_strings(&mut self) {
        self.rom_strings = std::mem::replace(&mut self.header.strings, Zeroable::zeroed());
        let slots = self.slots(self.rom_strings);
        let mut filter = vec![0; (slots.len() / 2).next_power_of_two()];
        for &address in slots.iter().filter(|&&slot| slot != 0) {
            let (word, bit) = filter_place(self.memory().header(address as Address), filter.len());
            filter[word] |= bit;
        }
        self.rom_filter = filter.into();
    }

    #[inline]
    fn slots(&self, index: Index) -> &[u32] {
        bytemuck::try_cast_slice(self.bytes(index.address as Address)).unwrap_or_default()
    }

    /// Whether a string of this length has these bytes.
    #[inline(always)]
    fn has_bytes(&self, address: Address, bytes: &[u8]) -> bool {
        match bytes.len() {
            1..=8 => self.memory().word(address + 1) == first_word(bytes),
            _ => self.bytes(address) == bytes,
        }
    }

    #[inline(always)]
    fn find_string(&self, index: Index, header: Header, bytes: &[u8], price: &mut usize) -> Option<Address> {
        let slots = self.slots(index);
        let mut found = None;
        let mut probes = 0;
        while probes < slots.len() {
            let address = slots[(header.hash() as usize + probes) & (slots.len() - 1)] as Address;
            if address == 0 {
                break;
            }
            if self.memory().header(address) == header && self.has_bytes(address, bytes) {
                found = Some(address);
                break;
            }
            probes += 1;
        }
        *price += probes;
        found
    }

    #[inline]
    fn add_string(&mut self, address: u32) {
        let hash = self.memory().header(address as Address).hash() as usize;
        let index = self.header.strings;
        let slots = self.slots(index);
        let mut places = (0..slots.len()).map(|probe| (hash + probe) & (slots.len() - 1));
        if let Some(free) = places.find(|&place| slots[place] == 0) {
            bytemuck::cast_slice_mut(&mut self.words[index.address as Address + 1..])[free] = address;
            self.header.strings.count = index.count.wrapping_add(1);
        }
    }

    /// Replaces the RAM's index with one of these strings, which has room for more.
    pub(super) fn index_strings(&mut self, strings: &[u32]) -> Result<()> {
        let slots = (strings.len() * 3).next_power_of_two().max(LEAST_SLOTS);
        let address = self.allocate(1 + slots / 2)?;
        self.words[address] = Header::new(Kind::Bytes, 0, slots * 4).0;
        self.words[address + 1..][..slots / 2].fill(0);
        self.header.strings = Index { address: address as u32, count: 0 };
        for &string in strings {
            self.add_string(string);
        }
        Ok(())
    }
}
