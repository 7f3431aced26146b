//! Writes files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Replaces the file at `path` with `bytes`, all at once or not at all. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    Draft::new(path)?.finish_with(bytes)
}

/// A file that takes its name only when it is finished. Until then it has none, so an interrupted run leaves nothing.
pub struct Draft {
    file: File,
    folder: PathBuf,
    /// None for standard output.
    target: Option<PathBuf>,
    /// The path as the user gave it.
    name: PathBuf,
}

impl Draft {
    /// Fails now, rather than after a long run, if the file cannot be written. Missing folders are made.
    pub fn new(path: &Path) -> Result<Self> {
        Self::beside(path).with_context(|| cannot_write(path))
    }

    /// One that goes to standard output when it is finished, so that a reader gets all of it or none.
    pub fn for_standard_output() -> Result<Self> {
        let (folder, name) = (std::env::temp_dir(), PathBuf::from("standard output"));
        Ok(Self {
            file: tempfile::tempfile_in(&folder).with_context(|| cannot_write(&name))?,
            folder,
            target: None,
            name,
        })
    }

    fn beside(path: &Path) -> Result<Self> {
        // A rename would replace a link or a device, where the user means to write through it.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        ensure!(target.is_file() || !target.exists(), "it is not an ordinary file");
        let folder = target.parent().context("it has no file name")?.to_owned();
        fs::create_dir_all(&folder)?;
        Ok(Self { file: tempfile::tempfile_in(&folder)?, folder, target: Some(target), name: path.to_owned() })
    }

    /// A handle for an encoder to write to.
    pub fn writer(&self) -> Result<File> {
        self.file.try_clone().with_context(|| self.cannot_write())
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
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.replace_target(bytes).with_context(|| self.cannot_write())
    }

    fn replace_target(&mut self, last_bytes: &[u8]) -> io::Result<()> {
        self.file.rewind()?;
        let Some(target) = &self.target else {
            io::copy(&mut (&self.file).chain(last_bytes), &mut io::stdout())?;
            return io::stdout().flush();
        };
        // Creating the file ourselves gives it the usual permissions rather than a temporary file's private ones.
        let mut named = tempfile::Builder::new().make_in(&self.folder, |name| File::create_new(name))?;
        io::copy(&mut self.file, named.as_file_mut())?;
        named.write_all(last_bytes)?;
        named.as_file().sync_all()?;
        named.persist(target)?;
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
