//! The `"keyboard"` key, and `os.typing`.
//!
//! Few of the many keys are ever down. So a table of keys has only those, and inherits `false` for the others.

use everett_lua::{Result, Step, Table, Value, Vm};

use super::controls::frozen_table;
use crate::devices::Devices;
use crate::devices::extras::Extra;
use crate::shared::keyboard::{KEYS, Keys};
use crate::shared::prices;
use crate::shared::roots::Root;

pub(super) fn read_keyboard(devices: &Devices, vm: &mut Vm) -> Result<Table> {
    let (depth, input, names) = (devices.world.depth, &devices.peripherals.world, &devices.names);
    if let Some(list) = Extra::Keyboard.get(vm, depth).as_table() {
        return Ok(list);
    }
    let more = [
        (names.pressed, frozen_keys(vm, input.events.pressed, &[])?),
        (names.released, frozen_keys(vm, input.released, &[])?),
        (names.repeated, frozen_keys(vm, input.events.repeated, &[])?),
        (names.text, vm.string(input.events.text.as_str())?),
    ];
    let keyboard = frozen_keys(vm, input.keys, &more)?;
    let list = vm.new_list(&[keyboard])?;
    vm.freeze(list);
    Extra::Keyboard.set(vm, depth, list).map(|()| list)
}

pub(super) fn typing(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    devices.peripherals.is_typing.set(true);
    read_keyboard(devices, vm).map(|list| Step::One(vm.item(list, 1)))
}

fn frozen_keys(vm: &mut Vm, keys: Keys, more: &[(Value, Value)]) -> Result<Value> {
    let down = keys.iter().map(|key| Ok((vm.string(key.name())?, Value::TRUE)));
    let fields = down.chain(more.iter().copied().map(Ok)).collect::<Result<Vec<_>>>()?;
    let metatable = metatable(vm)?;
    frozen_table(vm, fields.into_iter(), Some(metatable))
}

fn metatable(vm: &mut Vm) -> Result<Table> {
    if let Some(metatable) = Extra::KeysMetatable.get(vm, 0).as_table() {
        return Ok(metatable);
    }
    vm.charge(KEYS.len() * prices::CONTROL_FIELD);
    let up = KEYS.iter().map(|name| Ok((vm.string(name)?, Value::FALSE))).collect::<Result<Vec<_>>>()?;
    let all_up = frozen_table(vm, up.into_iter(), vm.metatable(Root::NoButtons.get(vm)))?;
    let metatable = vm.new_table(0, 1)?;
    vm.set_field(metatable, "__index", all_up)?;
    vm.freeze(metatable);
    Extra::KeysMetatable.set(vm, 0, metatable).map(|()| metatable)
}
