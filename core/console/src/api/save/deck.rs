//! The practice deck's place at the end of save RAM. `deck.lua` knows what is in it, and
//! `docs/internals/level-codes.md` specifies both.

use everett_lua::{Error, Result, Step, Vm};
use xxhash_rust::xxh3::xxh3_64;

use super::regions::{DECK_MAGIC, DECK_START, deck};
use super::slots::save_length;
use crate::devices::Devices;
use crate::shared::limits::{DECK_BYTES, DECK_CARD_BYTES};
use crate::shared::memory::SAVE_RAM_BYTES;
use crate::shared::prices;

pub(super) const VERSION: u8 = 1;

/// Writes the deck, unless that would destroy something. The error says what.
fn store(devices: &mut Devices, vm: &mut Vm, contents: &[u8]) -> std::result::Result<(), String> {
    vm.charge(prices::WRITE_DECK + contents.len() / prices::DECK_BYTES_PER_STEP);
    let room = SAVE_RAM_BYTES - DECK_BYTES;
    match deck(&devices.ram) {
        Some((&version, _)) if version > VERSION => return Err("a newer Everett wrote it".into()),
        None if devices.ram.cart[DECK_START..].iter().any(|&byte| byte != 0) || save_length(devices, vm) > room => {
            return Err(format!("the game's own save has more than the {room} bytes that a series leaves it"));
        }
        _ => {}
    }
    let (checksum, length) = (xxh3_64(contents).to_le_bytes(), (contents.len() as u16).to_le_bytes());
    let mut bytes = [&DECK_MAGIC[..], &[VERSION], &checksum, &length, contents].concat();
    bytes.resize(DECK_BYTES, 0);
    devices.ram.write(DECK_START, &bytes);
    Ok(())
}

pub(crate) fn reserve(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if deck(&devices.ram).is_none() {
        // With no room, the game can still play, and shrink its save. Recording a card says what is wrong.
        _ = store(devices, vm, &[]);
    }
    Ok(Step::Nothing)
}

/// What follows the version, if it passes its checksum.
pub(super) fn contents(rest: &[u8]) -> Option<&[u8]> {
    let (checksum, rest) = rest.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let contents = rest.get(..u16::from_le_bytes(*length).into())?;
    (xxh3_64(contents) == u64::from_le_bytes(*checksum)).then_some(contents)
}

/// The contents; empty if there are none, or they are damaged or from a newer release.
pub(crate) fn read(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let found = deck(&devices.ram).filter(|&(&version, _)| version == VERSION).and_then(|(_, rest)| contents(rest));
    vm.charge(found.map_or(DECK_BYTES, <[u8]>::len) / prices::DECK_BYTES_PER_STEP);
    vm.string(found.unwrap_or_default()).map(Step::One)
}

pub(crate) fn write(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let contents = Some(vm.bytes(vm.slot(1))).filter(|contents| contents.len() <= DECK_CARD_BYTES);
    let contents = contents.ok_or_else(Error::corrupt)?.to_vec();
    store(devices, vm, &contents).map_or_else(|why| vm.string(why).map(Step::One), |()| Ok(Step::Nothing))
}
