//! Follows a path that an editor wrote, perhaps on a system with other habits.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::sources::to_nfc;
use crate::{Entry, Files};

/// The file that `written` names from the folder of the file `from`.
pub fn resolve(files: &dyn Files, from: &Path, written: &str) -> Result<PathBuf> {
    let mut path = from.parent().unwrap_or(from).to_owned();
    if written.starts_with('/') {
        path.push("/");
    }
    for part in written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if files.entry(&path.join(part)).is_ok() {
            path.push(part);
            continue;
        }
        // Windows and macOS open a file whatever its letter case, so editors there keep stale spellings.
        let folded = |name: &str| to_nfc(name).to_lowercase();
        let entries = files.list(&path).into_iter().flatten();
        let mut alike: Vec<_> = entries.filter(|name| folded(&name.to_string_lossy()) == folded(part)).collect();
        alike.sort();
        match &alike[..] {
            [name] => path.push(name),
            [] => bail!("cannot find {written:?}: {} has no {part:?}", path.display()),
            [one, other, ..] => bail!("{written:?} could mean {one:?} or {other:?} in {}", path.display()),
        }
    }
    ensure!(matches!(files.entry(&path), Ok(Entry::File(_))), "{written:?} is not a file");
    Ok(path)
}
