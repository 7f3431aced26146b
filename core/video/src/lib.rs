//! Everett's picture: sprite records, art, palettes, the atlas cache and the software renderer.
//!
//! The console fills a list of [`SpriteInfo`] records and lends it, as a [`Frame`], to a renderer. The
//! [`SoftwareRenderer`] defines the picture; `docs/internals/rendering.md` states its rules.
//!
//! ```
//! use everett_video::{Art, Frame, Image, NOTHING_MADE, PLAIN_LAYERS, Palettes, Picture, SoftwareRenderer, SpriteInfo, font};
//!
//! let mut palettes = Palettes::new();
//! palettes.colors[1] = [255, 0, 0, 255];
//! let mut art = Art::new();
//! let dot = art.push(Image::new(1, 1, &[1], 0)?);
//!
//! let mut sprites = vec![SpriteInfo::new(dot, 10.0, 20.0).with_scale(3.0, 3.0).with_layer(1)];
//! sprites.extend(font::text(b"Hello", 8.0, 16.0, 0xFFFFFF));
//!
//! let frame = Frame {
//!     background: 0x000040,
//!     sprites: &sprites,
//!     palettes: &palettes,
//!     art: &art,
//!     backdrop: None,
//!     layers: &PLAIN_LAYERS,
//!     made: NOTHING_MADE,
//! };
//! let mut picture = Picture::new();
//! SoftwareRenderer::new().render(&frame, &mut picture);
//! assert_eq!(picture.pixel(9, 19), 0xFF0000);
//! # Ok::<(), everett_video::ArtError>(())
//! ```

mod art;
pub mod atlas;
mod color;
mod crt;
mod fill_bound;
pub mod font;
mod frame;
mod layer;
pub mod made;
mod palettes;
mod picture;
mod placement;
mod prefix;
mod reference;
#[cfg(feature = "scenes")]
pub mod scenes;
mod shape;
mod software;
mod source;
mod sprite_info;
mod stage;
mod triangle;
mod view;
mod work;

pub use art::{Art, ArtError, Image, MAX_SPRITE_SIZE};
pub use color::alpha_of;
pub use crt::Crt;
pub use fill_bound::FillBound;
pub use frame::{Frame, MAX_FILL_COST};
pub use layer::{Area, Layer, MAX_LAYER_SCALE, MAX_VIEW_DISTANCE, MIN_LAYER_SCALE, PLAIN_LAYERS, Projection};
pub use made::{Made, NOTHING_MADE};
pub use palettes::{PALETTE_COUNT, PALETTE_SIZE, Palettes, Rgba};
pub use picture::{DamagedPicture, Picture};
pub use placement::MAX_DRAWN_SIZE;
pub use prefix::{Group, Item, items};
pub use reference::{count_blends, paint_reference, render_reference, trace_reference};
pub use shape::MAX_SHAPE_SIZE;
pub use software::{CanvasPainter, Patch, SoftwareRenderer, TooMuchToPaint};
pub use sprite_info::{Blend, LAYERS, SpriteInfo};
pub use stage::MAX_EXPANSION;
pub use triangle::{Corner, MAX_TRIANGLE_SIZE, Texture, cut_to_size, fits_a_record};
pub use work::{Painting, Work};

/// The screen's width in pixels.
pub const WIDTH: usize = 448;
/// The screen's height in pixels.
pub const HEIGHT: usize = 252;
