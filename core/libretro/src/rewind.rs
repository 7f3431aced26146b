//! Notices when RetroArch's rewind buffer is too small for a state.
//!
//! RetroArch saves each frame's state into one of two blocks in turn, and keeps the differences in its buffer. If a
//! state is larger than the buffer it keeps nothing and stops taking turns. One block then holds the state of long ago,
//! usually power-on, and that is what the rewind key loads. libretro tells a core neither the buffer's size nor that a
//! load is a rewind, so the blocks' addresses are the only sign.

/// The saves in a row at one address that show that the turns have stopped.
const STUCK_SAVES: u32 = 3;
/// Enough of a state to have its checksums.
const HEADER_BYTES: usize = 48;
const HISTORY_BYTES: usize = 64 << 20;

/// A state, and where the frontend keeps it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Block {
    address: usize,
    header: Option<[u8; HEADER_BYTES]>,
}

impl Block {
    fn of(state: &[u8]) -> Self {
        Self { address: state.as_ptr().addr(), header: state.first_chunk().copied() }
    }
}

#[derive(Default)]
pub struct RewindWatch {
    last: Option<Block>,
    /// The saves in a row at the last address, and the save before them.
    repeats: u32,
    before: Option<Block>,
    /// The address that is written over and over, and the block that has been left behind.
    stuck: Option<(usize, Block)>,
}

impl RewindWatch {
    /// Takes note of a state that has just been saved there.
    pub fn saved(&mut self, state: &[u8]) {
        let block = Block::of(state);
        match self.last.replace(block) {
            Some(last) if last.address == block.address => self.repeats = self.repeats.saturating_add(1),
            last => (self.before, self.repeats) = (last, 1),
        }
        // A state that the player saves by hand interrupts the run, and must not be taken for the other block.
        if self.repeats == STUCK_SAVES && self.stuck.is_none_or(|(address, _)| address != block.address) {
            self.stuck = self.before.map(|before| (block.address, before));
        }
    }

    /// Whether loading this would be a rewind that jumps to long ago.
    pub fn is_stale(&self, state: &[u8]) -> bool {
        self.stuck.is_some_and(|(_, left_behind)| left_behind == Block::of(state))
    }
}

/// What to tell the player. RetroArch cuts off a longer line.
pub fn advice(state_size: usize) -> String {
    let megabytes = (state_size + HISTORY_BYTES).div_ceil(10 << 20) * 10;
    format!("raise Rewind Buffer Size to {megabytes} MB")
}
