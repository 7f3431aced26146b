//! Builds games from the disk, with their warnings on standard error.

use std::path::Path;

use anyhow::Result;
use everett_cart::Cart;
pub use everett_project::{Cache, Variant, extension, is_source_kind};
use everett_project::{Disk, Outcome};

use crate::report;

/// Loads what the commands call GAME: a source folder, a `.cart` or a PNG cart.
pub fn load(game: &Path) -> Result<Cart> {
    reload(game, &Cache::default())
}

/// [`load`], without importing again what is as it was when `cache` was last used.
pub fn reload(game: &Path, cache: &Cache) -> Result<Cart> {
    reported(everett_project::load(&Disk, game, cache))
}

/// Compiles a source folder.
pub fn compile(dir: &Path) -> Result<Cart> {
    compile_variant(dir, Variant::default())
}

/// [`compile`], for a variant.
pub fn compile_variant(dir: &Path, variant: Variant) -> Result<Cart> {
    reported(everett_project::build(&Disk, dir, variant, &Cache::default()))
}

/// Refuses a folder with no `cart.toml`, without looking below it.
pub fn check_is_game(game: &Path) -> Result<()> {
    Ok(everett_project::check_is_game(&Disk, game)?)
}

/// Prints the warnings, and gives the result.
pub fn reported<T>(outcome: Outcome<T>) -> Result<T> {
    Ok(outcome.report(|warning| report::warn(&warning.to_string()))?)
}
