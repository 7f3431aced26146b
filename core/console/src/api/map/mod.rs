//! `gfx.map` and `map`: drawing a map, and reading and changing its cells.
//!
//! To Lua, a tile is the number that the editor shows for it. Where a map has several tilesets, the numbers of each
//! follow those of the one before.

pub(super) mod cells;
mod chosen;
pub(super) mod making;
pub(super) mod places;
pub(super) mod tables;
