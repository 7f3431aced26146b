//! Finds each RetroArch's settings, and the two folders that they name.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use directories::BaseDirs;

use super::{FLATPAK, on_path};

const SETTINGS: &str = "retroarch.cfg";
/// What RetroArch on Linux starts a new user's settings from.
const SKELETON: &str = "/etc/retroarch.cfg";

/// Where one RetroArch looks for cores.
pub struct Setup {
    /// The file that says so, unless the user named a plain folder.
    pub settings: Option<PathBuf>,
    /// For the libraries.
    pub cores: PathBuf,
    /// For their `.info` files.
    pub info: PathBuf,
}

impl Setup {
    /// That of every RetroArch that the user has; there is at least one.
    pub fn find() -> Result<Vec<Setup>> {
        let user = BaseDirs::new().context("there is no home folder")?;
        let flatpak = user.home_dir().join(".var/app").join(FLATPAK).join("config/retroarch");
        let own =
            user.config_dir().join(if cfg!(any(windows, target_os = "macos")) { "RetroArch" } else { "retroarch" });
        let program_folder = on_path("retroarch").and_then(|program| Some(program.parent()?.to_owned()));

        // Each is a file of settings and the folder that its defaults are in, in the order that RetroArch tries.
        let native = if cfg!(windows) {
            let folder = program_folder.unwrap_or_else(windows_folder);
            vec![(folder.join(SETTINGS), folder), (own.join(SETTINGS), own)]
        } else if cfg!(target_os = "macos") {
            vec![(own.join("config").join(SETTINGS), own)]
        } else {
            let files = [own.join(SETTINGS), user.home_dir().join(".retroarch.cfg")];
            let skeleton = program_folder.map(|_| PathBuf::from(SKELETON));
            files.into_iter().chain(skeleton).map(|file| (file, own.clone())).collect()
        };
        let native = native.into_iter().find(|(file, _)| file.is_file());
        let flatpak = Some((flatpak.join(SETTINGS), flatpak)).filter(|(file, _)| file.is_file());
        let found = native.into_iter().chain(flatpak).map(|(file, base)| Setup::read(&file, &base));
        let found = found.collect::<Result<Vec<_>>>()?;
        ensure!(!found.is_empty(), "found no {SETTINGS}: start RetroArch once, or name its folder");
        Ok(found)
    }

    /// That of a file of settings, or of a folder that has one. Any other folder takes both files itself.
    pub fn named(path: &Path) -> Result<Setup> {
        if path.is_file() {
            ensure!(
                path.extension().is_some_and(|end| end.eq_ignore_ascii_case("cfg")),
                "{} is not a folder or a .cfg",
                path.display()
            );
            return Setup::read(path, path.parent().unwrap_or(path));
        }
        match [path.join(SETTINGS), path.join("config").join(SETTINGS)].iter().find(|file| file.is_file()) {
            Some(file) => Setup::read(file, path),
            None => Ok(Setup { settings: None, cores: path.to_owned(), info: path.to_owned() }),
        }
    }

    fn read(file: &Path, base: &Path) -> Result<Setup> {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        let text = String::from_utf8_lossy(&bytes);
        let folder = |key, default| setting(&text, key).map_or(Ok(base.join(default)), |value| expand(value, base));
        let info = if cfg!(any(windows, target_os = "macos")) { "info" } else { "cores" };
        let (cores, info) = (folder("libretro_directory", "cores")?, folder("libretro_info_path", info)?);
        Ok(Setup { settings: Some(file.to_owned()), cores, info })
    }
}

/// Where RetroArch's installer puts it.
pub(super) fn windows_folder() -> PathBuf {
    PathBuf::from(r"C:\RetroArch-Win64")
}

/// The value of a key's first line, which is the one that RetroArch takes, unless that leaves it to the default.
fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = text.trim_start_matches('\u{FEFF}').lines().filter_map(|line| line.split_once('='));
    let value = lines.find(|(name, _)| name.trim() == key)?.1.trim();
    let value = match value.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => value.split([' ', '\t', '#']).next(),
    };
    value.filter(|value| !["", "default"].contains(value))
}

/// RetroArch writes `~` for the home folder, and `:` for its own.
fn expand(value: &str, base: &Path) -> Result<PathBuf> {
    let under = |folder: &Path, rest: &str| folder.join(rest.trim_start_matches(['/', '\\']));
    Ok(match value.split_at_checked(1) {
        Some(("~", rest)) => under(BaseDirs::new().context("there is no home folder")?.home_dir(), rest),
        Some((":", rest)) => under(base, rest),
        _ => base.join(value),
    })
}
