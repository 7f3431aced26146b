//! All the input of a play, however long it was.
//!
//! A state's own journal has a fixed size, because a state has. When it has filled up, the file gets the whole play
//! after the state's last byte, where every release ignores it. Numbers are little-endian.
//!
//! ```text
//! the state | a replay, as text | its length: u64 | its hash: u64 | "EVERETTR"
//! ```

use anyhow::{Context, Result, ensure};
use everett_console::SavedState;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Replay;

const MAGIC: &[u8; 8] = b"EVERETTR";
/// The start of a state, with the checksums that tell it from any other.
const HEADER_BYTES: usize = 48;

/// The input that led to a state.
pub struct History {
    /// It states its length: the frames that had begun.
    pub replay: Replay,
    /// False if it ends before the state does. It must then never be taken for the play that led there.
    pub is_complete: bool,
}

impl History {
    /// Reads it from the state's journal, or from after the state.
    pub fn of(state: &[u8]) -> Result<Self> {
        let journal = SavedState::parse(state)?.journal()?;
        // A file that has lost its end, or has it damaged, is still a good state.
        let appended = (!journal.is_complete).then(|| appended(state).ok()).flatten();
        let is_complete = journal.is_complete || appended.is_some();
        Ok(Self { replay: appended.unwrap_or_else(|| Replay::from(&journal)), is_complete })
    }

    /// Adds a whole play to its state, if the journal does not have it all.
    pub fn append(state: &mut Vec<u8>, replay: &Replay, frames_begun: u64) -> Result<()> {
        if !SavedState::parse(state)?.journal()?.is_complete {
            let mut replay = replay.clone();
            replay.end_at(frames_begun);
            let text = replay.to_string().into_bytes();
            let [length, hash] = [text.len() as u64, hash(state, &text)].map(u64::to_le_bytes);
            state.extend([&text[..], &length, &hash, MAGIC].concat());
        }
        Ok(())
    }

    /// The frames that it covers.
    pub fn frames(&self) -> u64 {
        self.replay.frames().unwrap_or(0)
    }
}

fn appended(state: &[u8]) -> Result<Replay> {
    let split = || {
        let (rest, hash) = state.strip_suffix(MAGIC)?.split_last_chunk()?;
        let (rest, length) = rest.split_last_chunk()?;
        let start = rest.len().checked_sub(u64::from_le_bytes(*length).try_into().ok()?)?;
        Some((&rest[start..], u64::from_le_bytes(*hash)))
    };
    let (text, stated_hash) = split().context("there is none")?;
    ensure!(hash(state, text) == stated_hash, "it is damaged");
    let (replay, frames): (Replay, u64) = (str::from_utf8(text)?.parse()?, SavedState::parse(state)?.frame_count());
    ensure!(replay.frames().is_some_and(|length| length.wrapping_sub(frames) <= 1), "it has another length");
    Ok(replay)
}

fn hash(state: &[u8], text: &[u8]) -> u64 {
    xxh3_64_with_seed(text, xxh3_64(&state[..HEADER_BYTES]))
}
