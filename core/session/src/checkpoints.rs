//! States from a play's past, in bounded memory: many from just now, and fewer the older they are.

use std::collections::BTreeMap;
use std::sync::Arc;

use everett_console::Console;

/// The packed states that are kept for rewinding. The latest is kept even if it alone is larger.
pub const MAX_REWIND_BYTES: usize = 64 << 20;
/// Roughly how many steps of Lua run in the time that a byte of a checkpoint takes to make.
const STEPS_PER_BYTE: u64 = 2;

/// A [compact state](Console::compact_state), packed.
#[derive(Clone)]
pub struct Checkpoint(Arc<[u8]>);

impl Checkpoint {
    pub fn of(console: &Console) -> Self {
        Self(lz4_flex::block::compress_prepend_size(&console.compact_state()).into())
    }

    /// Roughly the time that one takes to make now, in steps.
    pub fn cost(console: &Console) -> u64 {
        console.compact_state_size() as u64 * STEPS_PER_BYTE
    }

    pub fn unpack(&self) -> Vec<u8> {
        lz4_flex::block::decompress_size_prepended(&self.0).expect("we packed it")
    }
}

/// Checkpoints from between two frames, by the frames that had finished.
#[derive(Default)]
pub struct Checkpoints {
    by_frame: BTreeMap<u64, Checkpoint>,
}

impl Checkpoints {
    /// Adds the console's state. Those far from it are the first to go.
    pub fn add(&mut self, console: &Console) {
        self.insert(console.frame_count(), Checkpoint::of(console));
    }

    /// The latest one that is not after `frame`.
    pub fn at_or_before(&self, frame: u64) -> Option<(u64, &Checkpoint)> {
        self.by_frame.range(..=frame).next_back().map(|(&frame, checkpoint)| (frame, checkpoint))
    }

    pub fn forget_after(&mut self, frame: u64) {
        self.by_frame.split_off(&(frame + 1));
    }

    pub fn forget_before(&mut self, frame: u64) {
        self.by_frame = self.by_frame.split_off(&frame);
    }

    /// Shares another's checkpoints of the same play, where they are later than all of these.
    pub fn extend_from(&mut self, other: &Checkpoints) {
        let next = self.by_frame.last_key_value().map_or(0, |(last, _)| last + 1);
        other.by_frame.range(next..).for_each(|(&frame, checkpoint)| self.insert(frame, checkpoint.clone()));
    }

    fn insert(&mut self, now: u64, checkpoint: Checkpoint) {
        self.by_frame.insert(now, checkpoint);
        while self.bytes() > MAX_REWIND_BYTES
            && let Some(frame) = self.least_missed(now)
        {
            self.by_frame.remove(&frame);
        }
    }

    fn bytes(&self) -> usize {
        self.by_frame.values().map(|checkpoint| checkpoint.0.len()).sum()
    }

    /// The one that would leave the smallest gap for its age. Power-on stands before the first, and costs nothing.
    fn least_missed(&self, now: u64) -> Option<u64> {
        let frames: Vec<u64> = [0].into_iter().chain(self.by_frame.keys().copied()).collect();
        let loss = |three: &[u64]| (three[2] - three[0]) as f64 / now.abs_diff(three[1]) as f64;
        frames.windows(3).min_by(|a, b| loss(a).total_cmp(&loss(b))).map(|three| three[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_fill_their_limit_and_no_more() {
        let mut checkpoints = Checkpoints::default();
        checkpoints.insert(1, Checkpoint(vec![0; MAX_REWIND_BYTES - 1].into()));
        checkpoints.insert(2, Checkpoint([0].into()));
        assert_eq!(checkpoints.bytes(), MAX_REWIND_BYTES);
        checkpoints.insert(3, Checkpoint([0].into()));
        assert!(checkpoints.bytes() <= MAX_REWIND_BYTES);
        assert_eq!(checkpoints.at_or_before(3).unwrap().0, 3);
    }

    #[test]
    fn the_way_to_a_checkpoint_is_short_beside_the_way_back() {
        let mut checkpoints = Checkpoints::default();
        (1..=2000).for_each(|frame| checkpoints.insert(frame, Checkpoint(vec![0; MAX_REWIND_BYTES / 64].into())));
        assert_eq!(checkpoints.by_frame.len(), 64);
        for frame in 1..=2000 {
            let nearest = checkpoints.at_or_before(frame).map_or(0, |(nearest, _)| nearest);
            assert!(frame - nearest <= (2000 - frame) / 2, "{frame} is far from {nearest}");
        }
    }
}
