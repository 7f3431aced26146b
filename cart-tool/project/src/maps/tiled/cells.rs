//! The numbers in a tile layer, in each of Tiled's encodings.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::diagnostic::Locate;

/// Decodes exactly `count` numbers from `holder`, which is `data` itself or one of its chunks.
pub fn decode(data: Element, holder: Element, count: usize) -> Result<Vec<u32>> {
    let numbers = match data.attribute("encoding") {
        None => holder.all("tile").map(|tile| Ok(tile.optional("gid")?.unwrap_or(0))).collect::<Result<_>>()?,
        Some("csv") => csv(holder.text()).at(holder)?,
        Some("base64") => base64(holder.text(), data.attribute("compression"), count).at(holder)?,
        Some(other) => return Err(data.error(format!("{other:?} is not an encoding of Tiled's"))),
    };
    if numbers.len() != count {
        let found = if numbers.len() > count { "more".to_owned() } else { numbers.len().to_string() };
        return Err(holder.error(format!("it should have {count} cells, and has {found}")));
    }
    Ok(numbers)
}

pub fn csv(text: &str) -> Result<Vec<u32>> {
    let words =
        text.as_bytes().split(|&byte| byte == b',' || byte.is_ascii_whitespace()).filter(|word| !word.is_empty());
    let digit = |number: u32, &byte: &u8| number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?);
    let refusal = |word| anyhow!("{:?} is not a tile's number", String::from_utf8_lossy(word));
    words.map(|word| word.iter().try_fold(0, digit).ok_or_else(|| refusal(word))).collect()
}

pub fn base64(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).context("it is not base64")?;
    let unpacker: Box<dyn Read> = match compression.unwrap_or_default() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).context("it does not decompress")?),
        other => bail!("{other:?} is not a compression of Tiled's"),
    };
    // One cell too many is enough to get the layer refused.
    let mut bytes = Vec::new();
    unpacker.take((count as u64 + 1) * 4).read_to_end(&mut bytes).context("it does not decompress")?;
    let (numbers, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "its last cell ends early");
    Ok(numbers.iter().map(|&number| u32::from_le_bytes(number)).collect())
}
