//! Saves and states as files, for the front ends that have a disk.

#![forbid(unsafe_code)]

mod atomic;
pub mod identity;
mod saves;
pub mod state_file;

pub use atomic::{Draft, write_atomically};
pub use saves::{SaveFile, data_folder};
