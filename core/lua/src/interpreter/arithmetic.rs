//! The common cases of arithmetic and comparison, within the inner loop.

use super::operands::Operands;
use super::running::{Next, Running, simple};
use super::shortcuts;
use crate::Value;
use crate::machine::Event;
use crate::number::Arithmetic;
use crate::prices;

/// Where an operand is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    /// In the register `b`.
    B,
    C,
    Constant,
}

impl Running<'_, '_> {
    #[inline(always)]
    fn read(&self, code: Operands, operand: Operand) -> Value {
        match operand {
            Operand::B => self.get(code.b()),
            Operand::C => self.get(code.c()),
            Operand::Constant => self.constant(),
        }
    }

    #[inline(always)]
    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        code: Operands,
        first: Operand,
        second: Operand,
    ) -> Option<Next> {
        let width = 1 + usize::from(first == Operand::Constant || second == Operand::Constant);
        let (left, right) = (self.read(code, first), self.read(code, second));
        if let Some(result) = shortcuts::unboxed(operator, left, right) {
            return Some(self.finish(code, width, result));
        }
        let result = shortcuts::arithmetic(operator, left, right, self.cells, self.context.header)?;
        if result.is_float() {
            let (left, right) = (shortcuts::to_float(left, self.cells), shortcuts::to_float(right, self.cells));
            self.context.steps -= operator.float_price(left, right) as i64;
        } else if !result.is_small() {
            self.context.steps -= prices::WIDE_INTEGER as i64;
        } else if operator.is_bitwise() && (left.is_float() || right.is_float()) {
            self.context.steps -= prices::WHOLE_FLOAT as i64;
        }
        Some(self.finish(code, width, result))
    }

    /// Ends a comparison.
    #[inline(always)]
    fn test(&mut self, code: Operands, width: usize, outcome: bool) -> Next {
        self.jump_if(code, width, if outcome { code.c() != 0 } else { code.c() == 0 })
    }

    #[inline(always)]
    pub(super) fn equal(&mut self, code: Operands, second: Operand) -> Option<Next> {
        let (left, right) = (self.get(code.a()), self.read(code, second));
        let outcome = simple!(shortcuts::equal(left, right, self.event(Event::Equal), self.cells));
        Some(self.test(code, 1 + usize::from(second == Operand::Constant), outcome))
    }

    #[inline(always)]
    pub(super) fn less(&mut self, code: Operands, or_equal: bool) -> Option<Next> {
        let (left, right) = (self.get(code.a()), self.get(code.b()));
        if left.is_string() && right.is_string() {
            let order = simple!(shortcuts::order_of_short_strings(left, right, self.cells));
            self.context.steps -= prices::STRING_ORDER as i64;
            return Some(self.test(code, 1, order.is_lt() || or_equal && order.is_eq()));
        }
        Some(self.test(code, 1, simple!(shortcuts::less(left, right, or_equal))))
    }

    /// `R[a] < K`, or `K < R[a]` if it `is_reversed`. The constant is a float, and `b` says whether it is a whole one.
    #[inline(always)]
    pub(super) fn order_by_constant(&mut self, code: Operands, is_reversed: bool, or_equal: bool) -> Option<Next> {
        let (value, bound) = (self.get(code.a()), self.constant().float_or_nan());
        let outcome = if value.is_small() && code.b() == 1 {
            // Converting the constant, and not the register, lets the processor find a mispredicted branch sooner.
            let bound = Value::from_whole_float(bound);
            let (low, high) = if is_reversed { (bound.0, value.0) } else { (value.0, bound.0) };
            if or_equal { low <= high } else { low < high }
        } else {
            let value = value.number_or_nan();
            let (low, high) = if is_reversed { (bound, value) } else { (value, bound) };
            simple!(shortcuts::less_float(low, high, or_equal))
        };
        Some(self.test(code, 2, outcome))
    }
}
