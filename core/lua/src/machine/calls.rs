//! Entering and leaving calls of every kind. The interpreter has shortcuts for the commonest.

use super::{Event, Flow, Vm};
use crate::error::Raised;
use crate::heap::{Address, Link, Memory, Prototype, Resume};
use crate::limits::{MAX_CALL_DEPTH, MAX_HANDLER_DEPTH, MAX_METAMETHOD_CHAIN};
use crate::value::Tag;
use crate::{Error, Result, Thread, Value, prices};

impl Vm {
    /// Makes the stack reach `end`. If it had to move, returns how far, to be added to any address in it.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, end: Address) -> Result<usize> {
        if end > self.frame.end { self.grow_stack(end) } else { Ok(0) }
    }

    #[cold]
    fn grow_stack(&mut self, end: Address) -> Result<usize> {
        let frame = &mut self.frame;
        let old = frame.end - frame.stack;
        let needed = end - frame.stack;
        // Growing by half would overshoot a RAM that the stack nearly fills.
        let capacity = needed.max(old + (old / 2).min(self.heap.ram() / 8 / 16));
        let stack = self.heap.copy_values(frame.stack, old, capacity)?;
        self.thread.set(self.heap.cells(), Thread::STACK, Value::tagged(Tag::Internal, stack));
        let shift = (stack + 1).wrapping_sub(frame.stack);
        frame.stack = stack + 1;
        frame.end = frame.stack + capacity;
        frame.base = frame.base.wrapping_add(shift);
        frame.top = frame.top.wrapping_add(shift);
        Ok(shift)
    }

    /// Calls the function at `slot`, whose arguments run from `slot + 2` to the frame's top.
    pub(crate) fn enter(&mut self, slot: Address, link: Link) -> Result<()> {
        if self.frame.depth >= MAX_CALL_DEPTH || slot.wrapping_sub(self.frame.base) > Link::MAX_DISTANCE {
            self.check_overflow(slot, link)?;
        }
        let mut slot = self.resolve_callable(slot, link)?;
        let mut pc = 0;
        if let Some(prototype) = Prototype::of(self.heap.memory(), self.heap.memory().value(slot)) {
            slot = slot.wrapping_add(self.reserve(slot + prototype.frame_size(self.heap.memory()))?);
            let cells = self.heap.cells();
            cells.pad(self.frame.top..slot + 2 + prototype.parameters(cells));
            pc = prototype.entry();
        }
        self.heap.cells().set_word(slot + 1, link.0);
        self.heap.charge(prices::ENTER);
        (self.frame.base, self.frame.pc) = (slot, pc);
        self.frame.depth += 1;
        Ok(())
    }

    /// Only a message handler gets past the limit, so that it can report the overflow.
    #[cold]
    fn check_overflow(&mut self, slot: Address, link: Link) -> Result<()> {
        if self.frame.depth >= MAX_CALL_DEPTH + MAX_HANDLER_DEPTH {
            Err(Raised::Handled(self.string(super::unwind::ERROR_IN_HANDLER)?).into())
        } else if slot.wrapping_sub(self.frame.base) > Link::MAX_DISTANCE {
            Err(Error::new("stack overflow (too many values)"))
        } else if self.frame.depth == MAX_CALL_DEPTH && link.resume() != Resume::Unwinding {
            Err(Error::new(format!("stack overflow (more than {MAX_CALL_DEPTH} nested calls)")))
        } else {
            Ok(())
        }
    }

    /// Applies `__call` until `slot` holds a function, and returns where that slot then is.
    #[inline]
    pub(crate) fn resolve_callable(&mut self, mut slot: Address, link: Link) -> Result<Address> {
        for chained in 0..=MAX_METAMETHOD_CHAIN {
            let callee = self.heap.memory().value(slot);
            if callee.is_function() {
                return Ok(slot);
            }
            let Some(handler) = self.metamethod(callee, Event::Call) else {
                return Err(self.call_error(callee, link, chained == 0));
            };
            slot = slot.wrapping_add(self.reserve(self.frame.top + 1)?);
            self.heap.move_words(slot + 2, slot + 3, self.frame.top.saturating_sub(slot + 2));
            self.frame.top += 1;
            self.heap.cells().set(slot + 2, callee);
            self.heap.cells().set(slot, handler);
            self.heap.charge(prices::ENTER);
        }
        Err(Error::operation("'__call' chain too long; possible loop"))
    }

    /// Lays out a call at `slot` and enters it.
    pub(crate) fn enter_with(
        &mut self,
        slot: Address,
        resume: Resume,
        wanted: u8,
        function: Value,
        arguments: &[Value],
    ) -> Result<()> {
        let slot = slot.wrapping_add(self.reserve(slot + 2 + arguments.len())?);
        let cells = self.heap.cells();
        for (at, &value) in (slot..).zip([function, Value::NIL].iter().chain(arguments)) {
            cells.set(at, value);
        }
        self.frame.top = slot + 2 + arguments.len();
        self.enter(slot, Link::new(resume, self.frame.pc, slot.wrapping_sub(self.frame.base), wanted))
    }

    /// Returns from the running call with `count` values from `first`.
    pub(crate) fn leave(&mut self, first: Address, count: usize) -> Result<Flow> {
        let cells = self.heap.cells();
        let (link, slot) = (self.frame.link(cells), self.frame.base);
        if link.resume() == Resume::Nothing {
            return self.finish_thread(first, count);
        }
        self.frame = self.frame.caller(cells).ok_or_else(Error::corrupt)?;
        self.frame.top = cells.place_results(first, count, slot, link.wanted());
        let result = cells.value(slot);
        self.heap.charge(prices::LEAVE + (self.frame.top - slot) / 2);
        match link.resume() {
            Resume::AfterCall => self.frame.pc += 1,
            Resume::Instruction => self.finish_instruction(slot, result)?,
            Resume::Unwinding => return Err(Raised::Handled(result).into()),
            Resume::Native | Resume::Nothing => {}
        }
        Ok(Flow::Go)
    }
}
