//! What the GPU gets for each instance besides, in a frame that has a triangle, a part or a canvas.
//! `shaders/src/sprite.frag` reads these 112 bytes.

use bytemuck::{Pod, Zeroable};

use crate::source::Source;
use crate::triangle::Raster;

/// An edge function needs more than 32 bits, so the shader adds up its bits below this one apart from the rest.
const LOW_BITS: u32 = 12;
/// More than an edge function changes by across a plane.
const EDGE_REACH: i64 = 1 << 40;

/// Seven vectors. The first three integers of each are for a triangle's three edges, or for its texture's three
/// functions. A pair of 16-bit numbers has the one for columns in the low half.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Detail {
    edge_per_x: [i32; 3],
    /// The sprite's size.
    size: [u16; 2],
    edge_per_y: [i32; 3],
    /// From a texel of the sprite to the same one of the instance's piece or canvas.
    offset: [i16; 2],
    edge_origin_high: [i32; 3],
    /// Negative unless there is a texture.
    texture_shift: i32,
    edge_origin_low: [i32; 3],
    texture_first: [u16; 2],
    texture_origin: [i32; 3],
    texture_last: [u16; 2],
    texture_per_x: [i32; 3],
    unused_after_per_x: i32,
    texture_per_y: [i32; 3],
    unused_after_per_y: i32,
}

const _: () = assert!(size_of::<Detail>() == 112);

impl Detail {
    /// For an instance that has the source's picture from the texel `corner` on.
    pub(super) fn new(source: &Source, corner: [u32; 2], triangle: Option<&Raster>) -> Self {
        let mut detail = Self {
            size: source.size.map(|side| side as u16),
            offset: [0, 1].map(|i| source.origin[i] as i16 - corner[i] as i16),
            texture_shift: -1,
            ..Self::zeroed()
        };
        let Some(Raster { edges, texture }) = triangle else { return detail };
        let origins = edges.map(|edge| edge.origin.clamp(-EDGE_REACH, EDGE_REACH));
        (detail.edge_per_x, detail.edge_per_y) = (edges.map(|edge| edge.per_x), edges.map(|edge| edge.per_y));
        detail.edge_origin_high = origins.map(|origin| (origin >> LOW_BITS) as i32);
        detail.edge_origin_low = origins.map(|origin| (origin & ((1 << LOW_BITS) - 1)) as i32);
        let Some(map) = texture else { return detail };
        Self {
            texture_shift: map.shift as i32,
            texture_first: map.first.map(|side| side as u16),
            texture_last: map.last.map(|side| side as u16),
            texture_origin: map.origin,
            texture_per_x: map.per_x,
            texture_per_y: map.per_y,
            ..detail
        }
    }
}
