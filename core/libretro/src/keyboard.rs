//! From libretro's keyboard to the console's, for a cart that asks for one.
//!
//! A frontend has two ways to tell of keys. Its callback has text and every tap, but netplay does not carry it, and a
//! key that goes up in another window is never reported. Polling has neither fault, and no text. So the callback
//! leads and polling corrects it, and in netplay there is only polling.

use std::collections::VecDeque;

use everett_console::{Console, FRAME_RATE, Input, KEYS, Key, Keys};
use everett_session::controls::Controls;
use libretro_rs::sys::*;

use crate::ffi::{Frontend, KeyEvent, Level, StateUse};

/// libretro's codes for the keys after the letters and digits, in the console's order.
#[rustfmt::skip]
const CODES: [retro_key; KEYS.len() - 36] = [
    retro_key_RETROK_SPACE, retro_key_RETROK_RETURN, retro_key_RETROK_ESCAPE, retro_key_RETROK_TAB,
    retro_key_RETROK_BACKSPACE, retro_key_RETROK_UP, retro_key_RETROK_DOWN, retro_key_RETROK_LEFT,
    retro_key_RETROK_RIGHT, retro_key_RETROK_LSHIFT, retro_key_RETROK_RSHIFT, retro_key_RETROK_LCTRL,
    retro_key_RETROK_RCTRL, retro_key_RETROK_LALT, retro_key_RETROK_RALT, retro_key_RETROK_INSERT,
    retro_key_RETROK_DELETE, retro_key_RETROK_HOME, retro_key_RETROK_END, retro_key_RETROK_PAGEUP,
    retro_key_RETROK_PAGEDOWN, retro_key_RETROK_MINUS, retro_key_RETROK_EQUALS, retro_key_RETROK_LEFTBRACKET,
    retro_key_RETROK_RIGHTBRACKET, retro_key_RETROK_BACKSLASH, retro_key_RETROK_SEMICOLON, retro_key_RETROK_QUOTE,
    retro_key_RETROK_BACKQUOTE, retro_key_RETROK_COMMA, retro_key_RETROK_PERIOD, retro_key_RETROK_SLASH,
    retro_key_RETROK_KP0, retro_key_RETROK_KP1, retro_key_RETROK_KP2, retro_key_RETROK_KP3,
    retro_key_RETROK_KP4, retro_key_RETROK_KP5, retro_key_RETROK_KP6, retro_key_RETROK_KP7,
    retro_key_RETROK_KP8, retro_key_RETROK_KP9, retro_key_RETROK_KP_PLUS, retro_key_RETROK_KP_MINUS,
    retro_key_RETROK_KP_MULTIPLY, retro_key_RETROK_KP_DIVIDE, retro_key_RETROK_KP_PERIOD, retro_key_RETROK_KP_ENTER,
    retro_key_RETROK_OEM_102,
];

/// More than the frames that run-ahead takes back.
const HISTORY_TICKS: usize = 16;
/// Netplay saves a state in every frame. It is over when it has saved none for this long.
const NETPLAY_TICKS: u64 = 2 * FRAME_RATE;

pub struct Keyboard {
    /// Each key with libretro's code for it.
    codes: Vec<(Key, u32)>,
    controls: Controls,
    /// As the last tick polled them.
    polled: Keys,
    /// The last few ticks: the frame, the controls before it, and the events that it took.
    history: VecDeque<(u64, Controls, Vec<KeyEvent>)>,
    /// The events of ticks that have been taken back.
    undone: Vec<KeyEvent>,
    netplay_ticks: u64,
}

impl Keyboard {
    pub fn open(frontend: &Frontend) -> Keyboard {
        frontend.listen_to_keys();
        frontend.take_key_events();
        let advice = "this game uses the keyboard. Game Focus (Scroll Lock) keeps your keys from RetroArch's hotkeys";
        frontend.tell_player(Level::Info, advice);
        // A letter's or a digit's code is its ASCII.
        #[allow(clippy::unnecessary_cast, reason = "a C enum is signed on some platforms")]
        let codes = (b'a'..=b'z').chain(b'0'..=b'9').map(u32::from).chain(CODES.map(|code| code as u32));
        Keyboard {
            codes: Keys::from_bits(u128::MAX).iter().zip(codes).collect(),
            controls: Controls::default(),
            polled: Keys::default(),
            history: VecDeque::new(),
            undone: Vec::new(),
            netplay_ticks: 0,
        }
    }

    /// The keys and the text of this tick, with the buttons that those keys press: Game Focus turns off the frontend's own.
    pub fn read(&mut self, frontend: &Frontend, console: &Console) -> Input {
        let is_down = |&&(_, code): &&(Key, u32)| frontend.input(0, RETRO_DEVICE_KEYBOARD, code) != 0;
        let polled: Keys = self.codes.iter().filter(is_down).map(|&(key, _)| key).collect();
        let mut events = [std::mem::take(&mut self.undone), frontend.take_key_events()].concat();
        let before = std::mem::replace(&mut self.polled, polled);
        self.controls.follow_console(console);
        if self.netplay_ticks > 0 {
            self.netplay_ticks -= 1;
            self.controls.release_all();
            return self.controls.input_of(polled);
        }

        let held = self.controls.held().keys;
        for &(key, code) in &self.codes {
            let (is_down, is_told) = (polled.contains(key), events.iter().any(|event| event.code == code));
            // A key is let go a tick late, since its last repeats may still be on their way.
            let is_missed = !before.contains(key) && is_down != held.contains(key);
            events.extend((is_missed && !is_told).then_some(KeyEvent { is_down, code, character: None }));
        }
        if self.history.len() == HISTORY_TICKS {
            self.history.pop_front();
        }
        self.history.push_back((console.frame_count(), self.controls.clone(), events.clone()));
        for KeyEvent { is_down, code, character } in events {
            match self.codes.iter().find(|&&(_, known)| known == code) {
                Some(&(key, _)) if is_down => self.controls.press_key(key),
                Some(&(key, _)) => self.controls.release_key(key),
                None => {}
            }
            self.controls.type_text(&String::from_iter(character.filter(|_| is_down)));
        }
        self.controls.take().0
    }

    /// Takes note of what a state is being saved for.
    pub fn saving(&mut self, frontend: &Frontend, purpose: StateUse) {
        match purpose {
            StateUse::Netplay => self.begin_netplay(frontend),
            // The second instance took the callback as it loaded the cart, and all that it does is thrown away.
            StateUse::SecondInstance => frontend.listen_to_keys(),
            StateUse::Player | StateUse::Rollback | StateUse::Unknown => {}
        }
    }

    /// What was typed in frames that were only played ahead is typed again.
    pub fn loaded(&mut self, frontend: &Frontend, purpose: StateUse, frame: u64) {
        let kept = self.history.iter().take_while(|(earlier, ..)| *earlier < frame).count();
        match purpose {
            StateUse::Netplay => self.begin_netplay(frontend),
            StateUse::Rollback if kept < self.history.len() => {
                self.controls = self.history[kept].1.clone();
                self.undone.splice(..0, self.history.drain(kept..).flat_map(|(.., events)| events));
            }
            StateUse::Rollback => {}
            StateUse::Player | StateUse::SecondInstance | StateUse::Unknown => self.history.clear(),
        }
    }

    fn begin_netplay(&mut self, frontend: &Frontend) {
        if std::mem::replace(&mut self.netplay_ticks, NETPLAY_TICKS) == 0 {
            frontend
                .tell_player(Level::Info, "netplay carries no text, and keys only if a port's device is the keyboard");
        }
    }
}
