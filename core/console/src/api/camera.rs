//! Each layer's camera: what part of its plane the screen shows, and how.

use std::f64::consts::PI;

use everett_lua::{Result, Step, Value, Vm};
use everett_video::{HEIGHT, LAYERS, Layer, WIDTH};

use super::arguments::{Argument, Field, Fields, Item, Source};
use crate::devices::Devices;
use crate::shared::limits::MAX_WRAP;
use crate::shared::names::Names;
use crate::shared::prices;

/// A quarter turn, at which a floor is as wide as twice its distance.
const DEFAULT_FIELD_OF_VIEW: f64 = PI / 2.0;

/// The layers in the first argument, which is one or a list.
fn chosen_layers(vm: &mut Vm) -> Result<[bool; LAYERS]> {
    let mut chosen = [false; LAYERS];
    match vm.slot(1).as_table() {
        Some(list) if vm.len(list) > LAYERS => return Err(vm.argument_error(1, "it lists more layers than there are")),
        Some(list) => {
            for position in 1..=vm.len(list) {
                chosen[usize::from(Item::of(vm, list, position, 1).layer(vm)?)] = true;
            }
        }
        None => chosen[usize::from(Argument(1).layer(vm)?)] = true,
    }
    Ok(chosen)
}

pub(super) fn camera(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let chosen = chosen_layers(vm)?;
    let layers = devices.display.layers.iter_mut().zip(chosen).filter_map(|(layer, chosen)| chosen.then_some(layer));
    if vm.slot(2).is_number() {
        vm.charge(prices::SCROLL_CAMERA);
        let (x, y) = (vm.float_argument(2)?, vm.float_argument(3)?);
        layers.for_each(|layer| *layer = layer.with_scroll(x, y));
    } else {
        vm.charge(prices::SET_CAMERA);
        let settings = settings(vm, &devices.names)?;
        layers.for_each(|layer| *layer = settings);
    }
    Ok(Step::Nothing)
}

fn settings(vm: &mut Vm, names: &Names) -> Result<Layer> {
    let Names { x, y, cx, cy, scale, sx, sy, angle, wrap_x, wrap_y, clip, height, horizon, fov, .. } = *names;
    let known = [x, y, cx, cy, scale, sx, sy, angle, wrap_x, wrap_y, clip, height, horizon, fov];
    let Some(fields) = Fields::options(vm, names, 2, &known)? else { return Ok(Layer::PLAIN) };
    let [x, y, cx, cy, scale, sx, sy, angle, wrap_x, wrap_y, clip, height, horizon, fov] =
        known.map(|name| fields.get(vm, name));

    let scale = scale.number_or(vm, 1.0)?;
    let mut layer = Layer::PLAIN
        .with_scroll(scroll(vm, x, cx, WIDTH)?, scroll(vm, y, cy, HEIGHT)?)
        .with_scale(sx.number_or(vm, scale)?, sy.number_or(vm, scale)?)
        // As a camera turns one way, what it sees turns the other.
        .with_angle(-angle.number_or(vm, 0.0)?)
        .with_wrap(period(vm, wrap_x)?, period(vm, wrap_y)?);
    if clip.is_given(vm) {
        let [x, y, width, height] = rectangle(vm, clip)?;
        layer = layer.with_clip(x, y, width, height);
    }
    if height.is_given(vm) {
        let field_of_view = fov.number_or(vm, DEFAULT_FIELD_OF_VIEW)?;
        if !(field_of_view > 0.0 && field_of_view < PI) {
            return Err(fov.error(vm, "it must be in radians, between 0 and math.pi"));
        }
        layer = layer.with_perspective(horizon.number_or(vm, HEIGHT as f64 / 2.0)?, field_of_view, height.number(vm)?);
    } else if let Some(idle) = [horizon, fov].into_iter().find(|field| field.is_given(vm)) {
        return Err(idle.error(vm, "it needs a 'height' for the camera"));
    }
    Ok(layer)
}

/// Along one axis, from where the screen starts or where its middle is.
fn scroll(vm: &mut Vm, start: Field, middle: Field, screen: usize) -> Result<f64> {
    match (start.is_given(vm), middle.is_given(vm)) {
        (true, true) => Err(middle.error(vm, "give the screen's middle or its top left, not both")),
        (false, true) => Ok(middle.number(vm)? - screen as f64 / 2.0),
        (_, false) => start.number_or(vm, 0.0),
    }
}

fn period(vm: &mut Vm, wrap: Field) -> Result<u32> {
    if wrap.is_given(vm) { wrap.integer_in(vm, 0..=MAX_WRAP).map(|period| period as u32) } else { Ok(0) }
}

fn rectangle(vm: &mut Vm, field: Field) -> Result<[f64; 4]> {
    let list = field.value(vm).as_table();
    match [1, 2, 3, 4].map(|position| vm.number(vm.item(list?, position))) {
        [Some(x), Some(y), Some(width), Some(height)] => Ok([x, y, width, height].map(|side| side.to_float())),
        _ => Err(field.error(vm, "it must be a list of four numbers: { x, y, width, height }")),
    }
}

fn layer_and_point(devices: &Devices, vm: &mut Vm) -> Result<(Layer, f64, f64)> {
    vm.charge(prices::PROJECT);
    Ok((devices.display.layers[usize::from(Argument(1).layer(vm)?)], vm.float_argument(2)?, vm.float_argument(3)?))
}

pub(super) fn project(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (layer, x, y) = layer_and_point(devices, vm)?;
    layer
        .project(x, y)
        .map_or(Ok(Step::One(Value::NIL)), |seen| vm.give(&[seen.x, seen.y, seen.scale].map(Value::float)))
}

pub(super) fn unproject(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (layer, x, y) = layer_and_point(devices, vm)?;
    layer.unproject(x, y).map_or(Ok(Step::One(Value::NIL)), |point| vm.give(&point.map(Value::float)))
}
