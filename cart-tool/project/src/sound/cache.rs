//! Sounds that have been imported before. Encoding a tune takes longer than all the rest of a build.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use everett_cart::Sound;
use xxhash_rust::xxh3::xxh3_128;

use super::Settings;
use crate::input::Input;

/// The latest import of each sound of one game.
#[derive(Default)]
pub struct Cache(Mutex<HashMap<String, (Key, Sound)>>);

/// All that decides a sound. A file counts by its contents, as its date can stay the same through a change.
#[derive(PartialEq)]
struct Key {
    file: Option<(PathBuf, u128)>,
    settings: Option<Settings>,
}

impl Cache {
    pub(super) fn get_or_import(
        &self,
        input: &Input,
        name: &str,
        path: Option<&PathBuf>,
        settings: Option<&Settings>,
        import: impl FnOnce() -> Result<Sound>,
    ) -> Result<Sound> {
        let file = path.map(|path| input.read(path).map(|bytes| (path.clone(), xxh3_128(&bytes))));
        // The importer has its own limits, and its own words for a file that cannot be read.
        let Ok(file) = file.transpose() else { return import() };
        let key = Key { file, settings: settings.cloned() };
        let mut sounds = self.0.lock().expect("no import has panicked");
        if let Some((_, sound)) = sounds.get(name).filter(|(known, _)| *known == key) {
            return Ok(sound.clone());
        }
        let sound = import()?;
        sounds.insert(name.to_owned(), (key, sound.clone()));
        Ok(sound)
    }
}
