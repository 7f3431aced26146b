//! `save`: plain data in save RAM, as one unnamed value and any named slots.

use everett_lua::{Error, Result, Step, Value, Vm};

use super::encoding::{damaged, decode, encode, tag, take, too_large};
use super::fields::UnreadableSave;
use super::regions::room_for_save;
use crate::devices::Devices;
use crate::shared::memory::{SAVE, SAVE_RAM, SharedRam};
use crate::shared::prices;

pub(super) const VERSION: u8 = 1;
pub(super) const HEADER: [u8; 4] = [b'E', b'V', b'S', VERSION];

/// A name and a value, both encoded. The unnamed slot's name is no bytes.
type Slot<'a> = [&'a [u8]; 2];

const NOTHING_SAVED: Slot = [&[], &[tag::NIL]];

pub(crate) fn write(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (value, room) = (vm.any_argument(1)?, room_for_save(&devices.ram));
    let (name, encoded) = (slot_name(vm, 2, room)?, encode(vm, value, room)?);
    let mut slots = match slots(vm, &devices.ram) {
        // This is how a cart starts again after a save that it cannot read.
        Err(_) if name.is_empty() => vec![NOTHING_SAVED],
        slots => slots?,
    };
    match slots.iter_mut().find(|[known, _]| *known == name) {
        Some([_, old]) => *old = &encoded,
        None => slots.push([&name, &encoded]),
    }
    slots.retain(|[name, value]| name.is_empty() || *value != [tag::NIL]);

    let mut bytes = [&HEADER[..], &slots.as_flattened().concat()].concat();
    if bytes.len() > room {
        return Err(too_large(room));
    }
    bytes.resize(room, 0);
    devices.ram.write(SAVE_RAM, &bytes);
    vm.charge(prices::WRITE_SAVE);
    Ok(Step::Nothing)
}

pub(crate) fn read(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let name = slot_name(vm, 1, room_for_save(&devices.ram))?;
    let slot = slots(vm, &devices.ram)?.into_iter().find(|[known, _]| *known == name);
    slot.map_or(Ok(Value::NIL), |[_, value]| decode(vm, value)).map(Step::One)
}

/// How far into save RAM the save reaches; 0 if it cannot be read.
pub(crate) fn save_length(devices: &Devices, vm: &mut Vm) -> usize {
    slots(vm, &devices.ram)
        .map_or(0, |slots| slots.as_flattened().iter().fold(HEADER.len(), |sum, part| sum + part.len()))
}

fn slot_name(vm: &mut Vm, position: usize, room: usize) -> Result<Vec<u8>> {
    if vm.slot(position).is_nil() {
        return Ok(Vec::new());
    }
    let name = vm.string_argument(position)?;
    encode(vm, name, room)
}

/// The unnamed slot, and then the others.
fn slots<'a>(vm: &mut Vm, ram: &'a SharedRam) -> Result<Vec<Slot<'a>>> {
    let save = &ram.cart[SAVE][..room_for_save(ram)];
    let (header, mut rest) = save.split_first_chunk().expect("save RAM has room for a header");
    match *header {
        HEADER => {}
        [0, 0, 0, 0] => return Ok(vec![NOTHING_SAVED]),
        [b'E', b'V', b'S', version] if version > VERSION => {
            return Err(Error::new(UnreadableSave::Newer(version).to_string()));
        }
        _ => return Err(damaged()),
    }
    let mut values = 0;
    let slots = take_slots(&mut rest, &mut values);
    vm.charge(prices::READ_SAVE + prices::SKIPPED_VALUE * values);
    slots
}

fn take_slots<'a>(bytes: &mut &'a [u8], values: &mut usize) -> Result<Vec<Slot<'a>>> {
    let mut slots = vec![[&[][..], take(bytes, values)?]];
    while bytes.first() == Some(&tag::STRING) {
        slots.push([take(bytes, values)?, take(bytes, values)?]);
    }
    Ok(slots)
}
