//! Processes, and passing control between coroutines.
//!
//! A *process* is a thread that the host runs. The coroutines that it is in form a chain, each pointing to its
//! resumer. A resumer waits in a native, and gets `true` and the values, or `false` and the error, as its slots.

use super::{Flow, Phase, Root, Step, Vm};
use crate::heap::{Address, Memory, Status};
use crate::library::CLOSE_THREAD;
use crate::limits::MAX_COROUTINE_DEPTH;
use crate::{Error, Result, Thread, Value, prices};

impl Vm {
    /// A process that will call `function` with these arguments.
    pub fn new_process(&mut self, function: Value, arguments: &[Value]) -> Result<Thread> {
        let packed = self.heap.new_values(crate::value::Tag::Internal, arguments)?;
        self.new_process_from(function, packed.address() + 1, arguments.len())
    }

    /// A process that will call the running native's slot at `position` with the slots after it.
    pub fn new_process_from_slots(&mut self, position: usize) -> Result<Thread> {
        let count = self.slot_count().saturating_sub(position);
        self.new_process_from(self.slot(position), self.slot_address(position + 1), count)
    }

    fn new_process_from(&mut self, function: Value, arguments: Address, count: usize) -> Result<Thread> {
        let process = Thread::new(&mut self.heap, function, arguments, count)?;
        process.set_state(self.heap.cells(), Status::Active, 0);
        Ok(process)
    }

    /// The process that is running, or that ran last.
    #[inline]
    pub fn process(&self) -> Thread {
        Thread(self.own_root(Root::Process).address())
    }

    /// One of two values, 0 and 1, that a process carries for the host. They start as nil.
    #[inline]
    pub fn host_value(&self, process: Thread, index: usize) -> Value {
        process.get(self.heap.memory(), Thread::HOST_VALUES + index % 2)
    }

    /// See [`Vm::host_value`].
    #[inline]
    pub fn set_host_value(&mut self, process: Thread, index: usize, value: Value) {
        process.set(self.heap.cells(), Thread::HOST_VALUES + index % 2, value);
    }

    /// The coroutine that a parked process is in, or else the process.
    #[inline]
    pub(crate) fn innermost(&self, process: Thread) -> Thread {
        process.get(self.heap.memory(), Thread::RELATIVE).as_thread().unwrap_or(process)
    }

    /// An active thread, its resumer, and so on out to the process.
    pub(crate) fn resumers(&self, thread: Thread) -> impl Iterator<Item = Thread> {
        let memory = self.heap.memory();
        let resumer = move |thread: &Thread| {
            thread.get(memory, Thread::RELATIVE).as_thread().filter(|_| thread.nesting(memory) > 0)
        };
        std::iter::successors(Some(thread), resumer).take(MAX_COROUTINE_DEPTH + 1)
    }

    #[inline(always)]
    pub(crate) fn wake(&mut self, process: Thread) {
        self.set_own_root(Root::Process, process.into());
        let innermost = self.innermost(process);
        if innermost != process {
            process.set(self.heap.cells(), Thread::RELATIVE, Value::NIL);
        }
        self.switch_to(innermost);
    }

    #[inline(always)]
    pub(crate) fn park_process(&mut self) {
        self.park();
        let process = self.process();
        if self.thread != process {
            process.set(self.heap.cells(), Thread::RELATIVE, self.thread.into());
        }
    }

    /// Writes the running thread's position into it.
    #[inline(always)]
    pub(crate) fn park(&mut self) {
        self.thread.set_frame(self.heap.cells(), &self.frame);
    }

    #[inline(always)]
    pub(super) fn switch_to(&mut self, thread: Thread) {
        self.thread = thread;
        self.frame = thread.frame(self.heap.memory());
    }

    /// Runs a coroutine that is not active, handing it the running native's last `count` slots. The native goes on in
    /// `phase` when it yields or ends.
    pub(crate) fn resume(&mut self, coroutine: Thread, status: Status, count: usize, phase: Phase) -> Result<Step> {
        let nesting = self.thread.nesting(self.heap.memory()) + 1;
        let values = self.frame.top - count;
        self.set_phase(phase);
        self.park();
        coroutine.set(self.heap.cells(), Thread::RELATIVE, self.thread.into());
        coroutine.set_state(self.heap.cells(), status, nesting);
        self.switch_to(coroutine);
        self.push_from(values, count)?;
        self.charge(prices::RESUME);
        Ok(Step::Transferred)
    }

    /// Whether another coroutine may be resumed from the running one.
    #[inline(always)]
    pub(crate) fn check_nesting(&self) -> std::result::Result<(), String> {
        if self.thread.nesting(self.heap.memory()) >= MAX_COROUTINE_DEPTH {
            return Err(format!("C stack overflow (more than {MAX_COROUTINE_DEPTH} nested coroutines)"));
        }
        Ok(())
    }

    /// Leaves the running coroutine in `status`, and gives its resumer `count` values from `first`.
    pub(crate) fn return_to_resumer(&mut self, status: Status, first: Address, count: usize) -> Result<()> {
        let cells = self.heap.cells();
        let resumer = self.thread.get(cells, Thread::RELATIVE).as_thread().ok_or_else(Error::corrupt)?;
        let success = status != Status::Failed;
        // The error of a thread that was already being closed is reported now, and not again by a later close.
        let status = if self.thread.status(cells) == Status::Closing { Status::Dead } else { status };
        let error = if status == Status::Failed { cells.value(first) } else { Value::NIL };
        self.thread.set(cells, Thread::RELATIVE, error);
        self.thread.set_state(cells, status, 0);
        self.park();
        self.switch_to(resumer);
        self.truncate(0);
        self.push(success.into())?;
        self.push_from(first, count)
    }

    /// The running thread's function returns.
    pub(super) fn finish_thread(&mut self, first: Address, count: usize) -> Result<Flow> {
        let cells = self.heap.cells();
        let result = if count > 0 { cells.value(first) } else { Value::NIL };
        let (thread, is_process) = (self.thread, self.thread.nesting(cells) == 0);
        let stack = self.frame.stack;
        (self.frame.base, self.frame.top, self.frame.depth) = (stack, stack, 0);
        if is_process {
            cells.set(stack, result);
            return Ok(Flow::Returned);
        }
        self.return_to_resumer(Status::Dead, first, count)?;
        self.release_stack(thread);
        Ok(Flow::Go)
    }

    /// Stops a thread that will never run again from keeping values alive.
    fn release_stack(&mut self, thread: Thread) {
        let cells = self.heap.cells();
        let mut frame = thread.frame(cells);
        (frame.base, frame.top, frame.depth) = (frame.stack, frame.stack, 0);
        cells.set(frame.stack, Value::NIL);
        thread.set_frame(cells, &frame);
    }

    /// Ends `innermost` and its resumers. If any has variables to close, returns the outermost, set up to close them
    /// all and then end, with `error` if there is one.
    pub(crate) fn abandon(&mut self, innermost: Thread, error: Option<Value>) -> Result<Option<Thread>> {
        let threads: Vec<Thread> = self.resumers(innermost).collect();
        let mut variables = Vec::new();
        for &thread in &threads {
            while let Some(variable) = self.take_to_close(thread, 0) {
                variables.push(variable);
                self.check_size(variables.len())?;
            }
            thread.set_state(self.heap.cells(), Status::Dead, 0);
            thread.set(self.heap.cells(), Thread::RELATIVE, Value::NIL);
            self.release_stack(thread);
        }
        let Some(&outermost) = threads.last().filter(|_| !variables.is_empty()) else { return Ok(None) };
        for &variable in variables.iter().rev() {
            self.add_to_close(outermost, variable, 0)?;
        }
        let arguments = self.heap.new_values(crate::value::Tag::Internal, error.as_slice())?;
        outermost.restart(&mut self.heap, CLOSE_THREAD, arguments.address() + 1, error.iter().len())?;
        Ok(Some(outermost))
    }

    /// Ends the running process from a host function. It closes its variables, and then returns nil.
    pub fn exit_process(&mut self) -> Result<Step> {
        let process = self.process();
        if self.abandon(self.thread, None)?.is_none() {
            process.restart(&mut self.heap, CLOSE_THREAD, 0, 0)?;
        }
        process.set_state(self.heap.cells(), Status::Closing, 0);
        self.switch_to(process);
        Ok(Step::Transferred)
    }

    /// Ends another process from a host function, which goes on in `phase` once the process has closed its variables.
    /// It should then call [`Vm::finish_kill`].
    pub fn kill_then(&mut self, phase: Phase, process: Thread) -> Result<Step> {
        self.check_nesting().map_err(Error::new)?;
        match self.abandon(self.innermost(process), None)? {
            Some(closer) => self.resume(closer, Status::Closing, 0, phase),
            None => {
                self.give(&[Value::TRUE])?;
                Ok(self.pause_then(phase))
            }
        }
    }

    /// Raises the error, if closing the killed process's variables gave one.
    pub fn finish_kill(&mut self) -> Result<()> {
        if self.slot(1).is_truthy() { Ok(()) } else { Err(Error::value(self.slot(2))) }
    }
}
