//! The state that a play was loaded from.
//!
//! A state loads whatever its journal holds, so the input before it cannot be trusted. The journal may have filled up,
//! or a fault that the play depended on may have been mended since. Rewinding past the state would then land in a play
//! that never happened.

use everett_console::{Console, Status};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::checkpoints::Checkpoint;

/// What is known of the input before the state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Past {
    /// It is all there, and has not been played yet.
    Unchecked,
    /// It is being played, for a rewind to this frame.
    Checking { target: u64 },
    /// Some of it is missing, or it leads elsewhere.
    Unknown,
}

#[derive(Clone)]
pub struct Origin {
    pub state: Checkpoint,
    /// The frames that had finished.
    pub frame: u64,
    /// One more, if the state is from the middle of a frame.
    pub frames_begun: u64,
    pub past: Past,
    pub has_failed: bool,
    fingerprint: u64,
}

impl Origin {
    pub fn new(console: &Console, frames_begun: u64, has_all_input: bool) -> Self {
        let (frame, past) = (console.frame_count(), if has_all_input { Past::Unchecked } else { Past::Unknown });
        let fingerprint = fingerprint(console, frames_begun == frame);
        let has_failed = matches!(console.status(), Status::Failed(_));
        Self { state: Checkpoint::of(console), frame, frames_begun, past, has_failed, fingerprint }
    }

    pub fn is_same_as(&self, other: &Origin) -> bool {
        (self.frames_begun, self.fingerprint) == (other.frames_begun, other.fingerprint)
    }

    /// Whether a console that has played the input from power-on has arrived here.
    pub fn is_reached_by(&self, console: &Console) -> bool {
        console.frame_count() == self.frame && fingerprint(console, self.frames_begun == self.frame) == self.fingerprint
    }
}

/// The last finished picture, and the save unless a frame in progress may have changed it. Comparing whole states would
/// be too strict, since a later release may leave other garbage in the heap.
fn fingerprint(console: &Console, with_save: bool) -> u64 {
    let frame = console.cart_frame();
    let save = if with_save { xxh3_64(console.save_ram()) } else { 0 };
    xxh3_64_with_seed(bytemuck::cast_slice(frame.sprites), save ^ u64::from(frame.background))
}
