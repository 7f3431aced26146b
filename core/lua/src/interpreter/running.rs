//! What the inner loop holds while it runs, and how it counts steps.
//!
//! Each word of code costs one step, but subtracting one in every instruction would be slow. So while the loop runs,
//! `steps` has `pc` added to it. Straight-line code then pays just by advancing `pc`, and only a jump, a call or a return
//! has to adjust the counter and check whether it has run out.

use super::fields::Hints;
use super::operands::Operands;
use crate::heap::{Address, CallFrame, Cells, HeapHeader, Key, Memory, Registers};
use crate::limits::MAX_CALL_DEPTH;
use crate::machine::Event;
use crate::{Host, Quick, QuickArguments, QuickHeap, Random, Thread, Value};

/// Why the inner loop let go of the heap.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Exit {
    OutOfSteps,
    Blocked,
    /// The instruction at `pc` is not a common case.
    General,
    /// It makes [`Context::native_call`].
    Native,
    /// The function at `pc` is to be specialised.
    #[cfg(threaded)]
    Hot,
}

/// A call of a native whose frame is laid out `distance` above the running one, with the top set.
#[derive(Clone, Copy, Default)]
pub(super) struct NativeCall {
    pub number: usize,
    pub distance: usize,
    pub wanted: u8,
}

/// The parts of the VM that most instructions do not touch, so that they can stay in memory.
pub(super) struct Context<'vm> {
    /// The steps that are left, plus `pc`.
    pub steps: i64,
    pub frame: &'vm mut CallFrame,
    pub header: &'vm mut HeapHeader,
    pub events: &'vm [Key; Event::NAMES.len()],
    pub type_names: &'vm [Value; 7],
    pub hints: &'vm Hints,
    pub thread: &'vm mut Thread,
    pub random: &'vm mut Random,
    pub host: &'vm mut dyn Host,
    pub native_call: NativeCall,
    /// A hint: the position among some table's entries at which a key in brackets was last found.
    #[cfg(threaded)]
    pub last_found: usize,
    #[cfg(threaded)]
    pub specialized: &'vm super::SpecializedCode,
}

impl<'vm> Context<'vm> {
    #[inline(always)]
    pub fn event(&self, event: Event) -> &'vm Key {
        &self.events[event as usize]
    }

    /// Sets the top for a call of the function in the register `distance`, and notes the rest, unless calls are too deep.
    #[inline(always)]
    pub fn lay_out_call(&mut self, distance: u8, count: usize, wanted: u8) -> Option<()> {
        self.frame.top = self.frame.base + usize::from(distance) + 2 + count;
        (self.native_call.distance, self.native_call.wanted) = (distance.into(), wanted);
        (self.frame.depth < MAX_CALL_DEPTH).then_some(())
    }

    /// Offers the host a call whose results are not wanted.
    #[inline(always)]
    pub fn offer_to_host(&mut self, function: usize, arguments: QuickArguments, cells: Cells) -> Quick {
        let roots = bytemuck::cast_slice(&self.header.roots).last_chunk().expect("the host's roots are the last");
        self.host.call_quickly(function, arguments, QuickHeap(cells), roots)
    }
}

/// The inner loop's variables. Every method is inlined, so they stay in the processor's registers.
pub(super) struct Running<'a, 'vm> {
    pub context: &'a mut Context<'vm>,
    pub cells: Cells<'vm>,
    pub registers: Registers<'vm>,
    pub pc: Address,
}

/// How an instruction ended. In each case `pc` is the next one to run.
pub(super) enum Next {
    Going,
    Exit(Exit),
    /// It has not ended, and goes on with a case that it shares.
    Shared(Shared),
}

/// Cases that several operations have, and that are compiled once for them all.
#[derive(Clone, Copy)]
pub(super) enum Shared {
    /// Calling anything but a Lua function, after [`Context::lay_out_call`].
    Call,
    /// Returning to anything but a call in a Lua function.
    Return,
    Metamethod,
}

impl Shared {
    #[cfg(threaded)]
    pub const ALL: [Shared; 3] = [Shared::Call, Shared::Return, Shared::Metamethod];
}

/// The value of a shortcut. If there is none, the instruction gives `None`, and must not have changed anything.
macro_rules! simple {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => {
                std::hint::cold_path();
                return None;
            }
        }
    };
}

/// [`simple`], for a condition.
macro_rules! require {
    ($condition:expr) => {
        let holds: bool = $condition;
        if !holds {
            std::hint::cold_path();
            return None;
        }
    };
}

pub(super) use {require, simple};

impl<'vm> Running<'_, 'vm> {
    #[inline(always)]
    pub fn get(&self, register: u8) -> Value {
        self.registers.get(register)
    }

    /// The instruction at `pc`, if the array also has so many words after it. That one check then covers its constant
    /// and the next instruction.
    #[inline(always)]
    pub fn fetch(&self, more: usize) -> Option<Operands<'vm>> {
        require!(self.pc.checked_add(more).is_some_and(|last| last < self.cells.size()));
        self.cells.cell(self.pc).map(Operands)
    }

    /// The constant of the instruction at `pc`.
    #[inline(always)]
    pub fn constant(&self) -> Value {
        self.cells.value(self.pc + 1)
    }

    #[inline(always)]
    pub fn upvalue(&self, index: u8) -> Value {
        self.cells.value(self.get(0).address() + 2 + usize::from(index))
    }

    #[inline(always)]
    pub fn event(&self, event: Event) -> &'vm Key {
        self.context.event(event)
    }

    /// Ends an instruction of so many words.
    #[inline(always)]
    pub fn advance(&mut self, width: usize) -> Next {
        self.pc += width;
        Next::Going
    }

    /// Ends an instruction of so many words by writing `R[a]`.
    #[inline(always)]
    pub fn finish(&mut self, code: Operands, width: usize, value: Value) -> Next {
        self.registers.set(code.a(), value);
        self.advance(width)
    }

    /// Ends an instruction of so many words that costs `steps` more.
    #[inline(always)]
    pub fn pay(&mut self, width: usize, steps: usize) -> Next {
        self.context.steps -= steps as i64;
        self.pc += width;
        self.unless_out_of_steps()
    }

    /// Ends an instruction that costs `steps` in all by going on somewhere else.
    #[inline(always)]
    pub fn go_to(&mut self, target: Address, steps: usize) -> Next {
        self.context.steps += target as i64 - (self.pc + steps) as i64;
        self.pc = target;
        self.unless_out_of_steps()
    }

    /// Ends an instruction of so many words by jumping, or not.
    #[inline(always)]
    pub fn jump_if(&mut self, code: Operands, width: usize, condition: bool) -> Next {
        if !condition {
            return self.advance(width);
        }
        let distance = code.load().jump();
        self.context.steps += distance as i64;
        // A crafted state's code can jump below 0, and then ends up past the array.
        self.pc = (self.pc + width).wrapping_add_signed(distance) as u32 as Address;
        self.unless_out_of_steps()
    }

    #[inline(always)]
    fn unless_out_of_steps(&self) -> Next {
        if self.context.steps <= self.pc as i64 {
            std::hint::cold_path();
            return Next::Exit(Exit::OutOfSteps);
        }
        Next::Going
    }

    #[inline(always)]
    pub fn exit(&mut self, exit: Exit) -> Exit {
        self.context.frame.pc = self.pc;
        exit
    }
}
