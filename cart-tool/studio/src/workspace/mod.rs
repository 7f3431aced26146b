//! A game's files while they are being edited: what each holds now, how it came to, and what is in the store.
//!
//! Nothing is lost. A file is written only if it was edited, and never over a change that the studio has not seen.
//! Whatever is deleted or replaced, or loses a conflict, is first copied into [`KEPT_FOLDER`].

pub mod archive;
mod assets;
mod history;
mod store;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_128;

pub use self::assets::{Asset, Kind};
pub use self::history::Version;
use self::history::{Change, Contents, Direction, History, Step};
pub use self::store::{FileMap, MemoryStore, Sources, Store};
use crate::documents::Document;
use crate::documents::manifest::Manifest;
use crate::documents::picture::Picture;
use crate::documents::text::Text;
use crate::documents::xml::Xml;
use crate::paths;

/// Its dot keeps it out of the cart.
pub const KEPT_FOLDER: &str = ".studio/kept";

/// Paths, each with what it is to hold, or with nothing if it is to go.
pub type Changes = Vec<(String, Option<Document>)>;

/// A file that has been opened.
struct Entry {
    now: Contents,
    /// What the store was last known to hold, and the hash of its bytes.
    stored: Contents,
    hash: Option<u128>,
    /// Whether the store has changed too, so that saving waits for the maker to choose.
    is_in_conflict: bool,
}

impl Entry {
    fn is_unsaved(&self) -> bool {
        self.now.as_ref().map(Arc::as_ptr) != self.stored.as_ref().map(Arc::as_ptr)
    }
}

/// Whose version of a file wins a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one made in the studio.
    Studio,
    /// The one that another program wrote.
    Outside,
}

/// One game.
pub struct Workspace {
    store: Box<dyn Store>,
    paths: BTreeSet<String>,
    entries: BTreeMap<String, Entry>,
    history: History,
    manifest: Option<(Text, Rc<Manifest>)>,
    edits: u64,
    revision: u64,
}

fn version_of(path: &str, bytes: Option<Vec<u8>>) -> Contents {
    let bytes: Arc<[u8]> = bytes?.into();
    Some(Arc::new(Version { document: Document::read(path, &bytes), source: Some(bytes) }))
}

fn bytes_of(contents: &Contents) -> Option<Vec<u8>> {
    contents.as_ref().map(|version| version.source.as_ref().map_or_else(|| version.document.write(), |it| it.to_vec()))
}

impl Workspace {
    /// Reads no file yet.
    pub fn open(store: Box<dyn Store>) -> Result<Self> {
        let paths = store.list()?.into_iter().collect();
        Ok(Self {
            store,
            paths,
            entries: BTreeMap::new(),
            history: History::default(),
            manifest: None,
            edits: 0,
            revision: 0,
        })
    }

    /// Where it is kept.
    pub fn store(&self) -> &dyn Store {
        &*self.store
    }

    /// Every file that it has now.
    pub fn paths(&self) -> &BTreeSet<String> {
        &self.paths
    }

    /// A file's path as it is really spelt, since references and `cart.toml` may be in any letter case.
    pub fn find(&self, path: &str) -> Option<String> {
        let lower = path.to_lowercase();
        self.paths.get(path).or_else(|| self.paths.iter().find(|other| other.to_lowercase() == lower)).cloned()
    }

    /// It grows with each change to a document.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// It grows with each change to the store, after which the game should be built again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn entry(&mut self, path: &str) -> Result<&mut Entry> {
        if !self.entries.contains_key(path) {
            let bytes = self.store.read(path)?;
            let (hash, now) = (bytes.as_deref().map(xxh3_128), version_of(path, bytes));
            self.entries.insert(path.into(), Entry { stored: now.clone(), now, hash, is_in_conflict: false });
        }
        Ok(self.entries.get_mut(path).expect("it has just been added"))
    }

    /// What a file holds now.
    pub fn get(&mut self, path: &str) -> Result<Arc<Version>> {
        self.entry(path)?.now.clone().with_context(|| format!("There is no {path}."))
    }

    /// None unless it is text.
    pub fn text(&mut self, path: &str) -> Option<Text> {
        if let Document::Text(text) = &self.get(path).ok()?.document { Some(text.clone()) } else { None }
    }

    /// None unless it is a picture.
    pub fn picture(&mut self, path: &str) -> Option<Picture> {
        if let Document::Picture(picture) = &self.get(path).ok()?.document { Some(picture.clone()) } else { None }
    }

    /// None unless it is one of Tiled's.
    pub fn xml(&mut self, path: &str) -> Option<Xml> {
        if let Document::Xml(xml) = &self.get(path).ok()?.document { Some(xml.clone()) } else { None }
    }

    /// The path of `cart.toml`.
    pub fn manifest_path(&self) -> String {
        self.find(assets::MANIFEST).unwrap_or(assets::MANIFEST.into())
    }

    /// The settings.
    pub fn manifest(&mut self) -> Result<Rc<Manifest>> {
        let text = self.text(&self.manifest_path()).context("cart.toml cannot be read.")?;
        if let Some((_, manifest)) = self.manifest.as_ref().filter(|(parsed, _)| parsed.is(&text)) {
            return Ok(manifest.clone());
        }
        let manifest = Rc::new(Manifest::parse(&text).ok().context("cart.toml has a mistake. Mend that first.")?);
        self.manifest = Some((text, manifest.clone()));
        Ok(manifest)
    }

    /// The change to `cart.toml` that a function makes, if it makes any.
    pub fn change_manifest(&mut self, change: impl FnOnce(&mut Manifest)) -> Result<Changes> {
        let old = self.manifest()?;
        let mut new = Manifest::clone(&old);
        change(&mut new);
        let text = Some(new.to_text()).filter(|text| *text != old.to_text());
        Ok(Vec::from_iter(text.map(|text| (self.manifest_path(), Some(text.into())))))
    }

    /// Makes one step that can be undone.
    pub fn edit(&mut self, subject: &Asset, label: &str, changes: Changes) -> Result<()> {
        self.add_step(subject, label, changes, false)
    }

    /// Likewise, for part of a drag or of a run of typing: it joins the last step, if that is the same and still open.
    pub fn edit_more(&mut self, subject: &Asset, label: &str, changes: Changes) -> Result<()> {
        self.add_step(subject, label, changes, true)
    }

    /// Has the next edit start a step of its own.
    pub fn close_step(&mut self) {
        self.history.close();
    }

    fn add_step(&mut self, subject: &Asset, label: &str, changes: Changes, is_open: bool) -> Result<()> {
        let version = |document| Arc::new(Version { document, source: None });
        let changes = changes.into_iter().map(|(path, document)| (path, document.map(version)));
        self.commit(subject, label, changes.collect(), is_open, false)
    }

    fn commit(
        &mut self,
        subject: &Asset,
        label: &str,
        contents: Vec<(String, Contents)>,
        is_open: bool,
        is_global: bool,
    ) -> Result<()> {
        let mut changes = Vec::new();
        for (path, after) in contents {
            ensure!(paths::is_visible(&path), "{path} is outside the game's folder, so the studio leaves it alone.");
            changes.push(Change { before: self.entry(&path)?.now.clone(), path, after });
        }
        changes.iter().for_each(|change| self.set(&change.path, change.after.clone()));
        if !changes.is_empty() {
            self.history.add(Step { label: label.into(), subject: subject.clone(), changes, is_global }, is_open);
        }
        Ok(())
    }

    fn set(&mut self, path: &str, contents: Contents) {
        self.edits += 1;
        match contents {
            Some(_) if paths::is_visible(path) => self.paths.insert(path.into()),
            _ => self.paths.remove(path),
        };
        self.entries.get_mut(path).expect("a file is opened before it is changed").now = contents;
    }

    /// What [`Workspace::undo`] would undo.
    pub fn next_undo(&self, shown: &Asset) -> Option<&str> {
        self.history.next(Direction::Undo, shown).map(|step| step.label.as_str())
    }

    /// What [`Workspace::redo`] would redo.
    pub fn next_redo(&self, shown: &Asset) -> Option<&str> {
        self.history.next(Direction::Redo, shown).map(|step| step.label.as_str())
    }

    /// Undoes the last step of the asset that is shown, or one that must be undone first. It gives that step's asset.
    pub fn undo(&mut self, shown: &Asset) -> Option<Asset> {
        self.travel(Direction::Undo, shown)
    }

    /// The reverse.
    pub fn redo(&mut self, shown: &Asset) -> Option<Asset> {
        self.travel(Direction::Redo, shown)
    }

    fn travel(&mut self, direction: Direction, shown: &Asset) -> Option<Asset> {
        let step = self.history.take(direction, shown)?;
        let side =
            |change: &Change| if direction == Direction::Undo { change.before.clone() } else { change.after.clone() };
        let (subject, changes) =
            (step.subject.clone(), Vec::from_iter(step.changes.iter().map(|it| (it.path.clone(), side(it)))));
        changes.into_iter().for_each(|(path, contents)| self.set(&path, contents));
        Some(subject)
    }

    /// Whether [`Workspace::save`] has anything to write.
    pub fn is_unsaved(&self) -> bool {
        self.entries.values().any(|entry| entry.is_unsaved() && !entry.is_in_conflict)
    }

    /// Writes what has been edited. A file that fails stays unsaved, and the rest are still written.
    pub fn save(&mut self) -> Result<()> {
        let unsaved = self.entries.iter().filter(|(_, entry)| entry.is_unsaved() && !entry.is_in_conflict);
        let (written, removed): (Vec<_>, Vec<_>) =
            unsaved.map(|(path, it)| (path.clone(), it.now.is_some())).partition(|it| it.1);
        written.iter().map(|(path, _)| self.save_file(path)).fold(Ok(()), Result::and)?;
        // A rename removes its old file only once the new one is safe.
        removed.iter().map(|(path, _)| self.save_file(path)).fold(Ok(()), Result::and)
    }

    fn save_file(&mut self, path: &str) -> Result<()> {
        let (found, entry) = (self.store.read(path)?, &self.entries[path]);
        let (bytes, is_changed) = (bytes_of(&entry.now), found.as_deref().map(xxh3_128) != entry.hash);
        if bytes != found {
            if is_changed {
                // Ours is safe from here on, even if nobody ever answers.
                self.keep(path, bytes.as_deref())?;
                self.entry(path)?.is_in_conflict = true;
                return Ok(());
            }
            self.keep(path, found.as_deref().filter(|_| bytes.is_none()))?;
            self.store.write(path, bytes.as_deref())?;
        }
        self.revision += 1;
        let entry = self.entry(path)?;
        (entry.stored, entry.hash) = (entry.now.clone(), bytes.as_deref().map(xxh3_128));
        Ok(())
    }

    fn keep_as_it_is(&mut self, path: &str) -> Result<()> {
        let bytes = bytes_of(&self.entry(path)?.now);
        self.keep(path, bytes.as_deref()).map(drop)
    }

    /// Copies some bytes to a path that nothing else has, and gives that.
    fn keep(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<Option<String>> {
        let Some(bytes) = bytes else { return Ok(None) };
        for number in 1.. {
            let copy = format!("{KEPT_FOLDER}/{number}/{path}");
            match self.store.read(&copy)? {
                Some(other) if other != bytes => continue,
                Some(_) => {}
                None => {
                    self.store.write(".studio/.gitignore", Some(b"*\n"))?;
                    self.store.write(&copy, Some(bytes))?;
                }
            }
            return Ok(Some(copy));
        }
        unreachable!("some number is free")
    }

    /// Picks up what other programs have changed. Each change is a step that can be undone.
    pub fn poll(&mut self) -> Result<()> {
        let changed = self.store.take_changes();
        if !changed.iter().any(|path| paths::is_visible(path)) {
            return Ok(());
        }
        let is_news = |path: &String| {
            paths::is_visible(path) && !self.entries.contains_key(path) && paths::top_folder(path) != "tests"
        };
        self.revision += u64::from(changed.iter().any(is_news));
        let is_below = |path: &str, folder: &String| {
            path.strip_prefix(folder).is_some_and(|rest| folder.is_empty() || rest.is_empty() || rest.starts_with('/'))
        };
        let opened =
            Vec::from_iter(self.entries.keys().filter(|path| changed.iter().any(|it| is_below(path, it))).cloned());
        let result = opened.iter().map(|path| self.look_at(path)).fold(Ok(()), Result::and);

        self.paths = self.store.list()?.into_iter().filter(|path| !self.entries.contains_key(path)).collect();
        let opened = self.entries.iter().filter(|(path, entry)| entry.now.is_some() && paths::is_visible(path));
        self.paths.extend(opened.map(|(path, _)| path.clone()));
        result
    }

    fn look_at(&mut self, path: &str) -> Result<()> {
        let (found, entry) = (self.store.read(path)?, &self.entries[path]);
        match found.as_deref().map(xxh3_128) == entry.hash || entry.is_in_conflict {
            true => Ok(()),
            false if entry.is_unsaved() => self.save_file(path),
            false => self.adopt(path, found),
        }
    }

    fn adopt(&mut self, path: &str, found: Option<Vec<u8>>) -> Result<()> {
        let (hash, contents) = (found.as_deref().map(xxh3_128), version_of(path, found));
        self.commit(
            &Asset::File(path.into()),
            "Change from outside",
            vec![(path.into(), contents.clone())],
            false,
            false,
        )?;
        self.revision += 1;
        let entry = self.entry(path)?;
        (entry.stored, entry.hash, entry.is_in_conflict) = (contents, hash, false);
        Ok(())
    }

    /// A file that was changed both here and outside.
    pub fn conflict(&self) -> Option<&str> {
        self.entries.iter().find(|(_, entry)| entry.is_in_conflict).map(|(path, _)| path.as_str())
    }

    /// Settles a conflict, and gives the path at which the version that lost is kept, unless that was a deletion.
    pub fn resolve(&mut self, path: &str, winner: Side) -> Result<Option<String>> {
        let (found, ours) = (self.store.read(path)?, self.entry(path)?.now.clone());
        let copy = self.keep(path, if winner == Side::Studio { found.clone() } else { bytes_of(&ours) }.as_deref())?;
        self.adopt(path, found)?;
        if winner == Side::Studio {
            self.commit(
                &Asset::File(path.into()),
                "Keep the studio's version",
                vec![(path.into(), ours)],
                false,
                false,
            )?;
        }
        Ok(copy)
    }

    /// Every file as it is now.
    pub fn files(&self) -> Result<FileMap> {
        let bytes = |path: &String| {
            self.entries.get(path).map_or_else(|| self.store.read(path), |entry| Ok(bytes_of(&entry.now)))
        };
        self.paths.iter().map(|path| Ok((path.clone(), bytes(path)?.unwrap_or_default()))).collect()
    }
}
