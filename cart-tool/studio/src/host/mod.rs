//! What differs between a desktop and a browser.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
#[cfg(not(target_family = "wasm"))]
mod disk;

use std::sync::Arc;

use anyhow::Result;
use everett_cart::Cart;
use everett_session::controls::Controls;

use crate::job::Job;
use crate::workspace::{FileMap, Store, Workspace};

/// The folder of a game that a desktop's exports go into.
pub const EXPORTS: &str = "exports";

/// A game that can be opened.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What [`Host::open`] takes: a folder's path, or a name in the browser's storage.
    pub place: String,
    /// From its `cart.toml`.
    pub title: String,
}

/// Something slow that is done to a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Runs its tests.
    Test,
    /// Records their hashes again.
    UpdateTests,
    /// Exports a `.cart`.
    Cart,
    /// Exports a PNG cart.
    PictureCart,
    /// Exports a web page.
    Page,
    /// Exports an executable for Linux.
    Linux,
    /// Exports one for Windows.
    Windows,
    /// Exports its folder as a zip file.
    Zip,
}

/// The game that a [`Task`] is for. All of it has been saved and built.
pub struct Subject<'a> {
    /// See [`Listing::place`].
    pub place: &'a str,
    /// Its files.
    pub workspace: &'a Workspace,
    /// None if it does not build.
    pub cart: Option<Arc<Cart>>,
}

/// The system that the studio runs on.
pub trait Host {
    /// Whether games are in a browser's storage, and not in folders that other programs can open.
    fn is_browser(&self) -> bool;
    /// The games to offer, the latest first.
    fn games(&self) -> Vec<Listing>;
    /// The folder that new games go into unless the maker chooses another.
    fn default_folder(&self) -> String;
    /// Makes a game in a folder, under a name that is free and like this one, and gives its place.
    fn create(&mut self, folder: &str, name: &str, files: FileMap) -> Result<String>;
    /// Opens a game, and makes it the latest.
    fn open(&mut self, place: &str) -> Result<Box<dyn Store>>;
    /// Takes a game off the list. In a browser that deletes it.
    fn forget(&mut self, place: &str) -> Result<()>;

    /// The tasks that it can do.
    fn tasks(&self) -> &'static [Task];
    /// Starts one, which ends in a report for the maker.
    fn run(&mut self, task: Task, subject: Subject) -> Result<Job<String>>;

    /// Plays a tick's sound.
    fn play(&mut self, samples: &[[i16; 2]]);
    /// Tells the controls what the gamepads hold, and says whether any holds a button.
    fn read_gamepads(&mut self, controls: &mut Controls) -> bool;

    /// The names and bytes of the files that have been dropped on the window or chosen since the last call.
    fn take_files(&mut self) -> Vec<Result<(String, Vec<u8>)>>;
    /// The place of a folder that has been dropped on the window.
    fn take_folder(&mut self) -> Option<Result<String>> {
        None
    }
    /// Asks for files with a browser's own dialog.
    fn choose_files(&mut self) {}
    /// Opens a file or folder of a game in the program that the system has for it. A browser downloads the file.
    fn open_outside(&mut self, place: &str, path: &str) -> Result<()>;
    /// Hears whether closing now would lose work, and gives any failure to store what was saved.
    fn sync(&mut self, _is_unsaved: bool) -> Result<()> {
        Ok(())
    }
}

/// A title as a file's name: "Star Catcher!" is `star-catcher`.
pub fn slug(title: &str) -> String {
    let words = Vec::from_iter(title.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()));
    if words.is_empty() { "game".into() } else { words.join("-").to_lowercase().chars().take(48).collect() }
}

/// A name, and then the same with each number from 2.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2..).map(move |number| format!("{name}-{number}")))
}

fn title_of(manifest: &[u8]) -> Option<String> {
    let text = crate::documents::text::Text::read(manifest).ok()?;
    Some(crate::documents::manifest::Manifest::parse(&text).ok()?.get(&["title"])?.as_str()?.to_owned())
}
