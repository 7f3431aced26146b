//! Integers of any size up to [`MAX_BIG_BITS`], for `exact.lua`.
//!
//! One that does not fit 64 bits is a string of its two's complement bytes, low first, so it lives in the Lua heap
//! and is saved with it. These natives return such strings bare, and take them as the first item of a table.

use everett_lua::{Error, Number, Result, Step, Value, Vm};
use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use crate::devices::Devices;
use crate::shared::limits::MAX_BIG_BITS;
use crate::shared::prices;

/// What `type_name` calls a big.
const TYPE_NAME: &str = "enum.big";

fn words(number: &BigInt) -> usize {
    number.bits() as usize / 64 + 1
}

fn conversion_price(number: &BigInt) -> usize {
    prices::BIG + prices::BIG_WORD_PAIR * words(number) / 2
}

fn too_large() -> Error {
    Error::new(format!("the number is too large: a big has at most {MAX_BIG_BITS} bits"))
}

/// `BigInt::from_signed_bytes_le`, which goes byte by byte. Most bigs are positive, and are read here in words.
fn from_bytes(bytes: &[u8]) -> BigInt {
    if bytes.last().is_some_and(|&last| last >= 0x80) {
        return BigInt::from_signed_bytes_le(bytes);
    }
    let (words, rest) = bytes.as_chunks();
    let last = rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    BigInt::new(Sign::Plus, words.iter().copied().map(u32::from_le_bytes).chain([last]).collect())
}

/// Likewise for `BigInt::to_signed_bytes_le`.
fn to_bytes(number: &BigInt) -> Vec<u8> {
    if number.is_negative() {
        return number.to_signed_bytes_le();
    }
    let mut bytes = Vec::with_capacity(8 * words(number));
    number.iter_u64_digits().for_each(|word| bytes.extend(word.to_le_bytes()));
    // One bit more is the sign.
    bytes.resize(number.bits() as usize / 8 + 1, 0);
    bytes
}

/// The number in a value, if that is a big of the `enum` library.
pub fn big_integer(vm: &Vm, value: Value) -> Option<BigInt> {
    let table = value.as_table().filter(|_| vm.type_name(value) == TYPE_NAME)?;
    let bytes = vm.bytes(vm.item(table, 1));
    (bytes.len() <= MAX_BIG_BITS / 8 + 1).then(|| from_bytes(bytes))
}

/// An integer, a float with an integer's value, or a big.
pub(crate) fn argument(vm: &mut Vm, position: usize) -> Result<BigInt> {
    let value = vm.slot(position);
    let number = match vm.number(value) {
        Some(number) => number.to_integer().map(BigInt::from).ok_or("a float with no integer representation".into()),
        None => big_integer(vm, value).ok_or_else(|| format!("a {} value", vm.type_name(value))),
    };
    let number = number.map_err(|what| Error::new(format!("attempt to perform exact arithmetic on {what}")))?;
    vm.charge(conversion_price(&number));
    Ok(number)
}

/// An integer where that fits, and otherwise the string for a big.
pub(crate) fn to_value(vm: &mut Vm, number: &BigInt) -> Result<Value> {
    vm.charge(conversion_price(number));
    match number.to_i64() {
        Some(integer) => vm.integer(integer),
        None if number.bits() > MAX_BIG_BITS as u64 => Err(too_large()),
        None => vm.string(to_bytes(number)),
    }
}

fn operands(vm: &mut Vm) -> Result<(BigInt, BigInt)> {
    Ok((argument(vm, 1)?, argument(vm, 2)?))
}

fn give(vm: &mut Vm, number: BigInt) -> Result<Step> {
    to_value(vm, &number).map(Step::One)
}

pub(super) fn add(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    operands(vm).and_then(|(a, b)| give(vm, a + b))
}

pub(super) fn subtract(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    operands(vm).and_then(|(a, b)| give(vm, a - b))
}

pub(super) fn multiply(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (a, b) = operands(vm)?;
    vm.charge(words(&a) * words(&b) / prices::WORD_PAIRS_PER_STEP);
    give(vm, a * b)
}

/// The quotient and the remainder, as `//` and `%` give them.
pub(super) fn divide(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (a, b) = operands(vm)?;
    if b.is_zero() {
        return Err(Error::new("attempt to divide by zero"));
    }
    vm.charge(
        (words(&a).saturating_sub(words(&b)) + 1) * (words(&b) / prices::WORD_PAIRS_PER_STEP + prices::QUOTIENT_WORD),
    );
    let (quotient, remainder) = a.div_mod_floor(&b);
    let results = [to_value(vm, &quotient)?, to_value(vm, &remainder)?];
    vm.give(&results)
}

pub(super) fn power(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (base, exponent) = operands(vm)?;
    if exponent.is_negative() {
        return Err(Error::new("attempt to raise an exact number to a negative power"));
    }
    // The powers of 0, 1 and -1 repeat from the first.
    let exponent = if base.bits() <= 1 && !exponent.is_zero() { 2 - exponent % 2u32 } else { exponent };
    let fits = |&exponent: &u32| base.bits().saturating_sub(1) * u64::from(exponent) < MAX_BIG_BITS as u64;
    let result = base.pow(exponent.to_u32().filter(fits).ok_or_else(too_large)?);
    // The last squaring, of half the words, is most of the work.
    vm.charge(prices::BIG + words(&result).pow(2) / 3 / prices::WORD_PAIRS_PER_STEP);
    give(vm, result)
}

/// Shifts left, or right by a negative amount, which rounds down.
pub(super) fn shift(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (number, by) = operands(vm)?;
    let distance = by.magnitude().to_usize().unwrap_or(usize::MAX).min(MAX_BIG_BITS + 1);
    give(vm, if by.is_negative() { number >> distance } else { number << distance })
}

/// The third argument is the operator.
pub(super) fn bitwise(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (a, b) = operands(vm)?;
    let result = match vm.bytes(vm.slot(3)) {
        b"&" => a & b,
        b"|" => a | b,
        _ => a ^ b,
    };
    give(vm, result)
}

/// -1, 0 or 1 for a big and any number, in either order; NaN if that is NaN.
pub(super) fn compare(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let mut side = |position| match vm.number(vm.slot(position)) {
        // A float that is anywhere near a big is whole, so dropping a fraction changes no answer.
        Some(Number::Float(float)) if float.is_infinite() => Ok(Some(BigInt::from(float as i8) << MAX_BIG_BITS)),
        Some(Number::Float(float)) => Ok(BigInt::from_f64(float)),
        _ => argument(vm, position).map(Some),
    };
    let order = side(1)?.zip(side(2)?).map(|(a, b)| Value::from(a.cmp(&b) as i32));
    Ok(Step::One(order.unwrap_or(Value::float(f64::NAN))))
}

/// The length of the magnitude.
pub(super) fn bits(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    argument(vm, 1).map(|number| Step::One(Value::count(number.bits() as usize)))
}

/// The number that a string of decimal digits spells.
pub(super) fn parse(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let digits = vm.string_argument(1)?;
    let length = vm.bytes(digits).len();
    if length > MAX_BIG_BITS / 3 {
        return Err(too_large());
    }
    vm.charge(2 * length + (length / 19).pow(2) / 2 / prices::WORD_PAIRS_PER_STEP);
    let number = BigInt::parse_bytes(vm.bytes(digits), 10).ok_or_else(Error::corrupt)?;
    give(vm, number)
}

/// The number in decimal.
pub(super) fn digits(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let number = argument(vm, 1)?;
    vm.charge(words(&number) * (prices::DECIMAL_WORD + words(&number) / prices::WORD_PAIRS_PER_STEP));
    vm.string(number.to_string()).map(Step::One)
}

/// A natural below a positive bound, from the world's generator. Drawing again until it is in range has no bias.
pub(super) fn random(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let bound = argument(vm, 1)?;
    let length = (&bound - 1u32).bits();
    // Each draw is in range at least half the time, unless a crafted state has broken the generator.
    for _ in 0..128 {
        vm.charge(conversion_price(&bound));
        let bytes: Vec<u8> = (0..length.div_ceil(64)).flat_map(|_| vm.random().next_bits().to_le_bytes()).collect();
        let drawn = BigInt::from_biguint(Sign::Plus, BigUint::from_bytes_le(&bytes) >> (length.wrapping_neg() % 64));
        if drawn < bound {
            return give(vm, drawn);
        }
    }
    Err(Error::corrupt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bigs_bytes_are_its_twos_complement() {
        let edges = (0..200).flat_map(|bits| [-1, 0, 1].map(|offset| (BigInt::from(1) << bits) + offset));
        for number in edges.flat_map(|number: BigInt| [-&number, &number * 0x0123_4567, number]) {
            assert_eq!(to_bytes(&number), number.to_signed_bytes_le());
            assert_eq!(from_bytes(&to_bytes(&number)), number);
        }
    }
}
