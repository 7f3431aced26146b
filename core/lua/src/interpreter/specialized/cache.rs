//! Which functions have slots.
//!
//! The ROM's get theirs once. Code from `load` lies in the RAM, where a collection moves it and a loaded state replaces it,
//! and then it loses its slots. So it earns them: a function gets them when enough instructions have run without any.

use std::cell::Cell;

use super::select::{Instruction, first_forms};
use super::threaded::Program;
use crate::Vm;
use crate::heap::{Address, Heap, Kind, Memory, Prototype};

/// How many instructions must run without slots to pay for a function's, and for each of those.
const FUNCTION_COST: usize = 256;
const SLOT_COST: usize = 16;
/// The most slots for code in the RAM, which bounds their memory. The rest runs without.
const MOST_RAM_SLOTS: usize = 1 << 18;

#[derive(Default)]
pub(crate) struct SpecializedCode {
    pub(super) program: Program,
    /// The instructions in the RAM that are to run without slots before another function gets them.
    wait: Cell<usize>,
}

impl SpecializedCode {
    pub fn of_rom(heap: &Heap) -> SpecializedCode {
        let (memory, [objects, _]) = (heap.memory(), heap.objects());
        let prototypes = objects.filter(|&address| memory.header(address).kind() == Kind::Prototype).map(Prototype);
        // A file with no loop runs once, and may be a huge table of data.
        let may_repeat = |&prototype: &Prototype| {
            let jumps_back = |it: Instruction| it.target().is_some_and(|target| target <= it.pc());
            prototype.extent(memory) != (0, 0) || Instruction::all(memory, prototype).any(jumps_back)
        };
        let functions = prototypes.filter(may_repeat).map(|prototype| first_forms(memory, prototype));
        SpecializedCode { program: Program::new(heap.rom.clone(), functions), wait: Cell::new(FUNCTION_COST) }
    }

    /// Counts an instruction that has no slot, and tells whether its function is to get them now.
    #[inline(always)]
    pub(super) fn is_due_at(&self, pc: Address) -> bool {
        !self.program.is_in_rom(pc) && self.wait.replace(self.wait.get().saturating_sub(1)) == 0
    }

    pub fn forget_ram(&mut self) {
        self.program.forget_ram();
    }
}

impl Vm {
    #[cold]
    pub(in crate::interpreter) fn specialize_running_function(&mut self) {
        let memory = self.heap.memory();
        let fits = |it: &Prototype| memory.header(it.0).size() + self.specialized.program.ram_slots() <= MOST_RAM_SLOTS;
        let prototype = Prototype::of(memory, self.frame.function(memory)).filter(fits);
        let function = prototype.map(|prototype| first_forms(memory, prototype)).unwrap_or_default();
        self.specialized.program.add_from_ram(&function);
        self.specialized.wait.set(FUNCTION_COST + SLOT_COST * function.len());
    }
}
