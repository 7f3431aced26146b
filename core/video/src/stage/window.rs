//! A rectangle of the screen through which a record is seen.

use bytemuck::{Pod, Zeroable};

use crate::placement::Bounds;
use crate::view::Mapping;

/// Makes a record land on a small plane of its own, and shows that plane in a rectangle of the screen.
/// `shaders/src/sprite.vert` reads these 48 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Window {
    pub(crate) mapping: Mapping,
    /// The plane's width and height. Nothing shows outside it.
    pub(crate) size: [i32; 2],
    /// If the mapping is only an offset, this is within the record's bounds.
    pub(crate) screen: Bounds,
}

const _: () = assert!(size_of::<Window>() == 48);

impl Window {
    /// A box round the pixels of the plane that a part of the window shows, if it shows any.
    #[inline(always)]
    pub(crate) fn shown_by(&self, part: Bounds) -> Option<Bounds> {
        self.mapping.reach(part).within(Bounds::of_size(self.size))
    }
}
