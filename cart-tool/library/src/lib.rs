//! The console's own Lua, which is linked into each cart, and the description of everything that Lua can call.
//!
//! A cart carries the library of the release that built it. So all that is here may change in any release, without
//! changing a game that has been built or spoiling its save states.
//!
//! ```
//! let cart = everett_library::cart("Smooth", "print(require('ease').smooth(0.5))");
//! let has = |path: &str| cart.library.files.iter().any(|(linked, _)| linked == path);
//! assert!(has("/modules/ease") && !has("/modules/timer"));
//! ```

#![forbid(unsafe_code)]

pub mod api;
mod files;
mod link;
mod usage;

pub use link::{cart, for_script, link, seeds_from_clock, whole};
