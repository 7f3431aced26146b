//! State files: the console's own bytes, bare or as RetroArch wraps them.
//!
//! RetroArch puts a core's state in a container, and by default compresses that. Numbers are little-endian.
//!
//! ```text
//! rzip       "#RZIPv" version "#" | chunk size: u32 | total size: u64 | each chunk: its packed size: u32, then a zlib
//!            stream in version 1, or a Zstandard frame in version 2
//! container  "RASTATE" 1 | each block: a name of four bytes, a size: u32, the bytes, padding to a multiple of 8
//! ```

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, bail, ensure};
use everett_cart::limits::MAX_RAM_MIB;
use everett_console::SavedState;
use flate2::bufread::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;

/// The most that a state file may hold once unpacked. The largest state is three quarters of it, which leaves room for
/// RetroArch's other blocks.
pub const MAX_STATE_FILE_BYTES: u64 = 2 * ((MAX_RAM_MIB as u64) << 20);

const RZIP_MAGIC: &[u8] = b"#RZIPv";
const CONTAINER_MAGIC: &[u8] = b"RASTATE";
const CORE_BLOCK: &[u8] = b"MEM ";
const END_BLOCK: &[u8] = b"END ";
const BLOCK_ALIGNMENT: usize = 8;

/// The console's state in a file of `size` bytes.
pub fn read(file: impl BufRead, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    unpack(file, size, &mut bytes).and_then(|()| core_state(bytes))
}

/// Like [`read`], but content with the start of a damaged file if [`SavedState`] can read that much.
pub fn salvage(file: impl BufRead, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let unpacked = unpack(file, size, &mut bytes);
    match core_state(bytes) {
        Ok(state) if SavedState::parse(&state).is_ok() => Ok(state),
        state => unpacked.and(state),
    }
}

/// Undoes RetroArch's compression, if the file has any. On an error, `bytes` has what came before it.
pub fn unpack(file: impl BufRead, size: u64, bytes: &mut Vec<u8>) -> Result<()> {
    check_size(size)?;
    let mut file = file.take(MAX_STATE_FILE_BYTES);
    if file.fill_buf()?.starts_with(RZIP_MAGIC) {
        return inflate(file, bytes);
    }
    file.read_to_end(bytes)?;
    Ok(())
}

/// Refuses a file that is too large to hold a state.
pub fn check_size(size: u64) -> Result<()> {
    ensure!(size <= MAX_STATE_FILE_BYTES, "it holds {size} bytes, and a state has at most {MAX_STATE_FILE_BYTES}");
    Ok(())
}

fn inflate(mut file: impl BufRead, bytes: &mut Vec<u8>) -> Result<()> {
    const DAMAGED: &str = "the compressed state is damaged or truncated";
    let [.., version, _] = next::<8>(&mut file).context(DAMAGED)?;
    ensure!(
        matches!(version, 1 | 2),
        "it has version {version} of RetroArch's compression, and only versions 1 and 2 can be read"
    );
    let _chunk_size = next::<4>(&mut file).context(DAMAGED)?;
    let size = u64::from_le_bytes(next(&mut file).context(DAMAGED)?);
    check_size(size)?;

    while (bytes.len() as u64) < size {
        let packed_size = u32::from_le_bytes(next(&mut file).context(DAMAGED)?);
        let mut chunk = file.by_ref().take(packed_size.into());
        // The spare byte makes the decoder go on to the last chunk's checksum, and shows up a chunk that is too long.
        let room = size - bytes.len() as u64 + 1;
        let unpacked_size = match version {
            1 => ZlibDecoder::new(&mut chunk).take(room).read_to_end(bytes),
            _ => StreamingDecoder::new(&mut chunk).ok().context(DAMAGED)?.take(room).read_to_end(bytes),
        };
        let unpacked_size = unpacked_size.context(DAMAGED)?;
        ensure!((1..room).contains(&(unpacked_size as u64)) && chunk.limit() == 0, DAMAGED);
    }
    Ok(())
}

fn next<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// Takes off the container, if there is one. A block that is cut short is left for the console to judge.
fn core_state(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    let Some(&[version, ..]) = bytes.strip_prefix(CONTAINER_MAGIC) else { return Ok(bytes) };
    ensure!(version == 1, "it has version {version} of RetroArch's container, and only version 1 can be read");
    let mut start = CONTAINER_MAGIC.len() + 1;
    while let Some(&[a, b, c, d, ref size @ ..]) = bytes.get(start..).and_then(<[u8]>::first_chunk::<8>) {
        let size = u32::from_le_bytes(*size).min(MAX_STATE_FILE_BYTES as u32) as usize;
        start += 8;
        match &[a, b, c, d][..] {
            CORE_BLOCK => {
                bytes.truncate(start + size);
                bytes.drain(..start);
                return Ok(bytes);
            }
            END_BLOCK => break,
            _ => start += size.next_multiple_of(BLOCK_ALIGNMENT),
        }
    }
    bail!("RetroArch's container has no core's state in it")
}
