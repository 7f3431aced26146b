//! Where the game's save ends and the practice deck begins.
//!
//! Declaring a series marks the deck's place, and `save.write` keeps out of one that is marked. Other carts keep all
//! 32 KiB.

use crate::shared::limits::DECK_BYTES;
use crate::shared::memory::{SAVE, SAVE_RAM_BYTES, SharedRam};

pub(super) const DECK_MAGIC: &[u8; 7] = b"EVDECK\0";
pub(super) const DECK_START: usize = SAVE.end - DECK_BYTES;

/// The version of the deck and the bytes after it, if the place is marked.
pub(super) fn deck(ram: &SharedRam) -> Option<(&u8, &[u8])> {
    deck_at(&ram.cart[DECK_START..])
}

/// The same, from the bytes of that place.
pub(super) fn deck_at(place: &[u8]) -> Option<(&u8, &[u8])> {
    place.strip_prefix(DECK_MAGIC)?.split_first()
}

/// The bytes of save RAM that are `save.write`'s.
pub(super) fn room_for_save(ram: &SharedRam) -> usize {
    SAVE_RAM_BYTES - deck(ram).map_or(0, |_| DECK_BYTES)
}
