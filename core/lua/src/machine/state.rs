//! Saving and restoring, which are copies, and the RAM's accounts.

use bytemuck::{Pod, Zeroable};

use super::Vm;
use crate::heap::HeapHeader;
use crate::{Random, Result};

/// The VM's state outside the heap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extras {
    pub random: Random,
    /// How many objects `tostring` has numbered.
    pub serials: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Preamble {
    header: HeapHeader,
    extras: Extras,
    steps: i64,
}

/// Bytes that no [`Vm::save`] of this program wrote.
#[derive(Debug, thiserror::Error)]
#[error("the Lua heap in the state does not have the size that it claims")]
pub struct BadState;

impl Vm {
    /// The most that [`Vm::state_len`] exceeds the RAM by, just after a collection.
    pub const STATE_OVERHEAD: usize = size_of::<Preamble>();

    /// The bytes that [`Vm::save`] would write now. Garbage counts.
    pub fn state_len(&self) -> usize {
        Vm::STATE_OVERHEAD + size_of_val(self.heap.used())
    }

    /// Writes the whole state, between runs. Equal histories give equal bytes.
    ///
    /// # Panics
    /// Unless `out` is [`Vm::state_len`] long.
    pub fn save(&self, out: &mut [u8]) {
        let preamble = Preamble { header: self.heap.header, extras: self.extras, steps: self.heap.steps };
        let (head, ram) = out.split_at_mut(Vm::STATE_OVERHEAD);
        head.copy_from_slice(bytemuck::bytes_of(&preamble));
        ram.copy_from_slice(bytemuck::cast_slice(self.heap.used()));
    }

    /// Goes back to a state saved by a VM with the same [`Vm::program_hash`] and RAM. On an error nothing has changed.
    pub fn restore(&mut self, state: &[u8]) -> std::result::Result<(), BadState> {
        let (head, ram) = state.split_at_checked(Vm::STATE_OVERHEAD).ok_or(BadState)?;
        let preamble: Preamble = bytemuck::pod_read_unaligned(head);
        if i32::try_from(preamble.steps >> 30).is_err() || !self.heap.restore(preamble.header, ram) {
            return Err(BadState);
        }
        self.forget_addresses();
        self.extras = preamble.extras;
        self.heap.steps = preamble.steps;
        Ok(())
    }

    /// Identifies what a state refers to without holding it: the compiled files, the built-in Lua, and the numbers of
    /// the native functions.
    pub fn program_hash(&self) -> u64 {
        self.program_hash
    }

    /// Collects garbage, between runs, if it is due or if the state is longer than `state_len`. Afterwards the state is
    /// within that length or within the RAM plus [`Vm::STATE_OVERHEAD`]; or else the RAM has run out.
    pub fn shrink_to(&mut self, state_len: usize) -> Result<()> {
        if self.state_len() > state_len || self.heap.wants_collection() {
            self.collect()?;
        }
        Ok(())
    }

    /// The bytes that may be live.
    pub fn ram(&self) -> usize {
        self.heap.ram()
    }

    /// The bytes that the last collection found live.
    pub fn live_bytes(&self) -> usize {
        self.heap.header.live as usize * 8
    }

    /// The generator behind `math.random`.
    pub fn random(&mut self) -> &mut Random {
        &mut self.extras.random
    }

    /// From now on, collects garbage after every allocation. It is very slow, and is for tests.
    pub fn collect_at_every_allocation(&mut self) {
        self.heap.stress = true;
        self.heap.set_threshold();
    }
}
