//! A game's folder as a zip file.

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use super::FileMap;
use crate::paths;

/// What a zip file may unpack to.
pub const MAX_BYTES: u64 = 512 << 20;

/// Puts files in a folder of a zip file.
pub fn pack(folder: &str, files: &FileMap) -> Result<Vec<u8>> {
    let mut zip = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut zip);
    for (path, bytes) in files {
        let path = format!("{folder}/{path}");
        let (mut entry, config) = archive.new_file(&path).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()?;
    Ok(zip)
}

/// The files of the game in a zip file: those of the outermost folder that has a `cart.toml`.
pub fn unpack(zip: &[u8]) -> Result<FileMap> {
    let archive = ZipArchive::from_slice(zip).context("That is not a zip file")?;
    let (mut entries, mut files, mut room) = (archive.entries(), FileMap::new(), MAX_BYTES);
    while let Some(header) = entries.next_entry()? {
        // This takes out any `..`, so no file lands outside the game.
        let path = header.file_path().try_normalize()?.as_ref().to_owned();
        if header.is_dir() || path.is_empty() || path.starts_with("__MACOSX/") {
            continue;
        }
        let entry = archive.get_entry(header.wayfinder())?;
        let data: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => bail!("{path} is packed in a way that the studio does not know. Make an ordinary zip file."),
        };
        let too_large = || format!("The zip file holds more than {} MiB.", MAX_BYTES >> 20);
        ensure!(header.uncompressed_size_hint() <= room, too_large());
        let mut bytes = Vec::new();
        entry
            .verifying_reader(data)
            .take(room + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("{path} is damaged"))?;
        room = room.checked_sub(bytes.len() as u64).with_context(too_large)?;
        files.insert(path, bytes);
    }
    let manifests = files.keys().filter(|path| paths::file_name(path).eq_ignore_ascii_case(super::assets::MANIFEST));
    let manifest = manifests
        .min_by_key(|path| path.matches('/').count())
        .context("The zip file has no cart.toml, so it is not a game.")?;
    let folder = manifest[..manifest.len() - super::assets::MANIFEST.len()].to_owned();
    Ok(files.into_iter().filter_map(|(path, bytes)| Some((path.strip_prefix(&folder)?.to_owned(), bytes))).collect())
}
