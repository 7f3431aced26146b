//! A game's folder on a disk, which other programs may change at any time.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use everett_project::Disk;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::workspace::{Sources, Store};

/// How long an editor is given to finish the several steps of a save.
const SETTLING_TIME: Duration = Duration::from_millis(40);

/// A folder that is watched.
pub struct DiskStore {
    root: PathBuf,
    context: egui::Context,
    events: Receiver<(Instant, String)>,
    unsettled: Vec<(Instant, String)>,
    _watcher: RecommendedWatcher,
}

fn inner_path(root: &Path, path: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = path.strip_prefix(root).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}

impl DiskStore {
    /// A change wakes the window.
    pub fn open(root: &Path, context: &egui::Context) -> Result<Self> {
        let root = fs::canonicalize(root).with_context(|| format!("Cannot open {}", root.display()))?;
        let ((sender, events), watched, waker) = (mpsc::channel(), root.clone(), context.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let paths = event.paths.iter().filter_map(|path| inner_path(&watched, path));
            for path in paths.chain(event.need_rescan().then(String::new)).filter(|path| crate::paths::is_visible(path))
            {
                _ = sender.send((Instant::now(), path));
                waker.request_repaint();
            }
        })?;
        watcher.watch(&root, RecursiveMode::Recursive).context("Cannot watch the folder for changes")?;
        Ok(Self { root, context: context.clone(), events, unsettled: Vec::new(), _watcher: watcher })
    }
}

impl Store for DiskStore {
    fn list(&self) -> Result<Vec<String>> {
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        // The build reports a link that is broken or goes round in a circle.
        let entries =
            walkdir::WalkDir::new(&self.root).follow_links(true).into_iter().filter_entry(is_visible).flatten();
        Ok(entries
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|it| inner_path(&self.root, it.path()))
            .collect())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.root.join(path);
        match fs::metadata(&file).and_then(|it| it.is_file().then(|| fs::read(&file)).transpose()) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            bytes => bytes.with_context(|| format!("Cannot read {path}")),
        }
    }

    fn write(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<()> {
        match bytes {
            Some(bytes) => everett_storage::write_atomically(&self.root.join(path), bytes),
            None => fs::remove_file(self.root.join(path)).with_context(|| format!("Cannot delete {path}")),
        }
    }

    fn take_changes(&mut self) -> Vec<String> {
        self.unsettled.extend(self.events.try_iter());
        if self.unsettled.last().is_some_and(|(time, _)| time.elapsed() < SETTLING_TIME) {
            self.context.request_repaint_after(SETTLING_TIME);
            return Vec::new();
        }
        self.unsettled.drain(..).map(|(_, path)| path).collect()
    }

    fn sources(&self) -> Sources {
        (Box::new(Disk), self.root.clone())
    }
}
