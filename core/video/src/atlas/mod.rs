//! The sprite atlas, a cache of the art, and the batches that draw a frame from it.
//!
//! This is all of a GPU renderer but the GPU: [`Batcher`] turns a frame into [`Batch`]es of 32-byte [`Instance`]s and
//! says which bytes of the atlas changed. The software renderer reads the art where it lies and needs none of this.
//!
//! The atlas is cut into cells of 8x8 texels. A sprite takes any free cells, and the shader finds them through the
//! batch's cell table, as a CPU finds pages. So nothing fragments: art fits whenever its cells add up to few enough.

mod batcher;
mod cache;
mod canvases;
mod detail;
mod instance;
mod piece;
mod recency;
mod viewer;

pub use batcher::{Batch, Batcher, MAX_CELLS_A_FRAME, MAX_EXTRA_INSTANCES, TooMuchArt};
pub use cache::CacheCounters;
pub use canvases::{CANVAS_TEXTURE_SIZE, PlacedCanvas};
pub use detail::Detail;
pub use instance::{BACKDROP_ROW, COLOR_TEXTURE_WIDTH, Instance};
pub use viewer::Viewer;

pub use crate::palettes::BUILT_IN_PALETTE;
pub use crate::stage::Window;

/// The atlas's width and height in texels.
pub const ATLAS_SIZE: usize = 1024;
/// The bytes in a row of the atlas. The left texel of a byte is its low nibble.
pub const ATLAS_PITCH: usize = ATLAS_SIZE / 2;
/// A cell's width and height in texels.
pub const CELL_SIZE: usize = 8;
/// The cells in a row of the atlas, and the rows of them.
pub const CELLS_ACROSS: usize = ATLAS_SIZE / CELL_SIZE;
/// How many cells the atlas has.
pub const CELL_COUNT: usize = CELLS_ACROSS * CELLS_ACROSS;
