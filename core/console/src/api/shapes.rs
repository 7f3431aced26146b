//! Rectangles, lines, circles and ellipses.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::{HEIGHT, SpriteInfo};

use super::arguments::{Argument, Fields, Source};
use super::gfx::with_layer_and_alpha;
use crate::devices::Devices;
use crate::devices::display::fill::cover;

/// The price of turning one row of a shape into rectangles.
const ROW_STEPS: usize = 60;

fn numbers<const N: usize>(vm: &mut Vm) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for (position, number) in (1..).zip(&mut numbers) {
        *number = vm.float_argument(position)?;
    }
    Ok(numbers)
}

/// The options of a shape that can be hollow, and the thickness of its outline if it is.
#[inline]
fn outline_options(devices: &Devices, vm: &mut Vm, argument: usize) -> Result<(Option<Fields>, Option<f64>)> {
    let names = &devices.names;
    let options = Fields::options(vm, names, argument, &[names.layer, names.alpha, names.outline])?;
    let thickness = match options.as_ref().map(|options| options.get(vm, names.outline)) {
        Some(outline) if outline.value(vm) == Value::TRUE => Some(1.0),
        Some(outline) if outline.value(vm).is_truthy() => Some(outline.number(vm)?),
        _ => None,
    };
    Ok((options, thickness))
}

fn add_shape(devices: &mut Devices, vm: &mut Vm, shape: SpriteInfo, options: Option<Fields>) -> Result<Step> {
    let shape = with_layer_and_alpha(devices, vm, shape, options.as_ref())?;
    let rows = (shape.scale_y.abs() + f32::from(shape.palette)) as usize;
    vm.charge(ROW_STEPS * rows.clamp(1, HEIGHT));
    devices.display.draw_state.needs_measuring.set(true);
    devices.display.add(vm, &devices.rom, shape, 0).map(|()| Step::Nothing)
}

fn add_ellipse(devices: &mut Devices, vm: &mut Vm, ellipse: SpriteInfo, options: usize) -> Result<Step> {
    let (options, thickness) = outline_options(devices, vm, options)?;
    add_shape(devices, vm, thickness.map_or(ellipse, |thickness| ellipse.outlined(thickness)), options)
}

pub(super) fn rect(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ([x, y, width, height], color) = (numbers(vm)?, Argument(5).color(vm)?);
    let (options, thickness) = outline_options(devices, vm, 6)?;
    if let Some(thickness) = thickness {
        return add_shape(devices, vm, SpriteInfo::rect_outline(x, y, width, height, thickness, color), options);
    }
    let info = with_layer_and_alpha(devices, vm, SpriteInfo::rect(x, y, width, height, color), options.as_ref())?;
    devices.display.add(vm, &devices.rom, info, cover(info.scale_x, info.scale_y)).map(|()| Step::Nothing)
}

pub(super) fn line(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ([x1, y1, x2, y2], color) = (numbers(vm)?, Argument(5).color(vm)?);
    let names = &devices.names;
    let options = Fields::options(vm, names, 6, &[names.layer, names.alpha, names.thickness])?;
    let thickness = options.as_ref().map_or(Ok(1.0), |options| options.get(vm, names.thickness).number_or(vm, 1.0))?;
    add_shape(devices, vm, SpriteInfo::line([x1, y1], [x2, y2], thickness, color), options)
}

pub(super) fn circle(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ([x, y, radius], color) = (numbers(vm)?, Argument(4).color(vm)?);
    add_ellipse(devices, vm, SpriteInfo::circle(x, y, radius, color), 5)
}

pub(super) fn ellipse(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ([x, y, width, height], color) = (numbers(vm)?, Argument(5).color(vm)?);
    add_ellipse(devices, vm, SpriteInfo::ellipse(x, y, width, height, color), 6)
}
