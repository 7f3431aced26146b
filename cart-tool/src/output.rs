//! Writes files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Replaces the file at `path` with `bytes`, all at once or not at all. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    Draft::new(path)?.finish_with(bytes)
}

/// A file that takes its name only when it is finished. Dropping it leaves nothing behind.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    /// The path as the user gave it.
    name: PathBuf,
}

impl Draft {
    /// Fails now, rather than after a long run, if the file cannot be written. Missing folders are made.
    pub fn new(path: &Path) -> Result<Self> {
        Self::beside(path).with_context(|| cannot_write(path))
    }

    fn beside(path: &Path) -> Result<Self> {
        // A rename would replace a link or a device, where the user means to write through it.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        ensure!(target.is_file() || !target.exists(), "it is not an ordinary file");
        let folder = target.parent().context("it has no file name")?;
        fs::create_dir_all(folder)?;

        // Creating the file ourselves gives it the usual permissions rather than a temporary file's private ones.
        let file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        Ok(Self { file, target, name: path.to_owned() })
    }

    /// A handle for an encoder to write to.
    pub fn writer(&self) -> Result<File> {
        self.file.as_file().try_clone().with_context(|| self.cannot_write())
    }

    /// The context for an encoder's error.
    pub fn cannot_write(&self) -> String {
        cannot_write(&self.name)
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<()> {
        self.finish_with(&[])
    }

    /// Adds `bytes`, and puts the file in its place.
    pub fn finish_with(self, bytes: &[u8]) -> Result<()> {
        let Self { mut file, target, name } = self;
        let written = file.write_all(bytes).and_then(|()| file.as_file().sync_all());
        written.and_then(|()| Ok(file.persist(&target)?)).map(drop).with_context(|| cannot_write(&name))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
