//! Browses a desktop's folders. The systems' own dialogs need a service that many Linux desktops lack.

use std::fs;
use std::path::PathBuf;

use egui::Ui;

use super::widgets::{self, row, tool};
use super::{icons, theme};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    Game,
    Folder,
    File,
}

pub struct Chooser {
    pub folder: PathBuf,
    typed: String,
    entries: Vec<(Entry, String)>,
}

impl Chooser {
    pub fn new(folder: PathBuf) -> Self {
        let folder = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&folder).to_owned();
        let entry = |path: PathBuf| {
            let kind = if path.join("cart.toml").is_file() {
                Entry::Game
            } else if path.is_dir() {
                Entry::Folder
            } else {
                Entry::File
            };
            Some((kind, path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned()))
        };
        let mut entries =
            Vec::from_iter(fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(|it| entry(it.path())));
        entries.sort_by_cached_key(|(kind, name)| (*kind, name.to_lowercase()));
        Self { typed: folder.display().to_string(), folder, entries }
    }

    /// Gives the game or the file that is chosen, whichever is wanted.
    pub fn show(&mut self, ui: &mut Ui, wanted: Entry) -> Option<PathBuf> {
        let mut next = None;
        ui.horizontal(|ui| {
            if tool(icons::UP, "The folder above").show(ui) {
                next = self.folder.parent().map(|parent| (Entry::Folder, parent.to_owned()));
            }
            let field =
                ui.add(widgets::field(&mut self.typed, "A path").desired_width(f32::INFINITY)).accessible_name("Path");
            if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                let path = self.folder.join(self.typed.trim());
                next = Some((
                    if path.is_file() {
                        Entry::File
                    } else if path.join("cart.toml").is_file() {
                        Entry::Game
                    } else {
                        Entry::Folder
                    },
                    path,
                ));
            }
        });
        egui::ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (kind, name) in self.entries.iter().filter(|(kind, _)| *kind != Entry::File || wanted == Entry::File) {
                let (icon, color) =
                    [(icons::INVADER, theme::ACCENT), (icons::FOLDER, theme::BLUE), (icons::FILE, theme::FAINT)]
                        [*kind as usize];
                if row(ui, icon, color, name, false).clicked() {
                    next = Some((*kind, self.folder.join(name)));
                }
            }
        });
        let (kind, path) = next?;
        if kind == wanted {
            return Some(path);
        }
        *self = Self::new(path);
        None
    }
}
