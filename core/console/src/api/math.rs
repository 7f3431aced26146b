//! The functions of `math` that Lua 5.3 dropped, and that most builds of 5.4 keep for older libraries.

use everett_lua::{Result, Step, Value, Vm, power, power_price};

use crate::devices::Devices;
use crate::shared::prices;

macro_rules! float_functions {
    ($($name:ident)*) => {$(
        pub(super) fn $name(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
            vm.charge(prices::SERIES);
            Ok(Step::One(Value::float(libm::$name(vm.float_argument(1)?))))
        }
    )*};
}

float_functions!(cosh sinh tanh log10);

pub(super) fn pow(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (base, exponent) = (vm.float_argument(1)?, vm.float_argument(2)?);
    vm.charge(power_price(base, exponent));
    Ok(Step::One(Value::float(power(base, exponent))))
}

pub(super) fn atan2(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (y, x) = (vm.float_argument(1)?, if vm.slot(2).is_nil() { 1.0 } else { vm.float_argument(2)? });
    vm.charge(prices::SERIES);
    Ok(Step::One(Value::float(libm::atan2(y, x))))
}

pub(super) fn frexp(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (mantissa, exponent) = libm::frexp(vm.float_argument(1)?);
    vm.give(&[Value::float(mantissa), exponent.into()])
}

pub(super) fn ldexp(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    Ok(Step::One(Value::float(libm::ldexp(vm.float_argument(1)?, vm.integer_argument(2)? as i32))))
}
