//! `os`: processes, keys and worlds.

use everett_lua::{Phase, Result, Step, Value, Vm};

use super::keys::read_key;
use super::keys::write_pairs;
use crate::devices::Devices;
use crate::devices::multiverse;
use crate::shared::limits::FRAME_RATE;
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
