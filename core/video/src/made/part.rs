//! A part's bytes, which name a rectangle of another sprite.

use bytemuck::{Pod, Zeroable};

use super::PART;

/// Numbers are little-endian.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Packed {
    sprite: [u8; 4],
    origin: [[u8; 2]; 2],
    size: [[u8; 2]; 2],
    unused: [u8; 3],
    kind: u8,
}

/// A rectangle of an image or a canvas, which is drawn as a sprite. One that is not wholly inside draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The sprite that it is cut from, unless [`Made::whole`](super::Made::whole) gives that.
    pub sprite: u32,
    /// Its top left texel.
    pub origin: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl Part {
    /// The bytes to keep for it.
    pub fn pack(self) -> [u8; size_of::<Packed>()] {
        let [origin, size] = [self.origin, self.size].map(|pair| pair.map(|side| (side as u16).to_le_bytes()));
        bytemuck::cast(Packed { sprite: self.sprite.to_le_bytes(), origin, size, unused: [0; 3], kind: PART })
    }

    /// The part in some bytes, unless they are not one.
    #[inline]
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let packed: &Packed = bytemuck::try_from_bytes(bytes).ok()?;
        let [origin, size] = [packed.origin, packed.size].map(|pair| pair.map(|side| u16::from_le_bytes(side).into()));
        (packed.kind == PART).then_some(Self { sprite: u32::from_le_bytes(packed.sprite), origin, size })
    }
}
