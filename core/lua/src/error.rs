//! Errors on their way to a `pcall`, and faults on their way to the host.

use crate::Value;

/// The result of anything that can raise a Lua error.
pub type Result<T> = std::result::Result<T, Error>;

/// A Lua error that is being raised. It is boxed so that results stay small on the paths that succeed.
#[derive(Debug)]
pub struct Error(pub(crate) Box<Raised>);

#[derive(Debug)]
pub(crate) enum Raised {
    /// Blamed on the running Lua function, or on the one that called the running native.
    Library(Vec<u8>),
    /// Blamed on the running Lua function, and on nothing if a native is running.
    Operation(Vec<u8>),
    Value(Value),
    /// Not to be shown to a message handler again.
    Handled(Value),
    /// Never caught.
    Fatal(String),
    /// Never caught.
    OutOfMemory,
}

impl Error {
    /// An error with a message, to which the position of the calling Lua code is added.
    #[cold]
    pub fn new(message: impl Into<Vec<u8>>) -> Error {
        Raised::Library(message.into()).into()
    }

    /// An error with any value, raised as it is.
    #[cold]
    pub fn value(value: Value) -> Error {
        Raised::Value(value).into()
    }

    /// An error that nothing can catch.
    #[cold]
    pub fn fatal(message: impl Into<String>) -> Error {
        Raised::Fatal(message.into()).into()
    }

    #[cold]
    pub(crate) fn operation(message: impl Into<Vec<u8>>) -> Error {
        Raised::Operation(message.into()).into()
    }

    /// Something that only a heap which the VM did not write can bring about.
    #[cold]
    pub fn corrupt() -> Error {
        Error::fatal("the saved state is corrupt")
    }
}

impl From<Raised> for Error {
    #[cold]
    fn from(raised: Raised) -> Error {
        Error(Box::new(raised))
    }
}

/// A line of source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The chunk's name, as messages show it.
    pub file: String,
    /// From 1.
    pub line: u32,
}

/// An error that nothing caught. The process that raised it cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}\n{traceback}")]
pub struct Fault {
    /// What went wrong. It usually starts with `file:line:`.
    pub message: String,
    /// The innermost line of Lua that was running.
    pub place: Option<Place>,
    /// The calls in progress, as `debug.traceback` lists them.
    pub traceback: String,
}
