//! Spreads what happens between two frames over as many as the game needs to see all of it, in order.
//!
//! A frame tells a game only what is held. So a tap lasts a frame, a second tap of the same key waits until a frame has
//! shown it up, a button waits for one that was tapped before it, and a key that edits text never shares a frame with
//! text.

use std::collections::{BTreeMap, VecDeque};

use everett_console::{AXIS_MAX, Input, Key};

use super::keys::is_one_of;

/// What holds something down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Key(Key),
    Pointer(i32),
}

#[derive(Clone)]
enum Event {
    /// From now on the source holds this.
    Hold(Source, Input),
    Release(Source),
    Text(String),
}

#[derive(Clone, Default)]
pub(super) struct Queue {
    events: VecDeque<Event>,
    /// What each source holds, after all the events and before any.
    live: BTreeMap<Source, Input>,
    applied: BTreeMap<Source, Input>,
    /// What the last frame showed.
    shown: BTreeMap<Source, Input>,
}

impl Queue {
    pub fn hold(&mut self, source: Source, held: Input) {
        if held == Input::NONE {
            self.release(source);
        } else if self.live.insert(source, held) != Some(held) {
            self.events.push_back(Event::Hold(source, held));
        }
    }

    pub fn release(&mut self, source: Source) {
        self.events.extend(self.live.remove(&source).map(|_| Event::Release(source)));
    }

    pub fn release_all(&mut self) {
        self.events.extend(std::mem::take(&mut self.live).into_keys().map(Event::Release));
    }

    pub fn push_text(&mut self, text: &str) {
        let text = text.replace(char::is_control, "");
        self.events.extend((!text.is_empty()).then_some(Event::Text(text)));
    }

    /// What a source holds now.
    pub fn held_by(&self, source: Source) -> Option<&Input> {
        self.live.get(&source)
    }

    /// What all of them hold now.
    pub fn held(&self) -> Input {
        self.live.values().fold(Input::NONE, combined)
    }

    /// The input of a frame that begins.
    pub fn next_frame(&mut self) -> Input {
        let (mut input, mut tapped, mut has_edited) = (Input::NONE, BTreeMap::new(), false);
        while let Some(event) = self.events.front_mut() {
            match event {
                Event::Hold(source, held) => {
                    let edits = held.keys.iter().any(|key| is_one_of(key, "backspace delete enter kpenter tab escape"));
                    let was_shown = self.shown.contains_key(source) || tapped.contains_key(source);
                    // Down and then A, in one frame, would choose the row that the player had left.
                    let is_button =
                        |source: &Source, held: &Input| matches!(source, Source::Key(_)) && held.pads != [0; _];
                    let follows_tap = is_button(source, held)
                        && tapped
                            .iter()
                            .any(|(other, taps)| is_button(other, taps) && !self.applied.contains_key(other));
                    if was_shown && !self.applied.contains_key(source) || follows_tap || edits && !input.text.is_empty()
                    {
                        break;
                    }
                    has_edited |= edits;
                    // Of a finger that slides, each new button counts, and only its last place on a stick.
                    let before = self.applied.insert(*source, *held).unwrap_or(Input::NONE);
                    let taps = tapped.entry(*source).or_insert(Input::NONE);
                    *taps = Input { sticks: held.sticks, ..combined(*taps, &newly_held(held, &before)) };
                }
                Event::Release(source) => _ = self.applied.remove(source),
                Event::Text(_) if has_edited => break,
                Event::Text(text) => {
                    *text = input.text.push(text).to_owned();
                    if !text.is_empty() {
                        break;
                    }
                }
            }
            self.events.pop_front();
        }
        for (source, held) in &self.applied {
            let taps = tapped.entry(*source).or_insert(Input::NONE);
            *taps = Input { sticks: held.sticks, ..combined(*taps, held) };
        }
        self.shown = tapped;
        self.shown.values().fold(input, combined)
    }
}

fn newly_held(now: &Input, before: &Input) -> Input {
    let mut input = *now;
    input.pads.iter_mut().zip(before.pads).for_each(|(pad, before)| *pad &= !before);
    input.mouse.buttons &= !before.mouse.buttons;
    input
}

/// One input, with all that another holds.
pub fn combined(mut input: Input, more: &Input) -> Input {
    input.pads.iter_mut().zip(more.pads).for_each(|(pad, more)| *pad |= more);
    for (axis, more) in input.sticks.as_flattened_mut().iter_mut().zip(more.sticks.as_flattened()) {
        *axis = axis.saturating_add(*more).max(-AXIS_MAX);
    }
    input.mouse.buttons |= more.mouse.buttons;
    more.keys.iter().for_each(|key| input.keys.set(key, true));
    input
}
