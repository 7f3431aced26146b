//! The counters and latches that belong to no world.

use bytemuck::{Pod, Zeroable};

use crate::shared::flag::Flag;
use crate::shared::input::{Buttons, Controls, PADS, Rumble};

/// The console's small state. A loaded one may hold any bits, so no field is trusted as an index or kept from overflow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Registers {
    /// Frames finished since power-on.
    pub frames: u64,
    /// As they were when this frame began.
    pub controls: Controls,
    /// Presses that no world has been told of yet.
    pub unclaimed: Buttons,
    pub motors: [Motors; PADS],
    /// The ticks that this frame has had.
    pub ticks: u32,
    /// Whether a frame has begun and not finished.
    pub in_frame: Flag,
    /// Whether the world that this frame runs has just started or resumed.
    pub world_changed: Flag,
    /// Whether a frame has passed since the outermost world ended.
    pub shows_result: Flag,
    /// Whether the outermost world ended in the very first frame, with no result.
    pub ended_at_once: Flag,
}

/// A pad's rumble.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Motors {
    pub strength: Rumble,
    pub frames_left: u32,
}
