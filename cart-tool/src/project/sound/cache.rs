//! Sounds that have been imported before. Encoding a tune takes longer than all the rest of a build.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use everett_cart::Sound;
use xxhash_rust::xxh3::xxh3_128;

use super::Settings;
use crate::project::files;

/// The latest import of each sound of one game.
#[derive(Default)]
pub struct Cache(HashMap<String, (Recipe, Sound)>);

/// All that decides a sound. A file counts by its contents, as its date can stay the same through a change.
#[derive(PartialEq)]
struct Recipe {
    file: Option<(PathBuf, u128)>,
    settings: Option<Settings>,
}

impl Cache {
    pub(super) fn get_or_import(
        &mut self,
        name: &str,
        path: Option<&PathBuf>,
        settings: Option<&Settings>,
        import: impl FnOnce() -> Result<Sound>,
    ) -> Result<Sound> {
        let file = path.map(|path| files::read(path).map(|bytes| (path.clone(), xxh3_128(&bytes))));
        // The importer has its own limits, and its own words for a file that cannot be read.
        let Ok(file) = file.transpose() else { return import() };
        let recipe = Recipe { file, settings: settings.cloned() };
        if let Some((_, sound)) = self.0.get(name).filter(|(known, _)| *known == recipe) {
            return Ok(sound.clone());
        }
        let sound = import()?;
        self.0.insert(name.to_owned(), (recipe, sound.clone()));
        Ok(sound)
    }
}
