//! Text as editors save it, and what replays and hashes files have in common.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};

/// The highest frame that a file may name: over two years of play.
pub const MAX_FRAME: u64 = u32::MAX as u64;

const BYTE_ORDER_MARK: char = '\u{feff}';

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
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    decode(bytes).with_context(|| path.display().to_string())
}

/// Less any byte order mark.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    let text = String::from_utf8(bytes).map_err(|_| anyhow!("it is not UTF-8 text: save it as UTF-8"))?;
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).to_owned())
}

/// The lines that are not blank, trimmed, with their numbers.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches(BYTE_ORDER_MARK).lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Calls `parse` with the words of each line that has any, once `#` comments are gone.
pub(crate) fn for_each_line(text: &str, mut parse: impl FnMut(&[&str]) -> Result<(), String>) -> Result<(), LineError> {
    for (line, contents) in lines(text) {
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
