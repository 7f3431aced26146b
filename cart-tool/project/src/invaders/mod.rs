//! Invaders as pictures, for `cart-tool invaders` and for the sprites that `cart.toml` declares.

pub(crate) mod table;

use std::iter;

use anyhow::{Result, ensure};
use everett_console::invader::{self, SIDE};
use everett_lua::Random;

/// The width and the height of a picture of invaders.
pub const MAX_SIDE: u64 = 16_384;

/// The colours of a clear cell, a set one and the highlight.
pub const COLORS: [[u8; 4]; 3] = [[0, 0, 0, 0], [255, 255, 255, 255], [255, 0, 0, 255]];

/// The numbers that `math.random(0, count - 1)` gives from this generator. They may repeat.
pub fn numbers(mut random: Random, highlight: bool) -> impl Iterator<Item = u32> {
    iter::repeat_with(move || random.next_bits() as u32 % invader::count(highlight))
}

/// Says what is valid if no invader has this number.
pub fn check_number(number: u32, highlight: bool) -> Result<(), String> {
    let [plain, highlighted] = [false, true].map(|highlight| invader::count(highlight) - 1);
    (number < invader::count(highlight)).then_some(()).ok_or_else(|| {
        format!("there is no invader {number}: they go from 0 to {plain}, or to {highlighted} with a highlight")
    })
}

/// Indices of [`COLORS`], top row first.
pub struct InvaderSheet {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// One for each pixel.
    pub indices: Vec<u8>,
}

impl InvaderSheet {
    /// A clear one.
    pub fn new(width: u64, height: u64) -> Result<Self> {
        ensure!(
            width.max(height) <= MAX_SIDE,
            "the picture would be {width}x{height}, and the limit is {MAX_SIDE}x{MAX_SIDE}"
        );
        let (width, height) = (width as usize, height as usize);
        Ok(Self { width, height, indices: vec![0; width * height] })
    }

    /// Draws an invader from its top left, each cell a square of `scale` pixels. It must exist, and fit.
    pub fn draw(&mut self, number: u32, highlight: bool, [left, top]: [usize; 2], scale: usize) {
        let cells = invader::cells(number, highlight).expect("the number has been checked");
        for y in 0..SIDE * scale {
            let row = &mut self.indices[(top + y) * self.width + left..][..SIDE * scale];
            row.chunks_mut(scale).zip(cells[y / scale]).for_each(|(run, cell)| run.fill(cell as u8));
        }
    }

    /// An indexed PNG, on black or on nothing.
    pub fn png(&self, transparent: bool) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(COLORS.map(|[rgb @ .., _]| rgb).concat());
        if transparent {
            encoder.set_trns(COLORS.map(|[.., alpha]| alpha).to_vec());
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.indices)?;
        writer.finish()?;
        Ok(file)
    }
}
