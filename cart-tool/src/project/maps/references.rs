//! Follows a path that an editor wrote, perhaps on a system with other habits.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::project::files::composed;

/// The file that `written` names from the folder of the file `from`.
pub fn resolve(from: &Path, written: &str) -> Result<PathBuf> {
    let mut path = from.parent().unwrap_or(from).to_owned();
    if written.starts_with('/') {
        path.push("/");
    }
    for part in written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if path.join(part).exists() {
            path.push(part);
            continue;
        }
        // Windows and macOS open a file whatever its letter case, so editors there keep stale spellings.
        let folded = |name: &str| composed(name).to_lowercase();
        let entries = fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut alike: Vec<_> = entries.filter(|name| folded(&name.to_string_lossy()) == folded(part)).collect();
        alike.sort();
        match &alike[..] {
            [name] => path.push(name),
            [] => bail!("cannot find {written:?}: {} has no {part:?}", path.display()),
            [one, other, ..] => bail!("{written:?} could mean {one:?} or {other:?} in {}", path.display()),
        }
    }
    ensure!(path.is_file(), "{written:?} is not a file");
    Ok(path)
}
