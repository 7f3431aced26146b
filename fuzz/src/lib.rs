//! What each fuzz target does with an input. None may panic, hang or run out of memory.
//!
//! They are plain functions so that `tests/targets.rs` can keep them working with no fuzzer.

mod asset;
mod cart;
mod link;
mod lua;
mod save;
mod state;
mod state_file;

pub use asset::asset;
pub use cart::cart;
pub use link::link;
pub use lua::{compiler, pattern};
pub use save::save;
pub use state::state;
pub use state_file::state_file;
