//! Why a cart was refused.

use crate::FORMAT_VERSION;

/// Why a file could not be read as a cart, or a cart could not be written. The messages are for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The file does not start with [`MAGIC`](crate::MAGIC).
    #[error("this is not an Everett cart")]
    NotACart,
    /// The file is a PNG with none of our chunks.
    #[error("this picture has no cart in it. Websites, chat apps and editors often strip it: get the original file")]
    OnlyAPicture,
    /// The file is a PNG that ends before its last chunk.
    #[error("the picture is truncated or damaged")]
    TruncatedPicture,
    /// The file ends early, as after an interrupted download.
    #[error("the cart is truncated: it has {actual} bytes and needs {expected}")]
    Truncated {
        /// The length that the header gives, or that of a header.
        expected: usize,
        /// The length of the file.
        actual: usize,
    },
    /// The file is not as a writer left it.
    #[error("the cart is damaged: {0}")]
    Damaged(String),
    /// The file has this format version, which is above [`FORMAT_VERSION`].
    #[error("the cart needs a newer Everett: its format is version {0}, and this one reads up to {FORMAT_VERSION}")]
    NewerVersion(u32),
    /// The game cannot be played without a section that this release does not know.
    #[error("the cart needs a newer Everett: this one cannot read its {0} section")]
    NewerSection(String),
    /// The game binds a native, or uses a field, that this release's console does not have.
    #[error("this core is too old for the cart, which needs {0:?}: update Everett")]
    NewerNative(String),
    /// One of the [`limits`](crate::limits) was passed.
    #[error("the cart is too large: it has at least {actual} {what}, and the limit is {limit}")]
    TooLarge {
        /// What was counted, in the plural.
        what: &'static str,
        /// The count when the reader stopped.
        actual: usize,
        /// The highest count allowed.
        limit: usize,
    },
    /// The contents break a rule of the format.
    #[error("the cart is invalid: {0}")]
    Invalid(String),
}

/// Passes `actual` through if it is within `limit`.
pub(crate) fn at_most(limit: usize, what: &'static str, actual: usize) -> Result<usize, Error> {
    if actual > limit { Err(Error::TooLarge { what, actual, limit }) } else { Ok(actual) }
}
