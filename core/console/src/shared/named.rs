//! Assets that Lua finds by name, and a state by number.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

/// Assets in the order of their names.
pub(crate) struct Named<T> {
    entries: Vec<(String, T)>,
    numbers: FxHashMap<Vec<u8>, u32>,
    /// Hashing a huge string that names nothing would take time that no step pays for.
    longest_name: usize,
}

impl<T> Named<T> {
    pub fn new(assets: BTreeMap<String, T>) -> Named<T> {
        let numbers = assets.keys().map(|name| name.as_bytes().to_vec()).zip(0..).collect();
        let longest_name = assets.keys().map(String::len).max().unwrap_or(0);
        Named { entries: assets.into_iter().collect(), numbers, longest_name }
    }

    /// The asset with a name, and its number.
    pub fn find(&self, name: &[u8]) -> Option<(u32, &T)> {
        let number = *self.numbers.get(Some(name).filter(|name| name.len() <= self.longest_name)?)?;
        Some((number, &self.entries[number as usize].1))
    }

    pub fn get(&self, number: u32) -> Option<&T> {
        self.entries.get(number as usize).map(|(_, asset)| asset)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}
