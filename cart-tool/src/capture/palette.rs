//! Pixels as indices into a GIF's palette.

use rustc_hash::FxHashMap;

/// The entries of a palette, the transparent one included.
const MAX_ENTRIES: usize = 256;

/// `0xRRGGBB`, or transparent.
pub type Pixel = Option<u32>;

pub struct Indexed {
    pub palette: Vec<Pixel>,
    pub indices: Vec<u8>,
}

impl Indexed {
    /// The same pixels, if one palette can hold them.
    pub fn exact(pixels: &[Pixel]) -> Option<Self> {
        let (mut palette, mut known) = (Vec::new(), FxHashMap::default());
        let index = |&pixel: &Pixel| {
            let index = known.entry(pixel).or_insert_with(|| {
                palette.push(pixel);
                palette.len() - 1
            });
            u8::try_from(*index).ok()
        };
        let indices = pixels.iter().map(index).collect::<Option<_>>()?;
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
        let mut sorted: Vec<u32> = pixels.iter().flatten().copied().collect();
        sorted.sort_unstable();
        let unserved = |run: &[u32]| Color { rgb: run[0], count: run.len() as u64, error: u32::MAX.into(), index: 0 };
        let mut colors: Vec<Color> = sorted.chunk_by(PartialEq::eq).map(unserved).collect();

        let mut palette = vec![None];
        while palette.len() < MAX_ENTRIES
            && let Some(&Color { rgb, error: 1.., .. }) = colors.iter().max_by_key(|color| color.error * color.count)
        {
            for color in &mut colors {
                let error = squared_distance(color.rgb, rgb);
                if error < color.error {
                    (color.error, color.index) = (error, palette.len() as u8);
                }
            }
            palette.push(Some(rgb));
        }
        let index = |rgb: u32| colors[colors.partition_point(|color| color.rgb < rgb)].index;
        Self { palette, indices: pixels.iter().map(|pixel| pixel.map_or(0, index)).collect() }
    }
}

fn squared_distance(a: u32, b: u32) -> u64 {
    a.to_le_bytes().into_iter().zip(b.to_le_bytes()).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}
