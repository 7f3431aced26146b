//! Errors and warnings, as values.
//!
//! The importers pass errors up as [`anyhow::Error`]. The first caller that knows the file gives it with [`Locate`], and
//! that place, the innermost, is the diagnostic's. Callers further out add the way there to its text.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Something that the maker should be told. It displays in full, with its place but with no `error:` or `warning:`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Diagnostic {
    /// Where to look, unless it is about no one file.
    pub location: Option<Location>,
    /// What is wrong there.
    pub message: String,
    text: String,
    shows_source: bool,
}

/// A file or a place in one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// It starts as the path of the game's folder does.
    pub file: PathBuf,
    /// None for the file as a whole.
    pub position: Option<Position>,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

impl Diagnostic {
    pub(crate) fn new(location: impl Into<Location>, message: impl Display) -> Self {
        let location = location.into();
        let text = format!("{location}: {message}");
        Self { location: Some(location), message: message.to_string(), text, shows_source: false }
    }

    /// One whose text begins with the file as its subject: "a.png has too many colours".
    pub(crate) fn about(file: &Path, predicate: impl Display) -> Self {
        Self {
            text: format!("{} {predicate}", file.display()),
            ..Self::new(file, format!("{} {predicate}", file.file_name().unwrap_or(file.as_os_str()).display()))
        }
    }

    /// One that shows a file's text, with a span of it marked.
    pub(crate) fn at_span(file: &Path, source: &str, span: Range<usize>, message: &str) -> Self {
        let position = Position::of(source.as_bytes(), span.start);
        let snippet = Snippet::source(source).path(file.to_string_lossy());
        let marked = snippet.annotation(AnnotationKind::Primary.span(span));
        let text = Renderer::plain().render(&[Level::ERROR.primary_title(message).element(marked)]);
        Self::with_source(file, position, message, text.strip_prefix("error: ").unwrap_or(&text))
    }

    /// One whose text is already laid out with its place and its source line.
    pub(crate) fn with_source(file: &Path, position: Position, message: &str, text: &str) -> Self {
        let location = Some(Location { file: file.to_owned(), position: Some(position) });
        Self { location, message: message.to_owned(), text: text.trim_end().to_owned(), shows_source: true }
    }

    pub(crate) fn from_error(error: anyhow::Error) -> Self {
        let text = format!("{error:#}");
        match error.downcast::<Self>() {
            Ok(inner) if inner.shows_source => inner,
            Ok(inner) => Self { text, ..inner },
            Err(_) => Self { location: None, message: text.clone(), text, shows_source: false },
        }
    }
}

impl Position {
    /// The place of a byte in UTF-8 text.
    pub(crate) fn of(text: &[u8], offset: usize) -> Self {
        let mut lines = text[..offset.min(text.len())].rsplit(|&byte| byte == b'\n');
        let column = String::from_utf8_lossy(lines.next().unwrap_or_default()).chars().count();
        Self { line: lines.count() as u32 + 1, column: column as u32 + 1 }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Location {
    fn from(file: &P) -> Self {
        Self { file: file.as_ref().to_owned(), position: None }
    }
}

impl Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.file.display())?;
        self.position.map_or(Ok(()), |Position { line, column }| write!(formatter, ":{line}:{column}"))
    }
}

/// Says where an error is.
pub(crate) trait Locate<T> {
    /// `location` is converted only if there is an error, since finding a line's number takes time.
    fn at(self, location: impl Into<Location>) -> anyhow::Result<T>;
}

impl<T, E: Into<anyhow::Error>> Locate<T> for Result<T, E> {
    fn at(self, location: impl Into<Location>) -> anyhow::Result<T> {
        self.map_err(|error| match error.into() {
            error if error.is::<Diagnostic>() => error.context(location.into()),
            error => Diagnostic::new(location, format!("{error:#}")).into(),
        })
    }
}
