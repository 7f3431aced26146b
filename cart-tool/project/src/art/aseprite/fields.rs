//! The format's basic types, by the names that its specification gives them.

use anyhow::{Context, Result};

use crate::sources::to_nfc;

/// Takes little-endian fields off the front of a file.
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context("the Aseprite file is truncated")
    }

    pub fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.bytes(count)?;
        Ok(self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.bytes(N)?.try_into()?)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn longs<const N: usize>(&mut self) -> Result<[i32; N]> {
        let (longs, _) = self.bytes(4 * N)?.as_chunks();
        Ok(std::array::from_fn(|index| i32::from_le_bytes(longs[index])))
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(to_nfc(&String::from_utf8_lossy(self.bytes(length.into())?)))
    }

    /// What follows a length that counts itself.
    pub fn block(&mut self) -> Result<Self> {
        let length = self.dword()? as usize;
        self.bytes(length.saturating_sub(4)).map(Self)
    }
}
