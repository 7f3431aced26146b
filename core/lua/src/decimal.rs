//! Floats in decimal, rounded as the C library rounds them: exactly, with a tie going to the even digit.
//!
//! The standard library can do every case, but slowly. A game's floats are of moderate size and are shown to few places,
//! so their digits come from one multiplication of 128 bits.

use std::io::Write;

use crate::prices;

/// 10^22 is the last whose product with a mantissa of 53 bits fits in 127.
const POWERS_OF_TEN: [u128; 23] = {
    let (mut powers, mut exponent) = ([1; 23], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// A float that is not negative, times `10^places`: its whole part, and whether rounding adds one to that.
#[inline]
fn scale(float: f64, places: usize) -> Option<(u64, bool)> {
    let (biased, fraction) = (float.to_bits() >> 52, float.to_bits() & ((1 << 52) - 1));
    if float == 0.0 {
        return Some((0, false));
    }
    let shift = 1075_u64.checked_sub(biased).filter(|shift| (1..128).contains(shift))?;
    let product = u128::from(1 << 52 | fraction) * POWERS_OF_TEN.get(places)?;
    let whole = u64::try_from(product >> shift).ok().filter(|&whole| whole < u64::MAX)?;
    let (rest, half) = (product & ((1 << shift) - 1), 1 << (shift - 1));
    Some((whole, rest > half || rest == half && whole % 2 == 1))
}

/// The price of digits that the standard library has to find.
fn general_price(float: f64, digits: usize) -> usize {
    prices::WRITE_LONG_FLOAT + digits * if float < 1e19 { prices::LONG_FLOAT_DIGIT } else { prices::HUGE_FLOAT_DIGIT }
}

/// Appends a float that is finite and not negative as `%.{places}f` spells it. Returns the price.
pub(crate) fn write_fixed(out: &mut Vec<u8>, float: f64, places: usize) -> usize {
    let Some((whole, rounds_up)) = scale(float, places) else {
        let start = out.len();
        write!(out, "{float:.places$}").expect("a vector takes any write");
        return general_price(float, out.len() - start);
    };
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(whole + u64::from(rounds_up)).as_bytes();
    let (before, after) = digits.split_at(digits.len().saturating_sub(places));
    out.extend_from_slice(if before.is_empty() { b"0" } else { before });
    if places > 0 {
        out.push(b'.');
        out.resize(out.len() + places - after.len(), b'0');
        out.extend_from_slice(after);
    }
    prices::WRITE_FLOAT
}

/// Appends the first `count` digits of a float that is finite and not negative, and returns the first one's exponent
/// and the price.
pub(crate) fn write_digits(out: &mut Vec<u8>, float: f64, count: usize) -> (i32, usize) {
    if float == 0.0 {
        out.resize(out.len() + count, b'0');
        return (0, prices::WRITE_FLOAT);
    }
    if let Some((digits, exponent)) = significant(float, count) {
        out.extend_from_slice(itoa::Buffer::new().format(digits).as_bytes());
        return (exponent, prices::WRITE_FLOAT);
    }
    let scientific = format!("{float:.*e}", count - 1);
    let (mantissa, exponent) = scientific.split_once('e').expect("`e` formatting has an exponent");
    out.extend(mantissa.bytes().filter(u8::is_ascii_digit));
    (exponent.parse().expect("`e` formatting has a decimal exponent"), general_price(float, count))
}

#[inline]
fn significant(float: f64, count: usize) -> Option<(u64, i32)> {
    let too_many = u64::try_from(*POWERS_OF_TEN.get(count)?).ok()?;
    // The factor is log10(2) in fixed point, so this is the decimal exponent or one less.
    let least = (((float.to_bits() >> 52) as i32 - 1023) * 78_913) >> 18;
    for exponent in [least, least + 1] {
        let (whole, rounds_up) = scale(float, usize::try_from(count as i32 - 1 - exponent).ok()?)?;
        if whole < too_many {
            let digits = whole + u64::from(rounds_up);
            return Some(if digits == too_many { (digits / 10, exponent + 1) } else { (digits, exponent) });
        }
    }
    None
}

/// Appends an exponent as `%e` spells it.
pub(crate) fn write_exponent(out: &mut Vec<u8>, exponent: i32) {
    out.extend_from_slice(if exponent < 0 { b"e-" } else { b"e+" });
    out.extend((exponent.abs() < 10).then_some(b'0'));
    out.extend_from_slice(itoa::Buffer::new().format(exponent.abs()).as_bytes());
}

/// Appends a float as `%.{precision}g` spells it, or `%#g` with `keep_zeros`. Every NaN is `nan`. Returns the price.
pub(crate) fn write_general(out: &mut Vec<u8>, float: f64, precision: usize, keep_zeros: bool) -> usize {
    if float.is_sign_negative() && !float.is_nan() {
        out.push(b'-');
    }
    if !float.is_finite() {
        out.extend_from_slice(if float.is_nan() { b"nan" } else { b"inf" });
        return prices::WRITE_FLOAT;
    }
    let (start, precision) = (out.len(), precision.max(1));
    let (exponent, price) = write_digits(out, float.abs(), precision);
    let is_plain = (-4..precision as i32).contains(&exponent);
    if is_plain && exponent < 0 {
        let lead = &b"0.000"[..1 + exponent.unsigned_abs() as usize];
        out.extend_from_slice(lead);
        out.copy_within(start..start + precision, start + lead.len());
        out[start..start + lead.len()].copy_from_slice(lead);
    } else {
        out.insert(start + if is_plain { exponent as usize + 1 } else { 1 }, b'.');
    }
    if !keep_zeros {
        let last = out.iter().rposition(|&byte| byte != b'0').expect("there is a point");
        out.truncate(last + usize::from(out[last] != b'.'));
    }
    if !is_plain {
        write_exponent(out, exponent);
    }
    price
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Any float, one of a game's size, one that is a tie at some place, or one beside a power of ten.
    fn floats() -> impl Strategy<Value = f64> {
        prop_oneof![
            (0..f64::INFINITY.to_bits()).prop_map(f64::from_bits),
            (1e-25_f64.to_bits()..1e20_f64.to_bits()).prop_map(f64::from_bits),
            (0..100_000, 0..20).prop_map(|(whole, halvings)| f64::from(whole) / f64::from(1 << halvings)),
            (-22..22, -300..300_i64).prop_map(|(exponent, away)| {
                f64::from_bits(format!("1e{exponent}").parse::<f64>().unwrap().to_bits().wrapping_add_signed(away))
            }),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_digits_are_the_standard_librarys(float in floats(), places in 0..25_usize) {
            let (mut fixed, mut digits) = (Vec::new(), Vec::new());
            write_fixed(&mut fixed, float, places);
            prop_assert_eq!(String::from_utf8(fixed).unwrap(), format!("{float:.places$}"));
            let (exponent, _) = write_digits(&mut digits, float, places + 1);
            let ours = format!("{}e{exponent}", String::from_utf8(digits).unwrap());
            prop_assert_eq!(ours, format!("{float:.places$e}").replace('.', ""));
        }
    }

    #[test]
    fn a_games_floats_take_the_quick_way() {
        for float in [0.0, 1e-8, 0.1, 448.0, 9.5e13] {
            assert_eq!(write_general(&mut Vec::new(), float, 14, false), prices::WRITE_FLOAT, "{float}");
            assert_eq!(write_fixed(&mut Vec::new(), float, 2), prices::WRITE_FLOAT, "{float}");
        }
    }
}
