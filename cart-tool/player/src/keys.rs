//! The player's keys: what each does, the page on which they are chosen, and the legend under the picture.

use std::path::PathBuf;

use everett_console::MessageScreen;
use everett_session::controls::{COLUMNS, Cell, Controls, Hotkey, KeyUse, Modifiers};
use everett_video::font::{self, Style};
use everett_video::{Frame, Picture, SoftwareRenderer, WIDTH};

use crate::hud::{GOLD, MIST, Page, WHITE};
use crate::{Command, Panel, Player};

/// The rows of the console's pixels that the legend takes.
pub const LEGEND_HEIGHT: usize = 12;
const LEGEND_GAP: u32 = 7;
const KEY_GAP: u32 = 3;

/// Each with the code of its key, if a game may take that.
const PLAYER_KEYS: &[[&str; 3]] = &[
    ["KeyP", "P", "pause"],
    ["Period", ".", "step a frame"],
    ["Comma", ",", "see a frame back"],
    ["KeyR", "R", "hold to rewind"],
    ["KeyF", "F", "hold to hurry"],
    ["Tab", "Tab", "inspector, atlas"],
    ["", "F1, Esc", "close this help"],
    ["", "F2, F4", "save, load state"],
    ["", "F3", "save's backups"],
    ["", "F5", "restart"],
    ["", "F6, Esc", "pause menu"],
    ["", "F7", "keep as a test"],
    ["", "F8", "screenshot"],
    ["", "F9", "GIF of 8 seconds"],
    ["", "F11", "fullscreen"],
    ["", "Ctrl+Q", "quit"],
];
const BUTTON_COLUMN: usize = 28;
const FIRST_CELL_COLUMN: usize = 40;
const CELL_WIDTH: usize = 12;

impl Player {
    /// Takes a key that went down or repeats, by its `KeyboardEvent.code`. It is left to the caller to type or paste.
    pub fn key_down(&mut self, code: &str, modifiers: Modifiers, is_repeat: bool) -> KeyUse {
        let is_for_panel = match code {
            _ if self.controls.rebinding().is_some() || modifiers != Modifiers::default() => false,
            _ if self.session.prompt().is_some() => code == "Escape",
            _ if self.panel == Panel::Help && self.choose_keys(code, is_repeat) => return KeyUse::Taken,
            _ if self.panel == Panel::Menu && self.work_menu_with_key(code, is_repeat) => return KeyUse::Taken,
            "Escape" | "Tab" | "PageUp" | "PageDown" => self.panel != Panel::None,
            _ => false,
        };
        let purpose = if is_for_panel { KeyUse::Shortcut } else { self.controls.key_down(code, modifiers, is_repeat) };
        let command = Command::of_key(code).filter(|_| purpose == KeyUse::Shortcut);
        if let Some(command) = command
            .filter(|&command| !is_repeat || matches!(command, Command::Hotkey(Hotkey::Step) | Command::StepBack))
        {
            self.command(command);
        }
        purpose
    }

    /// Says whether a key is one of those that work the table of bindings.
    fn choose_keys(&mut self, code: &str, is_repeat: bool) -> bool {
        let (Cell { row, column }, rows) = (&mut self.cursor, self.controls.table().len());
        match code {
            "ArrowDown" => *row = (*row + 1) % rows,
            "ArrowUp" => *row = (*row + rows - 1) % rows,
            "ArrowRight" => *column = (*column + 1) % COLUMNS.len(),
            "ArrowLeft" => *column = (*column + COLUMNS.len() - 1) % COLUMNS.len(),
            "Enter" | "Delete" if is_repeat => {}
            "Enter" => self.controls.rebind(Some(self.cursor)),
            "Delete" => self.controls.reset_bindings(),
            _ => return false,
        }
        true
    }

    /// Where the player's choices for this game are kept.
    pub(crate) fn controls_path(&self) -> Option<PathBuf> {
        Some(self.data_folder.join("controls").join(self.save_path.as_ref()?.file_name()?).with_extension("json"))
    }
}

pub fn draw_help(page: &mut Page, player: &Player) {
    let controls = &player.controls;
    page.shade();
    page.text(1, 1, GOLD, "Player");
    let has_key = |[code, key, _]: &&[&str; 3]| {
        !player.is_exported() || !Command::of_key(code).or(Command::of_key(key)).is_some_and(Command::is_for_makers)
    };
    for (row, [code, key, action]) in (3..).zip(PLAYER_KEYS.iter().filter(has_key)) {
        page.text(1, row, WHITE, &format!("{}{key}", if controls.is_for_game(code) { "Ctrl+" } else { "" }));
        page.text(10, row, MIST, action);
    }
    for (column, heading) in COLUMNS.iter().enumerate() {
        page.text(FIRST_CELL_COLUMN + column * CELL_WIDTH, 1, GOLD, heading);
    }
    for (row, bindings) in controls.table().iter().enumerate() {
        if font::button_picture(bindings.button).is_some() {
            page.picture(BUTTON_COLUMN, row + 3, MIST, bindings.button);
            page.text(BUTTON_COLUMN + 3, row + 3, MIST, &bindings.title);
        } else {
            page.text(BUTTON_COLUMN, row + 3, MIST, &bindings.title);
        }
        for (column, keys) in bindings.cells.iter().enumerate() {
            let (place, is_chosen) = (FIRST_CELL_COLUMN + column * CELL_WIDTH, player.cursor == Cell { row, column });
            let keys = controls.rebinding().filter(|_| is_chosen).map_or(keys.as_str(), |(_, request)| request);
            let text =
                String::from_iter([if is_chosen { '>' } else { ' ' }].into_iter().chain(keys.chars()).take(CELL_WIDTH));
            page.text(place - 1, row + 3, if is_chosen { GOLD } else { WHITE }, &text);
        }
    }
    page.text(1, 20, MIST, "To change a key, pick it with the arrows and press Enter. Delete resets.");
    if player.tools.is_some() {
        page.text(1, 21, MIST, "Save any of the game's files, and it reloads and keeps your place.");
    }
}

/// The strip under the picture, with the buttons that the game uses and this player's keys. Player 2's keys follow each
/// button in another colour.
#[derive(Default)]
pub struct Legend {
    entries: Option<[Vec<(&'static str, String)>; 2]>,
    picture: Picture,
}

impl Legend {
    /// [`LEGEND_HEIGHT`] rows of the screen's width.
    pub fn pixels(&mut self, controls: &Controls) -> &[u32] {
        let entries = [controls.legend(), controls.second_legend()];
        if self.entries.as_ref() != Some(&entries) {
            self.draw(&entries);
            self.entries = Some(entries);
        }
        &self.picture.xrgb()[..LEGEND_HEIGHT * WIDTH]
    }

    fn draw(&mut self, [first, second]: &[Vec<(&'static str, String)>; 2]) {
        const HELP: &[u8] = b"F1 help";
        let (style, end) = (Style { markup: true, ..Style::PLAIN }, WIDTH as u32 - font::measure(HELP).0 - 2);
        let (mut sprites, mut x) = (Vec::from_iter(font::text(HELP, end.into(), 2.0, MIST)), 2);
        let heading = (!second.is_empty()).then_some(("", ["P1", "P2"]));
        let of_second = |button| second.iter().find(|(other, _)| *other == button).map_or("", |(_, keys)| keys);
        let entries = first.iter().map(|(button, keys)| (*button, [keys.as_str(), of_second(*button)]));
        for (button, keys) in heading.into_iter().chain(entries) {
            let (name, name_width) = match font::button_picture(button) {
                Some(picture) => (format!("{{{button}}}"), picture.width()),
                None => (button.to_string(), font::measure(button.as_bytes()).0),
            };
            let widths = keys.map(|keys| if keys.is_empty() { 0 } else { KEY_GAP + font::measure(keys.as_bytes()).0 });
            if x + name_width + widths[0] + widths[1] + LEGEND_GAP > end {
                break;
            }
            sprites.extend(style.text(name.as_bytes(), x.into(), 2.0, MIST));
            x += name_width;
            for ((keys, width), color) in keys.into_iter().zip(widths).zip([WHITE, GOLD]) {
                sprites.extend(font::text(keys.as_bytes(), (x + KEY_GAP).into(), 2.0, color));
                x += width;
            }
            x += LEGEND_GAP;
        }
        let blank = MessageScreen::error("");
        SoftwareRenderer::new().render(&Frame { sprites: &sprites, ..blank.frame() }, &mut self.picture);
    }
}
