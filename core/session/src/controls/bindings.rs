//! Which keys and which of a gamepad's buttons press each of the console's: the defaults, then the game's `[keys]`,
//! and then the player's own choices. None of it reaches a state.

use std::collections::BTreeMap;

use everett_console::{AXIS_MAX, Input, Key, PADS, RIGHT_STICK};
use serde::{Deserialize, Serialize};

use super::button_bit;
use super::keys::is_one_of;

/// What can be bound, with its key on pad 1, which are RetroArch's, and on pad 2, and its button in a gamepad's
/// [standard layout](https://www.w3.org/TR/gamepad/#remapping). Those go by place: A is the right-hand one, whatever
/// is printed on it.
pub(super) const DEFAULTS: [(&str, [&str; 2], Option<u8>); 16] = [
    ("up", ["up", "i"], Some(12)),
    ("left", ["left", "j"], Some(14)),
    ("down", ["down", "k"], Some(13)),
    ("right", ["right", "l"], Some(15)),
    ("a", ["x", "m"], Some(1)),
    ("b", ["z", "n"], Some(0)),
    ("x", ["s", "h"], Some(3)),
    ("y", ["a", "g"], Some(2)),
    ("l", ["q", "u"], Some(4)),
    ("r", ["w", "o"], Some(5)),
    ("start", ["enter", "0"], Some(9)),
    ("select", ["rshift", "9"], Some(8)),
    // Pad 2's cross has these keys too, since one keyboard cannot serve two players of a twin-stick game anyway.
    ("aim_up", ["i", ""], None),
    ("aim_left", ["j", ""], None),
    ("aim_down", ["k", ""], None),
    ("aim_right", ["l", ""], None),
];

/// The buttons of the standard layout.
pub(super) const GAMEPAD_BUTTONS: u8 = 16;

/// For each pad, the keys of some buttons, all by name.
pub(super) type KeyChoices = Vec<BTreeMap<String, Vec<String>>>;

/// What the player has changed, as it is stored.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Choices {
    keys: KeyChoices,
    gamepad: BTreeMap<String, u8>,
}

/// Its arrays are in the order of [`DEFAULTS`].
#[derive(Clone)]
pub(super) struct Bindings {
    pub keys: [[Vec<Key>; DEFAULTS.len()]; PADS],
    pub gamepad: [Option<u8>; DEFAULTS.len()],
}

impl Default for Bindings {
    fn default() -> Bindings {
        let of_pad =
            |pad| DEFAULTS.map(|(_, keys, _)| Vec::from_iter(keys.get(pad).and_then(|name: &&str| Key::named(name))));
        Bindings { keys: std::array::from_fn(of_pad), gamepad: DEFAULTS.map(|(.., button)| button) }
    }
}

impl Bindings {
    pub fn new(of_game: &KeyChoices, choices: &Choices) -> Bindings {
        let mut bindings = Bindings::default();
        bindings.apply(of_game);
        bindings.apply(&choices.keys);
        for (button, (name, ..)) in bindings.gamepad.iter_mut().zip(DEFAULTS) {
            *button = button.and(choices.gamepad.get(name).copied().filter(|&it| it < GAMEPAD_BUTTONS)).or(*button);
        }
        bindings
    }

    /// A key that is given to one button leaves those that had it before.
    fn apply(&mut self, choices: &KeyChoices) {
        let mut given = Vec::new();
        for (pad, buttons) in choices.iter().take(PADS).enumerate() {
            for (row, (name, ..)) in DEFAULTS.iter().enumerate() {
                let keys = buttons.get(*name).map(|keys| Vec::from_iter(keys.iter().filter_map(|it| Key::named(it))));
                given.extend(keys.map(|keys| (pad, row, keys)));
            }
        }
        for keys in self.keys.as_flattened_mut() {
            keys.retain(|key| !given.iter().any(|(.., taken)| taken.contains(key)));
        }
        given.into_iter().for_each(|(pad, row, keys)| self.keys[pad][row] = keys);
    }

    /// The buttons and sticks that a key works. While a text field is open, only keys that cannot edit it work any.
    pub fn effect_of(&self, key: Key, is_typing: bool) -> Input {
        let mut input = Input::NONE;
        if is_typing && !is_one_of(key, "up down left right enter kpenter escape tab") {
            return input;
        }
        for (pad, rows) in self.keys.iter().enumerate() {
            for (_, (name, ..)) in rows.iter().zip(DEFAULTS).filter(|(keys, _)| keys.contains(&key)) {
                input.pads[pad] |= button_bit(name);
                if let Some(way) = RIGHT_STICK.iter().position(|&way| way == name) {
                    let (axis, reach) = [(3, -AXIS_MAX), (3, AXIS_MAX), (2, -AXIS_MAX), (2, AXIS_MAX)][way];
                    input.sticks[pad][axis] = reach;
                }
            }
        }
        input
    }

    pub fn has_any_of(&self, names: &str) -> bool {
        self.keys.as_flattened().iter().flatten().any(|&key| is_one_of(key, names))
    }

    /// The buttons of a pad that these of a gamepad press.
    pub fn pad_buttons(&self, held: u32) -> u16 {
        let is_held = |button: &Option<u8>| button.is_some_and(|button| held >> button & 1 == 1);
        let rows = self.gamepad.iter().zip(DEFAULTS).filter(|(button, _)| is_held(button));
        rows.fold(0, |all, (_, (name, ..))| all | button_bit(name))
    }
}

impl Choices {
    /// A button of the same pad that is left with no key gets the one that this had, so that none is lost.
    pub fn bind_key(&mut self, now: &Bindings, pad: usize, row: usize, key: Key) {
        self.keys.resize_with(PADS, BTreeMap::new);
        for (other_pad, rows) in now.keys.iter().enumerate() {
            for (other_row, keys) in rows.iter().enumerate().filter(|(_, keys)| keys.contains(&key)) {
                let keys = if keys.len() == 1 && other_pad == pad { &now.keys[pad][row] } else { keys };
                let names = keys.iter().filter(|&&other| other != key).map(|other| other.name().to_owned());
                self.keys[other_pad].insert(DEFAULTS[other_row].0.into(), names.collect());
            }
        }
        self.keys[pad].insert(DEFAULTS[row].0.into(), vec![key.name().into()]);
    }

    /// Likewise.
    pub fn bind_gamepad(&mut self, now: &Bindings, row: usize, button: u8) {
        let other_row = now.gamepad.iter().position(|&other| other == Some(button));
        self.gamepad
            .extend(other_row.zip(now.gamepad[row]).map(|(other_row, old)| (DEFAULTS[other_row].0.into(), old)));
        self.gamepad.insert(DEFAULTS[row].0.into(), button);
    }
}
