//! A text file, and what a code editor does to one. Places are byte offsets.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The characters are those of the file, whatever its line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    text: Arc<str>,
    line_starts: Arc<[usize]>,
    has_byte_order_mark: bool,
}

/// A cursor, and the other end of what is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Where selecting began.
    pub anchor: usize,
    /// Where the cursor is.
    pub head: usize,
}

impl Selection {
    /// A cursor alone.
    pub fn at(place: usize) -> Self {
        Self { anchor: place, head: place }
    }

    /// With the cursor at the end.
    pub fn of(range: Range<usize>) -> Self {
        Self { anchor: range.start, head: range.end }
    }

    /// What is selected.
    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.head)..self.anchor.max(self.head)
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

impl Text {
    /// One with no byte order mark.
    pub fn new(text: &str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(place, _)| !text[place..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|(place, _)| place + 1)).collect();
        Self { text: text.into(), line_starts, has_byte_order_mark: false }
    }

    /// Fails unless it is UTF-8.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = str::from_utf8(bytes).ok().context("it is not UTF-8 text")?;
        let rest = text.strip_prefix(BYTE_ORDER_MARK);
        Ok(Self { has_byte_order_mark: rest.is_some(), ..Self::new(rest.unwrap_or(text)) })
    }

    /// The file's bytes.
    pub fn write(&self) -> Vec<u8> {
        [if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" }, &self.text].concat().into_bytes()
    }

    /// All of it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether they are clones of one version, which is quicker to tell than whether they are equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.text, &other.text)
    }

    /// That of its first line, which new lines get too.
    pub fn line_end(&self) -> &'static str {
        if self.text[self.line(0).end..].starts_with("\r\n") { "\r\n" } else { "\n" }
    }

    /// At least 1.
    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// A line without its end, counting from 0. Past the last, it is the last.
    pub fn line(&self, line: usize) -> Range<usize> {
        let line = line.min(self.line_count() - 1);
        let (start, end) = (self.line_starts[line], self.line_starts.get(line + 1).map_or(self.text.len(), |&it| it));
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    /// The line that has a place.
    pub fn line_of(&self, place: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= place) - 1
    }

    /// The characters before a place in its line.
    pub fn column_of(&self, place: usize) -> usize {
        self.text[self.line(self.line_of(place)).start..place].chars().count()
    }

    /// The place of a column in a line, or the line's end.
    pub fn place_of(&self, line: usize, column: usize) -> usize {
        let line = self.line(line);
        self.text[line.clone()].char_indices().nth(column).map_or(line.end, |(offset, _)| line.start + offset)
    }

    /// The nearest place at which a cursor can be.
    pub fn clamp(&self, place: usize) -> usize {
        let place = self.text.floor_char_boundary(place);
        place.min(self.line(self.line_of(place)).end)
    }

    /// One character back.
    pub fn before(&self, place: usize) -> usize {
        self.clamp(place.saturating_sub(1))
    }

    /// One character on.
    pub fn after(&self, place: usize) -> usize {
        self.text.ceil_char_boundary(place + 1 + usize::from(self.text[place..].starts_with("\r\n")))
    }

    /// The name or number that touches a place. It may be empty.
    pub fn word_at(&self, place: usize) -> Range<usize> {
        self.text[..place].trim_end_matches(is_word).len()
            ..self.text.len() - self.text[place..].trim_start_matches(is_word).len()
    }

    /// Back over spaces, and then over a word or a sign.
    pub fn word_before(&self, place: usize) -> usize {
        let end = self.text[..place].trim_end_matches([' ', '\t']).len();
        self.word_at(end).start.min(self.before(place)).min(self.before(end).max(self.line(self.line_of(end)).start))
    }

    /// On over spaces, and then over a word or a sign.
    pub fn word_after(&self, place: usize) -> usize {
        let start = self.text.len() - self.text[place..].trim_start_matches([' ', '\t']).len();
        self.word_at(start).end.max(self.after(start))
    }

    /// The spaces and tabs that start a line.
    pub fn indentation(&self, line: usize) -> &str {
        let line = &self.text[self.line(line)];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// One level of indentation, as the file has it.
    pub fn indent_unit(&self) -> &'static str {
        match (0..self.line_count()).map(|line| self.indentation(line)).find(|indentation| !indentation.is_empty()) {
            Some(found) if found.starts_with('\t') => "\t",
            Some("    ") => "    ",
            _ => "  ",
        }
    }

    /// Puts other text in a range's place.
    pub fn replace(&mut self, range: Range<usize>, new: &str) {
        let text = [&self.text[..range.start], new, &self.text[range.end..]].concat();
        *self = Self { has_byte_order_mark: self.has_byte_order_mark, ..Self::new(&text) };
    }

    /// Types or pastes over a selection, with this file's line ends.
    pub fn insert(&mut self, selection: Selection, new: &str) -> Selection {
        let new = new.replace("\r\n", "\n").replace(['\r', '\n'], self.line_end());
        self.replace(selection.range(), &new);
        Selection::at(self.clamp(selection.range().start + new.len()))
    }

    /// The lines that a selection touches.
    pub fn lines_of(&self, selection: Selection) -> Range<usize> {
        let Range { start, end } = selection.range();
        self.line_of(start)..self.line_of(self.before(end).max(start)) + 1
    }

    /// Rewrites each selected line. A cursor keeps its distance from its line's end, and a selection gets them all.
    fn change_lines(&mut self, selection: Selection, change: impl Fn(&str) -> String) -> Selection {
        let lines = self.lines_of(selection);
        let span = self.line(lines.start).start..self.line(lines.end - 1).end;
        let new = String::from_iter(lines.map(|line| {
            let range = self.line(line);
            change(&self.text[range.clone()]) + &self.text[range.end..self.after(range.end).min(span.end)]
        }));
        self.replace(span.clone(), &new);
        let end = span.start + new.len();
        match selection.range().is_empty() {
            true => Selection::at(self.clamp(end.saturating_sub(span.end - selection.head).max(span.start))),
            false => Selection::of(span.start..self.clamp(end)),
        }
    }

    /// Moves the selected lines in by one level.
    pub fn indent(&mut self, selection: Selection) -> Selection {
        let unit = self.indent_unit();
        self.change_lines(selection, |line| if line.is_empty() { String::new() } else { [unit, line].concat() })
    }

    /// Moves them out.
    pub fn outdent(&mut self, selection: Selection) -> Selection {
        let unit = self.indent_unit();
        self.change_lines(selection, |line| line.strip_prefix(unit).unwrap_or(line.trim_start_matches(' ')).into())
    }

    /// Makes the selected lines comments, or code again if they all are.
    pub fn toggle_comment(&mut self, selection: Selection, mark: &str) -> Selection {
        let filled =
            Vec::from_iter(self.lines_of(selection).filter(|&line| !self.text[self.line(line)].trim().is_empty()));
        let are_comments = filled.iter().all(|&line| self.text[self.line(line)].trim_start().starts_with(mark));
        let depth = filled.iter().map(|&line| self.indentation(line).len()).min().unwrap_or(0);
        self.change_lines(selection, |line| match line.split_once(mark) {
            _ if line.trim().is_empty() => line.into(),
            Some((before, after)) if are_comments => [before, after.strip_prefix(' ').unwrap_or(after)].concat(),
            _ => format!("{}{mark} {}", &line[..depth], &line[depth..]),
        })
    }

    /// Every place that has some text. Letter case counts only if the text has a capital.
    pub fn find(&self, wanted: &str) -> Vec<Range<usize>> {
        let lowered = (!wanted.chars().any(char::is_uppercase)).then(|| self.text.to_ascii_lowercase());
        let found = lowered.as_deref().unwrap_or(&self.text).match_indices(wanted).take_while(|_| !wanted.is_empty());
        found.map(|(start, _)| start..start + wanted.len()).collect()
    }

    /// Replaces all that [`Text::find`] finds.
    pub fn replace_all(&mut self, wanted: &str, new: &str) {
        let (mut text, mut done) = (String::new(), 0);
        for found in self.find(wanted) {
            text.extend([&self.text[done..found.start], new]);
            done = found.end;
        }
        self.replace(0..done, &text);
    }

    /// The lines that `old` had and this lacks, and how many are in their place.
    pub fn changed_lines(&self, old: &Self) -> (Range<usize>, usize) {
        let is_same = |line: usize, old_line: usize| self.text[self.line(line)] == old.text[old.line(old_line)];
        let (count, old_count) = (self.line_count(), old.line_count());
        let start = (0..count.min(old_count)).take_while(|&line| is_same(line, line)).count();
        let end = (1..=count.min(old_count) - start).take_while(|back| is_same(count - back, old_count - back)).count();
        (start..old_count - end, count - end - start)
    }

    /// Where what differs from `old` ends, which is where the cursor belongs after an undo.
    pub fn end_of_change(&self, old: &Self) -> usize {
        let (new, old) = (self.text.as_bytes(), old.text.as_bytes());
        let start = new.iter().zip(old).take_while(|(one, other)| one == other).count();
        let end = new[start..].iter().rev().zip(old[start..].iter().rev()).take_while(|(one, other)| one == other);
        self.clamp(new.len() - end.count())
    }
}

/// Whether a name may have this character.
pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
