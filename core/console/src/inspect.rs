//! What a maker's tools can see of a running cart: its processes, its keys and where its steps go.

use std::collections::BTreeMap;
use std::ops::Range;

use everett_lua::{Outcome, Place, Thread, Value, Vm, Whereabouts};

use crate::hardware::{Hardware, Root};
use crate::machine::Machine;

/// How many of a key's values are shown.
const SHOWN_VALUES: usize = 4;

/// A view of the running world. Looking changes no state, and only the rows that are asked for are worked out.
#[derive(Clone, Copy)]
pub struct Inspector<'a>(pub(crate) &'a Machine);

/// A process of the running world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Process {
    /// What `os.pid` gives it.
    pub pid: u64,
    /// The line at which it waits; none if all its code is the console's own.
    pub place: Option<Place>,
    /// What it took in the last frame, if [`Console::count_steps`](crate::Console::count_steps) was on for that.
    pub steps: Option<u64>,
    /// Whether `os.wait` keeps it out of the next frame.
    pub is_asleep: bool,
}

/// A key that was written in the last frame. The devices, such as `"gfx"`, keep nothing and are never among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// The key, with quotes if it is a string.
    pub name: String,
    /// How many values it has.
    pub count: usize,
    /// The first few of them.
    pub values: String,
}

/// The steps that a Lua function has taken, with those of the built-in functions that it called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionCost {
    /// Where it is defined. The line is 0 for a file's top level.
    pub place: Place,
    /// Since profiling began.
    pub steps: u64,
}

impl Inspector<'_> {
    /// How many processes there are.
    pub fn process_count(&self) -> usize {
        self.0.hardware.process_count(&self.0.vm)
    }

    /// The processes in these rows, in pid order from row 0.
    pub fn processes(&self, rows: Range<usize>) -> Vec<Process> {
        let Machine { vm, hardware, watch, .. } = self.0;
        let describe = |(pid, process)| Process {
            pid,
            place: vm.whereabouts(process).map(|whereabouts| whereabouts.place()),
            steps: watch.as_ref().and_then(|watch| watch.steps_of((hardware.world.depth, pid))),
            is_asleep: !hardware.is_awake(vm, process),
        };
        Hardware::processes(vm).skip(rows.start).take(rows.len()).map(describe).collect()
    }

    /// How many keys were written.
    pub fn key_count(&self) -> usize {
        self.written().count()
    }

    /// The keys in these rows, in the order of `pairs` from row 0.
    pub fn keys(&self, rows: Range<usize>) -> Vec<Key> {
        let vm = &self.0.vm;
        let describe = |(key, values): (Value, Value)| {
            let count = values.as_table().map_or(0, |values| vm.len(values));
            let values = values.as_table().into_iter().flat_map(|values| vm.pairs(values));
            let shown = values.take(SHOWN_VALUES).map(|(_, value)| vm.sketch(value));
            let shown: Vec<String> = shown.chain((count > SHOWN_VALUES).then(|| "...".to_owned())).collect();
            Key { name: vm.sketch(key), count, values: shown.join(", ") }
        };
        self.written().skip(rows.start).take(rows.len()).map(describe).collect()
    }

    /// The functions that have run since [`Console::start_profile`](crate::Console::start_profile), costliest first.
    pub fn profile(&self) -> Vec<FunctionCost> {
        let chunks = self.0.watch.iter().flat_map(|watch| &watch.profile).flatten();
        let mut costs = Vec::new();
        for (chunk, functions) in chunks {
            costs.extend(functions.iter().map(|(&line, &steps)| FunctionCost {
                place: Whereabouts { chunk, first_line: line, line, is_in_native: false }.place(),
                steps,
            }));
        }
        costs.sort_by_key(|cost| std::cmp::Reverse(cost.steps));
        costs
    }

    fn written(&self) -> impl Iterator<Item = (Value, Value)> {
        Root::Reads.get(&self.0.vm).as_table().into_iter().flat_map(|reads| self.0.vm.pairs(reads))
    }
}

/// A world's depth and a pid. Within one frame of the console, processes take their turns in the order of these.
type Who = (u32, u64);

/// Steps by the name of a chunk, and then by a function's first line.
type Profile = BTreeMap<Vec<u8>, BTreeMap<u32, u64>>;

/// Counts that are kept only while a tool wants them. They are no part of the state.
#[derive(Default)]
pub(crate) struct Watch {
    this_frame: Vec<(Who, u64)>,
    last_frame: Option<Vec<(Who, u64)>>,
    profile: Option<Profile>,
}

impl Watch {
    pub fn profiling() -> Watch {
        Watch { profile: Some(Profile::new()), ..Watch::default() }
    }

    /// [`Vm::run`], counted.
    pub fn run(&mut self, hardware: &mut Hardware, vm: &mut Vm, process: Thread) -> Outcome {
        let (who, before) = ((hardware.world.depth, hardware.running.pid()), vm.steps());
        let outcome = match &mut self.profile {
            Some(profile) => run_by_stretches(profile, hardware, vm, process),
            None => vm.run(process, hardware),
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

    fn steps_of(&self, who: Who) -> Option<u64> {
        let turns = self.last_frame.as_ref()?;
        Some(turns.binary_search_by_key(&who, |&(who, _)| who).map_or(0, |index| turns[index].1))
    }
}

/// Given one step, the VM runs to its next jump, call or return. Such a stretch lies within one function, so the
/// profile is a full count, where samples would fall only on those same stops and miss every function with no loop.
fn run_by_stretches(profile: &mut Profile, hardware: &mut Hardware, vm: &mut Vm, mut process: Thread) -> Outcome {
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
        let outcome = vm.run(process, hardware);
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
