//! The VM as a host sees it.

mod differential;
mod generator;
mod host;
mod scripts;
mod specialized;
