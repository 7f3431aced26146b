//! Replays: all that comes into the console from power-on, as text. `docs/testing.md` gives the format.
//!
//! ```text
//! save 0102ff          # save RAM at power-on
//! 30 1 start           # FRAME PAD BUTTON...
//! 31 1                 # lets go of everything
//! 90 mouse 10 20 left
//! 92 keys w lshift
//! 93 text "Hi"
//! 95 write 0x0010 63   # a cheat
//! ```

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use everett_console::memory::{SAVE_RAM, SAVE_RAM_BYTES};
use everett_console::{AXIS_MAX, BUTTONS, Event, Input, Journal, Key, Keys, MOUSE_BUTTONS, Mouse, PADS, Sticks, Text};

use crate::text::{LineError, lines, parse_frame, words};

/// The end of work RAM and save RAM, which are all that a frontend can write.
const WRITABLE_END: usize = SAVE_RAM + SAVE_RAM_BYTES;

/// A device stays as one line leaves it until that device's next. Parse one with [`str::parse`], and write it
/// with [`ToString`]. The default holds nothing, ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The start of save RAM at power-on. The rest is zeros.
    save: Option<Vec<u8>>,
    frames: Option<u64>,
    seed: Option<u64>,
    /// These four are by the frame from which they hold.
    pads: [BTreeMap<u64, u16>; PADS],
    sticks: [BTreeMap<u64, Sticks>; PADS],
    mouse: BTreeMap<u64, Mouse>,
    keys: BTreeMap<u64, Keys>,
    /// These three are by the one frame in which they happen.
    wheel: BTreeMap<u64, i8>,
    text: BTreeMap<u64, Text>,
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

    /// The same, for a launch with a seed of its own or without.
    pub fn with_seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// The seed that takes the place of the cart's.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// What is held, typed and scrolled during `frame`.
    pub fn input(&self, frame: u64) -> Input {
        Input {
            pads: self.pads.each_ref().map(|pad| latest(pad, frame)),
            sticks: self.sticks.each_ref().map(|sticks| latest(sticks, frame)),
            mouse: latest(&self.mouse, frame),
            keys: latest(&self.keys, frame),
            wheel: self.wheel.get(&frame).copied().unwrap_or(0),
            text: self.text.get(&frame).copied().unwrap_or_default(),
        }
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

    /// Whether it has a `write` line.
    pub(crate) fn has_writes(&self) -> bool {
        !self.writes.is_empty()
    }

    /// The highest frame that any line names.
    pub fn last_frame(&self) -> Option<u64> {
        let of_pads = self.pads.iter().map(last).chain(self.sticks.iter().map(last));
        let others = [last(&self.mouse), last(&self.keys), last(&self.wheel), last(&self.text), last(&self.writes)];
        of_pads.chain(others).flatten().max()
    }

    /// Notes what is held from `frame` on, adding a line only for a device that changed.
    pub fn record(&mut self, frame: u64, input: Input) {
        for (pad, held) in self.pads.iter_mut().zip(input.pads) {
            record_change(pad, frame, held & ((1 << BUTTONS.len()) - 1));
        }
        let buttons = input.mouse.buttons & ((1 << MOUSE_BUTTONS.len()) - 1);
        record_change(&mut self.mouse, frame, Mouse { buttons, ..input.mouse });
        for (changes, sticks) in self.sticks.iter_mut().zip(input.sticks) {
            record_change(changes, frame, sticks.map(|axis| axis.max(-AXIS_MAX)));
        }
        record_change(&mut self.keys, frame, input.keys);
        self.wheel.extend((input.wheel != 0).then_some((frame, input.wheel.max(-i8::MAX))));
        self.text.extend((!input.text.is_empty()).then_some((frame, input.text)));
    }

    /// Makes it `frames` long, dropping the lines that then come too late.
    pub fn end_at(&mut self, frames: u64) {
        self.frames = Some(frames);
        self.pads.iter_mut().for_each(|pad| _ = pad.split_off(&frames));
        self.sticks.iter_mut().for_each(|sticks| _ = sticks.split_off(&frames));
        self.mouse.split_off(&frames);
        self.keys.split_off(&frames);
        self.wheel.split_off(&frames);
        self.text.split_off(&frames);
        self.writes.split_off(&frames);
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let is = |word: &str, keyword| word.eq_ignore_ascii_case(keyword);
        match &words(line)[..] {
            [] => Ok(()),
            [first, seed] if is(first, "seed") => {
                let seed = seed.parse().map_err(|_| format!("{seed:?} is not a seed from 0 to {}", u64::MAX))?;
                self.seed.replace(seed).map_or(Ok(()), |_| Err("there is already a `seed` line".into()))
            }
            [frame, second, ..] if is(second, "text") => {
                let quoted = line[frame.len()..].trim_start()[second.len()..].trim_start();
                self.add_text(parse_frame(frame)?, &parse_string(quoted)?)
            }
            [frame, second, names @ ..] if is(second, "keys") => {
                let keys = names.iter().map(|name| Key::parse(name)).collect::<Result<_, _>>()?;
                add_change(&mut self.keys, parse_frame(frame)?, keys, format_args!("the keyboard"))
            }
            [frame, second, rest @ ..] if is(second, "stick") => self.add_sticks(parse_frame(frame)?, rest),
            [frame, second, rest @ ..] if is(second, "wheel") => {
                let [notches] = rest else { return Err("a wheel line is FRAME wheel NOTCHES".into()) };
                add_change(&mut self.wheel, parse_frame(frame)?, parse_small(notches)?, format_args!("the wheel"))
            }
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

    fn add_sticks(&mut self, frame: u64, words: &[&str]) -> Result<(), String> {
        let [pad, lx, ly, rx, ry] = words else { return Err("a stick line is FRAME stick PAD LX LY RX RY".into()) };
        let (pad, axes) = (parse_pad(pad)?, [parse_small(lx)?, parse_small(ly)?, parse_small(rx)?, parse_small(ry)?]);
        add_change(&mut self.sticks[pad - 1], frame, axes, format_args!("the sticks of pad {pad}"))
    }

    /// What one frame cannot take goes on in the next, as a paste does.
    fn add_text(&mut self, mut frame: u64, mut rest: &str) -> Result<(), String> {
        while !rest.is_empty() {
            let mut text = Text::default();
            rest = text.push(rest);
            if self.text.insert(frame, text).is_some() {
                return Err(format!("frame {frame} already has text: put all of it on one line"));
            }
            frame += 1;
        }
        Ok(())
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
                Event::Seed(seed) => replay.seed = Some(seed),
                Event::Write { address, bytes } => {
                    replay.writes.entry(*frame).or_default().push(RamWrite { address, bytes });
                }
            }
        }
        replay
    }
}

fn last<T>(lines: &BTreeMap<u64, T>) -> Option<u64> {
    lines.keys().next_back().copied()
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
        _ => Err(format!(
            "{word:?} is not a pad: after the frame comes a number from 1 to {PADS}, `mouse`, `wheel`, `stick`, `keys`, \
             `text` or `write`"
        )),
    }
}

fn parse_small(word: &str) -> Result<i8, String> {
    let number = word.parse().ok().filter(|&number| number >= -AXIS_MAX);
    number.ok_or_else(|| format!("{word:?} is not a whole number from -{AXIS_MAX} to {AXIS_MAX}"))
}

/// A string as JSON writes it, and then perhaps a comment.
fn parse_string(quoted: &str) -> Result<String, String> {
    let mut strings = serde_json::Deserializer::from_str(quoted).into_iter::<String>();
    match strings.next() {
        Some(Ok(text)) if text.contains(char::is_control) => {
            Err("text has no control characters: for Enter, Tab or Backspace, write a `keys` line".into())
        }
        Some(Ok(text)) if words(&quoted[strings.byte_offset()..]).is_empty() => Ok(text),
        _ => Err(r#"a text line is FRAME text "STRING", in straight quotes, with \" and \\ for " and \"#.into()),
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
        for (line, contents) in lines(text) {
            replay.add_line(contents).map_err(|cause| LineError { line, cause })?;
        }
        Ok(replay)
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(frames) = self.frames {
            writeln!(f, "frames {frames}")?;
        }
        if let Some(seed) = self.seed {
            writeln!(f, "seed {seed}")?;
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
        lines.extend(self.wheel.iter().map(|(frame, notches)| (frame, format!("wheel {notches}"))));
        for (pad, sticks) in (1..).zip(&self.sticks) {
            lines.extend(
                sticks.iter().map(|(frame, [lx, ly, rx, ry])| (frame, format!("stick {pad} {lx} {ly} {rx} {ry}"))),
            );
        }
        for (frame, keys) in &self.keys {
            lines.push((frame, keys.iter().fold("keys".to_owned(), |line, key| line + " " + key.name())));
        }
        for (frame, text) in &self.text {
            lines.push((frame, format!("text {}", serde_json::Value::from(text.as_str()))));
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
