//! Plays a GIF into whole frames, as browsers do.

use anyhow::{Result, anyhow, ensure};
use everett_cart::{Animation, Color, DEFAULT_FRAME_MS};
use gif::{DecodeOptions, DecodingError, DisposalMethod};

use super::bitmap::{Bitmap, CLEAR, check_size};
use crate::limits::MAX_PICTURE_PIXELS;

pub fn decode(file: &[u8]) -> Result<Bitmap> {
    let clear_index = scan(file)?;
    let mut decoder = DecodeOptions::new().read_info(file).map_err(explain)?;
    let (width, height) = (decoder.width(), decoder.height());
    let global = decoder.global_palette().map(colors);
    let mut palette = global.clone();

    let blank = (CLEAR, clear_index);
    let mut canvas = vec![blank; usize::from(width) * usize::from(height)];
    let (mut pixels, mut indices, mut durations_ms) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(frame) = decoder.read_next_frame().map_err(explain)? {
        let local = frame.palette.as_deref().map(colors);
        let colors = local.as_ref().or(global.as_ref()).map_or(&[][..], Vec::as_slice);
        palette.get_or_insert_with(|| colors.to_vec());
        let previous = (frame.dispose == DisposalMethod::Previous).then(|| canvas.clone());

        // A frame may stick out of the canvas.
        let covered = frame.buffer.iter().enumerate().filter_map(|(place, &index)| {
            let x = usize::from(frame.left) + place % usize::from(frame.width);
            let y = usize::from(frame.top) + place / usize::from(frame.width);
            (x < width.into() && y < height.into()).then(|| (y * usize::from(width) + x, index))
        });
        for (place, index) in covered.clone().filter(|&(_, index)| Some(index) != frame.transparent) {
            let color = colors.get(usize::from(index));
            canvas[place] = (*color.ok_or_else(|| anyhow!("a pixel has index {index}, past its palette"))?, index);
        }
        pixels.extend(canvas.iter().map(|&(color, _)| color));
        indices.extend(canvas.iter().map(|&(_, index)| index));
        // Browsers take a delay of under two hundredths to mean none was chosen.
        durations_ms.push(if frame.delay < 2 { DEFAULT_FRAME_MS } else { u32::from(frame.delay) * 10 });

        if let Some(previous) = previous {
            canvas = previous;
        } else if frame.dispose == DisposalMethod::Background {
            covered.for_each(|(place, _)| canvas[place] = blank);
        }
    }
    let picture = Bitmap::from_pixels_and_indices(width, height, &pixels, indices, palette.unwrap_or_default())?;
    Ok(Bitmap { animation: Some(Animation { durations_ms, ..Animation::even(0) }), ..picture })
}

/// Checks the limits without decompressing anything, and finds the index that stands for clear.
fn scan(file: &[u8]) -> Result<u8> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(file).map_err(explain)?;
    let (width, height) = (decoder.width(), decoder.height());
    check_size(width.into(), height.into(), 1)?;
    let (mut frames, mut coded_pixels, mut clear_index) = (0, 0, None);
    while let Some(frame) = decoder.read_next_frame().map_err(explain)? {
        frames += 1;
        check_size(width.into(), height.into(), frames)?;
        coded_pixels += usize::from(frame.width) * usize::from(frame.height);
        ensure!(coded_pixels <= MAX_PICTURE_PIXELS, "its frames have more than {MAX_PICTURE_PIXELS} pixels");
        clear_index = clear_index.or(frame.transparent);
    }
    ensure!(frames > 0, "the GIF has no frames");
    Ok(clear_index.unwrap_or(0))
}

fn colors(table: &[u8]) -> Vec<Color> {
    table.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect()
}

fn explain(error: DecodingError) -> anyhow::Error {
    match error {
        DecodingError::UnexpectedEof => anyhow!("the GIF is truncated"),
        error => anyhow!("it is not a valid GIF: {error}"),
    }
}
