//! The VM: a heap, the thread that is running, and the loop that drives it.
//!
//! Nothing about a Lua computation is kept on Rust's stack between two turns of [`Vm::execute`]. A call of any kind,
//! from Lua, from a native or for a metamethod, pushes a frame on the thread's own stack and comes back to that loop.
//! So a process can stop at any turn, and a copy of the heap is all of it.

mod arguments;
mod builder;
mod calls;
mod data;
mod inspect;
mod loops;
mod metamethods;
mod native;
mod quick;
mod state;
mod threads;
mod traceback;
mod unwind;

use std::collections::BTreeMap;

pub use builder::{Builder, FileReader, LoadError, required_paths};
pub use inspect::Whereabouts;
pub(crate) use metamethods::{Event, Found};
pub(crate) use native::{FORWARD, Native};
pub use native::{Host, Phase, Step};
pub use quick::{Quick, QuickArguments, QuickHeap, QuickRoots};
pub use state::BadState;
pub(crate) use traceback::short_source;
pub(crate) use unwind::RECOVERING;

use crate::debug::{NoTraps, Traps};
use crate::heap::{CallFrame, Heap, Joined, Key, Link, Memory, Prototype, ROOTS, Status};
use crate::value::Tag;
use crate::{Fault, Result, Thread, Value};

/// The roots that a host may use.
pub const HOST_ROOTS: usize = ROOTS - Root::Host as usize;

/// A value from which the collector starts.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    Globals,
    /// What the parts of the library that are written in Lua share with those in Rust.
    Internal,
    StringMetatable,
    /// The serial numbers that `tostring` has given out, by object.
    Serials,
    /// The process that runs, or ran last.
    Process,
    /// The running thread, during a collection.
    Thread,
    Host,
}

/// Why [`Vm::run`] stopped.
#[derive(Debug)]
pub enum Outcome {
    /// A host function blocked the process.
    Blocked,
    /// The steps ran out. Running the process again goes on from the same place.
    OutOfSteps,
    /// The process ended, with this first result or nil.
    Returned(Value),
    /// Nothing caught an error.
    Failed(Box<Fault>),
}

/// What the VM does after a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Go,
    Blocked,
    OutOfSteps,
    /// The process's function has returned, and its first result is in the first slot of the stack.
    Returned,
}

/// A Lua state. [`Builder`] makes one.
pub struct Vm {
    pub(crate) heap: Heap,
    /// The running thread. Its position is in `frame`, and reaches its own words only when it is parked.
    pub(crate) thread: Thread,
    pub(crate) frame: CallFrame,
    pub(crate) extras: state::Extras,
    /// What `print` has written since the host last took it.
    pub(crate) output: Vec<u8>,
    /// Where a string is put together before it is interned; kept for its capacity.
    pub(crate) scratch: Vec<u8>,

    // These are fixed when the VM is built.
    pub(crate) program_hash: u64,
    pub(crate) natives: Vec<Native>,
    /// Of the natives, and then of the host's functions.
    pub(crate) native_names: Vec<String>,
    pub(crate) events: [Key; Event::NAMES.len()],
    pub(crate) type_names: [Value; 7],
    pub(crate) files: BTreeMap<String, Prototype>,
    pub(crate) file_reader: Option<FileReader>,

    // These are caches, which change no outcome.
    pub(crate) joined: Box<Joined>,
    pub(crate) hints: crate::interpreter::Hints,
    #[cfg(threaded)]
    pub(crate) specialized: crate::interpreter::SpecializedCode,
}

impl Vm {
    /// Runs a process until it blocks, ends, fails or has used up the steps.
    #[inline(always)]
    pub fn run(&mut self, process: Thread, host: &mut dyn Host) -> Outcome {
        self.run_with(process, host, &mut NoTraps)
    }

    #[inline(always)]
    pub(crate) fn run_with(&mut self, process: Thread, host: &mut dyn Host, traps: &mut impl Traps) -> Outcome {
        self.wake(process);
        let flow = loop {
            match self.execute(host, traps) {
                Ok(flow) => break flow,
                Err(error) => {
                    if let Err(fault) = self.throw(error) {
                        return Outcome::Failed(fault);
                    }
                }
            }
        };
        self.park_process();
        match flow {
            Flow::Blocked => Outcome::Blocked,
            Flow::Go | Flow::OutOfSteps => Outcome::OutOfSteps,
            Flow::Returned => {
                self.thread.set_state(self.heap.cells(), Status::Dead, 0);
                Outcome::Returned(self.heap.memory().value(self.frame.stack))
            }
        }
    }

    #[inline(always)]
    fn execute(&mut self, host: &mut dyn Host, traps: &mut impl Traps) -> Result<Flow> {
        loop {
            // A run that nothing trapped would have made neither check here.
            if self.heap.wants_collection() && !traps.has_fired() {
                self.collect_while_running()?;
            }
            if self.heap.steps <= 0 && !traps.has_fired() {
                return Ok(Flow::OutOfSteps);
            }
            let flow = if self.frame.depth == 0 {
                self.enter(self.frame.base, Link::BOTTOM)?;
                Flow::Go
            } else if self.frame.function(self.heap.memory()).is(Tag::Closure) {
                traps.interpret(self, host)?
            } else {
                let step = self.continue_native(host)?;
                self.finish_native(step)?
            };
            if flow != Flow::Go {
                return Ok(flow);
            }
        }
    }

    #[cold]
    fn collect_while_running(&mut self) -> Result<()> {
        self.park();
        self.set_own_root(Root::Thread, self.thread.into());
        let collected = self.collect();
        self.switch_to(Thread(self.own_root(Root::Thread).address()));
        self.set_own_root(Root::Thread, Value::NIL);
        collected.map(|price| self.charge(price))
    }

    fn collect(&mut self) -> Result<usize> {
        self.forget_addresses();
        self.heap.collect(self.events[Event::Mode as usize])
    }

    /// Call this whenever objects move, or the RAM is replaced.
    pub(crate) fn forget_addresses(&mut self) {
        #[cfg(threaded)]
        self.specialized.forget_ram();
    }

    /// The steps that are left. An operation that cannot stop halfway may leave fewer than none.
    #[inline]
    pub fn steps(&self) -> i64 {
        self.heap.steps
    }

    /// Sets the steps that are left. A step is about one word of bytecode, or a nanosecond of a desktop processor.
    #[inline]
    pub fn set_steps(&mut self, steps: i64) {
        self.heap.steps = steps;
    }

    /// Pays for work done outside the interpreter.
    #[inline]
    pub fn charge(&mut self, steps: usize) {
        self.heap.charge(steps);
    }

    /// Takes what `print` has written. It is not part of the state.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// One of the [`HOST_ROOTS`] values that the VM keeps alive and saves for its host. They start as nil.
    #[inline]
    pub fn root(&self, index: usize) -> Value {
        Value(self.heap.header.roots[Root::Host as usize + index])
    }

    /// See [`Vm::root`].
    #[inline]
    pub fn set_root(&mut self, index: usize, value: Value) {
        self.heap.header.roots[Root::Host as usize + index] = value.0;
    }

    #[inline(always)]
    pub(crate) fn own_root(&self, root: Root) -> Value {
        Value(self.heap.header.roots[root as usize])
    }

    #[inline(always)]
    pub(crate) fn set_own_root(&mut self, root: Root, value: Value) {
        self.heap.header.roots[root as usize] = value.0;
    }
}
