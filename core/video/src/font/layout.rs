//! From text to lines of glyphs.

use std::borrow::Cow;
use std::ops::Range;

use unicode_linebreak::linebreaks;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::built_in::Button;
use super::glyphs::{Glyphs, Look, PlacedGlyph};
use super::markup::{self, Mark};
use super::substitutes::{space, substitute};
use super::{Align, Font, Glyph, Style};

const TAB_STOP: u32 = 4;
const SOFT_HYPHEN: char = '\u{AD}';

/// One character, as `reveal` counts them: a letter with its accents, a blank, a line end or a button.
#[derive(Clone, Copy)]
struct Cell {
    character: char,
    glyph: Glyph,
    /// The texels from the start of its line.
    pen: u32,
    color: Option<u32>,
    button: Option<Button>,
    may_start_line: bool,
}

struct Line {
    /// It leaves out the line end, and in wrapped text the blanks before that.
    cells: Range<usize>,
    /// In texels.
    width: u32,
}

/// A text that has been set in a style.
pub struct Layout<'a> {
    style: Style<'a>,
    cells: Vec<Cell>,
    lines: Vec<Line>,
}

impl<'a> Layout<'a> {
    /// Sets a text. It takes time in proportion to the text's length.
    pub fn new(style: Style<'a>, text: &[u8]) -> Self {
        let mut layout = Layout { style, cells: cells(style, text), lines: Vec::new() };
        let mut start = Some(0);
        while let Some(first) = start {
            start = layout.add_line(first);
        }
        layout
    }

    /// The width of the longest line and the height of all lines, in pixels. Empty text is one line.
    pub fn size(&self) -> (u32, u32) {
        let width = self.lines.iter().map(|line| line.width).max().unwrap_or(0);
        let height = self.style.font.line_height().saturating_mul(self.lines.len() as u32);
        (self.pixels(width), self.pixels(height))
    }

    /// How many characters there are for [`Glyphs::runs`] to reveal. Blanks, line ends and buttons count, and tags do not.
    pub fn character_count(&self) -> usize {
        self.cells.len()
    }

    /// For each line, a text that draws it alone in the same style.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.lines.iter().map(|line| {
            let is_kept = |cell: &&Cell| cell.character != SOFT_HYPHEN || cell.glyph.advance > 0;
            let cells = self.cells[line.cells.clone()].iter().filter(is_kept);
            if self.style.markup {
                markup::write(cells.map(|cell| (cell.character, cell.color, cell.button)))
            } else {
                cells.map(|cell| cell.character).collect()
            }
        })
    }

    /// Where each glyph goes.
    pub fn glyphs(&self) -> Glyphs {
        let mut glyphs = Glyphs::default();
        let (scale, line_height) = (self.style.scale, self.style.font.line_height());
        let [letter_scale, button_scale] =
            [1, Button::scale(line_height)].map(|times| f32::from(scale) * f32::from(times));
        for (number, line) in (0..).zip(&self.lines) {
            let left = match self.style.align {
                Align::Left => 0,
                Align::Centre => -i64::from(self.pixels(line.width) / 2),
                Align::Right => -i64::from(self.pixels(line.width)),
            };
            let top = i64::from(line_height.saturating_mul(number));
            for (character, cell) in line.cells.clone().zip(&self.cells[line.cells.clone()]) {
                let Glyph { sprite: Some(sprite), size, offset: [x, y], .. } = cell.glyph else { continue };
                let size = size.map(|side| u32::from(side) * u32::from(scale));
                let [x, y] =
                    [i64::from(cell.pen) + i64::from(x), top + i64::from(y)].map(|texels| texels * i64::from(scale));
                let scale = if cell.button.is_some() { button_scale } else { letter_scale };
                let centre = [left + x + i64::from(size[0] / 2), y + i64::from(size[1] / 2)];
                let centre = centre.map(|side| side.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
                glyphs.push(PlacedGlyph { sprite, centre, character }, Look { size, scale, color: cell.color });
            }
        }
        glyphs
    }

    fn pixels(&self, texels: u32) -> u32 {
        texels.saturating_mul(self.style.scale.into())
    }

    /// Sets as many cells as fit on a line. Returns where the next line starts, if there is one.
    fn add_line(&mut self, start: usize) -> Option<usize> {
        let Style { font, wrap, scale, .. } = self.style;
        let limit = wrap.map_or(u32::MAX, |pixels| pixels / u32::from(scale.max(1)));
        let (mut pen, mut has_ink, mut last_break) = (0u32, false, None);
        let (mut end, mut next) = (self.cells.len(), None);
        for place in start..self.cells.len() {
            if self.cells[place].may_start_line && has_ink {
                let is_hyphenated = self.cells[place - 1].character == SOFT_HYPHEN;
                if !is_hyphenated || pen.saturating_add(hyphen(font).advance) <= limit {
                    last_break = Some(place);
                }
            }
            let cell = &mut self.cells[place];
            if cell.character == '\n' {
                (end, next) = (place, Some(place + 1));
                break;
            } else if cell.character == '\t' {
                let stop = space(font).advance.saturating_mul(TAB_STOP).max(1);
                cell.glyph.advance = stop - pen % stop;
            }
            cell.pen = pen;
            pen = pen.saturating_add(cell.glyph.advance);
            // Blanks may hang past the end of a line.
            if cell.glyph.sprite.is_some() {
                if pen > limit && place > start {
                    end = last_break.unwrap_or(place);
                    next = Some(end);
                    break;
                }
                has_ink = true;
            }
        }
        if last_break == Some(end) && next == last_break && self.cells[end - 1].character == SOFT_HYPHEN {
            self.cells[end - 1] = Cell { character: '-', glyph: hyphen(font), ..self.cells[end - 1] };
        }
        while wrap.is_some() && end > start && self.cells[end - 1].glyph.sprite.is_none() {
            end -= 1;
        }
        let width = self.cells[start..end].last().map_or(0, |cell| cell.pen.saturating_add(cell.glyph.advance));
        self.lines.push(Line { cells: start..end, width });
        next
    }
}

fn hyphen(font: &dyn Font) -> Glyph {
    font.glyph('-').copied().unwrap_or_default()
}

/// The text as composed Unicode, without the characters that files add to it.
fn clean(text: &[u8]) -> Cow<'_, str> {
    const IGNORED: [char; 2] = ['\r', '\u{FEFF}'];
    // Checking is many times quicker than mending.
    let text = str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Cow::Borrowed);
    let is_clean = if text.is_ascii() {
        !text.contains('\r')
    } else {
        !text.contains(IGNORED) && is_nfc_quick(text.chars()) == IsNormalized::Yes
    };
    if is_clean { text } else { text.nfc().filter(|character| !IGNORED.contains(character)).collect() }
}

fn cells(Style { font, wrap, markup, .. }: Style, text: &[u8]) -> Vec<Cell> {
    let (mut text, mut marks) = (clean(text), Vec::new());
    if markup && text.contains('{') {
        let plain;
        (plain, marks) = markup::parse(&text);
        text = plain.into();
    }
    let mut breaks = linebreaks(&text).map(|(offset, _)| offset);
    let mut next_break = wrap.and_then(|_| breaks.next());
    let (mut marks, mut color, mut may_start_line) = (&marks[..], None, false);
    let mut cells = Vec::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        if next_break == Some(offset) {
            (may_start_line, next_break) = (true, breaks.next());
        }
        let mut button = None;
        while let [(place, mark), rest @ ..] = marks
            && *place == offset
        {
            match *mark {
                Mark::Color(run) => color = run,
                Mark::Button(pictured) => button = Some(pictured),
            }
            marks = rest;
        }
        let is_spacing = matches!(character, '\n' | '\t') || character == SOFT_HYPHEN && wrap.is_some();
        let made;
        let glyph = match font.glyph(character) {
            Some(glyph) if !is_spacing && button.is_none() => glyph,
            _ if is_spacing => &Glyph::blank(0),
            _ => {
                made = button.map(|button| button.glyph(font)).or_else(|| substitute(font, character));
                let Some(glyph) = &made else { continue };
                glyph
            }
        };
        cells.push(Cell { character, glyph: *glyph, pen: 0, color, button, may_start_line });
        may_start_line = false;
    }
    cells
}
