//! What the line-based formats, replays and hashes files, have in common.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};

/// The highest frame that a file may name: over two years of play.
pub const MAX_FRAME: u64 = u32::MAX as u64;

/// A fault in a line-based file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Reads a [`Replay`](crate::replay::Replay) or a [`Hashes`](crate::hashes::Hashes) file, naming it in any error.
pub fn read<T: FromStr<Err = LineError>>(path: &Path) -> Result<T> {
    let text = read_string(path)?;
    text.parse().map_err(|LineError { line, cause }| anyhow!("{}:{line}: {cause}", path.display()))
}

pub(crate) fn read_string(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Calls `parse` with the words of each line that has any, once `#` comments are gone.
pub(crate) fn for_each_line(text: &str, mut parse: impl FnMut(&[&str]) -> Result<(), String>) -> Result<(), LineError> {
    let text = text.trim_start_matches('\u{feff}');
    for (line, contents) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let before_comment = contents.split_once('#').map_or(contents, |(before, _)| before);
        let words: Vec<&str> = before_comment.split_whitespace().collect();
        if !words.is_empty() {
            parse(&words).map_err(|cause| LineError { line, cause })?;
        }
    }
    Ok(())
}

pub(crate) fn parse_frame(word: &str) -> Result<u64, String> {
    match word.parse() {
        Ok(frame @ ..=MAX_FRAME) => Ok(frame),
        _ => Err(format!("{word:?} is not a frame number from 0 to {MAX_FRAME}")),
    }
}
