//! Takes little-endian fields off the front of untrusted bytes.

use crate::Error;
use crate::error::at_most;
use crate::limits::{MAX_SECTION_ITEMS, MAX_VALUE_DEPTH};

pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    /// What the bytes are, for messages.
    subject: &'static str,
    items: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(subject: &'static str, bytes: &'a [u8]) -> Self {
        Self { rest: bytes, subject, items: 0, depth: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn damaged(&self, problem: &str) -> Error {
        Error::Damaged(format!("{} {problem}", self.subject))
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.rest.split_off(..count).ok_or_else(|| self.damaged("ends early"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (field, rest) = self.rest.split_first_chunk().ok_or_else(|| self.damaged("ends early"))?;
        self.rest = rest;
        Ok(*field)
    }

    pub fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    /// A 32-bit count or size.
    pub fn length(&mut self) -> Result<usize, Error> {
        self.u32().map(|length| length as usize)
    }

    /// The length of a list. Lengths add up to a limit, because an item takes more memory than it takes bytes.
    pub fn item_count(&mut self) -> Result<usize, Error> {
        let count = self.length()?;
        self.items = at_most(MAX_SECTION_ITEMS, "items in one section", self.items.saturating_add(count))?;
        Ok(count)
    }

    /// Reads a value that may hold others, without letting the file decide how deep the stack goes.
    pub fn nested_value<T>(&mut self, take: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.depth = at_most(MAX_VALUE_DEPTH, "levels in a property", self.depth + 1)?;
        let value = take(self);
        self.depth -= 1;
        value
    }

    pub fn name(&mut self) -> Result<&'a str, Error> {
        let [length] = self.array()?;
        str::from_utf8(self.bytes(length.into())?).map_err(|_| self.damaged("has a name that is not UTF-8"))
    }
}
