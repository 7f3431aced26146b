//! Drawing a map, and reading and changing its cells.

use everett_cart::map::Cell;
use everett_lua::{Result, Step, Value, Vm};
use everett_video::SpriteInfo;

use super::chosen::{Chosen, FLIPS};
use crate::api::animation::milliseconds;
use crate::api::arguments::{Argument, Field, Source};
use crate::api::style::{Style, draw_options, with_colors};
use crate::devices::Devices;
use crate::devices::display::edits::{self, Aspect, MapId};
use crate::devices::display::map_draws;
use crate::devices::display::maps::MapDraw;

pub(in crate::api) fn draw(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (chosen, names) = (Chosen::new(devices, vm)?, &devices.names);
    let position = [Argument(2).number_or(vm, 0.0)?, Argument(3).number_or(vm, 0.0)?];
    let options = draw_options(vm, names, 4, &[names.tint, names.flash, names.layers, names.time])?;
    let layer = Field::of(vm, options.as_ref(), names.layer);
    if layer.value(vm).is_string() {
        return Err(layer.error(vm, "it is the screen's layer, 0 to 7; for one of the map's own, use 'layers'"));
    }
    let colors = with_colors(devices, vm, SpriteInfo::new(0, 0.0, 0.0), options.as_ref())?;
    let style = Style::new(devices, vm, options.as_ref())?;
    let [layers, time] = [names.layers, names.time].map(|name| Field::of(vm, options.as_ref(), name));
    let milliseconds = milliseconds(devices, vm, time)?;
    let layers = chosen.drawn_layers(vm, Some(layers).filter(|layers| layers.is_given(vm)))?;
    // As with any other draw, a position that is not a number shows nothing.
    if position.iter().all(|side| side.is_finite()) {
        let place = devices.display.sprites.len() as u32;
        let map = if let MapId::InCart(number) = chosen.id { number } else { u32::MAX };
        let draw = MapDraw { style: style.on(colors), position, milliseconds, map, place };
        map_draws::add(vm, draw, &layers, style.group, chosen.id)?;
    }
    Ok(Step::Nothing)
}

pub(in crate::api) fn get(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let chosen = Chosen::new(devices, vm)?;
    let cell = Cell(chosen.spot(vm, Aspect::Tiles)?.get(vm));
    let [flip_x, flip_y, diagonal] = FLIPS.map(|flip| cell.has(flip).into());
    match chosen.tile_in(vm, cell)? {
        Value::NIL => Ok(Step::One(Value::NIL)),
        tile if chosen.is_hexagonal() => vm.give(&[tile, flip_x, flip_y, diagonal, cell.has(Cell::TURN).into()]),
        tile => vm.give(&[tile, flip_x, flip_y, diagonal]),
    }
}

pub(in crate::api) fn set(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    devices.display.cells_in_view.forget();
    let chosen = Chosen::new(devices, vm)?;
    let spot = chosen.spot(vm, Aspect::Tiles)?;
    let flips = (6..).zip(FLIPS).filter(|&(argument, _)| vm.slot(argument).is_truthy()).map(|(_, flip)| flip).sum();
    let cell = if vm.any_argument(5)?.is_truthy() { Cell::new(chosen.tile(vm, 5)?, flips) } else { Cell::default() };
    let is_turned = chosen.is_hexagonal() && cell.tile().is_some() && vm.slot(9).is_truthy();
    spot.set(vm, cell.0 | if is_turned { Cell::TURN } else { 0 })
}

pub(in crate::api) fn value(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let spot = Chosen::new(devices, vm)?.spot(vm, Aspect::Values)?;
    let value = spot.get(vm);
    let name = spot.grid.value_names.get(&value).map_or(Ok(Value::NIL), |name| vm.string(name))?;
    let value = vm.integer(value.into())?;
    vm.give(&[value, name])
}

pub(in crate::api) fn set_value(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let spot = Chosen::new(devices, vm)?.spot(vm, Aspect::Values)?;
    let value = Argument(5).integer_in(vm, 0..=u32::MAX.into())?;
    spot.set(vm, value as u32)
}

pub(in crate::api) fn reset(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    devices.display.cells_in_view.forget();
    let chosen = Chosen::new(devices, vm)?;
    match chosen.id {
        MapId::InCart(number) => edits::reset(vm, number)?,
        MapId::Made(made) => made.reset(vm, chosen.map.layers.len())?,
    }
    Ok(Step::Nothing)
}
