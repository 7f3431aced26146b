//! Save RAM, as the game and the practice deck share it. `docs/internals/save-states.md` specifies the bytes.

pub(super) mod deck;
mod encoding;
pub(crate) mod fields;
mod regions;
pub(super) mod slots;
