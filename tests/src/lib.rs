//! What the end-to-end tests stand on: a frontend of our own that loads the real core, a way to drive real RetroArch,
//! and carts for both to play.

pub mod carts;
#[allow(unsafe_code, reason = "it plays the C side of libretro")]
pub mod frontend;
pub mod pictures;
pub mod retroarch;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

/// The cdylib that Cargo built for this run of the tests, unless `EVERETT_CORE` names another, such as a release's.
pub fn core_library() -> PathBuf {
    let built = || std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}everett_libretro{DLL_SUFFIX}"));
    std::env::var_os("EVERETT_CORE").map_or_else(built, PathBuf::from)
}

/// A path from the root of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}
