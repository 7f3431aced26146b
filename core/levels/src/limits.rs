//! What a tool takes from a cart. `docs/levels.md` lists these for makers.

/// A level that a tool decodes: 8 bytes for each key and value, and the bytes of its strings.
pub const MAX_LEVEL_BYTES: usize = 16 << 20;
/// The frames for which a cart's callbacks may block while a tool waits for an answer.
pub const MAX_CALLBACK_FRAMES: u32 = 600;
