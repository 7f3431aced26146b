//! Showing players their keys, and letting them choose others.

use everett_console::Key;

use super::Controls;
use super::bindings::{Bindings, Choices, DEFAULTS, GAMEPAD_BUTTONS};
use super::keys::{key_of, us_label};
use super::usage::CONTROLS;

/// The headings of the table of bindings.
pub const COLUMNS: [&str; 3] = ["Pad 1", "Pad 2", "Gamepad"];
const GAMEPAD_COLUMN: usize = 2;
/// The rows of the cross and of the right stick start here, and have four each.
const CROSS_ROW: usize = 0;
const AIM_ROW: usize = 12;

#[rustfmt::skip]
const GAMEPAD_LABELS: [&str; GAMEPAD_BUTTONS as usize] = [
    "bottom", "right", "left", "top", "L1", "R1", "L2", "R2", "Select", "Start", "L3", "R3", "↑", "↓", "←", "→",
];

/// A place in the table of bindings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// An index of [`Controls::table`].
    pub row: usize,
    /// An index of [`COLUMNS`].
    pub column: usize,
}

/// One of the console's buttons, and what presses it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Such as `a` or `aim_up`. Those of the pad's own buttons are also the names of their pictures.
    pub button: &'static str,
    /// What to call it.
    pub title: String,
    /// For each of the [`COLUMNS`].
    pub cells: [String; COLUMNS.len()],
}

impl Controls {
    /// Every binding. The right stick is there only for a game that has sticks.
    pub fn table(&self) -> Vec<Row> {
        let rows = DEFAULTS.iter().take(if self.game.has_sticks { DEFAULTS.len() } else { AIM_ROW }).enumerate();
        let row = |(row, &(button, ..)): (usize, &(&'static str, _, _))| {
            let keys = |pad: usize| Vec::from_iter(self.bindings.keys[pad][row].iter().map(|&key| self.label(key)));
            let of_gamepad = self.bindings.gamepad[row].map_or("stick", |button| GAMEPAD_LABELS[usize::from(button)]);
            let title = button[..1].to_uppercase() + &button[1..].replace('_', " ");
            Row { button, title, cells: [keys(0).join(" "), keys(1).join(" "), of_gamepad.into()] }
        };
        rows.map(row).collect()
    }

    /// The controls that the game uses, the most needed first: the names of buttons' pictures, and `aim`.
    pub fn in_use(&self) -> Vec<&'static str> {
        let is_used =
            |name: &&str| self.game.usage.0.controls.contains(name) || *name == "start" && self.game.has_ended;
        CONTROLS.into_iter().filter(is_used).collect()
    }

    /// Pad 1's first keys in brief, each beside the name of a control that is [in use](Self::in_use).
    pub fn legend(&self) -> Vec<(&'static str, String)> {
        self.legend_of(0)
    }

    /// The same for pad 2. It is empty unless the game reads more pads than one.
    pub fn second_legend(&self) -> Vec<(&'static str, String)> {
        if self.game.usage.0.has_two_players { self.legend_of(1) } else { Vec::new() }
    }

    fn legend_of(&self, pad: usize) -> Vec<(&'static str, String)> {
        let first = |row: usize| self.bindings.keys[pad][row].first().map(|&key| self.label(key));
        let four = |from: usize| {
            let labels = Vec::from_iter((from..from + 4).filter_map(first));
            labels.join(if labels.iter().all(|label| label.chars().count() == 1) { "" } else { " " })
        };
        let keys = |control| match control {
            "dpad" => four(CROSS_ROW),
            "aim" => four(AIM_ROW),
            _ => DEFAULTS.iter().position(|(name, ..)| *name == control).and_then(first).unwrap_or_default(),
        };
        self.in_use().into_iter().map(|control| (control, keys(control))).filter(|(_, keys)| !keys.is_empty()).collect()
    }

    /// Takes what a key types with no modifier in the player's layout, so that the legend shows what is printed on it.
    /// Keyboards for other scripts have Latin letters too, in their US places.
    pub fn learn_label(&mut self, code: &str, typed: &str) {
        let is_latin = |character: char| ('!'..'\u{250}').contains(&character) && !character.is_control();
        let is_one = typed.chars().count() == 1 && typed.chars().all(is_latin);
        if let Some(key) = key_of(code).filter(|_| is_one && !code.starts_with("Numpad") && !code.starts_with("Digit"))
        {
            let capital = Some(typed.to_uppercase()).filter(|capital| capital.chars().count() == 1);
            self.labels.insert(key, capital.unwrap_or_else(|| typed.into()));
        }
    }

    fn label(&self, key: Key) -> String {
        self.labels.get(&key).cloned().unwrap_or_else(|| us_label(key))
    }

    /// Makes the next key, or the next button of a gamepad, the one for a cell. Escape or `None` stops waiting for it.
    pub fn rebind(&mut self, cell: Option<Cell>) {
        let can_change = |cell: &Cell| match cell.column {
            GAMEPAD_COLUMN => cell.row < AIM_ROW,
            column => column < GAMEPAD_COLUMN && cell.row < DEFAULTS.len(),
        };
        self.rebinding = cell.filter(can_change);
    }

    /// The cell that is waiting, and what to tell the player.
    pub fn rebinding(&self) -> Option<(Cell, &'static str)> {
        self.rebinding.map(|cell| (cell, if cell.column == GAMEPAD_COLUMN { "press one" } else { "press a key" }))
    }

    /// Goes back to the game's own bindings.
    pub fn reset_bindings(&mut self) {
        self.choose(Choices::default());
    }

    /// The player's choices as text to be stored, if they have changed since the last call.
    pub fn take_choices(&mut self) -> Option<String> {
        std::mem::take(&mut self.has_new_choices)
            .then(|| serde_json::to_string(&self.choices).expect("it is plain data"))
    }

    /// Takes back what [`Controls::take_choices`] gave. Text that is anything else leaves the game's own bindings.
    pub fn restore_choices(&mut self, text: &str) {
        self.choose(serde_json::from_str(text).unwrap_or_default());
        self.has_new_choices = false;
    }

    pub(super) fn rebind_key(&mut self, Cell { row, column }: Cell, key: Option<Key>) {
        match key {
            Some(key) if key.name() == "escape" => self.rebinding = None,
            Some(key) if column != GAMEPAD_COLUMN => {
                let mut choices = self.choices.clone();
                choices.bind_key(&self.bindings, column, row, key);
                self.choose(choices);
            }
            _ => {}
        }
    }

    /// Takes the buttons that have just gone down on any gamepad.
    pub(super) fn rebind_gamepad(&mut self, pressed: u32) {
        let button = (0..GAMEPAD_BUTTONS).find(|button| pressed >> button & 1 == 1);
        if let (Some(Cell { row, column: GAMEPAD_COLUMN }), Some(button)) = (self.rebinding, button) {
            let mut choices = self.choices.clone();
            choices.bind_gamepad(&self.bindings, row, button);
            self.choose(choices);
        }
    }

    fn choose(&mut self, choices: Choices) {
        self.bindings = Bindings::new(&self.game.keys, &choices);
        (self.choices, self.rebinding, self.has_new_choices) = (choices, None, true);
    }
}
