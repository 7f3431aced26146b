//! Drawing and measuring text.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::SpriteInfo;
use everett_video::font::{Align, Layout, Style};

use super::arguments::find_asset;
use super::arguments::{Argument, Fields, Source};
use super::style::{self, draw_options};
use crate::devices::Devices;
use crate::devices::display::fill::cover;
use crate::shared::limits::{MAX_TEXT_BYTES, MAX_TEXT_SCALE};
use crate::shared::names::Names;
use crate::shared::prices;
use crate::shared::rom::Rom;

/// The text in the first argument, paid for.
fn bytes(vm: &mut Vm) -> Result<Vec<u8>> {
    let string = vm.string_argument(1)?;
    let length = vm.bytes(string).len();
    if length > MAX_TEXT_BYTES {
        return Err(vm.argument_error(1, format_args!("the text is longer than {MAX_TEXT_BYTES} bytes")));
    }
    vm.charge(prices::LAY_OUT_TEXT + prices::TEXT_BYTE * length);
    Ok(vm.bytes(string).to_vec())
}

/// Measuring takes the options of drawing, so that one table serves both.
fn options(vm: &mut Vm, names: &Names, argument: usize) -> Result<Option<Fields>> {
    let Names { scale, align, font, shadow, wrap, reveal, markup, angle, .. } = *names;
    draw_options(vm, names, argument, &[scale, align, font, shadow, wrap, reveal, markup, angle])
}

/// The style in some options, and the number of its font if that is the cart's.
fn style<'a>(vm: &mut Vm, rom: &'a Rom, names: &Names, options: Option<&Fields>) -> Result<(Style<'a>, Option<u32>)> {
    let (mut style, mut font_number) = (Style::PLAIN, None);
    let Some(options) = options else { return Ok((style, font_number)) };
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
        let (number, font) = find_asset(&rom.fonts, vm, font, "font")?;
        (style.font, font_number) = (font, Some(number));
    }
    if let Some(wrap) = options.given_for_free(vm, names.wrap) {
        style.wrap = Some(wrap.number(vm)? as u32);
    }
    style.markup = options.given_for_free(vm, names.markup).is_some_and(|markup| markup.value(vm).is_truthy());
    Ok((style, font_number))
}

pub(super) fn text(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (text, x, y) = (bytes(vm)?, vm.float_argument(2)?, vm.float_argument(3)?);
    let color = if Argument(4).is_given(vm) { Argument(4).color(vm)? } else { 0xFF_FFFF };
    let options = options(vm, &devices.names, 5)?;
    let options = options.as_ref();
    let look = style::Style::new(devices, vm, options)?;
    let mut origin = look.on(SpriteInfo::new(0, x, y).with_tint(color));
    let Devices { rom, names, display, text_cache, .. } = devices;
    let (style, font) = style(vm, rom, names, options)?;
    vm.charge(if style.scale > 1 { prices::LARGE_TEXT_BYTE * text.len() } else { 0 });
    let glyphs = text_cache.glyphs(&text, style, font);
    let reveal = options.and_then(|options| options.given_for_free(vm, names.reveal));
    let characters = reveal.map_or(Ok(f64::INFINITY), |reveal| reveal.number(vm))? as usize;
    if let Some(angle) = options.and_then(|options| options.given_for_free(vm, names.angle)) {
        origin = origin.with_angle(angle.number(vm)?);
    }
    let shadow = options.and_then(|options| options.given(vm, names.shadow)).map(|shadow| shadow.color(vm));
    let shadow = shadow.transpose()?.map(|color| {
        let SpriteInfo { x, y, .. } = SpriteInfo::new(0, x + f64::from(style.scale), y + f64::from(style.scale));
        (SpriteInfo { x, y, ..origin }.with_tint(color), false)
    });
    display.grouped(vm, look.group, |display, vm| {
        for (origin, with_colors) in shadow.into_iter().chain([(origin, true)]) {
            for (size, records) in glyphs.runs(characters, origin, with_colors) {
                let [width, height] = size.map(|side| side as f32);
                let pixels =
                    if origin.angle == 0 { cover(width, height) } else { cover(width + height, width + height) };
                display.add_all(vm, rom, records, pixels)?;
            }
        }
        Ok(())
    })?;
    Ok(Step::Nothing)
}

pub(super) fn measure(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (text, options) = (bytes(vm)?, options(vm, &devices.names, 2)?);
    let layout = Layout::new(style(vm, &devices.rom, &devices.names, options.as_ref())?.0, &text);
    let (width, height) = layout.size();
    let results = [width as usize, height as usize, layout.character_count()].map(Value::count);
    let is_revealed = options.and_then(|options| options.given_for_free(vm, devices.names.reveal)).is_some();
    vm.give(if is_revealed { &results } else { &results[..2] })
}

pub(super) fn lines(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (text, options) = (bytes(vm)?, options(vm, &devices.names, 2)?);
    let layout = Layout::new(style(vm, &devices.rom, &devices.names, options.as_ref())?.0, &text);
    let list = vm.new_table(0, 0)?;
    for line in layout.lines() {
        vm.charge(prices::TEXT_LINE + line.len());
        let line = vm.string(line)?;
        vm.append(list, line)?;
    }
    Ok(Step::One(list.into()))
}
