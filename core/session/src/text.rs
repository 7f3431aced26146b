//! What the line-based formats, replays and hashes files, have in common.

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

/// The lines that are not blank, trimmed, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches(BYTE_ORDER_MARK).lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Those before any `#` comment.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split_once('#').map_or(line, |(before, _)| before).split_whitespace().collect()
}

/// Calls `parse` with the words of each line that has any, once `#` comments are gone.
pub(crate) fn for_each_line(text: &str, mut parse: impl FnMut(&[&str]) -> Result<(), String>) -> Result<(), LineError> {
    for (line, contents) in lines(text) {
        let words = words(contents);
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
