//! Tunes in Music Macro Language. The text is parsed into each channel's commands, those are followed to make a score
//! of timed notes, and only then, when every limit has been checked, is the score played.

mod instrument;
pub mod outline;
mod parse;
mod render;
mod score;

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use super::pcm::Pcm;
use super::size::Extent;
use crate::Diagnostic;

/// The size of a tune's file.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// The channels of a tune.
const MAX_CHANNELS: usize = 16;

/// The commands of a tune, each counted as often as repeats play it.
const MAX_COMMANDS: usize = 1_000_000;

/// What is wrong, and at which bytes of the text.
struct TextError {
    span: Range<usize>,
    cause: String,
}

impl TextError {
    fn at(span: &Range<usize>, cause: impl Into<String>) -> Self {
        Self { span: span.clone(), cause: cause.into() }
    }
}

pub fn read(file: &[u8], path: &Path) -> Result<Pcm> {
    render::play(&read_score(file, path)?)
}

pub fn measure(file: &[u8], path: &Path) -> Result<Extent> {
    render::measure(&read_score(file, path)?)
}

fn read_score(file: &[u8], path: &Path) -> Result<score::Score> {
    // Only comments have a use for more than ASCII, so their encoding does not matter.
    let text = String::from_utf8_lossy(file).into_owned();
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let score = parse::channels(&text)
        .and_then(|channels| score::arrange(&channels))
        .map_err(|error| Diagnostic::at_span(path, &text, error.span, &error.cause))?;
    Ok(score)
}
