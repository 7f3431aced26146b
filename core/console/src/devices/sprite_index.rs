//! What a draw needs to know of the cart's art, worked out once.

use std::ops::Range;

use everett_lua::{Builder, Value};
use rustc_hash::FxHashMap;

use super::display::fill::cover;
use crate::shared::rom::Rom;

pub(crate) struct SpriteIndex {
    /// The images of each sprite's frames, by its name as an interned string.
    frames: FxHashMap<Value, Range<u32>>,
    /// By number.
    sprites: Vec<Sprite>,
}

/// Something that a record can draw.
#[derive(Clone, Copy)]
pub(crate) struct Sprite {
    pub number: u32,
    /// Bounds its size at any angle.
    pub diagonal: f32,
    /// What it [covers](cover) at most, unscaled.
    pub pixels: u32,
}

impl SpriteIndex {
    pub fn new(rom: &Rom, builder: &mut Builder) -> SpriteIndex {
        let sprite = |number| rom.art.get(number).map(|image| Sprite::new(number, [image.width(), image.height()]));
        SpriteIndex {
            frames: rom.sprites.iter().map(|(name, frames)| (builder.string(name), frames.clone())).collect(),
            sprites: (0..rom.art.len() as u32).filter_map(sprite).collect(),
        }
    }

    #[inline(always)]
    pub fn frames(&self, name: Value) -> Option<Range<u32>> {
        self.frames.get(&name).cloned()
    }

    #[inline(always)]
    pub fn get(&self, number: i64) -> Option<Sprite> {
        self.sprites.get(usize::try_from(number).ok()?).copied()
    }
}

impl Sprite {
    pub fn new(number: u32, [width, height]: [u32; 2]) -> Sprite {
        let diagonal = ((width.pow(2) + height.pow(2)) as f32).sqrt();
        Sprite { number, diagonal, pixels: cover(diagonal, diagonal) }
    }
}
