//! The practice deck's place at the end of save RAM. `deck.lua` knows what is in it, and `docs/level-codes.md`
//! specifies both.
//!
//! Declaring a series marks the place, and `save.write` keeps out of one that is marked. Other carts keep all 32 KiB.

use everett_lua::{Error, Result, Step, Vm};
use xxhash_rust::xxh3::xxh3_64;

use crate::hardware::Hardware;
use crate::limits::DECK_BYTES;
use crate::memory::{SAVE, SAVE_RAM_BYTES, SharedRam};

const MAGIC: &[u8; 7] = b"EVDECK\0";
const VERSION: u8 = 1;
const START: usize = SAVE.end - DECK_BYTES;

/// The magic number, the version, the contents' checksum and their length.
const HEADER_BYTES: usize = MAGIC.len() + 1 + 8 + 2;
/// The most bytes of contents.
pub(crate) const ROOM: usize = DECK_BYTES - HEADER_BYTES;

/// The price of reading or writing the deck.
const STEPS: usize = 2_000;

/// The version of the deck and the bytes after it, if the place is marked.
fn marked(ram: &SharedRam) -> Option<(&u8, &[u8])> {
    ram.cart[START..].strip_prefix(MAGIC)?.split_first()
}

/// The bytes of save RAM that are `save.write`'s.
pub(crate) fn room_for_save(ram: &SharedRam) -> usize {
    SAVE_RAM_BYTES - marked(ram).map_or(0, |_| DECK_BYTES)
}

/// Writes the deck, unless that would destroy a newer release's deck, or a save from before the cart had a series.
fn store(hardware: &mut Hardware, vm: &mut Vm, contents: &[u8]) {
    vm.charge(STEPS);
    let is_ours = match marked(&hardware.ram) {
        Some((&version, _)) => version <= VERSION,
        None => {
            hardware.ram.cart[START..].iter().all(|&byte| byte == 0)
                && hardware.save_length(vm) <= SAVE_RAM_BYTES - DECK_BYTES
        }
    };
    if is_ours {
        let (checksum, length) = (xxh3_64(contents).to_le_bytes(), (contents.len() as u16).to_le_bytes());
        let mut bytes = [&MAGIC[..], &[VERSION], &checksum, &length, contents].concat();
        bytes.resize(DECK_BYTES, 0);
        hardware.ram.write(START, &bytes);
    }
}

pub(crate) fn reserve(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    if marked(&hardware.ram).is_none() {
        store(hardware, vm, &[]);
    }
    Ok(Step::Nothing)
}

/// The contents; empty if there are none, or they are damaged or from a newer release.
pub(crate) fn read(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    vm.charge(STEPS);
    let contents = marked(&hardware.ram).filter(|&(&version, _)| version == VERSION).and_then(|(_, rest)| {
        let (checksum, rest) = rest.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let contents = rest.get(..u16::from_le_bytes(*length).into())?;
        (xxh3_64(contents) == u64::from_le_bytes(*checksum)).then_some(contents)
    });
    vm.string(contents.unwrap_or_default()).map(Step::One)
}

pub(crate) fn write(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let contents = Some(vm.bytes(vm.slot(1))).filter(|contents| contents.len() <= ROOM);
    let contents = contents.ok_or_else(Error::corrupt)?.to_vec();
    store(hardware, vm, &contents);
    Ok(Step::Nothing)
}
