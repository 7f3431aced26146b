//! `gfx` and the `"gfx"` key: from Lua's values to sprite-info records.

use everett_lua::{QuickArguments, Result, Step, Table, Value, Vm};
use everett_video::SpriteInfo;

use super::arguments::{Argument, Fields, Source};
use super::palettes::palette_number;
use super::sprites::sprite_to_draw;
use super::style::{Style, draw_options, with_colors};
use crate::devices::Devices;
use crate::devices::display::fill::{cover, cover_turned};
use crate::devices::display::made::{MadeSprite, is_batch};
use crate::devices::world::ProcessTag;

/// The draw that crowds are made of: a sprite's number, a position and perhaps an angle. Returns its price.
#[inline(always)]
pub(crate) fn draw_quickly(devices: &mut Devices, arguments: QuickArguments) -> Option<u32> {
    let float = |value: Value| Some(value.number_or_nan()).filter(|float| !float.is_nan());
    let (number, x, y, angle) = match arguments.exactly() {
        Some([number, x, y]) => (number, x, y, None),
        None => {
            let [number, x, y, angle] = arguments.exactly()?;
            (number, x, y, Some(float(angle)?))
        }
    };
    let sprite = devices.sprite_index.get(number.as_small()?).filter(|_| !devices.running.has(ProcessTag::HAS_CLIP))?;
    let info = SpriteInfo::new(sprite.number, float(x)?, float(y)?).with_layer(devices.running.layer());
    devices.display.try_add(angle.map_or(info, |angle| info.with_angle(angle)), sprite.pixels)
}

pub(super) fn draw(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    // A made sprite is a table too.
    if let Some(table) = vm.slot(1).as_table().filter(|_| MadeSprite::of(vm, vm.slot(1)).is_none()) {
        let drawn = if Argument(2).is_given(vm) {
            draw_table_at(devices, vm, table)
        } else {
            draw_tables(devices, vm, table, 1)
        };
        return drawn.map(|()| Step::Nothing);
    }
    let sprite = sprite_to_draw(devices, vm, Argument(1))?;
    let (x, y) = (vm.float_argument(2)?, vm.float_argument(3)?);
    let info = SpriteInfo::new(sprite.number, x, y).with_angle(Argument(4).number_or(vm, 0.0)?);
    let info = scaled(vm, info, Argument(5), Argument(6))?;
    check_batch(vm, &info, 1)?;
    Style::new(devices, vm, None)?.add(devices, vm, info, cover_turned(&info, sprite.diagonal)).map(|()| Step::Nothing)
}

#[inline]
fn scaled(vm: &mut Vm, info: SpriteInfo, x: impl Source, y: impl Source) -> Result<SpriteInfo> {
    let x = x.number_or(vm, 1.0)?;
    Ok(info.with_scale(x, y.number_or(vm, x.abs())?))
}

/// A batch can only be moved and coloured.
#[inline(always)]
fn check_batch(vm: &Vm, info: &SpriteInfo, argument: usize) -> Result<()> {
    let is_plain = || (info.angle, info.scale_x, info.scale_y, info.palette) == (0, 1.0, 1.0, SpriteInfo::OWN_PALETTE);
    if is_batch(info.sprite) && !is_plain() {
        return Err(
            vm.argument_error(argument, "a batch takes no angle, scale or palette; gfx.camera turns and scales")
        );
    }
    Ok(())
}

/// Draws the value that an argument gives to the `"gfx"` key.
pub(crate) fn draw_argument(devices: &mut Devices, vm: &mut Vm, argument: usize) -> Result<()> {
    if Argument(argument).is_given(vm) {
        draw_tables(devices, vm, vm.table_argument(argument)?, argument)
    } else {
        Ok(())
    }
}

/// Draws a table of fields, or a list of them.
#[inline(never)]
fn draw_tables(devices: &mut Devices, vm: &mut Vm, table: Table, argument: usize) -> Result<()> {
    let fields = Fields::new(vm, &devices.names, table, argument)?;
    if !is_list(devices, vm, table, &fields) {
        return draw_fields(devices, vm, &fields, false);
    }
    for position in 1..=vm.len(table) as i64 {
        let item = vm.item(table, position);
        let Some(item) = item.as_table() else {
            let problem = format!("item {position}: table expected, got {}", vm.type_name(item));
            return Err(vm.argument_error(argument, problem));
        };
        draw_fields(devices, vm, &Fields::new(vm, &devices.names, item, argument)?, false)?;
    }
    Ok(())
}

/// An empty table is a list with nothing to draw, unless it inherits a position and so lacks only its sprite.
fn is_list(devices: &Devices, vm: &mut Vm, table: Table, fields: &Fields) -> bool {
    let is_empty =
        |vm: &mut Vm| vm.next(table, &mut Default::default()).is_none() && fields.given(vm, devices.names.x).is_none();
    fields.given(vm, devices.names.spr).is_none() && (vm.len(table) > 0 || is_empty(vm))
}

/// `gfx.draw(table, x, y)`.
#[cold]
fn draw_table_at(devices: &mut Devices, vm: &mut Vm, table: Table) -> Result<()> {
    let fields = Fields::new(vm, &devices.names, table, 1)?;
    if is_list(devices, vm, table, &fields) {
        return Err(vm.argument_error(1, "the table has no 'spr'; to draw a list at a position, make it a gfx.batch"));
    }
    draw_fields(devices, vm, &fields, true)
}

/// With `has_arguments`, the call's position, angle and scale take the place of the table's.
#[inline(always)]
fn draw_fields(devices: &mut Devices, vm: &mut Vm, fields: &Fields, has_arguments: bool) -> Result<()> {
    let names = &devices.names;
    // Not `array::map`, whose closure the compiler does not inline here.
    let (spr, mut x, mut y) = (fields.get(vm, names.spr), fields.get(vm, names.x), fields.get(vm, names.y));
    let (mut angle, mut sx, mut sy) = (fields.get(vm, names.angle), fields.get(vm, names.sx), fields.get(vm, names.sy));
    if has_arguments {
        vm.float_argument(3)?;
        (2..)
            .zip([&mut x, &mut y, &mut angle, &mut sx, &mut sy])
            .for_each(|(position, field)| field.replace_with(vm, position));
    }
    let sprite = sprite_to_draw(devices, vm, spr)?;
    let mut info = SpriteInfo::new(sprite.number, x.number(vm)?, y.number(vm)?);
    info = scaled(vm, info, sx, sy)?;
    if angle.is_given(vm) {
        info = info.with_angle(angle.number(vm)?);
    }
    let (ox, oy) = (fields.get(vm, names.ox), fields.get(vm, names.oy));
    if ox.is_given(vm) || oy.is_given(vm) {
        info = info.with_pivot(ox.number_or(vm, 0.0)?, oy.number_or(vm, 0.0)?);
    }
    if let Some(palette) = fields.given(vm, names.pal) {
        info = info.with_palette(palette_number(devices, vm, palette)?);
    }
    check_batch(vm, &info, fields.argument)?;
    info = with_colors(devices, vm, info, Some(fields))?;
    Style::new(devices, vm, Some(fields))?.add(devices, vm, info, cover_turned(&info, sprite.diagonal))
}

pub(super) fn clear(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    devices.display.set_background(Argument(1).color(vm)?);
    Ok(Step::Nothing)
}

pub(super) fn backdrop(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let names = &devices.names;
    let options = draw_options(vm, names, 1, &[names.tint, names.flash])?;
    let info = with_colors(devices, vm, SpriteInfo::backdrop(), options.as_ref())?;
    let style = Style::new(devices, vm, options.as_ref())?;
    devices.display.draw_state.has_backdrop.set(true);
    style.add(devices, vm, info, cover(f32::INFINITY, f32::INFINITY)).map(|()| Step::Nothing)
}
