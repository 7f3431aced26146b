//! Builds games from the disk, with their warnings on standard error.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use directories::ProjectDirs;
use everett_cart::Cart;
use everett_project::{Cache, Disk, Outcome};
pub use everett_project::{Variant, extension, is_source_kind};

use crate::report;

/// Imports are kept between runs in the folder that `EVERETT_CACHE` names, or else among the user's caches.
static CACHE: LazyLock<Cache> = LazyLock::new(|| {
    let usual = || Some(ProjectDirs::from("", "", "everett")?.cache_dir().join("imports"));
    let folder = env::var_os("EVERETT_CACHE").map(PathBuf::from).or_else(usual);
    match folder.filter(|folder| !folder.as_os_str().is_empty()).zip(this_program()) {
        Some((folder, program)) => Cache::in_folder(folder, program.as_bytes()),
        None => Cache::default(),
    }
});

/// Text that changes whenever this program is built or installed again, as its importers may have.
fn this_program() -> Option<String> {
    let path = env::current_exe().ok()?;
    let file = path.metadata().ok()?;
    Some(format!("{} {path:?} {} {:?}", env!("CARGO_PKG_VERSION"), file.len(), file.modified().ok()?))
}

/// Loads what the commands call GAME: a source folder, a `.cart` or a PNG cart.
pub fn load(game: &Path) -> Result<Cart> {
    reported(everett_project::load(&Disk, game, &CACHE))
}

/// Compiles a source folder.
pub fn compile(dir: &Path) -> Result<Cart> {
    compile_variant(dir, Variant::default())
}

/// [`compile`], for a variant.
pub fn compile_variant(dir: &Path, variant: Variant) -> Result<Cart> {
    reported(everett_project::build(&Disk, dir, variant, &CACHE))
}

/// Refuses a folder with no `cart.toml`, without looking below it.
pub fn check_is_game(game: &Path) -> Result<()> {
    Ok(everett_project::check_is_game(&Disk, game)?)
}

/// Prints the warnings, and gives the result.
pub fn reported<T>(outcome: Outcome<T>) -> Result<T> {
    Ok(outcome.report(|warning| report::warn(&warning.to_string()))?)
}
