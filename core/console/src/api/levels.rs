//! What the `series` library asks of the console.

use everett_lua::{Error, Phase, Result, Step, Value, Vm};

use super::big;
use crate::devices::Devices;
use crate::devices::extras::Extra;
use crate::devices::multiverse;
use crate::shared::invader::{self, Cell};
use crate::shared::level_code::{Code, CodeError};
use crate::shared::prices;
use crate::shared::roots::Root;

/// The phase in which a level has ended.
const RESUMED: Phase = 1;

fn parse(vm: &mut Vm, position: usize) -> Result<std::result::Result<Code, CodeError>> {
    let text = vm.string_argument(position)?;
    // The longest text would overflow a 32-bit `usize`.
    vm.charge(prices::READ_CODE_CHARACTER * vm.bytes(text).len().min(u32::MAX as usize / prices::READ_CODE_CHARACTER));
    Ok(vm.text(text).parse())
}

/// A code that `versions.lua` has checked.
fn checked(vm: &mut Vm, position: usize) -> Result<Code> {
    parse(vm, position)?.map_err(|_| Error::corrupt())
}

fn strings(vm: &mut Vm, texts: &[impl AsRef<[u8]>]) -> Result<Value> {
    let items: Vec<Value> = texts.iter().map(|text| vm.string(text)).collect::<Result<_>>()?;
    vm.new_list(&items).map(Value::from)
}

/// The code of a version and a number.
pub(crate) fn write_code(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (version, number) = (vm.integer_argument(1)?, big::argument(vm, 2)?);
    let code = Code::new(version as u32, number.into_parts().1).map_err(|_| Error::corrupt())?.to_string();
    vm.charge(prices::WRITE_CODE_CHARACTER * code.len());
    vm.string(code).map(Step::One)
}

/// A code's version and number, or nil and why it has none.
pub(crate) fn read_code(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let results = match parse(vm, 1)? {
        Ok(code) => [Value::count(code.version() as usize), big::to_value(vm, &code.number().clone().into())?],
        Err(error) => [Value::NIL, vm.string(error.to_string())?],
    };
    vm.give(&results)
}

/// The cells, row by row, of an invader that stands for a code, and a number from which to pick its colour.
pub(crate) fn emblem(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let seed = checked(vm, 1)?.seed();
    vm.charge(prices::INVADER);
    let cells = invader::cells(seed as u32 % invader::count(true), true).expect("the number is below the count");
    let cells: Vec<u8> = cells.as_flattened().iter().map(|&cell: &Cell| cell as u8).collect();
    let results = [vm.string(cells)?, Value::count((seed >> 48) as usize)];
    vm.give(&results)
}

/// The cart's title, its featured codes, and the code that it starts in, if any.
pub(crate) fn metadata(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let metadata = &devices.rom.metadata;
    let level = metadata.level.as_ref().map_or(Ok(Value::NIL), |code| vm.string(code))?;
    let results = [vm.string(&metadata.title)?, strings(vm, &metadata.featured)?, level];
    vm.give(&results)
}

/// `os.run` for a level: it takes a code, and then the function and its arguments.
pub(crate) fn run_level(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if vm.phase() == RESUMED {
        Root::Level.set(vm, vm.slot(1));
        return Ok(Step::One(Root::Result.take(vm)));
    }
    let seed = checked(vm, 1)?.seed();
    let first = vm.new_process_from_slots(2)?;
    multiverse::start_level(devices, vm, first, seed)?;
    // One level may play another, so the outer one's code waits in the slot.
    let outer = Root::Level.get(vm);
    Root::Level.set(vm, vm.slot(1));
    vm.set_slot(1, outer);
    vm.truncate(1);
    Ok(Step::Suspend(RESUMED))
}

/// Sets or clears the text in the corner of the screen.
pub(crate) fn set_caption(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    Root::Caption.set(vm, vm.slot(1));
    Ok(Step::Nothing)
}

/// Sets or clears the level that a link to this moment should name.
pub(crate) fn set_link(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let code = vm.slot(1);
    Extra::LinkedLevel.set(vm, 0, code).map(|()| Step::Nothing)
}

/// A tool's [`Hook`](crate::Hook) answers these calls. With no tool, there is no request to take or to answer.
pub(crate) fn without_a_tool(_: &mut Devices, _: &mut Vm) -> Result<Step> {
    Ok(Step::Nothing)
}

/// Makes a process, in no world, of a function and its arguments.
pub(crate) fn start_bot(_: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let process = vm.new_process_from_slots(1)?;
    Root::Bot.set(vm, process);
    Ok(Step::Nothing)
}
