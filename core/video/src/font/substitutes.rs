//! What is drawn for a character that a font lacks.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Font, Glyph};

/// Whether a character only directs the breaking, joining or direction of text, and so has no picture.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
}

pub(super) fn space(font: &dyn Font) -> Glyph {
    font.glyph(' ').copied().unwrap_or(Glyph::blank(font.line_height() / 2))
}

/// The nearest thing that the font has, or nothing for a character that takes no room.
#[cold]
pub(super) fn substitute(font: &dyn Font, character: char) -> Option<Glyph> {
    let plainer = match character {
        ' ' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' => return Some(space(font)),
        '\u{3000}' => return Some(Glyph::blank(space(font).advance.saturating_mul(2))),
        _ if is_invisible(character) || is_combining_mark(character) => return None,
        '‘' | '’' | '‚' | 'ʼ' | '′' => Some('\''),
        '“' | '”' | '„' | '″' => Some('"'),
        '‐'..='―' | '−' => Some('-'),
        // The full-width forms of ASCII.
        '！'..='～' => char::from_u32(character as u32 - 0xFEE0),
        _ => character.nfd().next(),
    };
    let mut choices = plainer.into_iter().chain([char::REPLACEMENT_CHARACTER, '?']);
    Some(choices.find_map(|choice| font.glyph(choice)).copied().unwrap_or_else(|| space(font)))
}
