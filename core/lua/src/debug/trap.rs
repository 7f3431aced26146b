//! Stopping before an instruction.
//!
//! The interpreter is compiled twice. The copy that games run has no traps, and so pays nothing for them. The other
//! counts instructions and looks each one up in a table of marks. It takes the same steps and collects at the same
//! points, however often it is stopped, so both copies leave the same bytes.

use crate::heap::Address;
use crate::machine::{Flow, Root};
use crate::{Host, Outcome, Result, Thread, Vm};

/// The kinds of instruction, as bits.
pub mod mark {
    /// Every instruction.
    pub const ANY: u8 = 1;
    /// The first of a line of the game's own code.
    pub const LINE: u8 = 2;
    /// One that has a breakpoint.
    pub const BREAKPOINT: u8 = 4;
    /// One that follows a call.
    pub const AFTER_CALL: u8 = 8;
    /// One that follows a store into a table.
    pub const AFTER_TABLE_STORE: u8 = 16;
    /// One that follows a store into a captured variable, or its capture.
    pub const AFTER_CELL_STORE: u8 = 32;
    /// The start of a generic `for`, which jumps to the other stop on its line.
    pub(crate) const ENTERS_LOOP: u8 = 64;
    /// Code from `load` has no table of marks.
    pub(super) const UNKNOWN: u8 = ANY | AFTER_CALL | AFTER_TABLE_STORE | AFTER_CELL_STORE;
}

/// What the interpreter asks before each instruction.
pub(crate) trait Traps {
    const CAN_FIRE: bool;

    /// Whether to block the process before the instruction at `pc`.
    fn fire_at(&mut self, pc: Address) -> bool;

    /// Whether the process stands where one fired.
    fn has_fired(&self) -> bool;

    /// [`Vm::interpret`]. Being no generic function, it is compiled in this crate.
    fn interpret(&mut self, vm: &mut Vm, host: &mut dyn Host) -> Result<Flow>;
}

pub(crate) struct NoTraps;

impl Traps for NoTraps {
    const CAN_FIRE: bool = false;

    #[inline(always)]
    fn fire_at(&mut self, _: Address) -> bool {
        false
    }

    #[inline(always)]
    fn has_fired(&self) -> bool {
        false
    }

    fn interpret(&mut self, vm: &mut Vm, host: &mut dyn Host) -> Result<Flow> {
        vm.interpret(host, self)
    }
}

/// Where [`Vm::run_trapped`] stops.
pub struct Trap<'a> {
    /// It stops before instructions with any of these [`mark`]s.
    pub mask: u8,
    /// It also stops when [`Trap::count`] reaches this.
    pub alarm: u64,
    marks: &'a [u8],
    count: u64,
    /// The last instruction that was counted, and its marks.
    pc: Address,
    found: u8,
    has_fired: bool,
}

impl<'a> Trap<'a> {
    /// One that only counts. `marks` are from [`Symbols::marks`](super::Symbols::marks).
    pub fn new(marks: &'a [u8]) -> Trap<'a> {
        Trap { mask: 0, alarm: 0, marks, count: 0, pc: 0, found: 0, has_fired: false }
    }

    /// The instructions that have been reached, including the one that it has stopped before.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The address of the instruction that it has stopped before.
    pub fn address(&self) -> usize {
        self.pc
    }

    /// Whether that instruction has any of these [`mark`]s.
    pub fn is_at(&self, marks: u8) -> bool {
        self.found & marks != 0
    }
}

impl Traps for Trap<'_> {
    const CAN_FIRE: bool = true;

    #[inline(always)]
    fn fire_at(&mut self, pc: Address) -> bool {
        if std::mem::take(&mut self.has_fired) {
            return false;
        }
        let repeated = if self.found & mark::ENTERS_LOOP != 0 { mark::LINE | mark::BREAKPOINT } else { 0 };
        (self.pc, self.found) = (pc, self.marks.get(pc).map_or(mark::UNKNOWN, |marks| marks & !repeated));
        self.count += 1;
        self.has_fired = self.found & self.mask != 0 || self.count == self.alarm;
        self.has_fired
    }

    #[inline(always)]
    fn has_fired(&self) -> bool {
        self.has_fired
    }

    fn interpret(&mut self, vm: &mut Vm, host: &mut dyn Host) -> Result<Flow> {
        vm.interpret(host, self)
    }
}

impl Vm {
    /// Makes a process [`Vm::process`], as running it would.
    pub fn select(&mut self, process: Thread) {
        self.set_own_root(Root::Process, process.into());
    }

    /// [`Vm::run`], but it gives nothing if the trap fires. Running [`Vm::process`] with the same trap then goes on.
    pub fn run_trapped(&mut self, process: Thread, host: &mut dyn Host, trap: &mut Trap) -> Option<Outcome> {
        let outcome = self.run_with(process, host, trap);
        (!trap.has_fired).then_some(outcome)
    }
}
