//! Gathers the repository's games, so that the studio can offer copies with nothing else installed. Writes
//! `examples.rs`: a list of `Example`. A crate package has no games beside it, and so gets an empty list.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets it"));
    let (games, mut list) = (folder("CARGO_MANIFEST_DIR").join("../../carts"), String::new());
    println!("cargo::rerun-if-changed=build.rs");
    for game in [entries(&games), entries(&games.join("examples"))]
        .concat()
        .into_iter()
        .filter(|game| game.join("cart.toml").exists())
    {
        let mut files = String::new();
        // Running a game's tests writes into it, which must not cause a rebuild.
        for part in entries(&game).iter().filter(|part| !part.ends_with("tests") && !part.ends_with("captures")) {
            println!("cargo::rerun-if-changed={}", part.display());
            add(&game, part, &mut files);
        }
        list += &format!("Example {{ folder: {:?}, files: &[{files}] }},\n", game.file_name().unwrap_or_default());
    }
    fs::write(folder("OUT_DIR").join("examples.rs"), format!("&[{list}]"))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let visible = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(visible.map(|entry| entry.path()));
    paths.sort();
    paths
}

fn add(game: &Path, path: &Path, files: &mut String) {
    if path.is_file() {
        let name = path.strip_prefix(game).unwrap_or(path).to_string_lossy().replace('\\', "/");
        *files += &format!("({name:?}, include_bytes!({path:?})),\n");
    }
    entries(path).iter().for_each(|inner| add(game, inner, files));
}
