//! The 32 bytes that the GPU gets for each sprite. `shaders/src/sprite.vert` unpacks them.

use bytemuck::{Pod, Zeroable};

use super::piece::Piece;
use crate::palettes::COLOR_COUNT;
use crate::placement::{Axis, Bounds};
use crate::{Blend, SpriteInfo};

/// The width of the one RGBA texture that holds the palettes, then the built-in palette, then the backdrop.
pub const COLOR_TEXTURE_WIDTH: usize = 512;
/// The backdrop's first row in that texture.
pub const BACKDROP_ROW: usize = COLOR_COUNT / COLOR_TEXTURE_WIDTH + 1;

/// A record with its transform solved and its art found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    /// The fixed-point texel column and row at the screen's top left pixel.
    origin: [i32; 2],
    /// How the column, then the row, changes with a pixel's x and y.
    steps: [[i16; 2]; 2],
    tint: [u8; 3],
    alpha: u8,
    flash: [u8; 3],
    /// How many quarters of the sprite are hidden at its left, top, right and bottom, in two bits each.
    trims: u8,
    /// For columns, then rows: the last texel's number, and from bit 12 the low four bits of the fraction's length.
    extents: [u16; 2],
    /// Where the piece's cells start in the batch's table, or a canvas's first row in their texture. Then, each from its
    /// own bit on: the first palette, the fifth bit of each fraction's length, the [`Kind`] and the [`Blend`].
    fields: u32,
}

const PALETTE_BIT: u32 = 14;
const FRACTIONS_BIT: u32 = 25;
const KIND_BIT: u32 = 27;
const BLEND_BIT: u32 = 30;

const _: () = assert!(size_of::<Instance>() == 32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    OnePlane = 0,
    TwoPlanes = 1,
    Backdrop = 2,
    Canvas = 4,
}

impl Instance {
    #[inline]
    pub(super) fn of_piece(info: &SpriteInfo, axes: [Axis; 2], piece: &Piece) -> Self {
        let kind = if piece.image.has_two_planes() { Kind::TwoPlanes } else { Kind::OnePlane };
        Self::new(info, axes, [piece.width, piece.height], piece.image.palette, kind)
    }

    /// How it is put on the picture.
    pub fn blend(&self) -> Blend {
        Blend::ALL[(self.fields >> BLEND_BIT) as usize]
    }

    /// Whether it draws from the backdrop, which a renderer need not upload otherwise.
    pub(super) fn is_backdrop(&self) -> bool {
        self.fields >> KIND_BIT & 7 == Kind::Backdrop as u32
    }

    pub(super) fn set_first_cell(&mut self, cell: u16) {
        self.fields = self.fields >> PALETTE_BIT << PALETTE_BIT | u32::from(cell);
    }

    /// Spares the GPU those quarters of it that are outside a box on the screen.
    pub(super) fn trimmed_to(mut self, axes: [Axis; 2], shown: Bounds) -> Self {
        for (i, axis) in axes.into_iter().enumerate() {
            let end = (i32::from(self.extents[i] & 4095) + 1) << axis.shift;
            let (low, high) = Axis { origin: self.origin[i], ..axis }.values_within(shown);
            let quarters = |hidden: i32| (1..4).filter(|&count| hidden >= end / 4 * count).count() as u8;
            self.trims |= quarters(low) << (2 * i) | quarters(end - 1 - high.max(0)) << (4 + 2 * i);
        }
        self
    }

    /// Makes its texels count from `corner`.
    pub(super) fn counted_from(mut self, axes: [Axis; 2], corner: [u32; 2]) -> Self {
        self.origin = [0, 1].map(|i| axes[i].origin - (corner[i] << axes[i].shift) as i32);
        self
    }

    #[inline]
    pub(super) fn new(info: &SpriteInfo, axes: [Axis; 2], texels: [u32; 2], palette: u16, kind: Kind) -> Self {
        Self {
            origin: axes.map(|axis| axis.origin),
            steps: axes.map(|axis| [axis.per_x as i16, axis.per_y as i16]),
            tint: info.tint,
            alpha: info.alpha,
            flash: info.flash,
            trims: 0,
            extents: [0, 1].map(|i| ((texels[i] - 1) | axes[i].shift << 12) as u16),
            fields: u32::from(palette) << PALETTE_BIT
                | (axes[0].shift >> 4 | axes[1].shift >> 4 << 1) << FRACTIONS_BIT
                | (kind as u32) << KIND_BIT
                | (info.blend() as u32) << BLEND_BIT,
        }
    }
}
