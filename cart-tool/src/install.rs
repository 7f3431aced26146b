//! Puts the core where a RetroArch looks, or says how to.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};

use crate::report;
use crate::retroarch::{self, CoreFile, Setup};

/// RetroArch may remember a core as having no `.info` file, until it finds the second of these beside the first.
const INFO_CACHE: &str = "core_info.cache";
const REFRESH_MARK: &str = "core_info.refresh";

/// Where a Flatpak's own files are, as seen from inside it. They are read-only, even to root.
const FLATPAK_FILES: &str = "/app";

/// Copies each file that it can. The error says what is left to do.
pub fn install(files: &[CoreFile; 2], setup: &Setup, out: &mut impl Write) -> Result<()> {
    if let Some(settings) = &setup.settings {
        writeln!(out, "Read {}", settings.display())?;
    }
    let mut left = Vec::new();
    for (file, (folder, title)) in files.iter().zip([(&setup.cores, "Cores"), (&setup.info, "Core Info")]) {
        if std::fs::read(folder.join(&file.name)).is_ok_and(|bytes| bytes == file.bytes) {
            writeln!(out, "{} is up to date", folder.join(&file.name).display())?;
        } else if folder.starts_with(FLATPAK_FILES) {
            left.push(format!(
                "{} is inside the Flatpak, and cannot be changed. In RetroArch, set Settings > Directory > {title} to a \
                 folder of your own, and fill it from Main Menu > Online Updater. Then quit it and install again.",
                folder.display()
            ));
        } else {
            match file.write_into(folder) {
                Ok(path) => writeln!(out, "Installed {}", path.display())?,
                Err(error) => left.push(format!("{error:#}\n{}", copy_by_hand(file, folder)?)),
            }
        }
    }
    if !left.is_empty() {
        bail!("{}", left.join("\n"));
    }
    if setup.info.join(INFO_CACHE).exists()
        && let Err(error) = std::fs::write(setup.info.join(REFRESH_MARK), [0])
    {
        report::warn(&format!("if rewind stays off, remove {}: {error}", setup.info.join(INFO_CACHE).display()));
    }
    Ok(())
}

/// Leaves a copy where the user can write, and says how to move it on with more rights.
fn copy_by_hand(file: &CoreFile, folder: &Path) -> Result<String> {
    let (from, to) = (file.write_into(&retroarch::own_folder()?)?, std::path::absolute(folder.join(&file.name))?);
    Ok(if cfg!(windows) {
        format!("Copy {} to {} as an administrator.", from.display(), to.display())
    } else {
        let make_folder = if folder.is_dir() { String::new() } else { format!("sudo mkdir -p {} && ", quoted(folder)) };
        format!("To copy it there, run:\n  {make_folder}sudo install -m 644 {} {}", quoted(&from), quoted(&to))
    })
}

/// One word for a POSIX shell.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
