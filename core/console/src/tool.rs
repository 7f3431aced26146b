//! The console as a tool drives it, with a [`Hook`] in the way of its natives.

use everett_cart::Cart;
use everett_lua::{Error, Outcome, Random};
use everett_video::Frame;

use crate::console::Console;
use crate::host::{Hook, Hooked, ReadOnly};
use crate::machine::Turn;
use crate::shared::input::Input;
use crate::shared::limits::{MAX_TICKS_PER_FRAME, STEPS_PER_TICK};
use crate::shared::roots::Root;
use crate::shared::status::Status;

/// A console that mixes no sound, that prepares no picture unless it is asked for one, and that can run a bot between frames.
pub struct ToolConsole(Console);

impl ToolConsole {
    /// See [`Console::new`].
    pub fn new(cart: &Cart) -> Result<ToolConsole, everett_cart::Error> {
        let mut console = Console::new(cart)?;
        console.mute(true);
        Ok(ToolConsole(console))
    }

    /// Goes back to power-on, with blank save RAM.
    pub fn restart(&mut self) {
        self.0.save_ram_mut().fill(0);
        self.0.machine.reset();
        self.take_printed();
    }

    /// Finishes a frame, however many ticks it takes, unless the cart fails.
    pub fn play_frame(&mut self, input: Input, hook: &mut dyn Hook) -> &Status {
        let machine = &mut self.0.machine;
        let turn: Turn = &mut |host, vm, process| vm.run(process, &mut Hooked { host, hook: &mut *hook });
        while !machine.tick(input, Some(&mut *turn)) && !matches!(machine.status, Status::Failed(_)) {}
        &machine.status
    }

    /// Runs the process that `internal.start_bot` has made until it blocks, with `random` behind its `math.random`. It
    /// may call only the natives that `hook` answers and those that are declared read-only.
    ///
    /// Says whether there is such a process still. An error is its report, and stops the cart too.
    pub fn run_bot(&mut self, hook: &mut dyn Hook, random: &mut Random) -> Result<bool, String> {
        let machine = &mut self.0.machine;
        let vm = &mut machine.vm;
        let Some(process) = Root::Bot.get(vm).as_thread() else { return Ok(false) };
        vm.set_steps(i64::from(STEPS_PER_TICK) * i64::from(MAX_TICKS_PER_FRAME));
        std::mem::swap(vm.random(), random);
        let outcome = vm.run(process, &mut ReadOnly(Hooked { host: &mut machine.host, hook }));
        std::mem::swap(vm.random(), random);
        let fault = match outcome {
            Outcome::Blocked => return Ok(true),
            Outcome::Returned(_) => {
                Root::Bot.take(vm);
                return Ok(false);
            }
            Outcome::OutOfSteps => {
                let message = "the bot's turn does not end; is there a loop with no os.write or os.wait in it?";
                vm.fault(vm.process(), Error::fatal(message))
            }
            Outcome::Failed(fault) => *fault,
        };
        let status = Status::from_fault(&fault, &machine.host.devices.rom);
        machine.fail(status.clone());
        Err(if let Status::Failed(report) = status { report } else { fault.message })
    }

    /// How many worlds are running or suspended.
    pub fn world_depth(&self) -> u32 {
        self.0.machine.host.devices.world.depth
    }

    /// See [`Console::frame`].
    pub fn frame(&mut self) -> Frame<'_> {
        self.0.compose();
        self.0.frame()
    }

    /// Takes what the cart and its bot have printed.
    pub fn take_printed(&mut self) -> Vec<u8> {
        self.0.machine.vm.take_output()
    }
}
