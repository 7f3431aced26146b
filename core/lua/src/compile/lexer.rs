//! Splits source into tokens.

use std::ops::Range;

use super::CompileError;
use super::token::Token;
use super::tree::Literal;
use crate::numeral::{self, is_space};

type Result<T> = std::result::Result<T, CompileError>;

/// A token and where it is.
pub struct Lexeme {
    pub token: Token,
    pub span: Range<usize>,
    /// The value of a number or a string; nil otherwise.
    pub value: Literal,
}

impl Lexeme {
    /// What an error message says after "near".
    pub fn describe(&self, source: &[u8]) -> String {
        let text = &source[self.span.clone()];
        match (&self.value, self.token) {
            // Stock Lua quotes a string by its value, between the delimiters that the source used.
            (Literal::String(value), _) => {
                let delimiter = if text[0] == b'[' { equal_signs(&text[1..]) + 2 } else { 1 };
                quote(&[&text[..delimiter], value, &text[text.len() - delimiter..]].concat())
            }
            (_, Token::Name | Token::Number) => quote(text),
            (_, token) => token.describe(),
        }
    }
}

/// Like stock Lua's messages, this stops at a zero byte.
pub fn quote(text: &[u8]) -> String {
    let text = &text[..memchr::memchr(0, text).unwrap_or(text.len())];
    format!("'{}'", String::from_utf8_lossy(text))
}

/// Where the line that holds `position` ends.
pub fn line_end(source: &[u8], position: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &source[position..]).map_or(source.len(), |offset| position + offset)
}

/// The length of the line break that `text` starts with, if it does.
pub fn line_break_length(text: &[u8]) -> Option<usize> {
    match text {
        [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

fn equal_signs(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == b'=').count()
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub struct Lexer<'s> {
    source: &'s [u8],
    position: usize,
    /// Where the token or comment being read starts.
    start: usize,
    /// The line on which the latest token ends.
    pub line: u32,
    /// The bytes of strings and comments that have been passed over in runs.
    pub skipped: usize,
}

impl<'s> Lexer<'s> {
    pub fn new(source: &'s [u8]) -> Self {
        Lexer { source, position: 0, start: 0, line: 1, skipped: 0 }
    }

    pub fn next_lexeme(&mut self) -> Result<Lexeme> {
        self.skip_space_and_comments()?;
        let (token, value) = match *self.rest() {
            [] => (Token::Eof, Literal::Nil),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Token::Number, self.number()?),
            [quote @ (b'"' | b'\''), ..] => (Token::String, Literal::String(self.short_string(quote)?.into())),
            [b'[', b'[' | b'=', ..] => (Token::String, Literal::String(self.long_string()?.into())),
            [byte, ..] if is_word_byte(byte) => (self.word(), Literal::Nil),
            [byte, ..] => (self.symbol(byte), Literal::Nil),
        };
        Ok(Lexeme { token, span: self.start..self.position, value })
    }

    fn rest(&self) -> &'s [u8] {
        &self.source[self.position..]
    }

    fn text(&self) -> &'s [u8] {
        &self.source[self.start..self.position]
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.rest().first().copied().filter(|&byte| wanted(byte))?;
        self.position += 1;
        Some(byte)
    }

    fn take(&mut self, wanted: u8) -> bool {
        self.take_if(|byte| byte == wanted).is_some()
    }

    fn take_digit(&mut self, radix: u32) -> Option<u32> {
        let digit = char::from(*self.rest().first()?).to_digit(radix)?;
        self.position += 1;
        Some(digit)
    }

    /// The bytes up to a line break or one of these.
    fn take_run(&mut self, [first, second]: [u8; 2]) -> &'s [u8] {
        let ends = |&byte: &u8| (byte == first) | (byte == second) | (byte == b'\n') | (byte == b'\r');
        // The compiler tests a whole block at once.
        let blocks = self.rest().as_chunks::<16>().0.iter();
        let passed =
            16 * blocks.take_while(|block| !block.iter().fold(false, |found, byte| found | ends(byte))).count();
        let run = &self.rest()[..passed + self.rest()[passed..].iter().take_while(|byte| !ends(byte)).count()];
        (self.position, self.skipped) = (self.position + run.len(), self.skipped + run.len());
        run
    }

    fn take_line_break(&mut self) -> bool {
        let Some(length) = line_break_length(self.rest()) else { return false };
        self.position += length;
        self.line = self.line.saturating_add(1);
        true
    }

    fn error(&self, problem: &str, near: &str) -> CompileError {
        CompileError { message: format!("{problem} near {near}"), line: self.line, span: self.start..self.position }
    }

    fn skip_space(&mut self) {
        while self.take_line_break() || self.take_if(is_space).is_some() {}
    }

    fn skip_space_and_comments(&mut self) -> Result<()> {
        loop {
            self.skip_space();
            self.start = self.position;
            if !self.rest().starts_with(b"--") {
                return Ok(());
            }
            self.position += 2;
            match self.opening_long_bracket() {
                Some(level) => drop(self.long_text(level, "comment")?),
                None => _ = self.take_run([b'\n'; 2]),
            }
        }
    }

    fn word(&mut self) -> Token {
        while self.take_if(is_word_byte).is_some() {}
        Token::spelt(self.text()).unwrap_or(Token::Name)
    }

    fn symbol(&mut self, first: u8) -> Token {
        let longest = (1..=3).rev().find_map(|length| Some((Token::spelt(self.rest().get(..length)?)?, length)));
        let (token, length) = longest.unwrap_or((Token::Stray(first), 1));
        self.position += length;
        token
    }

    fn number(&mut self) -> Result<Literal> {
        self.take(b'.');
        let is_hex = matches!(self.rest(), [b'0', b'x' | b'X', ..]);
        let exponent = if is_hex { b'p' } else { b'e' };
        self.position += if is_hex { 2 } else { 0 };
        loop {
            if self.take_if(|byte| byte.to_ascii_lowercase() == exponent).is_some() {
                self.take_if(|byte| matches!(byte, b'+' | b'-'));
            } else if self.take_if(|byte| byte.is_ascii_hexdigit() || byte == b'.').is_none() {
                break;
            }
        }
        // A letter that touches the numeral spoils it.
        self.take_if(is_word_byte);
        let number = numeral::parse(self.text());
        number.map(Literal::Number).ok_or_else(|| self.error("malformed number", &quote(self.text())))
    }

    /// Reads as much of `[==[` as there is, and gives its level if it is whole.
    fn opening_long_bracket(&mut self) -> Option<usize> {
        if !self.take(b'[') {
            return None;
        }
        let level = equal_signs(self.rest());
        self.position += level;
        self.take(b'[').then_some(level)
    }

    fn long_string(&mut self) -> Result<Vec<u8>> {
        match self.opening_long_bracket() {
            Some(level) => self.long_text(level, "string"),
            None => Err(self.error("invalid long string delimiter", &quote(self.text()))),
        }
    }

    fn long_text(&mut self, level: usize, what: &str) -> Result<Vec<u8>> {
        let first_line = self.line;
        let mut text = Vec::new();
        self.take_line_break();
        loop {
            text.extend_from_slice(self.take_run([b']'; 2]));
            match self.rest() {
                [] => {
                    return Err(self.error(&format!("unfinished long {what} (starting at line {first_line})"), "<eof>"));
                }
                [b']', after @ ..] if equal_signs(after) == level && after.get(level) == Some(&b']') => {
                    self.position += level + 2;
                    return Ok(text);
                }
                _ if self.take_line_break() => text.push(b'\n'),
                [byte, ..] => {
                    text.push(*byte);
                    self.position += 1;
                }
            }
        }
    }

    fn short_string(&mut self, delimiter: u8) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        self.position += 1;
        loop {
            text.extend_from_slice(self.take_run([delimiter, b'\\']));
            match self.take_if(|byte| !matches!(byte, b'\n' | b'\r')) {
                None if self.rest().is_empty() => return Err(self.error("unfinished string", "<eof>")),
                None => return Err(self.error("unfinished string", &quote(&[&[delimiter], &text[..]].concat()))),
                Some(byte) if byte == delimiter => return Ok(text),
                Some(_) => {
                    let backslash = self.position - 1;
                    if let Err(problem) = self.escape(&mut text) {
                        // The message ends with the byte that the escape stopped at.
                        self.take_if(|_| true);
                        self.start = backslash;
                        return Err(self.error(problem, &quote(&[&[delimiter], &text[..], self.text()].concat())));
                    }
                }
            }
        }
    }

    /// Reads what follows a backslash.
    fn escape(&mut self, text: &mut Vec<u8>) -> std::result::Result<(), &'static str> {
        const NOT_HEX: &str = "hexadecimal digit expected";
        if self.take_line_break() {
            text.push(b'\n');
        } else if self.take(b'z') {
            self.skip_space();
        } else if self.take(b'x') {
            let high = self.take_digit(16).ok_or(NOT_HEX)?;
            text.push((high << 4 | self.take_digit(16).ok_or(NOT_HEX)?) as u8);
        } else if self.take(b'u') {
            self.take(b'{').then_some(()).ok_or("missing '{'")?;
            let mut code = self.take_digit(16).ok_or(NOT_HEX)?;
            while let Some(digit) = self.take_digit(16) {
                if code >> 27 != 0 {
                    self.position -= 1;
                    return Err("UTF-8 value too large");
                }
                code = code << 4 | digit;
            }
            self.take(b'}').then_some(()).ok_or("missing '}'")?;
            push_utf8(text, code);
        } else if let Some(first) = self.take_digit(10) {
            let code = (0..2).map_while(|_| self.take_digit(10)).fold(first, |code, digit| code * 10 + digit);
            text.push(u8::try_from(code).map_err(|_| "decimal escape too large")?);
        } else if let Some(&letter) = self.rest().first() {
            text.push(match letter {
                b'a' => 0x07,
                b'b' => 0x08,
                b'f' => 0x0C,
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                b'v' => 0x0B,
                b'\\' | b'"' | b'\'' => letter,
                _ => return Err("invalid escape sequence"),
            });
            self.position += 1;
        }
        Ok(())
    }
}

/// Lua's UTF-8 is the original one, which has surrogates and reaches 2^31 in six bytes, so `char` cannot do this.
fn push_utf8(text: &mut Vec<u8>, code: u32) {
    if code < 0x80 {
        return text.push(code as u8);
    }
    let continuations = (code.ilog2() - 1) / 5;
    text.push(!(0x7F >> continuations) | (code >> (6 * continuations)) as u8);
    text.extend((0..continuations).rev().map(|index| 0x80 | (code >> (6 * index)) as u8 & 0x3F));
}
