//! Lua's rules for numbers: arithmetic, order, conversion and spelling.

use std::cmp::Ordering;

use crate::decimal::write_general;
use crate::numeral::Number;
use crate::prices;

/// 2^63, the first float past the integers.
const INTEGER_END: f64 = 9_223_372_036_854_775_808.0;

/// The integer with the float's exact value, if there is one.
#[inline(always)]
pub fn float_to_integer(float: f64) -> Option<i64> {
    let integer = float as i64;
    (integer as f64 == float && float < INTEGER_END).then_some(integer)
}

/// Rounds down a float of under 2^52. Without SSE4.1, `f64::floor` would be a call.
#[inline(always)]
pub(crate) fn floor(float: f64) -> i64 {
    float as i64 - i64::from(float as i64 as f64 > float)
}

/// Rounds one up.
#[inline(always)]
pub(crate) fn ceil(float: f64) -> i64 {
    float as i64 + i64::from((float as i64 as f64) < float)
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

    /// Appends what `tostring` gives, and returns the price of that.
    pub fn write(self, out: &mut Vec<u8>) -> usize {
        match self {
            Number::Integer(integer) => {
                out.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes());
                prices::WRITE_INTEGER
            }
            Number::Float(float) => {
                let start = out.len();
                let price = write_general(out, float, 14, false);
                if out[start..].iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-')) {
                    out.extend_from_slice(b".0");
                }
                price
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
            Arithmetic::FloorDiv => round_down(left / right),
            Arithmetic::Pow if right == 2.0 => left * left,
            Arithmetic::Pow => power(left, right),
            Arithmetic::Negate => -left,
            _ => f64::NAN,
        }
    }

    /// What [`Arithmetic::floats`] costs, beyond its instruction.
    #[inline(always)]
    pub fn float_price(self, left: f64, right: f64) -> usize {
        match self {
            Arithmetic::Pow => power_price(left, right),
            Arithmetic::Mod => prices::ROUND + remainder_price(left, right),
            Arithmetic::FloorDiv => prices::ROUND,
            _ => 0,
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

/// What `libm::pow` gives.
#[inline]
pub fn power(base: f64, exponent: f64) -> f64 {
    quick_power(base, exponent).unwrap_or_else(|| libm::pow(base, exponent))
}

/// The powers that games take most are exact, or are one operation.
#[inline(always)]
fn quick_power(base: f64, exponent: f64) -> Option<f64> {
    if exponent == 2.0 {
        Some(base * base)
    } else if exponent == 0.5 && base > 0.0 {
        Some(base.sqrt())
    } else if base == 2.0 && f64::from(exponent as i32) == exponent && (-1022.0..=1023.0).contains(&exponent) {
        Some(f64::from_bits(((exponent as i32 + 1023) as u64) << 52))
    } else if f64::from(base as i32) == base && base != 0.0 && f64::from(exponent as u8) == exponent {
        let whole = i64::from(base as i32).checked_pow((exponent as u8).into())?;
        (whole.unsigned_abs() <= 1 << 53).then_some(whole as f64)
    } else {
        None
    }
}

/// What [`power`] costs, in steps.
#[inline]
pub fn power_price(base: f64, exponent: f64) -> usize {
    // `libm` answers these at once.
    let is_trivial = || base == 0.0 || base == 1.0 || exponent == 0.0 || exponent.abs() == 1.0;
    match quick_power(base, exponent) {
        Some(_) if exponent == 2.0 => 0,
        Some(_) if base != 2.0 && exponent > 2.0 => prices::WHOLE_POWER,
        None if !is_trivial() => prices::POWER,
        _ => prices::QUICK_POWER,
    }
}

/// What [`remainder`] costs.
#[inline]
pub(crate) fn remainder_price(left: f64, right: f64) -> usize {
    let exponent = |float: f64| (float.to_bits() >> 52 & 0x7FF) as usize;
    let quotient_bits = exponent(left).saturating_sub(exponent(right));
    if left.abs() < right.abs() { 0 } else { prices::REMAINDER + quotient_bits / prices::QUOTIENT_BITS_PER_STEP }
}

#[inline(always)]
fn round_down(float: f64) -> f64 {
    if float != 0.0 && float.abs() < (1u64 << 52) as f64 { floor(float) as f64 } else { libm::floor(float) }
}

fn float_modulo(left: f64, right: f64) -> f64 {
    let rest = remainder(left, right);
    if rest != 0.0 && (rest < 0.0) != (right < 0.0) { rest + right } else { rest }
}

/// C's `fmod`, which is exact, so any way to it gives the same bits. Games mostly wrap a number that is already in range.
#[inline]
pub(crate) fn remainder(left: f64, right: f64) -> f64 {
    if left.abs() < right.abs() { left } else { positive_remainder(left.abs(), right.abs()).copysign(left) }
}

fn positive_remainder(left: f64, right: f64) -> f64 {
    let quotient = left / right;
    if quotient < f64::from(1 << 26) && (1e-100..1e100).contains(&right) {
        // Each half of the divisor has at most 27 bits, so nothing below is rounded. The quotient may have been, upwards.
        let (quotient, high) = (f64::from(quotient as i32), f64::from_bits(right.to_bits() & !0 << 27));
        let rest = left - quotient * high - quotient * (right - high);
        return if rest < 0.0 { rest + right } else { rest };
    }
    match (float_to_integer(left), float_to_integer(right)) {
        (Some(left), Some(right @ 1..)) => (left % right) as f64,
        _ => libm::fmod(left, right),
    }
}

#[cfg(test)]
mod tests {
    use super::{power, remainder};
    use crate::Random;

    #[test]
    fn the_quick_remainders_have_the_bits_of_the_general_one() {
        let mut random = Random::seeded(1, 2);
        let mut divisors = vec![0.0, 1.0, 3.0, 0.1, 7.77, 1e-320, 1e300, 2147483647.0, f64::INFINITY, f64::NAN];
        divisors.extend((0..2_000).map(|_| random.next_float() * 2f64.powi(random.next_at_most(80) as i32 - 40)));
        for (right, bits) in divisors.into_iter().flat_map(|right| (0..70).map(move |bits| (right, bits))) {
            let multiple = right * (random.next_float() * 2f64.powi(bits)).ceil();
            let lefts = [multiple, multiple.next_down(), multiple.next_up(), multiple + right * random.next_float()];
            for (left, right) in lefts.into_iter().flat_map(|left| [(left, right), (-left, right), (left, -right)]) {
                let (quick, general) = (remainder(left, right), libm::fmod(left, right));
                assert!(quick.to_bits() == general.to_bits() || quick.is_nan() && general.is_nan(), "{left} % {right}");
            }
        }
    }

    #[test]
    fn the_quick_powers_have_the_bits_of_the_general_one() {
        let bases = [0.0, -0.0, 2.0, -2.0, 0.1, 3.0, 1e-320, 1e300, f64::INFINITY, f64::NEG_INFINITY];
        let exponents = (-2200..2200).map(|halves| f64::from(halves) / 2.0).chain([-0.0, 1e10, f64::INFINITY]);
        let whole =
            (-300..300).chain([208_063, i32::MIN]).flat_map(|base| (0..60).map(move |it| (base.into(), it.into())));
        for (base, exponent) in exponents.flat_map(|exponent| bases.map(|base| (base, exponent))).chain(whole) {
            let (quick, general) = (power(base, exponent), libm::pow(base, exponent));
            assert!(quick.to_bits() == general.to_bits() || quick.is_nan() && general.is_nan(), "{base} ^ {exponent}");
        }
    }
}
