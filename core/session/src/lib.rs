//! What every interactive front end needs, once. It reads no clock or file, and starts no thread.

#![forbid(unsafe_code)]

mod hashes;
pub mod playback;
mod replay;
pub mod state_file;
pub mod text;

pub use hashes::{FrameHash, Hashes};
pub use playback::Playback;
pub use replay::{RamWrite, Replay};
