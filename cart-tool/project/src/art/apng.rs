//! Plays an animated PNG into whole frames, as browsers do.

use anyhow::{Context, Result};
use everett_cart::{Animation, Color, DEFAULT_FRAME_MS};
use png::{BlendOp, DisposeOp, FrameControl};

use super::bitmap::{Bitmap, CLEAR, check_size};
use super::png::{Pixels, Reader, next_frame};

/// Browsers take a delay no longer than this to mean that none was chosen.
const UNCHOSEN_MS: u32 = 10;

/// `palette` matters only to an indexed picture.
pub fn play(reader: &mut Reader, [width, height]: [u16; 2], palette: Vec<Color>) -> Result<Bitmap> {
    let frames = reader.info().animation_control.map_or(0, |control| control.num_frames as usize);
    check_size(width.into(), height.into(), frames)?;
    // The picture for programs that cannot animate need not be a frame.
    if reader.info().frame_control.is_none() {
        next_frame(reader)?;
    }
    let blank = (CLEAR, palette.iter().position(|color| color[3] == 0).unwrap_or(0) as u8);
    let mut canvas = vec![blank; usize::from(width) * usize::from(height)];
    let (mut shown, mut durations_ms, mut is_indexed) = (Vec::new(), Vec::new(), false);
    for _ in 0..frames {
        let frame: Vec<(Color, u8)> = match next_frame(reader)? {
            Pixels::Colors(bytes) => bytes.as_chunks().0.iter().map(|&color| (color, 0)).collect(),
            Pixels::Indices(indices) => {
                is_indexed = true;
                let pixel = |index: u8| Some((*palette.get(usize::from(index))?, index));
                indices
                    .into_iter()
                    .map(pixel)
                    .collect::<Option<_>>()
                    .context("a pixel is past the end of the palette")?
            }
        };
        let control = reader.info().frame_control.context("it is not a valid PNG: a frame has no place")?;
        let previous = (control.dispose_op == DisposeOp::Previous).then(|| canvas.clone());
        for (place, (color, index)) in covered(control, width).zip(frame) {
            canvas[place] = match (control.blend_op, color[3]) {
                (BlendOp::Source, _) | (BlendOp::Over, u8::MAX) => (color, index),
                (BlendOp::Over, 0) => continue,
                (BlendOp::Over, _) => (over(canvas[place].0, color), index),
            };
        }
        shown.extend_from_slice(&canvas);
        durations_ms.push(duration_ms(control));
        if let Some(previous) = previous {
            canvas = previous;
        } else if control.dispose_op == DisposeOp::Background {
            covered(control, width).for_each(|place| canvas[place] = blank);
        }
    }
    let (pixels, indices): (Vec<_>, Vec<_>) = shown.into_iter().unzip();
    let picture = if is_indexed {
        Bitmap::from_pixels_and_indices(width, height, &pixels, indices, palette)?
    } else {
        Bitmap::from_pixels(width, height, &pixels)
    };
    Ok(Bitmap { animation: Some(Animation { durations_ms, ..Animation::even(0) }), ..picture })
}

/// The places of a frame's pixels on the canvas. The decoder has checked that it fits.
fn covered(frame: FrameControl, canvas_width: u16) -> impl Iterator<Item = usize> {
    let starts =
        (frame.y_offset..frame.y_offset + frame.height).map(move |y| y * u32::from(canvas_width) + frame.x_offset);
    starts.flat_map(move |start| start as usize..(start + frame.width) as usize)
}

fn duration_ms(frame: FrameControl) -> u32 {
    let parts = if frame.delay_den == 0 { 100 } else { u32::from(frame.delay_den) };
    Some((1000 * u32::from(frame.delay_num) + parts / 2) / parts)
        .filter(|&ms| ms > UNCHOSEN_MS)
        .unwrap_or(DEFAULT_FRAME_MS)
}

/// `front` must not be clear.
fn over(back: Color, front: Color) -> Color {
    let (back, front) = (back.map(u32::from), front.map(u32::from));
    let (of_front, of_back) = (255 * front[3], (255 - front[3]) * back[3]);
    let total = of_front + of_back;
    let level = |channel: usize| (front[channel] * of_front + back[channel] * of_back + total / 2) / total;
    [level(0), level(1), level(2), (total + 127) / 255].map(|level| level as u8)
}
