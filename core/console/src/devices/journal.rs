//! The journal: all that has come into the console since power-on. Its encoding is frozen.
//!
//! Each entry starts with a byte whose low half says what it is and whose high half is a small number, usually the
//! frames since the entry before. So the commonest, one button going down or up, is that byte alone.

use bytemuck::{Pod, Zeroable};

use crate::shared::input::{BUTTONS, Controls, Input, MOUSE, of_device};
use crate::shared::keyboard::{Key, Keys};
use crate::shared::limits::JOURNAL_BYTES;
use crate::shared::memory::{SAVE_RAM_BYTES, SHARED_BYTES, SharedRam};

/// The kinds of entry after the twelve that each flip a button.
const DEVICE: u8 = 12;
const WAIT: u8 = 13;
const MOVE: u8 = 14;
const WRITE: u8 = 15;

/// The device after the mouse has no buttons. For it, the first twelve kinds are these.
const PERIPHERALS: usize = MOUSE + 1;
const KEY: u8 = 0;
const TEXT: u8 = 1;
const WHEEL: u8 = 2;
const SEED: u8 = 3;
/// And seven more: each pad's left stick and its right.
const FIRST_STICK: u8 = 4;

/// One more than the high half can hold.
const HALF: u64 = 16;

/// A state's journal, unpacked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Journal {
    /// Save RAM at power-on.
    pub power_on_save: Vec<u8>,
    /// Each event with the frame at whose start it happened, in order.
    pub events: Vec<(u64, Event)>,
    /// The frames that it covers. The last may have begun and not finished, as one that failed has.
    pub frames: u64,
    /// False if it filled up before the state was saved.
    pub is_complete: bool,
}

/// Something that came from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// This is the input of the frame, and [what it holds](Input::held) goes on. A frame has at most one.
    Input(Input),
    /// The launch was given this seed.
    Seed(u64),
    /// The frontend changed work RAM or save RAM.
    Write {
        /// In the [memory map](crate::memory).
        address: usize,
        /// What is there now.
        bytes: Vec<u8>,
    },
}

/// Where the journal's writing has got to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct JournalCursor {
    /// The frames recorded. Once the journal is full, it falls behind the console's count for good.
    pub frames: u64,
    /// The frame of the last entry.
    frame: u64,
    /// The device whose buttons are being flipped.
    device: u64,
}

pub(crate) struct JournalWriter {
    pub power_on_save: Box<[u8; SAVE_RAM_BYTES]>,
    pub bytes: Vec<u8>,
    pub cursor: JournalCursor,
}

impl JournalWriter {
    pub fn new() -> JournalWriter {
        JournalWriter { power_on_save: bytemuck::zeroed_box(), bytes: Vec::new(), cursor: JournalCursor::zeroed() }
    }

    /// Latches the RAM for a frame that begins, and records what has changed there and in the input.
    pub fn record(&mut self, frame: u64, before: &Input, now: &Input, ram: &mut SharedRam) {
        if self.cursor.frames != frame {
            return ram.latch(|_, _| {});
        }
        let (len, cursor) = (self.bytes.len(), self.cursor);
        self.record_controls(Controls::new(*before), Controls::new(*now));
        self.record_peripherals(before, now);
        ram.latch(|address, bytes| {
            self.begin_entry(WRITE);
            self.numbers([address as i64, bytes.len() as i64]);
            self.bytes.extend(bytes);
        });
        if self.bytes.len() > JOURNAL_BYTES {
            self.bytes.truncate(len);
            self.cursor = cursor;
        } else {
            self.cursor.frames = frame.wrapping_add(1);
        }
    }

    fn record_controls(&mut self, before: Controls, now: Controls) {
        for device in 0..=MOUSE {
            let flipped = of_device(before.held ^ now.held, device);
            if flipped != 0 {
                self.choose_device(device);
            }
            for button in (0..BUTTONS.len() as u8).filter(|button| flipped >> button & 1 == 1) {
                self.begin_entry(button);
            }
        }
        if before.pointer != now.pointer {
            self.begin_entry(MOVE);
            self.numbers([0, 1].map(|axis| i64::from(now.pointer[axis]) - i64::from(before.pointer[axis])));
        }
    }

    /// Records the seed, before all else.
    pub fn record_seed(&mut self, seed: u64) {
        self.peripheral_entry(SEED, &seed.to_le_bytes());
    }

    fn record_peripherals(&mut self, before: &Input, now: &Input) {
        for key in Keys::from_bits(before.keys.bits() ^ now.keys.bits()).iter() {
            self.peripheral_entry(KEY, &[key.number()]);
        }
        if !now.text.is_empty() {
            self.peripheral_entry(TEXT, &[now.text.as_str().len() as u8]);
            self.bytes.extend(now.text.as_str().as_bytes());
        }
        if now.wheel != 0 {
            self.peripheral_entry(WHEEL, &[now.wheel as u8]);
        }
        let [before, now]: [[[u8; 2]; 8]; 2] = bytemuck::cast([before.sticks, now.sticks]);
        for (kind, (before, now)) in (FIRST_STICK..).zip(before.iter().zip(&now)) {
            if before != now {
                self.peripheral_entry(kind, now);
            }
        }
    }

    fn peripheral_entry(&mut self, kind: u8, bytes: &[u8]) {
        self.choose_device(PERIPHERALS);
        self.begin_entry(kind);
        self.bytes.extend(bytes);
    }

    fn choose_device(&mut self, device: usize) {
        if std::mem::replace(&mut self.cursor.device, device as u64) != device as u64 {
            self.bytes.push((device as u8) << 4 | DEVICE);
        }
    }

    /// Writes the first byte of an entry in the frame that is being recorded.
    fn begin_entry(&mut self, kind: u8) {
        let mut delay = self.cursor.frames.saturating_sub(self.cursor.frame);
        while delay >= HALF && self.bytes.len() <= JOURNAL_BYTES {
            let sixteens = (delay / HALF).min(HALF);
            self.bytes.push((sixteens as u8 - 1) << 4 | WAIT);
            delay -= sixteens * HALF;
        }
        self.bytes.push((delay as u8) << 4 | kind);
        self.cursor.frame = self.cursor.frames;
    }

    fn numbers(&mut self, numbers: [i64; 2]) {
        for number in numbers {
            leb128::write::signed(&mut self.bytes, number).expect("a vector takes any write");
        }
    }
}

/// The events of a journal, unless it is malformed.
pub(crate) fn decode(mut bytes: &[u8]) -> Option<Vec<(u64, Event)>> {
    let mut events = Vec::new();
    let (mut frame, mut device, mut controls) = (0, 0, Controls::default());
    let mut input = Input::default();
    let number = |bytes: &mut &[u8]| i32::try_from(leb128::read::signed(bytes).ok()?).ok();
    let size = |bytes: &mut &[u8]| usize::try_from(number(bytes)?).ok();
    while let Some(&first) = bytes.split_off_first() {
        let (kind, high) = (first & 0xF, u64::from(first >> 4));
        frame += match kind {
            DEVICE => 0,
            WAIT => (high + 1) * HALF,
            _ => high,
        };
        match kind {
            DEVICE => device = Some(high as usize).filter(|&device| device <= PERIPHERALS)?,
            WAIT => {}
            WRITE => {
                let (address, len) = (size(&mut bytes)?, size(&mut bytes)?);
                let written = bytes.split_off(..len).filter(|_| address + len <= SHARED_BYTES)?;
                events.push((frame, Event::Write { address, bytes: written.to_vec() }));
            }
            SEED if device == PERIPHERALS => {
                events.push((frame, Event::Seed(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?))));
            }
            _ => {
                if events.pop_if(|(last, event)| *last == frame && matches!(event, Event::Input(_))).is_none() {
                    input = input.held();
                }
                if kind == MOVE {
                    for position in &mut controls.pointer {
                        *position = position.checked_add(number(&mut bytes)?)?;
                    }
                } else if device == PERIPHERALS {
                    decode_peripheral(kind, &mut bytes, &mut input)?;
                } else {
                    controls.held ^= 1 << (device * BUTTONS.len() + usize::from(kind));
                }
                let Input { pads, mouse, .. } = controls.to_input();
                events.push((frame, Event::Input(Input { pads, mouse, ..input })));
            }
        }
    }
    Some(events)
}

fn decode_peripheral(kind: u8, bytes: &mut &[u8], input: &mut Input) -> Option<()> {
    let first = *bytes.split_off_first()?;
    match kind {
        KEY => Key::numbered(first).map(|key| input.keys.set(key, !input.keys.contains(key)))?,
        TEXT => input.text = str::from_utf8(bytes.split_off(..usize::from(first))?).ok()?.into(),
        WHEEL => input.wheel = first as i8,
        _ => {
            let sticks: &mut [[u8; 2]; 8] = bytemuck::cast_mut(&mut input.sticks);
            sticks[usize::from(kind - FIRST_STICK)] = [first, *bytes.split_off_first()?];
        }
    }
    Some(())
}
