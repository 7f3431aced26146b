//! Bots: Lua that looks at a level and holds pad 1.
//!
//! A bot is a process of no world. It runs between frames, with a random generator of its own and a host that lets it
//! only look, so the level cannot tell it from a player.

use everett_console::{BUTTONS, Call, Hook, ToolConsole};
use everett_lua::compile::strip_preamble;
use everett_lua::{Cursor, Error, Number, Random, Result, Step, Vm};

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
pub(crate) struct BotPlayer {
    controls: Controls,
    random: Random,
}

impl Default for BotPlayer {
    fn default() -> BotPlayer {
        BotPlayer { controls: Controls::default(), random: Random::seeded(0, 0) }
    }
}

impl BotPlayer {
    /// Gives the bot, if it has started and not returned, its turn. An error is the report of the bot's.
    pub fn next_pad(&mut self, console: &mut ToolConsole) -> std::result::Result<u16, String> {
        if self.controls.sleep > 0 {
            self.controls.sleep -= 1;
        } else if !console.run_bot(&mut self.controls, &mut self.random)? {
            self.controls.pad = 0;
        }
        Ok(self.controls.pad)
    }
}

/// What `os.write` and `os.wait` act on when a bot calls them.
#[derive(Default)]
struct Controls {
    pad: u16,
    /// The turns that it will sit out.
    sleep: u64,
}

impl Hook for Controls {
    fn intercept(&mut self, call: Call, vm: &mut Vm) -> Option<Result<Step>> {
        match call.native {
            "os.write" => Some(self.write(vm)),
            "os.wait" => Some(self.wait(vm)),
            _ => None,
        }
    }
}

impl Controls {
    fn write(&mut self, vm: &mut Vm) -> Result<Step> {
        match vm.slot_count() {
            0 => {}
            2 if vm.bytes(vm.slot(1)) == b"controller" => self.pad = pad(vm)?,
            _ => return Err(Error::new("a bot may only look and write \"controller\", not write other keys")),
        }
        Ok(Step::Block)
    }

    fn wait(&mut self, vm: &mut Vm) -> Result<Step> {
        let frames = vm.integer_argument(1)?.max(0) as u64;
        self.sleep = frames.saturating_sub(1);
        Ok(if frames == 0 { Step::Nothing } else { Step::Block })
    }
}

/// A button's bit in a pad.
fn bit(name: &str) -> Option<u16> {
    BUTTONS.iter().position(|&button| button == name).map(|position| 1 << position)
}

/// The buttons in the second argument, a table like a pad.
fn pad(vm: &mut Vm) -> Result<u16> {
    let (table, mut cursor, mut held) = (vm.table_argument(2)?, Cursor::default(), 0);
    while let Some((key, value)) = vm.next(table, &mut cursor) {
        let name = vm.text(key);
        let axis = |less, more| match vm.number(value).map(Number::to_float) {
            Some(direction) => {
                Ok(bit(if direction < 0.0 { less } else { more }).filter(|_| direction.abs() > 0.0).unwrap_or(0))
            }
            None => Err(vm.argument_error(2, format_args!("{name} must be a number"))),
        };
        held |= match (&*name, bit(&name)) {
            (_, Some(bit)) => bit * u16::from(value.is_truthy()),
            ("dx", _) => axis("left", "right")?,
            ("dy", _) => axis("up", "down")?,
            _ => {
                let fields = BUTTONS.join(", ");
                return Err(vm.argument_error(2, format_args!("a pad has {fields}, dx and dy, but no '{name}'")));
            }
        };
    }
    Ok(held)
}
