//! The compiler: Lua 5.4 source to [`bytecode`](crate::bytecode).
//!
//! It makes two passes, because whether a variable lives in a cell depends on code that follows its first use. The
//! parser builds a tree, resolving names and folding constants as it goes, and the generator walks that tree. Both
//! recurse only where the source nests, so [`MAX_NESTING`] bounds the host's stack.

mod error;
mod fold;
mod generator;
mod lexer;
mod listing;
mod parser;
#[cfg(test)]
mod tests;
mod token;
mod tree;
mod words;

pub use error::{CompileError, code_on_line, excerpt};
pub use words::{Word, literal_argument, words};

use crate::bytecode::{FIRST_REGISTER, Function, MAX_FRAME};

/// How deep statements and expressions may nest, counted together. It also bounds the targets of one assignment.
pub const MAX_NESTING: usize = 200;
/// The most local variables in scope at once in one function. A numeric `for` has three hidden ones, a generic four.
pub const MAX_LOCALS: usize = 200;
/// The most variables of enclosing functions that one function may use.
pub const MAX_UPVALUES: usize = 255;
/// The most locals and intermediate values that one function may hold at once.
pub const MAX_REGISTERS: usize = MAX_FRAME - FIRST_REGISTER as usize;

/// Compiles a chunk. The source need not be UTF-8.
pub fn compile(source: &[u8]) -> Result<Function, CompileError> {
    compile_counting(source, &mut Counts::default())
}

/// What the compiler has read, which sets its price.
#[derive(Default)]
pub(crate) struct Counts {
    pub tokens: usize,
    /// Those of strings and comments that need no close look.
    pub skipped_bytes: usize,
}

/// [`compile`], which also counts, up to any error.
pub(crate) fn compile_counting(source: &[u8], counts: &mut Counts) -> Result<Function, CompileError> {
    let chunk = parser::parse(source, counts)?;
    generator::generate(&chunk).map_err(|generator::OutOfRegisters { line }| CompileError {
        message: "function or expression needs too many registers".into(),
        line,
        span: code_on_line(source, line).unwrap_or_default(),
    })
}

/// Drops what may precede the Lua in a file: a UTF-8 byte order mark and a `#` line. Line numbers stay as they were.
pub fn strip_preamble(file: &[u8]) -> &[u8] {
    let file = file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file);
    if file.starts_with(b"#") { &file[lexer::line_end(file, 0)..] } else { file }
}
