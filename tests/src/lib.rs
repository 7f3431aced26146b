//! End-to-end tests of Everett.
