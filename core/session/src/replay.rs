//! Replays: all that comes into the console from power-on, as text. `docs/testing.md` gives the format.
//!
//! ```text
//! save 0102ff          # save RAM at power-on
//! 30 1 start           # FRAME PAD BUTTON...
//! 31 1                 # lets go of everything
//! 90 mouse 10 20 left
//! 95 write 0x0010 63   # a cheat
//! ```

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use everett_console::memory::{SAVE_RAM, SAVE_RAM_BYTES};
use everett_console::{BUTTONS, Event, Input, Journal, MOUSE_BUTTONS, Mouse, PADS};

use crate::text::{LineError, for_each_line, parse_frame};

/// The end of work RAM and save RAM, which are all that a frontend can write.
const WRITABLE_END: usize = SAVE_RAM + SAVE_RAM_BYTES;

/// A device stays as one line leaves it until that device's next. Parse one with [`str::parse`], and write it
/// with [`ToString`]. The default holds nothing, ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The start of save RAM at power-on. The rest is zeros.
    save: Option<Vec<u8>>,
    frames: Option<u64>,
    /// These three are by frame.
    pads: [BTreeMap<u64, u16>; PADS],
    mouse: BTreeMap<u64, Mouse>,
    writes: BTreeMap<u64, Vec<RamWrite>>,
}

/// A frontend's change to work RAM or save RAM, as a cheat makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RamWrite {
    /// In the console's memory map.
    pub address: usize,
    /// They end within save RAM.
    pub bytes: Vec<u8>,
}

impl Replay {
    /// No input, after a power-on with this save RAM.
    pub fn with_save(save_ram: &[u8]) -> Self {
        let last_used = save_ram.iter().rposition(|&byte| byte != 0);
        Self { save: last_used.map(|last| save_ram[..=last].to_vec()), ..Self::default() }
    }

    /// What is held during `frame`.
    pub fn input(&self, frame: u64) -> Input {
        Input { pads: self.pads.each_ref().map(|pad| latest(pad, frame)), mouse: latest(&self.mouse, frame) }
    }

    /// What is written as `frame` begins, in order.
    pub fn writes(&self, frame: u64) -> &[RamWrite] {
        self.writes.get(&frame).map_or(&[], Vec::as_slice)
    }

    /// The start of save RAM at power-on. The rest is zeros.
    pub fn save(&self) -> &[u8] {
        self.save.as_deref().unwrap_or_default()
    }

    /// The length that its `frames` line gives.
    pub fn frames(&self) -> Option<u64> {
        self.frames
    }

    /// Whether it has no `save` or `write` line.
    pub fn is_only_input(&self) -> bool {
        self.save.is_none() && self.writes.is_empty()
    }

    /// The highest frame that any line names.
    pub fn last_frame(&self) -> Option<u64> {
        let of_pads = self.pads.iter().map(|pad| pad.keys().next_back());
        of_pads.chain([self.mouse.keys().next_back(), self.writes.keys().next_back()]).flatten().max().copied()
    }

    /// Notes what is held from `frame` on, adding a line only for a device that changed.
    pub fn record(&mut self, frame: u64, input: Input) {
        for (pad, held) in self.pads.iter_mut().zip(input.pads) {
            record_change(pad, frame, held & ((1 << BUTTONS.len()) - 1));
        }
        let buttons = input.mouse.buttons & ((1 << MOUSE_BUTTONS.len()) - 1);
        record_change(&mut self.mouse, frame, Mouse { buttons, ..input.mouse });
    }

    /// Makes it `frames` long, dropping the lines that then come too late.
    pub fn end_at(&mut self, frames: u64) {
        self.frames = Some(frames);
        self.pads.iter_mut().for_each(|pad| _ = pad.split_off(&frames));
        self.mouse.split_off(&frames);
        self.writes.split_off(&frames);
    }

    fn add_line(&mut self, words: &[&str]) -> Result<(), String> {
        let is = |word: &str, keyword| word.eq_ignore_ascii_case(keyword);
        match words {
            [first, digits @ ..] if is(first, "save") => self.add_save(digits),
            [first, count] if is(first, "frames") => match self.frames.replace(parse_frame(count)?) {
                Some(_) => Err("there is already a `frames` line".into()),
                None => Ok(()),
            },
            [frame, second, rest @ ..] if is(second, "mouse") => self.add_mouse(parse_frame(frame)?, rest),
            [frame, second, rest @ ..] if is(second, "write") => self.add_write(parse_frame(frame)?, rest),
            [frame, pad, buttons @ ..] => {
                let (frame, pad, held) = (parse_frame(frame)?, parse_pad(pad)?, parse_buttons(buttons, &BUTTONS)?);
                add_change(&mut self.pads[pad - 1], frame, held, format_args!("pad {pad}"))
            }
            _ => Err("a line is FRAME PAD BUTTON..., such as `60 1 up a`".into()),
        }
    }

    fn add_save(&mut self, digits: &[&str]) -> Result<(), String> {
        let bytes = parse_bytes(digits)?;
        if bytes.len() > SAVE_RAM_BYTES {
            return Err(format!("save RAM holds {SAVE_RAM_BYTES} bytes, and this line has {}", bytes.len()));
        }
        self.save.replace(bytes).map_or(Ok(()), |_| Err("there is already a `save` line".into()))
    }

    fn add_mouse(&mut self, frame: u64, words: &[&str]) -> Result<(), String> {
        let [x, y, buttons @ ..] = words else { return Err("a mouse line is FRAME mouse X Y BUTTON...".into()) };
        let position = |word: &str| word.parse().map_err(|_| format!("{word:?} is not a position in whole pixels"));
        let mouse = Mouse { x: position(x)?, y: position(y)?, buttons: parse_buttons(buttons, &MOUSE_BUTTONS)? as u8 };
        add_change(&mut self.mouse, frame, mouse, format_args!("the mouse"))
    }

    fn add_write(&mut self, frame: u64, words: &[&str]) -> Result<(), String> {
        let [address, digits @ ..] = words else { return Err("a write is FRAME write ADDRESS HEX".into()) };
        let (address, bytes) = (parse_address(address)?, parse_bytes(digits)?);
        if address.saturating_add(bytes.len()) > WRITABLE_END {
            return Err(format!("the write goes past work RAM and save RAM, which end at {:#x}", WRITABLE_END - 1));
        }
        self.writes.entry(frame).or_default().push(RamWrite { address, bytes });
        Ok(())
    }
}

impl From<&Journal> for Replay {
    fn from(journal: &Journal) -> Self {
        let mut replay = Self { frames: Some(journal.frames), ..Self::with_save(&journal.power_on_save) };
        for (frame, event) in &journal.events {
            match event.clone() {
                Event::Input(input) => replay.record(*frame, input),
                Event::Write { address, bytes } => {
                    replay.writes.entry(*frame).or_default().push(RamWrite { address, bytes });
                }
            }
        }
        replay
    }
}

fn latest<T: Copy + Default>(changes: &BTreeMap<u64, T>, frame: u64) -> T {
    changes.range(..=frame).next_back().map(|(_, &value)| value).unwrap_or_default()
}

fn record_change<T: Copy + Default + PartialEq>(changes: &mut BTreeMap<u64, T>, frame: u64, value: T) {
    if latest(changes, frame) != value {
        changes.insert(frame, value);
    }
}

fn add_change<T: Copy + PartialEq>(
    changes: &mut BTreeMap<u64, T>,
    frame: u64,
    value: T,
    device: fmt::Arguments,
) -> Result<(), String> {
    match changes.insert(frame, value) {
        Some(other) if other != value => {
            Err(format!("{device} already has a line for frame {frame}: put all of its buttons on one"))
        }
        _ => Ok(()),
    }
}

fn parse_pad(word: &str) -> Result<usize, String> {
    match word.parse() {
        Ok(pad @ 1..=PADS) => Ok(pad),
        _ => Err(format!("{word:?} is not a pad: after the frame comes a number from 1 to {PADS}, `mouse` or `write`")),
    }
}

fn parse_buttons(words: &[&str], names: &[&str]) -> Result<u16, String> {
    words.iter().try_fold(0, |held, word| match names.iter().position(|name| word.eq_ignore_ascii_case(name)) {
        Some(bit) => Ok(held | 1 << bit),
        None => Err(format!("{word:?} is not a button: they are {}", names.join(" "))),
    })
}

fn parse_address(word: &str) -> Result<usize, String> {
    let number = match word.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => usize::from_str_radix(digits, 16),
        None => word.parse(),
    };
    number.map_err(|_| format!("{word:?} is not an address, such as 16 or 0x10"))
}

/// Spaces may come between bytes.
fn parse_bytes(words: &[&str]) -> Result<Vec<u8>, String> {
    let groups: Result<Vec<_>, _> = words.iter().map(hex::decode).collect();
    match groups {
        Ok(groups) if groups.is_empty() => Err("the bytes are missing: give two hex digits for each".into()),
        Ok(groups) => Ok(groups.concat()),
        Err(error) => Err(format!("bytes are two hex digits each: {}", error.to_string().to_lowercase())),
    }
}

fn button_names(held: u16, names: &[&str]) -> String {
    names.iter().enumerate().filter(|(bit, _)| held >> bit & 1 == 1).flat_map(|(_, name)| [" ", name]).collect()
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
        if let Some(frames) = self.frames {
            writeln!(f, "frames {frames}")?;
        }
        if let Some(save) = &self.save {
            writeln!(f, "save {}", hex::encode(save))?;
        }
        let mut lines = Vec::new();
        for (number, pad) in (1..).zip(&self.pads) {
            lines.extend(pad.iter().map(|(frame, &held)| (frame, format!("{number}{}", button_names(held, &BUTTONS)))));
        }
        for (frame, &Mouse { x, y, buttons }) in &self.mouse {
            lines.push((frame, format!("mouse {x} {y}{}", button_names(buttons.into(), &MOUSE_BUTTONS))));
        }
        for (frame, writes) in &self.writes {
            for RamWrite { address, bytes } in writes {
                lines.push((frame, format!("write {address:#06x} {}", hex::encode(bytes))));
            }
        }
        lines.sort_by_key(|&(frame, _)| frame);
        lines.iter().try_for_each(|(frame, rest)| writeln!(f, "{frame} {rest}"))
    }
}
