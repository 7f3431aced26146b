//! Turns a game's source folder into a [`Cart`]. `docs/making-a-cart.md` gives the rules as makers see them.
//!
//! It reads only through [`Files`], and prints nothing, so it runs in a browser as it does on a desktop. Imports
//! share the threads of rayon, which works on the caller's thread where it cannot start others.
//!
//! ```
//! use everett_project::{Cache, Memory};
//!
//! let mut files = Memory::default();
//! files.insert("game/cart.toml", "title = 'Hello'");
//! files.insert("game/main.lua", "print(1)\nprint(2 +)");
//! let error = everett_project::load(&files, "game".as_ref(), &Cache::default()).result.unwrap_err();
//! assert_eq!(error.location.unwrap().to_string(), "game/main.lua:2:10");
//! ```

mod art;
mod builder;
mod cache;
mod code;
mod controls;
mod data;
mod diagnostic;
pub mod editing;
mod files;
mod fonts;
mod input;
pub mod invaders;
mod levels;
pub mod limits;
mod manifest;
mod maps;
mod requires;
mod sound;
mod sources;

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use everett_cart::limits::MAX_PICTURE_FILE_BYTES;
use everett_cart::{Cart, MAIN_SOURCE};
use everett_video::Picture;

use builder::CartBuilder;
pub use cache::{Cache, Storage};
use diagnostic::Locate;
pub use diagnostic::{Diagnostic, Location, Position};
pub use files::{Disk, Entry, Files, Memory};
use input::Input;
use manifest::Manifest;
use sources::Sources;
pub use sources::{extension, is_left_out, is_picture_source, is_source_kind};

/// What came of some work.
#[must_use]
pub struct Outcome<T> {
    /// What was made, or the error that stopped it.
    pub result: Result<T, Diagnostic>,
    /// What the maker may not have meant.
    pub warnings: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
    /// The result, once `warn` has been given each warning.
    pub fn report(self, warn: impl FnMut(&Diagnostic)) -> Result<T, Diagnostic> {
        self.warnings.iter().for_each(warn);
        self.result
    }
}

/// One of the carts that the same sources can make.
#[derive(Clone, Copy, Default)]
pub struct Variant<'a> {
    /// In place of the seed in `cart.toml`.
    pub seed: Option<u64>,
    /// The code or number of a level to start in.
    pub level: Option<&'a str>,
}

/// Loads what the commands call GAME: a source folder, a `.cart` or a PNG cart.
pub fn load(files: &dyn Files, game: &Path, cache: &Cache) -> Outcome<Cart> {
    if is_folder(files, game) {
        return build(files, game, Variant::default(), cache);
    }
    Input::run(files, cache, |_| Cart::from_bytes(&read_cart_file(files, game).at(game)?).at(game))
}

/// Builds a source folder.
pub fn build(files: &dyn Files, dir: &Path, variant: Variant, cache: &Cache) -> Outcome<Cart> {
    Input::run(files, cache, |input| import(input, dir, variant))
}

fn import(input: &Input, dir: &Path, variant: Variant) -> Result<Cart> {
    ensure!(is_folder(input.files, dir), Diagnostic::about(dir, "is not a folder"));
    let found = sources::scan(input, dir)?;
    let mut manifest = Manifest::read(input, found.manifest.as_ref().with_context(|| no_manifest(dir))?)?;
    if let Some(seed) = variant.seed {
        (manifest.metadata.seed, manifest.metadata.random_seed) = (seed, false);
    }
    ensure!(
        found.code.contains_key(MAIN_SOURCE),
        Diagnostic::about(dir, format!("has no {MAIN_SOURCE}, in lower case"))
    );

    let sources = code::import(input, &found.code)?;
    let data = data::import(input, &found.data)?;
    let cart = Cart { metadata: manifest.metadata.clone(), sources, data, ..Cart::new("", "") };
    let (cart, sounds) = rayon::join(
        || import_graphics(input, &found, &manifest, cart),
        || sound::import(input, &found.sounds, &manifest),
    );
    let mut cart = cart?;
    cart.sounds = sounds?;
    code::warn_of_fixed_seed(input, &found.code, &cart);
    everett_library::link(&mut cart);
    cart.validate().at(dir)?;
    levels::name(&manifest, variant.level, &mut cart)?;
    Ok(cart)
}

fn import_graphics(input: &Input, found: &Sources, manifest: &Manifest, cart: Cart) -> Result<Cart> {
    let mut builder = CartBuilder::new(cart);
    // Named palettes go first, so that art drawn in one of them can share it.
    art::palette::import(input, &found.palettes, manifest, &mut builder)?;
    let of_maps = maps::import(input, found, &mut builder)?;
    found.warn_of_unused(input, &of_maps);
    art::import(input, &art::select(input, &found.pictures, &of_maps, manifest)?, manifest, &mut builder)?;
    invaders::table::import(manifest, &mut builder)?;
    maps::csv::import(input, &found.maps, manifest, &mut builder)?;
    fonts::import(input, &found.fonts, manifest, &mut builder)?;
    Ok(builder.cart)
}

fn is_folder(files: &dyn Files, path: &Path) -> bool {
    files.entry(path).is_ok_and(|entry| entry == Entry::Folder)
}

/// Refuses a folder with no `cart.toml`, without looking below it.
pub fn check_is_game(files: &dyn Files, game: &Path) -> Result<(), Diagnostic> {
    let lacks_manifest =
        files.list(game).is_ok_and(|names| !names.iter().any(|it| it.eq_ignore_ascii_case("cart.toml")));
    if lacks_manifest { Err(no_manifest(game)) } else { Ok(()) }
}

fn no_manifest(dir: &Path) -> Diagnostic {
    Diagnostic::about(dir, "has no cart.toml: a game needs one, with a line such as title = \"My game\"")
}

/// The bytes of a `.cart` or a PNG cart. Of a file that is too large, only enough to get it refused.
pub fn read_cart_file(files: &dyn Files, path: &Path) -> io::Result<Vec<u8>> {
    files.read(path, MAX_PICTURE_FILE_BYTES + 1)
}

/// The maker's own picture for the label of a PNG cart, if a source folder has one.
pub fn label(files: &dyn Files, dir: &Path) -> Outcome<Option<Picture>> {
    Input::run(files, &Cache::default(), |input| {
        let paths = files.list(dir).at(dir)?.into_iter().map(|name| dir.join(name));
        let mut labels: Vec<_> = paths.filter(|path| sources::is_named(path, sources::LABEL)).collect();
        labels.sort();
        match &labels[..] {
            [] => Ok(None),
            [path] => art::label::read(input, path).map(Some).at(path),
            [one, other, ..] => bail!(sources::both(one, other, "the game's label: remove one")),
        }
    })
}
