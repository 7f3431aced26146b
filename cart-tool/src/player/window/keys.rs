//! The keyboard and the mouse. Keys count by their place, so the pads keep their shape in every layout.

use std::collections::HashSet;
use std::hash::Hash;

use everett_console::{BUTTONS, Input, Mouse};
use winit::event::MouseButton;
use winit::keyboard::KeyCode::{self, *};

use crate::player::deck::{Command, Motion};

/// Each button's key on pad 1, which are RetroArch's, and on pad 2.
const PAD_KEYS: [(&str, [KeyCode; 2]); 12] = [
    ("up", [ArrowUp, KeyI]),
    ("down", [ArrowDown, KeyK]),
    ("left", [ArrowLeft, KeyJ]),
    ("right", [ArrowRight, KeyL]),
    ("a", [KeyX, KeyM]),
    ("b", [KeyZ, KeyN]),
    ("x", [KeyS, KeyH]),
    ("y", [KeyA, KeyG]),
    ("l", [KeyQ, KeyU]),
    ("r", [KeyW, KeyO]),
    ("start", [Enter, Digit0]),
    ("select", [ShiftRight, Digit9]),
];
/// In the console's order.
const MOUSE_BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];

pub fn command(key: KeyCode) -> Option<Command> {
    Some(match key {
        F1 => Command::Help,
        Tab => Command::Inspect,
        Escape => Command::ClosePanel,
        PageUp => Command::PageUp,
        PageDown => Command::PageDown,
        KeyP => Command::Pause,
        Period => Command::Step,
        F2 => Command::SaveState,
        F4 => Command::LoadState,
        F5 => Command::Restart,
        F7 => Command::KeepTest,
        F8 => Command::Screenshot,
        F9 => Command::Gif,
        _ => return None,
    })
}

/// A button's bit in a pad.
pub fn bit(name: &str) -> u16 {
    1 << BUTTONS.iter().position(|&button| button == name).expect("it is one of the console's buttons")
}

/// Keys or buttons. One that goes down and up between two ticks still counts for a tick.
pub struct Switches<T> {
    held: HashSet<T>,
    tapped: HashSet<T>,
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        Self { held: HashSet::new(), tapped: HashSet::new() }
    }
}

impl<T: Clone + Eq + Hash> Switches<T> {
    pub fn set(&mut self, switch: T, is_down: bool) {
        if is_down {
            self.held.insert(switch.clone());
            self.tapped.insert(switch);
        } else {
            self.held.remove(&switch);
        }
    }

    fn take(&mut self) -> HashSet<T> {
        self.tapped.drain().chain(self.held.iter().cloned()).collect()
    }
}

#[derive(Default)]
pub struct Controls {
    pub keys: Switches<KeyCode>,
    pub clicks: Switches<MouseButton>,
    /// In the console's pixels.
    pub pointer: [i16; 2],
}

impl Controls {
    /// What counts for the next tick.
    pub fn take(&mut self) -> (Input, Motion) {
        let (keys, clicks, [x, y]) = (self.keys.take(), self.clicks.take(), self.pointer);
        let buttons = MOUSE_BUTTONS.iter().rev().fold(0, |held, button| held << 1 | u8::from(clicks.contains(button)));
        let mut input = Input { mouse: Mouse { x, y, buttons }, ..Input::default() };
        for (name, of_pads) in PAD_KEYS {
            for (pad, _) in input.pads.iter_mut().zip(of_pads).filter(|(_, key)| keys.contains(key)) {
                *pad |= bit(name);
            }
        }
        let motion = match (keys.contains(&KeyR), keys.contains(&KeyF)) {
            (true, _) => Motion::Rewind,
            (false, true) => Motion::Fast,
            (false, false) => Motion::Normal,
        };
        (input, motion)
    }
}
