//! A state's frozen fields, as `docs/internals/save-states.md` gives them to someone who writes a reader.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

pub const CHECKSUM: Range<usize> = 8..16;
pub const VERSION: Range<usize> = 16..20;
pub const SIZE: Range<usize> = 20..24;
pub const JOURNAL_LEN: Range<usize> = 24..28;
pub const BODY_START: Range<usize> = 28..32;
pub const BODY_LEN: Range<usize> = 32..40;
pub const BODY_CHECKSUM: Range<usize> = 40..48;
pub const CART: Range<usize> = 48..56;
pub const PROGRAM: Range<usize> = 56..64;
pub const FRAMES: Range<usize> = 64..72;
pub const JOURNAL_FRAMES: Range<usize> = 72..80;
pub const WORK_RAM: usize = 88;
pub const SAVE_RAM: usize = 4_184;
pub const POWER_ON_SAVE: usize = 36_952;
pub const JOURNAL: usize = 69_720;

pub fn get(state: &[u8], field: Range<usize>) -> u64 {
    state[field].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub fn set(state: &mut [u8], field: Range<usize>, number: u64) {
    state[field.clone()].copy_from_slice(&number.to_le_bytes()[..field.len()]);
}

pub fn journal(state: &[u8]) -> Range<usize> {
    JOURNAL..JOURNAL + get(state, JOURNAL_LEN) as usize
}

pub fn body(state: &[u8]) -> Range<usize> {
    let start = get(state, BODY_START) as usize;
    start..start.saturating_add(get(state, BODY_LEN) as usize)
}

/// Repairs both checksums, as far as the lengths allow.
pub fn reseal(state: &mut [u8]) {
    set(state, BODY_CHECKSUM, xxh3_64(state.get(body(state)).unwrap_or_default()));
    set(state, CHECKSUM, xxh3_64(state.get(VERSION.start..journal(state).end).unwrap_or_default()));
}
