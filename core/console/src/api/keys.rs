//! Reading and writing keys, some of which are devices.

use everett_lua::{Error, Result, Table, Value, Vm};

use super::controls::read_mouse;
use super::controls::read_pads;
use super::gfx::draw_argument;
use super::keyboard::read_keyboard;
use super::snd::play_argument;
use crate::devices::Devices;
use crate::devices::keys::{publish, values};
use crate::shared::prices;

/// Writes the running native's slots as pairs of a key and a value.
pub(crate) fn write_pairs(devices: &mut Devices, vm: &mut Vm) -> Result<()> {
    let count = vm.slot_count();
    if count % 2 == 1 {
        return Err(vm.argument_error(count + 1, "a key has no value"));
    }
    for position in (1..count).step_by(2) {
        let (key, value) = (vm.slot(position), vm.slot(position + 1));
        vm.charge(prices::WRITE_KEY);
        if key == devices.names.gfx {
            draw_argument(devices, vm, position + 1)?;
        } else if key == devices.names.sound {
            play_argument(devices, vm, position + 1)?;
        } else if key.is_nil() || key.as_float().is_some_and(f64::is_nan) {
            return Err(vm.argument_error(position, if key.is_nil() { "a key is nil" } else { "a key is NaN" }));
        } else if key == devices.names.controller || is_mouse(devices, key) || is_keyboard(devices, key) {
            return Err(Error::new(format!("the key \"{}\" is a device that can only be read", vm.text(key))));
        } else {
            publish(vm, key, value)?;
        }
    }
    Ok(())
}

/// The list that a key gives, unless it is empty.
#[inline]
pub(crate) fn read_key(devices: &mut Devices, vm: &mut Vm, key: Value) -> Result<Option<Table>> {
    vm.charge(prices::READ_KEY);
    if key == devices.names.controller {
        read_pads(devices, vm).map(Some)
    } else if is_mouse(devices, key) {
        read_mouse(devices, vm).map(Some)
    } else if is_keyboard(devices, key) {
        read_keyboard(devices, vm).map(Some)
    } else {
        Ok(values(vm, key))
    }
}

/// In a cart with no mouse, `"mouse"` is a key like any other.
#[inline]
fn is_mouse(devices: &Devices, key: Value) -> bool {
    key == devices.names.mouse && devices.rom.metadata.mouse
}

/// Likewise.
#[inline]
fn is_keyboard(devices: &Devices, key: Value) -> bool {
    key == devices.names.keyboard && devices.rom.metadata.keyboard
}
