//! New names for captures, so that none replaces a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::output::write_atomically;
use crate::testing;

/// Where pictures go, in a source folder or beside a `.cart`.
pub const CAPTURES: &str = "captures";

/// Has `write` fill a new file among the game's captures.
pub fn new_capture(
    game: &Path,
    name: &str,
    extension: &str,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let folder = if game.is_dir() { game.join(CAPTURES) } else { game.with_file_name(CAPTURES) };
    if !folder.exists() {
        write_atomically(&folder.join(".gitignore"), b"*\n")?;
    }
    write_new(&folder, name, &[extension], write)
}

/// Claims the first `NAME-N` that no file has, and calls `write` with its path for the first extension.
pub fn write_new(
    folder: &Path,
    name: &str,
    extensions: &[&str],
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let cannot_write = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    let taken: Vec<_> =
        testing::list(folder)?.iter().filter_map(|path| Some(path.file_stem()?.to_ascii_lowercase())).collect();
    let stems = (1..).map(|number| format!("{name}-{number}"));
    for stem in stems.filter(|stem| !taken.iter().any(|taken| taken == stem.as_str())) {
        let paths: Vec<PathBuf> =
            extensions.iter().map(|extension| folder.join(&stem).with_extension(extension)).collect();
        // Another thread may be after the same name.
        match File::create_new(&paths[0]) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            claimed => claimed.with_context(cannot_write)?,
        };
        write(&paths[0]).inspect_err(|_| paths.iter().for_each(|path| _ = fs::remove_file(path)))?;
        return Ok(paths[0].clone());
    }
    unreachable!("a folder cannot hold every number")
}
