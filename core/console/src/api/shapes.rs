//! Rectangles, lines, circles and ellipses.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::SpriteInfo;

use super::arguments::{Argument, Fields, Source};
use super::polygons::add_turned_outline;
use super::style::{Style, draw_options};
use crate::devices::Devices;
use crate::devices::display::Display;
use crate::devices::display::fill::cover;
use crate::shared::prices;

pub(super) fn numbers<const N: usize>(vm: &mut Vm) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for (position, number) in (1..).zip(&mut numbers) {
        *number = vm.float_argument(position)?;
    }
    Ok(numbers)
}

/// The thickness of a shape's outline, if it is hollow.
#[inline]
pub(super) fn outline(devices: &Devices, vm: &mut Vm, options: Option<&Fields>) -> Result<Option<f64>> {
    match options.map(|options| options.get(vm, devices.names.outline)) {
        Some(outline) if outline.value(vm) == Value::TRUE => Ok(Some(1.0)),
        Some(outline) if outline.value(vm).is_truthy() => outline.number(vm).map(Some),
        _ => Ok(None),
    }
}

/// Pays for the record of a line, an ellipse or an outline. Its rows and pixels are found when the frame is finished.
pub(super) fn pay_for_shape(display: &mut Display, vm: &mut Vm) {
    vm.charge(prices::SHAPE);
    display.draw_state.needs_measuring.set(true);
}

fn add_shape(devices: &mut Devices, vm: &mut Vm, shape: SpriteInfo, options: Option<Fields>) -> Result<Step> {
    let style = Style::new(devices, vm, options.as_ref())?;
    pay_for_shape(&mut devices.display, vm);
    style.add(devices, vm, shape, 0).map(|()| Step::Nothing)
}

fn add_ellipse(devices: &mut Devices, vm: &mut Vm, ellipse: SpriteInfo, options: usize) -> Result<Step> {
    let options = draw_options(vm, &devices.names, options, &[devices.names.outline])?;
    let thickness = outline(devices, vm, options.as_ref())?;
    add_shape(devices, vm, thickness.map_or(ellipse, |thickness| ellipse.outlined(thickness)), options)
}

pub(super) fn rect(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ([x, y, width, height], color) = (numbers(vm)?, Argument(5).color(vm)?);
    let options = draw_options(vm, &devices.names, 6, &[devices.names.outline, devices.names.angle])?;
    let thickness = outline(devices, vm, options.as_ref())?;
    let angle = options.as_ref().and_then(|options| options.given_for_free(vm, devices.names.angle));
    let info =
        SpriteInfo::rect(x, y, width, height, color).with_angle(angle.map_or(Ok(0.0), |angle| angle.number(vm))?);
    let pixels = match (thickness, info.angle) {
        (Some(thickness), 0) => {
            return add_shape(devices, vm, SpriteInfo::rect_outline(x, y, width, height, thickness, color), options);
        }
        (Some(thickness), _) => return add_turned_outline(devices, vm, info, thickness, options.as_ref()),
        (None, 0) => cover(info.scale_x, info.scale_y),
        (None, _) => cover(info.scale_x + info.scale_y, info.scale_x + info.scale_y),
    };
    vm.charge(prices::RECTANGLE + if info.angle == 0 { 0 } else { prices::TURNED_RECTANGLE });
    Style::new(devices, vm, options.as_ref())?.add(devices, vm, info, pixels).map(|()| Step::Nothing)
}

pub(super) fn line(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let ([x1, y1, x2, y2], color) = (numbers(vm)?, Argument(5).color(vm)?);
    let names = &devices.names;
    let options = draw_options(vm, names, 6, &[names.thickness])?;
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
