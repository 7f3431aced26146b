//! Save RAM, as the game and the practice deck share it. `docs/save-states.md` specifies the bytes.

pub(super) mod deck;
mod encoding;
mod regions;
pub(super) mod slots;
