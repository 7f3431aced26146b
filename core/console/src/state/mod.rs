//! Save states. `docs/internals/save-states.md` specifies the format.
//!
//! ```text
//! | header | work RAM, save RAM | save RAM at power-on | journal, zeros | body, zeros |
//! ```
//!
//! Each part has a fixed place, so that a frontend's rewind, which compares states byte by byte, finds little changed.
//! A compact state leaves the zeros out.

mod body;
pub(crate) mod envelope;
pub(crate) mod error;

use bytemuck::Zeroable;
use xxhash_rust::xxh3::xxh3_64;

use self::envelope::{BODY_START, Header, JOURNAL_START, POWER_ON_SAVE, SHARED_RAM, SavedState};
use self::error::StateError;
use crate::machine::Machine;

/// Both are the same format, whose header says where the body is and where the state ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Every state of a cart has one size, as libretro requires.
    Padded,
    /// There are no zeros after the journal or the body.
    Compact,
}

impl Layout {
    fn body_start(self, machine: &Machine) -> usize {
        if self == Layout::Padded { BODY_START } else { JOURNAL_START + machine.journal.bytes.len() }
    }
}

pub(crate) fn size(machine: &Machine, layout: Layout) -> usize {
    let body = if layout == Layout::Padded { body::capacity(&machine.host.devices.rom) } else { body::len(machine) };
    layout.body_start(machine) + body
}

pub(crate) fn save(machine: &Machine, layout: Layout, out: &mut [u8]) -> Result<(), StateError> {
    let (size, body_start) = (size(machine, layout), layout.body_start(machine));
    if out.len() < size {
        return Err(StateError::NoRoom { expected: size, actual: out.len() });
    }
    let journal_end = JOURNAL_START + machine.journal.bytes.len();
    out[SHARED_RAM].copy_from_slice(machine.host.devices.ram.frontend());
    out[POWER_ON_SAVE].copy_from_slice(&*machine.journal.power_on_save);
    out[JOURNAL_START..journal_end].copy_from_slice(&machine.journal.bytes);
    out[journal_end..body_start].fill(0);
    let body_len = body::save(machine, &mut out[body_start..]);
    if layout == Layout::Padded {
        out[body_start + body_len..].fill(0);
    }

    let header = Header {
        size: size as u32,
        journal_len: machine.journal.bytes.len() as u32,
        body_start: body_start as u32,
        body_len: body_len as u64,
        body_checksum: xxh3_64(&out[body_start..][..body_len]),
        cart: machine.host.devices.rom.identity,
        program_id: machine.program_id,
        frames: machine.host.devices.registers.frames,
        journal_frames: machine.journal.cursor.frames,
        ..Zeroable::zeroed()
    };
    header.seal(&mut out[..journal_end]);
    Ok(())
}

/// On an error nothing has changed.
pub(crate) fn load(machine: &mut Machine, bytes: &[u8]) -> Result<(), StateError> {
    body::load(machine, &SavedState::parse(bytes)?)
}
