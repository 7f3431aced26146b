//! Everett in a web page: a thin shell over a session and the two renderers.
//!
//! Built for WebAssembly, this crate is what the scripts in `page/` call. Built for anything else, it puts that module,
//! those scripts and a cart together as one HTML file. `cart-tool`'s build script joins the two.

#[cfg(target_family = "wasm")]
mod devices;
#[cfg(target_family = "wasm")]
mod game;
#[cfg(any(not(target_family = "wasm"), feature = "page"))]
mod page;
#[cfg(target_family = "wasm")]
mod renderers;
#[cfg(target_family = "wasm")]
mod storage;

#[cfg(any(not(target_family = "wasm"), feature = "page"))]
pub use page::{Module, Page};
