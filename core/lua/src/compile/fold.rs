//! Constant folding. An operation that would fail or give NaN is left for run time.

use super::tree::{Arithmetic, Literal, Unary};
use crate::numeral::Number::{self, Float, Integer};

pub fn unary(operator: Unary, operand: &Literal) -> Option<Literal> {
    Some(match (operator, operand) {
        (Unary::Not, _) => Literal::Boolean(!operand.is_truthy()),
        (Unary::Negate, Literal::Number(Integer(integer))) => Literal::Number(Integer(integer.wrapping_neg())),
        (Unary::Negate, Literal::Number(Float(float))) => Literal::Number(Float(-float)),
        (Unary::Complement, Literal::Number(number)) => Literal::Number(Integer(!exact_integer(*number)?)),
        _ => return None,
    })
}

pub fn arithmetic(operator: Arithmetic, left: Number, right: Number) -> Option<Number> {
    use Arithmetic::*;
    let (x, y) = (to_float(left), to_float(right));
    if matches!(operator, Div | FloorDiv | Mod) && y == 0.0 {
        return None;
    }
    let bits = || exact_integer(left).zip(exact_integer(right));
    let result = match (operator, left, right) {
        (Add, Integer(a), Integer(b)) => Integer(a.wrapping_add(b)),
        (Sub, Integer(a), Integer(b)) => Integer(a.wrapping_sub(b)),
        (Mul, Integer(a), Integer(b)) => Integer(a.wrapping_mul(b)),
        (Mod, Integer(a), Integer(b)) => Integer(a.wrapping_rem(b) + if truncates_upward(a, b) { b } else { 0 }),
        (FloorDiv, Integer(a), Integer(b)) => Integer(a.wrapping_div(b) - i64::from(truncates_upward(a, b))),
        (Add, ..) => Float(x + y),
        (Sub, ..) => Float(x - y),
        (Mul, ..) => Float(x * y),
        (Div, ..) => Float(x / y),
        (Mod, ..) => Float(float_modulo(x, y)),
        (FloorDiv, ..) => Float((x / y).floor()),
        (Pow, ..) => Float(if y == 2.0 { x * x } else { libm::pow(x, y) }),
        (And, ..) => Integer(bits().map(|(a, b)| a & b)?),
        (Or, ..) => Integer(bits().map(|(a, b)| a | b)?),
        (Xor, ..) => Integer(bits().map(|(a, b)| a ^ b)?),
        (Shl, ..) => Integer(bits().map(|(a, b)| shift_left(a, b))?),
        (Shr, ..) => Integer(bits().map(|(a, b)| shift_left(a, b.saturating_neg()))?),
    };
    (!to_float(result).is_nan()).then_some(result)
}

fn to_float(number: Number) -> f64 {
    match number {
        Integer(integer) => integer as f64,
        Float(float) => float,
    }
}

fn exact_integer(number: Number) -> Option<i64> {
    const LOWEST: f64 = i64::MIN as f64;
    match number {
        Integer(integer) => Some(integer),
        Float(float) => (float.floor() == float && (LOWEST..-LOWEST).contains(&float)).then_some(float as i64),
    }
}

/// Whether Rust's `a / b`, which rounds toward zero, is above Lua's, which rounds down.
fn truncates_upward(a: i64, b: i64) -> bool {
    a.wrapping_rem(b) != 0 && (a < 0) != (b < 0)
}

fn float_modulo(x: f64, y: f64) -> f64 {
    let remainder = libm::fmod(x, y);
    if remainder != 0.0 && (remainder < 0.0) != (y < 0.0) { remainder + y } else { remainder }
}

fn shift_left(bits: i64, distance: i64) -> i64 {
    match distance {
        0..64 => bits << distance,
        -63..0 => (bits as u64 >> -distance) as i64,
        _ => 0,
    }
}
