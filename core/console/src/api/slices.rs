//! A sprite's slices, as Lua tables.

use everett_cart::{Slice, SliceKey};
use everett_lua::{Result, Step, Value, Vm};

use super::arguments::{Argument, Source, no_such};
use super::sprites::image_in_cart;
use crate::devices::Devices;
use crate::shared::prices;

/// The slices of the sprite in the first argument, and which of its frames that is.
fn chosen<'a>(devices: &'a Devices, vm: &mut Vm) -> Result<(&'a [Slice], u32)> {
    let Some(image) = image_in_cart(devices, vm, Argument(1))? else { return Ok((&[], 0)) };
    let all = &devices.rom.slices;
    let found =
        all.get(all.partition_point(|(images, _)| images.end <= image)).filter(|(images, _)| images.contains(&image));
    let (slices, frame) = found.map_or((&[][..], 0), |(images, slices)| (&slices[..], image - images.start));
    vm.charge(prices::FIND_SLICE * slices.len());
    Ok((slices, frame))
}

fn table(vm: &mut Vm, name: &str, key: &SliceKey) -> Result<Value> {
    vm.charge(prices::SLICE_TABLE);
    let numbers = (["x", "y", "width", "height"].into_iter().zip(key.bounds))
        .chain(["left", "top", "right", "bottom"].into_iter().zip(key.border.into_iter().flatten()))
        .chain(["pivot_x", "pivot_y"].into_iter().zip(key.pivot.into_iter().flatten()));
    let (table, name) = (vm.new_table(0, 1 + numbers.clone().count())?, vm.string(name)?);
    vm.set_field(table, "name", name)?;
    for (field, number) in numbers {
        vm.set_field(table, field, number)?;
    }
    Ok(table.into())
}

pub(super) fn slice(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (slices, frame) = chosen(devices, vm)?;
    let name = if Argument(2).is_given(vm) { Some(Argument(2).string(vm)?) } else { None };
    let mut named =
        slices.iter().filter(|slice| name.is_none_or(|name| slice.name.as_bytes() == vm.bytes(name))).peekable();
    if name.is_some() && named.peek().is_none() {
        return Err(no_such(vm, Argument(2), "the sprite", "slice", slices.iter().map(|slice| slice.name.as_str())));
    }
    let shown = named.find_map(|slice| Some((&slice.name, slice.in_frame(frame)?)));
    shown.map_or(Ok(Value::NIL), |(name, key)| table(vm, name, key)).map(Step::One)
}

pub(super) fn slices(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (slices, frame) = chosen(devices, vm)?;
    let tables = slices.iter().filter_map(|slice| Some(table(vm, &slice.name, slice.in_frame(frame)?)));
    let tables = tables.collect::<Result<Vec<_>>>()?;
    Ok(Step::One(vm.new_list(&tables)?.into()))
}
