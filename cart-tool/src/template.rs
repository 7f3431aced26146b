//! The files of a new game, and those that teach an editor the console's API.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::{output, report};

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../", $folder, "/", $name)))),*]
    };
}

type Files = &'static [(&'static str, &'static [u8])];

const GAME: Files =
    files!("template": "main.lua", "art/coin.png", "art/hero.png", "tests/play.input", "tests/play.hashes");
const MANIFEST: &str = include_str!("../template/cart.toml");
const MANIFEST_TITLE: &str = "\"My game\"";
const MANIFEST_ID: &str = "my-id";

/// Its dot keeps it out of the cart.
pub const STUBS_FOLDER: &str = ".everett";

/// Writes a game. It is refused, with nothing written, if the folder has anything by one of the game's names.
pub fn create(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot make the folder {}", dir.display()))?;
    let top_names = GAME.iter().filter_map(|(name, _)| name.split('/').next()).chain(["cart.toml", STUBS_FOLDER]);
    for entry in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
        let entry = entry?;
        if top_names.clone().any(|name| entry.file_name().eq_ignore_ascii_case(name)) {
            bail!("{} exists, and `new` never overwrites: choose another folder", entry.path().display());
        }
    }
    let manifest = MANIFEST.replace(MANIFEST_ID, &format!("{:016x}", fastrand::u64(..)));
    // A JSON string with no control characters is a TOML string too.
    let manifest = manifest.replace(MANIFEST_TITLE, &serde_json::to_string(&title(dir)?)?);
    for &(name, bytes) in GAME.iter().chain(&[("cart.toml", manifest.as_bytes())]) {
        write_if_missing(&dir.join(name), bytes)?;
    }
    write_if_missing(&dir.join(".gitignore"), include_bytes!("../template/gitignore"))?;
    write_if_missing(&dir.join(".vscode").join("launch.json"), include_bytes!("../template/launch.json"))?;
    write_stubs(dir)
}

/// Writes this release's stubs over any older ones, and the settings that point LuaLS at them, unless there are some.
pub fn write_stubs(dir: &Path) -> Result<()> {
    for (name, text) in everett_library::api::stubs() {
        output::write_atomically(&dir.join(STUBS_FOLDER).join(name), text.as_bytes())?;
    }
    write_if_missing(&dir.join(".luarc.json"), include_bytes!("../template/luarc.json"))
}

/// `star-catcher` is "Star catcher".
fn title(dir: &Path) -> Result<String> {
    let dir = fs::canonicalize(dir)?;
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    let words = name.split(|character: char| character.is_control() || "-_ ".contains(character));
    let words = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let mut characters = words.chars();
    Ok(characters.next().map_or("My game".into(), |first| first.to_uppercase().chain(characters).collect()))
}

fn write_if_missing(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    match fs::create_dir_all(folder).and_then(|()| File::create_new(path)?.write_all(bytes)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            if !fs::read(path).is_ok_and(|old| old == bytes) {
                report::note(&format!(
                    "kept your {}, where a new one would say:\n{}",
                    path.display(),
                    String::from_utf8_lossy(bytes).trim_end()
                ));
            }
            Ok(())
        }
        result => result.with_context(|| format!("cannot write {}", path.display())),
    }
}
