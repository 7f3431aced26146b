//! What the code editor knows of its languages: colours, indentation, and Lua's completions and help.
//!
//! The compiler's lexer stops at the first fault and drops comments, so text that is being typed needs this looser one.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use everett_library::api::{self, Member};

use super::text::{Selection, Text, is_word};

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];
const CLOSERS: [&str; 6] = ["end", "else", "elseif", "until", "}", ")"];
const OPENERS: [&str; 8] = ["function", "do", "then", "else", "repeat", "{", "(", "["];

static API: LazyLock<Vec<Member>> = LazyLock::new(api::members);

/// What a file is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Code.
    Lua,
    /// Settings.
    Toml,
    /// A tune.
    Mml,
    /// Anything else.
    Plain,
}

/// How a token is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Kind {
    Plain,
    Sign,
    Keyword,
    Call,
    Number,
    String,
    Comment,
}

/// A long string or comment that goes on into the next line, with the number of `=` in its brackets.
pub type Open = Option<(Kind, usize)>;

impl Language {
    /// By a file's extension.
    pub fn of(path: &str) -> Self {
        match crate::paths::extension(path).as_str() {
            "lua" => Self::Lua,
            "toml" => Self::Toml,
            "mml" => Self::Mml,
            _ => Self::Plain,
        }
    }

    /// What starts a comment.
    pub fn comment_mark(self) -> &'static str {
        match self {
            Self::Lua => "--",
            Self::Mml => ";",
            Self::Toml | Self::Plain => "#",
        }
    }

    /// Cuts a line into tokens that cover it.
    pub fn tokens<'a>(self, line: &'a str, open: &mut Open) -> Vec<(Kind, &'a str)> {
        let (mut tokens, mut rest) = (Vec::new(), line);
        while !rest.is_empty() {
            let (kind, length) = self.token(rest, open, rest.len() == line.len());
            tokens.push((kind, &rest[..length]));
            rest = &rest[length..];
        }
        tokens
    }

    fn token(self, text: &str, open: &mut Open, is_first: bool) -> (Kind, usize) {
        let run = |is_in: fn(char) -> bool| text.len() - text.trim_start_matches(is_in).len();
        let first = text.chars().next().expect("the line has not ended");
        if self == Self::Lua && open.is_none() {
            let (kind, rest) = text.strip_prefix("--").map_or((Kind::String, text), |rest| (Kind::Comment, rest));
            let level = rest
                .strip_prefix('[')
                .and_then(|rest| rest.find(|sign| sign != '=').filter(|&at| rest[at..].starts_with('[')));
            *open = level.map(|level| (kind, level));
        }
        if let Some((kind, level)) = *open {
            let end = text.find(&format!("]{}]", "=".repeat(level)));
            *open = open.filter(|_| end.is_none());
            return (kind, end.map_or(text.len(), |end| end + level + 2));
        }
        match (self, first) {
            (Self::Plain, _) => (Kind::Plain, text.len()),
            _ if text.starts_with(self.comment_mark()) || self == Self::Mml && text.starts_with("//") => {
                (Kind::Comment, text.len())
            }
            _ if first.is_whitespace() => (Kind::Plain, run(char::is_whitespace)),
            (Self::Mml, _) if is_first && text[run(is_word)..].starts_with(':') => (Kind::Call, run(is_word) + 1),
            (Self::Mml, '@') => (Kind::String, text.len() - text[1..].trim_start_matches(char::is_alphabetic).len()),
            (Self::Mml, '0'..='9') => (Kind::Number, run(|it| it.is_ascii_digit())),
            (Self::Mml, 'a'..='g' | '+' | '#' | '-') => (Kind::Plain, 1),
            (Self::Mml, 'l' | 'o' | 'k' | 't' | 'v' | 'q' | '$') => (Kind::Keyword, 1),
            (Self::Toml, '[') if is_first => (Kind::Call, text.find(']').map_or(text.len(), |end| end + 1)),
            (Self::Lua | Self::Toml, '"' | '\'') => {
                let mut is_escaped = false;
                let is_end = |sign| {
                    let is_end = sign == first && !is_escaped;
                    is_escaped = sign == '\\' && !is_escaped;
                    is_end
                };
                (Kind::String, text[1..].find(is_end).map_or(text.len(), |end| end + 2))
            }
            (_, '0'..='9') => (Kind::Number, run(|it| is_word(it) || it == '.')),
            (Self::Lua | Self::Toml, _) if is_word(first) => match text.split_at(run(is_word)) {
                (word @ ("true" | "false" | "nil"), _) => (Kind::Number, word.len()),
                (word, _) if self == Self::Lua && KEYWORDS.contains(&word) => (Kind::Keyword, word.len()),
                (word, rest) => (if rest.starts_with('(') { Kind::Call } else { Kind::Plain }, word.len()),
            },
            _ => (Kind::Sign, first.len_utf8()),
        }
    }

    /// What is open at the start of each line.
    pub fn line_states(self, text: &Text) -> Vec<Open> {
        let mut open = None;
        let state = |line| {
            let (line, before) = (&text.as_str()[text.line(line)], open);
            if before.is_some() || line.contains("[[") || line.contains("[=") {
                self.tokens(line, &mut open);
            }
            before
        };
        (0..text.line_count()).map(state).collect()
    }
}

/// The words and signs of a line of Lua.
fn code(line: &str) -> Vec<&str> {
    let tokens = Language::Lua.tokens(line, &mut None).into_iter();
    tokens.filter(|&(kind, text)| kind != Kind::Comment && !text.trim().is_empty()).map(|(_, text)| text).collect()
}

fn opens_block(line: &str) -> bool {
    let depth = code(line).iter().fold(0u32, |depth, word| {
        depth.saturating_sub(u32::from(CLOSERS.contains(word) || *word == "]")) + u32::from(OPENERS.contains(word))
    });
    depth > 0
}

/// Starts a new line, indented as this one is, or further if this one opens a block.
pub fn new_line(text: &mut Text, selection: Selection, language: Language) -> Selection {
    let start = selection.range().start;
    let before = &text.as_str()[text.line(text.line_of(start)).start..start];
    let kept = &before[..text.indentation(text.line_of(start)).len().min(before.len())];
    let more = if language == Language::Lua && opens_block(before) { text.indent_unit() } else { "" };
    let new = format!("\n{kept}{more}");
    // Spaces that would be left alone on the old line go.
    let start = if before.trim().is_empty() { start - before.len() } else { start };
    text.insert(Selection::of(start..selection.range().end), &new)
}

/// Types some Lua. A line that comes to start with `end` or the like moves out, and back in if that becomes `ending`.
pub fn type_code(text: &mut Text, selection: Selection, typed: &str) -> Selection {
    let line = text.line_of(selection.range().start);
    let closes = |text: &Text| code(&text.as_str()[text.line(line)]).first().is_some_and(|word| CLOSERS.contains(word));
    let closed = closes(text);
    let mut selection = text.insert(selection, typed);
    let above = (0..line).rev().find(|&above| !text.as_str()[text.line(above)].trim().is_empty());
    if let Some(above) = above.filter(|_| closes(text) != closed && text.line_of(selection.head) == line) {
        let unit = text.indent_unit().len();
        let inside = text.indentation(above).len() + unit * usize::from(opens_block(&text.as_str()[text.line(above)]));
        match (closed, text.indentation(line).len()) {
            (false, depth) if depth == inside => selection = text.outdent(selection),
            (true, depth) if depth + unit == inside => selection = text.indent(selection),
            _ => {}
        }
    }
    selection
}

/// Something that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// It takes the place of what has been typed of it.
    pub text: String,
    /// What the API says of it.
    pub member: Option<&'static Member>,
}

/// The name, such as `gfx.draw`, that ends at a place.
fn dotted_name(text: &Text, end: usize) -> &str {
    let before = &text.as_str()[..end];
    let name = &before[before.trim_end_matches(|sign| is_word(sign) || sign == '.' || sign == ':').len()..];
    name.rsplit("..").next().unwrap_or(name)
}

/// What could finish the word before a place, and where that word starts. In a string, it is one of `assets`.
pub fn complete(text: &Text, place: usize, assets: &[String]) -> (Range<usize>, Vec<Completion>) {
    let line = &text.as_str()[text.line(text.line_of(place)).start..place];
    let plain = |text: &str| Completion { text: text.into(), member: None };
    match Language::Lua.tokens(line, &mut None).last() {
        Some((Kind::String, string)) if string.starts_with(['"', '\'']) && !string[1..].ends_with(['"', '\'']) => {
            let typed = &string[1..];
            let found = assets.iter().filter(|name| name.starts_with(typed) && *name != typed);
            return (place - typed.len()..place, found.map(|name| plain(name)).collect());
        }
        Some((Kind::String | Kind::Comment | Kind::Number, _)) | None => return (place..place, Vec::new()),
        _ => {}
    }
    let (start, name) = (text.word_at(place).start, dotted_name(text, place));
    let (owner, typed) = name.split_at(name.len() - (place - start));
    let mut found: Vec<Completion> = Vec::new();
    for member in API.iter() {
        let rest = match member.name.split_once(':') {
            Some((_, method)) => owner.ends_with(':').then_some(method),
            None => member.name.strip_prefix(owner),
        };
        let word = rest.and_then(|rest| rest.split('.').next()).filter(|word| word.starts_with(typed));
        if let Some(word) = word.filter(|word| found.iter().all(|other| other.text != *word)) {
            found.push(Completion { text: word.into(), member: (rest == Some(word)).then_some(member) });
        }
    }
    if !typed.is_empty() && (owner.is_empty() || found.is_empty()) {
        let words = text.as_str().match_indices(typed).filter(|&(at, _)| at != start);
        let words = words
            .map(|(at, _)| &text.as_str()[text.word_at(at)])
            .chain(KEYWORDS.into_iter().filter(|_| owner.is_empty()));
        let words = BTreeSet::from_iter(
            words.filter(|word| word.starts_with(typed) && found.iter().all(|it| it.text != *word)),
        );
        found.extend(words.into_iter().map(plain));
    }
    // A word that is whole needs no list, and Enter after it must start a line.
    if name.is_empty() || found.iter().any(|completion| completion.text == typed) {
        found.clear();
    }
    (start..place, found)
}

/// The API's member whose name is at a place.
pub fn member_at(text: &Text, place: usize) -> Option<&'static Member> {
    let name = dotted_name(text, text.word_at(place).end);
    let method = |name: &'_ str| name.split_once(':').map(|(_, method)| method.to_owned());
    API.iter().find(|member| member.name == name || method(name).is_some() && method(name) == method(member.name))
}

/// The API's function in whose brackets a place is, within its line.
pub fn call_around(text: &Text, place: usize) -> Option<&'static Member> {
    let (mut offset, mut open) = (text.line(text.line_of(place)).start, Vec::new());
    for (kind, token) in Language::Lua.tokens(&text.as_str()[offset..place], &mut None) {
        match (kind, token) {
            (Kind::Sign, "(") => open.push(offset),
            (Kind::Sign, ")") => _ = open.pop(),
            _ => {}
        }
        offset += token.len();
    }
    open.iter().rev().find_map(|&bracket| member_at(text, bracket))
}
