//! A game's save and state in the user's data folder.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;
use everett_cart::Metadata;
use everett_console::memory::SAVE_RAM_BYTES;

use crate::{identity, write_atomically};

/// Where this user's saves are kept, in `saves`.
pub fn data_folder() -> Result<PathBuf> {
    let folders = ProjectDirs::from("", "", "Everett").context("there is no home folder to keep saves in")?;
    Ok(folders.data_dir().to_owned())
}

/// One game's save.
pub struct SaveFile {
    report: fn(&anyhow::Error),
    path: PathBuf,
    /// What the file holds, or is about to.
    ram: Vec<u8>,
    /// Writing waits for the disk, and frames cannot.
    writer: Option<(Sender<Vec<u8>>, JoinHandle<()>)>,
}

impl SaveFile {
    /// `report` is told when writing begins to fail.
    pub fn open(data_folder: &Path, game: &Path, metadata: &Metadata, report: fn(&anyhow::Error)) -> Result<Self> {
        let path = data_folder.join("saves").join(identity::save_name(metadata, game)? + ".srm");
        let ram = read(&path).with_context(|| format!("cannot read the save {}", path.display()))?;
        Ok(Self { report, path, ram, writer: None })
    }

    /// The save.
    pub fn ram(&self) -> &[u8] {
        &self.ram
    }

    /// Where the game's one state goes.
    pub fn state_path(&self) -> PathBuf {
        self.path.with_extension("state")
    }

    /// Replaces the save. It is on the disk by the time that this is dropped.
    pub fn write(&mut self, ram: &[u8]) {
        self.ram.copy_from_slice(ram);
        let (sender, _) = self.writer.get_or_insert_with(|| start_writer(self.path.clone(), self.report));
        sender.send(ram.to_vec()).expect("the writer lasts as long as its sender");
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut ram = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    ensure!(ram.len() <= SAVE_RAM_BYTES, "it has {} bytes, and save RAM holds {SAVE_RAM_BYTES}", ram.len());
    ram.resize(SAVE_RAM_BYTES, 0);
    Ok(ram)
}

fn start_writer(path: PathBuf, report: fn(&anyhow::Error)) -> (Sender<Vec<u8>>, JoinHandle<()>) {
    let (sender, saves) = mpsc::channel::<Vec<u8>>();
    let thread = thread::spawn(move || {
        let mut was_failing = false;
        while let Ok(save) = saves.recv() {
            let written = write_atomically(&path, &saves.try_iter().last().unwrap_or(save));
            if let Some(error) = written.as_ref().err().filter(|_| !was_failing) {
                report(error);
            }
            was_failing = written.is_err();
        }
    });
    (sender, thread)
}
