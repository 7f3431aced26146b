//! Text, in the built-in font or one cut from a sheet.
//!
//! Text is bytes, as Lua's strings are, read as UTF-8. `\n` starts a line, `\r` and a byte order mark are ignored, and
//! a tab goes to the next multiple of four spaces. A letter followed by combining accents is the same as the accented
//! letter, and where the font lacks that, it is drawn without them. Any other character that the font lacks, and each
//! broken sequence, is drawn as its U+FFFD, or else its `?`, or else a space.
//!
//! ```
//! use everett_video::font::{Align, BuiltIn, Style};
//!
//! let title = Style { font: &BuiltIn, align: Align::Centre, scale: 2 };
//! assert_eq!(title.measure("Café\nau lait".as_bytes()), (84, 40));
//! assert_eq!(title.text("Café".as_bytes(), 224.0, 20.0, 0xFFFFFF).count(), 4);
//! ```

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::sprite_info::nearest_pixel;
use crate::{Image, SpriteInfo};

/// The pixels from one character of the built-in font to the next.
pub const ADVANCE: u32 = 6;
/// The pixels from one line of the built-in font to the next.
pub const LINE_HEIGHT: u32 = 10;

/// Seven rows for capitals and two for descenders.
const GLYPH_SIZE: [u32; 2] = [5, 9];
const TAB_STOP: u32 = 4;

/// One character of a font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// What is drawn, with its top left at the pen. A blank has none, and takes no record.
    pub sprite: Option<u32>,
    /// The sprite's width and height in texels.
    pub size: [u32; 2],
    /// How far the pen then moves.
    pub advance: u32,
}

/// Characters and their sprites.
pub trait Font {
    /// The glyph of a character, if the font has it.
    fn glyph(&self, character: char) -> Option<Glyph>;
    /// The pixels from one line to the next.
    fn line_height(&self) -> u32;
}

/// All of Latin-1 in cells of 6x10, drawn in `font.txt`. Its U+FFFD is a box.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn;

impl Font for BuiltIn {
    fn glyph(&self, character: char) -> Option<Glyph> {
        let place = match character {
            ' '..='~' => character as u32 - ' ' as u32,
            char::REPLACEMENT_CHARACTER => 95,
            '\u{A0}'..='ÿ' => character as u32 - 0xA0 + 96,
            _ => return None,
        };
        let sprite = (!character.is_whitespace()).then_some(SpriteInfo::FIRST_GLYPH + place);
        Some(Glyph { sprite, size: GLYPH_SIZE, advance: ADVANCE })
    }

    fn line_height(&self) -> u32 {
        LINE_HEIGHT
    }
}

/// A font of a cart's own sprites. If it has no space, a space is half the line height.
#[derive(Clone, Debug, Default)]
pub struct SheetFont {
    /// The characters that it has.
    pub glyphs: BTreeMap<char, Glyph>,
    /// The pixels from one line to the next.
    pub line_height: u32,
}

impl Font for SheetFont {
    fn glyph(&self, character: char) -> Option<Glyph> {
        self.glyphs.get(&character).copied()
    }

    fn line_height(&self) -> u32 {
        self.line_height
    }
}

/// Which part of each line is at the text's x. A line's width includes its last advance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

impl<'a> Style<'a> {
    /// The built-in font, from the left, at its own size.
    pub const PLAIN: Self = Self { font: &BuiltIn, align: Align::Left, scale: 1 };

    /// The records that draw `text` tinted `0xRRGGBB` on layer 0, with the top of its first line at `y`.
    pub fn text(self, text: &'a [u8], x: f64, y: f64, color: u32) -> impl Iterator<Item = SpriteInfo> + 'a {
        let [x, y] = [x, y].map(|start| i64::from(nearest_pixel(start)));
        let plain = SpriteInfo::at_pixel(0, 0, 0).with_scale(self.scale.into(), self.scale.into()).with_tint(color);
        (0..).zip(lines(text)).flat_map(move |(number, line)| {
            let top = y.saturating_add(self.scaled(self.font.line_height()).saturating_mul(number));
            let left = match self.align {
                Align::Left => x,
                Align::Centre => x - i64::from(self.width(line) / 2),
                Align::Right => x - i64::from(self.width(line)),
            };
            self.set_line(line).filter_map(move |(glyph, pen)| {
                let [x, y] = [left + self.scaled(pen), top];
                let centre = [(x, 0), (y, 1)].map(|(start, i)| start.saturating_add(self.scaled(glyph.size[i]) / 2));
                Some(SpriteInfo { sprite: glyph.sprite?, ..plain.centred_on(centre) })
            })
        })
    }

    /// The width of the longest line and the height of all lines, in pixels. Empty text is one line.
    pub fn measure(self, text: &[u8]) -> (u32, u32) {
        let line_height = self.font.line_height().saturating_mul(self.scale.into());
        lines(text)
            .fold((0, 0), |(width, height), line| (self.width(line).max(width), height.saturating_add(line_height)))
    }

    fn width(self, line: &[u8]) -> u32 {
        let end = self.set_line(line).last().map_or(0, |(glyph, pen)| pen.saturating_add(glyph.advance));
        end.saturating_mul(self.scale.into())
    }

    fn scaled(self, texels: u32) -> i64 {
        i64::from(texels) * i64::from(self.scale)
    }

    /// Each glyph of a line, and where the pen is before it.
    fn set_line(self, line: &[u8]) -> impl Iterator<Item = (Glyph, u32)> {
        let broken = |run: &std::str::Utf8Chunk| run.invalid().first().map(|_| char::REPLACEMENT_CHARACTER);
        let characters = line.utf8_chunks().flat_map(move |run| run.valid().chars().chain(broken(&run))).nfc();
        let mut pen = 0u32;
        characters.filter_map(move |character| {
            let glyph = self.glyph(character, pen)?;
            let start = pen;
            pen = pen.saturating_add(glyph.advance);
            Some((glyph, start))
        })
    }

    fn glyph(self, character: char, pen: u32) -> Option<Glyph> {
        let blank = |advance| Glyph { sprite: None, size: [0; 2], advance };
        let space = || self.font.glyph(' ').unwrap_or(blank(self.font.line_height() / 2));
        match (character, self.font.glyph(character)) {
            ('\r' | '\u{FEFF}', _) => None,
            ('\t', _) => {
                let stop = space().advance.saturating_mul(TAB_STOP).max(1);
                Some(blank(stop - pen % stop))
            }
            (_, Some(glyph)) => Some(glyph),
            (' ' | '\u{A0}', None) => Some(space()),
            _ if is_combining_mark(character) => None,
            _ => {
                let mut stand_ins = character.nfd().take(1).chain([char::REPLACEMENT_CHARACTER, '?']);
                Some(stand_ins.find_map(|stand_in| self.font.glyph(stand_in)).unwrap_or_else(space))
            }
        }
    }
}

/// [`Style::text`] in the plain style.
pub fn text(text: &[u8], x: f64, y: f64, color: u32) -> impl Iterator<Item = SpriteInfo> {
    Style::PLAIN.text(text, x, y, color)
}

/// [`Style::measure`] in the plain style.
pub fn measure(text: &[u8]) -> (u32, u32) {
    Style::PLAIN.measure(text)
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

/// The built-in glyphs in order. The sheet has strips of them side by side, with a blank line between strips.
pub(crate) fn glyph_images() -> Vec<Image> {
    let rows: Vec<Vec<&str>> = include_str!("font.txt").lines().map(|row| row.split_whitespace().collect()).collect();
    let glyph = |strip: &[Vec<&str>], place: usize| {
        let texels: Vec<u8> = strip.iter().flat_map(|row| row[place].bytes()).map(|c| u8::from(c == b'#')).collect();
        Image::new(GLYPH_SIZE[0], GLYPH_SIZE[1], &texels, 0).expect("font.txt holds whole glyphs")
    };
    rows.split(Vec::is_empty).flat_map(|strip| (0..strip[0].len()).map(move |place| glyph(strip, place))).collect()
}
