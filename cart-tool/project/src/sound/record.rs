//! Little-endian fields at fixed offsets, as old sound formats lay them out.

/// The bytes of a file from some offset on. A field past the end reads as zero, so check the length where it matters.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a [u8]);

impl<'a> Record<'a> {
    pub fn at(self, offset: usize) -> Self {
        Self(self.0.get(offset..).unwrap_or_default())
    }

    /// As many of these bytes as there are.
    pub fn bytes(self, offset: usize, count: usize) -> &'a [u8] {
        let rest = self.at(offset).0;
        &rest[..count.min(rest.len())]
    }

    pub fn has(self, offset: usize, tag: &[u8]) -> bool {
        self.at(offset).0.starts_with(tag)
    }

    pub fn array<const N: usize>(self, offset: usize) -> [u8; N] {
        let bytes = self.at(offset).0;
        std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
    }

    pub fn byte(self, offset: usize) -> u8 {
        self.array::<1>(offset)[0]
    }

    pub fn word(self, offset: usize) -> u16 {
        u16::from_le_bytes(self.array(offset))
    }

    /// A 32-bit size or offset.
    pub fn size(self, offset: usize) -> usize {
        u32::from_le_bytes(self.array(offset)) as usize
    }
}
