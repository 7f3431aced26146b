//! The first screen: recent games, a new one, and copies of the examples.

use anyhow::{Result, ensure};
use egui::{
    Align2, Color32, ColorImage, FontId, RichText, Role, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2,
};
use web_time::{SystemTime, UNIX_EPOCH};

use super::chooser::{Chooser, Entry};
use super::textures::{SCREEN_FILTER, WHOLE};
use super::widgets::{self, action, dialog, name_field, section, tool};
use super::{icons, theme};
use crate::host::{Host, Listing, slug};
use crate::job::Job;
use crate::templates::{EMPTY, EXAMPLES, Example};
use crate::workspace::archive;
use crate::{background, paths};

const WIDTH: f32 = 944.0;

enum Question {
    Create { example: &'static Example, title: String, folder: String, is_new: bool },
    Open(Chooser),
    Delete(Listing),
}

#[derive(Default)]
pub struct Start {
    pub error: Option<String>,
    games: Option<Vec<Listing>>,
    question: Option<Question>,
    /// The examples' titles, and their pictures as far as they have been made.
    titles: Vec<String>,
    pictures: Vec<Option<TextureHandle>>,
    job: Option<Job<ColorImage>>,
}

impl Start {
    /// Reads the list of games again.
    pub fn refresh(&mut self) {
        (self.games, self.question) = (None, None);
    }

    /// Gives the place of a game to open.
    pub fn show(&mut self, ui: &mut Ui, host: &mut dyn Host) -> Option<String> {
        let mut chosen = host.take_folder();
        for file in host.take_files() {
            chosen = Some(file.and_then(|(name, bytes)| {
                ensure!(
                    paths::extension(&name) == "zip",
                    "Open a game before you add {name} to it. Here, drop a zip of a game's folder."
                );
                host.create(&host.default_folder(), &slug(paths::without_extension(&name)), archive::unpack(&bytes)?)
            }));
        }
        egui::CentralPanel::default().frame(theme::panel(0).fill(theme::PAGE)).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let width = WIDTH.min(ui.available_width() - 32.0);
                let side = (ui.available_width() - width) / 2.0;
                let column = egui::Rect::from_min_size(
                    ui.cursor().min + vec2(side.round(), 44.0),
                    vec2(width, ui.available_height()),
                );
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                    self.heading(ui, host);
                    chosen = chosen.take().or(self.games(ui, host).map(Ok));
                    self.examples(ui, host);
                    ui.add_space(30.0);
                });
            });
        });
        chosen.or_else(|| self.ask(ui, host))?.map_err(|error| self.error = Some(format!("{error:#}"))).ok()
    }

    fn create(&mut self, host: &dyn Host, example: &'static Example) {
        (self.question, self.error) = (
            Some(Question::Create { example, title: example.title(), folder: host.default_folder(), is_new: true }),
            None,
        );
    }

    fn heading(&mut self, ui: &mut Ui, host: &mut dyn Host) {
        ui.horizontal(|ui| {
            widgets::mascot(ui, 12.0);
            ui.add_space(14.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(RichText::new("Everett Studio").size(32.0).color(theme::BRIGHT));
                ui.label(
                    RichText::new("Draw, map, compose and code, with your game running beside you.").size(16.0).weak(),
                );
            });
        });
        ui.add_space(18.0);
        ui.horizontal(|ui| {
            if action(ui, icons::PLUS, "New game", true).clicked() {
                self.create(host, &EMPTY);
            }
            if host.is_browser() {
                action(ui, icons::IMPORT, "Import a zip", false).clicked().then(|| host.choose_files());
                ui.weak(
                    "Your games are kept in this browser's storage, and are sent nowhere. Export a zip to keep a copy.",
                );
            } else if action(ui, icons::FOLDER, "Open a folder", false).clicked() {
                self.question = Some(Question::Open(Chooser::new(host.default_folder().into())));
            }
        });
        if let Some(error) = self.error.as_ref().filter(|_| self.question.is_none()) {
            ui.colored_label(theme::RED, error);
        }
        ui.add_space(18.0);
    }

    fn games(&mut self, ui: &mut Ui, host: &mut dyn Host) -> Option<String> {
        let (games, mut chosen) = (self.games.get_or_insert_with(|| host.games()).clone(), None);
        if games.is_empty() {
            return None;
        }
        section(ui, "Your games", |_| {});
        for game in games {
            ui.horizontal(|ui| {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 36.0, 36.0), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {}", game.title)));
                let painter = ui.painter_at(rect);
                painter.rect_filled(
                    rect,
                    theme::RADIUS,
                    if response.hovered() || response.has_focus() { theme::HOVERED } else { theme::PANEL },
                );
                icons::INVADER.paint(&painter, rect.left_center() + vec2(20.0, 0.0), 16.0, theme::ACCENT);
                let title = painter.text(
                    rect.left_center() + vec2(40.0, 0.0),
                    Align2::LEFT_CENTER,
                    &game.title,
                    FontId::proportional(15.0),
                    theme::BRIGHT,
                );
                painter.text(
                    title.right_center() + vec2(14.0, 1.0),
                    Align2::LEFT_CENTER,
                    &game.place,
                    theme::small_font(),
                    theme::FAINT,
                );
                chosen = chosen.take().or(response.clicked().then(|| game.place.clone()));
                if host.is_browser() && tool(icons::TRASH, "Delete the game").show(ui) {
                    self.question = Some(Question::Delete(game));
                } else if !host.is_browser()
                    && tool(icons::CLOSE, "Take it off this list").note("Its folder stays.").show(ui)
                {
                    (self.error, self.games) = (host.forget(&game.place).err().map(|error| format!("{error:#}")), None);
                }
            });
        }
        ui.add_space(18.0);
        chosen
    }

    fn examples(&mut self, ui: &mut Ui, host: &dyn Host) {
        self.titles.extend(EXAMPLES[self.titles.len()..].iter().map(Example::title));
        if let Some(image) = Job::finish(&mut self.job) {
            let texture = image.ok().map(|image| ui.ctx().load_texture("example", image, SCREEN_FILTER));
            self.pictures.push(texture);
        }
        if self.pictures.len() < EXAMPLES.len() && self.job.is_none() && self.question.is_none() {
            self.job = Some(background::example_picture(ui.ctx(), self.pictures.len()));
        }
        section(ui, "Or start from a copy of an example", |_| {});
        ui.spacing_mut().item_spacing = vec2(16.0, 16.0);
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (index, example) in EXAMPLES.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(vec2(223.9, 158.0), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Copy {}", example.folder)));
                let (painter, (picture, caption)) = (ui.painter(), rect.split_top_bottom_at_y(rect.top() + 126.0));
                let (title, texture) = (&self.titles[index], self.pictures.get(index).and_then(Option::as_ref));
                painter.rect_filled(rect, 4, theme::PANEL);
                painter.rect_filled(picture, 0, theme::WELL);
                texture.map(|texture| painter.image(texture.id(), picture, WHOLE, Color32::WHITE));
                ui.painter_at(caption).text(
                    caption.left_center() + vec2(10.0, 0.0),
                    Align2::LEFT_CENTER,
                    title,
                    FontId::proportional(14.0),
                    theme::TEXT,
                );
                let edge = if response.hovered() || response.has_focus() {
                    Stroke::new(2.0, theme::ACCENT)
                } else {
                    Stroke::new(1.0, theme::LINE)
                };
                painter.rect_stroke(rect, 4, edge, StrokeKind::Outside);
                chosen = chosen.or(response.clicked().then_some(example));
            }
        });
        chosen.into_iter().for_each(|example| self.create(host, example));
    }

    fn ask(&mut self, ui: &Ui, host: &mut dyn Host) -> Option<Result<String>> {
        let (mut answer, mut is_done, error) = (None, false, self.error.clone());
        let show_error = |ui: &mut Ui| _ = error.map(|error| ui.colored_label(theme::RED, error));
        let is_dismissed = match self.question.as_mut()? {
            Question::Create { example, title, folder, is_new } => dialog(ui, "Name your game", 420.0, |ui| {
                let is_entered = name_field(ui, "Title", title, is_new);
                if !host.is_browser() {
                    ui.weak(format!("It gets a new folder, {}, in:", slug(title)));
                    ui.add(widgets::field(folder, "A folder").desired_width(f32::INFINITY)).accessible_name("Folder");
                }
                show_error(ui);
                if (action(ui, icons::PLUS, "Create", true).clicked() || is_entered) && !title.trim().is_empty() {
                    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
                    let id = xxhash_rust::xxh3::xxh3_64(format!("{time:?} {folder} {title}").as_bytes());
                    answer = Some(
                        example
                            .copy(title.trim(), id)
                            .and_then(|files| host.create(folder.trim(), &slug(title), files)),
                    );
                }
            }),
            Question::Open(chooser) => dialog(ui, "Open a game's folder", 560.0, |ui| {
                answer = chooser.show(ui, Entry::Game).map(|path| Ok(path.display().to_string()));
                show_error(ui);
            }),
            Question::Delete(game) => dialog(ui, "Delete this game?", 420.0, |ui| {
                ui.label(format!("A zip of {} is downloaded first, so that you can import it again.", game.title));
                if action(ui, icons::TRASH, "Download and delete", false).clicked() {
                    (answer, is_done) = (host.forget(&game.place).err().map(Err), true);
                }
            }),
        };
        if is_dismissed || is_done {
            self.refresh();
        }
        answer
    }
}
