//! The tags of marked-up text. Anything else in braces is only text, so a slip shows on the screen, and a player's
//! name cannot stop a game.

use std::fmt::Write;

use super::built_in::Button;

/// Stands for a button in the text that is broken into lines.
const OBJECT: char = '\u{FFFC}';
/// The bytes of the longest tag, `{#RRGGBB}`.
const LONGEST_TAG: usize = 9;

/// What applies to the text from some byte on.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// A run's colour, or none for the text's own.
    Color(Option<u32>),
    /// This character is the picture of a button.
    Button(Button),
}

/// The text without its tags, and their meanings in order, each with its place in that text.
pub(super) fn parse(mut rest: &str) -> (String, Vec<(usize, Mark)>) {
    let (mut plain, mut marks, mut colors) = (String::with_capacity(rest.len()), Vec::new(), Vec::new());
    while let Some((before, after)) = rest.split_once('{') {
        plain += before;
        let length = after.bytes().take(LONGEST_TAG - 1).position(|byte| byte == b'}');
        let (tag, after_tag) = length.map_or(("", after), |length| (&after[..length], &after[length + 1..]));
        rest = after_tag;
        if tag == "/" {
            colors.pop();
            marks.push((plain.len(), Mark::Color(colors.last().copied())));
        } else if let Some(color) = color(tag) {
            colors.push(color);
            marks.push((plain.len(), Mark::Color(Some(color))));
        } else if let Some(button) = Button::named(tag) {
            marks.push((plain.len(), Mark::Button(button)));
            plain.push(OBJECT);
        } else {
            plain.push('{');
            rest = after.strip_prefix('{').unwrap_or(after);
        }
    }
    (plain + rest, marks)
}

fn color(tag: &str) -> Option<u32> {
    let digits = tag.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    digits.chars().try_fold(0, |color, digit| Some(color << 4 | digit.to_digit(16)?))
}

/// The markup of some characters, each with its colour and perhaps its button. Every run in it is closed.
pub(super) fn write(characters: impl Iterator<Item = (char, Option<u32>, Option<Button>)>) -> String {
    let (mut text, mut run) = (String::new(), None);
    for (character, color, button) in characters {
        if color != run {
            text += if run.is_some() { "{/}" } else { "" };
            if let Some(color) = color {
                write!(text, "{{#{color:06X}}}").expect("a string can be written");
            }
            run = color;
        }
        match button {
            Some(button) => text.extend(["{", button.name(), "}"]),
            None if character == '{' => text += "{{",
            None => text.push(character),
        }
    }
    text + if run.is_some() { "{/}" } else { "" }
}
