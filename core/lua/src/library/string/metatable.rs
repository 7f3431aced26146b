//! The metatable of all strings, which gives them their methods and lets them stand for numbers in arithmetic.

use crate::library::{INTERNAL, Library};
use crate::machine::{Event, Root};
use crate::number::Arithmetic;
use crate::{Error, Phase, Result, Step, Table, Vm};

pub(in crate::library) const METAMETHODS: Library = Library {
    name: INTERNAL,
    functions: &[
        ("__add", |vm| arithmetic(vm, Arithmetic::Add)),
        ("__sub", |vm| arithmetic(vm, Arithmetic::Sub)),
        ("__mul", |vm| arithmetic(vm, Arithmetic::Mul)),
        ("__mod", |vm| arithmetic(vm, Arithmetic::Mod)),
        ("__pow", |vm| arithmetic(vm, Arithmetic::Pow)),
        ("__div", |vm| arithmetic(vm, Arithmetic::Div)),
        ("__idiv", |vm| arithmetic(vm, Arithmetic::FloorDiv)),
        ("__unm", |vm| arithmetic(vm, Arithmetic::Negate)),
    ],
    setup: Some(setup),
    has_lua: false,
};

/// The phase in which the last slot is what the other operand's metamethod returned.
const RETURNED: Phase = 1;

fn setup(vm: &mut Vm, internal: Table) -> Result<()> {
    let (metatable, methods) = (vm.new_table(0, 1 + METAMETHODS.functions.len())?, vm.field(vm.globals(), "string")?);
    // The interpreter looks for `__index` in the first field.
    vm.set_field(metatable, "__index", methods)?;
    for (name, _) in METAMETHODS.functions {
        let function = vm.field(internal, name)?;
        vm.set_field(metatable, name, function)?;
    }
    vm.set_own_root(Root::StringMetatable, metatable.into());
    Ok(())
}

fn arithmetic(vm: &mut Vm, operator: Arithmetic) -> Result<Step> {
    if vm.phase() == RETURNED {
        return Ok(Step::One(vm.pop()));
    }
    let left = vm.slot(1);
    let right = if operator == Arithmetic::Negate && vm.slot_count() < 2 { left } else { vm.slot(2) };
    if let Some((left, right)) = vm.coerce_to_number(left).zip(vm.coerce_to_number(right)) {
        vm.charge(operator.float_price(left.to_float(), right.to_float()));
        return vm.number_value(operator.apply(left, right).map_err(Error::operation)?).map(Step::One);
    }
    let event = Event::of(operator);
    match vm.metamethod(right, event).filter(|_| !right.is_string()) {
        Some(function) => vm.call_then(RETURNED, function, &[left, right]),
        None => {
            let (left, right) = (left.type_of().name(), right.type_of().name());
            Err(Error::new(format!("attempt to {} a '{left}' with a '{right}'", event.name())))
        }
    }
}
