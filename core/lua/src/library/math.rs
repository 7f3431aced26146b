//! `math`. Every function that rounds comes from `libm`, so that it gives the same bits on every machine.

use std::f64::consts::PI;

use super::Library;
use crate::number::{ceil, float_to_integer, floor, remainder, remainder_price};
use crate::{Error, Number, Random, Result, Step, Table, Value, Vm, prices};

pub(super) const LIBRARY: Library = Library {
    name: "math",
    functions: &[
        ("abs", abs),
        ("acos", |vm| of_float(vm, libm::acos)),
        ("asin", |vm| of_float(vm, libm::asin)),
        ("atan", atan),
        ("ceil", |vm| round(vm, ceil)),
        ("cos", |vm| of_angle(vm, libm::cos)),
        ("deg", |vm| Ok(float(vm.float_argument(1)? * (180.0 / PI)))),
        ("exp", |vm| of_float(vm, libm::exp)),
        ("floor", |vm| round(vm, floor)),
        ("fmod", fmod),
        ("log", log),
        ("max", |vm| extreme(vm, true)),
        ("min", |vm| extreme(vm, false)),
        ("modf", modf),
        ("rad", |vm| Ok(float(vm.float_argument(1)? * (PI / 180.0)))),
        ("random", random),
        ("randomseed", randomseed),
        ("sin", |vm| of_angle(vm, libm::sin)),
        ("sqrt", |vm| Ok(float(vm.float_argument(1)?.sqrt()))),
        ("tan", |vm| of_angle(vm, libm::tan)),
        ("tointeger", tointeger),
        ("type", type_),
        ("ult", |vm| Ok(Step::One(((vm.integer_argument(1)? as u64) < vm.integer_argument(2)? as u64).into()))),
    ],
    setup: Some(setup),
    has_lua: true,
};

/// Where `libm` starts to reduce an angle with many words of pi.
pub(crate) const HUGE_ANGLE: f64 = (1 << 19) as f64 * PI;

fn setup(vm: &mut Vm, math: Table) -> Result<()> {
    let (least, most) = (vm.integer(i64::MIN)?, vm.integer(i64::MAX)?);
    vm.set_field(math, "huge", Value::float(f64::INFINITY))?;
    vm.set_field(math, "maxinteger", most)?;
    vm.set_field(math, "mininteger", least)?;
    vm.set_field(math, "pi", Value::float(PI))
}

#[inline(always)]
fn float(result: f64) -> Step {
    Step::One(Value::float(result))
}

#[inline(always)]
fn of_float(vm: &mut Vm, function: impl Fn(f64) -> f64) -> Result<Step> {
    vm.charge(prices::SERIES);
    Ok(float(function(vm.float_argument(1)?)))
}

#[inline(always)]
fn of_angle(vm: &mut Vm, function: impl Fn(f64) -> f64) -> Result<Step> {
    let angle = vm.float_argument(1)?;
    vm.charge(if angle.abs() < HUGE_ANGLE { prices::SERIES } else { prices::HUGE_ANGLE });
    Ok(float(function(angle)))
}

fn abs(vm: &mut Vm) -> Result<Step> {
    match vm.exact_integer(1) {
        Some(integer) => vm.integer(integer.wrapping_abs()).map(Step::One),
        None => Ok(float(vm.float_argument(1)?.abs())),
    }
}

fn atan(vm: &mut Vm) -> Result<Step> {
    let y = vm.float_argument(1)?;
    let x = if vm.slot(2).is_nil() { 1.0 } else { vm.float_argument(2)? };
    vm.charge(prices::SERIES);
    Ok(float(libm::atan2(y, x)))
}

#[inline(always)]
fn round(vm: &mut Vm, to_whole: impl Fn(f64) -> i64) -> Result<Step> {
    if vm.slot(1).is_integer() {
        return Ok(Step::One(vm.slot(1)));
    }
    let number = vm.float_argument(1)?;
    // From 2^52 on, every float is whole.
    let whole = if number.abs() < (1u64 << 52) as f64 { Some(to_whole(number)) } else { float_to_integer(number) };
    whole.map_or(Ok(Value::float(number)), |whole| vm.integer(whole)).map(Step::One)
}

fn fmod(vm: &mut Vm) -> Result<Step> {
    match vm.exact_integer(1).zip(vm.exact_integer(2)) {
        Some((_, 0)) => Err(vm.argument_error(2, "zero")),
        Some((left, right)) => vm.integer(left.wrapping_rem(right)).map(Step::One),
        None => {
            let (left, right) = (vm.float_argument(1)?, vm.float_argument(2)?);
            vm.charge(remainder_price(left, right));
            Ok(float(remainder(left, right)))
        }
    }
}

fn log(vm: &mut Vm) -> Result<Step> {
    let number = vm.float_argument(1)?;
    vm.charge(prices::SERIES);
    if vm.slot(2).is_nil() {
        return Ok(float(libm::log(number)));
    }
    Ok(float(match vm.float_argument(2)? {
        2.0 => libm::log2(number),
        10.0 => libm::log10(number),
        base => libm::log(number) / libm::log(base),
    }))
}

#[inline(always)]
fn extreme(vm: &mut Vm, greatest: bool) -> Result<Step> {
    let mut best = vm.any_argument(1)?;
    for position in 2..=vm.slot_count() {
        let next = vm.slot(position);
        let (low, high) = if greatest { (best, next) } else { (next, best) };
        match vm.number(low).and_then(|_| vm.primitive_less(low, high, false)) {
            Some(true) => best = next,
            Some(false) => {}
            None => return vm.delegate(if greatest { "max" } else { "min" }),
        }
        vm.charge(prices::EXTREME);
    }
    Ok(Step::One(best))
}

fn modf(vm: &mut Vm) -> Result<Step> {
    if vm.slot(1).is_integer() {
        return vm.give(&[vm.slot(1), Value::float(0.0)]);
    }
    let number = vm.float_argument(1)?;
    let whole = libm::trunc(number);
    let fraction = Value::float(if number == whole { 0.0 } else { number - whole });
    let whole = float_to_integer(whole).map_or(Ok(Value::float(whole)), |whole| vm.integer(whole))?;
    vm.give(&[whole, fraction])
}

fn random(vm: &mut Vm) -> Result<Step> {
    if vm.slot_count() == 0 {
        return Ok(float(vm.random().next_float()));
    }
    // As in stock Lua, a call that fails has drawn once.
    let (low, high) = interval(vm).inspect_err(|_| _ = vm.random().next_bits())?;
    let offset = vm.random().next_at_most(high.wrapping_sub(low) as u64);
    vm.integer(low.wrapping_add(offset as i64)).map(Step::One)
}

/// The least and the greatest result of `math.random`. They wrap around for 0, which asks for any integer.
fn interval(vm: &mut Vm) -> Result<(i64, i64)> {
    let (low, high) = match vm.slot_count() {
        1 if vm.integer_argument(1)? == 0 => return Ok((0, -1)),
        1 => (1, vm.integer_argument(1)?),
        2 => (vm.integer_argument(1)?, vm.integer_argument(2)?),
        _ => return Err(Error::new("wrong number of arguments")),
    };
    if low > high { Err(vm.argument_error(1, "interval is empty")) } else { Ok((low, high)) }
}

/// With no argument, stock Lua seeds from the clock. Here the generator seeds itself, which a replay can repeat.
fn randomseed(vm: &mut Vm) -> Result<Step> {
    let seed = if vm.slot_count() == 0 {
        [vm.random().next_bits() as i64, vm.random().next_bits() as i64]
    } else {
        let first = match vm.number_argument(1)? {
            Number::Integer(integer) => integer,
            Number::Float(float) => libm::floor(float) as i64,
        };
        [first, vm.integer_argument_or(2, 0)?]
    };
    *vm.random() = Random::seeded(seed[0] as u64, seed[1] as u64);
    let seed = [vm.integer(seed[0])?, vm.integer(seed[1])?];
    vm.give(&seed)
}

fn tointeger(vm: &mut Vm) -> Result<Step> {
    let integer = vm.coerce_to_number(vm.any_argument(1)?).and_then(Number::to_integer);
    integer.map_or(Ok(Value::NIL), |integer| vm.integer(integer)).map(Step::One)
}

fn type_(vm: &mut Vm) -> Result<Step> {
    match vm.number(vm.any_argument(1)?) {
        Some(Number::Integer(_)) => vm.string("integer").map(Step::One),
        Some(Number::Float(_)) => vm.string("float").map(Step::One),
        None => Ok(Step::One(Value::NIL)),
    }
}

impl Vm {
    /// An argument that is an integer with no conversion.
    #[inline(always)]
    fn exact_integer(&self, position: usize) -> Option<i64> {
        crate::heap::Memory::integer(self.heap.memory(), self.slot(position))
    }
}
