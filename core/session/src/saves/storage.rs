//! Where a game's saves are kept. Each front end supplies one: files, or a browser's storage.

use anyhow::Result;

/// One of a game's saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// The save that the game starts with.
    Main,
    /// A second copy of that, in case it is damaged.
    Spare,
    /// A save that lost to another. It stays until the player restores or deletes it.
    Backup(u32),
}

/// A save, and when it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// All of save RAM, unless it is damaged.
    pub bytes: Vec<u8>,
    /// In seconds since 1970, if that is known.
    pub time: Option<u64>,
}

/// A change to one slot, which must not be made over what another window has put there.
#[derive(Clone, Debug)]
pub struct Write {
    /// Where it goes.
    pub slot: Slot,
    /// None removes the slot.
    pub content: Option<Stored>,
    /// What the slot held when it was last read or written.
    pub(super) expected: Option<Vec<u8>>,
}

impl Write {
    /// Whether nothing would be lost by making it over these bytes.
    pub fn may_replace(&self, found: &[u8]) -> bool {
        self.slot == Slot::Spare
            || self.expected.as_deref() == Some(found)
            || self.content.as_ref().is_some_and(|content| content.bytes == found)
    }
}

/// What came of a [`Write`] that met no error.
#[derive(Debug)]
pub enum Outcome {
    /// It was made.
    Done,
    /// It was not, because the slot holds these bytes, which it [may not replace](Write::may_replace).
    Conflict(Vec<u8>),
}

/// One game's slots.
pub trait Storage: Send {
    /// What a player would know a slot by, such as its file's path.
    fn name(&self, slot: Slot) -> String;
    /// None if the slot is empty.
    fn read(&self, slot: Slot) -> Result<Option<Stored>>;
    /// The title under which the main save was last written, if that is known and is not this game's.
    fn other_title(&self) -> Option<String>;
    /// The numbers of the backups, in any order.
    fn backups(&self) -> Vec<u32>;
    /// Makes a write, all at once or not at all. Unless it must `wait`, it may give None while it works in the
    /// background, and is then called with the same write until it has an outcome.
    fn write(&mut self, write: &Write, wait: bool) -> Option<Result<Outcome>>;
    /// The time, as [`Stored::time`] has it.
    fn now(&self) -> u64;
    /// Such a time as the player's calendar and clock show it.
    fn format_time(&self, time: u64) -> String;
}
