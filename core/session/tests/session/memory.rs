//! Storage that several sessions share, which can be made to fail and to be slow.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, anyhow};
use everett_session::saves::{Outcome, Slot, Storage, Stored, Write};

#[derive(Default)]
pub struct Disk {
    pub slots: BTreeMap<Slot, Stored>,
    pub is_full: bool,
    /// How often each write is asked for before it is made.
    pub delay: u32,
    pub time: u64,
    /// The slots after each write.
    pub history: Vec<BTreeMap<Slot, Stored>>,
}

#[derive(Clone, Default)]
pub struct Memory {
    disk: Arc<Mutex<Disk>>,
    waited: u32,
}

impl Memory {
    pub fn disk(&self) -> MutexGuard<'_, Disk> {
        self.disk.lock().unwrap()
    }
}

impl Storage for Memory {
    fn name(&self, _: Slot) -> String {
        "game.srm".into()
    }

    fn read(&self, slot: Slot) -> Result<Option<Stored>> {
        Ok(self.disk().slots.get(&slot).cloned())
    }

    fn other_title(&self) -> Option<String> {
        None
    }

    fn backups(&self) -> Vec<u32> {
        let disk = self.disk();
        disk.slots
            .keys()
            .filter_map(|slot| if let Slot::Backup(number) = slot { Some(*number) } else { None })
            .collect()
    }

    fn write(&mut self, write: &Write, wait: bool) -> Option<Result<Outcome>> {
        let disk = &mut *self.disk.lock().unwrap();
        self.waited += 1;
        if !wait && self.waited <= disk.delay {
            return None;
        }
        self.waited = 0;
        if disk.is_full {
            return Some(Err(anyhow!("the disk is full")));
        }
        if let Some(found) = disk.slots.get(&write.slot).filter(|found| !write.may_replace(&found.bytes)) {
            return Some(Ok(Outcome::Conflict(found.bytes.clone())));
        }
        match write.content.clone() {
            Some(content) => disk.slots.insert(write.slot, content),
            None => disk.slots.remove(&write.slot),
        };
        disk.history.push(disk.slots.clone());
        Some(Ok(Outcome::Done))
    }

    fn now(&self) -> u64 {
        self.disk().time
    }

    fn format_time(&self, time: u64) -> String {
        format!("at {time} o'clock")
    }
}
