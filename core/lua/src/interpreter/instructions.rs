//! The common cases of each instruction, for both kinds of inner loop.

use super::arithmetic::Operand::{B, C, Constant};
use super::metamethods::may_have_metamethod;
use super::operands::Operands;
use super::running::{Next, Running, Shared, require, simple};
use super::shortcuts;
use crate::bytecode::numbers as op;
use crate::heap::{Cursor, Memory, Prototype};
use crate::library::IPAIRS_NEXT;
use crate::machine::Event;
use crate::number::Arithmetic;
use crate::prices;
use crate::{Table, Value};

impl Running<'_, '_> {
    /// Runs the instruction at `pc`, or gives `None` and changes nothing.
    ///
    /// The operation is a const generic so that each handler is compiled from just its own arm, which is much quicker.
    #[inline(always)]
    pub(super) fn execute<const OP: u8>(&mut self, code: Operands) -> Option<Next> {
        match self.own_cases::<OP>(code) {
            None if const { may_have_metamethod(OP) } => Some(Next::Shared(Shared::Metamethod)),
            next => next,
        }
    }

    /// Likewise.
    #[inline(always)]
    pub(super) fn execute_shared(&mut self, case: Shared) -> Option<Next> {
        match case {
            Shared::Call => self.call_other(),
            Shared::Return => self.return_to_other(),
            Shared::Metamethod => self.use_metamethod(),
        }
    }

    #[inline(always)]
    fn own_cases<const OP: u8>(&mut self, code: Operands) -> Option<Next> {
        let (cells, registers) = (self.cells, self.registers);
        macro_rules! arithmetic {
            ($operator:ident) => {
                arithmetic!($operator, B, C)
            };
            ($operator:ident, K) => {
                arithmetic!($operator, B, Constant)
            };
            ($operator:ident, $left:expr, $right:expr) => {
                self.arithmetic(Arithmetic::$operator, code, $left, $right)?
            };
        }
        macro_rules! two_copies {
            ($first:ident, $second:ident) => {{
                let second = Operands(simple!(cells.cell(self.pc + 1)));
                registers.set(code.a(), self.$first(code.b()));
                self.finish(second, 2, self.$second(second.b()))
            }};
        }

        Some(match OP {
            op::Move => self.finish(code, 1, self.get(code.b())),
            op::Load => {
                self.context.steps += prices::LOAD_REFUND as i64;
                self.finish(code, 2, self.constant())
            }
            op::LoadNil => {
                let a = code.a();
                (0..=code.b()).for_each(|offset| registers.set(a.wrapping_add(offset), Value::NIL));
                self.advance(1)
            }
            op::GetUpvalue => self.finish(code, 1, self.upvalue(code.b())),
            op::MoveMove => two_copies!(get, get),
            op::UpvalueMove => two_copies!(upvalue, get),
            op::UpvalueUpvalue => two_copies!(upvalue, upvalue),
            op::GetUpvalueCell => self.finish(code, 1, cells.value(self.upvalue(code.b()).address() + 1)),
            op::GetCell => self.finish(code, 1, cells.value(self.get(code.b()).address() + 1)),
            op::SetUpvalueCell => self.set_cell(self.upvalue(code.b()), code),
            op::SetCell => self.set_cell(self.get(code.b()), code),
            op::NewCell => {
                let cell = simple!(shortcuts::new_cell(self.get(code.b()), cells, self.context.header));
                self.finish(code, 1, cell)
            }

            op::GetUpvalueField => self.get_field(self.upvalue(code.b()), code)?,
            op::GetField => self.get_field(self.get(code.b()), code)?,
            op::SetUpvalueField => self.set_field(self.upvalue(code.b()), code)?,
            op::SetField => self.set_field(self.get(code.b()), code)?,
            op::GetIndex => self.get_index(self.get(code.c()), code)?,
            op::GetItem => self.get_index(Value::count(code.d()), code)?,
            op::SetIndex => self.set_index(self.get(code.c()), code)?,
            op::SetItem => self.set_index(Value::count(code.d()), code)?,
            op::Method => {
                let object = self.get(code.b());
                let method = self.context.method(object, self.context.hints.site(self.pc), cells)?;
                registers.set_above(code.a(), 2, object);
                self.finish(code, 2, method)
            }
            op::NewTable => {
                let (items, fields) = (code.d(), code.b().into());
                let size = Table::size_for(items, fields);
                let address = simple!(self.context.header.take(size));
                registers.set(code.a(), Table::write(cells, self.context.header, address, items, fields).into());
                self.pay(1, size)
            }
            op::SetList => {
                let a = code.a();
                let first = self.context.frame.base + usize::from(a) + 1;
                let count = self.context.frame.count_from(first, code.b());
                require!(simple!(self.get(a).as_table()).try_set_items(cells, code.d(), first, count));
                self.pay(1, prices::COPY + count / prices::VALUES_PER_STEP)
            }
            op::Closure => {
                let prototype = Prototype(self.constant().address());
                let size = prototype.closure_size(cells);
                let address = simple!(self.context.header.take(size));
                prototype.write_closure(cells, self.context.header, address, registers, code.a());
                self.pay(2, size)
            }

            op::Add => arithmetic!(Add),
            op::Sub => arithmetic!(Sub),
            op::Mul => arithmetic!(Mul),
            op::Div => arithmetic!(Div),
            op::Mod => arithmetic!(Mod),
            op::FloorDiv => arithmetic!(FloorDiv),
            op::Pow => arithmetic!(Pow),
            op::And => arithmetic!(And),
            op::Or => arithmetic!(Or),
            op::Xor => arithmetic!(Xor),
            op::Shl => arithmetic!(Shl),
            op::Shr => arithmetic!(Shr),
            op::AddK => arithmetic!(Add, K),
            op::SubK => arithmetic!(Sub, K),
            op::MulK => arithmetic!(Mul, K),
            op::DivK => arithmetic!(Div, K),
            op::ModK => arithmetic!(Mod, K),
            op::FloorDivK => arithmetic!(FloorDiv, K),
            op::PowK => arithmetic!(Pow, K),
            op::AndK => arithmetic!(And, K),
            op::OrK => arithmetic!(Or, K),
            op::XorK => arithmetic!(Xor, K),
            op::ShlK => arithmetic!(Shl, K),
            op::ShrK => arithmetic!(Shr, K),
            op::KSub => arithmetic!(Sub, Constant, B),
            op::KDiv => arithmetic!(Div, Constant, B),
            op::Negate => arithmetic!(Negate, B, B),
            op::Complement => arithmetic!(Complement, B, B),
            op::Not => self.finish(code, 1, (!self.get(code.b()).is_truthy()).into()),
            op::Length => {
                let length = simple!(shortcuts::length(self.get(code.b()), self.event(Event::Length), cells));
                self.finish(code, 1, length)
            }

            op::Jump => self.jump_if(code, 1, true),
            op::JumpIf => self.jump_if(code, 1, self.get(code.a()).is_truthy()),
            op::JumpUnless => self.jump_if(code, 1, !self.get(code.a()).is_truthy()),
            op::Equal => self.equal(code, B)?,
            op::EqualK => self.equal(code, Constant)?,
            op::Less => self.less(code, false)?,
            op::LessEqual => self.less(code, true)?,
            op::LessK => self.order_by_constant(code, false, false)?,
            op::LessEqualK => self.order_by_constant(code, false, true)?,
            op::GreaterK => self.order_by_constant(code, true, false)?,
            op::GreaterEqualK => self.order_by_constant(code, true, true)?,

            op::ForPrepare => {
                let runs = simple!(shortcuts::prepare_loop(registers, code.a()));
                self.jump_if(code, 1, !runs)
            }
            op::ForLoop => {
                let a = code.a();
                let (index, limit, step) = (self.get(a), registers.above(a, 1), registers.above(a, 2));
                let next = if step == Value::count(1) && index.both_small(limit) {
                    (index.0 < limit.0).then(|| Value(index.0 + 1))
                } else {
                    let next = simple!(shortcuts::next_in_loop(index, limit, step, cells));
                    self.context.steps -= next.map_or(0, |_| prices::NEXT_NUMBER as i64);
                    next
                };
                let Some(next) = next else { return Some(self.advance(1)) };
                self.context.steps -= prices::TURN as i64;
                registers.set(a, next);
                registers.set_above(a, 3, next);
                self.jump_if(code, 1, true)
            }
            op::IterPrepare => {
                require!(shortcuts::prepare_iteration(registers, code.a()));
                self.jump_if(code, 1, true)
            }
            op::IterCall => self.iterate(code)?,
            op::IterLoop => {
                let a = code.a();
                registers.set_above(a, 2, registers.above(a, 4));
                self.jump_if(code, 1, !registers.above(a, 4).is_nil())
            }

            op::Call => {
                let a = code.a();
                let (frame, count) = (&*self.context.frame, code.b());
                let count = frame.count_from(frame.base + usize::from(a) + 2, count);
                self.call(self.get(a), a, count, code.c())?
            }
            op::TailCall => self.tail_call(code)?,
            op::ReturnOne => self.return_values(code.a(), 1)?,
            op::Return => self.return_values(code.a(), code.b())?,
            op::PackVarargs => self.pack_varargs(code)?,
            op::Varargs => self.unpack_varargs(code)?,
            op::Close => {
                let slot = self.context.frame.base - self.context.frame.stack + usize::from(code.a());
                require!(self.context.thread.next_to_close(cells, slot).is_none());
                self.advance(1)
            }
            _ => return None,
        })
    }

    #[inline(always)]
    fn set_cell(&mut self, cell: Value, code: Operands) -> Next {
        self.cells.set(cell.address() + 1, self.get(code.a()));
        self.advance(1)
    }

    /// A turn of a generic `for`. `pairs` and `ipairs` need no call.
    #[inline(always)]
    fn iterate(&mut self, code: Operands) -> Option<Next> {
        let (registers, a) = (self.registers, code.a());
        let (iterator, state, control) = (self.get(a), registers.above(a, 1), registers.above(a, 2));
        let found = if iterator == IPAIRS_NEXT {
            let index = Value(control.0.wrapping_add(1));
            require!(control.both_small(index));
            self.index(state, index)?.non_nil().map(|item| (index, index, item))
        } else if iterator == Value::TABLE_WALK {
            let mut cursor = Cursor(control.0 as u32);
            let pair = Table(state.address()).next(self.cells, &mut cursor, &mut self.context.steps);
            pair.map(|(key, value)| (Value::count(cursor.0 as usize), key, value))
        } else {
            registers.set_above(a, 4, iterator);
            registers.set_above(a, 6, state);
            registers.set_above(a, 7, control);
            return self.call(iterator, a.wrapping_add(4), 2, code.c());
        };
        let Some((control, key, value)) = found else { return Some(self.advance(2)) };
        registers.set_above(a, 2, control);
        registers.set_above(a, 4, key);
        registers.set_above(a, 5, value);
        (2..code.c()).for_each(|extra| registers.set(a.wrapping_add(4).wrapping_add(extra), Value::NIL));
        self.context.steps -= prices::NEXT_PAIR as i64;
        Some(self.jump_if(code, 1, true))
    }
}
