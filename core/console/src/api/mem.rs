//! `mem`: the bytes of the memory map that carts may reach.

use everett_lua::{Result, Step, Value, Vm};
use everett_video::{Palettes, SpriteInfo};

use super::fields::{Argument, Source};
use crate::hardware::Hardware;
use crate::memory::{PALETTES, SHARED_BYTES, SPRITE_INFO, WORK_RAM};

/// A region, and an offset into it.
enum Place {
    SharedRam(usize),
    Palettes(usize),
    SpriteInfo(usize),
}

fn place(hardware: &Hardware, vm: &mut Vm) -> Result<Place> {
    let address = vm.integer_argument(1)?;
    let within = |start: usize, size: usize| usize::try_from(address).ok()?.checked_sub(start).filter(|&at| at < size);
    let sprite_info_bytes = hardware.rom.sprite_capacity() * size_of::<SpriteInfo>();
    (within(WORK_RAM, SHARED_BYTES).map(Place::SharedRam))
        .or_else(|| within(PALETTES, size_of::<Palettes>()).map(Place::Palettes))
        .or_else(|| within(SPRITE_INFO, sprite_info_bytes).map(Place::SpriteInfo))
        .ok_or_else(|| {
            vm.argument_error(1, format_args!("{address:#X} is not in work RAM, save RAM, the palettes or sprite-info"))
        })
}

pub(super) fn peek(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let byte = match place(hardware, vm)? {
        Place::SharedRam(offset) => hardware.ram.cart[offset],
        Place::Palettes(offset) => bytemuck::bytes_of(hardware.display.palettes())[offset],
        Place::SpriteInfo(offset) => bytemuck::cast_slice(&hardware.display.sprites).get(offset).copied().unwrap_or(0),
    };
    Ok(Step::One(Value::from(i32::from(byte))))
}

pub(super) fn poke(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let place = place(hardware, vm)?;
    let byte = Argument(2).integer_in(vm, 0..=255)? as u8;
    let drawn = &hardware.display.sprites[..];
    match place {
        Place::SharedRam(offset) => hardware.ram.write(offset, &[byte]),
        Place::Palettes(offset) => bytemuck::bytes_of_mut(hardware.display.palettes_mut())[offset] = byte,
        Place::SpriteInfo(offset) if offset >= size_of_val(drawn) => {
            let (record, count) = (offset / size_of::<SpriteInfo>(), drawn.len());
            let problem = format!("sprite-info has no record {record} yet: this frame has drawn {count}");
            return Err(vm.argument_error(1, problem));
        }
        Place::SpriteInfo(offset) => hardware.display.poke(vm, &hardware.rom, offset, byte)?,
    }
    Ok(Step::Nothing)
}
