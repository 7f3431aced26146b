//! The calls of a parked process, and their variables.

use super::symbols::{FunctionSymbols, Symbols, VariableId};
use crate::bytecode::{Capture, Home};
use crate::heap::{Address, CallFrame, Kind, Memory, Prototype, Status};
use crate::machine::short_source;
use crate::value::Tag;
use crate::{Place, Thread, Value, Vm};

/// How a parked thread stands to the instruction that it would run next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// It is at that instruction, as when a trap has fired or the instruction has failed.
    At,
    /// It has only finished the one before, as when that blocked.
    After,
}

/// A call in progress of a Lua function that is not built in. It is stale once the VM has run.
#[derive(Clone, Copy)]
pub struct Call {
    pub(super) thread: Thread,
    pub(super) frame: CallFrame,
    pub(super) prototype: Prototype,
    /// The instruction to show.
    pc: Address,
    /// The calls in progress up to this one, through any coroutines.
    pub depth: usize,
}

/// A variable that a call can see.
#[derive(Clone, Debug)]
pub struct Binding {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub value: Value,
    /// Whether an enclosing function declares it.
    pub is_upvalue: bool,
}

impl Vm {
    /// The calls of a process or a suspended coroutine, innermost first.
    pub fn calls(&self, process: Thread, position: Position) -> impl Iterator<Item = Call> {
        let (memory, mut depth) = (self.heap.memory(), self.call_depth(process) + 1);
        let top = self.innermost(process).frame(memory).base;
        let frames = self.resumers(self.innermost(process)).flat_map(move |thread| {
            let frame = thread.frame(memory);
            // A thread that has not started has its function in place, at a depth of none.
            frame.and_callers(memory).take(frame.depth.max(1)).map(move |frame| (thread, frame))
        });
        frames.filter_map(move |(thread, frame)| {
            depth = depth.saturating_sub(1);
            let prototype = self.visible_prototype(frame.function(memory))?;
            let back = usize::from(position == Position::After && frame.base == top);
            let pc = frame.pc.saturating_sub(back).max(prototype.entry());
            Some(Call { thread, frame, prototype, pc, depth })
        })
    }

    /// Whether a thread is a coroutine that has yielded.
    pub fn is_suspended(&self, thread: Thread) -> bool {
        thread.status(self.heap.memory()) == Status::Suspended
    }

    /// How many calls of any kind a parked process has in progress.
    pub fn call_depth(&self, process: Thread) -> usize {
        self.resumers(self.innermost(process)).map(|thread| thread.frame(self.heap.memory()).depth).sum()
    }

    /// Where a Lua function that is not built in is defined. A chunk's line is 0.
    pub fn definition(&self, function: Value) -> Option<Place> {
        let (memory, prototype) = (self.heap.memory(), self.visible_prototype(function)?);
        let file = short_source(self.bytes(prototype.chunk_name(memory)));
        Some(Place { file, line: prototype.extent(memory).0 as u32 })
    }
}

impl Call {
    /// The function.
    pub fn function(&self, vm: &Vm) -> Value {
        self.frame.function(vm.heap.memory())
    }

    /// What its caller calls the function.
    pub fn name(&self, vm: &Vm) -> Option<String> {
        vm.call_site_name(&self.frame).map(|site| site.name)
    }
}

impl Symbols {
    pub(super) fn of(&self, prototype: Prototype) -> Option<&FunctionSymbols> {
        self.functions.get(&prototype.entry())
    }

    /// The line that a call is at. A file that has symbols goes by its whole path.
    pub fn place(&self, vm: &Vm, call: &Call) -> Place {
        let (memory, line) = (vm.heap.memory(), call.prototype.line_at(vm.heap.memory(), call.pc));
        let Some(function) = self.of(call.prototype) else {
            return Place { file: short_source(vm.bytes(call.prototype.chunk_name(memory))), line };
        };
        let stop = function.words.get(call.pc - call.prototype.entry()).map(|word| word.0).filter(|&line| line != 0);
        Place { file: self.paths[function.file].clone(), line: stop.unwrap_or(line) }
    }

    /// The variables of the source that are in scope, innermost first, whether or not the function keeps them.
    pub(super) fn scope(&self, call: &Call) -> impl Iterator<Item = VariableId> {
        let last = self.of(call.prototype).and_then(|function| {
            let at = |pc: Address| Some(function.words.get(pc.saturating_sub(call.prototype.entry()))?.1);
            // Variables are numbered as they are declared, so this is the wider of the scopes on either side.
            at(call.pc).max(at(call.frame.pc))
        });
        last.into_iter().flat_map(|last| self.scope_from(last))
    }

    /// The locals and upvalues of a call, in the order of their declarations, less those that a later one hides.
    pub fn bindings(&self, vm: &Vm, call: &Call) -> Vec<Binding> {
        let mut bindings: Vec<Binding> = Vec::new();
        for variable in self.scope(call).filter(|&variable| self.variables[variable].outer.is_some()) {
            let name = &self.variables[variable].name;
            if let Some(home) = self.home(call.prototype, variable)
                && bindings.iter().all(|inner| inner.name != *name)
            {
                let (value, is_upvalue) = (call.read(vm, home), matches!(home.slot, Capture::Upvalue(_)));
                bindings.push(Binding { name: name.clone(), value, is_upvalue });
            }
        }
        bindings.reverse();
        bindings
    }

    /// The upvalues of a function.
    pub fn upvalues(&self, vm: &Vm, function: Value) -> Vec<Binding> {
        let symbols = Prototype::of(vm.heap.memory(), function).and_then(|prototype| self.of(prototype));
        let homes = symbols.into_iter().flat_map(|symbols| &symbols.homes);
        let captured = homes.filter(|(variable, home)| {
            matches!(home.slot, Capture::Upvalue(_)) && self.variables[**variable].outer.is_some()
        });
        let binding = |(&variable, &home): (&VariableId, &Home)| Binding {
            name: self.variables[variable].name.clone(),
            value: contents(vm, home, upvalue(vm, function, home)),
            is_upvalue: true,
        };
        captured.map(binding).collect()
    }

    pub(super) fn home(&self, prototype: Prototype, variable: VariableId) -> Option<Home> {
        self.of(prototype)?.homes.get(&variable).copied()
    }

    /// Where a call keeps a variable, if that is in scope.
    pub(super) fn home_in_scope(&self, call: &Call, variable: VariableId) -> Option<Home> {
        self.home(call.prototype, variable).filter(|_| self.scope(call).any(|visible| visible == variable))
    }

    /// The innermost variable with this name that a call's source can see. With no call, it is of the top level of
    /// `main`.
    pub(super) fn resolve(&self, call: Option<&Call>, main: &str, name: &str) -> Option<VariableId> {
        let is_named = |&variable: &VariableId| self.variables[variable].name == name;
        match call {
            Some(call) => self.scope(call).find(is_named),
            None => {
                let mut chunks = self.functions.values().filter(|function| self.paths[function.file] == main);
                // A chunk is linked after the functions in it.
                let scopes = chunks.next_back()?.words.iter().map(|word| word.1);
                let last = scopes.filter(|&variable| self.variables[variable].is_top_level).max()?;
                self.scope_from(last).find(is_named)
            }
        }
    }

    /// The closures in the heap that have captured a variable, with where they keep it. Some may be garbage.
    pub(super) fn captors(&self, vm: &Vm, variable: VariableId) -> impl Iterator<Item = (Value, Home)> {
        let (memory, [_, ram]) = (vm.heap.memory(), vm.heap.objects());
        ram.filter_map(move |address| {
            let (header, first) = (memory.header(address), memory.value(address + 1));
            let may_be_closure = header.kind() == Kind::Values && header.length() > 1 && first.is(Tag::Internal);
            let home = may_be_closure.then(|| self.home(Prototype(first.address()), variable))??;
            matches!(home.slot, Capture::Upvalue(_)).then_some((Value::tagged(Tag::Closure, address), home))
        })
    }

    /// The calls in the heap that have declared a variable and are still in its scope.
    pub(super) fn declarers(&self, vm: &Vm, variable: VariableId) -> impl Iterator<Item = (Call, Home)> {
        let (memory, [_, ram]) = (vm.heap.memory(), vm.heap.objects());
        let threads = ram.filter(move |&address| memory.header(address).kind() == Kind::Thread).map(Thread);
        let outermost = threads.filter(move |thread| thread.nesting(memory) == 0);
        outermost.flat_map(|thread| vm.calls(thread, Position::At)).filter_map(move |call| {
            let home = self.home_in_scope(&call, variable)?;
            matches!(home.slot, Capture::Register(_)).then_some((call, home))
        })
    }
}

impl Call {
    pub(super) fn at(thread: Thread, frame: CallFrame, prototype: Prototype) -> Call {
        Call { thread, frame, prototype, pc: frame.pc, depth: frame.depth }
    }

    /// What is in a register or an upvalue, which may be a cell.
    pub(super) fn slot(&self, vm: &Vm, home: Home) -> Value {
        match home.slot {
            Capture::Register(register) => vm.heap.memory().value(self.frame.base + usize::from(register)),
            Capture::Upvalue(_) => upvalue(vm, self.function(vm), home),
        }
    }

    pub(super) fn read(&self, vm: &Vm, home: Home) -> Value {
        contents(vm, home, self.slot(vm, home))
    }
}

pub(super) fn upvalue(vm: &Vm, closure: Value, home: Home) -> Value {
    let (Capture::Register(index) | Capture::Upvalue(index)) = home.slot;
    vm.heap.memory().value(closure.address() + 2 + usize::from(index))
}

/// The value of a variable whose home holds `slot`.
pub(super) fn contents(vm: &Vm, home: Home, slot: Value) -> Value {
    // A parameter is moved into its cell by the function's first instructions.
    if home.is_cell && slot.is(Tag::Internal) { vm.heap.memory().value(slot.address() + 1) } else { slot }
}
