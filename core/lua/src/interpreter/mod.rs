//! The bytecode interpreter.
//!
//! The inner loop in [`dispatch`] runs the common cases of each instruction, which are in [`instructions`], while it holds
//! the heap still. Whatever it cannot do there (grow something, make a string, raise an error) it leaves to [`general`],
//! which can do any instruction in any case, slowly. Which of the two runs an instruction never depends on a hint, so
//! no hint can change the step count.
//!
//! Where handlers can jump to each other, the code has a quicker copy too, in the module `specialized`.

mod arithmetic;
mod calls;
mod coroutines;
mod dispatch;
mod fields;
mod general;
mod indexing;
mod instructions;
mod intrinsics;
mod metamethods;
mod operands;
mod operators;
mod running;
mod shortcuts;
#[cfg(threaded)]
mod specialized;

pub(crate) use fields::Hints;
pub(crate) use operators::event_of;
#[cfg(threaded)]
pub(crate) use specialized::SpecializedCode;

use crate::bytecode::MULTI;
use crate::debug::Traps;
use crate::heap::{Code, Link, Memory, Resume};
use crate::machine::Flow;
use crate::value::Tag;
use crate::{Host, Result, Step, Value, Vm, prices};
use running::{Exit, NativeCall};

impl Vm {
    /// Runs Lua functions, from the one on top, until something else has to run.
    #[inline(always)]
    pub(crate) fn interpret(&mut self, host: &mut dyn Host, traps: &mut impl Traps) -> Result<Flow> {
        loop {
            let (exit, NativeCall { number, distance, wanted }) = self.dispatch(host, traps);
            if exit == Exit::Native {
                if let Some(flow) = self.call_native_directly(number, distance, wanted, host)? {
                    return Ok(flow);
                }
            } else if exit == Exit::Blocked {
                return Ok(Flow::Blocked);
            } else if exit == Exit::General {
                let flow = self.execute_general(Code(self.heap.memory().word(self.frame.pc)))?;
                if flow != Flow::Go || !self.frame.function(self.heap.memory()).is(Tag::Closure) {
                    return Ok(flow);
                }
            }
            #[cfg(threaded)]
            if exit == Exit::Hot {
                // The bytecode would make no check here.
                self.specialize_running_function();
                continue;
            }
            if self.heap.wants_collection() || self.heap.steps <= 0 {
                return Ok(Flow::Go);
            }
        }
    }

    /// Calls a native from Lua, skipping the VM's loop if it returns at once. `None` means that the caller goes on.
    #[inline(always)]
    fn call_native_directly(
        &mut self,
        number: usize,
        distance: usize,
        wanted: u8,
        host: &mut dyn Host,
    ) -> Result<Option<Flow>> {
        let pc = self.frame.pc;
        self.frame.base += distance;
        self.heap.cells().set_word(self.frame.base + 1, Link::new(Resume::AfterCall, pc, distance, wanted).0);
        self.frame.pc = 0;
        self.frame.depth += 1;
        let step = self.call_native(number, host)?;
        let (result, flow) = match step {
            Step::One(value) if wanted <= 1 => (value, None),
            Step::One(value) if wanted == MULTI => {
                self.frame.top = self.frame.base + 1;
                (value, None)
            }
            Step::Nothing | Step::Block if wanted <= 1 => {
                (Value::NIL, matches!(step, Step::Block).then_some(Flow::Blocked))
            }
            Step::Many(count) if count <= self.slot_count() => {
                let (cells, slot) = (self.heap.cells(), self.frame.base);
                self.frame.top = cells.place_results(self.frame.top - count, count, slot, wanted);
                let first = cells.value(slot);
                self.heap.charge(prices::LEAVE + (self.frame.top - slot) / 2);
                (first, None)
            }
            _ => return self.finish_direct_call(step),
        };
        self.heap.cells().set(self.frame.base, result);
        self.frame.base -= distance;
        self.frame.pc = pc + 1;
        self.frame.depth -= 1;
        Ok(flow)
    }

    /// Kept apart, so that the commonest steps are told by comparisons, and not by a jump through a table.
    #[inline(never)]
    fn finish_direct_call(&mut self, step: Step) -> Result<Option<Flow>> {
        let flow = self.finish_native(step)?;
        Ok((!matches!(step, Step::One(_) | Step::Nothing | Step::Many(_))).then_some(flow))
    }
}
