//! Decodes PNG files of every colour type and depth.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use everett_cart::Color;
use png::{ColorType, Decoder, DecodingError, Info, Transformations};

use super::apng;
use super::bitmap::{Bitmap, check_size};
use crate::input::Input;
use crate::limits::MAX_PNG_BYTES;

const OPAQUE: u8 = 255;

/// Without the cache, and without a warning if it has many colours.
pub fn read(input: &Input, path: &Path) -> Result<Bitmap> {
    decode(&input.read_at_most(path, MAX_PNG_BYTES)?)
}

pub fn decode(file: &[u8]) -> Result<Bitmap> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let &Info { width, height, color_type, .. } = decoder.read_header_info().map_err(explain)?;
    check_size(width, height, 1)?;
    // Expanding an indexed picture would lose its indices.
    if color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    }

    let mut reader = decoder.read_info().map_err(explain)?;
    let (width, height, colors) = (width as u16, height as u16, palette(reader.info()));
    if reader.info().animation_control.is_some() {
        return apng::play(&mut reader, [width, height], colors);
    }
    match next_frame(&mut reader)? {
        Pixels::Indices(indices) => Bitmap::from_indices(width, height, indices, colors),
        Pixels::Colors(pixels) => Ok(Bitmap::from_pixels(width, height, pixels.as_chunks().0)),
    }
}

pub type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

pub enum Pixels {
    Indices(Vec<u8>),
    /// Four bytes each.
    Colors(Vec<u8>),
}

pub fn next_frame(reader: &mut Reader) -> Result<Pixels> {
    let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
    let frame = reader.next_frame(&mut bytes).map_err(explain)?;
    bytes.truncate(frame.buffer_size());
    Ok(match frame.color_type {
        ColorType::Indexed => {
            let rows = bytes.chunks(frame.line_size);
            Pixels::Indices(
                rows.flat_map(|row| unpack_row(row, frame.width as usize, frame.bit_depth as usize)).collect(),
            )
        }
        ColorType::GrayscaleAlpha => {
            Pixels::Colors(bytes.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect())
        }
        ColorType::Rgba => Pixels::Colors(bytes),
        ColorType::Grayscale | ColorType::Rgb => unreachable!("the decoder was asked to add alpha"),
    })
}

/// PNG packs indices of 1, 2 or 4 bits from the top of each byte down.
fn unpack_row(row: &[u8], width: usize, bits: usize) -> impl Iterator<Item = u8> {
    (0..width).map(move |x| row[x * bits / 8] << (x * bits % 8) >> (8 - bits))
}

fn palette(info: &Info) -> Vec<Color> {
    let (colors, _) = info.palette.as_deref().unwrap_or_default().as_chunks();
    let alphas = info.trns.as_deref().unwrap_or_default().iter().copied().chain(std::iter::repeat(OPAQUE));
    colors.iter().zip(alphas).map(|(&[red, green, blue], alpha)| [red, green, blue, alpha]).collect()
}

fn explain(error: DecodingError) -> anyhow::Error {
    match error {
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => anyhow!("the PNG is truncated"),
        error => anyhow!("it is not a valid PNG: {error}"),
    }
}
