//! A game at the end of an executable file, where the system's loader does not look.
//!
//! ```text
//! the player | the cart | the icon | the cart's size: u64, little-endian | "EVERETT GAME END"
//! ```

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};
use everett_cart::limits::MAX_FILE_BYTES;

/// The icon's width and height.
pub const ICON_SIDE: usize = 64;
const ICON_BYTES: usize = ICON_SIDE * ICON_SIDE * 4;
const MARK: &[u8; 16] = b"EVERETT GAME END";
/// How much may follow the mark. Signing a program for Windows adds the signature there.
const MAX_TRAILING_BYTES: u64 = 64 << 10;

/// What an exported game has that the bare player lacks.
#[derive(Debug, PartialEq, Eq)]
pub struct Bundle {
    /// A `.cart` file.
    pub cart: Vec<u8>,
    /// [`ICON_SIDE`] rows of red, green, blue and alpha.
    pub icon: Vec<u8>,
}

impl Bundle {
    /// Makes a player's file into the game's.
    pub fn append_to(&self, player: &mut Vec<u8>) {
        assert_eq!(self.icon.len(), ICON_BYTES);
        for part in [&self.cart, &self.icon, &(self.cart.len() as u64).to_le_bytes()[..], MARK] {
            player.extend_from_slice(part);
        }
    }

    /// None if the file has no game at its end.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        File::open(path)
            .map_err(Into::into)
            .and_then(Self::find)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    fn find(mut file: impl Read + Seek) -> Result<Option<Self>> {
        let tail_start = file.seek(SeekFrom::End(0))?.saturating_sub(MAX_TRAILING_BYTES);
        let mut tail = Vec::new();
        file.seek(SeekFrom::Start(tail_start))?;
        file.read_to_end(&mut tail)?;
        let Some(footer) = tail.array_windows::<24>().rposition(|footer| footer.ends_with(MARK)) else {
            return Ok(None);
        };
        let size = u64::from_le_bytes(*tail[footer..].first_chunk().expect("a footer starts with a size"));
        let start =
            (size <= MAX_FILE_BYTES as u64).then(|| (tail_start + footer as u64).checked_sub(size + ICON_BYTES as u64));
        file.seek(SeekFrom::Start(start.flatten().context("the game in it is damaged")?))?;
        let mut bundle = Self { cart: vec![0; size as usize], icon: vec![0; ICON_BYTES] };
        file.read_exact(&mut bundle.cart)?;
        file.read_exact(&mut bundle.icon)?;
        Ok(Some(bundle))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn a_game_is_found_behind_a_signature_and_a_damaged_footer_is_never_trusted() {
        let (bundle, mut file) = (Bundle { cart: MARK.repeat(3), icon: vec![7; ICON_BYTES] }, b"player".to_vec());
        assert_eq!(Bundle::find(Cursor::new(&file)).unwrap(), None);
        bundle.append_to(&mut file);
        let signed = [&file[..], &[0; 9000]].concat();
        assert_eq!(Bundle::find(Cursor::new(signed)).unwrap(), Some(bundle));

        for bit in 8..64 {
            let mut damaged = file.clone();
            damaged[file.len() - 24 + bit / 8] ^= 1 << (bit % 8);
            assert!(Bundle::find(Cursor::new(damaged)).is_err());
        }
    }
}
