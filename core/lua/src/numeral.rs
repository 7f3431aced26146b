//! Lua's conversion of text to a number, shared by the lexer, `tonumber` and string coercion.

/// A Lua number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// An integer.
    Integer(i64),
    /// A float.
    Float(f64),
}

/// Reads a numeral with an optional sign and surrounding white space.
///
/// A hexadecimal integer wraps around, and a decimal one that does not fit becomes a float.
pub fn parse(text: &[u8]) -> Option<Number> {
    let text = str::from_utf8(text).ok()?.trim_matches(|c| u8::try_from(c).is_ok_and(is_space));
    let (negative, unsigned) = split_sign(text);
    if let Some(digits) = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X")) {
        return Some(match hex_integer(digits) {
            Some(integer) => Number::Integer(if negative { integer.wrapping_neg() } else { integer }),
            None => Number::Float(hex_float(digits).map(|float| if negative { -float } else { float })?),
        });
    }
    // Rust's decimal grammar is Lua's, but for the words "inf" and "nan".
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    text.parse().map(Number::Integer).or_else(|_| text.parse().map(Number::Float)).ok()
}

/// C's `isspace`, which unlike Rust's ASCII test includes the vertical tab.
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn hex_integer(digits: &str) -> Option<i64> {
    if digits.is_empty() {
        return None;
    }
    digits.chars().try_fold(0, |value: i64, digit| Some(value << 4 | i64::from(digit.to_digit(16)?)))
}

fn hex_float(text: &str) -> Option<f64> {
    let (digits, mut exponent) = match text.split_once(['p', 'P']) {
        Some((digits, exponent)) => (digits, binary_exponent(exponent)?),
        None => (text, 0),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    exponent -= 4 * fraction.len() as i64;
    let mut mantissa = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Digits this far down can only break a tie, for which the lowest bit is enough.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    Some(nearest_float(mantissa, exponent))
}

/// Saturates far beyond what any run of digits could make up for.
fn binary_exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() {
        return None;
    }
    let size = digits
        .chars()
        .try_fold(0, |size: i64, digit| Some((size * 10 + i64::from(digit.to_digit(10)?)).min(1 << 48)))?;
    Some(if negative { -size } else { size })
}

/// `mantissa * 2^exponent`, rounded once, ties to even.
fn nearest_float(mantissa: u64, exponent: i64) -> f64 {
    const SMALLEST_EXPONENT: i64 = -1074;
    let excess_bits = i64::from(u64::BITS - mantissa.leading_zeros()) - i64::from(f64::MANTISSA_DIGITS);
    let dropped = excess_bits.max(SMALLEST_EXPONENT - exponent).clamp(0, 65);
    let unit = 1u128 << dropped;
    let (kept, rest) = (u128::from(mantissa) / unit, u128::from(mantissa) % unit);
    let round_up = 2 * rest > unit || (2 * rest == unit && kept % 2 == 1);
    libm::scalbn((kept + u128::from(round_up)) as f64, (exponent + dropped).clamp(-2000, 2000) as i32)
}

#[cfg(test)]
mod tests {
    use super::{Number::*, parse};

    #[test]
    fn integers_wrap_in_hexadecimal_and_overflow_to_floats_in_decimal() {
        assert_eq!(parse(b"\x0b +12\r\n"), Some(Integer(12)));
        assert_eq!(parse(b"-0X1fffffffffffffffe"), Some(Integer(2)));
        assert_eq!(parse(b"-9223372036854775808"), Some(Integer(i64::MIN)));
        assert_eq!(parse(b"9223372036854775808"), Some(Float(9223372036854775808.0)));
    }

    #[test]
    fn floats_round_once_to_the_nearest() {
        for (text, float) in [
            ("5.", 5.0),
            ("-.5E1", -5.0),
            ("0x.8", 0.5),
            ("0x1.00000000000008", 1.0),
            ("0x1.0000000000000800000000001", 1.0 + f64::EPSILON),
            ("0x1.00000000000018", 1.0 + 2.0 * f64::EPSILON),
            ("0x1p-1075", 0.0),
            ("0x1.000000000000001p-1075", f64::from_bits(1)),
            ("0x1p99999999999999999999", f64::INFINITY),
        ] {
            assert_eq!(parse(text.as_bytes()), Some(Float(float)), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_number() {
        for text in ["", " ", ".", "inf", "-nan", "1e", "0x", "0x.", "0x1p", "0x-1", "- 1", "+-1", "1 2", "1\0", "1f"] {
            assert_eq!(parse(text.as_bytes()), None, "{text:?}");
        }
    }
}
