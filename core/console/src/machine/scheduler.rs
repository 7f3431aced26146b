//! The loop that gives each process its turn.

use everett_lua::{Error, Fault, Outcome, Result, Thread, Vm};

use crate::devices::keys;
use crate::devices::world::{ProcessTag, World};
use crate::host::Host;
use crate::shared::prices;

/// Why the processes stopped running.
pub(super) enum Stop {
    /// Each has had its turn in this frame.
    AllBlocked,
    OutOfSteps,
    Failed(Box<Fault>),
}

/// Gives the processes that have not had their turn to `run`. `os.run` changes the world from under this loop.
///
/// It is compiled once for each `run`, so that counting steps and hooks cost nothing while they are off.
#[inline(never)]
pub(super) fn run_processes(
    host: &mut Host,
    vm: &mut Vm,
    mut run: impl FnMut(&mut Host, &mut Vm, Thread) -> Outcome,
) -> Result<Stop> {
    World::check_processes(vm)?;
    while let Some(process) = host.devices.world.next_process(vm) {
        host.devices.running = ProcessTag::of(vm, process.into());
        vm.charge(prices::WAKE_PROCESS);
        match run(host, vm, process) {
            Outcome::Blocked if host.devices.running.has(ProcessTag::ON_CANVAS) => {
                return Ok(Stop::Failed(blocked_on_canvas(vm, process)));
            }
            Outcome::Blocked => {}
            Outcome::OutOfSteps => {
                host.devices.world.repeat_turn();
                return Ok(Stop::OutOfSteps);
            }
            Outcome::Returned(result) => {
                host.devices.world.retire_last(vm)?;
                if host.devices.running.pid() == 1 {
                    keys::publish(vm, host.devices.names.done, result)?;
                }
            }
            Outcome::Failed(fault) => return Ok(Stop::Failed(fault)),
        }
    }
    Ok(Stop::AllBlocked)
}

/// The process is parked past its call, so the line comes from its whereabouts.
#[cold]
fn blocked_on_canvas(vm: &Vm, process: Thread) -> Box<Fault> {
    const PROBLEM: &str = "the function of canvas:draw must not block";
    let mut fault = vm.fault(process, Error::new(PROBLEM));
    if let Some(place) = vm.whereabouts(process).map(|whereabouts| whereabouts.place()) {
        (fault.message, fault.place) = (format!("{}:{}: {PROBLEM}", place.file, place.line), Some(place));
    }
    Box::new(fault)
}
