//! What every kind of font file gives: a typeface at one size.

use anyhow::{Result, ensure};

use crate::limits::MAX_GLYPH_SIDE;

/// What a font's table asks for.
#[derive(Clone, Copy)]
pub struct Request {
    pub size: Option<u16>,
    /// For a fallback with no size of its own, that of the font which it serves.
    pub near: Option<u16>,
    pub smooth: Option<bool>,
}

impl Request {
    /// The whole number by which to enlarge a pixel font of some size, unless the size asked for is no multiple of it.
    pub fn multiple_of(self, own: u16) -> Option<u16> {
        match self.size {
            Some(size) => size.is_multiple_of(own).then(|| size / own),
            None => Some(self.near.map_or(1, |near| ((near + own / 4) / own).max(1))),
        }
    }
}

/// In pixels.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub size: u16,
    /// From the top of a line to its baseline.
    pub ascent: i32,
    pub line_height: i32,
}

impl Metrics {
    pub fn enlarged(self, times: u16) -> Metrics {
        let [ascent, line_height] = [self.ascent, self.line_height].map(|pixels| pixels * i32::from(times));
        Metrics { size: self.size * times, ascent, line_height }
    }
}

pub trait Face: Sync {
    fn metrics(&self) -> Metrics;
    /// None if the face lacks the character.
    fn glyph(&self, character: char) -> Result<Option<Raster>>;
}

/// The picture of a glyph.
#[derive(Default)]
pub struct Raster {
    /// From the pen to the picture's first column.
    pub left: i32,
    /// From the baseline up to the picture's top.
    pub top: i32,
    pub width: u16,
    pub height: u16,
    /// From 0 to 255, top row first.
    pub coverage: Vec<u8>,
    pub advance: u16,
}

impl Raster {
    /// A clear picture, unless it would be too large.
    pub fn new([left, top]: [i32; 2], [width, height]: [u32; 2], advance: u16) -> Result<Raster> {
        ensure!(
            width.max(height) <= MAX_GLYPH_SIDE,
            "it is {width}x{height}, and the limit is {MAX_GLYPH_SIDE} a side"
        );
        let coverage = vec![0; (width * height) as usize];
        Ok(Raster { left, top, width: width as u16, height: height as u16, coverage, advance })
    }

    /// Sets each pixel from its column and row.
    pub fn filled(mut self, coverage: impl Fn(usize, usize) -> u8) -> Raster {
        let width = usize::from(self.width);
        self.coverage.iter_mut().enumerate().for_each(|(place, pixel)| *pixel = coverage(place % width, place / width));
        self
    }

    fn pixel(&self, x: usize, y: usize) -> u8 {
        self.coverage[y * usize::from(self.width) + x]
    }

    pub fn enlarged(self, times: u16) -> Result<Raster> {
        let corner = [self.left, self.top].map(|pixels| pixels * i32::from(times));
        let size = [self.width, self.height].map(|side| u32::from(side) * u32::from(times));
        let large = Raster::new(corner, size, self.advance.saturating_mul(times))?;
        Ok(large.filled(|x, y| self.pixel(x / usize::from(times), y / usize::from(times))))
    }

    /// Without the clear rows and columns round it.
    pub fn trimmed(self) -> Raster {
        let (mut columns, mut rows) = (0..usize::from(self.width), 0..usize::from(self.height));
        let (all_columns, all_rows) = (columns.clone(), rows.clone());
        let has_ink_across = |&y: &usize| all_columns.clone().any(|x| self.pixel(x, y) > 0);
        let has_ink_down = |&x: &usize| all_rows.clone().any(|y| self.pixel(x, y) > 0);
        let (Some(left), Some(top)) = (columns.find(has_ink_down), rows.find(has_ink_across)) else {
            return Raster { advance: self.advance, ..Raster::default() };
        };
        let (right, bottom) = (columns.rfind(has_ink_down).unwrap_or(left), rows.rfind(has_ink_across).unwrap_or(top));
        let coverage = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))).map(|(x, y)| self.pixel(x, y));
        Raster {
            left: self.left + left as i32,
            top: self.top - top as i32,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            coverage: coverage.collect(),
            advance: self.advance,
        }
    }
}
