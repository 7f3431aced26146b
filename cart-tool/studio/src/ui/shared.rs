//! What every editor of one game has.

use anyhow::Result;
use egui::Ui;

use super::textures::Textures;
use super::widgets::{action, banner};
use super::{icons, theme};
use crate::documents::Document;
use crate::documents::picture::Picture;
use crate::game::Game;
use crate::host::Task;
use crate::listener::Listener;
use crate::workspace::{Asset, Changes, Workspace};

/// Something that an editor asks of the shell.
pub enum Request {
    /// With a line to go to, from 1.
    Show(Asset, Option<u32>),
    OpenOutside(String),
    Run(Task),
    Play,
}

/// A line that is shown for a few seconds.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// The time at which it goes, once it has been shown.
    pub end: Option<f64>,
}

pub struct Shared {
    pub workspace: Workspace,
    pub game: Game,
    pub listener: Listener,
    pub textures: Textures,
    pub clipboard: Option<Picture>,
    pub requests: Vec<Request>,
    pub notice: Option<Notice>,
    pub is_browser: bool,
}

impl Shared {
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false, end: None });
    }

    /// Shows an error.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| self.notice = Some(Notice { text: format!("{error:#}"), is_error: true, end: None }))
            .ok()
    }

    /// Edits that one press of the pointer makes, or one run of typing, are undone together.
    pub fn edit(&mut self, ui: &Ui, asset: &Asset, label: &str, changes: Result<Changes>) {
        let goes_on =
            ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) || ui.ctx().text_edit_focused();
        let edit = if goes_on { Workspace::edit_more } else { Workspace::edit };
        let result = changes.and_then(|changes| edit(&mut self.workspace, asset, label, changes));
        self.check(result);
    }

    /// [`Shared::edit`], of an asset's own file.
    pub fn edit_file(&mut self, ui: &Ui, path: &str, label: &str, document: impl Into<Document>) {
        self.edit(ui, &Asset::File(path.into()), label, Ok(vec![(path.into(), Some(document.into()))]));
    }

    /// Adds a file from elsewhere.
    pub fn import(&mut self, file_name: &str, bytes: Vec<u8>) -> Result<Asset> {
        let (asset, has_replaced) = self.workspace.import(file_name, bytes)?;
        if has_replaced {
            self.say(format!("Replaced {}. Ctrl+Z brings the old one back.", asset.name()));
        }
        Ok(asset)
    }

    /// The name of the button that makes a [`Request::OpenOutside`].
    pub fn outside_label(&self) -> &'static str {
        if self.is_browser { "Download it" } else { "Open in its own editor" }
    }

    pub fn read_only_banner(&mut self, ui: &mut Ui, path: &str, reason: &str) {
        banner(ui, theme::ORANGE, &format!("Read-only. {reason}"), |ui| {
            if action(ui, icons::EXPORT, self.outside_label(), false).clicked() {
                self.requests.push(Request::OpenOutside(path.into()));
            }
        });
    }
}
