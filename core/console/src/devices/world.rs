//! The running world, and its processes.
//!
//! The processes are a Lua list, in pid order. A process that has ended leaves its [`ProcessTag`] in its place, which frees its memory
//! at once and keeps the list searchable. Such entries are swept out once they are a fair share of the list.

use bytemuck::{Pod, Zeroable};
use everett_lua::{Error, Result, Table, Thread, Value, Vm};
use everett_video::LAYERS;

use super::extras;
use crate::shared::flag::Flag;
use crate::shared::input::Buttons;
use crate::shared::prices;
use crate::shared::roots::Root;

/// A process's host values: its tag, and the frame in which it wakes if it is asleep.
const TAG: usize = 0;
const ALARM: usize = 1;
/// A frame that is millennia away, and still a small integer.
const NEVER: i64 = 1 << 49;

/// The running world's state outside the Lua heap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct World {
    pub frame: u64,
    pub last_pid: u64,
    pub(super) seed: u64,
    /// The console's frame in which the level that this world is part of began, or else 0.
    pub(super) epoch: u64,
    /// The input of this frame.
    pub held: Buttons,
    pub pressed: Buttons,
    pub released: Buttons,
    pub pointer: [i32; 2],
    /// 1 for the outermost world, and 0 when there is no world.
    pub depth: u32,
    /// How many entries of the process list this frame has dealt with.
    pub(super) visited: u32,
    /// How many entries of the process list are of processes that have ended.
    pub(super) ended: u32,
    /// Whether this frame has its input yet.
    pub(super) has_input: Flag,
    pub(super) unused: [u8; 3],
}

/// A pid, a default layer and two flags in one integer.
#[derive(Clone, Copy)]
pub(crate) struct ProcessTag(u64);

impl ProcessTag {
    /// The process has a clip, which is kept under it in [`Root::Handles`].
    pub const HAS_CLIP: u64 = 1 << 48;
    /// The process is inside `canvas:draw`.
    pub const ON_CANVAS: u64 = 1 << 49;

    pub fn new(pid: u64, layer: u8) -> ProcessTag {
        ProcessTag(pid.wrapping_mul(LAYERS as u64) | u64::from(layer))
    }

    /// The tag of an entry of the list.
    #[inline]
    pub fn of(vm: &Vm, entry: Value) -> ProcessTag {
        ProcessTag(whole(entry.as_thread().map_or(entry, |process| vm.host_value(process, TAG))))
    }

    pub fn pid(self) -> u64 {
        self.0 % Self::HAS_CLIP / LAYERS as u64
    }

    #[inline]
    pub fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    pub fn with(self, flag: u64, is_set: bool) -> ProcessTag {
        ProcessTag(if is_set { self.0 | flag } else { self.0 & !flag })
    }

    pub fn with_layer(self, layer: u8) -> ProcessTag {
        ProcessTag(self.0 - u64::from(self.layer()) + u64::from(layer))
    }

    #[inline]
    pub fn layer(self) -> u8 {
        (self.0 % LAYERS as u64) as u8
    }
}

/// A number that the console itself has stored.
#[inline]
fn whole(value: Value) -> u64 {
    value.as_small().unwrap_or(0) as u64
}

/// The process list. A crafted one can claim any length, which would stall every walk over it.
fn list(vm: &Vm) -> Result<Table> {
    let list = Root::Processes.get(vm).as_table();
    list.filter(|&list| vm.len(list) <= vm.ram() / size_of::<Value>() * 2).ok_or_else(Error::corrupt)
}

/// Where the list has the entry with this pid.
fn position_of(vm: &mut Vm, pid: u64) -> Result<Option<i64>> {
    let list = list(vm)?;
    let (mut low, mut high) = (1, vm.len(list) as i64);
    while low <= high {
        let middle = low.midpoint(high);
        vm.charge(prices::PROCESS_ENTRY);
        match ProcessTag::of(vm, vm.item(list, middle)).pid().cmp(&pid) {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Greater => high = middle - 1,
            std::cmp::Ordering::Equal => return Ok(Some(middle)),
        }
    }
    Ok(None)
}

impl World {
    /// Fails for a process list that only a crafted state can have.
    pub fn check_processes(vm: &Vm) -> Result<()> {
        list(vm).map(drop)
    }

    /// Makes the process that ran last the next to run, because it has not finished its turn.
    pub fn repeat_turn(&mut self) {
        self.visited = self.visited.saturating_sub(1);
    }

    /// Ends the process that ran last.
    pub fn retire_last(&mut self, vm: &mut Vm) -> Result<()> {
        self.retire(vm, self.visited.into()).map(drop)
    }

    /// Moves past the next process that is awake, and returns it.
    #[inline(always)]
    pub fn next_process(&mut self, vm: &mut Vm) -> Option<Thread> {
        let list = Root::Processes.get(vm).as_table()?;
        let (mut entries, before) = (vm.items(list).get(self.visited as usize..)?.iter(), self.visited);
        let found = entries.find_map(|entry| {
            self.visited += 1;
            entry.as_thread().filter(|&process| self.is_awake(vm, process))
        });
        vm.charge(prices::PROCESS_ENTRY * (self.visited - before) as usize);
        found
    }

    /// Whether a process has a turn in the world's present frame.
    #[inline(always)]
    pub fn is_awake(&self, vm: &Vm, process: Thread) -> bool {
        vm.host_value(process, ALARM).non_nil().is_none_or(|alarm| whole(alarm) <= self.frame)
    }

    /// The running world's processes that have not ended, with their pids.
    pub fn processes(vm: &Vm) -> impl Iterator<Item = (u64, Thread)> {
        let entries = list(vm).into_iter().flat_map(|list| vm.pairs(list));
        entries.filter_map(|(_, entry)| Some((ProcessTag::of(vm, entry).pid(), entry.as_thread()?)))
    }

    /// Makes the list ready for the next frame.
    pub(super) fn rewind_processes(&mut self, vm: &mut Vm) -> Result<()> {
        let list = list(vm)?;
        self.visited = 0;
        if self.ended as usize > vm.len(list) / 4 {
            let entries = (1..=vm.len(list) as i64).map(|position| vm.item(list, position));
            let alive: Vec<Value> = entries.filter(|entry| entry.as_thread().is_some()).collect();
            let list = vm.new_list(&alive)?;
            Root::Processes.set(vm, list);
            self.ended = 0;
        }
        Ok(())
    }

    /// The running world's processes that have not ended.
    pub fn process_count(&self, vm: &Vm) -> usize {
        list(vm).map_or(0, |list| vm.len(list).saturating_sub(self.ended as usize))
    }

    /// Gives a new process the next pid, and returns that.
    pub fn add_process(&mut self, vm: &mut Vm, process: Thread, layer: u8) -> Result<Value> {
        vm.charge(prices::START_PROCESS);
        self.last_pid = self.last_pid.wrapping_add(1);
        set_tag(vm, process, ProcessTag::new(self.last_pid, layer))?;
        vm.append(list(vm)?, process.into())?;
        vm.integer(self.last_pid as i64)
    }

    /// Makes the running process, once it blocks, sit out the frames before this many have passed.
    pub fn set_alarm(&mut self, vm: &mut Vm, frames: i64) -> Result<()> {
        let alarm = vm.integer((self.frame as i64).saturating_add(frames).min(NEVER))?;
        vm.set_host_value(vm.process(), ALARM, alarm);
        Ok(())
    }

    /// Takes the process with this pid out of the running world, if it is there.
    pub fn remove_process(&mut self, vm: &mut Vm, pid: u64) -> Result<Option<Thread>> {
        position_of(vm, pid)?.map_or(Ok(None), |position| self.retire(vm, position))
    }

    /// Whether the running world has a process with this pid that has not ended.
    pub fn has_process(vm: &mut Vm, pid: u64) -> Result<bool> {
        let (list, position) = (list(vm)?, position_of(vm, pid)?);
        Ok(position.is_some_and(|position| vm.item(list, position).as_thread().is_some()))
    }

    /// Replaces the process at a position of the list, if it has not ended already, with its tag.
    fn retire(&mut self, vm: &mut Vm, position: i64) -> Result<Option<Thread>> {
        let list = list(vm)?;
        let Some(process) = vm.item(list, position).as_thread() else { return Ok(None) };
        vm.set(list, Value::count(position as usize), vm.host_value(process, TAG))?;
        extras::forget_process(vm, self.depth, ProcessTag::of(vm, process.into()).pid())?;
        vm.set_host_value(process, TAG, Value::NIL);
        self.ended = self.ended.saturating_add(1);
        Ok(Some(process))
    }

    /// The process whose line an error between runs names: the last to run, unless it has ended and another has not.
    pub fn culprit(vm: &Vm) -> Thread {
        let any_alive = || {
            let list = list(vm).ok()?;
            (1..=vm.len(list) as i64).find_map(|position| vm.item(list, position).as_thread())
        };
        if vm.host_value(vm.process(), TAG).is_nil() { any_alive().unwrap_or(vm.process()) } else { vm.process() }
    }
}

pub(crate) fn set_tag(vm: &mut Vm, process: Thread, tag: ProcessTag) -> Result<()> {
    let tag = vm.integer(tag.0 as i64)?;
    vm.set_host_value(process, TAG, tag);
    Ok(())
}
