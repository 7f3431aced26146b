//! Rectangles, lines, circles and ellipses.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::{HEIGHT, SpriteInfo};

use super::fields::{Argument, Fields, Source};
use crate::display::cover;
use crate::hardware::Hardware;

/// The price of turning one row of a shape into rectangles.
const ROW_STEPS: usize = 60;

fn numbers<const N: usize>(vm: &mut Vm) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for (position, number) in (1..).zip(&mut numbers) {
        *number = vm.float_argument(position)?;
    }
    Ok(numbers)
}

impl Hardware {
    /// The options of a shape that can be hollow, and the thickness of its outline if it is.
    #[inline]
    fn outline_options(&self, vm: &mut Vm, argument: usize) -> Result<(Option<Fields>, Option<f64>)> {
        let names = &self.names;
        let options = Fields::options(vm, names, argument, &[names.layer, names.alpha, names.outline])?;
        let thickness = match options.as_ref().map(|options| options.get(vm, names.outline)) {
            Some(outline) if outline.value(vm) == Value::TRUE => Some(1.0),
            Some(outline) if outline.value(vm).is_truthy() => Some(outline.number(vm)?),
            _ => None,
        };
        Ok((options, thickness))
    }

    fn add_shape(&mut self, vm: &mut Vm, shape: SpriteInfo, options: Option<Fields>) -> Result<Step> {
        let shape = self.layered(vm, shape, options.as_ref())?;
        let rows = (shape.scale_y.abs() + f32::from(shape.palette)) as usize;
        vm.charge(ROW_STEPS * rows.clamp(1, HEIGHT));
        self.display.canvas.needs_measuring.set(true);
        self.display.add(vm, &self.rom, shape, 0).map(|()| Step::Nothing)
    }

    fn add_ellipse(&mut self, vm: &mut Vm, ellipse: SpriteInfo, options: usize) -> Result<Step> {
        let (options, thickness) = self.outline_options(vm, options)?;
        self.add_shape(vm, thickness.map_or(ellipse, |thickness| ellipse.outlined(thickness)), options)
    }
}

pub(super) fn rect(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let ([x, y, width, height], color) = (numbers(vm)?, Argument(5).color(vm)?);
    let (options, thickness) = hardware.outline_options(vm, 6)?;
    if let Some(thickness) = thickness {
        return hardware.add_shape(vm, SpriteInfo::rect_outline(x, y, width, height, thickness, color), options);
    }
    let info = hardware.layered(vm, SpriteInfo::rect(x, y, width, height, color), options.as_ref())?;
    hardware.display.add(vm, &hardware.rom, info, cover(info.scale_x, info.scale_y)).map(|()| Step::Nothing)
}

pub(super) fn line(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let ([x1, y1, x2, y2], color) = (numbers(vm)?, Argument(5).color(vm)?);
    let names = &hardware.names;
    let options = Fields::options(vm, names, 6, &[names.layer, names.alpha, names.thickness])?;
    let thickness = options.as_ref().map_or(Ok(1.0), |options| options.get(vm, names.thickness).number_or(vm, 1.0))?;
    hardware.add_shape(vm, SpriteInfo::line([x1, y1], [x2, y2], thickness, color), options)
}

pub(super) fn circle(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let ([x, y, radius], color) = (numbers(vm)?, Argument(4).color(vm)?);
    hardware.add_ellipse(vm, SpriteInfo::circle(x, y, radius, color), 5)
}

pub(super) fn ellipse(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let ([x, y, width, height], color) = (numbers(vm)?, Argument(5).color(vm)?);
    hardware.add_ellipse(vm, SpriteInfo::ellipse(x, y, width, height, color), 6)
}
