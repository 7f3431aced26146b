//! The VM as a host sees it.

mod host;
mod scripts;
