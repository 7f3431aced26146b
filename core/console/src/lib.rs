//! The Everett fantasy console as one deterministic value.
