//! What a maker's tools can see of a running cart: its processes, its keys and where its steps go.

use std::ops::Range;

use everett_lua::{Place, Thread, Value, Vm, Whereabouts};

use crate::devices::extras::Extra;
use crate::devices::world::World;
use crate::machine::Machine;
use crate::shared::advice::function_names;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;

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
    /// What `os.name` has called it, or else the name of its function, if that has one.
    pub name: Option<String>,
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
        self.0.host.devices.world.process_count(&self.0.vm)
    }

    /// The processes in these rows, in pid order from row 0.
    pub fn processes(&self, rows: Range<usize>) -> Vec<Process> {
        let Machine { vm, host, step_counter, .. } = self.0;
        let describe = |(pid, process)| Process {
            pid,
            name: process_name(vm, &host.devices.rom, (host.devices.world.depth, pid), process),
            place: vm.whereabouts(process).map(|whereabouts| whereabouts.place()),
            steps: step_counter
                .as_ref()
                .and_then(|step_counter| step_counter.steps_of((host.devices.world.depth, pid))),
            is_asleep: !host.devices.world.is_awake(vm, process),
        };
        World::processes(vm).skip(rows.start).take(rows.len()).map(describe).collect()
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
        let chunks = self.0.step_counter.iter().flat_map(|step_counter| &step_counter.profile).flatten();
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

/// What `os.name` has called a process of the world at some depth, or else the name of its function.
pub(crate) fn process_name(vm: &Vm, rom: &Rom, (depth, pid): (u32, u64), process: Thread) -> Option<String> {
    match Extra::Names.get(vm, depth).as_table().and_then(|names| vm.item(names, pid as i64).non_nil()) {
        Some(name) => Some(vm.text(name).into_owned()),
        None => function_name(rom, vm.origin(process)?),
    }
}

/// Compiled functions have no names, so one is read from the line that defines it.
pub(crate) fn function_name(rom: &Rom, Place { file, line }: Place) -> Option<String> {
    let Some(index) = (line as usize).checked_sub(1) else { return Some(file.trim_end_matches(".lua").into()) };
    function_names(rom.source(&file)?.split(|&byte| byte == b'\n').nth(index)?).into_iter().next()
}
