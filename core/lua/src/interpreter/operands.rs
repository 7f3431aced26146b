//! Reading an instruction's operands where they lie.

use std::cell::Cell;

use crate::heap::{Code, separate_accesses};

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
