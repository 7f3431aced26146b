//! Takes little-endian fields off the front of untrusted bytes.

use crate::Error;

pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    /// What the bytes are, for messages.
    subject: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(subject: &'static str, bytes: &'a [u8]) -> Self {
        Self { rest: bytes, subject }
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

    pub fn name(&mut self) -> Result<&'a str, Error> {
        let [length] = self.array()?;
        str::from_utf8(self.bytes(length.into())?).map_err(|_| self.damaged("has a name that is not UTF-8"))
    }
}
