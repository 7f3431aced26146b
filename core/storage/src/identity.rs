//! What a game's saves are kept under, in the window, in RetroArch and in a browser.
//!
//! A game's files get their name when it is first played, from its title and its id, and keep it for good. A small
//! record of each game leads back to that name after the title has changed, or a game with no `id` has moved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;
use everett_cart::Metadata;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::write_atomically;

/// How much of a title goes into a file's name, for people to know it by.
const NAME_LENGTH: usize = 32;
/// The folders, within the data folder, of the records, the window's saves, and the carts given to RetroArch.
const RECORDS: &str = "games";
const SAVES: &str = "saves";
const RETROARCH: &str = "retroarch";

/// Where this user's saves are kept.
pub fn data_folder() -> Result<PathBuf> {
    let folders = ProjectDirs::from("", "", "Everett").context("there is no home folder to keep saves in")?;
    Ok(folders.data_dir().to_owned())
}

/// What this computer knows a game by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The name of its files, with no extension.
    pub name: String,
    /// Its own `id`, or else one that was made from the path at which it was first seen.
    pub id: String,
    has_own_id: bool,
    title: String,
    path: String,
}

impl Identity {
    /// Finds a game among those that have been played here, or else names it. It writes nothing.
    pub fn find(data_folder: &Path, metadata: &Metadata, game: &Path) -> Result<Self> {
        let game = fs::canonicalize(game).with_context(|| game.display().to_string())?;
        // A PNG cart has the saves of the `.cart` beside it.
        let game = if game.is_file() { game.with_extension("cart") } else { game };
        let path_id = format!("{:016x}", xxh3_64(game.as_os_str().as_encoded_bytes()));
        let id = metadata.id.clone().unwrap_or_else(|| path_id.clone());
        let (title, path) = (metadata.title.clone(), game.to_string_lossy().into_owned());
        let mut this = Self { name: file_name(&id, &title), id, has_own_id: metadata.id.is_some(), title, path };

        let records = records(data_folder);
        let unclaimed = unclaimed_names(data_folder, &records);
        if unclaimed.contains(&this.name) {
            return Ok(this);
        }
        let ranked = records.iter().filter_map(|record| Some((this.likeness(record)?, record)));
        let is_ours = |name: &&String| [&this.id, &path_id].iter().any(|id| is_named_for(name, id, &this.title));
        if let Some((_, record)) = ranked.max_by_key(|&(likeness, _)| likeness) {
            this.name.clone_from(&record.name);
            this.id = metadata.id.clone().unwrap_or_else(|| record.id.clone());
        } else if let Some(name) = unclaimed.iter().find(is_ours) {
            this.name.clone_from(name);
        } else {
            // A game that has moved away from this path has taken the path's id with it.
            while !this.has_own_id && records.iter().any(|record| record.id == this.id) {
                this.id = format!("{:016x}", xxh3_64(this.id.as_bytes()));
                this.name = file_name(&this.id, &this.title);
            }
        }
        Ok(this)
    }

    /// Writes the game's record. A failure is left for the save to report, which goes into the same folder.
    pub fn remember(&self, data_folder: &Path) {
        if !records(data_folder).contains(self) {
            let record = serde_json::to_vec_pretty(self).expect("it is plain data");
            _ = write_atomically(&data_folder.join(RECORDS).join(format!("{}.json", self.name)), &record);
        }
    }

    /// The same for an exported game, which leaves a record alone: on its maker's computer that leads to the sources.
    pub fn remember_if_new(&self, data_folder: &Path) {
        if records(data_folder).iter().all(|record| record.name != self.name) {
            self.remember(data_folder);
        }
    }

    /// The game's save in the window.
    pub fn save_path(&self, data_folder: &Path) -> PathBuf {
        data_folder.join(SAVES).join(format!("{}.srm", self.name))
    }

    /// For a game with no `id` that has no record yet: the saves of games with its title that have none either. One may
    /// be its own, from before a move.
    pub fn namesakes(&self, data_folder: &Path) -> Vec<PathBuf> {
        let records = records(data_folder);
        let mut names = unclaimed_names(data_folder, &records);
        if self.has_own_id || names.contains(&self.name) || records.iter().any(|record| record.name == self.name) {
            return Vec::new();
        }
        names.retain(|name| name.rsplit_once('-').is_some_and(|(start, _)| start == slug(&self.title)));
        names.iter().map(|name| data_folder.join(SAVES).join(format!("{name}.srm"))).collect()
    }

    /// What a page keeps its save under.
    pub fn page_key(&self) -> String {
        format!("{:016x}", xxh3_64(self.id.as_bytes()))
    }

    /// What a page of release 0.1.0 kept it under, which depended on the title: today's, and the first that was seen.
    pub fn former_page_keys(&self) -> BTreeSet<String> {
        let names = [file_name(&self.id, &self.title), self.name.clone()];
        names.iter().filter_map(|name| Some(name.rsplit_once('-')?.1.to_owned())).collect()
    }

    /// None if the record is another game's. Where several could be this one's, the greatest is.
    fn likeness(&self, record: &Self) -> Option<[bool; 3]> {
        let (same_title, same_path) = (record.title == self.title, record.path == self.path);
        let same_id = self.has_own_id && record.id == self.id;
        let has_moved = || same_title && !self.has_own_id && !is_game_at(Path::new(&record.path));
        (same_id || !record.has_own_id && (same_path || has_moved())).then_some(match same_id {
            true => [true, same_title, same_path],
            false => [false, same_path, same_title],
        })
    }
}

fn is_game_at(path: &Path) -> bool {
    let as_picture =
        |extension| path.extension().is_some_and(|end| end == "cart") && path.with_extension(extension).exists();
    path.exists() || ["png", "PNG"].into_iter().any(as_picture)
}

fn files_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn records(data_folder: &Path) -> Vec<Identity> {
    let files = BTreeSet::from_iter(files_in(data_folder.join(RECORDS)));
    files.iter().filter_map(|file| serde_json::from_slice(&fs::read(file).ok()?).ok()).collect()
}

/// The names of files that no record leads to, as release 0.1.0 left them.
fn unclaimed_names(data_folder: &Path, records: &[Identity]) -> BTreeSet<String> {
    let files = [SAVES, RETROARCH].into_iter().flat_map(|folder| files_in(data_folder.join(folder)));
    let names = files.filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned()));
    names.filter(|name| records.iter().all(|record| record.name != *name)).collect()
}

fn slug(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase().chars().take(NAME_LENGTH).collect()
}

fn file_name(id: &str, title: &str) -> String {
    format!("{}-{:016x}", slug(title), xxh3_64(&[id.as_bytes(), title.as_bytes()].join(&0)))
}

/// Whether a name was made from this id, and either this title or an earlier one that the name's own words spell.
fn is_named_for(name: &str, id: &str, title: &str) -> bool {
    let Some((start, _)) = name.rsplit_once('-') else { return false };
    let capitalise =
        |text: &str| text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect();
    let (lower, words) = (start.replace('-', " "), Vec::<String>::from_iter(start.split('-').map(capitalise)));
    let titles = [title.into(), start.into(), words.join(" "), capitalise(&lower), lower.to_uppercase(), lower];
    titles.iter().any(|title: &String| file_name(id, title) == name)
}
