//! `os`: processes, keys and worlds.

use everett_lua::{Phase, Result, Step, Value, Vm};

use crate::FRAME_RATE;
use crate::hardware::{Hardware, Root};

/// The phase of a function that has waited for other Lua to run.
const RESUMED: Phase = 1;

pub(super) fn thread(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    vm.function_argument(1)?;
    let process = vm.new_process_from_slots(1)?;
    hardware.add_process(vm, process, hardware.running.layer()).map(Step::One)
}

pub(super) fn write(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    if vm.slot_count() > 0 {
        hardware.write_pairs(vm)?;
    }
    Ok(Step::Block)
}

pub(super) fn post(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    hardware.write_pairs(vm).map(|()| Step::Nothing)
}

pub(super) fn read(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let values = hardware.read_key(vm, vm.any_argument(1)?)?;
    Ok(Step::One(values.map_or(Root::NoValues.get(vm), Value::from)))
}

pub(super) fn read1(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let values = hardware.read_key(vm, vm.any_argument(1)?)?;
    Ok(Step::One(values.map_or(vm.slot(2), |values| vm.item(values, 1))))
}

pub(super) fn exit(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    hardware.write_pairs(vm)?;
    vm.exit_process()
}

pub(super) fn kill(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    if vm.phase() == RESUMED {
        return vm.finish_kill().map(|()| Step::Nothing);
    }
    let pid = vm.integer_argument(1)? as u64;
    if pid == hardware.running.pid() {
        return vm.exit_process();
    }
    match hardware.remove_process(vm, pid)? {
        Some(process) => vm.kill_then(RESUMED, process),
        None => Ok(Step::Nothing),
    }
}

pub(super) fn pid(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    vm.integer(hardware.running.pid() as i64).map(Step::One)
}

pub(super) fn frame(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    vm.integer(hardware.world.frame as i64).map(Step::One)
}

pub(super) fn wait(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    if vm.slot(1).as_float().is_some_and(|frames| frames.fract().abs() > 0.0) {
        return Err(vm.argument_error(1, format_args!("it counts whole frames, {FRAME_RATE} to a second")));
    }
    match vm.integer_argument(1)? {
        ..=0 => Ok(Step::Nothing),
        1 => Ok(Step::Block),
        frames => hardware.set_alarm(vm, frames).map(|()| Step::Block),
    }
}

pub(super) fn run(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    if vm.phase() == RESUMED {
        return Ok(Step::One(Root::Result.take(vm)));
    }
    vm.function_argument(1)?;
    let first = vm.new_process_from_slots(1)?;
    hardware.start_nested(vm, first)?;
    vm.truncate(0);
    Ok(Step::Suspend(RESUMED))
}

pub(super) fn clock(hardware: &mut Hardware, _: &mut Vm) -> Result<Step> {
    Ok(Step::One(Value::float(hardware.world.frame as f64 / FRAME_RATE as f64)))
}

pub(super) fn time(hardware: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    vm.integer((hardware.world.frame / FRAME_RATE) as i64).map(Step::One)
}
