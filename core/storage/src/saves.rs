//! A game's saves as files.
//!
//! ```text
//! NAME.srm                 the save
//! NAME.backups/spare.srm   its second copy
//! NAME.backups/1.srm       a backup
//! NAME.backups/title       the title of the game that last wrote the save
//! NAME.backups/lock        held by a window while it compares a file and replaces it
//! ```

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use chrono::{DateTime, Local};
use everett_session::saves::{Outcome, Slot, Storage, Stored, Write};

use crate::write_atomically;

const TITLE: &str = "title";

/// The [`Storage`] of the window and the libretro core.
pub struct SaveFiles {
    main: PathBuf,
    backups: PathBuf,
    title: String,
    /// Writing waits for the disk, and frames cannot.
    writer: Option<JoinHandle<Result<Outcome>>>,
}

impl SaveFiles {
    /// The save in this `.srm` file, with its backups beside it.
    pub fn new(srm: &Path, title: &str) -> Self {
        Self { main: srm.to_owned(), backups: srm.with_extension("backups"), title: title.into(), writer: None }
    }

    /// For an `.srm` that a frontend writes when it likes. The main save is then a copy among the backups.
    pub fn beside(srm: &Path, title: &str) -> Self {
        let mut files = Self::new(srm, title);
        files.main = files.backups.join("current.srm");
        files
    }

    fn path(&self, slot: Slot) -> PathBuf {
        match slot {
            Slot::Main => self.main.clone(),
            Slot::Spare => self.backups.join("spare.srm"),
            Slot::Backup(number) => self.backups.join(format!("{number}.srm")),
        }
    }
}

impl Storage for SaveFiles {
    fn name(&self, slot: Slot) -> String {
        self.path(slot).display().to_string()
    }

    fn read(&self, slot: Slot) -> Result<Option<Stored>> {
        read_save(&self.path(slot))
    }

    fn other_title(&self) -> Option<String> {
        fs::read_to_string(self.backups.join(TITLE)).ok().filter(|title| *title != self.title)
    }

    fn backups(&self) -> Vec<u32> {
        let files = fs::read_dir(&self.backups).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().to_str()?.strip_suffix(".srm")?.parse().ok()).collect()
    }

    fn write(&mut self, write: &Write, wait: bool) -> Option<Result<Outcome>> {
        if self.writer.is_none() {
            let (path, folder, write) = (self.path(write.slot), self.backups.clone(), write.clone());
            let title = self.title.clone();
            self.writer = Some(thread::spawn(move || replace(&path, &folder, &title, &write)));
        }
        let writer = self.writer.take_if(|writer| wait || writer.is_finished())?;
        Some(writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    fn now(&self) -> u64 {
        seconds(SystemTime::now()).unwrap_or(0)
    }

    fn format_time(&self, time: u64) -> String {
        let time = DateTime::from_timestamp(time as i64, 0).unwrap_or_default();
        time.with_timezone(&Local).format("%Y-%m-%d %H:%M:%S").to_string()
    }
}

/// The thread must not outlive a core's library.
impl Drop for SaveFiles {
    fn drop(&mut self) {
        _ = self.writer.take().map(JoinHandle::join);
    }
}

/// A save's file, whatever it holds. None if there is no such file.
pub fn read_save(path: &Path) -> Result<Option<Stored>> {
    match fs::read(path) {
        Ok(bytes) => {
            Ok(Some(Stored { bytes, time: fs::metadata(path).and_then(|it| it.modified()).ok().and_then(seconds) }))
        }
        Err(error) if [io::ErrorKind::NotFound, io::ErrorKind::NotADirectory].contains(&error.kind()) => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read the save {}", path.display())),
    }
}

fn seconds(time: SystemTime) -> Option<u64> {
    Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
}

fn replace(path: &Path, backups: &Path, title: &str, write: &Write) -> Result<Outcome> {
    let lock = fs::create_dir_all(backups).and_then(|()| File::create(backups.join("lock")));
    let lock = lock.with_context(|| format!("cannot write {}", path.display()))?;
    // Some network drives have no locks, and saving there is better than not saving.
    _ = lock.lock();
    let found = read_save(path)?;
    if let Some(found) = found.as_ref().filter(|found| !write.may_replace(&found.bytes)) {
        return Ok(Outcome::Conflict(found.bytes.clone()));
    }
    if let Some(Stored { bytes, time }) = &write.content {
        write_atomically(path, bytes)?;
        // A save keeps its time as it moves between slots. Failing that, only its label is wrong.
        let time = time.map(|time| SystemTime::UNIX_EPOCH + Duration::from_secs(time));
        _ = time.map(|time| File::options().write(true).open(path).and_then(|file| file.set_modified(time)));
        if write.slot == Slot::Main && !fs::read(backups.join(TITLE)).is_ok_and(|known| known == title.as_bytes()) {
            write_atomically(&backups.join(TITLE), title.as_bytes())?;
        }
    } else if found.is_some() {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(Outcome::Done)
}
