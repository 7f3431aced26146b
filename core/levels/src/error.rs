//! Why a question has no answer.

use everett_console::CodeError;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The cart cannot be put in a console.
    #[error("{0}")]
    Invalid(String),
    /// The cart has no levels.
    #[error("the cart has no levels: it does not call series.declare in its first frame")]
    NoSeries,
    /// The cart has no such version, level, parameter or choice, or some Lua text does not compile. The message says
    /// what is valid.
    #[error("{0}")]
    Refused(String),
    /// The cart or the bot raised an error; this is the report, with its traceback.
    #[error("{0}")]
    Failed(String),
    /// A version or a number can have no code.
    #[error(transparent)]
    Code(#[from] CodeError),
}
