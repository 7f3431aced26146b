//! Text, in the built-in font or one of a cart's.
//!
//! Text is bytes, as Lua's strings are, read as UTF-8. `\n` starts a line, `\r` and a byte order mark are ignored, and
//! a tab goes to the next multiple of four spaces. A letter followed by combining accents is the same as the accented
//! letter. A character that the font lacks is drawn as a plainer one, such as the letter without its accents. If there
//! is none, and for each broken sequence, the font's U+FFFD is drawn, or else its `?`, or else a space.
//!
//! ```
//! use everett_video::font::{Align, Style};
//!
//! let title = Style { align: Align::Centre, scale: 2, wrap: Some(100), ..Style::PLAIN };
//! assert_eq!(title.measure("Café au lait".as_bytes()), (84, 40));
//! assert_eq!(title.text("Café".as_bytes(), 224.0, 20.0, 0xFFFFFF).count(), 4);
//! ```

mod built_in;
mod glyphs;
mod layout;
mod markup;
mod substitutes;

use rustc_hash::FxHashMap;

pub use self::built_in::{ADVANCE, BASELINE, BuiltIn, LINE_HEIGHT, button_picture};
pub(crate) use self::built_in::{EXTENDED_SPRITES, extended_image, latin_1_images};
pub use self::glyphs::Glyphs;
pub use self::layout::Layout;
pub use self::substitutes::is_invisible;
use crate::SpriteInfo;

/// One character of a font.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// What is drawn. A blank has none, and takes no record.
    pub sprite: Option<u32>,
    /// The sprite's width and height in texels.
    pub size: [u16; 2],
    /// From the pen, which is at the top of the line, to the sprite's top left.
    pub offset: [i16; 2],
    /// How far the pen then moves.
    pub advance: u32,
}

impl Glyph {
    fn blank(advance: u32) -> Glyph {
        Glyph { advance, ..Glyph::default() }
    }
}

/// Characters and their sprites.
pub trait Font {
    /// The glyph of a character, if the font has it.
    fn glyph(&self, character: char) -> Option<&Glyph>;
    /// The pixels from one line to the next.
    fn line_height(&self) -> u32;
    /// The row, from the top of a line, that is halfway up a capital.
    fn middle(&self) -> i32 {
        let capital = self.glyph('H').filter(|glyph| glyph.sprite.is_some());
        capital.map_or(self.line_height() as i32 / 2, |glyph| i32::from(glyph.offset[1]) + i32::from(glyph.size[1]) / 2)
    }
}

/// A font of any sprites. If it has no space, a space is half the line height.
#[derive(Clone, Debug)]
pub struct SheetFont {
    /// By code point, for the alphabets as far as Cyrillic, which is quicker than hashing.
    alphabets: Vec<Option<Glyph>>,
    others: FxHashMap<char, Glyph>,
    line_height: u32,
}

impl SheetFont {
    /// A font with these characters, and so many pixels from one line to the next.
    pub fn new(glyphs: impl IntoIterator<Item = (char, Glyph)>, line_height: u32) -> Self {
        let mut font = Self { alphabets: Vec::new(), others: FxHashMap::default(), line_height };
        for (character, glyph) in glyphs {
            if character < '\u{500}' {
                font.alphabets.resize(font.alphabets.len().max(character as usize + 1), None);
                font.alphabets[character as usize] = Some(glyph);
            } else {
                font.others.insert(character, glyph);
            }
        }
        font
    }
}

impl Font for SheetFont {
    #[inline]
    fn glyph(&self, character: char) -> Option<&Glyph> {
        self.alphabets.get(character as usize).map_or_else(|| self.others.get(&character), Option::as_ref)
    }

    fn line_height(&self) -> u32 {
        self.line_height
    }
}

/// Which part of each line is at the text's x. A line's width includes its last advance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names need no more words")]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// How text is set.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    /// The glyphs.
    pub font: &'a dyn Font,
    /// How each line lies against x.
    pub align: Align,
    /// The pixels across one texel.
    pub scale: u16,
    /// The width in pixels at which lines break. A line has at least one character, however narrow this is.
    pub wrap: Option<u32>,
    /// Whether `{#RRGGBB}` and `{/}` colour a run, `{a}` and the like are pictures of buttons, and `{{` is a brace.
    pub markup: bool,
}

impl Style<'_> {
    /// The built-in font, from the left, at its own size.
    pub const PLAIN: Self = Self { font: &BuiltIn, align: Align::Left, scale: 1, wrap: None, markup: false };

    /// The records that draw `text` tinted `0xRRGGBB` on layer 0, with the top of its first line at `y`.
    pub fn text(self, text: &[u8], x: f64, y: f64, color: u32) -> impl Iterator<Item = SpriteInfo> + use<> {
        let origin = SpriteInfo::new(0, x, y).with_tint(color);
        Layout::new(self, text).glyphs().records(usize::MAX, origin).into_iter()
    }

    /// [`Layout::size`].
    pub fn measure(self, text: &[u8]) -> (u32, u32) {
        Layout::new(self, text).size()
    }
}

/// [`Style::text`] in the plain style.
pub fn text(text: &[u8], x: f64, y: f64, color: u32) -> impl Iterator<Item = SpriteInfo> + use<> {
    Style::PLAIN.text(text, x, y, color)
}

/// [`Style::measure`] in the plain style.
pub fn measure(text: &[u8]) -> (u32, u32) {
    Style::PLAIN.measure(text)
}
