//! Text as editors save it.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use everett_session::text::LineError;
pub(crate) use everett_session::text::lines;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Reads a [`Replay`](everett_session::Replay) or a [`Hashes`](everett_session::Hashes) file, naming it in any error.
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
