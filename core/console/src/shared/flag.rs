//! Booleans that are copied into and out of states.

use bytemuck::{Pod, Zeroable};

/// A boolean for which any bits are valid.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Flag(u8);

impl Flag {
    pub fn get(self) -> bool {
        self.0 != 0
    }

    pub fn set(&mut self, on: bool) {
        self.0 = on.into();
    }
}
