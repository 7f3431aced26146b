//! Lua's rules for numbers: arithmetic, order, conversion and spelling.

use std::cmp::Ordering;
use std::io::Write;

use crate::numeral::Number;

/// 2^63, the first float past the integers.
const INTEGER_END: f64 = 9_223_372_036_854_775_808.0;

/// The integer with the float's exact value, if there is one.
#[inline(always)]
pub fn float_to_integer(float: f64) -> Option<i64> {
    let integer = float as i64;
    (integer as f64 == float && float < INTEGER_END).then_some(integer)
}

impl Number {
    /// The nearest float.
    #[inline(always)]
    pub fn to_float(self) -> f64 {
        match self {
            Number::Integer(integer) => integer as f64,
            Number::Float(float) => float,
        }
    }

    /// The integer with this exact value, if there is one.
    #[inline(always)]
    pub fn to_integer(self) -> Option<i64> {
        match self {
            Number::Integer(integer) => Some(integer),
            Number::Float(float) => float_to_integer(float),
        }
    }

    /// Compares exact values, with no rounding of an integer to a float. `None` if either is NaN.
    #[inline]
    pub fn compare(self, other: Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Integer(left), Number::Integer(right)) => Some(left.cmp(&right)),
            (Number::Float(left), Number::Float(right)) => left.partial_cmp(&right),
            (Number::Integer(left), Number::Float(right)) => compare_mixed(left, right),
            (Number::Float(left), Number::Integer(right)) => compare_mixed(right, left).map(Ordering::reverse),
        }
    }

    /// Appends what `tostring` gives.
    pub fn write(self, out: &mut Vec<u8>) {
        match self {
            Number::Integer(integer) => out.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes()),
            Number::Float(float) => {
                let start = out.len();
                write_general(out, float, 14, false);
                if out[start..].iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-')) {
                    out.extend_from_slice(b".0");
                }
            }
        }
    }
}

fn compare_mixed(integer: i64, float: f64) -> Option<Ordering> {
    // Rounding keeps order, so only a tie after it needs a closer look, and then the float is whole.
    match (integer as f64).partial_cmp(&float)? {
        Ordering::Equal => Some(i128::from(integer).cmp(&(float as i128))),
        unequal => Some(unequal),
    }
}

/// Appends a float as C's `%.{precision}g` spells it, or `%#g` with `keep_zeros`. Every NaN is `nan`.
pub(crate) fn write_general(out: &mut Vec<u8>, float: f64, precision: usize, keep_zeros: bool) {
    if float.is_sign_negative() && !float.is_nan() {
        out.push(b'-');
    }
    if !float.is_finite() {
        return out.extend_from_slice(if float.is_nan() { b"nan" } else { b"inf" });
    }
    let precision = precision.max(1);
    let scientific = format!("{:.*e}", precision - 1, float.abs());
    let (mantissa, exponent) = scientific.split_once('e').expect("`e` formatting has an exponent");
    let exponent: i32 = exponent.parse().expect("`e` formatting has a decimal exponent");
    let digits = mantissa.bytes().filter(u8::is_ascii_digit);

    let plain = (-4..precision as i32).contains(&exponent);
    if plain && exponent < 0 {
        out.extend(b"0.".iter().copied().chain((exponent..-1).map(|_| b'0')).chain(digits));
    } else {
        let point = out.len() + if plain { exponent as usize + 1 } else { 1 };
        out.extend(digits);
        out.insert(point, b'.');
    }
    if !keep_zeros {
        while out.pop_if(|byte| *byte == b'0').is_some() {}
        out.pop_if(|byte| *byte == b'.');
    }
    if !plain {
        write!(out, "e{exponent:+03}").expect("a vector takes any write");
    }
}

/// An operator on numbers. The unary ones ignore their second operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    FloorDiv,
    Pow,
    Negate,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Complement,
}

impl Arithmetic {
    #[inline(always)]
    pub fn is_bitwise(self) -> bool {
        self as u8 >= Arithmetic::And as u8
    }

    /// Whether the processor does it to floats with no call.
    #[inline(always)]
    pub fn is_one_float_instruction(self) -> bool {
        matches!(self, Arithmetic::Add | Arithmetic::Sub | Arithmetic::Mul | Arithmetic::Div | Arithmetic::Negate)
    }

    /// Whether two integers give an integer.
    #[inline(always)]
    pub fn keeps_integers(self) -> bool {
        !matches!(self, Arithmetic::Div | Arithmetic::Pow)
    }

    /// `None` for a division by zero, and for an operator that does not keep integers.
    #[inline(always)]
    pub fn integers(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Arithmetic::Add => left.wrapping_add(right),
            Arithmetic::Sub => left.wrapping_sub(right),
            Arithmetic::Mul => left.wrapping_mul(right),
            Arithmetic::Mod | Arithmetic::FloorDiv if right == 0 => return None,
            // Rounding down is what masks and shifts do, and dividing takes ten times as long.
            Arithmetic::Mod if right > 0 && right & (right - 1) == 0 => left & (right - 1),
            Arithmetic::FloorDiv if right > 0 && right & (right - 1) == 0 => left >> right.trailing_zeros(),
            Arithmetic::Mod => {
                let rest = left.wrapping_rem(right);
                if rest != 0 && (rest ^ right) < 0 { rest + right } else { rest }
            }
            Arithmetic::FloorDiv => {
                left.wrapping_div(right) - i64::from(left.wrapping_rem(right) != 0 && (left ^ right) < 0)
            }
            Arithmetic::Negate => left.wrapping_neg(),
            Arithmetic::And => left & right,
            Arithmetic::Or => left | right,
            Arithmetic::Xor => left ^ right,
            Arithmetic::Shl => shift_left(left, right),
            Arithmetic::Shr => shift_left(left, right.wrapping_neg()),
            Arithmetic::Complement => !left,
            Arithmetic::Div | Arithmetic::Pow => return None,
        })
    }

    /// NaN for a bitwise operator.
    #[inline(always)]
    pub fn floats(self, left: f64, right: f64) -> f64 {
        match self {
            Arithmetic::Add => left + right,
            Arithmetic::Sub => left - right,
            Arithmetic::Mul => left * right,
            Arithmetic::Div => left / right,
            Arithmetic::Mod => float_modulo(left, right),
            Arithmetic::FloorDiv => libm::floor(left / right),
            Arithmetic::Pow if right == 2.0 => left * left,
            Arithmetic::Pow => libm::pow(left, right),
            Arithmetic::Negate => -left,
            _ => f64::NAN,
        }
    }

    /// The result, or the message of the error.
    pub fn apply(self, left: Number, right: Number) -> Result<Number, &'static str> {
        let integers = match (left, right) {
            _ if self.is_bitwise() => left.to_integer().zip(right.to_integer()).ok_or(NOT_AN_INTEGER)?,
            (Number::Integer(left), Number::Integer(right)) if self.keeps_integers() => (left, right),
            _ => return Ok(Number::Float(self.floats(left.to_float(), right.to_float()))),
        };
        self.integers(integers.0, integers.1).map(Number::Integer).ok_or(match self {
            Arithmetic::Mod => "attempt to perform 'n%0'",
            _ => "attempt to divide by zero",
        })
    }
}

pub(crate) const NOT_AN_INTEGER: &str = "number has no integer representation";

#[inline(always)]
fn shift_left(bits: i64, by: i64) -> i64 {
    match by {
        0..64 => bits << by,
        -63..0 => (bits as u64 >> -by) as i64,
        _ => 0,
    }
}

fn float_modulo(left: f64, right: f64) -> f64 {
    let rest = remainder(left, right);
    if rest != 0.0 && (rest < 0.0) != (right < 0.0) { rest + right } else { rest }
}

/// C's `fmod`. Games mostly wrap a number that is already in range, which needs no division.
#[inline]
pub(crate) fn remainder(left: f64, right: f64) -> f64 {
    if left.abs() < right.abs() { left } else { libm::fmod(left, right) }
}
