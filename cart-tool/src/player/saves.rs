//! A game's save and state in the user's data folder.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use everett_cart::Metadata;
use everett_console::memory::SAVE_RAM_BYTES;

use crate::{identity, output, report};

pub struct Saves {
    path: PathBuf,
    /// What the file holds, or is about to.
    ram: Vec<u8>,
    /// Writing waits for the disk, and frames cannot.
    writer: Option<(Sender<Vec<u8>>, JoinHandle<()>)>,
}

impl Saves {
    pub fn open(data_folder: &Path, game: &Path, metadata: &Metadata) -> Result<Self> {
        let path = data_folder.join("saves").join(identity::save_name(metadata, game)? + ".srm");
        let ram = read(&path).with_context(|| format!("cannot read the save {}", path.display()))?;
        Ok(Self { path, ram, writer: None })
    }

    pub fn ram(&self) -> &[u8] {
        &self.ram
    }

    pub fn state_path(&self) -> PathBuf {
        self.path.with_extension("state")
    }

    /// Replaces the save. It is on the disk by the time that this is dropped.
    pub fn write(&mut self, ram: &[u8]) {
        self.ram.copy_from_slice(ram);
        let (sender, _) = self.writer.get_or_insert_with(|| start_writer(self.path.clone()));
        sender.send(ram.to_vec()).expect("the writer lasts as long as its sender");
    }
}

impl Drop for Saves {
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

fn start_writer(path: PathBuf) -> (Sender<Vec<u8>>, JoinHandle<()>) {
    let (sender, saves) = mpsc::channel::<Vec<u8>>();
    let thread = thread::spawn(move || {
        let mut was_failing = false;
        while let Ok(save) = saves.recv() {
            let written = output::write_atomically(&path, &saves.try_iter().last().unwrap_or(save));
            if let Some(error) = written.as_ref().err().filter(|_| !was_failing) {
                report::error(error);
            }
            was_failing = written.is_err();
        }
    });
    (sender, thread)
}
