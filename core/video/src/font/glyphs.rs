//! From a laid-out text to records.

use std::convert::Infallible;

use crate::SpriteInfo;
use crate::placement::{direction, nearest_square_on_size};
use crate::sprite_info::nearest_pixel;

/// Where the glyphs of a text go. It borrows no font, so it can be kept and drawn again.
pub struct Glyphs(pub(super) Vec<PlacedGlyph>);

pub(super) struct PlacedGlyph {
    pub sprite: u32,
    pub scale: f32,
    /// Its top left, in pixels from the text's position.
    pub corner: [i64; 2],
    pub size: [u32; 2],
    pub color: Option<u32>,
    /// How many characters come before it.
    pub character: usize,
}

impl Glyphs {
    /// Gives `add` a record for each glyph of the first so many characters, with its size in pixels. They are copies of
    /// `origin`, whose position is the text's, and whose angle turns the text about that point. Runs have their own
    /// colours only `with_colors`.
    #[inline]
    pub fn draw<E>(
        &self,
        characters: usize,
        origin: SpriteInfo,
        with_colors: bool,
        mut add: impl FnMut(SpriteInfo, [u32; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        for glyph in &self.0[..self.0.partition_point(|glyph| glyph.character < characters)] {
            let PlacedGlyph { sprite, scale, corner, size, color, .. } = *glyph;
            let record = SpriteInfo { sprite, scale_x: scale, scale_y: scale, ..place(&origin, corner, size) };
            add(color.filter(|_| with_colors).map_or(record, |color| record.with_tint(color)), size)?;
        }
        Ok(())
    }

    /// All that [`Glyphs::draw`] gives, with colours.
    pub fn records(&self, characters: usize, origin: SpriteInfo) -> Vec<SpriteInfo> {
        let mut records = Vec::new();
        let Ok(()) = self.draw(characters, origin, true, |record, _| {
            records.push(record);
            Ok::<(), Infallible>(())
        });
        records
    }
}

/// Moves a record to a rectangle whose corner is measured from it, along the axes that its angle gives.
#[inline(always)]
fn place(origin: &SpriteInfo, corner: [i64; 2], size: [u32; 2]) -> SpriteInfo {
    let [x, y] = if origin.angle == 0 {
        [0, 1].map(|i| corner[i] + i64::from(size[i] / 2))
    } else {
        let middle = [0, 1].map(|i| corner[i] as f64 + f64::from(size[i]) / 2.0);
        let middle = direction(origin.angle).rotate(middle.into());
        // The middle of an odd side is half a pixel past the record's position.
        let sides = nearest_square_on_size(size, origin.angle);
        [0, 1].map(|i| nearest_pixel(middle[i] - f64::from(sides[i] % 2) / 2.0).into())
    };
    let centre = [x + i64::from(origin.x), y + i64::from(origin.y)];
    // Clamping 64 bits would be half the cost of a glyph on baseline x86-64.
    match centre.map(i32::try_from) {
        [Ok(x), Ok(y)] => SpriteInfo { x, y, ..*origin },
        _ => origin.centred_on(centre),
    }
}
