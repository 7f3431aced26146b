//! Saves in words, so that a player can tell them apart.

use std::collections::HashSet;

use everett_console::memory::SAVE_RAM_BYTES;
use everett_console::{UnreadableSave, save_fields};

use super::{Saves, Stored, is_empty};

/// The characters of a save's contents that a question shows, and that a row of a list does.
const FULL_LENGTH: usize = 130;
const BRIEF_LENGTH: usize = 36;

impl Saves {
    /// When a save was made and what it holds, starting with what differs from `other`.
    pub(super) fn describe(&self, save: Option<&Stored>, other: Option<&Stored>) -> String {
        let Some(save) = save else { return "nothing has been saved".into() };
        format!("saved {}\n  {}", self.when(save), contents(save, other, FULL_LENGTH))
    }

    pub(super) fn describe_briefly(&self, save: &Stored, other: Option<&Stored>) -> String {
        format!("{}: {}", self.when(save), contents(save, other, BRIEF_LENGTH))
    }

    fn when(&self, save: &Stored) -> String {
        save.time.map_or("at an unknown time".into(), |time| self.queue.storage.format_time(time))
    }
}

fn contents(save: &Stored, other: Option<&Stored>, length: usize) -> String {
    let mut ours = fields(&save.bytes);
    let theirs: HashSet<String> = other.iter().flat_map(|other| fields(&other.bytes)).collect();
    ours.sort_by_key(|field| theirs.contains(field));
    let text = if ours.is_empty() { "(empty)".into() } else { ours.join(", ") };
    text.char_indices().nth(length).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

fn fields(save: &[u8]) -> Vec<String> {
    match save_fields(save) {
        _ if save.len() != SAVE_RAM_BYTES => vec![format!("(damaged: it has {} bytes)", save.len())],
        Ok(fields) => fields,
        Err(_) if is_empty(save) => Vec::new(),
        Err(UnreadableSave::NoHeader) => {
            let used = save.iter().enumerate().filter(|&(_, &byte)| byte != 0);
            used.map(|(address, byte)| format!("byte {address} = {byte}")).collect()
        }
        Err(UnreadableSave::Malformed) => vec!["(damaged)".into()],
        Err(UnreadableSave::Newer(_)) => vec!["(from a newer Everett)".into()],
    }
}
