//! Compile errors, and the source excerpts that show where an error is.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::lexer::{line_break_length, line_end};

/// The most bytes of a line that an excerpt keeps on either side of where its marker starts.
const CONTEXT: usize = 200;

/// Why a chunk did not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {message}")]
pub struct CompileError {
    /// What stock Lua says after `chunk:line: `.
    pub message: String,
    /// The line that stock Lua blames.
    pub line: u32,
    /// The bytes at fault. They can precede `line`: a stray `goto` is only found out at the end of its function.
    pub span: Range<usize>,
}

impl CompileError {
    /// `file:line: message`, and under it the source at fault with a marker.
    pub fn render(&self, file_name: &str, source: &[u8]) -> String {
        format!("{file_name}:{}: {}\n{}", self.line, self.message, mark(file_name, source, self.span.clone()))
    }
}

/// One line of `source` with a marker under it, for a run-time error. Empty if there is no such line.
pub fn excerpt(file_name: &str, source: &[u8], line: u32) -> String {
    code_on_line(source, line).map(|span| mark(file_name, source, span)).unwrap_or_default()
}

/// The span of a line without the white space around it.
pub fn code_on_line(source: &[u8], line: u32) -> Option<Range<usize>> {
    let span = lines(source).nth(line.checked_sub(1)? as usize)?;
    let text = &source[span.clone()];
    let start = span.end - text.trim_ascii_start().len();
    Some(start..start + text.trim_ascii().len())
}

/// The lines as the lexer counts them, without their line breaks.
fn lines(source: &[u8]) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(Some(0..line_end(source, 0)), |previous| {
        let start = previous.end + line_break_length(&source[previous.end..])?;
        Some(start..line_end(source, start))
    })
}

/// Draws the line on which `span` starts.
fn mark(file_name: &str, source: &[u8], span: Range<usize>) -> String {
    let Some((line, number)) = lines(source).zip(1..).find(|(line, _)| span.start <= line.end) else {
        return String::new();
    };
    let start = span.start.max(line.start);
    let shown = line.start.max(start.saturating_sub(CONTEXT))..line.end.min(start + CONTEXT);
    let mut end = span.end.clamp(start, shown.end);
    // The lexer blames only the first byte of a stray character.
    while end < shown.end && source[end] & 0xC0 == 0x80 {
        end += 1;
    }
    let [before, marked, after] =
        [shown.start..start, start..end, end..shown.end].map(|part| String::from_utf8_lossy(&source[part]));
    let marker = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    // The heading gives a column, which would be wrong for a line that has lost its start.
    let heading = (shown.start == line.start).then_some(file_name);
    let snippet = Snippet::source(format!("{before}{marked}{after}")).line_start(number).path(heading);
    Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet.annotation(marker))])
}
