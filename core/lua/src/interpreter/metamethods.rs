//! Metamethods within the inner loop: those of tables, when they are Lua functions, and short chains of `__index` tables.

use super::fields::SHORT_CHAIN;
use super::operators::{event_of, find_event, operands};
use super::running::{Next, Running, require, simple};
use super::shortcuts;
use crate::bytecode::Op;
use crate::heap::{Address, Code, Link, Memory, Prototype, Resume};
use crate::limits::MAX_CALL_DEPTH;
use crate::machine::Event;
use crate::value::Tag;
use crate::{Value, prices};

/// Whether [`Running::use_metamethod`] is for the operation with this number.
pub(super) const fn may_have_metamethod(number: u8) -> bool {
    let Some(op) = Op::from_byte(number) else { return false };
    !matches!(find_event(op), None | Some(Event::Concat | Event::Close))
}

impl Running<'_, '_> {
    /// Runs an instruction whose own cases have failed.
    #[inline(always)]
    pub(super) fn use_metamethod(&mut self) -> Option<Next> {
        let code = Code(self.cells.word(self.pc));
        let (op, event) = (code.op()?, event_of(code.op()?)?);
        let ((mut left, _), (right, _)) = operands(code, op, self.context.frame.base, self.pc, self.cells);
        let (object, mut price) = (left, prices::METAMETHOD);
        let function = match event {
            Event::Index => {
                let mut value = self.raw_get(left, right)?;
                for _ in 0..SHORT_CHAIN {
                    let parent = if value.is_nil() { self.metamethod(left, event) } else { Value::NIL };
                    if parent.is(Tag::Closure) {
                        break;
                    } else if parent.is_nil() {
                        self.context.steps -= price as i64;
                        self.pass_object(code, op, object);
                        self.registers.set(code.a(), value);
                        return Some(self.advance(code.width()));
                    }
                    (left, price) = (parent, price + prices::CHAIN_LINK);
                    value = self.raw_get(left, right)?;
                }
                require!(value.is_nil());
                self.metamethod(left, event)
            }
            Event::NewIndex => {
                let function = self.metamethod(left, event).non_nil()?;
                require!(self.raw_get(left, right)?.is_nil());
                function
            }
            // A string has metamethods too.
            _ if left.is_string() => return None,
            Event::Equal if !left.is(Tag::Table) || !right.is(Tag::Table) => return None,
            _ => match self.metamethod(left, event) {
                Value::NIL => self.metamethod(right, event),
                function => function,
            },
        };
        let distance = simple!(Prototype::of(self.cells, self.get(0))).frame_size(self.cells);
        let base = self.context.frame.base + distance;
        let (prototype, top) = (self.callee(function, base)?, base + 4 + usize::from(event == Event::NewIndex));
        require!(self.context.frame.depth < MAX_CALL_DEPTH && top <= self.context.frame.end);
        let registers = simple!(self.cells.registers(base));
        self.pass_object(code, op, object);
        if event == Event::NewIndex {
            registers.set(4, self.get(code.a()));
        }
        registers.set(0, function);
        registers.set(2, left);
        registers.set(3, right);
        let frame = &mut *self.context.frame;
        (frame.base, frame.top, frame.depth, self.registers) = (base, top, frame.depth + 1, registers);
        self.context.steps -= price as i64;
        Some(self.enter(prototype, Link::new(Resume::Instruction, self.pc, distance, 1)))
    }

    /// Makes the object of a method its first argument.
    #[inline(always)]
    fn pass_object(&self, code: Code, op: Op, object: Value) {
        if op == Op::Method {
            self.registers.set_above(code.a(), 2, object);
        }
    }

    #[inline(always)]
    fn raw_get(&self, object: Value, key: Value) -> Option<Value> {
        let (table, cells) = (object.as_table()?, self.cells);
        let is_empty = table.list(cells).len == 0 && table.entries(cells).used == 0;
        Some(if is_empty { Value::NIL } else { shortcuts::get_any_entry(table, key, cells) })
    }

    /// A table's metamethod, or nil.
    #[inline(always)]
    pub(super) fn metamethod(&self, object: Value, event: Event) -> Value {
        let metatable = object.as_table().and_then(|table| table.metatable(self.cells));
        metatable.map_or(Value::NIL, |metatable| shortcuts::metamethod(metatable, self.event(event), self.cells))
    }

    /// Finishes the instruction that called a metamethod, whose first result is `value`.
    #[inline(always)]
    pub(super) fn return_from_metamethod(&mut self, link: Link, value: Value) -> Option<Next> {
        let code = Code(self.cells.word(link.pc()));
        let (event, caller) = (simple!(code.op().and_then(event_of)), self.caller(link)?);
        require!(event != Event::Concat);
        if event == Event::Close {
            // That wants no result, and runs again for the next variable.
            self.context.frame.top = self.context.frame.base;
            self.leave(link, caller);
            return Some(self.go_to(link.pc(), 1 + prices::RETURN));
        }
        self.registers.set(0, value);
        self.context.frame.top = self.context.frame.base + 1;
        self.leave(link, caller);
        let mut pc = link.pc() + code.width();
        if event.gives_result() {
            caller.set(code.a(), value);
        } else if event != Event::NewIndex && value.is_truthy() == (code.c() != 0) {
            pc = pc.wrapping_add_signed(code.jump()) as u32 as Address;
        }
        Some(self.go_to(pc, 1 + prices::METAMETHOD))
    }
}
