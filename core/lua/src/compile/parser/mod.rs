//! A recursive-descent parser. It finds errors in the order that stock Lua does, so it reports the same one.

mod expression;
mod scope;
mod statement;

use std::mem;
use std::ops::Range;

use super::Counts;
use super::lexer::{Lexeme, Lexer};
use super::token::Token;
use super::tree::{Chunk, ENVIRONMENT_NAME, FunctionBody, Literal};
use super::{CompileError, MAX_NESTING};
use scope::Scopes;

/// The error is boxed to keep the frames of the recursion small.
type Result<T> = std::result::Result<T, Box<CompileError>>;

pub fn parse(source: &[u8], counts: &mut Counts) -> std::result::Result<Chunk, CompileError> {
    let mut lexer = Lexer::new(source);
    let current = lexer.next_lexeme()?;
    let scopes = Scopes::new(ENVIRONMENT_NAME);
    let mut parser =
        Parser { source, lexer, current, ahead: None, last_line: 1, last_end: 0, depth: 0, tokens: 0, scopes };
    let main = parser.main_function();
    *counts = Counts { tokens: parser.tokens, skipped_bytes: parser.lexer.skipped };
    Ok(parser.scopes.into_chunk(main.map_err(|error| *error)?))
}

struct Parser<'s> {
    source: &'s [u8],
    lexer: Lexer<'s>,
    current: Lexeme,
    ahead: Option<Lexeme>,
    /// The line of the token before `current`.
    last_line: u32,
    /// Where that token ends.
    last_end: usize,
    depth: usize,
    /// How many tokens have been passed.
    tokens: usize,
    scopes: Scopes<'s>,
}

impl<'s> Parser<'s> {
    fn main_function(&mut self) -> Result<FunctionBody> {
        self.enter_function(0);
        self.scopes.allow_varargs();
        let block = self.statements()?;
        self.check(Token::Eof)?;
        self.leave_function(Vec::new(), block, 0)
    }

    fn token(&self) -> Token {
        self.current.token
    }

    fn line(&self) -> u32 {
        self.lexer.line
    }

    /// Moves past the current token, and gives its value.
    fn advance(&mut self) -> Result<Literal> {
        self.tokens += 1;
        self.last_line = self.line();
        self.last_end = self.current.span.end;
        let next = self.ahead.take().map_or_else(|| self.lexer.next_lexeme(), Ok)?;
        Ok(mem::replace(&mut self.current, next).value)
    }

    /// The token after the current one. At most one call between advances.
    fn peek(&mut self) -> Result<Token> {
        Ok(self.ahead.insert(self.lexer.next_lexeme()?).token)
    }

    fn accept(&mut self, token: Token) -> Result<bool> {
        let found = self.token() == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn check(&self, token: Token) -> Result<()> {
        if self.token() == token { Ok(()) } else { Err(self.error_near(&format!("{} expected", token.describe()))) }
    }

    fn expect(&mut self, token: Token) -> Result<()> {
        self.check(token)?;
        self.advance().map(drop)
    }

    /// Expects the token that closes the `opener` on `line`.
    fn expect_closing(&mut self, token: Token, opener: Token, line: u32) -> Result<()> {
        if self.token() == token || line == self.line() {
            return self.expect(token);
        }
        Err(self.error_near(&format!("{} expected (to close {} at line {line})", token.describe(), opener.describe())))
    }

    fn name(&mut self) -> Result<&'s [u8]> {
        let name = &self.source[self.current.span.clone()];
        self.expect(Token::Name)?;
        Ok(name)
    }

    /// Goes one level deeper into `what`. The caller takes one off `depth` when it is done.
    fn descend(&mut self, what: &str) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.error_near(&format!("too many nested {what} (limit is {MAX_NESTING} levels)")));
        }
        Ok(())
    }

    /// From `start` to the end of the last token read.
    fn span_from(&self, start: usize) -> Range<usize> {
        start..self.last_end
    }

    fn error_near(&self, problem: &str) -> Box<CompileError> {
        // The end of the file is best shown where the code stops, not after the blank lines that follow.
        let span = if self.token() == Token::Eof { self.span_from(self.last_end) } else { self.current.span.clone() };
        self.error(format!("{problem} near {}", self.current.describe(self.source)), span)
    }

    fn error(&self, message: String, span: Range<usize>) -> Box<CompileError> {
        Box::new(CompileError { message, line: self.line(), span })
    }
}
