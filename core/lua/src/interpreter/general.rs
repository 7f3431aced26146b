//! Any instruction in any case. Each either finishes and moves `pc` on, or enters a call and leaves `pc` at itself.

use super::operators::event_of;
use super::shortcuts::next_integer;
use crate::bytecode::{MULTI, Op};
use crate::heap::{Address, Code, Link, Memory, Prototype, Resume};
use crate::limits::MAX_VALUES;
use crate::machine::{Event, Flow};
use crate::prices;
use crate::value::Tag;
use crate::{Error, Number, Result, Table, Value, Vm};

impl Vm {
    pub(super) fn execute_general(&mut self, code: Code) -> Result<Flow> {
        self.charge(prices::GENERAL);
        let op = code.op().ok_or_else(Error::corrupt)?;
        let slot = self.frame.base + usize::from(code.a());
        match op {
            Op::NewCell => {
                let cell = self.heap.new_values(Tag::Internal, &[self.register(code.b())])?;
                self.finish_with(code, cell);
            }
            Op::NewTable => {
                let table = Table::new(&mut self.heap, code.d() as usize, code.b().into())?;
                self.finish_with(code, table.into());
            }
            Op::Closure => self.make_closure(code)?,
            Op::SetList => {
                let table = self.register(code.a()).as_table().ok_or_else(Error::corrupt)?;
                let count = self.frame.count_from(slot + 1, code.b());
                table.set_items(&mut self.heap, code.d() as usize, slot + 1, count)?;
                self.frame.pc += 1;
            }
            Op::ForPrepare => self.prepare_loop(code)?,
            Op::ForLoop => self.continue_wide_loop(code)?,
            Op::IterPrepare => {
                self.mark_to_close(code.a().wrapping_add(3))?;
                self.jump_if(code, true);
            }
            Op::IterCall => {
                let [iterator, state, control] = [0, 1, 2].map(|offset| self.heap.memory().value(slot + offset));
                self.enter_with(slot + 4, Resume::AfterCall, code.c(), iterator, &[state, control])?;
            }
            Op::Call => self.enter(slot, Link::new(Resume::AfterCall, self.frame.pc, code.a().into(), code.c()))?,
            Op::TailCall => self.tail_call(code)?,
            Op::Return => return self.leave(slot, self.frame.count_from(slot, code.b())),
            Op::ReturnOne => return self.leave(slot, 1),
            Op::PackVarargs => self.pack_varargs(code)?,
            Op::Varargs => self.unpack_varargs(code)?,
            Op::MarkToClose => {
                self.mark_to_close(code.a())?;
                self.frame.pc += 1;
            }
            Op::Close => self.close_next(code)?,
            _ => self.execute_operator(code, op, event_of(op).ok_or_else(Error::corrupt)?)?,
        }
        Ok(Flow::Go)
    }

    #[inline(always)]
    pub(super) fn set_register(&mut self, register: u8, value: Value) {
        self.heap.cells().set(self.frame.base + usize::from(register), value);
    }

    /// Ends an instruction by writing `R[a]`.
    #[inline(always)]
    pub(super) fn finish_with(&mut self, code: Code, value: Value) {
        self.set_register(code.a(), value);
        self.frame.pc += code.width();
    }

    pub(super) fn jump_if(&mut self, code: Code, condition: bool) {
        let target = (self.frame.pc + code.width()).wrapping_add_signed(if condition { code.jump() } else { 0 });
        self.frame.pc = target & (self.heap.memory().size() - 1);
    }

    fn make_closure(&mut self, code: Code) -> Result<()> {
        let prototype = Prototype(self.heap.memory().value(self.frame.pc + 1).address());
        let address = self.heap.allocate(prototype.closure_size(self.heap.memory()))?;
        let (cells, heap_header) = self.heap.cells_and_header();
        let registers = cells.registers(self.frame.base).ok_or_else(Error::corrupt)?;
        prototype.write_closure(cells, heap_header, address, registers, code.a());
        self.frame.pc += 2;
        Ok(())
    }

    /// Makes a loop's three values all integers or all floats.
    fn prepare_loop(&mut self, code: Code) -> Result<()> {
        self.charge(prices::PREPARE_LOOP);
        let [first, limit, step] = [0, 1, 2].map(|offset| self.register(code.a().wrapping_add(offset)));
        let integers = self.heap.memory().integer(first).zip(self.heap.memory().integer(step));
        if integers.is_some_and(|(_, step)| step == 0) {
            return Err(Error::operation("'for' step is zero"));
        }
        let limit = self.loop_number(limit, "limit")?;
        let (numbers, runs) = if let Some((first, step)) = integers {
            let order = Number::Integer(first).compare(limit);
            let runs = order.is_some_and(|order| if step > 0 { order.is_le() } else { order.is_ge() });
            let round = if step > 0 { libm::floor } else { libm::ceil };
            // The cast clips a limit beyond the integers.
            let limit = limit.to_integer().unwrap_or_else(|| round(limit.to_float()) as i64);
            ([first, limit, step].map(Number::Integer), runs)
        } else {
            let step = self.loop_number(step, "step")?.to_float();
            let (first, limit) = (self.loop_number(first, "initial value")?.to_float(), limit.to_float());
            if step == 0.0 {
                return Err(Error::operation("'for' step is zero"));
            }
            let skips = if step > 0.0 { limit < first } else { first < limit };
            ([first, limit, step].map(Number::Float), !skips)
        };
        for (offset, number) in (0..).zip(numbers) {
            let value = self.number_value(number)?;
            self.set_register(code.a().wrapping_add(offset), value);
        }
        self.set_register(code.a().wrapping_add(3), self.register(code.a()));
        self.jump_if(code, !runs);
        Ok(())
    }

    fn loop_number(&mut self, value: Value, what: &str) -> Result<Number> {
        self.coerce_to_number(value).ok_or_else(|| {
            Error::operation(format!("bad 'for' {what} (number expected, got {})", self.type_name(value)))
        })
    }

    fn continue_wide_loop(&mut self, code: Code) -> Result<()> {
        let integer = |offset| self.heap.memory().integer(self.register(code.a().wrapping_add(offset)));
        let [Some(index), Some(limit), Some(step)] = [0, 1, 2].map(integer) else { return Err(Error::corrupt()) };
        let next = next_integer(index, limit, step);
        if let Some(next) = next {
            let next = self.integer(next)?;
            self.set_register(code.a(), next);
            self.set_register(code.a().wrapping_add(3), next);
        }
        self.jump_if(code, next.is_some());
        Ok(())
    }

    /// A native is called in the ordinary way, so that its errors can still name the caller's line.
    fn tail_call(&mut self, code: Code) -> Result<()> {
        let slot = self.frame.base + usize::from(code.a());
        self.frame.top = slot + 2 + self.frame.count_from(slot + 2, code.b());
        let ordinary = Link::new(Resume::AfterCall, self.frame.pc, code.a().into(), MULTI);
        let slot = self.resolve_callable(slot, ordinary)?;
        let cells = self.heap.cells();
        let Some(prototype) = Prototype::of(cells, cells.value(slot)) else { return self.enter(slot, ordinary) };

        let (base, count) = (self.frame.base, self.frame.top.saturating_sub(slot));
        cells.set_word(slot + 1, self.frame.link(cells).after_tail_call().0);
        self.heap.move_words(slot, base, count);
        (self.frame.top, self.frame.pc) = (base + count, prototype.entry());
        self.reserve(base + prototype.frame_size(self.heap.memory()))?;
        let cells = self.heap.cells();
        cells.fill(self.frame.top..self.frame.base + 2 + prototype.parameters(cells), Value::NIL);
        Ok(())
    }

    fn pack_varargs(&mut self, code: Code) -> Result<()> {
        let first = self.frame.base + usize::from(code.a());
        let packed = match self.frame.count_from(first, MULTI) {
            0 => Value::NIL,
            count @ ..=MAX_VALUES => Value::tagged(Tag::Internal, self.heap.copy_values(first, count, count)?),
            _ => return Err(Error::operation(format!("stack overflow (more than {MAX_VALUES} arguments)"))),
        };
        self.frame.top = first;
        self.finish_with(code, packed);
        Ok(())
    }

    fn unpack_varargs(&mut self, code: Code) -> Result<()> {
        let packed = self.register(code.b());
        let count = if packed.is_nil() { 0 } else { self.heap.memory().header(packed.address()).length() };
        let wanted = if code.c() == MULTI { count } else { code.c().into() };
        self.reserve(self.frame.base + usize::from(code.a()) + wanted)?;
        let first = self.frame.base + usize::from(code.a());
        self.heap.move_words(packed.address() + 1, first, count.min(wanted));
        self.heap.cells().fill(first + count..first + wanted, Value::NIL);
        self.frame.top = first + wanted;
        self.frame.pc += 1;
        Ok(())
    }

    fn mark_to_close(&mut self, register: u8) -> Result<()> {
        let variable = self.register(register);
        if !variable.is_truthy() {
            return Ok(());
        }
        if self.metamethod(variable, Event::Close).is_none() {
            let name = self.running_operand_name(register).map_or("(for state)".to_owned(), |name| name.name);
            return Err(Error::operation(format!("variable '{name}' got a non-closable value")));
        }
        self.add_to_close(self.thread, variable, self.frame.base - self.frame.stack + usize::from(register))
    }

    /// Closes one variable. The instruction then runs again, for the next.
    fn close_next(&mut self, code: Code) -> Result<()> {
        let slot = self.frame.base - self.frame.stack + usize::from(code.a());
        let variable = self.take_to_close(self.thread, slot).ok_or_else(Error::corrupt)?;
        let close = self.metamethod(variable, Event::Close).unwrap_or(Value::NIL);
        // Results that are waiting to be returned end at the top, and a call just there brings the same top back.
        let slot = if code.b() == 1 { self.frame.top } else { self.registers_end() };
        self.enter_with(slot, Resume::Instruction, 0, close, &[variable, Value::NIL])
    }

    /// Just past the running Lua function's registers.
    pub(super) fn registers_end(&self) -> Address {
        let memory = self.heap.memory();
        self.frame.base + Prototype::of(memory, self.frame.function(memory)).map_or(2, |code| code.frame_size(memory))
    }
}
