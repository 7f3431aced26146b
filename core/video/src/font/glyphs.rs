//! From a laid-out text to records.

use crate::SpriteInfo;
use crate::placement::{direction, nearest_square_on_size};
use crate::sprite_info::nearest_pixel;

/// Where the glyphs of a text go. It borrows no font, so it can be kept and drawn again.
#[derive(Default)]
pub struct Glyphs {
    glyphs: Vec<PlacedGlyph>,
    /// Each run of glyphs that share a look, and where in `glyphs` it ends.
    runs: Vec<(Look, usize)>,
}

pub(super) struct PlacedGlyph {
    pub sprite: u32,
    /// Its position when the text is upright, in pixels from the text's.
    pub centre: [i32; 2],
    /// How many characters come before it.
    pub character: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    /// In pixels.
    pub size: [u32; 2],
    pub scale: f32,
    pub color: Option<u32>,
}

impl Glyphs {
    pub(super) fn push(&mut self, glyph: PlacedGlyph, look: Look) {
        self.glyphs.push(glyph);
        match self.runs.last_mut() {
            Some((last, end)) if *last == look => *end += 1,
            _ => self.runs.push((look, self.glyphs.len())),
        }
    }

    /// The records of the first so many characters, in runs whose glyphs have one size in pixels. They are copies of
    /// `origin`, whose position is the text's, and whose angle turns the text about that point. Marked-up text has its
    /// own colours only `with_colors`.
    #[inline]
    pub fn runs(
        &self,
        characters: usize,
        origin: SpriteInfo,
        with_colors: bool,
    ) -> impl Iterator<Item = ([u32; 2], impl ExactSizeIterator<Item = SpriteInfo>)> {
        let (count, mut start) = (self.glyphs.partition_point(|glyph| glyph.character < characters), 0);
        self.runs.iter().map_while(move |&(Look { size, scale, color }, end)| {
            let glyphs = self.glyphs[..count.min(end)].get(std::mem::replace(&mut start, end)..)?;
            let model = SpriteInfo { sprite: 0, scale_x: scale, scale_y: scale, ..origin };
            let model = color.filter(|_| with_colors).map_or(model, |color| model.with_tint(color));
            // Field by field, writing a record would take longer than all else that a glyph needs.
            let [_, scales, after_sprite, colors]: [u64; 4] = bytemuck::cast(model);
            let record = move |glyph: &PlacedGlyph| {
                let [x, y] = if origin.angle == 0 { glyph.centre } else { turned(glyph.centre, size, origin.angle) };
                let position = bytemuck::cast([origin.x.saturating_add(x), origin.y.saturating_add(y)]);
                bytemuck::cast([position, scales, after_sprite | u64::from(glyph.sprite), colors])
            };
            Some((size, glyphs.iter().map(record)))
        })
    }

    /// All the records of the [`runs`](Self::runs), with colours.
    pub fn records(&self, characters: usize, origin: SpriteInfo) -> Vec<SpriteInfo> {
        self.runs(characters, origin, true).flat_map(|(_, records)| records).collect()
    }
}

/// Where a glyph goes when its text is turned.
#[inline(never)]
fn turned(centre: [i32; 2], size: [u32; 2], angle: u16) -> [i32; 2] {
    // The middle of an odd side is half a pixel past the record's position.
    let middle = [0, 1].map(|i| f64::from(centre[i]) + f64::from(size[i] % 2) / 2.0);
    let (middle, sides) = (direction(angle).rotate(middle.into()), nearest_square_on_size(size, angle));
    [0, 1].map(|i| nearest_pixel(middle[i] - f64::from(sides[i] % 2) / 2.0))
}
