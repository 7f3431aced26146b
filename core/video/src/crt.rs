//! The look of a cathode-ray tube, for a front end to lay on a finished picture. No hash or capture has it.

use crate::{HEIGHT, Picture, WIDTH};

/// One, in the fixed point of the gains.
const ONE: u16 = 128;
/// What is left of a dark pixel half way between two scan lines, and of the two channels that a phosphor stripe hides.
const GAP_GAIN: f32 = 0.4;
const STRIPE_GAIN: f32 = 0.8;
/// Makes up for the light that the gaps and the stripes take.
const BRIGHTNESS: f32 = 1.4;
/// Below this scale a pixel has no room for three stripes.
const LEAST_STRIPED_SCALE: usize = 3;

/// Enlarges pictures with scan lines, phosphor stripes and a beam that blurs along its line.
#[derive(Default)]
pub struct Crt {
    scale: usize,
    /// For each of a scan line's rows, the gain of each byte of each pixel.
    gains: Vec<u16>,
    line: Vec<u32>,
    pixels: Vec<u32>,
}

impl Crt {
    /// The picture for a display that gives `scale` pixels to each of ours, as rows of `0xRRGGBB`, and their width. For
    /// a large scale it may be smaller by a whole factor, which costs less and keeps the lines even.
    pub fn render(&mut self, picture: &Picture, scale: usize) -> (&[u32], usize) {
        self.set_scale((LEAST_STRIPED_SCALE..scale).find(|&part| scale.is_multiple_of(part)).unwrap_or(scale.max(1)));
        let (scale, width) = (self.scale, self.scale * WIDTH);
        for (source, band) in picture.xrgb().chunks(WIDTH).zip(self.pixels.chunks_mut(scale * width)) {
            blur(source, scale, &mut self.line);
            let line: &[u8] = bytemuck::cast_slice(&self.line);
            for (row, gains) in band.chunks_mut(width).zip(self.gains.chunks(line.len())) {
                for ((out, &value), &gain) in bytemuck::cast_slice_mut::<_, u8>(row).iter_mut().zip(line).zip(gains) {
                    *out = (u16::from(value) * gain / ONE).min(255) as u8;
                }
            }
        }
        (&self.pixels, width)
    }

    fn set_scale(&mut self, scale: usize) {
        if std::mem::replace(&mut self.scale, scale) == scale {
            return;
        }
        self.line = vec![0; scale * WIDTH];
        self.pixels = vec![0; scale * WIDTH * scale * HEIGHT];
        self.gains.clear();
        for row in 0..scale {
            // The gap is the last row, and the beam is brightest furthest from it.
            let from_middle = (2.0 * (row + 1) as f32 / scale as f32 - 1.0).abs();
            let beam = if scale == 1 { 1.0 / BRIGHTNESS } else { 1.0 - (1.0 - GAP_GAIN) * from_middle * from_middle };
            for x in 0..scale * WIDTH {
                let gain = |channel| {
                    let stripe = if x % 3 == channel && scale >= LEAST_STRIPED_SCALE { 1.0 } else { STRIPE_GAIN };
                    (f32::from(ONE) * BRIGHTNESS * beam * if scale == 1 { 1.0 } else { stripe }).round() as u8
                };
                self.gains.extend(u32::from_be_bytes([0, gain(0), gain(1), gain(2)]).to_ne_bytes().map(u16::from));
            }
        }
    }
}

/// Widens a row. The first and the last column of each pixel take some of its neighbour.
fn blur(source: &[u32], scale: usize, line: &mut [u32]) {
    let quarter_of = |own: u32, other: u32| {
        let lanes = |mask: u32| ((3 * (own & mask) + (other & mask)) >> 2) & mask;
        lanes(0xFF_00FF) | lanes(0xFF00)
    };
    for (x, (&pixel, columns)) in source.iter().zip(line.chunks_mut(scale)).enumerate() {
        columns.fill(pixel);
        columns[scale - 1] = quarter_of(pixel, source[(x + 1).min(WIDTH - 1)]);
        columns[0] = quarter_of(pixel, source[x.saturating_sub(1)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scale_has_even_scan_lines_and_keeps_the_brightness_and_the_hue() {
        let (mut crt, picture) = (Crt::default(), Picture::from_fn(|_, _| 0x80_4000));
        for (scale, drawn) in [(0, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 3), (8, 4)] {
            let (pixels, width) = crt.render(&picture, scale);
            assert_eq!((width, pixels.len()), (drawn * WIDTH, drawn * drawn * WIDTH * HEIGHT));
            let mean = |rows: &[u32], shift: u32| {
                rows.iter().map(|pixel| (pixel >> shift & 255) as usize).sum::<usize>() / rows.len()
            };
            let band = &pixels[..drawn * width];
            assert!(pixels.chunks(band.len()).all(|other| other == band));
            assert!(drawn == 1 || mean(&band[band.len() - width..], 16) < 80, "scale {scale} has no gap");
            let [red, green, blue] = [16, 8, 0].map(|shift| mean(band, shift));
            assert!((96..=136).contains(&red) && red.abs_diff(2 * green) <= 3 && blue == 0, "{red} {green} {blue}");
        }
    }
}
