//! The unit that the atlas caches: a whole image, or a square of a very large one.

use super::{ATLAS_PITCH, CELL_COUNT, CELL_SIZE, CELLS_ACROSS};
use crate::art::Texels;

/// An image with more cells than this is cached in squares, of which only those on the screen are loaded.
const MAX_WHOLE_CELLS: usize = CELL_COUNT / 4;
/// The side of such a square, in the image's texels.
pub(super) const PIECE_SIZE: u32 = 256;

/// A piece's name in the cache. It follows from the texels, so it holds across frames whatever happens to the art.
/// The shape is part of it, as a made image's hash is taken on trust.
pub(super) type Key = (u64, u64);

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    /// With the palette that it is drawn with, which is no part of its name.
    pub image: Texels<'a>,
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl<'a> Piece<'a> {
    /// The image as one piece, unless it is too large.
    #[inline]
    pub fn whole(image: Texels<'a>) -> Option<Self> {
        let piece = Self { image, left: 0, top: 0, width: image.width, height: image.height };
        (piece.cell_count() <= MAX_WHOLE_CELLS).then_some(piece)
    }

    pub fn square(image: Texels<'a>, column: u32, row: u32) -> Self {
        let (left, top) = (column * PIECE_SIZE, row * PIECE_SIZE);
        let (width, height) = (PIECE_SIZE.min(image.width - left), PIECE_SIZE.min(image.height - top));
        Self { image, left, top, width, height }
    }

    #[inline]
    pub fn key(&self) -> Key {
        let place = u64::from(self.left << 16 | self.top);
        let shape = u64::from(self.width << 16 | self.height << 1 | u32::from(self.image.has_two_planes()));
        (self.image.fingerprint, place << 32 | shape)
    }

    /// The two planes of a many-coloured image alternate column by column, so that one byte holds a whole index.
    #[inline]
    pub fn cells_across(&self) -> usize {
        ((self.width as usize) << usize::from(self.image.has_two_planes())).div_ceil(CELL_SIZE)
    }

    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cells_across() * (self.height as usize).div_ceil(CELL_SIZE)
    }

    /// Writes the piece's `nth` cell, counted along its rows, into a cell of the atlas.
    pub fn copy_cell(&self, nth: usize, cell: u16, atlas: &mut [u8]) {
        const BYTES: usize = CELL_SIZE / 2;
        let columns = if self.image.has_two_planes() { BYTES } else { CELL_SIZE };
        let (left, top) = (nth % self.cells_across() * columns, nth / self.cells_across() * CELL_SIZE);
        let columns = columns.min(self.width as usize - left);
        let (cell_x, cell_y) = (usize::from(cell) % CELLS_ACROSS, usize::from(cell) / CELLS_ACROSS);
        for y in 0..CELL_SIZE {
            let mut indices = [0; CELL_SIZE];
            if top + y < self.height as usize {
                let start = (self.top as usize + top + y) * self.image.width as usize + self.left as usize + left;
                indices[..columns].copy_from_slice(&self.image.indices()[start..start + columns]);
            }
            let bytes = &mut atlas[(cell_y * CELL_SIZE + y) * ATLAS_PITCH + cell_x * BYTES..][..BYTES];
            for (x, byte) in bytes.iter_mut().enumerate() {
                *byte = if self.image.has_two_planes() { indices[x] } else { indices[2 * x] | indices[2 * x + 1] << 4 };
            }
        }
    }
}
