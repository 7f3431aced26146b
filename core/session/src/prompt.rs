//! A question with a list of choices, answered with a pad.

use everett_console::{FRAME_RATE, Input, MessageScreen};

use crate::controls::button_bit;

/// How long no button may be pressed before a question that has interrupted the game takes any.
const QUIET_TICKS: u64 = FRAME_RATE / 2;
/// The choices that the console's screen shows at once.
const VISIBLE_CHOICES: usize = 8;

/// A player is often in the middle of pressing buttons when a question comes. So one that they did not ask for takes no
/// button until they have stopped for a moment, and then has no choice selected: no one key can answer it.
pub struct Prompt {
    /// A few words.
    pub heading: String,
    /// Paragraphs of any length.
    pub text: String,
    /// There is at least one.
    pub choices: Vec<String>,
    /// The one that A or Start would take.
    pub selected: Option<usize>,
    was_asked_for: bool,
    ticks_until_ready: u64,
    held: u16,
    clicked: Option<usize>,
}

impl Prompt {
    pub(crate) fn interrupting(heading: &str, text: String, choices: Vec<String>) -> Self {
        let asked_for = Self::asked_for(heading, text, choices);
        Self { selected: None, was_asked_for: false, ticks_until_ready: QUIET_TICKS, ..asked_for }
    }

    pub(crate) fn asked_for(heading: &str, text: String, choices: Vec<String>) -> Self {
        let (heading, selected) = (heading.into(), Some(0));
        Self { heading, text, choices, selected, was_asked_for: true, ticks_until_ready: 0, held: !0, clicked: None }
    }

    pub(crate) fn was_asked_for(&self) -> bool {
        self.was_asked_for
    }

    /// Whether it takes buttons and clicks yet.
    pub fn is_ready(&self) -> bool {
        self.ticks_until_ready == 0
    }

    /// Takes a click, on a choice or elsewhere. It counts in the next tick.
    pub fn click(&mut self, choice: Option<usize>) {
        if self.is_ready() {
            self.clicked = choice.filter(|&choice| choice < self.choices.len());
        } else {
            self.ticks_until_ready = QUIET_TICKS;
        }
    }

    /// Passes a tick, and gives the choice if it has been made.
    pub(crate) fn take_input(&mut self, input: Input) -> Option<usize> {
        let held = input.pads.iter().fold(0, |all, pad| all | pad);
        let pressed = held & !std::mem::replace(&mut self.held, held);
        let (is_pressed, count) = (|name| pressed & button_bit(name) != 0, self.choices.len());
        if !self.is_ready() {
            self.ticks_until_ready = if pressed == 0 { self.ticks_until_ready - 1 } else { QUIET_TICKS };
        } else if is_pressed("down") {
            self.selected = Some(self.selected.map_or(0, |selected| (selected + 1) % count));
        } else if is_pressed("up") {
            self.selected = Some(self.selected.map_or(0, |selected| (selected + count - 1) % count));
        } else if is_pressed("a") || is_pressed("start") {
            return self.selected;
        }
        self.clicked.take()
    }

    /// The question as the console's screen shows it.
    pub fn screen(&self) -> MessageScreen {
        let first = self.selected.unwrap_or(0) / VISIBLE_CHOICES * VISIBLE_CHOICES;
        let rows = self.choices.iter().enumerate().skip(first).take(VISIBLE_CHOICES);
        let rows =
            rows.map(|(index, choice)| format!("{} {choice}\n", if self.selected == Some(index) { '>' } else { '-' }));
        let more = if self.choices.len() > first + VISIBLE_CHOICES { "  ...\n" } else { "" };
        let help = if self.is_ready() { "\nChoose with up and down, and then press Start." } else { "" };
        MessageScreen::question(&self.heading, &format!("{}\n\n{}{more}{help}", self.text, String::from_iter(rows)))
    }
}
