//! Reading an instruction's operands where they lie.

use std::cell::Cell;
use std::sync::atomic::{Ordering, compiler_fence};

use crate::heap::Code;

/// Keeps the compiler from merging the memory accesses on each side of this. It is no instruction.
///
/// A handler has few of the processor's registers to work with. Left alone, the compiler loads a word once, keeps it in
/// one of them, and shifts out each part. Loading each part as it is needed takes less than half the instructions.
#[inline(always)]
pub(super) fn separate_accesses() {
    if cfg!(threaded) {
        compiler_fence(Ordering::SeqCst);
    }
}

/// The word of the running instruction. See [`Code`].
#[derive(Clone, Copy)]
pub(super) struct Operands<'vm>(pub &'vm Cell<u64>);

impl Operands<'_> {
    #[inline(always)]
    pub fn load(self) -> Code {
        separate_accesses();
        Code(self.0.get())
    }

    #[inline(always)]
    pub fn a(self) -> u8 {
        self.load().a()
    }

    #[inline(always)]
    pub fn b(self) -> u8 {
        self.load().b()
    }

    #[inline(always)]
    pub fn c(self) -> u8 {
        self.load().c()
    }

    #[inline(always)]
    pub fn d(self) -> usize {
        self.load().d() as usize
    }
}
