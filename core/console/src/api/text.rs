//! Drawing and measuring text.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::SpriteInfo;
use everett_video::font::{Align, Style};

use super::arguments::find_asset;
use super::arguments::{Argument, Fields, Source};
use super::gfx::with_layer_and_alpha;
use crate::devices::Devices;
use crate::devices::display::fill::cover;
use crate::shared::limits::{MAX_TEXT_BYTES, MAX_TEXT_SCALE};
use crate::shared::names::Names;
use crate::shared::rom::Rom;

/// The price of laying out one byte of text.
const BYTE_STEPS: usize = 30;

/// The text in the first argument, paid for.
fn bytes(vm: &mut Vm) -> Result<Vec<u8>> {
    let string = vm.string_argument(1)?;
    let length = vm.bytes(string).len();
    if length > MAX_TEXT_BYTES {
        return Err(vm.argument_error(1, format_args!("the text is longer than {MAX_TEXT_BYTES} bytes")));
    }
    vm.charge(BYTE_STEPS * length);
    Ok(vm.bytes(string).to_vec())
}

/// Measuring takes the options of drawing, so that one table serves both.
fn options(vm: &mut Vm, names: &Names, argument: usize) -> Result<Option<Fields>> {
    Fields::options(
        vm,
        names,
        argument,
        &[names.layer, names.alpha, names.scale, names.align, names.font, names.shadow],
    )
}

fn style<'a>(vm: &mut Vm, rom: &'a Rom, names: &Names, options: Option<&Fields>) -> Result<Style<'a>> {
    let mut style = Style::PLAIN;
    let Some(options) = options else { return Ok(style) };
    if let Some(scale) = options.given(vm, names.scale) {
        style.scale = scale.integer_in(vm, 1..=MAX_TEXT_SCALE)? as u16;
    }
    if let Some(align) = options.given(vm, names.align) {
        style.align = match align.value(vm) {
            name if name == names.left => Align::Left,
            name if name == names.center => Align::Centre,
            name if name == names.right => Align::Right,
            _ => return Err(align.error(vm, r#"it must be "left", "center" or "right""#)),
        };
    }
    if let Some(font) = options.given(vm, names.font) {
        style.font = find_asset(&rom.fonts, vm, font, "font")?.1;
    }
    Ok(style)
}

pub(super) fn text(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (text, x, y) = (bytes(vm)?, vm.float_argument(2)?, vm.float_argument(3)?);
    let color = if Argument(4).is_given(vm) { Argument(4).color(vm)? } else { 0xFF_FFFF };
    let options = options(vm, &devices.names, 5)?;
    let SpriteInfo { layer, alpha, .. } =
        with_layer_and_alpha(devices, vm, SpriteInfo::new(0, x, y), options.as_ref())?;
    let Devices { rom, names, display, .. } = devices;
    let style = style(vm, rom, names, options.as_ref())?;
    let shadow = options.and_then(|options| options.given(vm, names.shadow)).map(|shadow| shadow.color(vm));
    let shadow = shadow.transpose()?.map(|color| (f64::from(style.scale), color));
    let copies = shadow.into_iter().chain([(0.0, color)]);
    for glyph in copies.flat_map(|(offset, color)| style.text(&text, x + offset, y + offset, color)) {
        let size = rom.art.get(glyph.sprite).map_or([0; 2], |image| [image.width(), image.height()]);
        let [width, height] = size.map(|side| side as f32 * glyph.scale_x);
        display.add(vm, rom, SpriteInfo { layer, alpha, ..glyph }, cover(width, height))?;
    }
    Ok(Step::Nothing)
}

pub(super) fn measure(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (text, options) = (bytes(vm)?, options(vm, &devices.names, 2)?);
    let (width, height) = style(vm, &devices.rom, &devices.names, options.as_ref())?.measure(&text);
    vm.give(&[width, height].map(|side| Value::count(side as usize)))
}
