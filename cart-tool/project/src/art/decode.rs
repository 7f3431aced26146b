//! Decodes a picture of any kind, through the cache.

use std::path::Path;

use anyhow::{Result, bail};

use super::aseprite::{self, Document, Layers};
use super::bitmap::{Bitmap, MAX_COLORS};
use super::{gif, png};
use crate::input::Input;
use crate::limits::MAX_PNG_BYTES;
use crate::{Diagnostic, cache, sources};

/// A smaller picture takes less time to decode than to fetch, unless its colours must be reduced.
const MIN_CACHED_PIXELS: usize = 1 << 14;

/// The caller names the file in any error.
pub fn read(input: &Input, path: &Path) -> Result<Bitmap> {
    let kind = sources::extension(path);
    let file = if kind == "png" { input.read_at_most(path, MAX_PNG_BYTES)? } else { input.read(path)? };
    cached(input, path, &file, &kind, || match kind.as_str() {
        "png" | "apng" => png::decode(&file),
        "gif" => gif::decode(&file),
        "ase" | "aseprite" => aseprite::flatten(&Document::parse(&file)?, Layers::Without(&[])),
        _ => bail!("a picture must be a PNG, GIF or Aseprite file"),
    })
}

/// `how` must spell out all that `decode` depends on, besides `file`.
pub fn cached(
    input: &Input,
    path: &Path,
    file: &[u8],
    how: &str,
    decode: impl FnOnce() -> Result<Bitmap>,
) -> Result<Bitmap> {
    let key = cache::key(&format!("picture {how}"), file);
    let bitmap = if let Some((bitmap, bulk)) = input.cache.get(key) {
        with_bulk(bitmap, &bulk)
    } else {
        let bitmap = decode()?;
        if bitmap.indices.len() >= MIN_CACHED_PIXELS || bitmap.unreduced.is_some() {
            let unreduced = bitmap.unreduced.as_deref().unwrap_or_default().as_flattened();
            input.cache.put(key, &(&bitmap, bitmap.indices.len()), &[&bitmap.indices, unreduced].concat())?;
        }
        bitmap
    };
    if bitmap.unreduced.is_some() {
        input.warn(Diagnostic::about(path, format!("has more than {MAX_COLORS} colours, and was reduced to fit")));
    }
    bitmap.warnings.iter().for_each(|warning| input.warn(Diagnostic::about(path, warning)));
    Ok(bitmap)
}

fn with_bulk((bitmap, pixels): (Bitmap, usize), bulk: &[u8]) -> Bitmap {
    let (indices, unreduced) = bulk.split_at(pixels);
    Bitmap {
        indices: indices.into(),
        unreduced: (!unreduced.is_empty()).then(|| unreduced.as_chunks().0.into()),
        ..bitmap
    }
}
