//! Counts the steps of each process and each function, for the inspector and the profiler.

use std::collections::BTreeMap;

use everett_lua::{Outcome, Thread, Vm, Whereabouts};

use crate::host::Host;

/// A world's depth and a pid. Within one frame of the console, processes take their turns in the order of these.
type Who = (u32, u64);

/// Steps by the name of a chunk, and then by a function's first line.
type Profile = BTreeMap<Vec<u8>, BTreeMap<u32, u64>>;

/// Counts that are kept only while a tool wants them. They are no part of the state.
#[derive(Default)]
pub(crate) struct StepCounter {
    this_frame: Vec<(Who, u64)>,
    last_frame: Option<Vec<(Who, u64)>>,
    pub profile: Option<Profile>,
}

impl StepCounter {
    pub fn profiling() -> StepCounter {
        StepCounter { profile: Some(Profile::new()), ..StepCounter::default() }
    }

    /// [`Vm::run`], counted.
    pub fn run(&mut self, host: &mut Host, vm: &mut Vm, process: Thread) -> Outcome {
        let (who, before) = ((host.devices.world.depth, host.devices.running.pid()), vm.steps());
        let outcome = match &mut self.profile {
            Some(profile) => run_by_stretches(profile, host, vm, process),
            None => vm.run(process, host),
        };
        let steps = before.abs_diff(vm.steps());
        match self.this_frame.last_mut() {
            Some((last, earlier_ticks)) if *last == who => *earlier_ticks += steps,
            _ => self.this_frame.push((who, steps)),
        }
        outcome
    }

    pub fn finish_frame(&mut self) {
        std::mem::swap(self.last_frame.get_or_insert_default(), &mut self.this_frame);
        self.this_frame.clear();
    }

    /// For when the machine goes to another moment.
    pub fn forget_frames(&mut self) {
        self.this_frame.clear();
        self.last_frame = None;
    }

    pub fn steps_of(&self, who: Who) -> Option<u64> {
        let turns = self.last_frame.as_ref()?;
        Some(turns.binary_search_by_key(&who, |&(who, _)| who).map_or(0, |index| turns[index].1))
    }
}

/// Given one step, the VM runs to its next jump, call or return. Such a stretch lies within one function, so the
/// profile is a full count, where samples would fall only on those same stops and miss every function with no loop.
fn run_by_stretches(profile: &mut Profile, host: &mut Host, vm: &mut Vm, mut process: Thread) -> Outcome {
    let (mut unowned, mut stretch) = (0, 1);
    while vm.steps() > 0 {
        let whereabouts = vm.whereabouts(process);
        // A native pays each time it goes on, so one with long work, such as a search, is interrupted ever less often.
        stretch = if whereabouts.is_some_and(|at| at.is_in_native) { vm.steps().min(2 * stretch) } else { 1 };
        let account = match whereabouts {
            Some(Whereabouts { chunk, first_line, .. }) => {
                if !profile.contains_key(chunk) {
                    profile.insert(chunk.to_vec(), BTreeMap::new());
                }
                profile.get_mut(chunk).expect("it is there now").entry(first_line).or_default()
            }
            None => &mut unowned,
        };
        let steps = vm.steps();
        vm.set_steps(stretch);
        let outcome = vm.run(process, host);
        *account += vm.steps().abs_diff(stretch);
        vm.set_steps(steps - stretch + vm.steps());
        if !matches!(outcome, Outcome::OutOfSteps) {
            return outcome;
        }
        // A collection may have moved it.
        process = vm.process();
    }
    Outcome::OutOfSteps
}
