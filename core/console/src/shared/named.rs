//! Assets that Lua finds by name, and a state by number.

use std::collections::BTreeMap;

/// Assets in the order of their names.
pub(crate) struct Named<T> {
    entries: Vec<(String, T)>,
}

impl<T> Named<T> {
    pub fn new(assets: BTreeMap<String, T>) -> Named<T> {
        Named { entries: assets.into_iter().collect() }
    }

    /// The asset with a name, and its number.
    pub fn find(&self, name: &[u8]) -> Option<(u32, &T)> {
        let number = self.entries.binary_search_by(|(other, _)| other.as_bytes().cmp(name)).ok()?;
        Some((number as u32, &self.entries[number].1))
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
