//! `gfx` and the `"gfx"` key: from Lua's values to sprite-info records.

use everett_lua::{Number, Result, Step, Table, Vm};
use everett_video::{PALETTE_COUNT, SpriteInfo, font};

use super::fields::{Argument, Fields, Source};
use crate::display::{Align, Text, cover, cover_turned};
use crate::hardware::Hardware;
use crate::limits::{MAX_TEXT_BYTES, MAX_TEXT_SCALE};

/// The price of laying out one byte of text.
const BYTE_STEPS: usize = 8;

pub(super) fn draw(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    match plain_draw(hardware, vm) {
        Some((info, pixels)) => hardware.display.add(vm, &hardware.rom, info, pixels).map(|()| Step::Nothing),
        None => any_draw(hardware, vm),
    }
}

/// The record and pixels of the draw that crowds are made of: a sprite's number, a position and perhaps an angle.
#[inline(always)]
fn plain_draw(hardware: &Hardware, vm: &Vm) -> Option<(SpriteInfo, u32)> {
    let count = Some(vm.slot_count()).filter(|count| (3..=4).contains(count))?;
    let Number::Integer(number) = vm.number(vm.slot(1))? else { return None };
    let sprite = hardware.sprite_index.get(number)?;
    let float = |position| vm.number(vm.slot(position)).map(Number::to_float);
    let info = SpriteInfo::new(sprite.number, float(2)?, float(3)?).with_layer(hardware.running.layer());
    Some((if count == 4 { info.with_angle(float(4)?) } else { info }, sprite.pixels))
}

#[inline(never)]
fn any_draw(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    if let Some(table) = vm.slot(1).as_table() {
        return hardware.draw_tables(vm, table, 1).map(|()| Step::Nothing);
    }
    let sprite = hardware.sprite(vm, Argument(1))?;
    let (x, y) = (vm.float_argument(2)?, vm.float_argument(3)?);
    let info = SpriteInfo::new(sprite.number, x, y).with_layer(hardware.running.layer());
    let info = info.with_angle(Argument(4).number_or(vm, 0.0)?);
    let info = scaled(vm, info, Argument(5), Argument(6))?;
    hardware.display.add(vm, &hardware.rom, info, cover_turned(&info, sprite.diagonal)).map(|()| Step::Nothing)
}

#[inline]
fn scaled(vm: &mut Vm, info: SpriteInfo, x: impl Source, y: impl Source) -> Result<SpriteInfo> {
    let x = x.number_or(vm, 1.0)?;
    Ok(info.with_scale(x, y.number_or(vm, x.abs())?))
}

impl Hardware {
    /// Draws the value that an argument gives to the `"gfx"` key.
    pub fn write_gfx(&mut self, vm: &mut Vm, argument: usize) -> Result<()> {
        if Argument(argument).is_given(vm) {
            self.draw_tables(vm, vm.table_argument(argument)?, argument)
        } else {
            Ok(())
        }
    }

    /// Draws a table of fields, or a list of them.
    #[inline(never)]
    fn draw_tables(&mut self, vm: &mut Vm, table: Table, argument: usize) -> Result<()> {
        let fields = Fields::new(vm, &self.names, table, argument)?;
        let is_list = fields.given(vm, self.names.spr).is_none()
            && (vm.len(table) > 0 || vm.next(table, &mut Default::default()).is_none());
        if !is_list {
            return self.draw_fields(vm, &fields);
        }
        for position in 1..=vm.len(table) as i64 {
            let item = vm.item(table, position);
            let Some(item) = item.as_table() else {
                let problem = format!("item {position}: table expected, got {}", vm.type_name(item));
                return Err(vm.argument_error(argument, problem));
            };
            self.draw_fields(vm, &Fields::new(vm, &self.names, item, argument)?)?;
        }
        Ok(())
    }

    fn draw_fields(&mut self, vm: &mut Vm, fields: &Fields) -> Result<()> {
        let names = &self.names;
        let [spr, x, y, sx, sy] = [names.spr, names.x, names.y, names.sx, names.sy].map(|name| fields.get(vm, name));
        let sprite = self.sprite(vm, spr)?;
        let mut info = SpriteInfo::new(sprite.number, x.number(vm)?, y.number(vm)?);
        info = scaled(vm, info, sx, sy)?;
        if let Some(angle) = fields.given(vm, names.angle) {
            info = info.with_angle(angle.number(vm)?);
        }
        let [ox, oy] = [names.ox, names.oy].map(|name| fields.get(vm, name));
        if ox.is_given(vm) || oy.is_given(vm) {
            info = info.with_pivot(ox.number_or(vm, 0.0)?, oy.number_or(vm, 0.0)?);
        }
        if let Some(palette) = fields.given(vm, names.pal) {
            info = info.with_palette(palette.integer_in(vm, 0..=PALETTE_COUNT as i64 - 1)? as u16);
        }
        info = self.colored(vm, info, Some(fields))?;
        info = self.layered(vm, info, Some(fields))?;
        self.display.add(vm, &self.rom, info, cover_turned(&info, sprite.diagonal))
    }

    /// With the fields `tint` and `flash`.
    #[inline(always)]
    fn colored(&self, vm: &mut Vm, mut info: SpriteInfo, fields: Option<&Fields>) -> Result<SpriteInfo> {
        let Some(fields) = fields else { return Ok(info) };
        if let Some(tint) = fields.given(vm, self.names.tint) {
            info = info.with_tint(tint.color(vm)?);
        }
        if let Some(flash) = fields.given(vm, self.names.flash) {
            info = info.with_flash(flash.color(vm)?);
        }
        Ok(info)
    }

    /// With the fields `layer` and `alpha`, which every kind of draw takes.
    #[inline(always)]
    fn layered(&self, vm: &mut Vm, mut info: SpriteInfo, fields: Option<&Fields>) -> Result<SpriteInfo> {
        info = info.with_layer(self.running.layer());
        let Some(fields) = fields else { return Ok(info) };
        if let Some(layer) = fields.given(vm, self.names.layer) {
            info = info.with_layer(layer.layer(vm)?);
        }
        if let Some(alpha) = fields.given(vm, self.names.alpha) {
            info = info.with_alpha(alpha.number(vm)?);
        }
        Ok(info)
    }

    /// With the fields `scale` and `align`.
    fn styled(&self, vm: &mut Vm, mut text: Text, fields: Option<&Fields>) -> Result<Text> {
        let Some(fields) = fields else { return Ok(text) };
        if let Some(scale) = fields.given(vm, self.names.scale) {
            text.scale = scale.integer_in(vm, 1..=MAX_TEXT_SCALE)? as i32;
        }
        if let Some(align) = fields.given(vm, self.names.align) {
            text.align = match align.value(vm) {
                name if name == self.names.left => Align::Left,
                name if name == self.names.center => Align::Center,
                name if name == self.names.right => Align::Right,
                _ => return Err(align.error(vm, r#"it must be "left", "center" or "right""#)),
            };
        }
        Ok(text)
    }
}

pub(super) fn layer(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let layer = Argument(1).layer(vm)?;
    hardware.set_layer(vm, layer).map(|()| Step::Nothing)
}

pub(super) fn clear(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    hardware.display.set_background(Argument(1).color(vm)?);
    Ok(Step::Nothing)
}

pub(super) fn rect(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let (x, y) = (vm.float_argument(1)?, vm.float_argument(2)?);
    let info = SpriteInfo::rect(x, y, vm.float_argument(3)?, vm.float_argument(4)?, Argument(5).color(vm)?);
    let options = Fields::options(vm, &hardware.names, 6)?;
    let info = hardware.layered(vm, info, options.as_ref())?;
    hardware.display.add(vm, &hardware.rom, info, cover(info.scale_x, info.scale_y)).map(|()| Step::Nothing)
}

pub(super) fn text(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let string = vm.string_argument(1)?;
    if vm.bytes(string).len() > MAX_TEXT_BYTES {
        return Err(vm.argument_error(1, format_args!("the text is longer than {MAX_TEXT_BYTES} bytes")));
    }
    let origin = SpriteInfo::new(0, vm.float_argument(2)?, vm.float_argument(3)?);
    let color = if Argument(4).is_given(vm) { Argument(4).color(vm)? } else { 0xFF_FFFF };
    let options = Fields::options(vm, &hardware.names, 5)?;
    let pen = hardware.layered(vm, origin.with_tint(color), options.as_ref())?;
    let text = hardware.styled(vm, Text { pen, scale: 1, align: Align::Left }, options.as_ref())?;

    let bytes = vm.bytes(string).to_vec();
    vm.charge(BYTE_STEPS * bytes.len());
    let [width, height] = [font::ADVANCE, font::LINE_HEIGHT].map(|side| (side as i32 * text.scale) as f32);
    for glyph in text.glyphs(&bytes, &hardware.rom.art) {
        hardware.display.add(vm, &hardware.rom, glyph, cover(width, height))?;
    }
    Ok(Step::Nothing)
}

pub(super) fn backdrop(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let options = Fields::options(vm, &hardware.names, 1)?;
    let info = hardware.colored(vm, SpriteInfo::backdrop(), options.as_ref())?;
    let info = hardware.layered(vm, info, options.as_ref())?;
    hardware.display.canvas.has_backdrop.set(true);
    hardware.display.add(vm, &hardware.rom, info, cover(f32::INFINITY, f32::INFINITY)).map(|()| Step::Nothing)
}
