//! Finds a game's saves on this computer, and sees that none is dropped on the way out.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use everett_cart::Metadata;
use everett_session::saves::Saves;
use everett_storage::{Identity, SaveFiles, read_save};

/// The path of a game's `.srm`, and its saves.
pub fn open(data_folder: &Path, game: &Path, metadata: &Metadata, is_exported: bool) -> Result<(PathBuf, Saves)> {
    let identity = Identity::find(data_folder, metadata, game)?;
    let path = identity.save_path(data_folder);
    let mut saves = Saves::new(SaveFiles::new(&path, &metadata.title));
    for namesake in identity.namesakes(data_folder) {
        read_save(&namesake).into_iter().flatten().for_each(|save| saves.offer(save));
    }
    if is_exported {
        identity.remember_if_new(data_folder)
    } else {
        identity.remember(data_folder)
    }
    Ok((path, saves))
}

/// Finishes every write. A save that still cannot be written is left in the temporary folder, and the error says where.
pub fn close(saves: &mut Saves, srm: &Path) -> Result<()> {
    let Err(error) = saves.flush() else { return Ok(()) };
    let rescued = saves.unwritten().filter_map(|save| rescue(&save.bytes, srm).ok());
    let copies = String::from_iter(rescued.map(|path| format!("\na copy is in {}", path.display())));
    anyhow::bail!("{error:#}{copies}")
}

fn rescue(save: &[u8], srm: &Path) -> Result<PathBuf> {
    let prefix = format!("{}-", srm.file_stem().context("it has no name")?.display());
    let mut file = tempfile::Builder::new().prefix(&prefix).suffix(".srm").tempfile()?;
    file.write_all(save)?;
    Ok(file.keep()?.1)
}
