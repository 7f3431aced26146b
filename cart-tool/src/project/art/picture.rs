//! A decoded picture as colour indices, whatever file it came from.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use color_quant::NeuQuant;
use everett_cart::{Color, PALETTE_COLORS, Palette};

/// As many as a texel can name.
pub const MAX_COLORS: usize = 256;

const CLEAR: Color = [0; 4];

/// About how many pixels the quantiser learns from, whatever the picture's size.
const TRAINING_PIXELS: usize = 1 << 17;

pub struct Picture {
    pub width: u16,
    pub height: u16,
    pub indices: Vec<u8>,
    /// Whether colours were lost.
    pub is_reduced: bool,
    colors: Vec<Color>,
}

impl Picture {
    /// Keeps the artist's indices, which palette swaps rely on, unless closing the gaps makes one palette enough.
    pub fn from_indices(width: u16, height: u16, mut indices: Vec<u8>, mut colors: Vec<Color>) -> Result<Self> {
        let mut is_used = [false; MAX_COLORS];
        indices.iter().for_each(|&index| is_used[usize::from(index)] = true);
        let used: Vec<usize> = (0..MAX_COLORS).filter(|&index| is_used[index]).collect();
        let highest = used.last().copied().unwrap_or(0);
        if highest >= colors.len() {
            bail!("a pixel has index {highest}, and the palette has only {} colours", colors.len());
        }

        if highest >= PALETTE_COLORS && used.len() <= PALETTE_COLORS {
            indices.iter_mut().for_each(|index| *index = used.partition_point(|&i| i < usize::from(*index)) as u8);
            colors = used.iter().map(|&index| colors[index]).collect();
        } else {
            colors.truncate((highest + 1).next_multiple_of(PALETTE_COLORS));
        }
        Ok(Self { width, height, indices, colors, is_reduced: false })
    }

    /// Numbers the colours in an order that ignores where they are, so that pictures with equal colours share palettes.
    pub fn from_pixels(width: u16, height: u16, pixels: &[Color]) -> Self {
        let mut ranks = BTreeSet::new();
        for &pixel in pixels {
            if ranks.insert(rank(pixel)) && ranks.len() > MAX_COLORS {
                let (indices, colors) = reduce(pixels);
                return Self { width, height, indices, colors, is_reduced: true };
            }
        }
        let ranks = Vec::from_iter(ranks);
        let indices = pixels.iter().map(|&pixel| ranks.partition_point(|&other| other < rank(pixel)) as u8).collect();
        let colors = ranks.into_iter().map(|(_, color)| color.to_be_bytes()).collect();
        Self { width, height, indices, colors, is_reduced: false }
    }

    /// The colours, sixteen at a time, with clear ones to fill the last palette.
    pub fn palettes(&self) -> Vec<Palette> {
        let pad = |colors: &[Color]| std::array::from_fn(|index| colors.get(index).copied().unwrap_or(CLEAR));
        self.colors.chunks(PALETTE_COLORS).map(pad).collect()
    }
}

/// Sorts clear first, then dark to light. Editors leave any RGB under a clear pixel, and all of those are one colour.
fn rank(color: Color) -> (u32, u32) {
    match color.map(u32::from) {
        [_, _, _, 0] => (0, 0),
        [red, green, blue, _] => (299 * red + 587 * green + 114 * blue, u32::from_be_bytes(color)),
    }
}

/// Chooses [`MAX_COLORS`] colours, of which the first is clear, and maps every pixel to one.
fn reduce(pixels: &[Color]) -> (Vec<u8>, Vec<Color>) {
    let is_visible = |pixel: &&Color| pixel[3] != 0;
    let visible: Vec<Color> = pixels.iter().filter(is_visible).copied().collect();
    // NeuQuant learns a little from each pixel, so a small picture is shown to it several times.
    let lessons =
        if visible.len() < TRAINING_PIXELS { visible.repeat(TRAINING_PIXELS / visible.len()) } else { visible };
    let sampling = (lessons.len() / TRAINING_PIXELS).clamp(1, 30);
    let quantiser = NeuQuant::new(sampling as i32, MAX_COLORS - 1, lessons.as_flattened());
    let index_of = |pixel: &Color| if is_visible(&pixel) { 1 + quantiser.index_of(pixel) as u8 } else { 0 };
    let indices: Vec<u8> = pixels.iter().map(index_of).collect();
    let colors = mean_colors(pixels, &indices);
    (indices, colors)
}

/// The mean of each index's pixels. It is nearer to them than the quantiser's own colour, and keeps opaque art opaque.
fn mean_colors(pixels: &[Color], indices: &[u8]) -> Vec<Color> {
    let mut totals = vec![([0u64; 4], 0u64); MAX_COLORS];
    for (pixel, &index) in pixels.iter().zip(indices).filter(|(_, index)| **index != 0) {
        let (sums, count) = &mut totals[usize::from(index)];
        sums.iter_mut().zip(pixel).for_each(|(sum, &channel)| *sum += u64::from(channel));
        *count += 1;
    }
    totals.into_iter().map(|(sums, count)| sums.map(|sum| ((sum + count / 2) / count.max(1)) as u8)).collect()
}
