//! Strings. Every one is interned, however long, so that comparing two is comparing words.

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64;

use super::{Address, Header, Heap, Kind, Memory};
use crate::value::Tag;
use crate::{Result, Value, prices};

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

fn header_of(bytes: &[u8]) -> Header {
    Header::new(Kind::String, xxh3_64(bytes) as u32, bytes.len())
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
        let address = self.write_bytes(Header::new(Kind::Bytes, 0, bytes.len()), bytes)?;
        Ok(Value::tagged(Tag::Internal, address))
    }

    #[inline]
    fn write_bytes(&mut self, header: Header, bytes: &[u8]) -> Result<Address> {
        let size = 1 + bytes.len().div_ceil(8);
        let address = self.allocate_for(size, 2 + size / prices::TEXT_WORDS_PER_STEP)?;
        let words = &mut self.words[address..address + size];
        words[size - 1] = 0;
        words[0] = header.0;
        match &mut words[1..] {
            [only] => *only = first_word(bytes),
            rest => bytemuck::cast_slice_mut(rest)[..bytes.len()].copy_from_slice(bytes),
        }
        Ok(address)
    }

    /// The string of one byte.
    #[inline]
    pub fn single_byte(byte: u8) -> Value {
        Value::tagged(Tag::String, SINGLE_BYTES + 2 * usize::from(byte))
    }

    /// The string with these bytes.
    pub fn intern(&mut self, bytes: &[u8]) -> Result<Value> {
        if let &[byte] = bytes {
            return Ok(Heap::single_byte(byte));
        }
        self.check_size(bytes.len())?;
        self.charge(prices::INTERN + bytes.len() / prices::HASHED_BYTES_PER_STEP);
        let header = header_of(bytes);
        let known = self.find_string(self.rom_strings, header, bytes);
        let known = if known.is_some() { known } else { self.find_string(self.header.strings, header, bytes) };
        let address = match known {
            Some(address) => address,
            None => {
                if 2 * self.header.strings.count as usize >= self.slots(self.header.strings).len() {
                    let strings = self.slots(self.header.strings).iter().copied().filter(|&slot| slot != 0);
                    self.index_strings(&strings.collect::<Vec<_>>())?;
                }
                self.charge(prices::NEW_STRING);
                let address = self.write_bytes(header, bytes)?;
                self.add_string(address as u32);
                address
            }
        };
        Ok(Value::tagged(Tag::String, address))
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
    fn find_string(&mut self, index: Index, header: Header, bytes: &[u8]) -> Option<Address> {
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
        self.charge(probes);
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
