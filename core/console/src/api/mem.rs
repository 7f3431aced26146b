//! `mem`: the bytes of the memory map that carts may reach.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::{Palettes, SpriteInfo};

use super::arguments::{Argument, Source};
use crate::devices::Devices;
use crate::shared::memory::{PALETTES, SHARED_BYTES, SPRITE_INFO, WORK_RAM};

/// A region, and an offset into it.
enum Place {
    SharedRam(usize),
    Palettes(usize),
    SpriteInfo(usize),
}

fn place(devices: &Devices, vm: &mut Vm) -> Result<Place> {
    let address = vm.integer_argument(1)?;
    let within = |start: usize, size: usize| usize::try_from(address).ok()?.checked_sub(start).filter(|&at| at < size);
    let sprite_info_bytes = devices.rom.sprite_capacity() * size_of::<SpriteInfo>();
    (within(WORK_RAM, SHARED_BYTES).map(Place::SharedRam))
        .or_else(|| within(PALETTES, size_of::<Palettes>()).map(Place::Palettes))
        .or_else(|| within(SPRITE_INFO, sprite_info_bytes).map(Place::SpriteInfo))
        .ok_or_else(|| {
            vm.argument_error(1, format_args!("{address:#X} is not in work RAM, save RAM, the palettes or sprite-info"))
        })
}

pub(super) fn peek(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let byte = match place(devices, vm)? {
        Place::SharedRam(offset) => devices.ram.cart[offset],
        Place::Palettes(offset) => bytemuck::bytes_of(devices.display.palettes())[offset],
        Place::SpriteInfo(offset) => bytemuck::cast_slice(&devices.display.sprites).get(offset).copied().unwrap_or(0),
    };
    Ok(Step::One(Value::from(i32::from(byte))))
}

pub(super) fn poke(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let place = place(devices, vm)?;
    let byte = Argument(2).integer_in(vm, 0..=255)? as u8;
    let drawn = &devices.display.sprites[..];
    match place {
        Place::SharedRam(offset) => devices.ram.write(offset, &[byte]),
        Place::Palettes(offset) => bytemuck::bytes_of_mut(devices.display.palettes_mut())[offset] = byte,
        Place::SpriteInfo(offset) if offset >= size_of_val(drawn) => {
            let (record, count) = (offset / size_of::<SpriteInfo>(), drawn.len());
            let problem = format!("sprite-info has no record {record} yet: this frame has drawn {count}");
            return Err(vm.argument_error(1, problem));
        }
        Place::SpriteInfo(offset) => devices.display.poke(vm, &devices.rom, offset, byte)?,
    }
    Ok(Step::Nothing)
}
