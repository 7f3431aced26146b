//! A finished picture.

use std::fmt;

use bytemuck::{Pod, Zeroable};

use crate::color::from_channels;
use crate::{HEIGHT, WIDTH};

/// The bytes given to [`Picture::unpack`] are not a packed picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a packed {WIDTH}x{HEIGHT} picture")]
pub struct DamagedPicture;

/// The pixels of a run, which are one line of a CPU's cache.
const RUN: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Run([u32; RUN]);

/// The screen's pixels, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// There is a black run before the first row and after the last, for a renderer's runs that hang over a side.
    runs: Box<[Run]>,
}

impl Picture {
    /// A black picture.
    pub fn new() -> Self {
        Self { runs: bytemuck::zeroed_slice_box(WIDTH * HEIGHT / RUN + 2) }
    }

    /// A picture of the colours `0xRRGGBB` that `color(x, y)` gives.
    pub fn from_fn(mut color: impl FnMut(usize, usize) -> u32) -> Self {
        let mut picture = Self::new();
        for (y, row) in picture.xrgb_mut().chunks_exact_mut(WIDTH).enumerate() {
            row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = color(x, y) & 0xFF_FFFF);
        }
        picture
    }

    /// The pixels as `0x00RRGGBB`, which is libretro's XRGB8888.
    #[inline]
    pub fn xrgb(&self) -> &[u32] {
        bytemuck::cast_slice(&self.runs[1..=WIDTH * HEIGHT / RUN])
    }

    #[inline]
    pub(crate) fn xrgb_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.runs[1..=WIDTH * HEIGHT / RUN])
    }

    #[inline(always)]
    pub(crate) fn runs_mut(&mut self) -> Runs<'_> {
        Runs(bytemuck::cast_slice_mut(&mut self.runs[..WIDTH * HEIGHT / RUN + 2]))
    }

    /// One pixel as `0xRRGGBB`. Panics outside the screen.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.xrgb()[y * WIDTH..][..WIDTH][x]
    }

    /// Three bytes a pixel: red, green, blue.
    pub fn to_rgb(&self) -> Vec<u8> {
        let mut rgb = vec![0; 3 * WIDTH * HEIGHT];
        write_rgb(self.xrgb(), &mut rgb);
        rgb
    }

    /// The frame hash: XXH3-64 of the RGB bytes.
    pub fn hash(&self) -> u64 {
        const PIXELS_AT_ONCE: usize = 12 * WIDTH;
        let (mut hasher, mut rgb) = (xxhash_rust::xxh3::Xxh3Default::new(), [0; 3 * PIXELS_AT_ONCE]);
        for pixels in self.xrgb().chunks(PIXELS_AT_ONCE) {
            write_rgb(pixels, &mut rgb);
            hasher.update(&rgb[..3 * pixels.len()]);
        }
        hasher.digest()
    }

    /// The picture as a QOI file: the same bytes on every platform, and at worst four a pixel.
    pub fn pack(&self) -> Vec<u8> {
        qoi::encode_to_vec(self.to_rgb(), WIDTH as u32, HEIGHT as u32).expect("the screen is a valid QOI size")
    }

    /// The inverse of [`pack`](Self::pack). Any bytes are safe to give it.
    pub fn unpack(packed: &[u8]) -> Result<Self, DamagedPicture> {
        let mut decoder = qoi::Decoder::new(packed).map_err(|_| DamagedPicture)?;
        let header = decoder.header();
        if (header.width, header.height, header.channels) != (WIDTH as u32, HEIGHT as u32, qoi::Channels::Rgb) {
            return Err(DamagedPicture);
        }
        let rgb = decoder.decode_to_vec().map_err(|_| DamagedPicture)?;
        let pixels = rgb.as_chunks().0;
        Ok(Self::from_fn(|x, y| from_channels(pixels[y * WIDTH + x])))
    }
}

/// Four pixels go as three words, which is several times quicker than a byte at a time.
fn write_rgb(pixels: &[u32], rgb: &mut [u8]) {
    for (four, out) in pixels.as_chunks::<4>().0.iter().zip(rgb.as_chunks_mut::<12>().0) {
        let [a, b, c, d] = four.map(|pixel| u64::from(pixel & 0xFF_FFFF));
        out[..8].copy_from_slice(&(a << 40 | b << 16 | c >> 8).to_be_bytes());
        out[8..].copy_from_slice(&((c << 24 | d) as u32).to_be_bytes());
    }
}

/// A picture's pixels, borrowed once for a loop that draws on them.
pub(crate) struct Runs<'a>(&'a mut [u32]);

impl Runs<'_> {
    /// The 16 pixels from `x`, `y` on. Those that are past the left or the right side must be left as they are.
    #[inline(always)]
    pub fn at(&mut self, x: i32, y: i32) -> &mut [u32; RUN] {
        let start = (y * WIDTH as i32 + x + RUN as i32) as u32 as usize;
        (&mut self.0[start..start + RUN]).try_into().expect("it is a whole run")
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({:016x})", self.hash())
    }
}
