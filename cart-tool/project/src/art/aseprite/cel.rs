//! Cels and tilesets. Their pixels stay compressed until they are drawn, so that memory holds one cel at a time.

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::ZlibDecoder;

use super::fields::Fields;

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub position: [i16; 2],
    pub opacity: u8,
    /// How many layers it is moved up, in this frame.
    pub z_index: i16,
    /// In pixels, or in tiles if it is a tilemap.
    pub size: [u16; 2],
    /// Only a tilemap has them.
    pub masks: Option<TileMasks>,
    data: &'a [u8],
    is_compressed: bool,
}

/// Which bits of a tilemap's cell mean what.
#[derive(Clone, Copy)]
pub struct TileMasks {
    pub id: u32,
    /// Left and right, top and bottom, and x with y.
    pub flips: [u32; 3],
}

pub struct Tileset<'a> {
    pub count: usize,
    pub tile_size: [u16; 2],
    /// None if the tiles are in another file.
    compressed: Option<&'a [u8]>,
}

impl<'a> Cel<'a> {
    /// Reads a chunk from after its layer's number. `in_frame` gives that layer's cel in an earlier frame.
    pub fn read(mut chunk: Fields<'a>, in_frame: impl FnOnce(usize) -> Option<Self>) -> Result<Self> {
        let (position, opacity) = ([chunk.short()?, chunk.short()?], chunk.byte()?);
        let (kind, z_index) = (chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        if kind == 1 {
            let original = in_frame(chunk.word()?.into()).context("a cel is linked to one that does not exist")?;
            return Ok(Self { z_index, ..original });
        }
        let size = [chunk.word()?, chunk.word()?];
        let masks = match kind {
            0 | 2 => None,
            3 => {
                ensure!(chunk.word()? == 32, "a tilemap's cells are not of 32 bits");
                let masks = TileMasks { id: chunk.dword()?, flips: [chunk.dword()?, chunk.dword()?, chunk.dword()?] };
                chunk.skip(10)?;
                Some(masks)
            }
            _ => bail!("a cel is of an unknown kind, {kind}"),
        };
        Ok(Self { position, opacity, z_index, size, masks, data: chunk.0, is_compressed: kind != 0 })
    }

    /// Its pixels or its cells, each of so many bytes.
    pub fn unpack(&self, bytes_each: usize) -> Result<Cow<'a, [u8]>> {
        let length = area(self.size) * bytes_each;
        Ok(if self.is_compressed {
            inflate(self.data, length)?.into()
        } else {
            Fields(self.data).bytes(length)?.into()
        })
    }
}

impl<'a> Tileset<'a> {
    /// Reads a chunk from after its id.
    pub fn read(mut chunk: Fields<'a>) -> Result<Self> {
        let (flags, count, tile_size) = (chunk.dword()?, chunk.dword()? as usize, [chunk.word()?, chunk.word()?]);
        chunk.skip(16)?.text()?;
        let (has_link, has_tiles) = (flags & 1 != 0, flags & 2 != 0);
        chunk.skip(if has_link { 8 } else { 0 })?;
        Ok(Self { count, tile_size, compressed: if has_tiles { Some(chunk.skip(4)?.0) } else { None } })
    }

    /// The pixels of one tile after another.
    pub fn unpack(&self, pixel_bytes: usize) -> Result<Vec<u8>> {
        ensure!(area(self.tile_size) > 0, "its tileset is damaged");
        let compressed = self.compressed.context("its tileset is in another file")?;
        inflate(compressed, self.count * area(self.tile_size) * pixel_bytes)
    }
}

pub fn area([width, height]: [u16; 2]) -> usize {
    usize::from(width) * usize::from(height)
}

fn inflate(compressed: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = ZlibDecoder::new(compressed).take(length as u64 + 1).read_to_end(&mut bytes);
    ensure!(read.is_ok_and(|read| read == length), "its pixels are damaged");
    Ok(bytes)
}
