//! The forms of calling and returning.
//!
//! A call has its link as its constant, its count of arguments in `b` and of results in `c`.

use super::{Next, Specialized};
use crate::bytecode::MULTI;
use crate::heap::{Address, Link, Memory, Prototype, Registers, separate_accesses};
use crate::interpreter::intrinsics::{self, Results};
use crate::interpreter::running::{Exit, NativeCall, Shared, require, simple};
use crate::library::NATIVE_COUNT;
use crate::limits::MAX_CALL_DEPTH;
use crate::value::Tag;
use crate::{Quick, QuickArguments, Value, prices};

impl<'vm> Specialized<'_, 'vm> {
    /// The address of the callee's frame.
    #[inline(always)]
    fn callee_base(&self) -> Address {
        self.context.frame.base + usize::from(self.slot.a)
    }

    /// The prototype of the Lua function in `R[a]`.
    #[inline(always)]
    fn callee(&self) -> Option<Prototype> {
        Some(Prototype(simple!(self.memory.object(self.a(), Tag::Closure)).value(1).address()))
    }

    /// How many parameters a function has, if its frame fits at `base`.
    #[inline(always)]
    fn parameters_if_fitting(&self, prototype: Prototype, base: Address) -> Option<usize> {
        let words = simple!(self.memory.at(prototype.0));
        require!(base + Prototype(0).frame_size(words) <= self.context.frame.end);
        separate_accesses();
        Some(Prototype(0).parameters(words))
    }

    #[inline(always)]
    fn push_frame(&mut self, base: Address, count: impl Fn(&Self) -> usize) -> Option<()> {
        require!(self.context.frame.depth < MAX_CALL_DEPTH);
        self.registers = simple!(self.memory.at(base));
        let top = base + 2 + count(self);
        let frame = &mut *self.context.frame;
        (frame.base, frame.top, frame.depth) = (base, top, frame.depth + 1);
        self.registers.set(1, self.constant());
        Some(())
    }

    /// Calls a closure of the same code as last time, whose frame size is `d`. Little then has to wait for the closure.
    #[inline(always)]
    pub(super) fn call_again(&mut self) -> Option<Next> {
        let entry = || self.place.target().slot().pc();
        require!(self.callee()?.entry() == entry());
        let base = self.callee_base();
        require!(base + self.slot.d.get() as usize <= self.context.frame.end);
        self.push_frame(base, |this| this.slot.b.into())?;
        separate_accesses();
        self.go_to(self.place.target().slot().pc(), 1 + prices::CALL, Next::Target)
    }

    /// Calls any Lua function.
    #[inline(always)]
    pub(super) fn call(&mut self) -> Option<Next> {
        let (prototype, base) = (self.callee()?, self.callee_base());
        let parameters = self.parameters_if_fitting(prototype, base)?;
        let count = self.context.frame.count_from(base + 2, self.slot.b);
        self.push_frame(base, |_| count)?;
        let entry = prototype.entry();
        let Some(frame_size) = self.context.specialized.program.frame_size(prototype, count) else {
            (count..parameters).for_each(|missing| self.registers.set_above(missing as u8, 2, Value::NIL));
            return self.go_to(entry, 1 + prices::CALL, Next::At(entry));
        };
        let next = self.go_to(entry, 1 + prices::CALL, Next::NewTarget(entry));
        if let Some(Next::NewTarget(_)) = next {
            self.slot.d.set(frame_size as u32);
        }
        next
    }

    /// A turn of a generic `for` whose iterator is a Lua function that has all its parameters. `d` is not its to use.
    #[inline(always)]
    pub(super) fn call_iterator(&mut self) -> Option<Next> {
        let (prototype, base, a) = (self.callee()?, self.callee_base() + 4, self.slot.a);
        require!(self.parameters_if_fitting(prototype, base)? <= 2);
        let caller = self.registers;
        self.push_frame(base, |_| 2)?;
        for (from, to) in [(0, 0), (1, 2), (2, 3)] {
            separate_accesses();
            self.registers.set(to, caller.above(a, from));
        }
        self.go_to(prototype.entry(), 1 + prices::CALL, Next::At(prototype.entry()))
    }

    /// A call of anything but a Lua function.
    #[inline(always)]
    pub(super) fn any_call(&mut self) -> Option<Next> {
        require!(!self.a().is(Tag::Closure));
        let count = self.context.frame.count_from(self.callee_base() + 2, self.slot.b);
        self.context.lay_out_call(self.slot.a, count, self.slot.c)?;
        Some(Next::Shared(Shared::Call))
    }

    /// A tail call of a Lua function that has all its arguments. Those reach the top if it `is_open`.
    #[inline(always)]
    pub(super) fn tail_call(&mut self, is_open: bool) -> Option<Next> {
        let (prototype, base) = (self.callee()?, self.context.frame.base);
        let mut count = self.slot.b;
        if is_open {
            count = simple!(u8::try_from(self.context.frame.count_from(self.callee_base() + 2, MULTI)).ok());
            require!(count < MULTI - self.slot.a);
        }
        require!(usize::from(count) >= self.parameters_if_fitting(prototype, base)?);
        self.context.frame.top = base + 2 + usize::from(count);
        let link = Value(Link(self.registers.word(1)).after_tail_call().0);
        if is_open {
            self.registers.set_above(self.slot.a, 1, link);
        }
        self.registers.set(1, link);
        self.registers.set(0, self.a());
        for offset in 0..count {
            separate_accesses();
            self.registers.set_above(offset, 2, self.registers.above(self.slot.a.wrapping_add(offset), 2));
        }
        self.go_to(prototype.entry(), 1 + prices::CALL, Next::At(prototype.entry()))
    }

    /// Sets the top for a call of a native, and gives the arguments.
    #[inline(always)]
    fn lay_out(&mut self, count: u8) -> Option<QuickArguments<'vm>> {
        require!(self.context.frame.depth < MAX_CALL_DEPTH);
        self.context.frame.top = self.callee_base() + 2 + usize::from(count);
        let first = usize::from(self.slot.a) + 2;
        Some(QuickArguments(simple!(self.registers.0.get(first..first + usize::from(count)))))
    }

    /// Calls an intrinsic with just `count` arguments. If it gives one result, at most that one or all must be wanted.
    #[inline(always)]
    pub(super) fn intrinsic(&mut self, function: Value, count: u8) -> Option<Next> {
        require!(self.a() == function);
        let arguments = self.lay_out(count)?;
        let results = simple!(intrinsics::evaluate(function, arguments, self.memory.cells(), self.context));
        let (link, wanted) = (Link(self.constant().0), self.slot.c);
        // With this, the compiler leaves out the padding of one result to several.
        let wanted = if matches!(results, Results::One(_)) && wanted > 1 { MULTI } else { wanted };
        let price =
            results.place(link, self.slot.a, wanted, self.registers, self.context.frame, self.memory.cells())?;
        self.pay(price)
    }

    /// Resumes a coroutine or yields.
    #[inline(always)]
    pub(super) fn switch(&mut self) -> Option<Next> {
        let native = Value::tagged(Tag::Native, simple!(self.memory.cells().native_number(self.a())));
        self.lay_out(self.slot.b)?;
        let pc = simple!(self.context.switch(native, Link(self.constant().0), self.memory.cells()));
        self.registers = self.memory.cells().registers(self.context.frame.base).unwrap_or(self.registers);
        self.go_to(pc, prices::SWITCH, Next::At(pc))
    }

    /// Calls the native whose number is `d`, for which the inner loop has no shortcut.
    #[inline(always)]
    pub(super) fn native(&mut self) -> Option<Next> {
        require!(self.a() == Value::tagged(Tag::Native, self.slot.d.get() as usize));
        self.lay_out(self.slot.b)?;
        Some(self.leave_for_native())
    }

    /// Offers the host a call of the native whose number is `d`.
    #[inline(always)]
    pub(super) fn host(&mut self) -> Option<Next> {
        let number = self.slot.d.get() as usize;
        require!(self.a() == Value::tagged(Tag::Native, number));
        let arguments = self.lay_out(self.slot.b)?;
        Some(match self.context.offer_to_host(number - NATIVE_COUNT, arguments, self.memory.cells()) {
            Quick::Done(price) => {
                self.context.steps -= i64::from(price);
                Next::Following
            }
            Quick::Block => self.exit(self.slot.pc() + 1, Exit::Blocked),
            Quick::Declined => self.leave_for_native(),
        })
    }

    #[inline(always)]
    fn leave_for_native(&mut self) -> Next {
        let (number, distance) = (self.slot.d.get() as usize, self.slot.a.into());
        self.context.native_call = NativeCall { number, distance, wanted: self.slot.c };
        self.exit(self.slot.pc(), Exit::Native)
    }

    /// Returns a value or nothing to a Lua function that wants no more than that, or else that wants all.
    #[inline(always)]
    pub(super) fn leave(&mut self, has_value: bool, wants_all: bool) -> Option<Next> {
        let (link, count) = (Link(self.registers.word(1)), usize::from(has_value));
        let wanted = link.wanted_after_call();
        if wants_all && wanted > MULTI.into() {
            return Some(Next::Shared(Shared::Return));
        }
        require!(if wants_all { wanted == MULTI.into() } else { wanted <= count });
        let caller = self.caller(link)?;
        if has_value {
            self.registers.set(0, self.registers.get(self.slot.a));
        }
        if wants_all {
            self.context.frame.top = self.context.frame.base + count;
        }
        self.return_to(link, caller)
    }

    /// Returns `b` values to a Lua function, however many it wants.
    #[inline(always)]
    pub(super) fn return_many(&mut self) -> Option<Next> {
        let (link, count) = (Link(self.registers.word(1)), self.slot.b);
        let Ok(wanted) = u8::try_from(link.wanted_after_call()) else { return Some(Next::Shared(Shared::Return)) };
        let caller = self.caller(link)?;
        for offset in 0..count {
            separate_accesses();
            self.registers.set(offset, self.registers.get(self.slot.a.wrapping_add(offset)));
        }
        if wanted == MULTI {
            self.context.frame.top = self.context.frame.base + usize::from(count);
        } else {
            for missing in count..wanted {
                separate_accesses();
                self.registers.set(missing, Value::NIL);
            }
        }
        self.return_to(link, caller)
    }

    /// The base and the registers of the frame that a link leads to.
    #[inline(always)]
    fn caller(&self, link: Link) -> Option<(Address, Registers<'vm>)> {
        let base = self.context.frame.base.wrapping_sub(link.distance());
        let registers = simple!(self.memory.at(base));
        require!(base >= self.context.frame.stack);
        Some((base, registers))
    }

    #[inline(always)]
    fn return_to(&mut self, link: Link, (base, caller): (Address, Registers<'vm>)) -> Option<Next> {
        let frame = &mut *self.context.frame;
        (frame.base, frame.depth, self.registers) = (base, frame.depth.saturating_sub(1), caller);
        self.go_to(link.pc() + 1, 1 + prices::RETURN, Next::At(link.pc() + 1))
    }

    /// Returns the values up to the top, if that is one.
    #[inline(always)]
    pub(super) fn return_all(&mut self, wants_all: bool) -> Option<Next> {
        require!(self.context.frame.top == self.callee_base() + 1);
        self.leave(true, wants_all)
    }
}
