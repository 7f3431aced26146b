//! The common cases of calling and returning, within the inner loop.

use super::intrinsics;
use super::operands::Operands;
use super::running::{Exit, Next, Running, Shared, require, simple};
use crate::bytecode::{MULTI, Op};
use crate::heap::{Address, Code, Header, Kind, Link, Memory, Prototype, Registers, Resume, WINDOW};
use crate::library::{NATIVE_COUNT, PCALL, RESUME, WRAPPED, YIELD};
use crate::limits::MAX_CALL_DEPTH;
use crate::machine::{Event, FORWARD};
use crate::prices;
use crate::value::Tag;
use crate::{Quick, QuickArguments, Value};

impl<'vm> Running<'_, 'vm> {
    /// Calls the function in the register `distance`, with `count` arguments, for `wanted` results.
    #[inline(always)]
    pub(super) fn call(&mut self, function: Value, distance: u8, count: usize, wanted: u8) -> Option<Next> {
        if !function.is(Tag::Closure) {
            return self.context.lay_out_call(distance, count, wanted).map(|()| Next::Shared(Shared::Call));
        }
        let base = self.context.frame.base + usize::from(distance);
        self.context.frame.top = base + 2 + count;
        require!(self.context.frame.depth < MAX_CALL_DEPTH);
        let prototype = self.callee(function, base)?;
        self.registers = simple!(self.cells.registers(base));
        (self.context.frame.base, self.context.frame.depth) = (base, self.context.frame.depth + 1);
        Some(self.enter(prototype, Link::new(Resume::AfterCall, self.pc, distance.into(), wanted)))
    }

    /// The prototype of a Lua function whose frame at `base` the stack has room for.
    #[inline(always)]
    pub(super) fn callee(&self, function: Value, base: Address) -> Option<Prototype> {
        let cells = self.cells;
        let closure = simple!(cells.object(function, Tag::Closure, 1));
        let prototype = Prototype(cells.value(closure.wrapping_add(1)).address());
        // This one check covers all that is read from the prototype.
        require!(prototype.entry() < cells.size());
        require!(base + prototype.frame_size(cells) <= self.context.frame.end);
        Some(prototype)
    }

    /// Starts a Lua function whose frame is now the running one, with its arguments in place and the top set.
    #[inline(always)]
    pub(super) fn enter(&mut self, prototype: Prototype, link: Link) -> Next {
        let frame = &*self.context.frame;
        self.cells.pad(frame.top..frame.base + 2 + prototype.parameters(self.cells));
        self.registers.set(1, Value(link.0));
        self.go_to(prototype.entry(), 1 + prices::CALL)
    }

    /// Calls a table whose `__call` is a Lua function.
    #[inline(always)]
    fn call_table(&mut self, distance: u8, wanted: u8) -> Option<Next> {
        let (table, cells) = (self.get(distance), self.cells);
        let (function, base) = (self.metamethod(table, Event::Call), self.context.frame.base + usize::from(distance));
        let (prototype, frame) = (self.callee(function, base)?, &mut *self.context.frame);
        require!(frame.top < frame.end.min(base + WINDOW) && Code(cells.word(self.pc)).op() != Some(Op::TailCall));
        self.registers = simple!(cells.registers(base));
        cells.copy_up(base + 2..frame.top, 1);
        self.registers.set(0, function);
        self.registers.set(2, table);
        (frame.base, frame.top, frame.depth) = (base, frame.top + 1, frame.depth + 1);
        self.context.steps -= prices::METAMETHOD as i64;
        Some(self.enter(prototype, Link::new(Resume::AfterCall, self.pc, distance.into(), wanted)))
    }

    /// See [`Shared::Call`].
    #[inline(always)]
    pub(super) fn call_other(&mut self) -> Option<Next> {
        let (distance, wanted) = (self.context.native_call.distance as u8, self.context.native_call.wanted);
        let Some(number) = self.cells.native_number(self.get(distance)) else {
            return self.call_table(distance, wanted);
        };
        let first = self.context.frame.base + usize::from(distance) + 2;
        let arguments = QuickArguments(simple!(self.cells.slice(first..self.context.frame.top)));
        match number.checked_sub(NATIVE_COUNT) {
            None => {
                if let Some(next) = self.call_intrinsic(Value::tagged(Tag::Native, number), arguments, distance, wanted)
                {
                    return Some(next);
                }
            }
            Some(function) if wanted == 0 => match self.context.offer_to_host(function, arguments, self.cells) {
                Quick::Declined => {}
                Quick::Done(price) => {
                    self.context.steps -= i64::from(price);
                    return Some(self.advance(1));
                }
                Quick::Block => {
                    self.pc += 1;
                    return Some(Next::Exit(Exit::Blocked));
                }
            },
            Some(_) => {}
        }
        self.context.native_call.number = number;
        Some(Next::Exit(Exit::Native))
    }

    /// A native is called in the ordinary way, so that its errors can still name the caller's line. The `Return` that
    /// follows passes its results on.
    #[inline(always)]
    pub(super) fn tail_call(&mut self, code: Operands) -> Option<Next> {
        let (a, base) = (code.a(), self.context.frame.base);
        let (function, count) = (self.get(a), self.context.frame.count_from(base + usize::from(a) + 2, code.b()));
        if !function.is(Tag::Closure) {
            return self.call(function, a, count, MULTI);
        }
        let prototype = self.callee(function, base)?;
        require!(count < usize::from(MULTI - a));
        if code.b() == MULTI {
            // The general case moves the whole frame, link and all, and this word of it may stay.
            self.registers.set_above(a, 1, Value(Link(self.get(1).0).after_tail_call().0));
        }
        self.context.frame.top = base + 2 + count;
        self.registers.set(0, function);
        for offset in 0..count as u8 {
            self.registers.set_above(offset, 2, self.registers.above(a.wrapping_add(offset), 2));
        }
        Some(self.enter(prototype, Link(self.get(1).0).after_tail_call()))
    }

    /// Calls a library function, if this is a case that needs no frame.
    #[inline(always)]
    fn call_intrinsic(&mut self, function: Value, arguments: QuickArguments, distance: u8, wanted: u8) -> Option<Next> {
        let (link, count) = (Link::new(Resume::AfterCall, self.pc, distance.into(), wanted), arguments.0.len());
        if function == PCALL && count > 0 {
            self.registers.set_above(distance, 1, Value(link.0));
            return self.call_protected(distance, count);
        }
        if matches!(function, RESUME | WRAPPED | YIELD) {
            let pc = self.context.switch(function, link, self.cells)?;
            self.registers = self.cells.registers(self.context.frame.base).unwrap_or(self.registers);
            return Some(self.go_to(pc, prices::SWITCH));
        }
        let results = intrinsics::evaluate(function, arguments, self.cells, self.context)?;
        let price = results.place(link, distance, wanted, self.registers, self.context.frame, self.cells)?;
        Some(self.pay(1, price))
    }

    /// Fills in the frame of `pcall`, which has its link, and enters the Lua function that is its first argument.
    #[inline(always)]
    fn call_protected(&mut self, distance: u8, count: usize) -> Option<Next> {
        // Between the two frames lie the link of `pcall`, and the `true` that the results will follow.
        const GAP: usize = 3;
        let (function, outer) = (self.registers.above(distance, 2), self.context.frame.base + usize::from(distance));
        let (base, top) = (outer + GAP, outer + GAP + 1 + count);
        let prototype = self.callee(function, base)?;
        require!(self.context.frame.depth + 1 < MAX_CALL_DEPTH && top <= self.context.frame.end && count < WINDOW);
        let registers = simple!(self.cells.registers(base));
        self.cells.copy_up(base..top - 2, 2);
        self.registers.set_above(distance, 2, Value::TRUE);
        registers.set(0, function);
        let frame = &mut *self.context.frame;
        (frame.base, frame.top, frame.depth, self.registers) = (base, top, frame.depth + 2, registers);
        self.context.steps -= prices::INTRINSIC as i64;
        Some(self.enter(prototype, Link::new(Resume::Native, FORWARD.into(), GAP, MULTI)))
    }

    /// Returns through a native such as `pcall`, which has only to pass on its own slots and then these results.
    #[inline(always)]
    fn return_through_native(&mut self, link: Link, first: Address, count: usize) -> Option<Next> {
        let (cells, frame) = (self.cells, &mut *self.context.frame);
        require!(link.pc() == FORWARD.into() && link.wanted() == MULTI && link.distance() <= frame.base - frame.stack);
        let (native, kept) = (frame.base - link.distance(), simple!(link.distance().checked_sub(2)));
        let outer = Link(cells.word(native + 1));
        require!(outer.resume() == Resume::AfterCall && outer.distance() <= native - frame.stack);
        require!(kept + count < MULTI.into());
        self.registers = simple!(cells.registers(native - outer.distance()));
        (frame.base, frame.depth) = (native - outer.distance(), frame.depth.saturating_sub(2));
        cells.copy_down(first, native + 2 + kept, count);
        frame.top = cells.place_results(native + 2, kept + count, native, outer.wanted());
        Some(self.go_to(outer.pc() + 1, prices::INTRINSIC + count / prices::VALUES_PER_STEP))
    }

    /// Returns `count` values from the register `first`.
    #[inline(always)]
    pub(super) fn return_values(&mut self, first: u8, count: u8) -> Option<Next> {
        let (link, base) = (Link(self.get(1).0), self.context.frame.base);
        if link.resume() != Resume::AfterCall {
            return Some(Next::Shared(Shared::Return));
        }
        let count = self.context.frame.count_from(base + usize::from(first), count);
        require!(count < MULTI.into());
        let caller = self.caller(link)?;
        if count == 1 {
            self.registers.set(0, self.get(first));
        } else {
            self.cells.copy_down(base + usize::from(first), base, count);
        }
        self.adjust_results(base, count, link.wanted());
        self.leave(link, caller);
        Some(self.go_to(link.pc() + 1, 1 + prices::RETURN))
    }

    /// See [`Shared::Return`].
    #[inline(always)]
    pub(super) fn return_to_other(&mut self) -> Option<Next> {
        let (code, link) = (Code(self.cells.word(self.pc)), Link(self.get(1).0));
        let first = self.context.frame.base + usize::from(code.a());
        let count = if code.op() == Some(Op::ReturnOne) { 1 } else { self.context.frame.count_from(first, code.b()) };
        match link.resume() {
            Resume::Instruction => {
                self.return_from_metamethod(link, if count > 0 { self.get(code.a()) } else { Value::NIL })
            }
            Resume::Native => self.return_through_native(link, first, count),
            _ => None,
        }
    }

    /// The registers of the frame that a link leads to, which must be on this stack.
    #[inline(always)]
    pub(super) fn caller(&self, link: Link) -> Option<Registers<'vm>> {
        let frame = &*self.context.frame;
        require!(link.distance() <= frame.base - frame.stack);
        Some(simple!(self.cells.registers(frame.base - link.distance())))
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, link: Link, caller: Registers<'vm>) {
        let frame = &mut *self.context.frame;
        (frame.base, frame.depth) = (frame.base - link.distance(), frame.depth.saturating_sub(1));
        self.registers = caller;
    }

    /// Makes the `count` results at `first` as many as are wanted.
    #[inline(always)]
    fn adjust_results(&mut self, first: Address, count: usize, wanted: u8) {
        if wanted == MULTI {
            self.context.frame.top = first + count;
        } else {
            self.cells.pad(first + count..first + usize::from(wanted));
        }
    }

    #[inline(always)]
    pub(super) fn pack_varargs(&mut self, code: Operands) -> Option<Next> {
        let first = self.context.frame.base + usize::from(code.a());
        let count = self.context.frame.count_from(first, MULTI);
        require!(count < WINDOW);
        let mut packed = Value::NIL;
        if count > 0 {
            let address = simple!(self.context.header.take(1 + count));
            self.cells.set_word(address, Header::new(Kind::Values, self.context.header.next_serial(), count).0);
            self.cells.copy_down(first, address + 1, count);
            packed = Value::tagged(Tag::Internal, address);
        }
        self.context.frame.top = first;
        self.registers.set(code.a(), packed);
        Some(self.pay(1, prices::COPY + count))
    }

    #[inline(always)]
    pub(super) fn unpack_varargs(&mut self, code: Operands) -> Option<Next> {
        let (packed, first) = (self.get(code.b()), self.context.frame.base + usize::from(code.a()));
        let count = if packed.is_nil() { 0 } else { self.cells.header(packed.address()).length() };
        let wanted = if code.c() == MULTI { count } else { code.c().into() };
        require!(wanted < WINDOW && first + wanted <= self.context.frame.end);
        self.cells.copy_down(packed.address() + 1, first, count.min(wanted));
        self.cells.pad(first + count.min(wanted)..first + wanted);
        self.context.frame.top = first + wanted;
        Some(self.pay(1, prices::COPY + wanted / prices::VALUES_PER_STEP))
    }
}
