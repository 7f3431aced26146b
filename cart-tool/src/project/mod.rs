//! Turns a source folder or a `.cart` file into a [`Cart`]. `docs/making-a-cart.md` gives the rules as makers see them.

mod art;
mod code;
mod files;
pub mod limits;
mod manifest;
mod maps;
mod seeds;
mod sound;
mod store;

use std::fs::{File, ReadDir};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use everett_cart::limits::MAX_PICTURE_FILE_BYTES;
use everett_cart::{Cart, MAIN_SOURCE};
use everett_video::Picture;

pub use files::{extension, is_left_out, is_picture_source, is_source_kind};
use manifest::Manifest;
pub use sound::Cache;
use store::Store;

/// Loads what the commands call GAME: a source folder, a `.cart` or a PNG cart.
pub fn load(game: &Path) -> Result<Cart> {
    reload(game, &mut Cache::default())
}

/// [`load`], without importing again the sounds that are as they were when `cache` was last used.
pub fn reload(game: &Path, cache: &mut Cache) -> Result<Cart> {
    if game.is_dir() {
        compile_cached(game, Variant::default(), cache)
    } else {
        read_cart(game).with_context(|| game.display().to_string())
    }
}

/// Compiles a source folder. Warnings go to standard error.
pub fn compile(dir: &Path) -> Result<Cart> {
    compile_variant(dir, Variant::default())
}

/// One of the carts that the same sources can make.
#[derive(Clone, Copy, Default)]
pub struct Variant<'a> {
    /// In place of the seed in `cart.toml`.
    pub seed: Option<u64>,
    /// The code or number of a level to start in.
    pub level: Option<&'a str>,
}

/// [`compile`], for a variant.
pub fn compile_variant(dir: &Path, variant: Variant) -> Result<Cart> {
    compile_cached(dir, variant, &mut Cache::default())
}

fn compile_cached(dir: &Path, variant: Variant, cache: &mut Cache) -> Result<Cart> {
    ensure!(dir.is_dir(), "{} is not a folder", dir.display());
    let files = files::scan(dir)?;
    let manifest_path = files.manifest.with_context(|| no_manifest(dir))?;
    let mut manifest = Manifest::read(&manifest_path)?;
    manifest.metadata.seed = variant.seed.unwrap_or(manifest.metadata.seed);
    ensure!(files.code.contains_key(MAIN_SOURCE), "{} has no {MAIN_SOURCE}, in lower case", dir.display());

    let sources = code::import(&files.code)?;
    let mut store = Store::new(Cart { metadata: manifest.metadata.clone(), sources, ..Cart::new("", "") });
    // Named palettes go first, so that art drawn in one of them can share it.
    art::palette::import(&files.palettes, &manifest, &mut store)?;
    let of_maps = maps::import(&files.maps, &mut store)?;
    art::import(&art::select(&files.pictures, &of_maps, &manifest)?, &manifest, &mut store)?;
    seeds::import_invaders(&manifest, &mut store)?;
    let sounds = sound::import(&files.sounds, &manifest.sounds, &manifest.source, cache)?;
    let mut cart = Cart { sounds, ..store.cart };
    cart.validate().with_context(|| dir.display().to_string())?;
    seeds::name_levels(&manifest, variant.level, &mut cart)?;
    Ok(cart)
}

/// Refuses a folder with no `cart.toml`, without looking below it.
pub fn check_is_game(game: &Path) -> Result<()> {
    let has_manifest =
        |entries: ReadDir| entries.flatten().any(|entry| entry.file_name().eq_ignore_ascii_case("cart.toml"));
    ensure!(game.read_dir().map_or(true, has_manifest), no_manifest(game));
    Ok(())
}

fn no_manifest(dir: &Path) -> String {
    format!("{} has no cart.toml: a game needs one, with a line such as title = \"My game\"", dir.display())
}

fn read_cart(path: &Path) -> Result<Cart> {
    Ok(Cart::from_bytes(&read_cart_file(path)?)?)
}

/// The bytes of a `.cart` or a PNG cart. Of a file that is too large, only enough to get it refused.
pub fn read_cart_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_PICTURE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The maker's own picture for the label of a PNG cart, if a source folder has one.
pub fn label(dir: &Path) -> Result<Option<Picture>> {
    let paths = dir.read_dir()?.flatten().map(|entry| entry.path());
    let mut labels: Vec<_> = paths.filter(|path| files::is_named(path, files::LABEL)).collect();
    labels.sort();
    match &labels[..] {
        [] => Ok(None),
        [path] => art::label::read(path).map(Some).with_context(|| path.display().to_string()),
        [one, other, ..] => bail!("{} and {} are both the game's label: remove one", one.display(), other.display()),
    }
}
