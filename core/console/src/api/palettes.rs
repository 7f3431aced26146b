//! Reading, writing and making palettes. To Lua, a palette is its row of the palette atlas.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::{PALETTE_COUNT, PALETTE_SIZE, Rgba};

use super::arguments::find_asset;
use super::arguments::{Argument, Item, Source};
use crate::devices::Devices;
use crate::devices::display::palette_pool::PalettePool;
use crate::shared::prices;

/// The most colours that one sprite reaches, through consecutive palettes.
const MAX_COLORS: usize = 256;

/// Where the colour that a texel's index shows under a palette is.
fn place(palette: u16, index: usize) -> usize {
    (usize::from(palette) * PALETTE_SIZE + index) % (PALETTE_COUNT * PALETTE_SIZE)
}

fn index(vm: &mut Vm, argument: usize) -> Result<usize> {
    Argument(argument).integer_in(vm, 0..=MAX_COLORS as i64 - 1).map(|index| index as usize)
}

fn rgba(color: u32, alpha: u8) -> Rgba {
    (color << 8 | u32::from(alpha)).to_be_bytes()
}

/// A palette by number, or one of the cart's by name.
#[inline]
pub(super) fn palette_number(devices: &Devices, vm: &mut Vm, source: impl Source) -> Result<u16> {
    if source.value(vm).is_string() {
        find_asset(&devices.rom.named_palettes, vm, source, "palette").map(|(_, palette)| palette.first)
    } else {
        source.integer_in(vm, 0..=PALETTE_COUNT as i64 - 1).map(|palette| palette as u16)
    }
}

pub(super) fn palette(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (_, palette) = find_asset(&devices.rom.named_palettes, vm, Argument(1), "palette")?;
    vm.give(&[palette.first, palette.colors].map(|number| Value::count(number.into())))
}

pub(super) fn color(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let place = place(palette_number(devices, vm, Argument(1))?, index(vm, 2)?);
    let color = u32::from_be_bytes(devices.display.palettes().colors[place]);
    vm.give(&[Value::count(color as usize >> 8), Value::float(f64::from(color as u8) / 255.0)])
}

pub(super) fn set_color(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let place = place(palette_number(devices, vm, Argument(1))?, index(vm, 2)?);
    let color = rgba(Argument(3).color(vm)?, (Argument(4).number_or(vm, 1.0)? * 255.0 + 0.5) as u8);
    devices.display.palettes_mut().colors[place] = color;
    Ok(Step::Nothing)
}

pub(super) fn cycle(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (palette, first) = (palette_number(devices, vm, Argument(1))?, index(vm, 2)?);
    let last = Argument(3).integer_in(vm, first as i64..=MAX_COLORS as i64 - 1)? as usize;
    let steps = vm.integer_argument_or(4, 1)?;
    let places = (first..=last).map(|index| place(palette, index));
    let all = &mut devices.display.palettes_mut().colors;
    let mut colors: Vec<Rgba> = places.clone().map(|place| all[place]).collect();
    vm.charge(prices::CYCLE + prices::MOVED_COLOR * colors.len());
    colors.rotate_right(steps.rem_euclid((last + 1 - first) as i64) as usize);
    places.zip(colors).for_each(|(place, color)| all[place] = color);
    Ok(Step::Nothing)
}

/// The colours in the first argument, filled out to whole palettes.
fn listed_colors(vm: &mut Vm) -> Result<Vec<Rgba>> {
    let list = vm.table_argument(1)?;
    let last = vm.len(list);
    if last >= MAX_COLORS {
        return Err(vm.argument_error(1, format_args!("it has {last} colours, and {} is the most", MAX_COLORS - 1)));
    }
    let mut colors = vec![[0; 4]; (last + 1).next_multiple_of(PALETTE_SIZE)];
    vm.charge(prices::LISTED_COLOR * colors.len());
    for (index, color) in colors[..=last].iter_mut().enumerate() {
        let item = Item::of(vm, list, index, 1);
        if item.value(vm).is_truthy() {
            *color = rgba(item.color(vm)?, u8::MAX);
        }
    }
    Ok(colors)
}

fn fill(devices: &mut Devices, first: usize, colors: Vec<Rgba>) -> Step {
    for (index, color) in colors.into_iter().enumerate() {
        devices.display.palettes_mut().colors[place(first as u16, index)] = color;
    }
    Step::One(Value::count(first))
}

pub(super) fn new_palette(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let colors = listed_colors(vm)?;
    let first = PalettePool::open(vm, &devices.rom)?.take_own(vm, colors.len() / PALETTE_SIZE)?;
    Ok(fill(devices, first, colors))
}

pub(super) fn shared_palette(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let colors = listed_colors(vm)?;
    let first = PalettePool::open(vm, &devices.rom)?.take_shared(vm, &colors)?;
    Ok(fill(devices, first, colors))
}

pub(super) fn free_palette(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let palette = palette_number(devices, vm, Argument(1))?;
    if !PalettePool::open(vm, &devices.rom)?.free(vm, palette.into())? {
        return Err(
            vm.argument_error(1, format_args!("palette {palette} is not from gfx.new_palette, or is free already"))
        );
    }
    Ok(Step::Nothing)
}
