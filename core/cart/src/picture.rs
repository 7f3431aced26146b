//! A cart as a picture: a PNG that carries the `.cart` file in chunks of our own. No pixel is ever decoded.

use std::borrow::Cow;

use crate::Error;
use crate::error::at_most;
use crate::limits::MAX_PICTURE_FILE_BYTES;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const LAST_CHUNK: [u8; 4] = *b"IEND";

/// The type of the chunks. Its letters' cases tell other programs that it is ancillary, private and safe to copy.
pub const CHUNK_TYPE: [u8; 4] = *b"evRt";

/// The most that a writer puts in one chunk, since libpng objects to one of 8 MB.
pub const CHUNK_BYTES: usize = 1 << 20;

/// The `.cart` file in a picture. Any other file is given back as it is.
///
/// The chunks' CRCs are not checked, because the cart has a checksum of its own.
pub fn unwrap(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let Some(mut rest) = file.strip_prefix(SIGNATURE) else { return Ok(file.into()) };
    at_most(MAX_PICTURE_FILE_BYTES, "bytes", file.len())?;
    let mut cart = Vec::new();
    loop {
        match take_chunk(&mut rest).ok_or(Error::TruncatedPicture)? {
            (CHUNK_TYPE, data) => cart.extend_from_slice(data),
            (LAST_CHUNK, _) if cart.is_empty() => return Err(Error::OnlyAPicture),
            (LAST_CHUNK, _) => return Ok(cart.into()),
            _ => {}
        }
    }
}

/// Its type and its data.
fn take_chunk<'a>(rest: &mut &'a [u8]) -> Option<([u8; 4], &'a [u8])> {
    let length = u32::from_be_bytes(*rest.split_off(..4)?.first_chunk()?);
    let kind = *rest.split_off(..4)?.first_chunk()?;
    let data = rest.split_off(..length as usize)?;
    let _crc = rest.split_off(..4)?;
    Some((kind, data))
}
