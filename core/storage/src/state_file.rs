//! Opens [state files](everett_session::state_file), naming the file in any error.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use everett_session::state_file;

/// The console's state in a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    open_with(path, state_file::read)
}

/// As much of a state as can be read, even from a damaged file.
pub fn salvage(path: &Path) -> Result<Vec<u8>> {
    open_with(path, state_file::salvage)
}

fn open_with(path: &Path, read: fn(BufReader<File>, u64) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let open = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        read(BufReader::new(file), size)
    };
    open().with_context(|| path.display().to_string())
}
