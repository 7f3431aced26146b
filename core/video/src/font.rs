//! The built-in font: printable ASCII in cells of 6x10, drawn in `font.txt`.
//!
//! Text is bytes, as Lua's strings are. `\n` starts a line, `\r` is ignored and a tab goes to the next multiple of four
//! cells. Any other character, and each broken UTF-8 sequence, is one box.

use crate::sprite_info::nearest_pixel;
use crate::{Image, SpriteInfo};

/// The pixels from one character to the next.
pub const ADVANCE: u32 = 6;
/// The pixels from one line to the next.
pub const LINE_HEIGHT: u32 = 10;

const GLYPH_WIDTH: usize = 5;
/// Seven rows for capitals and two for descenders.
const GLYPH_HEIGHT: usize = 9;
const TAB_STOP: u32 = 4;
/// The box is drawn where DEL would be.
const FALLBACK: char = '\x7F';

/// The records that draw `text` in the colour `0xRRGGBB` from its top left, on layer 0. Blanks take no record.
pub fn text(text: &[u8], x: f64, y: f64, color: u32) -> impl Iterator<Item = SpriteInfo> {
    let (left, top) = (nearest_pixel(x), nearest_pixel(y));
    let centre = |start: i32, cells: u32, cell_size: u32, glyph_size: usize| {
        start.saturating_add_unsigned(cells.saturating_mul(cell_size)).saturating_add(glyph_size as i32 / 2)
    };
    layout(text).filter(|cell| !matches!(cell.character, ' ' | '\t' | '\n')).map(move |cell| {
        let glyph = if cell.character.is_ascii_graphic() { cell.character } else { FALLBACK };
        let sprite = SpriteInfo::FIRST_GLYPH + (glyph as u32 - ' ' as u32);
        let x = centre(left, cell.end - 1, ADVANCE, GLYPH_WIDTH);
        SpriteInfo::at_pixel(sprite, x, centre(top, cell.line, LINE_HEIGHT, GLYPH_HEIGHT)).with_tint(color)
    })
}

/// The width of the longest line and the height of all lines, in pixels of whole cells. Empty text is one line.
pub fn measure(text: &[u8]) -> (u32, u32) {
    let (columns, last_line) = layout(text).fold((0, 0), |(columns, _), cell| (cell.end.max(columns), cell.line));
    (columns.saturating_mul(ADVANCE), last_line.saturating_add(1).saturating_mul(LINE_HEIGHT))
}

/// A character, and where the pen is after it.
struct Cell {
    character: char,
    end: u32,
    line: u32,
}

fn layout(text: &[u8]) -> impl Iterator<Item = Cell> {
    let characters =
        text.utf8_chunks().flat_map(|run| run.valid().chars().chain(run.invalid().first().map(|_| FALLBACK)));
    let (mut end, mut line) = (0u32, 0u32);
    characters.filter(|&character| character != '\r').map(move |character| {
        match character {
            '\n' => (end, line) = (0, line.saturating_add(1)),
            '\t' => end = (end - end % TAB_STOP).saturating_add(TAB_STOP),
            _ => end = end.saturating_add(1),
        }
        Cell { character, end, line }
    })
}

/// The glyphs from space to the box. The sheet has strips of them side by side, with a blank line between strips.
pub(crate) fn glyph_images() -> Vec<Image> {
    let rows: Vec<Vec<&str>> = include_str!("font.txt").lines().map(|row| row.split_whitespace().collect()).collect();
    let glyph = |strip: &[Vec<&str>], place: usize| {
        let texels: Vec<u8> = strip.iter().flat_map(|row| row[place].bytes()).map(|c| u8::from(c == b'#')).collect();
        Image::new(GLYPH_WIDTH as u32, GLYPH_HEIGHT as u32, &texels, 0).expect("font.txt holds whole glyphs")
    };
    rows.split(Vec::is_empty).flat_map(|strip| (0..strip[0].len()).map(move |place| glyph(strip, place))).collect()
}
