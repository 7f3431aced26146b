//! Turns what keys, pointers and gamepads do between two ticks into the console's input.

mod bindings;
mod gamepads;
mod keys;
mod legend;
mod queue;
mod usage;

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use everett_cart::Cart;
use everett_console::{BUTTONS, Console, Input, Key, Keys, Mouse, PADS, Status};

use self::bindings::{Bindings, Choices, KeyChoices};
pub use self::gamepads::Gamepad;
pub use self::keys::{Hotkey, KeyUse, Modifiers};
use self::keys::{is_one_of, key_of};
pub use self::legend::{COLUMNS, Cell, Row};
pub use self::queue::combined;
use self::queue::{Queue, Source};
use self::usage::Usage;
use crate::{Motion, Session};

/// The most of the clipboard that is typed: about a second's worth.
pub const MAX_PASTE_BYTES: usize = 4096;

/// The keys that the front ends have a use for, and that a game may take. They then need Ctrl.
const CONSOLE_KEYS: &str = "p period comma r f tab escape pageup pagedown";

/// What the game asks of the controls.
#[derive(Clone, Default)]
struct Wants {
    keys: KeyChoices,
    has_keyboard: bool,
    has_sticks: bool,
    is_typing: bool,
    /// Whether it is in the middle of a late frame, and takes no input.
    is_busy: bool,
    /// Whether the console is offering to play it again, on Start.
    has_ended: bool,
    /// With the build that it was read from.
    usage: (Usage, Weak<Cart>),
}

/// All that the player holds and types. Nothing is lost, however quickly it comes.
#[derive(Clone, Default)]
pub struct Controls {
    /// Where the mouse is, in the console's pixels.
    pub pointer: [i16; 2],
    game: Wants,
    choices: Choices,
    has_new_choices: bool,
    bindings: Bindings,
    rebinding: Option<Cell>,
    labels: BTreeMap<Key, String>,
    queue: Queue,
    /// The notches that the wheel has turned, and that no frame has had.
    wheel: f32,
    /// What holds time's keys, and whether each has been let go of since the last tick.
    transport: BTreeMap<Source, (Motion, bool)>,
    gamepads: [Option<Gamepad>; PADS],
}

impl Controls {
    /// Takes in what the game wants of the keyboard. Call it before the first event, and after each tick.
    pub fn follow(&mut self, session: &Session) {
        self.follow_console(session.console());
        if self.game.usage.1.as_ptr() != Arc::as_ptr(session.cart()) {
            self.game.usage = (Usage::of(session.cart()), Arc::downgrade(session.cart()));
        }
        if session.prompt().is_some() || session.is_paused || session.is_waiting() {
            self.game.is_busy = false;
            self.game.is_typing &= session.prompt().is_none();
        }
    }

    /// The same, for a front end with no session.
    pub fn follow_console(&mut self, console: &Console) {
        let (game, settings) = (&mut self.game, console.metadata());
        if game.keys != settings.keys {
            game.keys.clone_from(&settings.keys);
            self.bindings = Bindings::new(&game.keys, &self.choices);
        }
        (game.has_keyboard, game.has_sticks) = (settings.keyboard, settings.sticks);
        game.is_typing = console.is_typing();
        game.has_ended = matches!(console.status(), Status::Ended(_));
        game.is_busy = !console.takes_input() && console.status() == &Status::Running;
    }

    /// Whether the game reads keys and text now.
    pub fn wants_text(&self) -> bool {
        self.game.has_keyboard || self.game.is_typing
    }

    /// Whether the game has a use for a key, which the console then has only with Ctrl.
    pub fn is_for_game(&self, code: &str) -> bool {
        key_of(code).is_some_and(|key| self.effect_of(key) != Input::NONE)
    }

    /// Takes a key that went down or repeats, by its `KeyboardEvent.code`, and says what more the front end should do.
    pub fn key_down(&mut self, code: &str, Modifiers { ctrl, alt, meta }: Modifiers, is_repeat: bool) -> KeyUse {
        let (key, is_for_game, is_ctrl) = (key_of(code), self.is_for_game(code), ctrl && !alt);
        if let Some(cell) = self.rebinding {
            if !is_repeat {
                self.rebind_key(cell, key);
            }
            return KeyUse::Taken;
        }
        // A game that is played with Ctrl or Alt must get its other keys while they are held.
        let takes_modifiers = || self.wants_text() || self.bindings.has_any_of("lctrl rctrl lalt ralt");
        match key {
            _ if code == "KeyV" && (is_ctrl || meta) && self.wants_text() => KeyUse::Paste,
            _ if meta || alt && code == "Tab" => KeyUse::Ignored,
            Some(key) if is_for_game && is_ctrl && is_one_of(key, CONSOLE_KEYS) => self.console_key(key),
            Some(key) if is_for_game && (!ctrl && !alt || takes_modifiers()) => {
                if !is_repeat {
                    self.press_key(key);
                }
                // The key that opened a text field must not go on to type in it.
                let is_button = self.queue.held_by(Source::Key(key)).is_some_and(|held| !held.keys.contains(key));
                if self.wants_text() && !is_button && !is_ctrl { KeyUse::Typing } else { KeyUse::Taken }
            }
            _ if is_ctrl || alt && !self.wants_text() => KeyUse::Ignored,
            Some(key) => self.console_key(key),
            // Such as the keys of other layouts that a US keyboard lacks.
            None if self.wants_text() && !code.starts_with('F') => KeyUse::Typing,
            None if alt => KeyUse::Ignored,
            None => KeyUse::Shortcut,
        }
    }

    /// [`Controls::key_down`] with no modifier. Says whether the key does anything while it is held.
    pub fn press(&mut self, code: &str) -> bool {
        matches!(self.key_down(code, Modifiers::default(), false), KeyUse::Taken | KeyUse::Typing)
    }

    /// Takes a key that went up.
    pub fn release(&mut self, code: &str) {
        key_of(code).into_iter().for_each(|key| self.release_key(key));
    }

    /// Gives the game a key that went down, unless it is down already.
    pub fn press_key(&mut self, key: Key) {
        if self.queue.held_by(Source::Key(key)).is_none() {
            self.queue.hold(Source::Key(key), self.effect_of(key));
        }
    }

    /// Takes a key that went up.
    pub fn release_key(&mut self, key: Key) {
        self.let_go(Source::Key(key));
    }

    /// What holding just these keys gives the game. It depends on no earlier event.
    pub fn input_of(&self, keys: Keys) -> Input {
        keys.iter().fold(Input::NONE, |input, key| combined(input, &self.effect_of(key)))
    }

    /// Takes text from a key or an input method.
    pub fn type_text(&mut self, text: &str) {
        if self.wants_text() {
            self.queue.push_text(text);
        }
    }

    /// Types the clipboard's text as one line, up to [`MAX_PASTE_BYTES`].
    pub fn paste(&mut self, text: &str) {
        let lines = text[..text.floor_char_boundary(MAX_PASTE_BYTES)].split(char::is_control);
        self.type_text(&Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" "));
    }

    /// Turns the wheel away from the player. A touchpad's fractions of a notch add up.
    pub fn scroll(&mut self, notches: f32) {
        self.wheel = if self.wheel * notches > 0.0 || self.wheel.abs() >= 1.0 { self.wheel + notches } else { notches };
    }

    /// Has a mouse or a finger hold these of the console's [mouse buttons](everett_console::MOUSE_BUTTONS), as bits.
    pub fn hold_mouse(&mut self, pointer: i32, buttons: u8) {
        self.queue.hold(Source::Pointer(pointer), Input { mouse: Mouse { buttons, x: 0, y: 0 }, ..Input::NONE });
    }

    /// Has a finger hold these buttons of pad 1.
    pub fn hold_pad(&mut self, pointer: i32, buttons: u16) {
        self.queue.hold(Source::Pointer(pointer), Input { pads: [buttons, 0, 0, 0], ..Input::NONE });
    }

    /// Has a finger hold the sticks of pad 1, as they are on a gamepad.
    pub fn hold_sticks(&mut self, pointer: i32, stick: [f32; 2], right_stick: [f32; 2]) {
        let (gamepad, mut input) = (Gamepad { stick, right_stick, ..Gamepad::default() }, Input::NONE);
        (input.pads[0], input.sticks[0]) = (gamepad.cross(), gamepad.sticks());
        self.queue.hold(Source::Pointer(pointer), input);
    }

    /// Has a mouse or a finger hold rewind.
    pub fn hold_rewind(&mut self, pointer: i32) {
        self.transport.insert(Source::Pointer(pointer), (Motion::Rewind, false));
    }

    /// Lets go of what a mouse or a finger holds.
    pub fn lift(&mut self, pointer: i32) {
        self.let_go(Source::Pointer(pointer));
    }

    /// Lets go of every key and pointer, for when the front end will not hear of them going up.
    pub fn release_all(&mut self) {
        self.queue.release_all();
        self.transport.clear();
    }

    /// Takes all the gamepads that are connected, and says whether any is being used.
    pub fn set_gamepads(&mut self, connected: &[Gamepad]) -> bool {
        let buttons = |slots: &[Option<Gamepad>]| slots.iter().flatten().fold(0, |all, gamepad| all | gamepad.buttons);
        let before = buttons(&self.gamepads);
        gamepads::assign(&mut self.gamepads, connected);
        self.rebind_gamepad(buttons(&self.gamepads) & !before);
        self.gamepads.iter().flatten().any(|gamepad| self.bindings.pad_buttons(gamepad.buttons) | gamepad.cross() != 0)
    }

    /// The id of each pad's gamepad, to which its rumble goes.
    pub fn gamepad_ids(&self) -> [Option<usize>; PADS] {
        self.gamepads.map(|gamepad| Some(gamepad?.id))
    }

    /// What keys and fingers hold now.
    pub fn held(&self) -> Input {
        self.queue.held()
    }

    /// What counts for the next tick.
    pub fn take(&mut self) -> (Input, Motion) {
        let mut input = self.queue.held();
        // A rewind lasts one tick more once it is let go, and a tap in that tick is for the game that follows.
        let ends_rewind = self.transport.values().any(|&held| held == (Motion::Rewind, true));
        if !self.game.is_busy && !ends_rewind {
            input = self.queue.next_frame();
            input.wheel = self.wheel as i8;
            self.wheel = self.wheel.fract();
        }
        let mut of_gamepads = Input::NONE;
        for (pad, gamepad) in self.gamepads.iter().enumerate().filter_map(|(pad, it)| Some((pad, (*it)?))) {
            of_gamepads.pads[pad] = self.bindings.pad_buttons(gamepad.buttons) | gamepad.cross();
            of_gamepads.sticks[pad] = gamepad.sticks();
        }
        [input.mouse.x, input.mouse.y] = self.pointer;

        let is_held = |wanted| self.transport.values().any(|&(motion, _)| motion == wanted);
        let motion = [Motion::Rewind, Motion::Fast].into_iter().find(|&motion| is_held(motion)).unwrap_or_default();
        self.transport.retain(|_, &mut (_, is_released)| !is_released);
        (combined(input, &of_gamepads), motion)
    }

    fn effect_of(&self, key: Key) -> Input {
        let mut input = self.bindings.effect_of(key, self.game.is_typing);
        if !self.game.has_sticks {
            input.sticks = Default::default();
        }
        input.keys.set(key, self.wants_text());
        input
    }

    fn console_key(&mut self, key: Key) -> KeyUse {
        let motion = match key.name() {
            "r" => Motion::Rewind,
            "f" => Motion::Fast,
            _ => return KeyUse::Shortcut,
        };
        self.transport.insert(Source::Key(key), (motion, false));
        KeyUse::Taken
    }

    fn let_go(&mut self, source: Source) {
        self.queue.release(source);
        self.transport.entry(source).and_modify(|(_, is_released)| *is_released = true);
    }
}

/// A button's bit in a pad, or 0 if there is none of that name.
pub fn button_bit(name: &str) -> u16 {
    BUTTONS.iter().position(|&button| button == name).map_or(0, |index| 1 << index)
}

/// The directions in which a stick or a thumb is further than `threshold` from the centre, as bits of a pad.
pub fn directions([x, y]: [f32; 2], threshold: f32) -> u16 {
    let ways = [(-x, "left"), (x, "right"), (-y, "up"), (y, "down")];
    ways.iter().filter(|(reach, _)| *reach > threshold).fold(0, |held, (_, name)| held | button_bit(name))
}
