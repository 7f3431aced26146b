//! Everett's cartridge format.
