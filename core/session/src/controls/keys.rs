//! The key map. A key is named by its place, as in the browser's `KeyboardEvent.code`, so the pads keep their shape in
//! every layout.

/// Each button's key on pad 1, which are RetroArch's, and on pad 2.
pub(super) const PAD_KEYS: [(&str, [&str; 2]); 12] = [
    ("up", ["ArrowUp", "KeyI"]),
    ("down", ["ArrowDown", "KeyK"]),
    ("left", ["ArrowLeft", "KeyJ"]),
    ("right", ["ArrowRight", "KeyL"]),
    ("a", ["KeyX", "KeyM"]),
    ("b", ["KeyZ", "KeyN"]),
    ("x", ["KeyS", "KeyH"]),
    ("y", ["KeyA", "KeyG"]),
    ("l", ["KeyQ", "KeyU"]),
    ("r", ["KeyW", "KeyO"]),
    ("start", ["Enter", "Digit0"]),
    ("select", ["ShiftRight", "Digit9"]),
];
pub(super) const REWIND_KEY: &str = "KeyR";
pub(super) const FAST_KEY: &str = "KeyF";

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

/// Rows for a help screen: a button, its key on pad 1, and its key on pad 2.
pub fn legend() -> [[String; 3]; PAD_KEYS.len()] {
    PAD_KEYS.map(|(button, [first, second])| [button[..1].to_uppercase() + &button[1..], label(first), label(second)])
}

/// What is printed on a US keyboard.
fn label(code: &str) -> String {
    if let Some(way) = code.strip_prefix("Arrow") {
        format!("{} arrow", way.to_lowercase())
    } else if let Some(key) = code.strip_suffix("Right") {
        format!("right {key}")
    } else {
        code.trim_start_matches("Key").trim_start_matches("Digit").to_owned()
    }
}
