//! The forms of arithmetic and comparison.

use super::{Next, Specialized};
use crate::Value;
use crate::interpreter::running::{require, simple};
use crate::interpreter::shortcuts;
use crate::number::Arithmetic;
use crate::value::Tag;

/// What an instruction's operands are expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Types {
    /// Small ones.
    Integers,
    Floats,
    /// Any mix of those.
    Numbers,
}

impl Specialized<'_, '_> {
    #[inline(always)]
    pub(super) fn arithmetic(&mut self, operator: Arithmetic, types: Types, left: Value, right: Value) -> Option<Next> {
        self.finish(simple!(match types {
            Types::Integers => {
                require!(left.both_small(right));
                shortcuts::small_integers(operator, left, right)
            }
            Types::Floats => shortcuts::floats(operator, left.float_or_nan(), right.float_or_nan()),
            Types::Numbers => shortcuts::unboxed(operator, left, right),
        }))
    }

    /// An operator with a price of its own, on `R[b]` and another number that are not both integers.
    #[inline(always)]
    pub(super) fn priced(&mut self, operator: Arithmetic, right: Value) -> Option<Next> {
        require!(!self.b().both_small(right));
        let (left, right) = (self.b().number_or_nan(), right.number_or_nan());
        require!(!left.is_nan() && !right.is_nan());
        self.context.steps -= operator.float_price(left, right) as i64;
        self.finish(Value::float(operator.floats(left, right)))
    }

    #[inline(always)]
    pub(super) fn square(&mut self) -> Option<Next> {
        self.finish(simple!(shortcuts::floats(Arithmetic::Pow, self.b().number_or_nan(), 2.0)))
    }

    /// `R[b]` and a constant that is a plain `i64`, which is in the operator's usual range.
    #[inline(always)]
    pub(super) fn with_integer(&mut self, operation: impl Fn(i64, i64) -> Option<i64>) -> Option<Next> {
        let result = simple!(operation(simple!(self.b().as_small()), self.constant().0 as i64));
        self.finish(simple!(Value::small(result)))
    }

    /// Jumps if `low < high`, or `low <= high`.
    #[inline(always)]
    pub(super) fn less(&self, types: Types, low: Value, high: Value, or_equal: bool) -> Option<Next> {
        self.jump_if(simple!(match types {
            Types::Integers => {
                require!(low.both_small(high));
                shortcuts::less(low, high, or_equal)
            }
            Types::Floats => shortcuts::less_float(low.float_or_nan(), high.float_or_nan(), or_equal),
            Types::Numbers => shortcuts::less(low, high, or_equal),
        }))
    }

    /// Jumps if `R[a]` is below the constant, or else above it. That is a float, unless the types are integers.
    #[inline(always)]
    pub(super) fn bound(&self, types: Types, is_below: bool, or_equal: bool) -> Option<Next> {
        let (value, bound) = (self.a(), self.constant());
        if types == Types::Integers {
            require!(value.is_small());
            let (low, high) = if is_below { (value.0, bound.0) } else { (bound.0, value.0) };
            return self.jump_if(if or_equal { low <= high } else { low < high });
        }
        let value = if types == Types::Floats { value.float_or_nan() } else { value.number_or_nan() };
        let (low, high) = if is_below { (value, bound.float_or_nan()) } else { (bound.float_or_nan(), value) };
        self.jump_if(simple!(shortcuts::less_float(low, high, or_equal)))
    }

    /// Whether `R[a] == R[b]`, unless that takes a float or a metatable.
    #[inline(always)]
    pub(super) fn are_equal(&self) -> Option<bool> {
        let (left, right) = (self.a(), self.b());
        if left == right {
            return Some(left != Value::NAN);
        }
        if !(left.both_small(right) || right.is(Tag::String) || right.is(Tag::Marker)) {
            require!(self.table(left)?.is_plain() && self.table(right)?.is_plain());
        }
        Some(false)
    }

    /// Whether `R[a]` equals a constant that is a small integer.
    #[inline(always)]
    pub(super) fn is_integer(&self) -> Option<bool> {
        let value = self.a();
        if value.is_small() {
            return Some(value == self.constant());
        }
        std::hint::cold_path();
        require!(!value.is(Tag::Wide));
        Some(value.float_or_nan() == self.constant().unbias() as f64)
    }
}

/// The quotient, rounded down, and the remainder, for a divisor above 0. The processor is quicker without signs.
#[inline(always)]
pub(super) fn divide(left: i64, right: i64) -> Option<(i64, i64)> {
    let sign = left >> 63;
    let (whole, rest) = (((left ^ sign) as u64).checked_div(right as u64)?, (left ^ sign) as u64 % right as u64);
    Some((whole as i64 ^ sign, (rest as i64 ^ sign) + (right & sign)))
}
