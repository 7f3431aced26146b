//! The instructions that can call a metamethod, in their general case, and finishing them when it returns.

use crate::bytecode::Op;
use crate::heap::{Address, Code, Joined, Memory, Resume};
use crate::machine::{Event, Found};
use crate::number::{Arithmetic, NOT_AN_INTEGER};
use crate::{Error, Result, Table, Value, Vm};

/// A value, and the register that it came from if it is not a constant.
type Operand = (Value, Option<u8>);

const fn arithmetic_of(op: Op) -> Option<Arithmetic> {
    Some(match op {
        Op::Add | Op::AddK => Arithmetic::Add,
        Op::Sub | Op::SubK | Op::KSub => Arithmetic::Sub,
        Op::Mul | Op::MulK => Arithmetic::Mul,
        Op::Div | Op::DivK | Op::KDiv => Arithmetic::Div,
        Op::Mod | Op::ModK => Arithmetic::Mod,
        Op::FloorDiv | Op::FloorDivK => Arithmetic::FloorDiv,
        Op::Pow | Op::PowK => Arithmetic::Pow,
        Op::And | Op::AndK => Arithmetic::And,
        Op::Or | Op::OrK => Arithmetic::Or,
        Op::Xor | Op::XorK => Arithmetic::Xor,
        Op::Shl | Op::ShlK => Arithmetic::Shl,
        Op::Shr | Op::ShrK => Arithmetic::Shr,
        Op::Negate => Arithmetic::Negate,
        Op::Complement => Arithmetic::Complement,
        _ => return None,
    })
}

/// The metamethod that an instruction may call.
#[inline(always)]
pub(crate) fn event_of(op: Op) -> Option<Event> {
    static BY_OPERATION: [Option<Event>; 256] = {
        let (mut events, mut number) = ([None; 256], 0);
        while let Some(op) = Op::from_byte(number) {
            (events[number as usize], number) = (find_event(op), number + 1);
        }
        events
    };
    BY_OPERATION[op as usize]
}

pub(super) const fn find_event(op: Op) -> Option<Event> {
    Some(match op {
        Op::GetUpvalueField | Op::GetField | Op::GetIndex | Op::GetItem | Op::Method => Event::Index,
        Op::SetUpvalueField | Op::SetField | Op::SetIndex | Op::SetItem => Event::NewIndex,
        Op::Length => Event::Length,
        Op::Concat => Event::Concat,
        Op::Equal | Op::EqualK => Event::Equal,
        Op::Less | Op::LessK | Op::GreaterK => Event::Less,
        Op::LessEqual | Op::LessEqualK | Op::GreaterEqualK => Event::LessEqual,
        Op::Close => Event::Close,
        _ => match arithmetic_of(op) {
            Some(operator) => Event::of(operator),
            None => return None,
        },
    })
}

/// An operator's two operands in the order of the source. A unary operator has the same one twice.
#[inline(always)]
pub(super) fn operands(code: Code, op: Op, base: Address, pc: Address, memory: impl Memory) -> (Operand, Operand) {
    let register = |register| (memory.value(base + usize::from(register)), Some(register));
    let constant = (memory.value(pc + 1), None);
    let bound = || match Value::small(constant.0.float_or_nan() as i64) {
        Some(integer) if code.b() == 1 => (integer, None),
        _ => constant,
    };
    match op {
        Op::GetUpvalueField | Op::SetUpvalueField => {
            ((memory.value(memory.value(base).address() + 2 + usize::from(code.b())), Some(0)), constant)
        }
        Op::GetItem | Op::SetItem => (register(code.b()), (Value::count(code.d() as usize), None)),
        Op::Negate | Op::Complement | Op::Length => (register(code.b()), register(code.b())),
        Op::Equal | Op::Less | Op::LessEqual => (register(code.a()), register(code.b())),
        Op::EqualK => (register(code.a()), constant),
        Op::LessK | Op::LessEqualK => (register(code.a()), bound()),
        Op::GreaterK | Op::GreaterEqualK => (bound(), register(code.a())),
        Op::KSub | Op::KDiv => (constant, register(code.b())),
        Op::AddK | Op::MulK | Op::AndK | Op::OrK | Op::XorK if code.c() == 1 => (constant, register(code.b())),
        _ if op.has_constant() => (register(code.b()), constant),
        _ => (register(code.b()), register(code.c())),
    }
}

impl Vm {
    pub(super) fn execute_operator(&mut self, code: Code, op: Op, event: Event) -> Result<()> {
        if event == Event::Concat {
            return self.concatenate(code, code.c());
        }
        let (left, right) = operands(code, op, self.frame.base, self.frame.pc, self.heap.memory());
        match event {
            Event::Index | Event::NewIndex => self.index(code, event, left, right.0),
            Event::Length => self.length(left),
            Event::Equal | Event::Less | Event::LessEqual => self.compare(code, event, left.0, right.0),
            _ => self.arithmetic(code, arithmetic_of(op).ok_or_else(Error::corrupt)?, left, right),
        }
    }

    fn call_metamethod(&mut self, function: Value, arguments: &[Value]) -> Result<()> {
        self.enter_with(self.registers_end(), Resume::Instruction, 1, function, arguments)
    }

    /// Finishes the running instruction with the result of its metamethod, whose frame was at `slot`.
    pub(crate) fn finish_instruction(&mut self, slot: Address, result: Value) -> Result<()> {
        let code = Code(self.heap.memory().word(self.frame.pc));
        match code.op().and_then(event_of).ok_or_else(Error::corrupt)? {
            Event::Close => {}
            Event::NewIndex => self.frame.pc += code.width(),
            Event::Equal | Event::Less | Event::LessEqual => self.jump_if(code, result.is_truthy() == (code.c() != 0)),
            Event::Concat => {
                // The call was made just above the two operands, which tells how far the work had got.
                let last = ((slot - self.frame.base) as u8).wrapping_sub(2);
                self.set_register(last, result);
                self.concatenate(code, last)?;
            }
            _ => self.finish_with(code, result),
        }
        Ok(())
    }

    fn index(&mut self, code: Code, event: Event, (object, register): Operand, key: Value) -> Result<()> {
        if let (Event::NewIndex, Some(table)) = (event, object.as_table())
            && table.is_plain(self.heap.memory())
        {
            self.set(table, key, self.register(code.a()))?;
            self.frame.pc += code.width();
            return Ok(());
        }
        let found = self.follow(event, object, key)?;
        if code.op() == Some(Op::Method) {
            self.set_register(code.a().wrapping_add(2), object);
        }
        let stored = self.register(code.a());
        match found {
            Found::Value(value) if event == Event::Index => self.finish_with(code, value),
            Found::Value(table) => {
                self.set(Table(table.address()), key, stored)?;
                self.frame.pc += code.width();
            }
            Found::Handler { function, object } if event == Event::Index => {
                self.call_metamethod(function, &[object, key])?
            }
            Found::Handler { function, object } => self.call_metamethod(function, &[object, key, stored])?,
            Found::Unindexable(value) => {
                return Err(self.operand_error("index", value, register.filter(|_| value == object)));
            }
        }
        Ok(())
    }

    fn length(&mut self, (value, register): Operand) -> Result<()> {
        match self.metamethod(value, Event::Length) {
            Some(function) => self.call_metamethod(function, &[value, value]),
            None => Err(self.operand_error("get length of", value, register)),
        }
    }

    fn compare(&mut self, code: Code, event: Event, left: Value, right: Value) -> Result<()> {
        let plain = match event {
            Event::Equal if left.as_table().and(right.as_table()).is_some() => None,
            Event::Equal => Some(self.raw_equal(left, right)),
            _ => self.primitive_less(left, right, event == Event::LessEqual),
        };
        if let Some(outcome) = plain {
            self.jump_if(code, outcome == (code.c() != 0));
            return Ok(());
        }
        let function = match self.binary_metamethod(left, right, event) {
            None if event == Event::LessEqual && self.binary_metamethod(left, right, Event::Less).is_some() => {
                // As in Lua 5.3, `a <= b` is `not (b < a)`. An older cart's library has no such function.
                self.internal("not_greater")?.non_nil()
            }
            found => found,
        };
        let function = function.ok_or_else(|| self.order_error(left, right))?;
        self.call_metamethod(function, &[left, right])
    }

    fn arithmetic(&mut self, code: Code, operator: Arithmetic, left: Operand, right: Operand) -> Result<()> {
        if let (Some(first), Some(second)) = (self.number(left.0), self.number(right.0)) {
            self.charge(operator.float_price(first.to_float(), second.to_float()));
            let result = operator.apply(first, second).map_err(|message| {
                let (_, register) = if first.to_integer().is_none() { left } else { right };
                match register.and_then(|register| self.running_operand_name(register)) {
                    Some(name) if message == NOT_AN_INTEGER => {
                        Error::operation(format!("number ({name}) has no integer representation"))
                    }
                    _ => Error::operation(message),
                }
            })?;
            let result = self.number_value(result)?;
            self.finish_with(code, result);
            return Ok(());
        }
        if let Some(function) = self.binary_metamethod(left.0, right.0, Event::of(operator)) {
            return self.call_metamethod(function, &[left.0, right.0]);
        }
        let (value, register) = if left.0.is_number() { right } else { left };
        let action = if operator.is_bitwise() { "perform bitwise operation on" } else { "perform arithmetic on" };
        Err(self.operand_error(action, value, register))
    }

    /// Joins the registers from `b` to `last`, from the right, as many at once as need no metamethod.
    fn concatenate(&mut self, code: Code, mut last: u8) -> Result<()> {
        let joins = |value: Value| value.is_string() || value.is_number();
        while last > code.b() {
            let (left, right) = (self.register(last - 1), self.register(last));
            if !joins(left) || !joins(right) {
                let Some(function) = self.binary_metamethod(left, right, Event::Concat) else {
                    let (value, register) = if joins(left) { (right, last) } else { (left, last - 1) };
                    return Err(self.operand_error("concatenate", value, Some(register)));
                };
                let slot = self.frame.base + usize::from(last) + 1;
                return self.enter_with(slot, Resume::Instruction, 1, function, &[left, right]);
            }
            let first = (code.b()..last).rev().take_while(|&register| joins(self.register(register))).last();
            let first = first.unwrap_or(last);
            let joined = self.join(first, last)?;
            self.set_register(first, joined);
            last = first;
        }
        self.finish_with(code, self.register(last));
        Ok(())
    }

    /// The string of some registers that hold strings and numbers.
    fn join(&mut self, first: u8, last: u8) -> Result<Value> {
        let (start, mut text) = (self.register(first), std::mem::take(&mut self.scratch));
        let is_long = self.bytes(start).len() >= Joined::LEAST_BYTES;
        text.clear();
        (first + u8::from(is_long)..=last)
            .try_for_each(|register| self.write_plain(self.register(register), &mut text))?;
        let joined = match is_long {
            true => self.heap.intern_joined(start.address(), &text, &mut self.joined),
            false => self.heap.intern(&text),
        };
        self.scratch = text;
        joined
    }
}
