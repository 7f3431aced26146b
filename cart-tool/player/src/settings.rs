//! What the player has chosen for one game, kept from one play to the next.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub const MAX_VOLUME: u8 = 10;

/// How a game is shown and heard. None of it reaches the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Whether the window fills the display.
    pub fullscreen: bool,
    /// From 0 to 10.
    pub volume: u8,
    /// Whether the picture looks like a cathode-ray tube's.
    pub crt: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { fullscreen: false, volume: MAX_VOLUME, crt: false }
    }
}

impl Settings {
    /// Those of the game with this `.srm`. A missing or damaged file is no reason not to play.
    pub(crate) fn load(data_folder: &Path, save: &Path) -> Self {
        let file = fs::read(path(data_folder, save)).unwrap_or_default();
        let settings: Self = serde_json::from_slice(&file).unwrap_or_default();
        Self { volume: settings.volume.min(MAX_VOLUME), ..settings }
    }

    pub(crate) fn store(self, data_folder: &Path, save: &Path) -> Result<()> {
        everett_storage::write_atomically(&path(data_folder, save), &serde_json::to_vec_pretty(&self)?)
    }

    /// The square makes the steps sound even.
    pub(crate) fn gain(self) -> f32 {
        (f32::from(self.volume) / f32::from(MAX_VOLUME)).powi(2)
    }
}

fn path(data_folder: &Path, save: &Path) -> PathBuf {
    data_folder.join("settings").join(save.file_name().unwrap_or_default()).with_extension("json")
}
