//! The two kinds of palette chunk.

use anyhow::{Result, ensure};
use everett_cart::Color;

use super::fields::Fields;
use crate::art::bitmap::MAX_COLORS;

pub fn read(mut chunk: Fields, palette: &mut Vec<Color>) -> Result<()> {
    let (size, first, last) = (chunk.dword()? as usize, chunk.dword()? as usize, chunk.dword()? as usize);
    palette.resize(size.min(MAX_COLORS), Color::default());
    chunk.skip(8)?;
    for entry in palette.iter_mut().take(last + 1).skip(first) {
        let has_name = chunk.word()? & 1 != 0;
        *entry = chunk.array()?;
        if has_name {
            chunk.text()?;
        }
    }
    Ok(())
}

/// Aseprite writes only this kind for a palette with no alpha.
pub fn read_old(mut chunk: Fields, palette: &mut Vec<Color>) -> Result<()> {
    let mut index = 0;
    for _ in 0..chunk.word()? {
        index += usize::from(chunk.byte()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            ensure!(index < MAX_COLORS, "its palette is damaged");
            palette.resize(palette.len().max(index + 1), Color::default());
            palette[index] = [chunk.byte()?, chunk.byte()?, chunk.byte()?, u8::MAX];
            index += 1;
        }
    }
    Ok(())
}
