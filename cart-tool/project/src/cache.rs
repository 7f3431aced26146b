//! Keeps slow imports from one build to the next.
//!
//! A cache never changes a cart. An entry is found by a hash of all that went into it, the file's contents and not its
//! date, and carries a checksum, so one that is damaged is simply made again. The code that made it counts too: a
//! [`Storage`] that outlives the program must keep each build of the program's entries apart.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_128_with_seed};

/// What a cache in memory holds before it starts again.
const MAX_MEMORY_BYTES: usize = 256 << 20;

/// What a cache on disk holds before it drops the entries that have gone longest unused.
const MAX_FOLDER_BYTES: u64 = 1 << 30;

const ENTRY_EXTENSION: &str = "everett-cache";

/// Somewhere to keep entries. It may lose any of them at any time.
pub trait Storage: Send + Sync {
    /// The entry last put under a key.
    fn get(&self, key: u128) -> Option<Vec<u8>>;
    /// Keeps an entry, if it can.
    fn put(&self, key: u128, entry: Vec<u8>);
}

/// What builds have imported. The default is in memory.
pub struct Cache(Box<dyn Storage>);

impl Default for Cache {
    fn default() -> Self {
        Self::new(InMemory::default())
    }
}

impl Cache {
    /// A cache that keeps its entries in `storage`.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self(Box::new(storage))
    }

    /// A cache in a folder on disk, which is made when needed. `program` must differ between builds of the program.
    pub fn in_folder(folder: PathBuf, program: &[u8]) -> Self {
        Self::new(InFolder { folder, program: xxh3_64(program), room: Mutex::new(0) })
    }

    /// A result is a small description and its bulk.
    pub(crate) fn get<T: DeserializeOwned>(&self, key: u128) -> Option<(T, Vec<u8>)> {
        let mut entry = self.0.get(key)?;
        let (contents, checksum) = entry.split_last_chunk()?;
        if xxh3_128_with_seed(contents, key as u64) != u128::from_le_bytes(*checksum) {
            return None;
        }
        let (contents, length) = contents.split_last_chunk()?;
        let length = u64::from_le_bytes(*length) as usize;
        let description = serde_json::from_slice(contents.get(length..)?).ok()?;
        entry.truncate(length);
        Some((description, entry))
    }

    pub(crate) fn put<T: Serialize>(&self, key: u128, description: &T, bulk: &[u8]) -> Result<()> {
        let mut entry = [bulk, &serde_json::to_vec(description)?, &(bulk.len() as u64).to_le_bytes()].concat();
        entry.extend(xxh3_128_with_seed(&entry, key as u64).to_le_bytes());
        self.0.put(key, entry);
        Ok(())
    }
}

/// The key of what is made from a file's contents in the way that `how` spells out.
pub(crate) fn key(how: &str, contents: &[u8]) -> u128 {
    let mut hasher = Xxh3::new();
    [&(how.len() as u64).to_le_bytes(), how.as_bytes(), contents].into_iter().for_each(|part| hasher.update(part));
    hasher.digest128()
}

/// The entries, and their bytes.
#[derive(Default)]
struct InMemory(Mutex<(HashMap<u128, Vec<u8>>, usize)>);

impl Storage for InMemory {
    fn get(&self, key: u128) -> Option<Vec<u8>> {
        self.0.lock().ok()?.0.get(&key).cloned()
    }

    fn put(&self, key: u128, entry: Vec<u8>) {
        let Ok(mut held) = self.0.lock() else { return };
        if held.1 > MAX_MEMORY_BYTES {
            *held = Default::default();
        }
        held.1 += entry.len();
        held.0.insert(key, entry);
    }
}

struct InFolder {
    folder: PathBuf,
    program: u64,
    /// The bytes that may be written before the folder is measured again.
    room: Mutex<u64>,
}

impl InFolder {
    fn path(&self, key: u128) -> PathBuf {
        self.folder.join(format!("{:016x}-{key:032x}.{ENTRY_EXTENSION}", self.program))
    }

    /// Cuts the folder down to half its limit if it is over three quarters full, and returns the room left.
    fn trim(&self) -> u64 {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let ours = files.filter(|file| file.path().extension().is_some_and(|found| found == ENTRY_EXTENSION));
        let describe = |file: fs::DirEntry| file.metadata().and_then(|it| Ok((it.modified()?, it.len(), file.path())));
        let mut entries: Vec<_> = ours.flat_map(describe).collect();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        if total > MAX_FOLDER_BYTES / 4 * 3 {
            entries.sort_by(|earlier, later| later.cmp(earlier));
            while let Some((_, size, path)) = entries.pop_if(|_| total > MAX_FOLDER_BYTES / 2) {
                _ = fs::remove_file(path);
                total -= size;
            }
        }
        MAX_FOLDER_BYTES - total
    }
}

/// A folder that cannot be read or written only makes builds slower, so errors are passed over.
impl Storage for InFolder {
    fn get(&self, key: u128) -> Option<Vec<u8>> {
        let entry = fs::read(self.path(key)).ok()?;
        _ = File::options().write(true).open(self.path(key)).and_then(|file| file.set_modified(SystemTime::now()));
        Some(entry)
    }

    fn put(&self, key: u128, entry: Vec<u8>) {
        if let Ok(mut room) = self.room.lock() {
            *room = room.checked_sub(entry.len() as u64).unwrap_or_else(|| self.trim());
        }
        _ = fs::create_dir_all(&self.folder).and_then(|()| fs::write(self.path(key), entry));
    }
}
