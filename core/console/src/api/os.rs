//! `os`: processes, keys and worlds.

use everett_cart::DATA_FOLDER;
use everett_lua::{Error, Phase, Result, Step, Value, Vm};

use super::keys::read_key;
use super::keys::write_pairs;
use super::spelling::nearest;
use crate::devices::Devices;
use crate::devices::extras::Extra;
use crate::devices::multiverse;
use crate::shared::limits::FRAME_RATE;
use crate::shared::prices;
use crate::shared::roots::Root;

/// The phase of a function that has waited for other Lua to run.
const RESUMED: Phase = 1;

pub(super) fn thread(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    vm.function_argument(1)?;
    let process = vm.new_process_from_slots(1)?;
    devices.world.add_process(vm, process, devices.running.layer()).map(Step::One)
}

pub(super) fn write(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if vm.slot_count() > 0 {
        write_pairs(devices, vm)?;
    }
    Ok(Step::Block)
}

pub(super) fn post(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    write_pairs(devices, vm).map(|()| Step::Nothing)
}

pub(super) fn read(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let values = read_key(devices, vm, vm.any_argument(1)?)?;
    Ok(Step::One(values.map_or(Root::NoValues.get(vm), Value::from)))
}

pub(super) fn read1(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let values = read_key(devices, vm, vm.any_argument(1)?)?;
    Ok(Step::One(values.map_or(vm.slot(2), |values| vm.item(values, 1))))
}

pub(super) fn exit(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    write_pairs(devices, vm)?;
    vm.exit_process()
}

pub(super) fn kill(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if vm.phase() == RESUMED {
        return vm.finish_kill().map(|()| Step::Nothing);
    }
    let pid = vm.integer_argument(1)? as u64;
    if pid == devices.running.pid() {
        return vm.exit_process();
    }
    match devices.world.remove_process(vm, pid)? {
        Some(process) => vm.kill_then(RESUMED, process),
        None => Ok(Step::Nothing),
    }
}

pub(super) fn pid(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    vm.integer(devices.running.pid() as i64).map(Step::One)
}

pub(super) fn name(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (name, pid) = (vm.string_argument(1)?, vm.integer(devices.running.pid() as i64)?);
    let names = Extra::Names.table(vm, devices.world.depth)?;
    vm.charge(prices::WRITE_KEY);
    vm.set(names, pid, name).map(|()| Step::Nothing)
}

pub(super) fn file(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let path = vm.string_argument(1)?;
    vm.charge(prices::FIND_ASSET + vm.bytes(path).len());
    let path = vm.text(path).into_owned();
    if !path.starts_with(DATA_FOLDER) || path.split(['/', '\\']).any(|part| part == "..") {
        let message = vm.string(format!("a game's files are under {DATA_FOLDER}, and '{path}' is not"))?;
        return vm.give(&[Value::NIL, message]);
    }
    let on_disk = devices.rom.script.as_ref().and_then(|script| (script.read_file)(&path));
    let Some(bytes) = on_disk.as_ref().or(devices.rom.data.get(&path).map(|file| &file.0)) else {
        let nearest = nearest(vm, &path, devices.rom.data.keys().map(String::as_str));
        let hint = nearest.map(|nearest| format!("; did you mean '{nearest}'?")).unwrap_or_default();
        let message = vm.string(format!("there is no file '{path}'{hint}"))?;
        return vm.give(&[Value::NIL, message]);
    };
    if bytes.len() > vm.ram() {
        let (size, ram) = (bytes.len(), vm.ram());
        return Err(Error::new(format!("'{path}' has {size} bytes, and Lua RAM only {ram}: raise ram in cart.toml")));
    }
    vm.string(bytes).map(Step::One)
}

pub(super) fn frame(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    vm.integer(devices.world.frame as i64).map(Step::One)
}

pub(super) fn wait(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if vm.slot(1).as_float().is_some_and(|frames| frames.fract().abs() > 0.0) {
        return Err(vm.argument_error(1, format_args!("it counts whole frames, {FRAME_RATE} to a second")));
    }
    match vm.integer_argument(1)? {
        ..=0 => Ok(Step::Nothing),
        1 => Ok(Step::Block),
        frames => devices.world.set_alarm(vm, frames).map(|()| Step::Block),
    }
}

pub(super) fn run(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    if vm.phase() == RESUMED {
        return Ok(Step::One(Root::Result.take(vm)));
    }
    vm.function_argument(1)?;
    let first = vm.new_process_from_slots(1)?;
    multiverse::start_nested(devices, vm, first)?;
    vm.truncate(0);
    Ok(Step::Suspend(RESUMED))
}

pub(super) fn clock(devices: &mut Devices, _: &mut Vm) -> Result<Step> {
    Ok(Step::One(Value::float(devices.world.frame as f64 / FRAME_RATE as f64)))
}

pub(super) fn time(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    vm.integer((devices.world.frame / FRAME_RATE) as i64).map(Step::One)
}
