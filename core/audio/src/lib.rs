//! Everett's sound output.
