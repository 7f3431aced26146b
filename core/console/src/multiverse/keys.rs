//! The two heaps through which processes talk, and the keys that are devices.

use everett_lua::{Error, Result, Table, Value, Vm};

use crate::hardware::{Hardware, Root};

/// The price of writing or reading one key, besides what it allocates.
const KEY_STEPS: usize = 10;

/// The values that were written to a key in the previous frame, if there were any.
#[inline]
pub(super) fn values(vm: &Vm, key: Value) -> Option<Table> {
    vm.get(Root::Reads.get(vm).as_table()?, key).as_table()
}

/// Adds a value, unless it is nil, to those that the next frame will read.
pub(super) fn publish(vm: &mut Vm, key: Value, value: Value) -> Result<()> {
    if value.is_nil() {
        return Ok(());
    }
    let writes = match Root::Writes.get(vm).as_table() {
        Some(writes) => writes,
        None => vm.new_table(0, 4).inspect(|&writes| Root::Writes.set(vm, writes))?,
    };
    if let Some(values) = vm.get(writes, key).as_table() {
        return vm.append(values, value);
    }
    let values = vm.new_list(&[value])?;
    vm.freeze(values);
    vm.set(writes, key, values.into())
}

impl Hardware {
    /// Writes the running native's slots as pairs of a key and a value.
    pub fn write_pairs(&mut self, vm: &mut Vm) -> Result<()> {
        let count = vm.slot_count();
        if count % 2 == 1 {
            return Err(vm.argument_error(count + 1, "a key has no value"));
        }
        for position in (1..count).step_by(2) {
            let (key, value) = (vm.slot(position), vm.slot(position + 1));
            vm.charge(KEY_STEPS);
            if key == self.names.gfx {
                self.write_gfx(vm, position + 1)?;
            } else if key == self.names.sound {
                self.write_sound(vm, position + 1)?;
            } else if key.is_nil() || key.as_float().is_some_and(f64::is_nan) {
                return Err(vm.argument_error(position, if key.is_nil() { "a key is nil" } else { "a key is NaN" }));
            } else if key == self.names.controller || self.is_mouse(key) {
                return Err(Error::new(format!("the key \"{}\" is a device that can only be read", vm.text(key))));
            } else {
                publish(vm, key, value)?;
            }
        }
        Ok(())
    }

    /// The list that a key gives, unless it is empty.
    #[inline]
    pub fn read_key(&mut self, vm: &mut Vm, key: Value) -> Result<Option<Table>> {
        vm.charge(KEY_STEPS);
        if key == self.names.controller {
            self.read_pads(vm).map(Some)
        } else if self.is_mouse(key) {
            self.read_mouse(vm).map(Some)
        } else {
            Ok(values(vm, key))
        }
    }

    /// In a cart with no mouse, `"mouse"` is a key like any other.
    #[inline]
    fn is_mouse(&self, key: Value) -> bool {
        key == self.names.mouse && self.rom.metadata.mouse
    }
}
