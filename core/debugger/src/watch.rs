//! Data breakpoints.

use everett_console::debug::Event;
use everett_lua::Vm;
use everett_lua::debug::{Identity, Location, Symbols, Trap};

use crate::values::brief_text;

/// A table's field or a variable whose changes can be found, at any time of the play that it is from.
#[derive(Clone, Debug)]
pub struct Watch {
    /// What it is called in messages.
    pub name: String,
    location: Location,
    /// What it held when it was last read, with the text of that.
    last: Option<(Identity, String)>,
    /// For a variable that only its own call can change: the last instruction that the call has reached.
    last_instruction: Option<u64>,
}

/// A change of a watched value.
pub(crate) struct Change {
    /// The instruction that made it.
    pub by: u64,
    /// The last one that has run. It is later than the other if that was a call.
    pub seen_after: u64,
    pub text: String,
}

impl Watch {
    pub(crate) fn new(name: &str, location: Location) -> Watch {
        Watch { name: name.trim().into(), location, last: None, last_instruction: None }
    }

    /// Notes the value as a frame's first process is about to run.
    pub(crate) fn begin_frame(&mut self, vm: &Vm, symbols: &Symbols) {
        self.location.rewind();
        self.last = self.location.read(vm, symbols).map(|value| (vm.identity(value), brief_text(vm, value)));
        self.last_instruction = None;
    }

    pub(crate) fn marks(&self, vm: &Vm) -> u8 {
        self.location.marks(vm, vm.process())
    }

    pub(crate) fn visit(&mut self, vm: &Vm, symbols: &Symbols, event: Event, trap: &Trap) -> Option<Change> {
        let seen_after = trap.count().saturating_sub(u64::from(event == Event::Instruction)).max(1);
        let mut by = seen_after;
        if self.location.is_private() {
            if event != Event::Instruction || !self.location.is_running(vm, vm.process()) {
                return None;
            }
            let previous = self.last_instruction.replace(trap.count());
            by = previous.filter(|_| !self.location.is_entered_at(trap.address())).unwrap_or(by);
        } else if event == Event::Instruction && !trap.is_at(self.marks(vm)) {
            return None;
        }
        let Some(value) = self.location.read(vm, symbols) else {
            self.last = None;
            return None;
        };
        if self.last.as_ref().is_some_and(|(last, _)| last.is(vm, value)) {
            return None;
        }
        let new = brief_text(vm, value);
        let text = match self.last.replace((vm.identity(value), new.clone())) {
            Some((_, old)) => format!("{} changes from {old} to {new}", self.name),
            None => format!("{} starts as {new}", self.name),
        };
        Some(Change { by, seen_after, text })
    }
}
