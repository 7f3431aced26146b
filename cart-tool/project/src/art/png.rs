//! Decodes PNG files of every colour type and depth.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use everett_cart::Color;
use png::{ColorType, Decoder, DecodingError, Info, Transformations};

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
    let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
    let frame = reader.next_frame(&mut bytes).map_err(explain)?;
    bytes.truncate(frame.buffer_size());
    let (width, height) = (frame.width as u16, frame.height as u16);
    match frame.color_type {
        ColorType::Indexed => {
            let rows = bytes.chunks(frame.line_size);
            let indices = rows.flat_map(|row| unpack_row(row, width.into(), frame.bit_depth as usize)).collect();
            Bitmap::from_indices(width, height, indices, palette(reader.info()))
        }
        ColorType::GrayscaleAlpha => {
            let pixels = bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]);
            Ok(Bitmap::from_pixels(width, height, &pixels.collect::<Vec<_>>()))
        }
        ColorType::Rgba => Ok(Bitmap::from_pixels(width, height, bytes.as_chunks().0)),
        ColorType::Grayscale | ColorType::Rgb => unreachable!("the decoder was asked to add alpha"),
    }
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
