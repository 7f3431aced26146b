//! Where a game's files are kept.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::Result;
use everett_project::{Files, Memory};

/// Files by their paths in a game's folder.
pub type FileMap = BTreeMap<String, Vec<u8>>;

/// What a build reads, and the game's folder in it.
pub type Sources = (Box<dyn Files + Send>, PathBuf);

/// A game's folder, on a disk or in a browser.
pub trait Store {
    /// Every file, but for those with a dot before their name or their folder's.
    fn list(&self) -> Result<Vec<String>>;
    /// None if there is no such file.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;
    /// Replaces a file all at once, or with no bytes removes it.
    fn write(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<()>;
    /// The paths that may have changed since the last call, by whoever's hand.
    fn take_changes(&mut self) -> Vec<String>;
    /// Its files, for a build.
    fn sources(&self) -> Sources;
}

/// Files in memory. Clones share them, and each hears of the others' writes.
#[derive(Clone, Default)]
pub struct MemoryStore {
    shared: Arc<Mutex<(FileMap, Vec<String>)>>,
    /// How many of the writes this clone has heard of.
    heard: usize,
}

impl MemoryStore {
    /// One that starts with these files.
    pub fn new(files: FileMap) -> Self {
        Self { shared: Arc::new(Mutex::new((files, Vec::new()))), heard: 0 }
    }

    /// A copy of all that it holds.
    pub fn files(&self) -> FileMap {
        self.lock().0.clone()
    }

    fn lock(&self) -> MutexGuard<'_, (FileMap, Vec<String>)> {
        self.shared.lock().expect("nothing panics with the lock")
    }
}

impl Store for MemoryStore {
    fn list(&self) -> Result<Vec<String>> {
        Ok(self.lock().0.keys().filter(|path| crate::paths::is_visible(path)).cloned().collect())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.lock().0.get(path).cloned())
    }

    fn write(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<()> {
        let (files, writes) = &mut *self.lock();
        match bytes {
            Some(bytes) => files.insert(path.into(), bytes.into()),
            None => files.remove(path),
        };
        writes.push(path.into());
        Ok(())
    }

    fn take_changes(&mut self) -> Vec<String> {
        let changes = self.lock().1[self.heard..].to_vec();
        self.heard += changes.len();
        changes
    }

    fn sources(&self) -> Sources {
        let (mut memory, folder) = (Memory::default(), PathBuf::from("game"));
        self.lock().0.iter().for_each(|(path, bytes)| memory.insert(folder.join(path), bytes.clone()));
        (Box::new(memory), folder)
    }
}
