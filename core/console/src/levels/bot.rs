//! Bots: Lua that looks at a level and holds pad 1.
//!
//! A bot is a process of no world. It runs between frames, with a random generator of its own and a host that lets it
//! only look, so the level cannot tell it from a player.

use everett_lua::compile::strip_preamble;
use everett_lua::{Cursor, Error, Host, Number, Outcome, Random, Result, Step, Vm};

use crate::hardware::{Hardware, Root};
use crate::input::{BUTTONS, button};
use crate::limits::{MAX_TICKS_PER_FRAME, STEPS_PER_TICK};
use crate::machine::Machine;
use crate::{Status, api, enumerator};

/// The functions of the API that change nothing.
const LOOKS: &[&str] = &[
    "os.read",
    "os.read1",
    "os.frame",
    "os.clock",
    "os.time",
    "gfx.sprite",
    "gfx.size",
    "save.read",
    "mem.peek",
    "gfx.measure",
    "gfx.animate",
    "gfx.frames",
    "gfx.duration",
    "gfx.palette",
    "gfx.palette_of",
    "gfx.color",
    "gfx.pixel",
    "gfx.invader",
    "gfx.project",
    "gfx.unproject",
    "map.info",
    "map.get",
    "map.tile",
    "map.value",
    "map.objects",
    "snd.playing",
    "snd.duration",
];

/// The natives that do change something.
const ACTS: &[&str] = &["run_level", "set_caption", "write_deck"];

/// A bot's source. `docs/levels.md` says how to write one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    pub(super) name: String,
    pub(super) source: Vec<u8>,
}

impl Bot {
    /// `name` is what messages call the file.
    pub fn new(name: &str, source: impl AsRef<[u8]>) -> Bot {
        Bot { name: name.into(), source: strip_preamble(source.as_ref()).to_vec() }
    }
}

/// What a running bot has outside the Lua heap.
pub(super) struct Hand {
    pad: u16,
    /// The turns that it will sit out.
    sleep: u64,
    random: Random,
}

impl Default for Hand {
    fn default() -> Hand {
        Hand { pad: 0, sleep: 0, random: Random::seeded(0, 0) }
    }
}

impl Hand {
    /// Gives the bot, if it has started and not returned, its turn. An error is the report of the bot's.
    pub fn next_pad(&mut self, machine: &mut Machine) -> std::result::Result<u16, String> {
        let Machine { vm, hardware, .. } = machine;
        let Some(process) = Root::Bot.get(vm).as_thread() else { return Ok(self.pad) };
        if self.sleep > 0 {
            self.sleep -= 1;
            return Ok(self.pad);
        }
        vm.set_steps(i64::from(STEPS_PER_TICK) * i64::from(MAX_TICKS_PER_FRAME));
        std::mem::swap(vm.random(), &mut self.random);
        let outcome = vm.run(process, &mut Turn { hand: self, hardware });
        std::mem::swap(vm.random(), &mut self.random);
        let fault = match outcome {
            Outcome::Blocked => return Ok(self.pad),
            Outcome::Returned(_) => {
                Root::Bot.take(vm);
                self.pad = 0;
                return Ok(self.pad);
            }
            Outcome::OutOfSteps => {
                let message = "the bot's turn does not end; is there a loop with no os.write or os.wait in it?";
                vm.fault(vm.process(), Error::fatal(message))
            }
            Outcome::Failed(fault) => *fault,
        };
        let status = Status::from_fault(&fault, &hardware.rom);
        machine.fail(status.clone());
        Err(if let Status::Failed(report) = status { report } else { fault.message })
    }
}

/// The console as a bot has it.
struct Turn<'a> {
    hand: &'a mut Hand,
    hardware: &'a mut Hardware,
}

impl Host for Turn<'_> {
    fn call(&mut self, vm: &mut Vm, function: usize) -> Result<Step> {
        let refuse = |name| Err(Error::new(format!("a bot may only look and write \"controller\", not {name}")));
        let Some(&(name, _)) = api::FUNCTIONS.get(function) else {
            return match enumerator::NATIVES.get(function - api::FUNCTIONS.len()) {
                Some((name, _)) if ACTS.contains(name) => refuse("play or record a level".into()),
                _ => self.hardware.call(vm, function),
            };
        };
        match name {
            "os.write" if vm.slot_count() == 0 => Ok(Step::Block),
            "os.write" if vm.slot_count() == 2 && vm.slot(1) == self.hardware.names.controller => {
                self.hand.pad = pad(vm)?;
                Ok(Step::Block)
            }
            "os.write" => refuse("write other keys".into()),
            "os.wait" => {
                let frames = vm.integer_argument(1)?.max(0) as u64;
                self.hand.sleep = frames.saturating_sub(1);
                Ok(if frames == 0 { Step::Nothing } else { Step::Block })
            }
            "os.near" => api::near_for_bot(self.hardware, vm),
            _ if LOOKS.contains(&name) => self.hardware.call(vm, function),
            _ => refuse(format!("call {name}")),
        }
    }
}

/// The buttons in the second argument, a table like a pad.
fn pad(vm: &mut Vm) -> Result<u16> {
    let (table, mut cursor, mut held) = (vm.table_argument(2)?, Cursor::default(), 0);
    while let Some((key, value)) = vm.next(table, &mut cursor) {
        let name = vm.text(key);
        let axis = |less, more| match vm.number(value).map(Number::to_float) {
            Some(direction) => Ok(less * u16::from(direction < 0.0) + more * u16::from(direction > 0.0)),
            None => Err(vm.argument_error(2, format_args!("{name} must be a number"))),
        };
        held |= match (&*name, BUTTONS.iter().position(|&button| button == name)) {
            (_, Some(bit)) => u16::from(value.is_truthy()) << bit,
            ("dx", _) => axis(button::LEFT, button::RIGHT)?,
            ("dy", _) => axis(button::UP, button::DOWN)?,
            _ => {
                let fields = BUTTONS.join(", ");
                return Err(vm.argument_error(2, format_args!("a pad has {fields}, dx and dy, but no '{name}'")));
            }
        };
    }
    Ok(held)
}
