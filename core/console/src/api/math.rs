//! The functions of `math` that Lua 5.3 dropped, and that most builds of 5.4 keep for older libraries.

use everett_lua::{Result, Step, Value, Vm};

use crate::devices::Devices;

/// What a transcendental function costs.
const SERIES_STEPS: usize = 10;

macro_rules! float_functions {
    ($($name:ident($($argument:literal),*))*) => {$(
        pub(super) fn $name(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
            vm.charge(SERIES_STEPS);
            Ok(Step::One(Value::float(libm::$name($(vm.float_argument($argument)?),*))))
        }
    )*};
}

float_functions!(cosh(1) sinh(1) tanh(1) log10(1) pow(1, 2));

pub(super) fn atan2(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (y, x) = (vm.float_argument(1)?, if vm.slot(2).is_nil() { 1.0 } else { vm.float_argument(2)? });
    vm.charge(SERIES_STEPS);
    Ok(Step::One(Value::float(libm::atan2(y, x))))
}

pub(super) fn frexp(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (mantissa, exponent) = libm::frexp(vm.float_argument(1)?);
    vm.give(&[Value::float(mantissa), exponent.into()])
}

pub(super) fn ldexp(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    Ok(Step::One(Value::float(libm::ldexp(vm.float_argument(1)?, vm.integer_argument(2)? as i32))))
}
