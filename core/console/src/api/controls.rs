//! The `"controller"` and `"mouse"` keys, and rumble.
//!
//! Their tables are made at a frame's first read, and anew in each frame, so that one that a cart keeps never changes.

use everett_lua::{Error, Result, Step, Table, Value, Vm};

use super::arguments::{Argument, Source};
use super::spelling::{nearest, shortened};
use crate::devices::Devices;
use crate::devices::registers::Motors;
use crate::shared::input::{AXES, AXIS_MAX, MOUSE, PADS, Rumble, button, of_device};
use crate::shared::limits::MAX_RUMBLE_FRAMES;
use crate::shared::prices;
use crate::shared::roots::Root;

/// A frozen table that has a boolean for each of `names`, from the bits of `buttons`, and then `more`.
pub(crate) fn frozen_buttons(vm: &mut Vm, names: &[Value], buttons: u16, more: &[(Value, Value)]) -> Result<Value> {
    let booleans = names.iter().enumerate().map(|(bit, &name)| (name, Value::from(buttons >> bit & 1 == 1)));
    frozen_table(vm, booleans.chain(more.iter().copied()), vm.metatable(Root::NoButtons.get(vm)))
}

pub(super) fn frozen_table(
    vm: &mut Vm,
    fields: impl Iterator<Item = (Value, Value)>,
    metatable: Option<Table>,
) -> Result<Value> {
    let table = vm.new_table(0, fields.size_hint().0)?;
    for (name, value) in fields {
        vm.charge(prices::CONTROL_FIELD);
        vm.set(table, name, value)?;
    }
    if let Some(metatable) = metatable {
        vm.set_metatable(table, metatable);
    }
    vm.freeze(table);
    Ok(table.into())
}

fn keep_list(vm: &mut Vm, root: Root, devices: &[Value]) -> Result<Table> {
    let list = vm.new_list(devices)?;
    vm.freeze(list);
    root.set(vm, list);
    Ok(list)
}

pub(crate) fn read_pads(devices: &Devices, vm: &mut Vm) -> Result<Table> {
    if let Some(list) = Root::Pads.get(vm).as_table() {
        return Ok(list);
    }
    let mut pads = [Value::NIL; PADS];
    for (number, pad) in pads.iter_mut().enumerate() {
        let held = of_device(devices.world.held, number);
        let axis = |less, more| i8::from(held & more != 0) - i8::from(held & less != 0);
        let (dx, dy, names) = (axis(button::LEFT, button::RIGHT), axis(button::UP, button::DOWN), &devices.names);
        let mut fields = vec![(names.dx, i32::from(dx).into()), (names.dy, i32::from(dy).into())];
        if devices.rom.metadata.sticks {
            let axes = match devices.peripherals.world.sticks[number] {
                [0, 0, rx, ry] => [dx * AXIS_MAX, dy * AXIS_MAX, rx, ry],
                axes => axes,
            };
            let axes = axes.map(|axis| Value::float(f64::from(axis) / f64::from(AXIS_MAX)));
            fields.extend([names.lx, names.ly, names.rx, names.ry].into_iter().zip(axes));
        }
        *pad = device(devices, vm, number, &names.buttons, fields)?;
    }
    keep_list(vm, Root::Pads, &pads)
}

pub(crate) fn read_mouse(devices: &Devices, vm: &mut Vm) -> Result<Table> {
    if let Some(list) = Root::Mouse.get(vm).as_table() {
        return Ok(list);
    }
    let [x, y] = devices.world.pointer.map(Value::from);
    let mut fields = vec![(devices.names.x, x), (devices.names.y, y)];
    let notches = i32::from(devices.peripherals.world.events.wheel);
    fields.extend(devices.names.wheel.non_nil().map(|wheel| (wheel, notches.into())));
    let mouse = device(devices, vm, MOUSE, &devices.names.mouse_buttons, fields)?;
    keep_list(vm, Root::Mouse, &[mouse])
}

fn device(
    devices: &Devices,
    vm: &mut Vm,
    device: usize,
    buttons: &[Value],
    mut fields: Vec<(Value, Value)>,
) -> Result<Value> {
    let mut changes = |changed| match of_device(changed, device) {
        0 if device != MOUSE => Ok(Root::NoButtons.get(vm)),
        changed => frozen_buttons(vm, buttons, changed, &[]),
    };
    let pressed = (devices.names.pressed, changes(devices.world.pressed)?);
    let released = (devices.names.released, changes(devices.world.released)?);
    fields.extend([pressed, released]);
    frozen_buttons(vm, buttons, of_device(devices.world.held, device), &fields)
}

/// The `__index` of the devices' tables, where a misspelt button would otherwise never seem to be pressed.
pub(super) fn no_such_button(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (table, key) = (vm.table_argument(1)?, vm.slot(2));
    if !key.is_string() {
        return Ok(Step::One(Value::NIL));
    }
    let (wanted, known) = (shortened(vm, key), Vec::from_iter(vm.pairs(table).map(|(name, _)| shortened(vm, name))));
    let hint = match nearest(vm, &wanted, known.iter().map(String::as_str)) {
        _ if AXES.contains(&wanted.as_str()) => "a pad has sticks if cart.toml says sticks = true".into(),
        Some(name) => format!("did you mean '{name}'?"),
        None => format!("it has {}", known.join(", ")),
    };
    Err(Error::new(format!("this device has no button '{wanted}'; {hint}")))
}

pub(super) fn rumble(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let pad = Argument(1).integer_in(vm, 1..=PADS as i64)? as usize;
    let frames_left = Argument(2).integer_in(vm, 0..=MAX_RUMBLE_FRAMES)? as u32;
    let strong = Argument(3).number_or(vm, 1.0)?;
    let weak = Argument(4).number_or(vm, strong)?;
    let [strong, weak] = [strong, weak].map(|strength| (strength * f64::from(u16::MAX) + 0.5) as u16);
    devices.registers.motors[pad - 1] = Motors { strength: Rumble { strong, weak }, frames_left };
    Ok(Step::Nothing)
}
