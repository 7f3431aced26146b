//! Replays: what the four pads hold on each frame since power-on.
//!
//! ```text
//! # FRAME PAD BUTTON...
//! 30 1 start
//! 31 1          # lets go of everything
//! 90 2 up a
//! ```

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::text::{LineError, for_each_line, parse_frame};

/// The number of pads.
pub const PADS: usize = 4;

/// The name of each bit of a pad, lowest first. This is the order of libretro's `RETRO_DEVICE_ID_JOYPAD_*`.
pub const BUTTONS: [&str; 12] = ["b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r"];

/// A pad's buttons stay held from one line to that pad's next. Parse one with [`str::parse`] or
/// [`text::read`](crate::text::read), and write it with [`ToString`]. The default holds nothing, ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// Buttons by pad (from 0) and then frame.
    changes: BTreeMap<(usize, u64), u16>,
}

impl Replay {
    /// What each pad holds during `frame`, as bits in the order of [`BUTTONS`].
    pub fn pads(&self, frame: u64) -> [u16; PADS] {
        std::array::from_fn(|pad| self.changes.range((pad, 0)..=(pad, frame)).next_back().map_or(0, |(_, &held)| held))
    }

    /// The highest frame that any line names.
    pub fn last_frame(&self) -> Option<u64> {
        self.changes.keys().map(|&(_, frame)| frame).max()
    }

    /// Notes what the pads hold from `frame` on, adding a line only for a pad that changed.
    pub fn record(&mut self, frame: u64, pads: [u16; PADS]) {
        for (pad, before) in self.pads(frame).into_iter().enumerate() {
            let held = pads[pad] & ((1 << BUTTONS.len()) - 1);
            if held != before {
                self.changes.insert((pad, frame), held);
            }
        }
    }

    fn add_line(&mut self, words: &[&str]) -> Result<(), String> {
        let (frame, pad, buttons) = match words {
            [first, ..] if first.eq_ignore_ascii_case("save") => return Err("`save` lines are not supported".into()),
            [_, pad, ..] if pad.eq_ignore_ascii_case("mouse") => return Err("`mouse` lines are not supported".into()),
            [frame, pad, buttons @ ..] => (parse_frame(frame)?, parse_pad(pad)?, buttons),
            _ => return Err("a line is FRAME PAD BUTTON..., such as `60 1 up a`".into()),
        };
        let held = buttons.iter().try_fold(0, |held, word| parse_button(word).map(|bit| held | bit))?;
        match self.changes.insert((pad, frame), held) {
            Some(other) if other != held => {
                Err(format!("pad {} already has a line for frame {frame}: put all of its buttons on one", pad + 1))
            }
            _ => Ok(()),
        }
    }
}

fn parse_pad(word: &str) -> Result<usize, String> {
    match word.parse() {
        Ok(pad @ 1..=PADS) => Ok(pad - 1),
        _ => Err(format!("{word:?} is not a pad: the frame is followed by a number from 1 to {PADS}")),
    }
}

fn parse_button(word: &str) -> Result<u16, String> {
    match BUTTONS.iter().position(|name| word.eq_ignore_ascii_case(name)) {
        Some(bit) => Ok(1 << bit),
        None => Err(format!("{word:?} is not a button: they are {}", BUTTONS.join(" "))),
    }
}

impl FromStr for Replay {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let mut replay = Self::default();
        for_each_line(text, |words| replay.add_line(words))?;
        Ok(replay)
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines: Vec<_> = self.changes.iter().map(|(&(pad, frame), &held)| (frame, pad, held)).collect();
        lines.sort_unstable();
        for (frame, pad, held) in lines {
            write!(f, "{frame} {}", pad + 1)?;
            for (_, name) in BUTTONS.iter().enumerate().filter(|(bit, _)| held >> bit & 1 == 1) {
                write!(f, " {name}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
