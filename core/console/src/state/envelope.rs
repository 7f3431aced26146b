//! A state's header, save RAM and journal, which can be read with no cart.

use std::mem::offset_of;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64;

use super::error::StateError;
use crate::devices::journal::{self, Journal};
use crate::shared::limits::JOURNAL_BYTES;
use crate::shared::memory::{SAVE, SAVE_RAM_BYTES, SHARED_BYTES};

const MAGIC: [u8; 8] = *b"EVERETTS";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub magic: [u8; 8],
    /// Of everything from the next field to the journal's last byte.
    pub checksum: u64,
    pub version: u32,
    pub size: u32,
    pub journal_len: u32,
    pub body_start: u32,
    pub body_len: u64,
    pub body_checksum: u64,
    pub cart: u64,
    pub program_id: u64,
    pub frames: u64,
    /// The frames whose input the journal holds: one more than `frames` in mid-frame, and fewer if it is full.
    pub journal_frames: u64,
    pub unused: u64,
}

impl Header {
    /// Writes itself, with its checksum, at the start of a state that is complete up to the end of its journal.
    pub fn seal(self, state: &mut [u8]) {
        let mut header = Header { magic: MAGIC, version: VERSION, ..self };
        state[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        header.checksum = xxh3_64(&state[CHECKED_FROM..]);
        state[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    }
}

const CHECKED_FROM: usize = offset_of!(Header, version);
pub(super) const SHARED_RAM: Range<usize> = size_of::<Header>()..size_of::<Header>() + SHARED_BYTES;
pub(super) const POWER_ON_SAVE: Range<usize> = SHARED_RAM.end..SHARED_RAM.end + SAVE_RAM_BYTES;
pub(super) const JOURNAL_START: usize = POWER_ON_SAVE.end;
pub(super) const BODY_START: usize = JOURNAL_START + JOURNAL_BYTES;

/// A state's header, save RAM and journal. Reading them takes no cart, and works whichever release wrote the state and
/// even if the rest of it is damaged or missing.
pub struct SavedState<'a> {
    header: Header,
    bytes: &'a [u8],
}

impl<'a> SavedState<'a> {
    /// Checks the start of what [`Console::save_state`](crate::Console::save_state) wrote.
    pub fn parse(bytes: &'a [u8]) -> Result<SavedState<'a>, StateError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(StateError::NotAState);
        }
        let truncated = |expected| StateError::Truncated { expected, actual: bytes.len() };
        let header = bytes.get(..size_of::<Header>()).ok_or(truncated(size_of::<Header>()))?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.version > VERSION {
            return Err(StateError::NewerVersion(header.version));
        }
        let state = SavedState { header, bytes };
        match bytes.get(CHECKED_FROM..state.journal_end()) {
            Some(checked) if xxh3_64(checked) == header.checksum => Ok(state),
            None if bytes.len() < header.size as usize => Err(truncated(header.size as usize)),
            _ => Err(StateError::Damaged),
        }
    }

    /// The [identity](everett_cart::Cart::identity) of the cart that was running.
    pub fn cart(&self) -> u64 {
        self.header.cart
    }

    /// The frames that had finished since power-on.
    pub fn frame_count(&self) -> u64 {
        self.header.frames
    }

    /// Save RAM as it was when the state was saved.
    pub fn save_ram(&self) -> &'a [u8] {
        &self.shared_ram()[SAVE]
    }

    /// All that came into the console between power-on and this state.
    pub fn journal(&self) -> Result<Journal, StateError> {
        let Header { frames, journal_frames, .. } = self.header;
        Ok(Journal {
            power_on_save: self.power_on_save().to_vec(),
            events: journal::decode(self.journal_bytes()).ok_or(StateError::Damaged)?,
            frames: journal_frames,
            is_complete: journal_frames >= frames,
        })
    }

    pub(super) fn shared_ram(&self) -> &'a [u8] {
        &self.bytes[SHARED_RAM]
    }

    pub(super) fn power_on_save(&self) -> &'a [u8] {
        &self.bytes[POWER_ON_SAVE]
    }

    pub(super) fn journal_bytes(&self) -> &'a [u8] {
        &self.bytes[JOURNAL_START..self.journal_end()]
    }

    fn journal_end(&self) -> usize {
        JOURNAL_START.saturating_add(self.header.journal_len as usize)
    }

    /// Checks the rest of the state, and that it is this cart's, and returns its body.
    pub(super) fn body_for(&self, identity: u64, program: u64) -> Result<&'a [u8], StateError> {
        let Header { cart, program_id, size, body_start, body_len, body_checksum, .. } = self.header;
        if cart != identity {
            return Err(StateError::OtherCart);
        } else if program_id != program {
            return Err(StateError::OtherProgram);
        }
        let truncated = StateError::Truncated { expected: size as usize, actual: self.bytes.len() };
        let bytes = self.bytes.get(..size as usize).ok_or(truncated)?;
        let intact = || {
            let after_journal = bytes.get(self.journal_end()..body_start as usize)?;
            let (body, after_body) = bytes[body_start as usize..].split_at_checked(body_len.try_into().ok()?)?;
            (xxh3_64(body) == body_checksum && is_zero(after_journal) && is_zero(after_body)).then_some(body)
        };
        intact().ok_or(StateError::Damaged)
    }
}

/// Several times faster than hashing the padding would be.
fn is_zero(bytes: &[u8]) -> bool {
    static ZEROS: [u8; 4096] = [0; _];
    bytes.chunks(ZEROS.len()).all(|chunk| chunk == &ZEROS[..chunk.len()])
}
