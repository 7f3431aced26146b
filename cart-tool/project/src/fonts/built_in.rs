//! The console's own font, as the last fallback of every other.

use anyhow::Result;
use everett_video::Art;
use everett_video::font::{BASELINE, BuiltIn, Font, LINE_HEIGHT};

use super::face::{Face, Metrics, Raster, Request};

const METRICS: Metrics = Metrics { size: LINE_HEIGHT as u16, ascent: BASELINE as i32, line_height: LINE_HEIGHT as i32 };

struct Enlarged {
    art: Art,
    times: u16,
}

/// At the whole scale that suits a font of some size.
pub fn open(near: u16) -> Box<dyn Face> {
    let times = Request { size: None, near: Some(near), smooth: None }.multiple_of(METRICS.size).unwrap_or(1);
    Box::new(Enlarged { art: Art::new(), times })
}

impl Face for Enlarged {
    fn metrics(&self) -> Metrics {
        METRICS.enlarged(self.times)
    }

    fn glyph(&self, character: char) -> Result<Option<Raster>> {
        // The console makes a missing no-break space as wide as the font's own space.
        let Some(glyph) = BuiltIn.glyph(character).filter(|_| character != '\u{A0}') else { return Ok(None) };
        let [left, down] = glyph.offset.map(i32::from);
        let indices = glyph.sprite.and_then(|sprite| self.art.get(sprite)).map_or(&[][..], |image| image.indices());
        let size = if indices.is_empty() { [0; 2] } else { glyph.size.map(u32::from) };
        let raster = Raster::new([left, METRICS.ascent - down], size, glyph.advance as u16)?;
        raster.filled(|x, y| 255 * indices[y * usize::from(glyph.size[0]) + x]).enlarged(self.times).map(Some)
    }
}
