//! `map.new`.

use everett_lua::{Error, Result, Step, Vm};

use crate::api::arguments::{Argument, Item, Source};
use crate::api::sprites::frames_named;
use crate::devices::Devices;
use crate::devices::display::made_maps::{Descriptor, MadeMap};
use crate::shared::limits::{MAX_MADE_MAP_LAYERS, MAX_MADE_MAP_SIDE};
use crate::shared::prices;

/// The bytes of a layer's name.
const MAX_NAME_BYTES: usize = 100;

pub(in crate::api) fn new(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let mut side = |argument| Argument(argument).integer_in(vm, 1..=MAX_MADE_MAP_SIDE.into()).map(|side| side as u32);
    let size @ [columns, rows] = [side(1)?, side(2)?];
    let frames = match vm.slot(3).as_small().and_then(|number| u32::try_from(number).ok()) {
        None if vm.slot(3).is_string() => Some(frames_named(devices, vm, Argument(3))?),
        number => {
            number.and_then(|number| devices.rom.sprites.values().find(|frames| frames.contains(&number)).cloned())
        }
    };
    let frames = frames
        .ok_or_else(|| vm.argument_error(3, "it must be one of the cart's sprites, whose frames are the tiles"))?;
    let layers = layer_names(vm)?;
    let bytes = columns as usize * rows as usize * size_of::<u32>();
    if bytes > vm.ram() / layers.len() {
        let (needed, ram) = ((bytes as f64 * layers.len() as f64) / f64::from(1 << 20), vm.ram() >> 20);
        return Err(Error::new(format!("this map takes {needed:.1} MiB, and Lua has {ram}: raise `ram` in cart.toml")));
    }
    vm.charge(prices::MADE_MAP_PART * (devices.rom.sprites.len() / 8 + frames.len() + layers.len()));
    MadeMap::new_handle(vm, Descriptor { size, first_image: frames.start }, &layers).map(Step::One)
}

/// From a list of names, or a count of layers that are named by their positions.
fn layer_names(vm: &mut Vm) -> Result<Vec<String>> {
    let Some(list) = vm.slot(4).as_table() else {
        let count =
            if Argument(4).is_given(vm) { Argument(4).integer_in(vm, 1..=MAX_MADE_MAP_LAYERS as i64)? } else { 1 };
        return Ok((1..=count).map(|position| position.to_string()).collect());
    };
    if !(1..=MAX_MADE_MAP_LAYERS).contains(&vm.len(list)) {
        return Err(vm.argument_error(4, format_args!("it must list from 1 to {MAX_MADE_MAP_LAYERS} names")));
    }
    let name = |position| {
        let item = Item::of(vm, list, position, 4);
        let name = str::from_utf8(vm.bytes(item.string(vm)?)).ok();
        let name = name.filter(|name| name.len() <= MAX_NAME_BYTES && !name.contains('\0')).map(String::from);
        name.ok_or_else(|| item.error(vm, format_args!("a name must be text of at most {MAX_NAME_BYTES} bytes")))
    };
    (1..=vm.len(list)).map(name).collect()
}
