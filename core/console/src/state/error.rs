//! Why a state was refused.

/// Why a state was not written or loaded. The messages are for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum StateError {
    #[error("a state needs {expected} bytes, and there is room for {actual}")]
    NoRoom { expected: usize, actual: usize },
    #[error("this is not an Everett state")]
    NotAState,
    #[error("the state has format version {0}, which needs a newer Everett")]
    NewerVersion(u32),
    #[error("the state is truncated: it has {actual} bytes and needs {expected}")]
    Truncated { expected: usize, actual: usize },
    #[error("the state is damaged")]
    Damaged,
    #[error("the state is from another cart, or another build of this one")]
    OtherCart,
    #[error("the state is from an unreleased build of Everett; cart-tool can replay it, and recover its save")]
    OtherProgram,
}
