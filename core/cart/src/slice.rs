//! Named rectangles of a sprite, such as a hit box or a panel with a nine-slice border.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One rectangle, which may change from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    /// It may be the same as another's.
    pub name: String,
    /// By the frame, from 0, at which each takes over.
    pub keys: BTreeMap<u32, SliceKey>,
}

/// A [`Slice`] in some of the frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SliceKey {
    /// Left, top, width and height in the frame. With no width or no height, the slice is hidden.
    pub bounds: [i32; 4],
    /// The widths of a nine-slice's edges: left, top, right and bottom.
    pub border: Option<[i32; 4]>,
    /// From the slice's top left.
    pub pivot: Option<[i32; 2]>,
}

impl Slice {
    /// What it is in a frame, counted from 0, unless it is hidden there.
    pub fn in_frame(&self, frame: u32) -> Option<&SliceKey> {
        self.keys.range(..=frame).next_back().map(|(_, key)| key).filter(|key| key.bounds[2] > 0 && key.bounds[3] > 0)
    }
}
