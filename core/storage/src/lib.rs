//! Saves and states as files, for the front ends that have a disk.

#![forbid(unsafe_code)]

mod atomic;
pub mod bundle;
mod identity;
mod saves;
pub mod state_file;

pub use atomic::{Draft, write_atomically};
pub use identity::{Identity, data_folder};
pub use saves::{SaveFiles, read_save};
