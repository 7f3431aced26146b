//! Places that hold a value, for data breakpoints.

use super::calls::{Call, contents, upvalue};
use super::identity::{Finder, Identity};
use super::mark;
use super::symbols::{Symbols, VariableId};
use crate::bytecode::{Capture, Home};
use crate::heap::{Key, Prototype};
use crate::{Table, Thread, Value, Vm};

/// A table's field or a variable, which can be read at any time of the play that it was found in.
#[derive(Clone, Debug)]
pub struct Location(Holder);

#[derive(Clone, Debug)]
enum Holder {
    Field {
        table: Finder,
        key: Identity,
        last_key: Value,
    },
    /// A cell has no serial number, so it is found through a closure that has captured it.
    Upvalue {
        closure: Finder,
        home: Home,
    },
    Local(Local),
}

/// A variable of the call at some height of a thread's stack.
#[derive(Clone, Debug)]
struct Local {
    thread: Finder,
    is_in_coroutine: bool,
    height: usize,
    entry: usize,
    variable: VariableId,
    home: Home,
    /// Whether it was in scope at the last reading. A block's last instruction may still change it.
    was_in_scope: bool,
}

impl Location {
    /// `table[key]`, whether or not that is nil now.
    pub fn field(vm: &Vm, table: Table, key: Value) -> Location {
        // A float with an integer's value is stored as that integer.
        let key = Some(Key::of(vm.heap.memory(), key).value).filter(|key| key.is_small()).unwrap_or(key);
        Location(Holder::Field { table: Finder::new(vm, table.into()), key: vm.identity(key), last_key: key })
    }

    /// The [`mark`]s of the instructions before which it may have changed, in a turn of this process.
    pub fn marks(&self, vm: &Vm, process: Thread) -> u8 {
        match &self.0 {
            Holder::Field { .. } => mark::AFTER_TABLE_STORE | mark::AFTER_CALL,
            Holder::Local(local) if self.is_private() => {
                if local.is_in_coroutine || local.thread.is(vm, process.into()) { mark::ANY } else { 0 }
            }
            Holder::Local(_) | Holder::Upvalue { .. } => mark::AFTER_CELL_STORE,
        }
    }

    /// Whether only the call that declares it can change it.
    pub fn is_private(&self) -> bool {
        matches!(&self.0, Holder::Local(local) if !local.home.is_cell)
    }

    /// For a private one: whether its call is the innermost of a parked process.
    pub fn is_running(&self, vm: &Vm, process: Thread) -> bool {
        let (Holder::Local(local), thread) = (&self.0, vm.innermost(process)) else { return false };
        let frame = thread.frame(vm.heap.memory());
        frame.base - frame.stack == local.height && local.thread.is(vm, thread.into())
    }

    /// For a private one: whether the instruction at this address is the first of its function.
    pub fn is_entered_at(&self, address: usize) -> bool {
        matches!(&self.0, Holder::Local(local) if local.entry == address)
    }

    /// For when the VM has gone to another time, other than by running.
    pub fn rewind(&mut self) {
        match &mut self.0 {
            Holder::Field { table: owner, .. } | Holder::Upvalue { closure: owner, .. } => owner.rewind(),
            Holder::Local(local) => {
                local.thread.rewind();
                local.was_in_scope = false;
            }
        }
    }

    /// What it holds, unless it is a variable that does not exist. A table that does not exist has nil in every field.
    pub fn read(&mut self, vm: &Vm, symbols: &Symbols) -> Option<Value> {
        match &mut self.0 {
            Holder::Field { table, key, last_key } => {
                let Some(table) = table.find(vm).and_then(Value::as_table) else { return Some(Value::NIL) };
                if !key.is(vm, *last_key) {
                    let Some(pair) = vm.pairs(table).find(|pair| key.is(vm, pair.0)) else { return Some(Value::NIL) };
                    *last_key = pair.0;
                }
                Some(vm.get(table, *last_key))
            }
            Holder::Upvalue { closure, home } => Some(contents(vm, *home, upvalue(vm, closure.find(vm)?, *home))),
            Holder::Local(local) => local.read(vm, symbols),
        }
    }
}

impl Local {
    fn read(&mut self, vm: &Vm, symbols: &Symbols) -> Option<Value> {
        let was_in_scope = std::mem::take(&mut self.was_in_scope);
        let (memory, thread) = (vm.heap.memory(), self.thread.find(vm)?.as_thread()?);
        let top = thread.frame(memory);
        let frame = top.and_callers(memory).take(top.depth).find(|frame| frame.base - frame.stack <= self.height)?;
        let prototype = Prototype::of(memory, frame.function(memory))?;
        if frame.base - frame.stack != self.height || prototype.entry() != self.entry {
            return None;
        }
        let call = Call::at(thread, frame, prototype);
        self.was_in_scope = symbols.home_in_scope(&call, self.variable).is_some();
        // Going back to the function's first instruction is a new call.
        let has_just_left = was_in_scope && !self.home.is_cell && frame.pc != self.entry;
        (self.was_in_scope || has_just_left).then(|| call.read(vm, self.home))
    }
}

impl Symbols {
    /// The variable that a name means in a call, or with none at the top level of `main`, unless it is a global.
    /// The error says why it cannot be read.
    pub fn locate(&self, vm: &Vm, call: Option<&Call>, main: &str, name: &str) -> Result<Option<Location>, String> {
        let Some(variable) = self.resolve(call, main, name) else { return Ok(None) };
        if self.variables[variable].constant.is_some() {
            return Err(format!("'{name}' is a constant"));
        }
        let own = call.and_then(|call| Some((*call, self.home(call.prototype, variable)?)));
        if own.is_none() && !self.variables[variable].is_top_level {
            return Err(format!("'{name}' is a local of an enclosing function, which this one does not use"));
        }
        // One declaration makes many variables if it runs many times.
        let is_same = |slot: Value| own.is_none_or(|(call, home)| call.slot(vm, home) == slot);
        let declarer = own.filter(|(_, home)| matches!(home.slot, Capture::Register(_)));
        let declarer =
            declarer.or_else(|| self.declarers(vm, variable).find(|(call, home)| is_same(call.slot(vm, *home))));
        if let Some((call, home)) = declarer {
            return Ok(Some(Location(Holder::Local(Local {
                thread: Finder::new(vm, call.thread.into()),
                is_in_coroutine: vm.host_value(call.thread, 0).is_nil(),
                height: call.frame.base - call.frame.stack,
                entry: call.prototype.entry(),
                variable,
                home,
                was_in_scope: false,
            }))));
        }
        let captors = self.captors(vm, variable).filter(|&(closure, home)| is_same(upvalue(vm, closure, home)));
        let oldest = captors.min_by_key(|&(closure, _)| vm.serial_of(closure));
        let (closure, home) = oldest.ok_or_else(|| format!("'{name}' is a local that nothing keeps at this moment"))?;
        Ok(Some(Location(Holder::Upvalue { closure: Finder::new(vm, closure), home })))
    }
}
