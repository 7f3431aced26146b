//! The plain types and constants that every other layer uses.

pub(crate) mod advice;
pub(crate) mod flag;
pub(crate) mod input;
pub mod invader;
pub(crate) mod keyboard;
pub(crate) mod level_code;
pub mod limits;
pub mod memory;
pub(crate) mod named;
pub(crate) mod names;
pub(crate) mod prices;
pub(crate) mod rom;
pub(crate) mod roots;
pub(crate) mod statistics;
pub(crate) mod status;
