//! The 32 bytes that the GPU gets for each sprite. `shaders/src/sprite.vert` unpacks them.

use bytemuck::{Pod, Zeroable};

use super::piece::Piece;
use crate::palettes::COLOR_COUNT;
use crate::placement::Axis;
use crate::{HEIGHT, PALETTE_COUNT, SpriteInfo, WIDTH};

/// The width of the one RGBA texture that holds the palettes, then the built-in palette, then the backdrop.
pub const COLOR_TEXTURE_WIDTH: usize = 512;
/// The backdrop's first row in that texture.
pub const BACKDROP_ROW: usize = COLOR_COUNT / COLOR_TEXTURE_WIDTH + 1;

/// The palette number of built-in sprites.
pub(super) const BUILT_IN: u16 = PALETTE_COUNT as u16;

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
    kind: u8,
    /// For columns, then rows: the last texel's number, and from bit 12 the low four bits of the fraction's length.
    extents: [u16; 2],
    /// The first palette, and in bits 14 and 15 the fifth bit of each fraction's length.
    palette: u16,
    /// Where the piece's cells start in the batch's table.
    pub(super) first_cell: u16,
}

const _: () = assert!(size_of::<Instance>() == 32);

#[derive(Clone, Copy)]
enum Kind {
    OnePlane = 0,
    TwoPlanes = 1,
    Backdrop = 2,
}

impl Instance {
    #[inline]
    pub(super) fn of_piece(info: &SpriteInfo, mut axes: [Axis; 2], piece: &Piece) -> Self {
        axes[0].origin -= (piece.left << axes[0].shift) as i32;
        axes[1].origin -= (piece.top << axes[1].shift) as i32;
        let kind = if piece.image.has_two_planes() { Kind::TwoPlanes } else { Kind::OnePlane };
        Self::new(info, axes, [piece.width, piece.height], piece.palette, kind)
    }

    pub(super) fn of_backdrop(info: &SpriteInfo, axes: [Axis; 2]) -> Self {
        Self::new(info, axes, [WIDTH as u32, HEIGHT as u32], 0, Kind::Backdrop)
    }

    /// Whether it draws from the backdrop, which a renderer need not upload otherwise.
    pub(super) fn is_backdrop(&self) -> bool {
        self.kind == Kind::Backdrop as u8
    }

    #[inline]
    fn new(info: &SpriteInfo, axes: [Axis; 2], texels: [u32; 2], palette: u16, kind: Kind) -> Self {
        Self {
            origin: axes.map(|axis| axis.origin),
            steps: axes.map(|axis| [axis.per_x as i16, axis.per_y as i16]),
            tint: info.tint,
            alpha: info.alpha,
            flash: info.flash,
            kind: kind as u8,
            extents: [0, 1].map(|i| ((texels[i] - 1) | axes[i].shift << 12) as u16),
            palette: palette | (axes[0].shift >> 4 << 14 | axes[1].shift >> 4 << 15) as u16,
            first_cell: 0,
        }
    }
}
