//! Bots: Lua that looks at a level and holds pad 1, the keyboard and the mouse.
//!
//! A bot is a process of no world. It runs between frames, with a random generator of its own and a host that lets it
//! only look, so the level cannot tell it from a player.

use everett_console::{AXES, AXIS_MAX, BUTTONS, Call, Hook, Input, Key, Keys, MOUSE_BUTTONS, Text, ToolConsole};
use everett_lua::compile::strip_preamble;
use everett_lua::{Cursor, Error, Number, Random, Result, Step, Value, Vm};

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
    pub fn next_input(&mut self, console: &mut ToolConsole) -> std::result::Result<Input, String> {
        self.controls.input = self.controls.input.held();
        if self.controls.sleep > 0 {
            self.controls.sleep -= 1;
        } else if !console.run_bot(&mut self.controls, &mut self.random)? {
            self.controls.input = Input::default();
        }
        Ok(self.controls.input)
    }
}

/// What `os.write` and `os.wait` act on when a bot calls them.
#[derive(Default)]
struct Controls {
    input: Input,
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
        for position in (2..vm.slot_count() + 2).step_by(2) {
            let input = &mut self.input;
            let read = match vm.bytes(vm.slot(position - 1)) {
                b"controller" => {
                    (input.pads[0], input.sticks[0]) = Default::default();
                    pad_field
                }
                b"keyboard" => {
                    input.keys = Keys::default();
                    keyboard_field
                }
                b"mouse" => {
                    input.mouse.buttons = 0;
                    mouse_field
                }
                _ => return Err(Error::new("a bot may only look and write \"controller\", not write other keys")),
            };
            let (table, mut cursor) = (vm.table_argument(position)?, Cursor::default());
            while let Some((key, value)) = vm.next(table, &mut cursor) {
                let field = Field { vm, name: &vm.text(key), value };
                read(&field, input).map_err(|problem| vm.argument_error(position, problem))?;
            }
        }
        Ok(Step::Block)
    }

    fn wait(&mut self, vm: &mut Vm) -> Result<Step> {
        let frames = vm.integer_argument(1)?.max(0) as u64;
        self.sleep = frames.saturating_sub(1);
        Ok(if frames == 0 { Step::Nothing } else { Step::Block })
    }
}

/// A field of a table that is like one of the devices'.
struct Field<'a> {
    vm: &'a Vm,
    name: &'a str,
    value: Value,
}

type Checked<T = ()> = std::result::Result<T, String>;

impl Field<'_> {
    fn number(&self) -> Checked<f64> {
        self.vm.number(self.value).map(Number::to_float).ok_or_else(|| format!("{} must be a number", self.name))
    }

    /// Its bit, which is 0 unless it is held, if it is one of these buttons.
    fn button(&self, buttons: &[&str]) -> Option<u16> {
        bit(buttons, self.name).map(|bit| bit * u16::from(self.value.is_truthy()))
    }
}

fn bit(buttons: &[&str], name: &str) -> Option<u16> {
    buttons.iter().position(|&button| button == name).map(|position| 1 << position)
}

fn pad_field(field: &Field, input: &mut Input) -> Checked {
    let direction = |less, more| {
        let number = field.number()?;
        Checked::Ok(bit(&BUTTONS, if number < 0.0 { less } else { more }).filter(|_| number.abs() > 0.0).unwrap_or(0))
    };
    match (field.name, field.button(&BUTTONS), AXES.iter().position(|&axis| axis == field.name)) {
        (_, Some(bit), _) => input.pads[0] |= bit,
        (_, _, Some(axis)) => {
            input.sticks[0][axis] = (field.number()?.clamp(-1.0, 1.0) * f64::from(AXIS_MAX)).round() as i8;
        }
        ("dx", ..) => input.pads[0] |= direction("left", "right")?,
        ("dy", ..) => input.pads[0] |= direction("up", "down")?,
        (name, ..) => {
            return Err(format!("a pad has {}, {}, dx and dy, but no '{name}'", AXES.join(", "), BUTTONS.join(", ")));
        }
    }
    Ok(())
}

fn keyboard_field(field: &Field, input: &mut Input) -> Checked {
    if field.name != "text" {
        return Key::parse(field.name).map(|key| input.keys.set(key, field.value.is_truthy()));
    }
    input.text = Text::default();
    match field.value.is_string() && input.text.push(&field.vm.text(field.value)).is_empty() {
        true => Ok(()),
        false => Err(format!("text must be a string of at most {} bytes", everett_console::FRAME_TEXT_BYTES)),
    }
}

fn mouse_field(field: &Field, input: &mut Input) -> Checked {
    match (field.name, field.button(&MOUSE_BUTTONS)) {
        (_, Some(bit)) => input.mouse.buttons |= bit as u8,
        ("x", _) => input.mouse.x = field.number()?.floor() as i16,
        ("y", _) => input.mouse.y = field.number()?.floor() as i16,
        ("wheel", _) => input.wheel = field.number()? as i8,
        (name, _) => {
            return Err(format!("the mouse has {}, x, y and wheel, but no '{name}'", MOUSE_BUTTONS.join(", ")));
        }
    }
    Ok(())
}
