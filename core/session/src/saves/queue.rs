//! Writes that are on their way to storage.
//!
//! They are made strictly in order, and one that fails is tried again before any later one. So a save is always in its
//! backup before the write that replaces it begins.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::Result;
use everett_console::FRAME_RATE;

use super::storage::{Outcome, Slot, Storage, Stored, Write};

const RETRY_TICKS: u64 = FRAME_RATE;

/// A save that went into a new backup, because another window had changed the slot that it was meant for.
pub struct Diverted {
    pub from: Slot,
    pub to: Slot,
}

pub struct WriteQueue {
    pub storage: Box<dyn Storage>,
    /// Why the first write has not been made.
    pub failure: Option<String>,
    /// What each slot held when it was last read or written.
    known: BTreeMap<Slot, Vec<u8>>,
    writes: VecDeque<Write>,
    /// Whether the storage is at work on the first write.
    is_busy: bool,
    ticks_until_retry: u64,
}

impl WriteQueue {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        let (known, writes) = Default::default();
        Self { storage, failure: None, known, writes, is_busy: false, ticks_until_retry: 0 }
    }

    /// What a slot will hold once the queue is empty, for showing to the player.
    pub fn peek(&self, slot: Slot) -> Result<Option<Stored>> {
        self.last_write(slot).map_or_else(|| self.storage.read(slot), |write| Ok(write.content.clone()))
    }

    /// [`peek`](Self::peek), for a caller who takes charge of what it finds. Later writes may replace that.
    pub fn claim(&mut self, slot: Slot) -> Result<Option<Stored>> {
        let found = self.peek(slot)?;
        if self.last_write(slot).is_none() {
            self.note(slot, found.as_ref().map(|found| found.bytes.clone()));
        }
        Ok(found)
    }

    /// What a slot will hold unless another window has changed it. This reads no storage.
    pub fn expected(&self, slot: Slot) -> Option<&[u8]> {
        match self.last_write(slot) {
            Some(write) => write.content.as_ref().map(|content| &content.bytes[..]),
            None => self.known.get(&slot).map(Vec::as_slice),
        }
    }

    /// Every backup with its save, the latest first.
    pub fn backups(&self) -> Vec<(Slot, Stored)> {
        let slots = self.backup_numbers().into_iter().rev().map(Slot::Backup);
        slots.filter_map(|slot| Some((slot, self.peek(slot).ok()??))).collect()
    }

    pub fn free_backup(&self) -> Slot {
        Slot::Backup(self.backup_numbers().last().map_or(1, |last| last.wrapping_add(1)))
    }

    /// The saves that are not in storage yet.
    pub fn unwritten(&self) -> impl Iterator<Item = &Stored> {
        self.writes.iter().filter(|write| write.slot != Slot::Spare).filter_map(|write| write.content.as_ref())
    }

    /// Queues a change to a slot. A game may save in every frame, so it takes the place of the last if it can.
    pub fn push(&mut self, slot: Slot, content: Option<Stored>) {
        if self.writes.len() > usize::from(self.is_busy) {
            self.writes.pop_back_if(|last| last.slot == slot);
        }
        self.writes.push_back(Write { slot, content, expected: None });
    }

    /// Counts a tick towards the next try.
    pub fn tick(&mut self) {
        self.ticks_until_retry = self.ticks_until_retry.saturating_sub(1);
    }

    /// Makes what writes it can. With `wait` that is all of them, or all up to one that fails.
    pub fn advance(&mut self, wait: bool) -> Vec<Diverted> {
        let mut diverted = Vec::new();
        while let Some(write) = self.writes.front_mut().filter(|_| wait || self.ticks_until_retry == 0) {
            if !self.is_busy {
                write.expected = self.known.get(&write.slot).cloned();
            }
            let (slot, outcome) = (write.slot, self.storage.write(write, wait));
            self.is_busy = outcome.is_none();
            match outcome {
                None => break,
                Some(Ok(Outcome::Done)) => self.finish_first(),
                Some(Ok(Outcome::Conflict(found))) => diverted.extend(self.divert(slot, found)),
                // The save itself is safe, and the next will bring another copy.
                Some(Err(_)) if slot == Slot::Spare => _ = self.writes.pop_front(),
                Some(Err(error)) => {
                    (self.failure, self.ticks_until_retry) = (Some(format!("{error:#}")), RETRY_TICKS);
                    break;
                }
            }
        }
        diverted
    }

    fn finish_first(&mut self) {
        let Some(Write { slot, content, .. }) = self.writes.pop_front() else { return };
        self.note(slot, content.as_ref().map(|content| content.bytes.clone()));
        (self.failure, self.ticks_until_retry) = (None, 0);
        if slot == Slot::Main {
            self.writes.push_front(Write { slot: Slot::Spare, content, expected: None });
        }
    }

    /// Sends each write that was meant for a slot to a new backup instead.
    fn divert(&mut self, from: Slot, found: Vec<u8>) -> Vec<Diverted> {
        // A backup may have been due for removal because it was about to be restored.
        self.writes.retain(|write| write.content.is_some());
        self.note(from, (from == Slot::Main).then_some(found));
        self.failure = None;
        let mut diverted = Vec::new();
        while let Some(index) = self.writes.iter().position(|write| write.slot == from) {
            let to = self.free_backup();
            self.writes[index].slot = to;
            diverted.push(Diverted { from, to });
        }
        diverted
    }

    fn note(&mut self, slot: Slot, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.known.insert(slot, bytes),
            None => self.known.remove(&slot),
        };
    }

    fn last_write(&self, slot: Slot) -> Option<&Write> {
        self.writes.iter().rfind(|write| write.slot == slot)
    }

    /// Those in storage, and those that this window is using.
    fn backup_numbers(&self) -> BTreeSet<u32> {
        let ours = self.writes.iter().map(|write| write.slot).chain(self.known.keys().copied());
        let ours = ours.filter_map(|slot| if let Slot::Backup(number) = slot { Some(number) } else { None });
        ours.chain(self.storage.backups()).collect()
    }
}
