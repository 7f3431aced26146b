//! Reads a save with no VM, so that a front end can check it and tell a player what it holds.

use super::encoding::{Reader, tag};
use super::slots::{HEADER, VERSION};
use super::{deck, regions};
use crate::shared::limits::{DECK_BYTES, MAX_SAVE_DEPTH};
use crate::shared::memory::SAVE_RAM_BYTES;

/// The characters of a field's name or text that are kept. So the fields take no more room than the save does, times a
/// constant.
const MAX_PART: usize = 40;

/// Why `save.read` would fail. The messages are those that it fails with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnreadableSave {
    /// It does not start as `save.write` starts one. It may be empty, or a game may use save RAM in its own way.
    #[error("the save is damaged, or was not written by save.write")]
    NoHeader,
    /// What follows the header is not values, or the practice deck fails its checksum.
    #[error("the save is damaged, or was not written by save.write")]
    Malformed,
    /// A later release wrote it.
    #[error("the save has version {0}, and this Everett reads only {VERSION}")]
    Newer(u8),
}

/// Each value in save RAM as a line such as `hero.level = 3`.
pub fn save_fields(save_ram: &[u8]) -> Result<Vec<String>, UnreadableSave> {
    let deck = save_ram.get(SAVE_RAM_BYTES - DECK_BYTES..).and_then(regions::deck_at);
    let room = save_ram.len() - deck.map_or(0, |_| DECK_BYTES);
    let mut fields = Vec::new();
    match save_ram[..room].split_first_chunk() {
        Some((&HEADER, slots)) => add_slots(&mut Reader(slots), &mut fields).ok_or(UnreadableSave::Malformed)?,
        Some((&[b'E', b'V', b'S', version], _)) if version > VERSION => return Err(UnreadableSave::Newer(version)),
        Some(([0, 0, 0, 0], _)) if deck.is_some() => {}
        _ => return Err(UnreadableSave::NoHeader),
    }
    if let Some((&deck::VERSION, rest)) = deck {
        let cards = deck::contents(rest).ok_or(UnreadableSave::Malformed)?;
        fields.extend((!cards.is_empty()).then(|| format!("a practice deck of {} bytes", cards.len())));
    }
    Ok(fields)
}

fn add_slots(reader: &mut Reader, fields: &mut Vec<String>) -> Option<()> {
    add_value(reader, "", 0, fields)?;
    while reader.0.first() == Some(&tag::STRING) {
        let name = plain(reader)?;
        add_value(reader, name.trim_matches('"'), 0, fields)?;
    }
    // `save.read` would stop at a slot whose name has a bad tag, and silently miss the rest.
    matches!(reader.0.first(), None | Some(0)).then_some(())
}

fn add_value(reader: &mut Reader, path: &str, depth: usize, fields: &mut Vec<String>) -> Option<()> {
    match *reader.0.first()? {
        tag::NIL => _ = reader.0.split_off_first(),
        tag::TABLE if depth < MAX_SAVE_DEPTH => {
            reader.0.split_off_first();
            let (count, mut passed) = (reader.count().ok()?, 0);
            while passed < count {
                let holes = reader.holes(count - passed).ok()?;
                passed += holes.unwrap_or(1);
                if holes.is_none() {
                    add_value(reader, &shorten(&format!("{path}[{passed}]")), depth + 1, fields)?;
                }
            }
            while *reader.0.first()? != tag::NIL {
                let key = plain(reader).filter(|key| key != "NaN")?;
                let path = match key.strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
                    Some(name) if path.is_empty() => name.to_owned(),
                    Some(name) => format!("{path}.{name}"),
                    None => format!("{path}[{key}]"),
                };
                add_value(reader, &shorten(&path), depth + 1, fields)?;
            }
            reader.0.split_off_first();
        }
        _ if path.is_empty() => fields.push(plain(reader)?),
        _ => fields.push(format!("{path} = {}", plain(reader)?)),
    }
    Some(())
}

/// A value that is neither nil nor a table.
fn plain(reader: &mut Reader) -> Option<String> {
    Some(match *reader.0.split_off_first()? {
        tag::FALSE => "false".into(),
        tag::TRUE => "true".into(),
        tag::INTEGER => reader.integer().ok()?.to_string(),
        tag::FLOAT => format!("{:?}", f64::from_le_bytes(reader.array().ok()?)),
        tag::STRING => {
            let text = String::from_utf8_lossy(reader.string().ok()?).replace(char::is_control, " ");
            format!("\"{}\"", shorten(&text))
        }
        _ => return None,
    })
}

fn shorten(text: &str) -> String {
    text.chars().take(MAX_PART).collect()
}
