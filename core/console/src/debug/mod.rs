//! The console as a debugger drives it: ticks that it is told about instruction by instruction, and a view of it all.
//!
//! A console that has been halted in a frame cannot go on. The debugger loads the frame's start and plays it again, so
//! nothing that it does at a stop can reach the play.

mod draws;
mod evaluation;
mod view;

use std::ops::ControlFlow;

use everett_lua::debug::Trap;
use everett_lua::{Fault, Outcome, Vm};

pub use self::draws::Draw;
pub use self::view::{ProcessId, View};
use crate::console::Console;
use crate::host::Host;
use crate::shared::input::Input;
use crate::shared::status::Status;

/// Why a traced tick calls its tracer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A process is about to run.
    TurnBegins,
    /// The trap has fired.
    Instruction,
    /// The process has blocked or ended, or the tick has run out of steps.
    TurnEnds,
}

/// A machine between two instructions.
pub struct Paused<'a> {
    vm: &'a Vm,
    host: &'a mut Host,
}

impl Paused<'_> {
    /// What there is to see.
    pub fn view(&self) -> View<'_> {
        View { vm: self.vm, devices: &self.host.devices }
    }
}

/// Is told of each [`Event`], may change the trap, and halts the console by breaking.
pub type Tracer<'a> = &'a mut dyn FnMut(Event, &mut Paused, &mut Trap) -> ControlFlow<()>;

impl Console {
    /// From now on an error leaves the heap to be looked at. No state can be saved after such an error.
    pub fn keep_failed_heap(&mut self) {
        self.machine.keeps_failed_heap = true;
    }

    /// [`Console::tick`], with the same outcome unless the tracer halts it.
    pub fn tick_traced(&mut self, input: Input, trap: &mut Trap, tracer: Tracer) -> bool {
        self.keep_failed_heap();
        let halt =
            || Outcome::Failed(Box::new(Fault { message: String::new(), place: None, traceback: String::new() }));
        self.tick_with(
            input,
            Some(&mut |host, vm, process| {
                vm.select(process);
                let mut event = Event::TurnBegins;
                while tracer(event, &mut Paused { vm, host }, trap).is_continue() {
                    match vm.run_trapped(vm.process(), host, trap) {
                        None => event = Event::Instruction,
                        Some(failed @ Outcome::Failed(_)) => return failed,
                        Some(outcome) if tracer(Event::TurnEnds, &mut Paused { vm, host }, trap).is_continue() => {
                            return outcome;
                        }
                        Some(_) => break,
                    }
                }
                halt()
            }),
        )
    }

    /// Whether a tracer has halted it. That is a failure with no report, until a state is loaded.
    pub fn is_halted(&self) -> bool {
        matches!(self.status(), Status::Failed(report) if report.is_empty())
    }

    /// Whether a frame has begun and not finished.
    pub fn is_in_frame(&self) -> bool {
        self.machine.host.devices.registers.in_frame.get()
    }

    /// What there is to see.
    pub fn view(&self) -> View<'_> {
        View { vm: &self.machine.vm, devices: &self.machine.host.devices }
    }

    /// The machine, for evaluating in.
    pub fn paused(&mut self) -> Paused<'_> {
        Paused { vm: &self.machine.vm, host: &mut self.machine.host }
    }
}
