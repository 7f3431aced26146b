//! Save states. `docs/save-states.md` specifies the format.
//!
//! ```text
//! | header | work RAM, save RAM | save RAM at power-on | journal, zeros | body, zeros |
//! ```
//!
//! Each part has a fixed place, so that a frontend's rewind, which compares states byte by byte, finds little changed.

mod body;
mod envelope;
mod journal;

use everett_lua::Vm;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use body::room_for_vm;
pub use envelope::SavedState;
pub(crate) use journal::Recorder;
pub use journal::{Event, Journal};

/// Identifies all that a heap points to without holding it: the compiled code, and the numbers of the natives.
///
/// A cart's bytes decide it, so it is the same in every release. A state with another one is
/// refused, where it would have run as nonsense. The constants are part of the format.
pub(crate) fn program_id(vm: &Vm) -> u64 {
    xxh3_64(bytemuck::bytes_of(&[0x7E4A_4095_0A65_B22E, vm.program_hash(), 16_000_000, 0]))
}

/// Why a state was not written or loaded. The messages are for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum StateError {
    #[error("a state needs {expected} bytes, and there is room for {actual}")]
    NoRoom { expected: usize, actual: usize },
    #[error("this is not an Everett state")]
    NotAState,
    #[error("the state has format version {0}, which needs a newer Everett")]
    NewerVersion(u32),
    #[error("the state is truncated: it has {actual} bytes and needs {expected}")]
    Truncated { expected: usize, actual: usize },
    #[error("the state is damaged")]
    Damaged,
    #[error("the state is from another cart, or another build of this one")]
    OtherCart,
    #[error("the state is from an unreleased build of Everett; cart-tool can replay it, and recover its save")]
    OtherProgram,
}
