//! Where a build reads from: a disk, or memory.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

/// A tree of files that can be read. A map may refer to files outside its game's folder, so paths can hold `..`.
pub trait Files: Sync {
    /// What is at a path, following links.
    fn entry(&self, path: &Path) -> io::Result<Entry>;

    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// A file's bytes, up to `limit` of them.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The one path that stands for every way to reach a file or folder.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A file of so many bytes.
    File(u64),
    /// A folder.
    Folder,
    /// Something else, such as a pipe.
    Other,
}

/// The computer's own files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(match fs::metadata(path)? {
            metadata if metadata.is_file() => Entry::File(metadata.len()),
            metadata if metadata.is_dir() => Entry::Folder,
            _ => Entry::Other,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit as u64) as usize);
        file.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}

/// Files in memory. A folder exists while it holds a file.
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<PathBuf, Vec<u8>>);

impl Memory {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.0.insert(normalize(path.as_ref()), contents.into());
    }

    /// Removes a file, and returns what it held.
    pub fn remove(&mut self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.0.remove(&normalize(path.as_ref()))
    }

    /// The paths of the files in a folder and its subfolders, from that folder.
    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let later = self.0.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        later.map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl Files for Memory {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        let path = normalize(path);
        match self.0.get(&path) {
            Some(bytes) => Ok(Entry::File(bytes.len() as u64)),
            None => self.below(&path).next().map(|_| Entry::Folder).ok_or(ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let folder = self.canonicalize(folder)?;
        let mut names: Vec<_> = self.below(&folder).filter_map(|path| path.iter().next()).collect();
        names.dedup();
        Ok(names.into_iter().map(OsString::from).collect())
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(&normalize(path)).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(limit)].to_vec())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.entry(path).map(|_| normalize(path))
    }
}

/// Takes `.` and `..` out of a path, which is right where there are no links.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            part => normal.push(part),
        }
    }
    normal
}
