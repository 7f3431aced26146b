//! A game's icon: its sprite named `icon`, or else the middle of its label.

use anyhow::Result;
use everett_cart::{Cart, Color, PALETTE_COLORS};
use everett_video::{HEIGHT, Picture, WIDTH};

const SPRITE: &str = "icon";

/// A square picture of any size.
pub struct Icon {
    side: usize,
    pixels: Vec<Color>,
}

impl Icon {
    /// The first frame of the game's sprite, centred. None if it has no such sprite.
    pub fn of_sprite(cart: &Cart) -> Option<Self> {
        let image = cart.sprites.get(SPRITE)?.frames.first()?;
        let colors = &cart.palettes.as_flattened()[usize::from(image.palette) * PALETTE_COLORS..];
        let (width, height) = (usize::from(image.width), usize::from(image.height));
        let side = width.max(height);
        let mut pixels = vec![[0; 4]; side * side];
        for (row, texels) in pixels.chunks_mut(side).skip((side - height) / 2).zip(image.texels.chunks(width)) {
            for (pixel, &texel) in row[(side - width) / 2..].iter_mut().zip(texels) {
                *pixel = colors[usize::from(texel)];
            }
        }
        Some(Self { side, pixels })
    }

    /// The largest square in the middle of a picture.
    pub fn of_picture(picture: &Picture) -> Self {
        let rows = picture.xrgb().chunks(WIDTH).flat_map(|row| &row[(WIDTH - HEIGHT) / 2..][..HEIGHT]);
        Self { side: HEIGHT, pixels: rows.map(|pixel| (pixel << 8 | 255).to_be_bytes()).collect() }
    }

    /// Its pixels at another size. Each is the mean of those that it covers, so enlarged pixel art stays sharp.
    pub fn rgba(&self, side: usize) -> Vec<u8> {
        let covered = |at: usize| at * self.side / side..((at + 1) * self.side / side).max(at * self.side / side + 1);
        let mean = |index: usize| {
            let block = covered(index / side).flat_map(|y| &self.pixels[y * self.side..][covered(index % side)]);
            let (mut sums, mut alpha, mut count) = ([0; 3], 0, 0);
            for pixel in block.map(|pixel| pixel.map(u64::from)) {
                sums = [0, 1, 2].map(|channel| sums[channel] + pixel[channel] * pixel[3]);
                (alpha, count) = (alpha + pixel[3], count + 1);
            }
            let [red, green, blue] = sums.map(|sum| sum / alpha.max(1));
            [red, green, blue, alpha / count].map(|channel| channel as u8)
        };
        (0..side * side).flat_map(mean).collect()
    }

    /// The same as a PNG file.
    pub fn png(&self, side: usize) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.rgba(side))?;
        Ok(file)
    }
}
