//! Finding the library's files in the ROM.

use everett_lua::{Result, Step, Vm};

use crate::devices::Devices;
use crate::shared::prices;

/// No file of a game has a path that starts with a slash.
fn find(vm: &mut Vm, folder: &str) -> Result<Step> {
    let name = vm.string_argument(1)?;
    vm.charge(prices::FIND_FILE + vm.bytes(name).len());
    Ok(vm.file(&format!("/{folder}/{}", vm.text(name)))?.map_or(Step::Nothing, Step::One))
}

pub(super) fn file(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    find(vm, "console")
}

pub(super) fn search_modules(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    find(vm, "modules")
}
