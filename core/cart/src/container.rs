//! The envelope of a `.cart` file: a header, then tagged LZ4 blocks. It knows nothing of what they hold.

use xxhash_rust::xxh3::xxh3_64;

use crate::Error;
use crate::cursor::Cursor;
use crate::error::at_most;
use crate::limits::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES};

/// The first bytes of every cart. As in PNG, the odd ones are those that a transfer in text mode would change.
pub const MAGIC: [u8; 8] = *b"\x89EVR\r\n\x1a\n";

/// The format version that this release writes, and the highest that it reads.
pub const FORMAT_VERSION: u32 = 2;

const HEADER_BYTES: usize = 24;

/// No LZ4 block expands by more than this, so a small file cannot make us allocate much.
const MAX_LZ4_RATIO: usize = 255;

pub(crate) type SectionTag = [u8; 4];

/// A section to be written.
pub(crate) struct Section {
    pub tag: SectionTag,
    pub contents: Vec<u8>,
}

/// A section as it lies in a file.
pub(crate) struct PackedSection<'a> {
    pub tag: SectionTag,
    unpacked_length: usize,
    block: &'a [u8],
}

impl PackedSection<'_> {
    pub fn unpack(&self) -> Result<Vec<u8>, Error> {
        if self.unpacked_length <= self.block.len().saturating_mul(MAX_LZ4_RATIO) {
            let mut contents = vec![0; self.unpacked_length];
            if lz4_flex::block::decompress_into(self.block, &mut contents).is_ok_and(|n| n == self.unpacked_length) {
                return Ok(contents);
            }
        }
        Err(Error::Damaged(format!("its {} section does not decompress", self.tag.escape_ascii())))
    }
}

/// Compresses sections and puts a header in front.
pub(crate) fn join(sections: &[Section]) -> Result<Vec<u8>, Error> {
    check_unpacked_total(sections.iter().map(|section| section.contents.len()))?;
    let mut body = Vec::new();
    for Section { tag, contents } in sections {
        let block = crate::lz4::compress(contents);
        body.extend(tag);
        body.extend((contents.len() as u32).to_le_bytes());
        body.extend((block.len() as u32).to_le_bytes());
        body.extend(block);
    }
    let length = at_most(MAX_FILE_BYTES, "bytes", HEADER_BYTES + body.len())? as u32;
    let checksum = xxh3_64(&body);
    Ok([&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body].concat())
}

/// Checks a file's header. Gives its format version and the sections that a player needs, still compressed.
pub(crate) fn split(file: &[u8]) -> Result<(u32, Vec<PackedSection<'_>>), Error> {
    let (version, body) = checked_body(file)?;
    let mut body = Cursor::new("a section", body);
    let mut sections = Vec::new();
    while !body.is_empty() {
        let tag: SectionTag = body.array()?;
        let unpacked_length = body.length()?;
        let block_length = body.length()?;
        let block = body.bytes(block_length)?;
        if !tag.iter().all(u8::is_ascii_alphanumeric) {
            return Err(body.damaged("has a tag that is not letters and digits"));
        }
        let is_optional = tag[0].is_ascii_lowercase();
        if !is_optional {
            sections.push(PackedSection { tag, unpacked_length, block });
        }
    }
    check_unpacked_total(sections.iter().map(|section| section.unpacked_length))?;
    Ok((version, sections))
}

fn check_unpacked_total(lengths: impl Iterator<Item = usize>) -> Result<usize, Error> {
    at_most(MAX_UNPACKED_BYTES, "bytes before compression", lengths.fold(0, usize::saturating_add))
}

/// The format version and what follows the header, once the header vouches for it.
fn checked_body(file: &[u8]) -> Result<(u32, &[u8]), Error> {
    let actual = file.len();
    if file.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Error::NotACart);
    }
    let (header, body) =
        file.split_at_checked(HEADER_BYTES).ok_or(Error::Truncated { expected: HEADER_BYTES, actual })?;
    let mut header = Cursor::new("the header", &header[MAGIC.len()..]);

    // The version comes first because a later one may change everything after it.
    let version = header.u32()?;
    match version {
        0 => return Err(header.damaged("gives version 0")),
        1..=FORMAT_VERSION => {}
        newer => return Err(Error::NewerVersion(newer)),
    }
    at_most(MAX_FILE_BYTES, "bytes", actual)?;
    let expected = header.length()?;
    if actual < expected {
        return Err(Error::Truncated { expected, actual });
    }
    if actual > expected {
        return Err(header.damaged(&format!("gives {expected} bytes and the file has {actual}")));
    }
    if u64::from_le_bytes(header.array()?) != xxh3_64(body) {
        return Err(Error::Damaged("its checksum does not match".to_owned()));
    }
    Ok((version, body))
}
