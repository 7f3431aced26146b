//! The questions that the studio asks about a game.

use std::path::PathBuf;

use anyhow::Result;
use egui::{Key, RichText, Ui};

use super::asset_list::{icon, look};
use super::chooser::{Chooser, Entry};
use super::shared::{Request, Shared};
use super::widgets::{self, PLAIN, action, dialog, name_field, number, row, take_key};
use super::{icons, theme};
use crate::workspace::{Asset, KEPT_FOLDER, Kind, Side};

const KEYS: [(&str, &str); 14] = [
    ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
    ("Ctrl+P", "Go to an asset, or to any text in the code"),
    ("Ctrl+Enter, Esc", "Give the keys to the game, and take them back"),
    ("Ctrl+R", "Restart the game"),
    ("F4, Shift+F4", "Fill the window with the game, or with the editor"),
    ("F5, F6, F7", "Pause, go back one frame, go on one frame"),
    ("Ctrl+Page Up, Page Down", "The tab before, and the next"),
    ("Ctrl+Plus, Ctrl+Minus", "Make the whole studio larger or smaller"),
    ("Wheel, Space+drag", "Zoom and pan a picture or a map"),
    ("Ctrl+F", "Find and replace"),
    ("Ctrl+Space, Tab", "Offer completions, and take one"),
    ("Ctrl+/, Ctrl+D", "Comment out the lines, and duplicate them"),
    ("F9", "Set a breakpoint"),
    ("F10, Shift+F10", "Step over a line, and step back"),
];

pub enum Question {
    Create { kind: Kind, size: [i32; 2], tile_size: i32 },
    Rename(Asset),
    Import(Chooser),
    GoTo(usize),
    Keys,
}

pub struct Dialog {
    pub question: Question,
    text: String,
    is_new: bool,
    error: String,
}

impl Dialog {
    pub fn new(question: Question, text: &str) -> Self {
        Self { question, text: text.into(), is_new: true, error: String::new() }
    }

    pub fn create(kind: Kind, assets: &[Asset]) -> Self {
        let (name, size) = match kind {
            Kind::Sprite => ("hero", [16, 16]),
            Kind::Map => ("level", [28, 16]),
            Kind::Effect => ("coin", [0, 0]),
            Kind::Music => ("theme", [0, 0]),
            Kind::Code | Kind::Other => ("module", [0, 0]),
        };
        let name = crate::host::numbered(name)
            .find(|name| assets.iter().all(|asset| asset.kind() != kind || asset.stem() != name));
        Self::new(Question::Create { kind, size, tile_size: 16 }, &name.unwrap_or_default())
    }

    pub fn rename(asset: &Asset) -> Self {
        Self::new(Question::Rename(asset.clone()), asset.stem())
    }

    pub fn import(game: PathBuf) -> Self {
        Self::new(Question::Import(Chooser::new(game.parent().unwrap_or(&game).into())), "")
    }

    /// Says whether it stays open.
    pub fn show(&mut self, ui: &Ui, shared: &mut Shared, assets: &[Asset]) -> bool {
        let (title, width) = match &self.question {
            Question::Create { kind, .. } => (format!("New {}", look(*kind).1), 340.0),
            Question::Rename(asset) => (format!("Rename {}", asset.name()), 340.0),
            Question::Import(_) => ("Import a file".into(), 520.0),
            Question::GoTo(_) => ("Go to".into(), 560.0),
            Question::Keys => ("Keys".into(), 540.0),
        };
        let mut answer = None;
        let is_dismissed = dialog(ui, &title, width, |ui| {
            answer = self.contents(ui, shared, assets);
            if !self.error.is_empty() {
                ui.colored_label(theme::RED, &self.error);
            }
        });
        match answer {
            Some(Ok((asset, line))) => shared.requests.push(Request::Show(asset, line)),
            Some(Err(error)) => self.error = format!("{error:#}"),
            None => return !is_dismissed,
        }
        shared.requests.is_empty()
    }

    /// Gives what to show next, once the maker has answered.
    fn contents(&mut self, ui: &mut Ui, shared: &mut Shared, assets: &[Asset]) -> Option<Result<(Asset, Option<u32>)>> {
        let asset = match &mut self.question {
            Question::Create { kind, size, tile_size } => {
                let is_entered = name_field(ui, "Name", &mut self.text, &mut self.is_new);
                if matches!(kind, Kind::Sprite | Kind::Map) {
                    ui.horizontal(|ui| {
                        number(ui, "Width", &mut size[0], 1..=4096, "");
                        ui.weak("by");
                        number(ui, "Height", &mut size[1], 1..=4096, "");
                        ui.weak(if *kind == Kind::Map { "tiles, each of" } else { "pixels" });
                        (*kind == Kind::Map).then(|| number(ui, "Tile size", tile_size, 4..=128, " px"));
                    });
                }
                (action(ui, icons::PLUS, "Create", true).clicked() || is_entered)
                    .then(|| shared.workspace.create(*kind, self.text.trim(), *size, *tile_size))?
            }
            Question::Rename(asset) => {
                let is_entered = name_field(ui, "Name", &mut self.text, &mut self.is_new);
                ui.weak("Its settings and the maps that use it follow. Change the name in your code yourself.");
                (action(ui, icons::CHECK, "Rename", true).clicked() || is_entered)
                    .then(|| shared.workspace.rename(asset, self.text.trim()))?
            }
            Question::Import(chooser) => {
                let path = chooser.show(ui, Entry::File)?;
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                std::fs::read(&path).map_err(Into::into).and_then(|bytes| shared.import(&name, bytes))
            }
            Question::GoTo(chosen) => {
                let step =
                    isize::from(take_key(ui, PLAIN, Key::ArrowDown)) - isize::from(take_key(ui, PLAIN, Key::ArrowUp));
                let is_entered = name_field(ui, "An asset's name, or some code", &mut self.text, &mut self.is_new);
                let found = find(shared, assets, self.text.trim());
                *chosen = chosen.saturating_add_signed(step).min(found.len().saturating_sub(1));
                ui.spacing_mut().item_spacing.y = 1.0;
                let mut taken = is_entered.then_some(*chosen);
                for (index, (asset, _, text)) in found.iter().enumerate() {
                    taken = taken
                        .or(row(ui, icon(asset).0, icon(asset).1, text, index == *chosen).clicked().then_some(index));
                }
                ui.add_space(25.0 * (MAX_FOUND - found.len()) as f32);
                return found.into_iter().nth(taken?).map(|(asset, line, _)| Ok((asset, line)));
            }
            Question::Keys => {
                ui.weak("Every tool's own key is in its tooltip. Your work is saved as you go.");
                egui::Grid::new("keys").spacing([20.0, 2.0]).show(ui, |ui| {
                    for (keys, meaning) in KEYS {
                        ui.colored_label(theme::ACCENT, keys);
                        ui.label(meaning);
                        ui.end_row();
                    }
                });
                return None;
            }
        };
        Some(asset.map(|asset| (asset, None)))
    }
}

const MAX_FOUND: usize = 14;

/// The assets whose names have some text, and then the lines of code that have it.
fn find(shared: &mut Shared, assets: &[Asset], wanted: &str) -> Vec<(Asset, Option<u32>, String)> {
    let named = assets.iter().filter(|asset| asset.name().to_lowercase().contains(&wanted.to_lowercase()));
    let lines = assets.iter().filter(|asset| asset.kind() == Kind::Code && wanted.len() > 1).flat_map(|asset| {
        let text = shared.workspace.text(asset.path()).unwrap_or_default();
        let mut lines = Vec::from_iter(text.find(wanted).into_iter().map(|found| text.line_of(found.start)));
        lines.dedup();
        lines.into_iter().map(move |line| {
            let code = String::from_iter(text.as_str()[text.line(line)].trim().chars().take(100));
            (asset.clone(), Some(line as u32 + 1), format!("{}:{}    {code}", asset.name(), line + 1))
        })
    });
    named.map(|asset| (asset.clone(), None, asset.name().to_owned())).chain(lines).take(MAX_FOUND).collect()
}

/// Asks which version of a file to go on with. It cannot be dismissed, since neither answer loses anything.
pub fn conflict(ui: &Ui, shared: &mut Shared, path: &str) {
    let mut winner = None;
    egui::Modal::new(egui::Id::unique("conflict")).frame(theme::card().inner_margin(20)).show(ui.ctx(), |ui| {
        ui.set_width(460.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.heading("Changed in two places");
        ui.label(RichText::new(path).monospace().color(theme::ACCENT));
        ui.label(format!("Another program changed this file while you were editing it here. Which version should the game use? The other is kept in {KEPT_FOLDER}."));
        ui.horizontal(|ui| {
            for (side, icon, name) in [(Side::Studio, icons::PENCIL, "The studio's"), (Side::Outside, icons::IMPORT, "The other program's")] {
                winner = winner.or(widgets::action(ui, icon, name, false).clicked().then_some(side));
            }
        });
    });
    if let Some(result) = winner.map(|winner| shared.workspace.resolve(path, winner))
        && let Some(Some(copy)) = shared.check(result)
    {
        shared.say(format!("The other version is {copy}"));
    }
}
