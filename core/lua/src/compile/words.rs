//! A source's tokens, for tools that ask what it mentions.

use std::iter::Peekable;

use super::lexer::Lexer;
use super::token::Token;
use super::tree::Literal;

/// A token of Lua.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word<'s> {
    /// The name of a variable, a field or a label.
    Name(&'s [u8]),
    /// A string's value, with its escapes read.
    String(Vec<u8>),
    /// A keyword, a symbol or a number, as it is spelt.
    Other(&'s [u8]),
}

/// The tokens up to the end of the source, or up to the first that is malformed.
pub fn words(source: &[u8]) -> impl Iterator<Item = Word<'_>> {
    let mut lexer = Lexer::new(source);
    std::iter::from_fn(move || {
        let lexeme = lexer.next_lexeme().ok()?;
        match (lexeme.token, lexeme.value) {
            (Token::Eof, _) => None,
            (Token::Name, _) => Some(Word::Name(&source[lexeme.span])),
            (_, Literal::String(value)) => Some(Word::String(value.to_vec())),
            _ => Some(Word::Other(&source[lexeme.span])),
        }
    })
}

/// After the name of a function such as `require`, its argument, if that is just one string.
pub fn literal_argument<'s>(words: &mut Peekable<impl Iterator<Item = Word<'s>>>) -> Option<Vec<u8>> {
    let has_brackets = words.next_if_eq(&Word::Other(b"(")).is_some();
    match words.next_if(|word| matches!(word, Word::String(_)))? {
        Word::String(argument) if !has_brackets || words.peek() == Some(&Word::Other(b")")) => Some(argument),
        _ => None,
    }
}
