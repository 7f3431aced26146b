//! The pause menu, worked with a pad, the keyboard or the mouse.

use everett_console::Input;
use everett_session::controls::{Hotkey, button_bit};
use everett_session::withhold;

use crate::hud::{self, COLUMNS, GOLD, MIST, Page, WHITE};
use crate::settings::MAX_VOLUME;
use crate::{Command, Panel, Player, Settings};

const FIRST_ROW: usize = 6;
const COLUMN: usize = 24;
const VALUE_COLUMN: usize = COLUMN + 14;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Volume,
    Fullscreen,
    Crt,
    Run(Command),
    Quit,
}

const ITEMS: [(&str, Item); 10] = [
    ("Resume", Item::Resume),
    ("Volume", Item::Volume),
    ("Fullscreen", Item::Fullscreen),
    ("CRT look", Item::Crt),
    ("Keys", Item::Run(Command::Hotkey(Hotkey::Help))),
    ("Save state", Item::Run(Command::Hotkey(Hotkey::SaveState))),
    ("Load state", Item::Run(Command::Hotkey(Hotkey::LoadState))),
    ("Save backups", Item::Run(Command::Hotkey(Hotkey::Backups))),
    ("Restart", Item::Run(Command::Restart)),
    ("Quit", Item::Quit),
];

/// It sees every tick's input, open or not.
#[derive(Default)]
pub struct Menu {
    selected: usize,
    last: Input,
    /// Buttons that went down in the menu. The game does not see them until they have been let go.
    withheld: Input,
}

impl Menu {
    pub fn draw(&self, page: &mut Page, title: &str, settings: Settings) {
        page.shade();
        let title = String::from_iter(title.chars().take(COLUMNS - COLUMN));
        page.text(COLUMN, FIRST_ROW - 2, GOLD, &title);
        let on_or_off = |is_on| if is_on { "on" } else { "off" }.to_owned();
        for (index, (label, item)) in ITEMS.into_iter().enumerate() {
            let value = match item {
                Item::Volume => format!("< {:2} >", settings.volume),
                Item::Fullscreen => on_or_off(settings.fullscreen),
                Item::Crt => on_or_off(settings.crt),
                _ => String::new(),
            };
            let (mark, color) = if index == self.selected { ('>', WHITE) } else { (' ', MIST) };
            page.text(COLUMN - 2, FIRST_ROW + index, color, &format!("{mark} {label}"));
            page.text(VALUE_COLUMN, FIRST_ROW + index, color, &value);
        }
    }
}

impl Player {
    pub(crate) fn open_menu(&mut self) {
        (self.panel, self.menu.selected) = (Panel::Menu, 0);
    }

    /// Gives the menu a tick's input, and returns what is left of that for the game.
    pub(crate) fn tick_menu(&mut self, mut input: Input) -> Input {
        let last = std::mem::replace(&mut self.menu.last, input);
        let pressed = input.pads.iter().zip(last.pads).fold(0, |all, (now, before)| all | now & !before);
        let chord = button_bit("select") | button_bit("start");
        if self.session.prompt().is_some() {
            return input;
        }
        let was_open = matches!(self.panel, Panel::Menu | Panel::Help);
        match self.panel {
            Panel::Menu => self.work_menu(&input, &last, pressed),
            Panel::Help if pressed & (button_bit("a") | button_bit("b") | chord) != 0 => self.panel = Panel::None,
            _ if pressed & chord != 0 && input.pads.iter().any(|pad| pad & chord == chord) => self.open_menu(),
            _ => {}
        }
        if was_open {
            self.menu.withheld = input;
        }
        withhold(&mut input, &mut self.menu.withheld);
        input
    }

    /// These keys work it whatever the game has bound. Says whether this is one of them.
    pub(crate) fn work_menu_with_key(&mut self, code: &str, is_repeat: bool) -> bool {
        let pressed = match code.strip_prefix("Arrow") {
            Some(direction) => button_bit(&direction.to_lowercase()),
            None if matches!(code, "Enter" | "Space") => button_bit(if is_repeat { "" } else { "a" }),
            None => return false,
        };
        self.work_menu(&Input::NONE, &Input::NONE, pressed);
        true
    }

    fn work_menu(&mut self, input: &Input, last: &Input, pressed: u16) {
        let is_pressed = |name| pressed & button_bit(name) != 0;
        let (mouse, selected) = (input.mouse, &mut self.menu.selected);
        let cell = hud::cell_at(mouse.x, mouse.y).filter(|(column, _)| (COLUMN - 2..VALUE_COLUMN + 8).contains(column));
        let pointed = cell.and_then(|(_, row)| row.checked_sub(FIRST_ROW)).filter(|&index| index < ITEMS.len());
        let is_clicked = pointed.is_some() && mouse.buttons & !last.mouse.buttons & 1 != 0;
        if is_clicked || (mouse.x, mouse.y) != (last.mouse.x, last.mouse.y) {
            *selected = pointed.unwrap_or(*selected);
        }
        *selected =
            (*selected + ITEMS.len() + usize::from(is_pressed("down")) - usize::from(is_pressed("up"))) % ITEMS.len();

        let is_chosen = is_clicked || is_pressed("a") || is_pressed("start");
        let is_changed = is_chosen || is_pressed("left") || is_pressed("right");
        let is_lowered = is_pressed("left") || is_clicked && cell.is_some_and(|(column, _)| column < VALUE_COLUMN + 3);
        let mut settings = self.settings();
        match ITEMS[self.menu.selected].1 {
            _ if is_pressed("b") => self.panel = Panel::None,
            Item::Volume if is_lowered => settings.volume = settings.volume.saturating_sub(1),
            Item::Volume if is_changed => settings.volume = (settings.volume + 1).min(MAX_VOLUME),
            Item::Fullscreen if is_changed => settings.fullscreen ^= true,
            Item::Crt if is_changed => settings.crt ^= true,
            Item::Resume if is_chosen => self.panel = Panel::None,
            Item::Quit if is_chosen => self.ask_to_quit(),
            Item::Run(command) if is_chosen => {
                self.panel = Panel::None;
                self.run(command);
            }
            _ => {}
        }
        self.set_settings(settings);
    }
}
