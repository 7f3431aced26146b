//! The built-in font and the pictures of buttons, which are drawn in the text files beside this one.
//!
//! A state holds records, so a picture's sprite number never changes. Those of `latin1.txt` are in the order drawn,
//! those of `extended.txt` are numbered by their code points, and a new button goes at the end of `buttons.txt`.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Font, Glyph, SheetFont};
use crate::{Image, SpriteInfo};

/// The pixels from one character of the built-in font to the next.
pub const ADVANCE: u32 = 6;
/// The pixels from one line of the built-in font to the next.
pub const LINE_HEIGHT: u32 = 10;
/// The rows of a capital, which are followed by two for descenders.
pub const BASELINE: u32 = 7;

const LATIN_1_SIZE: [u16; 2] = [5, 9];
/// The glyphs of `extended.txt` start a row higher, in the gap between lines, so that a caron fits over a capital.
const EXTENDED_OFFSET: [i16; 2] = [0, -1];

/// The sprite numbers of the glyphs past Latin-1, and then of the buttons.
pub(crate) const EXTENDED_SPRITES: Range<u32> = 0xE000_0000..0xE030_0000;
const FIRST_BUTTON: u32 = 0xE020_0000;

static EXTENDED: LazyLock<FxHashMap<char, Image>> = LazyLock::new(|| {
    let character = |label: &str| label.parse().expect("a label is one character");
    labelled_images(include_str!("extended.txt")).map(|(label, image)| (character(label), image)).collect()
});

static GLYPHS: LazyLock<SheetFont> = LazyLock::new(|| {
    let latin_1 = (' '..='~').chain([char::REPLACEMENT_CHARACTER]).chain('\u{A0}'..='ÿ');
    let latin_1 = latin_1.zip(SpriteInfo::FIRST_GLYPH..).map(|(character, sprite)| {
        let sprite = Some(sprite).filter(|_| !character.is_whitespace());
        (character, Glyph { sprite, size: LATIN_1_SIZE, offset: [0; 2], advance: ADVANCE })
    });
    let extended = EXTENDED.iter().map(|(&character, image)| {
        let sprite = Some(EXTENDED_SPRITES.start + u32::from(character));
        (character, Glyph { sprite, size: size(image), offset: EXTENDED_OFFSET, advance: ADVANCE })
    });
    SheetFont::new(latin_1.chain(extended), LINE_HEIGHT)
});

static BUTTONS: LazyLock<Vec<(&str, Image)>> = LazyLock::new(|| labelled_images(include_str!("buttons.txt")).collect());

/// Latin, Greek and Cyrillic letters, punctuation and symbols, in cells of 6x10. Its U+FFFD is a box.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn;

impl Font for BuiltIn {
    fn glyph(&self, character: char) -> Option<&Glyph> {
        GLYPHS.glyph(character)
    }

    fn line_height(&self) -> u32 {
        LINE_HEIGHT
    }

    fn middle(&self) -> i32 {
        BASELINE as i32 / 2
    }
}

/// The picture of a pad's button, such as `a` or `start`, or of its whole `dpad`. Its indices are 1 for ink, or 0.
pub fn button_picture(name: &str) -> Option<&'static Image> {
    Button::named(name).map(Button::image)
}

/// One of the pictures in `buttons.txt`.
#[derive(Clone, Copy)]
pub(super) struct Button(u8);

impl Button {
    pub fn named(name: &str) -> Option<Button> {
        BUTTONS.iter().position(|(label, _)| label.eq_ignore_ascii_case(name)).map(|place| Button(place as u8))
    }

    pub fn name(self) -> &'static str {
        BUTTONS[usize::from(self.0)].0
    }

    fn image(self) -> &'static Image {
        &BUTTONS[usize::from(self.0)].1
    }

    /// The whole number by which a button is enlarged to suit a font.
    pub fn scale(line_height: u32) -> u16 {
        (line_height / LINE_HEIGHT).clamp(1, 256) as u16
    }

    /// The picture at that scale, level with the letters of a line.
    pub fn glyph(self, font: &dyn Font) -> Glyph {
        let scale = Button::scale(font.line_height());
        let size = size(self.image()).map(|side| side * scale);
        let top = font.middle() - i32::from(size[1]) / 2;
        let sprite = Some(FIRST_BUTTON + u32::from(self.0));
        Glyph { sprite, size, offset: [0, top as i16], advance: (size[0] + scale).into() }
    }
}

/// The image of one of [`EXTENDED_SPRITES`].
pub(crate) fn extended_image(sprite: u32) -> Option<&'static Image> {
    match sprite.checked_sub(FIRST_BUTTON) {
        Some(place) => BUTTONS.get(place as usize).map(|(_, image)| image),
        None => EXTENDED.get(&char::from_u32(sprite.checked_sub(EXTENDED_SPRITES.start)?)?),
    }
}

/// The images from [`SpriteInfo::FIRST_GLYPH`] on.
pub(crate) fn latin_1_images() -> impl Iterator<Item = Image> {
    strips(include_str!("latin1.txt")).into_iter().flat_map(|strip| images(&strip))
}

fn size(image: &Image) -> [u16; 2] {
    [image.width() as u16, image.height() as u16]
}

/// The pictures of a sheet in which each strip starts with a row of labels.
fn labelled_images(sheet: &'static str) -> impl Iterator<Item = (&'static str, Image)> {
    strips(sheet).into_iter().flat_map(|mut strip| strip.remove(0).into_iter().zip(images(&strip)))
}

/// A sheet has strips of pictures side by side, with a blank line between strips. This gives the words of their rows.
fn strips(sheet: &str) -> Vec<Vec<Vec<&str>>> {
    let rows: Vec<Vec<&str>> = sheet.lines().map(|row| row.split_ascii_whitespace().collect()).collect();
    rows.split(Vec::is_empty).map(<[_]>::to_vec).collect()
}

fn images(strip: &[Vec<&str>]) -> Vec<Image> {
    let image = |place: usize| {
        let texels: Vec<u8> = strip.iter().flat_map(|row| row[place].bytes()).map(|c| u8::from(c == b'#')).collect();
        Image::new(strip[0][place].len() as u32, strip.len() as u32, &texels, 0).expect("a sheet holds whole pictures")
    };
    (0..strip[0].len()).map(image).collect()
}
