//! Generates the values of expressions.
//!
//! A `target` is either a local's register or the first free one. It is written only once nothing more is to be read,
//! so `x = f(x) + x` needs no copy, and a free target also serves as the first temporary.

use super::operand::{Operand, Place};
use super::{Generator, Register, Result};
use crate::bytecode::{Constant, MAX_FRAME, MULTI, NameKind, Op};
use crate::compile::tree::*;
use crate::numeral::Number;

/// How many list items a constructor gathers in registers before it stores them. A program can tell, when a keyed
/// field repeats an item's index, so this is stock Lua's number.
const ITEM_BATCH: u8 = 50;
/// A constructor stores its items early rather than leave fewer registers than this for the next one.
const ITEM_HEADROOM: usize = 16;

#[derive(Clone, Copy)]
pub enum Access {
    Get,
    Set,
}

impl Generator<'_> {
    /// Evaluates `expression` into a new temporary.
    pub(super) fn push(&mut self, expression: &Expression) -> Result<Register> {
        self.evaluate(expression, self.free)?;
        self.reserve(1)
    }

    /// Pushes every value of a list, and gives their number or [`MULTI`].
    pub(super) fn push_all(&mut self, list: &[Expression]) -> Result<u8> {
        let first = self.free;
        for (position, expression) in (1..).zip(list) {
            if position == list.len() && expression.is_multiple() {
                return self.push_multiple(expression, MULTI).map(|()| MULTI);
            }
            self.push(expression)?;
        }
        Ok(self.free - first)
    }

    /// Evaluates a whole list, and pushes exactly `count` values.
    pub(super) fn push_exactly(&mut self, list: &[Expression], count: usize) -> Result {
        let first = self.free;
        for (index, expression) in list.iter().enumerate() {
            if index + 1 == list.len() && expression.is_multiple() {
                return self.push_multiple(expression, count.saturating_sub(index) as u8);
            }
            self.push(expression)?;
            if index >= count {
                self.free -= 1;
            }
        }
        let missing = count - usize::from(self.free - first);
        if missing > 0 {
            let register = self.reserve(missing)?;
            self.emit(Op::LoadNil, register, missing as u8 - 1, 0);
        }
        Ok(())
    }

    /// Pushes `count` values of a call or `...`. [`MULTI`] values take up one register.
    fn push_multiple(&mut self, expression: &Expression, count: u8) -> Result {
        match expression {
            Expression::Chain(chain) => self.call_chain(chain, Op::Call, count)?,
            _ if count == 0 => {}
            _ => _ = self.emit(Op::Varargs, self.free, self.varargs, count),
        }
        self.reserve(if count == MULTI { 1 } else { count.into() }).map(drop)
    }

    pub(super) fn evaluate(&mut self, expression: &Expression, target: Register) -> Result {
        let base = self.free;
        match expression {
            Expression::Literal(literal) => self.load_into(&Place::Literal(literal.clone()), target),
            Expression::Variable(variable) => self.load_into(&self.places[variable].clone(), target),
            Expression::Varargs => _ = self.emit(Op::Varargs, target, self.varargs, 1),
            Expression::FirstValue(inner) => self.evaluate(inner, target)?,
            Expression::Function(body) => self.closure(body, target)?,
            Expression::Table(fields) => self.table(fields, target)?,
            Expression::Unary { operator, operand, line } => self.unary(*operator, operand, *line, target)?,
            Expression::Concat { operands, line } => self.concat(operands, *line, target)?,
            Expression::Logical { stops_at, operands } => self.logical(expression, *stops_at, operands, target)?,
            Expression::Chain(chain) => {
                let (last, earlier) = chain.split_last();
                let subject = self.chain_operand(&chain.first, earlier)?;
                self.step(subject, last, base, target)?;
            }
        }
        self.free = base;
        Ok(())
    }

    /// The value of a chain so far. However long the chain is, it needs just one temporary between steps.
    pub(super) fn chain_operand(&mut self, first: &Expression, steps: &[Step]) -> Result<Operand> {
        let base = self.free;
        let mut subject = self.operand(first)?;
        for step in steps {
            let name = if let Action::Index(key) = &step.action { subject.name_of_field(key) } else { None };
            self.step(subject, step, base, base)?;
            self.free = base;
            subject = Operand { place: Place::Register(self.reserve(1)?), name };
        }
        Ok(subject)
    }

    /// Applies one step. `base` was the first free register before `subject` was evaluated.
    fn step(&mut self, subject: Operand, step: &Step, base: Register, target: Register) -> Result {
        match &step.action {
            Action::Index(key) => {
                let key = self.operand(key)?;
                self.line = step.line;
                self.access(Access::Get, &subject, &key, target)
            }
            Action::Call(_) | Action::Method { .. } => {
                self.call(subject, step, base, Op::Call, 1)?;
                self.copy(target, base);
                Ok(())
            }
            Action::Arithmetic(operator, right) => {
                let (left, right) = self.operand_pair(subject, right, step.line)?;
                self.arithmetic(*operator, &left, &right, target)
            }
            Action::Compare(comparison, right) => {
                let (left, right) = self.operand_pair(subject, right, step.line)?;
                let holds = self.new_label();
                self.compare(*comparison, &left, &right, true, holds)?;
                self.boolean_from_jump(holds, true, target);
                Ok(())
            }
        }
    }

    /// Evaluates the right operand of a binary operator on `line`.
    pub(super) fn operand_pair(
        &mut self,
        mut left: Operand,
        right: &Expression,
        line: u32,
    ) -> Result<(Operand, Operand)> {
        self.snapshot_upvalue(&mut left)?;
        let right = self.operand(right)?;
        self.line = line;
        Ok((left, right))
    }

    /// Moves a value between `table[key]` and the register `value`.
    pub(super) fn access(&mut self, access: Access, table: &Operand, key: &Operand, value: Register) -> Result {
        let [upvalue_field, field, item, index] = match access {
            Access::Get => [Op::GetUpvalueField, Op::GetField, Op::GetItem, Op::GetIndex],
            Access::Set => [Op::SetUpvalueField, Op::SetField, Op::SetItem, Op::SetIndex],
        };
        if let (Place::Upvalue(upvalue), Some(name @ Literal::String(_))) = (&table.place, key.literal()) {
            self.name_operand(0, &table.name);
            self.emit(upvalue_field, value, *upvalue, 0).constant = Some(name.into());
            return Ok(());
        }
        let register = self.load(table)?;
        let (op, c, d, constant) = match key.literal() {
            Some(name @ Literal::String(_)) => (field, 0, 0, Some(name.into())),
            Some(&Literal::Number(Number::Integer(position @ 0..=0x7FFF_FFFF))) => (item, 0, position as u32, None),
            _ => (index, self.load(key)?, 0, None),
        };
        self.name_operand(register, &table.name);
        let instruction = self.emit(op, value, register, c);
        (instruction.d, instruction.constant) = (d, constant);
        Ok(())
    }

    /// Makes the call that ends `chain`, with its results at the first free register.
    pub(super) fn call_chain(&mut self, chain: &Chain, op: Op, results: u8) -> Result {
        let base = self.free;
        let (last, earlier) = chain.split_last();
        let subject = self.chain_operand(&chain.first, earlier)?;
        self.call(subject, last, base, op, results)
    }

    fn call(&mut self, subject: Operand, step: &Step, base: Register, op: Op, results: u8) -> Result {
        let (arguments, receivers, name) = match &step.action {
            Action::Method { name, name_line, arguments } => {
                self.line = *name_line;
                let object = self.load(&subject)?;
                self.name_operand(object, &subject.name);
                self.emit(Op::Method, base, object, 0).constant = Some(Constant::String(name.clone()));
                (arguments, 1, Some((NameKind::Method, name.clone())))
            }
            Action::Call(arguments) => {
                self.line = step.line;
                self.load_into(&subject.place, base);
                (arguments, 0, subject.name)
            }
            _ => unreachable!("the step is a call"),
        };
        self.free = base;
        self.reserve(2 + usize::from(receivers))?;
        let count = self.push_all(arguments)?;
        self.line = step.line;
        self.name_operand(base, &name);
        self.emit(op, base, if count == MULTI { MULTI } else { count + receivers }, results);
        self.free = base;
        Ok(())
    }

    fn arithmetic(&mut self, operator: Arithmetic, left: &Operand, right: &Operand, target: Register) -> Result {
        // The forms for two registers, a constant on the right, and a constant on the left.
        let (plain, constant_right, constant_left) = match operator {
            Arithmetic::Add => (Op::Add, Op::AddK, Some(Op::AddK)),
            Arithmetic::Sub => (Op::Sub, Op::SubK, Some(Op::KSub)),
            Arithmetic::Mul => (Op::Mul, Op::MulK, Some(Op::MulK)),
            Arithmetic::Div => (Op::Div, Op::DivK, Some(Op::KDiv)),
            Arithmetic::Mod => (Op::Mod, Op::ModK, None),
            Arithmetic::FloorDiv => (Op::FloorDiv, Op::FloorDivK, None),
            Arithmetic::Pow => (Op::Pow, Op::PowK, None),
            Arithmetic::And => (Op::And, Op::AndK, Some(Op::AndK)),
            Arithmetic::Or => (Op::Or, Op::OrK, Some(Op::OrK)),
            Arithmetic::Xor => (Op::Xor, Op::XorK, Some(Op::XorK)),
            Arithmetic::Shl => (Op::Shl, Op::ShlK, None),
            Arithmetic::Shr => (Op::Shr, Op::ShrK, None),
        };
        let as_constant = |operand: &Operand| match operand.literal()? {
            Literal::Number(Number::Float(_)) if operator.is_bitwise() => None,
            number @ Literal::Number(_) => Some(Constant::from(number)),
            _ => None,
        };
        let (op, operand, constant, swapped) = match (constant_left.zip(as_constant(left)), as_constant(right)) {
            (_, Some(constant)) => (constant_right, left, constant, false),
            (Some((op, constant)), None) => (op, right, constant, op == constant_right),
            (None, None) => {
                let (b, c) = (self.load(left)?, self.load(right)?);
                self.name_operand(b, &left.name);
                self.name_operand(c, &right.name);
                self.emit(plain, target, b, c);
                return Ok(());
            }
        };
        let register = self.load(operand)?;
        self.name_operand(register, &operand.name);
        self.emit(op, target, register, swapped.into()).constant = Some(constant);
        Ok(())
    }

    fn unary(&mut self, operator: Unary, operand: &Expression, line: u32, target: Register) -> Result {
        let operand = self.operand(operand)?;
        self.line = line;
        let register = self.load(&operand)?;
        let op = match operator {
            Unary::Negate => Op::Negate,
            Unary::Complement => Op::Complement,
            Unary::Not => Op::Not,
            Unary::Length => Op::Length,
        };
        if op != Op::Not {
            self.name_operand(register, &operand.name);
        }
        self.emit(op, target, register, 0);
        Ok(())
    }

    fn concat(&mut self, operands: &[Expression], line: u32, target: Register) -> Result {
        let first = self.free;
        let mut names = Vec::new();
        for expression in operands {
            let register = self.free;
            let mut operand = self.operand(expression)?;
            self.free = register;
            self.snapshot(&mut operand)?;
            // A string or a number is never at fault.
            if !matches!(expression, Expression::Literal(_)) {
                names.push((register, operand.name));
            }
        }
        self.line = line;
        names.iter().for_each(|(register, name)| self.name_operand(*register, name));
        self.emit(Op::Concat, target, first, self.free - 1);
        Ok(())
    }

    fn table(&mut self, fields: &[Field], target: Register) -> Result {
        let table = self.reserve(1)?;
        let items = fields.iter().filter(|field| matches!(field, Field::Item(_))).count();
        let is_open = matches!(fields.last(), Some(Field::Item(item)) if item.is_multiple());
        let keyed = u8::try_from(fields.len() - items).unwrap_or(u8::MAX);
        // With nothing to evaluate, the target can be written at once.
        let table = if fields.is_empty() { target } else { table };
        self.emit(Op::NewTable, table, keyed, 0).d = (items - usize::from(is_open)) as u32;
        let (mut stored, mut waiting) = (0, 0);
        for (position, field) in (1..).zip(fields) {
            let is_last = position == fields.len();
            match field {
                Field::Keyed { key, value, line } => self.keyed_field(table, key, value, *line)?,
                Field::Item(item) if is_last && is_open => {
                    self.push_multiple(item, MULTI)?;
                    waiting = MULTI;
                }
                Field::Item(item) => {
                    self.push(item)?;
                    waiting += 1;
                }
            }
            let is_full = waiting == ITEM_BATCH || usize::from(self.free) + ITEM_HEADROOM > MAX_FRAME;
            if waiting > 0 && (is_last || is_full) {
                self.emit(Op::SetList, table, waiting, 0).d = stored;
                (stored, waiting) = (stored + u32::from(waiting), 0);
                self.free = table + 1;
            }
        }
        self.copy(target, table);
        Ok(())
    }

    fn keyed_field(&mut self, table: Register, key: &Expression, value: &Expression, line: u32) -> Result {
        let base = self.free;
        let key = self.operand(key)?;
        let (key, value) = self.operand_pair(key, value, line)?;
        let value = self.load(&value)?;
        self.access(Access::Set, &Operand::unnamed(Place::Register(table)), &key, value)?;
        self.free = base;
        Ok(())
    }
}
