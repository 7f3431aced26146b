//! Specialised code: a copy of the code that is made for speed, and is in no state and no hash.
//!
//! Each instruction becomes a [`Slot`] with a *form*: one narrow case of the instruction, such as adding two floats, with
//! its operands decoded. [`select`] picks the form from the code, and picks again if the values turn out otherwise. A form
//! that meets any other case changes nothing and falls back, at last to the bytecode's own cases. So forms need not be
//! complete, but what they do must cost the same steps and leave the same words as the bytecode does.
//!
//! [`threaded`] runs the slots, with one handler for each form and for each of the [`sequences`] that often run together.

mod arithmetic;
mod cache;
mod calls;
mod forms;
mod indexing;
mod loops;
mod select;
mod sequences;
mod threaded;

pub(crate) use cache::SpecializedCode;
pub(super) use threaded::run;
use threaded::{Place, Slot, Windows};

use super::running::{self, Context, Exit, Running, Shared, simple};
use crate::heap::{Address, Memory, Registers};
use crate::{Value, prices};

/// What a form works with. Every method is inlined, so these stay in the processor's registers.
struct Specialized<'a, 'vm> {
    context: &'a mut Context<'vm>,
    registers: Registers<'vm>,
    memory: Windows<'vm>,
    slot: &'vm Slot,
    place: Place<'vm>,
}

/// Where a form goes on.
enum Next {
    Following,
    /// After the following instruction.
    Skip,
    /// At the slot's target. Its `d` is the distance there, less any price.
    Jump,
    /// At its target, at an address, or at one that is to be its target. The steps have been counted.
    Target,
    At(Address),
    NewTarget(Address),
    Shared(Shared),
    /// Outside the inner loop, with the frame's `pc` set.
    Exit(Exit),
}

impl<'vm> Specialized<'_, 'vm> {
    /// `R[a]`
    #[inline(always)]
    fn a(&self) -> Value {
        self.registers.get(self.slot.a)
    }

    /// `R[b]`
    #[inline(always)]
    fn b(&self) -> Value {
        self.registers.get(self.slot.b)
    }

    /// `R[c]`
    #[inline(always)]
    fn c(&self) -> Value {
        self.registers.get(self.slot.c)
    }

    #[inline(always)]
    fn constant(&self) -> Value {
        self.slot.constant.get()
    }

    /// The words from an object's address on.
    #[inline(always)]
    fn open(&self, object: Value) -> Option<Registers<'vm>> {
        Some(simple!(self.memory.at(object.address())))
    }

    /// `U[b]`
    #[inline(always)]
    fn upvalue(&self) -> Option<Value> {
        Some(self.open(self.registers.get(0))?.above(self.slot.b, 2))
    }

    #[inline(always)]
    fn get_cell(&mut self, cell: Value) -> Option<Next> {
        self.finish(self.open(cell)?.value(1))
    }

    #[inline(always)]
    fn set_cell(&mut self, cell: Value) -> Option<Next> {
        self.open(cell)?.set(1, self.a());
        Some(Next::Following)
    }

    #[inline(always)]
    fn load(&mut self) -> Option<Next> {
        self.context.steps += prices::LOAD_REFUND as i64;
        self.finish(self.constant())
    }

    /// Ends an instruction by writing `R[a]`.
    #[inline(always)]
    fn finish(&mut self, value: Value) -> Option<Next> {
        self.registers.set(self.slot.a, value);
        Some(Next::Following)
    }

    /// Runs the bytecode's own cases of an operation that never jumps.
    #[inline(always)]
    fn execute<const OP: u8>(&mut self) -> Option<Next> {
        let (cells, registers, pc) = (self.memory.cells(), self.registers, self.slot.pc());
        let mut running = Running { context: self.context, cells, registers, pc };
        Some(match running.execute::<OP>(running.fetch(1)?) {
            Some(running::Next::Going) => Next::Following,
            Some(running::Next::Shared(case)) => Next::Shared(case),
            Some(running::Next::Exit(exit)) => Next::Exit(running.exit(exit)),
            None => Next::Exit(running.exit(Exit::General)),
        })
    }

    #[inline(always)]
    fn jump_if(&self, condition: bool) -> Option<Next> {
        Some(if condition { Next::Jump } else { Next::Following })
    }

    /// Ends an instruction of one word that costs `steps` more.
    #[inline(always)]
    fn pay(&mut self, steps: usize) -> Option<Next> {
        self.context.steps -= steps as i64;
        Some(self.unless_out_of_steps(self.slot.pc() + 1, Next::Following))
    }

    /// Ends an instruction that costs `steps` in all by going on somewhere else.
    #[inline(always)]
    fn go_to(&mut self, target: Address, steps: usize, next: Next) -> Option<Next> {
        self.context.steps += target as i64 - (self.slot.pc() + steps) as i64;
        Some(self.unless_out_of_steps(target, next))
    }

    #[inline(always)]
    fn unless_out_of_steps(&mut self, pc: Address, next: Next) -> Next {
        if self.context.steps <= pc as i64 {
            std::hint::cold_path();
            return self.exit(pc, Exit::OutOfSteps);
        }
        next
    }

    #[inline(always)]
    fn exit(&mut self, pc: Address, exit: Exit) -> Next {
        self.context.frame.pc = pc;
        Next::Exit(exit)
    }
}
