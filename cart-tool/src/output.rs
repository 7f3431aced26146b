//! Writes files so that a failure leaves the old one whole.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Replaces the file at `path` with `bytes`, all at once or not at all. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // A rename would replace a link or a device, where the user means to write through it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    ensure!(path.is_file() || !path.exists(), "it is not an ordinary file");
    let folder = path.parent().context("it has no file name")?;
    fs::create_dir_all(folder)?;

    // Creating the file ourselves gives it the usual permissions rather than a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}
