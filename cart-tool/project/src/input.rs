//! What every importer is given: a way to read files within a limit, the cache, and a place for warnings.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, anyhow, ensure};

use crate::limits::MAX_SOURCE_BYTES;
use crate::{Cache, Diagnostic, Entry, Files, Outcome};

/// Its errors do not name the file: the caller does.
pub struct Input<'a> {
    pub files: &'a dyn Files,
    pub cache: &'a Cache,
    warnings: Mutex<Vec<Diagnostic>>,
}

impl<'a> Input<'a> {
    /// Does some work with these files, and gathers what came of it.
    pub fn run<T>(files: &'a dyn Files, cache: &'a Cache, work: impl FnOnce(&Self) -> Result<T>) -> Outcome<T> {
        let input = Self { files, cache, warnings: Mutex::default() };
        let result = work(&input).map_err(Diagnostic::from_error);
        let mut warnings = input.warnings.into_inner().expect("adding a warning does not panic");
        // Threads finish in any order.
        warnings.sort_by(|one, other| (&one.location, &one.message).cmp(&(&other.location, &other.message)));
        warnings.dedup();
        Outcome { result, warnings }
    }

    pub fn warn(&self, warning: Diagnostic) {
        self.warnings.lock().expect("adding a warning does not panic").push(warning);
    }

    pub fn is_larger(&self, path: &Path, limit: usize) -> Result<bool> {
        Ok(matches!(self.files.entry(path)?, Entry::File(size) if size > limit as u64))
    }

    pub fn read_at_most(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        ensure!(!self.is_larger(path, limit)?, "it is larger than the limit of {limit} bytes");
        Ok(self.files.read(path, limit)?)
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.read_at_most(path, MAX_SOURCE_BYTES)
    }

    /// Less any byte order mark.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        let text =
            String::from_utf8(self.read(path)?).map_err(|_| anyhow!("it is not UTF-8 text: save it as UTF-8"))?;
        Ok(text.trim_start_matches('\u{feff}').to_owned())
    }
}
