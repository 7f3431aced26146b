//! The files that commands write.

use std::path::Path;

use anyhow::{Result, ensure};
pub use everett_storage::{Draft, write_atomically};

use crate::project;

/// Guards against a slip such as `run --png game.cart`, where the word after an option was meant as an input.
/// `extension` is the usual one of what is about to be written.
pub fn check_replaceable(path: &Path, extension: &str) -> Result<()> {
    const RECORDS: [&str; 5] = ["input", "hashes", "pins", "state", "srm"];
    let found = project::extension(path);
    let is_other_kind = found != extension && (RECORDS.contains(&found.as_str()) || project::is_source_kind(&found));
    // A cart may have any name, a picture's too.
    let is_precious = path.is_file() && (is_other_kind || found == "cart" || project::load(path).is_ok());
    ensure!(!is_precious, "{} exists, and is another kind of file: remove it or choose another name", path.display());
    Ok(())
}
