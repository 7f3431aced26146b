//! Pixels as indices into a GIF's palette.

use rustc_hash::FxHashMap;

/// The entries of a palette, the transparent one included.
const MAX_ENTRIES: usize = 256;

/// `0xRRGGBB`, or [`CLEAR`].
pub type Pixel = u32;

/// A transparent pixel.
pub const CLEAR: Pixel = 1 << 24;

pub struct Indexed {
    pub palette: Vec<Pixel>,
    pub indices: Vec<u8>,
}

impl Indexed {
    /// The same pixels, if one palette can hold them.
    pub fn exact(pixels: &[Pixel]) -> Option<Self> {
        let (mut palette, mut known) = (Vec::new(), FxHashMap::default());
        let indices = index_all(pixels, |pixel| {
            let index = known.entry(pixel).or_insert_with(|| {
                palette.push(pixel);
                palette.len() - 1
            });
            u8::try_from(*index).ok()
        })?;
        Some(Self { palette, indices })
    }

    /// Each pixel as the nearest of some of their own colours.
    ///
    /// Quantisers for photographs average colours, which would tint every flat area of pixel art. This one keeps
    /// adding the colour that is worst served, by its error times its count, so the common ones stay exact.
    pub fn nearest(pixels: &[Pixel]) -> Self {
        struct Color {
            rgb: u32,
            count: u64,
            error: u64,
            index: u8,
        }
        let mut counts = FxHashMap::default();
        for run in pixels.chunk_by(PartialEq::eq).filter(|run| run[0] != CLEAR) {
            *counts.entry(run[0]).or_insert(0) += run.len() as u64;
        }
        let unserved = |(rgb, count)| Color { rgb, count, error: u32::MAX.into(), index: 0 };
        let mut colors: Vec<Color> = counts.into_iter().map(unserved).collect();
        colors.sort_unstable_by_key(|color| color.rgb);

        let mut palette = vec![CLEAR];
        while palette.len() < MAX_ENTRIES
            && let Some(&Color { rgb, error: 1.., .. }) = colors.iter().max_by_key(|color| color.error * color.count)
        {
            for color in &mut colors {
                let error = squared_distance(color.rgb, rgb);
                if error < color.error {
                    (color.error, color.index) = (error, palette.len() as u8);
                }
            }
            palette.push(rgb);
        }
        let index = |rgb: u32| colors[colors.partition_point(|color| color.rgb < rgb)].index;
        let indices = index_all(pixels, |pixel| Some(if pixel == CLEAR { 0 } else { index(pixel) }));
        Self { palette, indices: indices.expect("every pixel has an index") }
    }
}

/// Each pixel's index, unless one has none. A small cache stands before `index`, since pixel art has few colours.
fn index_all(pixels: &[Pixel], mut index: impl FnMut(Pixel) -> Option<u8>) -> Option<Vec<u8>> {
    const CACHE_BITS: u32 = 12;
    let (mut cache, mut indices) = ([(Pixel::MAX, 0); 1 << CACHE_BITS], vec![0; pixels.len()]);
    for (&pixel, out) in pixels.iter().zip(&mut indices) {
        let cached = &mut cache[(pixel.wrapping_mul(0x9E37_79B1) >> (32 - CACHE_BITS)) as usize];
        if cached.0 != pixel {
            *cached = (pixel, index(pixel)?);
        }
        *out = cached.1;
    }
    Some(indices)
}

fn squared_distance(a: u32, b: u32) -> u64 {
    a.to_le_bytes().into_iter().zip(b.to_le_bytes()).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}
