//! The two tables through which processes talk: what was written in the last frame, and what is being written in this.

use everett_lua::{Result, Table, Value, Vm};

use crate::shared::roots::Root;

/// The values that were written to a key in the previous frame, if there were any.
#[inline]
pub(crate) fn values(vm: &Vm, key: Value) -> Option<Table> {
    vm.get(Root::Reads.get(vm).as_table()?, key).as_table()
}

/// Adds a value, unless it is nil, to those that the next frame will read.
pub(crate) fn publish(vm: &mut Vm, key: Value, value: Value) -> Result<()> {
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
