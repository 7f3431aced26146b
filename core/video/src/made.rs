//! Images and batches made at run time.

/// Where the console keeps what a cart has made.
pub trait Made {
    /// The bytes kept under a number, if any.
    fn get(&self, number: u32) -> Option<&[u8]>;
}

/// The [`Made`] of a cart that has made nothing.
pub const NOTHING_MADE: &dyn Made = &Nothing;

struct Nothing;

impl Made for Nothing {
    fn get(&self, _: u32) -> Option<&[u8]> {
        None
    }
}
