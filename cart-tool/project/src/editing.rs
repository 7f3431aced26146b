//! The importers' readers, for an editor: what it shows and plays is then what the build makes.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};
use everett_cart::Color;

pub use crate::sound::EXTENSIONS as SOUND_EXTENSIONS;
pub use crate::sound::mml::outline::{Channel, Outline, Step, StepKind, instruments};
pub use crate::sound::preview::{EffectKey, PRESETS, WAVES, effect, effect_keys, sound};
use crate::{Cache, Input, Memory, art, maps};

/// A picture as the build sees it.
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// Each frame lies below the one before.
    pub indices: Vec<u8>,
    /// What the indices stand for.
    pub colors: Vec<Color>,
    /// One for each frame, if the file has several.
    pub durations_ms: Vec<u32>,
    /// Whether it had to be reduced to 256 colours.
    pub has_lost_colors: bool,
}

/// A sound at the console's rate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    /// Left and right.
    pub samples: Vec<[i16; 2]>,
    /// The part that loops.
    pub repeat: Range<usize>,
}

/// Decodes a picture of any kind that `art/` may hold.
pub fn picture(path: &Path, bytes: &[u8]) -> Result<Picture> {
    let mut files = Memory::default();
    files.insert(path, bytes);
    let bitmap = Input::run(&files, &Cache::default(), |input| art::decode::read(input, path)).result?;
    let durations = bitmap.animation.as_ref().map(|animation| animation.durations_ms.clone());
    let mut durations_ms = durations.unwrap_or_default();
    durations_ms.resize(if bitmap.frames() > 1 { bitmap.frames() } else { 0 }, everett_cart::DEFAULT_FRAME_MS);
    Ok(Picture {
        width: bitmap.width.into(),
        indices: bitmap.indices.to_vec(),
        has_lost_colors: bitmap.unreduced.is_some(),
        colors: bitmap.colors,
        durations_ms,
    })
}

/// Decodes the text of a Tiled layer that should have `count` cells.
pub fn tile_numbers(text: &str, encoding: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>> {
    match encoding {
        "csv" => maps::cells::csv(text),
        "base64" => maps::cells::base64(text, compression, count),
        other => bail!("{other:?} is not an encoding of Tiled's"),
    }
}
