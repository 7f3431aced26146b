//! How functions written in Rust run without holding Rust's stack.
//!
//! A native has a frame like any function. Its *slots*, counted from 1, start as its arguments, and it may push more.
//! To call Lua, or to wait, it names a [`Phase`] and returns; later it is called again in that phase, with its slots
//! as it left them. Slots are all that it keeps meanwhile.

use super::{Flow, Quick, QuickArguments, QuickHeap, QuickRoots, Root, Vm};
use crate::bytecode::MULTI;
use crate::heap::{Address, Link, Memory, Resume};
use crate::value::Tag;
use crate::{Error, Result, Table, Value, prices};

pub(crate) type Native = fn(&mut Vm) -> Result<Step>;

/// How far a native has got. It starts in phase 0.
pub type Phase = u8;

/// The phase in which the VM returns all of a native's slots for it.
pub(crate) const FORWARD: Phase = Phase::MAX;

/// What a native does next.
#[derive(Clone, Copy, Debug)]
#[repr(usize)]
pub enum Step {
    /// Returns no values.
    Nothing,
    /// Returns one.
    One(Value),
    /// Returns its last so many slots.
    Many(usize),
    /// Has set up what runs next, as [`Vm::call_then`] does.
    Transferred,
    /// Returns no values, and blocks the process.
    Block,
    /// Blocks the process, and goes on in this phase when it runs again.
    Suspend(Phase),
}

/// The functions that a host adds with [`Builder::host_function`](super::Builder::host_function).
pub trait Host {
    /// Runs the function with this number. After a crafted state is restored, the number can be any.
    fn call(&mut self, vm: &mut Vm, function: usize) -> Result<Step>;

    /// Offered a call first when its results are not wanted. It has no frame and cannot allocate, which makes it
    /// quicker; so a host can take the commonest cases of its busiest functions here.
    fn call_quickly(&mut self, _function: usize, _: QuickArguments, _: QuickHeap, _: &QuickRoots) -> Quick {
        Quick::Declined
    }
}

impl Vm {
    /// Calls the native that a frame was just entered for.
    #[inline(always)]
    pub(crate) fn call_native(&mut self, number: usize, host: &mut dyn Host) -> Result<Step> {
        self.heap.charge(prices::NATIVE);
        match self.natives.get(number) {
            Some(native) => native(self),
            None => host.call(self, number - self.natives.len()),
        }
    }

    /// Calls the native whose frame is on top, in whatever phase it is.
    #[inline(always)]
    pub(super) fn continue_native(&mut self, host: &mut dyn Host) -> Result<Step> {
        if !(self.frame.base + 2..=self.frame.end).contains(&self.frame.top) {
            return Err(Error::corrupt());
        }
        if self.phase() == FORWARD {
            return Ok(Step::Many(self.slot_count()));
        }
        let memory = self.heap.memory();
        let number = memory.native_number(self.frame.function(memory)).ok_or_else(Error::corrupt)?;
        self.call_native(number, host)
    }

    #[inline]
    pub(crate) fn finish_native(&mut self, step: Step) -> Result<Flow> {
        match step {
            Step::Nothing => self.leave(0, 0),
            Step::One(value) => {
                self.heap.cells().set(self.frame.base, value);
                self.leave(self.frame.base, 1)
            }
            Step::Many(count) => {
                let count = count.min(self.slot_count());
                self.leave(self.frame.top - count, count)
            }
            Step::Transferred => Ok(Flow::Go),
            // The return is left for later, because it may end the process or call a metamethod.
            Step::Block => {
                self.truncate(0);
                self.set_phase(FORWARD);
                Ok(Flow::Blocked)
            }
            Step::Suspend(phase) => {
                self.set_phase(phase);
                Ok(Flow::Blocked)
            }
        }
    }

    /// The running native's phase.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.frame.pc as Phase
    }

    #[inline]
    pub(crate) fn set_phase(&mut self, phase: Phase) {
        self.frame.pc = phase.into();
    }

    /// How many slots the running native has: at first, the number of its arguments.
    #[inline(always)]
    pub fn slot_count(&self) -> usize {
        self.frame.top.saturating_sub(self.frame.base + 2)
    }

    #[inline(always)]
    pub(crate) fn slot_address(&self, position: usize) -> Address {
        self.frame.base + 1 + position
    }

    /// A slot, counting from 1; nil past the last.
    #[inline(always)]
    pub fn slot(&self, position: usize) -> Value {
        let address = self.slot_address(position);
        if address < self.frame.top { self.heap.memory().value(address) } else { Value::NIL }
    }

    /// Replaces a slot that exists.
    #[inline]
    pub fn set_slot(&mut self, position: usize, value: Value) {
        let address = self.slot_address(position);
        self.heap.cells().set(address, value);
    }

    /// Adds a slot.
    #[inline]
    pub fn push(&mut self, value: Value) -> Result<()> {
        self.reserve(self.frame.top + 1)?;
        self.heap.cells().set(self.frame.top, value);
        self.frame.top += 1;
        Ok(())
    }

    /// Takes the last slot.
    #[inline]
    pub fn pop(&mut self) -> Value {
        let count = self.slot_count();
        let value = self.slot(count.max(1));
        self.truncate(count.saturating_sub(1));
        value
    }

    /// Drops the slots after the first `count`.
    #[inline]
    pub fn truncate(&mut self, count: usize) {
        self.frame.top = self.frame.top.min(self.frame.base + 2 + count);
    }

    /// Drops slots or adds nils until there are `count`.
    pub fn resize(&mut self, count: usize) -> Result<()> {
        self.truncate(count);
        (self.slot_count()..count).try_for_each(|_| self.push(Value::NIL))
    }

    /// Adds `count` slots, copied from `from`, which is not in this stack.
    #[inline(always)]
    pub(crate) fn push_from(&mut self, from: Address, count: usize) -> Result<()> {
        self.reserve(self.frame.top + count)?;
        self.heap.move_words(from, self.frame.top, count);
        self.frame.top += count;
        Ok(())
    }

    /// Adds slots in front of the one at `position`, which is at most one past the last.
    #[inline(always)]
    pub(crate) fn insert(&mut self, position: usize, values: &[Value]) -> Result<()> {
        self.reserve(self.frame.top + values.len())?;
        let at = self.slot_address(position);
        self.heap.move_words(at, at + values.len(), self.frame.top.saturating_sub(at));
        self.frame.top += values.len();
        for (position, &value) in (position..).zip(values) {
            self.set_slot(position, value);
        }
        Ok(())
    }

    /// Returns these values.
    #[inline]
    pub fn give(&mut self, values: &[Value]) -> Result<Step> {
        self.truncate(0);
        values.iter().try_for_each(|&value| self.push(value))?;
        Ok(Step::Many(values.len()))
    }

    /// Calls a function, and goes on in `phase` with its first result as a new last slot.
    pub fn call_then(&mut self, phase: Phase, function: Value, arguments: &[Value]) -> Result<Step> {
        self.set_phase(phase);
        self.enter_with(self.frame.top, Resume::Native, 1, function, arguments)?;
        Ok(Step::Transferred)
    }

    /// Calls the function in the slot at `position` with the slots after the next as its arguments, and goes on in
    /// `phase` with all its results in place of them all.
    pub(crate) fn call_slots_then(&mut self, phase: Phase, position: usize) -> Result<Step> {
        self.set_phase(phase);
        self.enter(self.slot_address(position), Link::new(Resume::Native, phase.into(), position + 1, MULTI))?;
        Ok(Step::Transferred)
    }

    /// Hands the call, with the slots as arguments, to a function that the library's Lua has put in its `internal`
    /// table. Messages and tracebacks still show only the native.
    pub(crate) fn delegate(&mut self, name: &str) -> Result<Step> {
        let function = self.internal(name)?;
        self.insert(1, &[function, Value::NIL])?;
        self.call_slots_then(FORWARD, 1)
    }

    /// What the library's Lua has put in its `internal` table.
    pub(crate) fn internal(&mut self, name: &str) -> Result<Value> {
        self.field(Table(self.own_root(Root::Internal).address()), name)
    }

    /// Lets the tick end, if the steps have run out, and goes on in `phase`. Long work calls this between parts.
    pub fn pause_then(&mut self, phase: Phase) -> Step {
        self.set_phase(phase);
        Step::Transferred
    }

    /// A function that runs `native` with values of its own. The first of `values` must be that native.
    pub(crate) fn new_bound(&mut self, values: &[Value]) -> Result<Value> {
        self.heap.new_values(Tag::Bound, values)
    }

    /// One of the running bound function's values, counting from 1 after the native.
    #[inline]
    pub(crate) fn bound(&self, position: usize) -> Value {
        let memory = self.heap.memory();
        memory.value(self.frame.function(memory).address() + 1 + position)
    }

    /// See [`Vm::bound`].
    #[inline]
    pub(crate) fn set_bound(&mut self, position: usize, value: Value) {
        let cells = self.heap.cells();
        cells.set(self.frame.function(cells).address() + 1 + position, value);
    }
}
