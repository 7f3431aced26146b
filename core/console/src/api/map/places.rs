//! From a map's pixels to its cells, and back.

use everett_cart::map::Lattice;
use everett_lua::{Result, Step, Value, Vm};

use super::chosen::Chosen;
use crate::api::arguments::{Argument, Source};
use crate::devices::Devices;
use crate::shared::prices;

fn lattice(devices: &Devices, vm: &mut Vm) -> Result<Lattice> {
    vm.charge(prices::MAP_PLACE);
    Chosen::new(devices, vm).map(|chosen| chosen.map.orientation.lattice(chosen.map.cell_size))
}

pub(in crate::api) fn cell_at(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let cell = lattice(devices, vm)?.cell_at([Argument(2).number(vm)?, Argument(3).number(vm)?]);
    vm.give(&cell.map(Value::from))
}

pub(in crate::api) fn center(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let lattice = lattice(devices, vm)?;
    let [column, row] = [2, 3].map(|argument| Argument(argument).integer_in(vm, i32::MIN.into()..=i32::MAX.into()));
    vm.give(&lattice.center([column? as i32, row? as i32]).map(super::tables::length))
}
