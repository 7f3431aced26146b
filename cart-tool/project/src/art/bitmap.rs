//! A decoded picture as colour indices, whatever file it came from.

use std::sync::Arc;

use anyhow::{Result, ensure};
use color_quant::NeuQuant;
use everett_cart::limits::{MAX_IMAGE_SIDE, MAX_IMAGES};
use everett_cart::{Animation, Color, Image, PALETTE_COLORS, Slice};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_PICTURE_PIXELS;

/// As many as a texel can name.
pub const MAX_COLORS: usize = 256;

pub const CLEAR: Color = [0; 4];

/// About how many pixels the quantiser learns from, whatever the picture's size.
const TRAINING_PIXELS: usize = 1 << 17;

/// One frame or several, with the same colours.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bitmap {
    pub width: u16,
    /// Of one frame.
    pub height: u16,
    /// Each frame lies below the one before.
    #[serde(skip)]
    pub indices: Arc<[u8]>,
    pub colors: Vec<Color>,
    /// The pixels as they were, if colours were lost.
    #[serde(skip)]
    pub unreduced: Option<Arc<[Color]>>,
    pub animation: Option<Animation>,
    pub slices: Vec<Slice>,
    /// Each goes on from the file's name.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub left: usize,
    pub top: usize,
    pub size: [u16; 2],
}

/// Refuses a picture by what its header says.
pub fn check_size(width: u32, height: u32, frames: usize) -> Result<()> {
    ensure!(width > 0 && height > 0 && frames > 0, "it has no pixels");
    ensure!(
        width.max(height) <= MAX_IMAGE_SIDE.into(),
        "it is {width}x{height}, and the limit is {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}"
    );
    ensure!(frames <= MAX_IMAGES, "it has more than {MAX_IMAGES} frames");
    let pixels = (width * height) as usize * frames;
    ensure!(pixels <= MAX_PICTURE_PIXELS, "its frames have more than {MAX_PICTURE_PIXELS} pixels");
    Ok(())
}

impl Bitmap {
    fn new(width: u16, height: u16, indices: Vec<u8>, colors: Vec<Color>) -> Self {
        Self {
            width,
            height,
            indices: indices.into(),
            colors,
            unreduced: None,
            animation: None,
            slices: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Keeps the artist's indices, which palette swaps rely on.
    pub fn from_indices(width: u16, height: u16, indices: Vec<u8>, mut colors: Vec<Color>) -> Result<Self> {
        let highest = usize::from(indices.iter().copied().max().unwrap_or(0));
        ensure!(
            highest < colors.len(),
            "a pixel has index {highest}, and the palette has only {} colours",
            colors.len()
        );
        colors.truncate((highest + 1).next_multiple_of(PALETTE_COLORS));
        Ok(Self::new(width, height, indices, colors))
    }

    /// Keeps the indices of a flattened picture, unless blending or a change of palette gave one of them two colours.
    pub fn from_pixels_and_indices(
        width: u16,
        height: u16,
        pixels: &[Color],
        indices: Vec<u8>,
        mut colors: Vec<Color>,
    ) -> Result<Self> {
        colors.resize(MAX_COLORS, CLEAR);
        let mut shown = [None; MAX_COLORS];
        for (&pixel, &index) in pixels.iter().zip(&indices) {
            let index = usize::from(index);
            let pixel = if pixel[3] == 0 { [colors[index][0], colors[index][1], colors[index][2], 0] } else { pixel };
            if *shown[index].get_or_insert(pixel) != pixel {
                return Ok(Self::from_pixels(width, height, pixels));
            }
        }
        let colors = shown.into_iter().zip(colors).map(|(shown, color)| shown.unwrap_or(color)).collect();
        Self::from_indices(width, height, indices, colors)
    }

    /// Numbers the colours in an order that ignores where they are, so that pictures with equal colours share palettes.
    pub fn from_pixels(width: u16, height: u16, pixels: &[Color]) -> Self {
        let visible = |pixel: Color| if pixel[3] == 0 { 0 } else { u32::from_be_bytes(pixel) };
        let mut numbers = FxHashMap::default();
        for &pixel in pixels {
            if numbers.insert(visible(pixel), 0).is_none() && numbers.len() > MAX_COLORS {
                let (indices, colors) = reduce(pixels);
                return Self { unreduced: Some(pixels.into()), ..Self::new(width, height, indices, colors) };
            }
        }
        let mut colors: Vec<Color> = numbers.keys().map(|color| color.to_be_bytes()).collect();
        colors.sort_unstable_by_key(|&color| rank(color));
        numbers.extend(colors.iter().map(|&color| visible(color)).zip(0..=u8::MAX));
        let indices = pixels.iter().map(|&pixel| numbers[&visible(pixel)]).collect();
        Self::new(width, height, indices, colors)
    }

    /// Makes every pixel of exactly this colour clear.
    pub fn keyed(mut self, key: Color) -> Self {
        let cleared = |&color: &Color| if color == key { [key[0], key[1], key[2], 0] } else { color };
        if let Some(pixels) = &self.unreduced {
            return Self::from_pixels(self.width, self.height, &Vec::from_iter(pixels.iter().map(cleared)));
        }
        self.colors = self.colors.iter().map(cleared).collect();
        self
    }

    pub fn frames(&self) -> usize {
        self.indices.len() / (usize::from(self.width) * usize::from(self.height))
    }

    pub fn pixel(&self, x: usize, y: usize) -> Color {
        self.colors[usize::from(self.indices[y * usize::from(self.width) + x])]
    }

    /// The first frame.
    pub fn whole(&self) -> Rectangle {
        Rectangle { left: 0, top: 0, size: [self.width, self.height] }
    }

    /// The part of a rectangle that is in the first frame, if any.
    pub fn clip(&self, rectangle: Rectangle) -> Option<Rectangle> {
        let room = [(self.width, rectangle.left), (self.height, rectangle.top)];
        let size =
            [0, 1].map(|axis| rectangle.size[axis].min(usize::from(room[axis].0).saturating_sub(room[axis].1) as u16));
        (!size.contains(&0)).then_some(Rectangle { size, ..rectangle })
    }

    pub fn cut(&self, Rectangle { left, top, size: [width, height] }: Rectangle, palette: u16) -> Image {
        let row = |y: usize| &self.indices[y * usize::from(self.width) + left..][..width.into()];
        let rows: Vec<&[u8]> = (top..top + usize::from(height)).map(row).collect();
        Image { width, height, palette, texels: rows.concat() }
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
    let training =
        if visible.len() < TRAINING_PIXELS { visible.repeat(TRAINING_PIXELS / visible.len()) } else { visible };
    let sampling = (training.len() / TRAINING_PIXELS).clamp(1, 30);
    let quantiser = NeuQuant::new(sampling as i32, MAX_COLORS - 1, training.as_flattened());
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
