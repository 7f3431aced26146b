//! Reads the maker's own picture for the label of a PNG cart.

use std::ops::Range;
use std::path::Path;

use crate::input::Input;
use anyhow::Result;
use everett_video::{HEIGHT, WIDTH};

/// The picture in the middle of a black screen. A small one grows by a whole factor, and a large one shrinks to fit.
pub fn read(input: &Input, path: &Path) -> Result<everett_video::Picture> {
    let picture = super::png::read(input, path)?;
    let (width, height) = (usize::from(picture.width), usize::from(picture.height));
    let [shown_width, shown_height] = match (WIDTH / width).min(HEIGHT / height) {
        0 if width * HEIGHT > height * WIDTH => [WIDTH, (height * WIDTH).div_ceil(width)],
        0 => [(width * HEIGHT).div_ceil(height), HEIGHT],
        factor => [factor * width, factor * height],
    };
    let exact = |x, y| picture.unreduced.as_ref().map_or_else(|| picture.pixel(x, y), |pixels| pixels[y * width + x]);
    Ok(everett_video::Picture::from_fn(|x, y| {
        let (columns, rows) = (covered(x, WIDTH, shown_width, width), covered(y, HEIGHT, shown_height, height));
        let count = (columns.len() * rows.len()).max(1) as u64;
        let mut sums = [0; 3];
        for [rgb @ .., alpha] in rows.flat_map(|y| columns.clone().map(move |x| exact(x, y))) {
            sums = [0, 1, 2].map(|channel| sums[channel] + u64::from(rgb[channel]) * u64::from(alpha));
        }
        sums.iter().fold(0, |color, sum| color << 8 | (sum / (255 * count)) as u32)
    }))
}

/// Along one axis, the pixels of the file that a pixel of the screen is the mean of.
fn covered(at: usize, screen: usize, shown: usize, file: usize) -> Range<usize> {
    let Some(at) = at.checked_sub((screen - shown) / 2).filter(|&at| at < shown) else { return 0..0 };
    let first = at * file / shown;
    first..((at + 1) * file / shown).max(first + 1)
}
