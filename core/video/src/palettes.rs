//! The palette atlas.

use bytemuck::{Pod, Zeroable};

/// How many palettes there are.
pub const PALETTE_COUNT: usize = 1024;
/// How many colours a palette has.
pub const PALETTE_SIZE: usize = 16;

pub(crate) const COLOR_COUNT: usize = PALETTE_COUNT * PALETTE_SIZE;

/// The colours of built-in sprites, out of any cart's reach: clear, white, red, and others for made images to use.
pub const BUILT_IN_PALETTE: [Rgba; PALETTE_SIZE] = {
    const OPAQUE: [u32; PALETTE_SIZE - 1] = [
        0xFF_FFFF, 0xFF_0000, 0x00_FF00, 0x00_00FF, 0xFF_FF00, 0x00_FFFF, 0xFF_00FF, 0x00_0000, 0x40_4040, 0x80_8080,
        0xC0_C0C0, 0xFF_8000, 0x80_4000, 0x00_8000, 0x00_0080,
    ];
    let (mut colors, mut index) = ([[0; 4]; PALETTE_SIZE], 1);
    while index < PALETTE_SIZE {
        colors[index] = (OPAQUE[index - 1] << 8 | 0xFF).to_be_bytes();
        index += 1;
    }
    colors
};

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

/// Every palette, end to end: 64 KiB of plain data.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
pub struct Palettes {
    /// Texel index `i` under palette `p` is colour `p * 16 + i`, wrapping at the end.
    pub colors: [Rgba; COLOR_COUNT],
}

impl Palettes {
    /// Palettes whose every colour is clear.
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// The colour of a texel index under a palette.
    #[inline]
    pub fn color(&self, palette: u16, index: u8) -> Rgba {
        self.colors[(usize::from(palette) * PALETTE_SIZE + usize::from(index)) % COLOR_COUNT]
    }
}
