//! Raising errors, and the variables that have to be closed on the way out.

use super::{Event, Phase, Step, Vm};
use crate::error::Raised;
use crate::heap::{CallFrame, Memory, Resume, Status};
use crate::library::{CLOSE_THREAD, PCALL, XPCALL};
use crate::limits::MAX_HANDLER_DEPTH;
use crate::value::Tag;
use crate::{Error, Fault, Result, Thread, Value, prices};

/// The phase of a protected native that has caught an error. Its slot 1 is as it was, and slot 2 is the error.
pub(crate) const RECOVERING: Phase = 100;

pub(super) const ERROR_IN_HANDLER: &str = "error in error handling";

/// A stack this deep is the likely cause when the RAM runs out.
const SUSPICIOUS_DEPTH: usize = 1_000;

impl Vm {
    /// Passes control to whatever catches the error.
    #[cold]
    pub(super) fn throw(&mut self, error: Error) -> std::result::Result<(), Box<Fault>> {
        self.deliver(error).map_err(|uncaught| {
            self.park_process();
            Box::new(self.fault(self.process(), uncaught))
        })
    }

    /// The fault of an error that ends a process which is not running: one that the host raises, or meets between runs.
    #[cold]
    pub fn fault(&self, process: Thread, error: Error) -> Fault {
        let innermost = self.innermost(process);
        let place = self.resumers(innermost).find_map(|thread| self.innermost_place(thread));
        // The RAM may run out just when the process to blame has yet to start.
        let place = place.or_else(|| self.origin(process).filter(|origin| origin.line > 0));
        let at = place.as_ref().map(|place| format!("{}:{}: ", place.file, place.line)).unwrap_or_default();
        let message = match *error.0 {
            Raised::Library(message) | Raised::Operation(message) => at + &String::from_utf8_lossy(&message),
            Raised::Fatal(message) => at + &message,
            Raised::OutOfMemory => {
                let ram = format!("the {} MiB of Lua RAM (the `ram` setting in cart.toml)", self.ram() >> 20);
                match innermost.frame(self.heap.memory()).depth {
                    depth @ SUSPICIOUS_DEPTH.. => format!("{at}stack overflow: {depth} nested calls have filled {ram}"),
                    _ => format!("{at}out of memory: live data no longer fits {ram}"),
                }
            }
            Raised::Value(value) | Raised::Handled(value) => match self.number(value) {
                None if value.is_string() => self.text(value).into_owned(),
                None => format!("{at}(error object is a {} value)", value.type_of().name()),
                Some(number) => {
                    let mut text = at.into_bytes();
                    number.write(&mut text);
                    String::from_utf8_lossy(&text).into_owned()
                }
            },
        };
        let frames = self.resumers(innermost).flat_map(|thread| self.visible_frames(thread.frame(self.heap.memory())));
        Fault { message, place, traceback: self.traceback(frames) }
    }

    /// Gives back an error that nothing catches.
    fn deliver(&mut self, error: Error) -> Result<()> {
        let (mut value, mut handled) = match *error.0 {
            Raised::Fatal(_) | Raised::OutOfMemory => return Err(error),
            Raised::Library(message) => (self.blame(self.position(0).or_else(|| self.position(1)), &message)?, false),
            Raised::Operation(message) => {
                (self.blame(self.position(0).or_else(|| self.call_of_built_in()), &message)?, false)
            }
            Raised::Value(value) => (value, false),
            Raised::Handled(value) => (value, true),
        };
        let (catcher, running_handlers) = self.find_catcher();
        self.charge(prices::ERROR + prices::FRAME * (self.frame.depth - catcher.map_or(0, |frame| frame.depth)));

        let memory = self.heap.memory();
        let is_process = self.thread.nesting(memory) == 0;
        let handler = match catcher {
            Some(frame) if frame.function(memory) == XPCALL => Some(memory.value(frame.base + 2)),
            // The host can show only text.
            None if is_process && !value.is_string() => self.metamethod(value, Event::ToString),
            _ => None,
        };
        if let Some(handler) = handler.filter(|_| !handled) {
            let slot = self.frame.live_end(memory);
            handled = running_handlers < MAX_HANDLER_DEPTH
                && self.enter_with(slot, Resume::Unwinding, 1, handler, &[value]).is_ok();
            if handled {
                return Ok(());
            }
            value = self.string(ERROR_IN_HANDLER)?;
        }

        match catcher {
            Some(frame) => {
                self.frame =
                    CallFrame { base: frame.base + self.frame.stack - frame.stack, depth: frame.depth, ..self.frame };
                self.frame.top = self.slot_address(2);
                self.set_phase(RECOVERING);
                self.push(value)
            }
            None if is_process => Err(Error::value(value)),
            None => {
                let boxed = self.heap.new_values(Tag::Internal, &[value])?;
                self.return_to_resumer(Status::Failed, boxed.address() + 1, 1)
            }
        }
    }

    /// A message with a position in front.
    pub(crate) fn blame(&mut self, position: Option<String>, message: &[u8]) -> Result<Value> {
        self.string([position.unwrap_or_default().as_bytes(), message].concat())
    }

    /// The innermost protected call, and how many message handlers are running above it.
    fn find_catcher(&self) -> (Option<CallFrame>, usize) {
        let memory = self.heap.memory();
        let mut handlers = 0;
        let catcher = self.frame.and_callers(memory).find(|frame| {
            // In phase 0 these natives are still checking their own arguments.
            let catches = frame.pc != 0 && [PCALL, XPCALL, CLOSE_THREAD].contains(&frame.function(memory));
            handlers += usize::from(!catches && frame.link(memory).resume() == Resume::Unwinding);
            catches
        });
        (catcher, handlers)
    }

    /// Notes a variable to close. `slot` counts from the start of the thread's stack.
    pub(crate) fn add_to_close(&mut self, thread: Thread, variable: Value, slot: usize) -> Result<()> {
        let next = thread.get(self.heap.memory(), Thread::TO_CLOSE);
        let entry = self.heap.new_values(Tag::Internal, &[variable, Value::count(slot), next])?;
        thread.set(self.heap.cells(), Thread::TO_CLOSE, entry);
        Ok(())
    }

    /// Takes the innermost variable to close, if it is at `slot` or above.
    pub(crate) fn take_to_close(&mut self, thread: Thread, slot: usize) -> Option<Value> {
        let cells = self.heap.cells();
        let entry = thread.next_to_close(cells, slot)?;
        thread.set(cells, Thread::TO_CLOSE, cells.value(entry + 3));
        Some(cells.value(entry + 1))
    }

    /// For a protected native: closes the next variable of the calls that it has abandoned, if any is left, and comes
    /// back in the same phase. An error in `__close` comes back too, as the new error.
    pub(crate) fn close_abandoned(&mut self, error: Value) -> Result<Option<Step>> {
        let Some(variable) = self.take_to_close(self.thread, self.frame.base - self.frame.stack) else {
            return Ok(None);
        };
        let close = self.metamethod(variable, Event::Close).unwrap_or(Value::NIL);
        self.enter_with(self.frame.top, Resume::Native, 0, close, &[variable, error])?;
        Ok(Some(Step::Transferred))
    }
}
