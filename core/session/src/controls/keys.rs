//! Keys as front ends name them, and the console's own.
//!
//! A front end names a key by its place, as the browser's `KeyboardEvent.code` does, so the pads keep their shape in
//! every layout.

use everett_console::Key;

/// The codes that are not their key's name with a prefix, or in other letter case.
const ODD_CODES: [(&str, &str); 13] = [
    ("ShiftLeft", "lshift"),
    ("ShiftRight", "rshift"),
    ("ControlLeft", "lctrl"),
    ("ControlRight", "rctrl"),
    ("AltLeft", "lalt"),
    ("AltRight", "ralt"),
    ("Equal", "equals"),
    ("BracketLeft", "lbracket"),
    ("BracketRight", "rbracket"),
    ("NumpadAdd", "kpplus"),
    ("NumpadSubtract", "kpminus"),
    ("NumpadDecimal", "kpperiod"),
    ("IntlBackslash", "iso"),
];

/// What is printed on a US keyboard, where that is not the key's name.
#[rustfmt::skip]
const LABELS: [(&str, &str); 21] = [
    ("up", "↑"), ("down", "↓"), ("left", "←"), ("right", "→"), ("escape", "Esc"),
    ("lshift", "LShift"), ("rshift", "RShift"), ("lctrl", "LCtrl"), ("rctrl", "RCtrl"), ("lalt", "LAlt"), ("ralt", "RAlt"),
    ("minus", "-"), ("equals", "="), ("lbracket", "["), ("rbracket", "]"), ("backslash", "\\"), ("semicolon", ";"),
    ("quote", "'"), ("comma", ","), ("period", "."), ("slash", "/"),
];

/// The console's key for a code, if a game can have it.
pub(super) fn key_of(code: &str) -> Option<Key> {
    match ODD_CODES.iter().find(|(odd, _)| *odd == code) {
        Some((_, name)) => Key::named(name),
        None => {
            let name = ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| code.strip_prefix(prefix));
            Key::named(&name.unwrap_or(code).replace("Numpad", "kp"))
        }
    }
}

pub(super) fn is_one_of(key: Key, names: &str) -> bool {
    names.split(' ').any(|name| name == key.name())
}

pub(super) fn us_label(key: Key) -> String {
    let (name, label) = (key.name(), LABELS.iter().find(|(name, _)| *name == key.name()));
    label.map_or_else(|| name[..1].to_uppercase() + &name[1..], |(_, label)| (*label).into())
}

/// Which modifiers are held. Shift is never part of a shortcut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Either Ctrl.
    pub ctrl: bool,
    /// Alt. With Ctrl, it is how Windows reports AltGr.
    pub alt: bool,
    /// The Command or Windows key.
    pub meta: bool,
}

/// What a key that went down is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyUse {
    /// It has been dealt with.
    Taken,
    /// Likewise, and the front end should also [pass on](super::Controls::type_text) any text that it types.
    Typing,
    /// The game has no use for it, so it may be a [`Hotkey`] or one of the front end's own.
    Shortcut,
    /// It asks for the clipboard to be [pasted](super::Controls::paste).
    Paste,
    /// It is the desktop's or the browser's.
    Ignored,
}

/// A key that acts once when it is pressed, in every front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    /// Shows the keys.
    Help,
    /// Pauses, or goes on.
    Pause,
    /// Plays one frame. It alone repeats while its key is held.
    Step,
    /// Saves a state.
    SaveState,
    /// Loads one.
    LoadState,
    /// Lists the backups of the save.
    Backups,
}

impl Hotkey {
    /// What a key does, if it is one of these.
    pub fn of_key(code: &str) -> Option<Self> {
        Some(match code {
            "F1" => Self::Help,
            "KeyP" => Self::Pause,
            "Period" => Self::Step,
            "F2" => Self::SaveState,
            "F3" => Self::Backups,
            "F4" => Self::LoadState,
            _ => return None,
        })
    }
}
