//! The files under `data/`, which go into the cart as they are.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use everett_cart::DataFile;
use everett_cart::limits::MAX_UNPACKED_BYTES;

use crate::diagnostic::Locate;
use crate::input::Input;
use crate::sources::PathsByName;

pub fn import(input: &Input, files: &PathsByName) -> Result<BTreeMap<String, DataFile>> {
    let (mut data, mut room) = (BTreeMap::new(), MAX_UNPACKED_BYTES);
    for (name, path) in files {
        let bytes = read(input, path, room).at(path)?;
        room = room.saturating_sub(bytes.len());
        data.insert(name.clone(), DataFile(bytes));
    }
    Ok(data)
}

fn read(input: &Input, path: &Path, room: usize) -> Result<Vec<u8>> {
    ensure!(!input.is_larger(path, room)?, "it takes the cart past {MAX_UNPACKED_BYTES} bytes");
    Ok(input.files.read(path, room)?)
}
