//! The page about a game as a whole: its settings, tests, levels and exports.

use egui::{RichText, Ui};

use super::levels::Levels;
use super::shared::{Request, Shared};
use super::widgets::{self, action, section};
use super::{icons, theme};
use crate::host::{EXPORTS, Task};
use crate::job::Job;
use crate::replays;
use crate::workspace::{Asset, FileMap};

const EXPORT_NAMES: [(Task, &str, &str); 6] = [
    (Task::Page, "Web page", "One HTML file that plays the game, from disk or on any site."),
    (Task::Cart, "Cart", "For cart-tool and RetroArch."),
    (Task::PictureCart, "PNG cart", "A picture of a cartridge, with the game inside."),
    (Task::Windows, "Windows program", "One file that plays the game."),
    (Task::Linux, "Linux program", "One file that plays the game."),
    (Task::Zip, "Zip of the folder", "All the source files, for a backup or for another computer."),
];

const DEVICES: [(&str, &str); 3] = [("mouse", "Mouse"), ("keyboard", "Keyboard"), ("sticks", "Sticks")];

/// How the last task stands.
pub enum Report {
    Running,
    Done(String),
    Failed(String),
}

#[derive(Default)]
pub struct ProjectPage {
    pub report: Option<(Task, Report)>,
    recording: Option<Job<FileMap>>,
    levels: Levels,
}

fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    theme::card().show(ui, |ui| {
        ui.take_available_width();
        section(ui, title, |_| {});
        contents(ui);
    });
    ui.add_space(6.0);
}

impl ProjectPage {
    /// Takes what has been finished, even while another page is shown.
    pub fn update(&mut self, shared: &mut Shared) {
        if let Some(result) = Job::finish(&mut self.recording) {
            let result = result.and_then(|files| shared.workspace.add_files("Keep a test", files));
            if shared.check(result).is_some() {
                shared.say("Kept this play as a test.");
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, tasks: &[Task]) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::new().inner_margin(14).show(ui, |ui| {
                card(ui, "Settings", |ui| settings(ui, shared));
                card(ui, "Export", |ui| self.exports(ui, shared, tasks));
                card(ui, "Tests", |ui| self.tests(ui, shared, tasks));
                if self.levels.are_there(ui, shared) {
                    card(ui, "Levels", |ui| self.levels.show(ui, shared));
                }
            });
        });
    }

    fn task_button(&self, ui: &mut Ui, shared: &mut Shared, task: Task, name: &str, note: &str) {
        let icon = match task {
            Task::Test => icons::CHECK,
            Task::UpdateTests => icons::RESTART,
            _ => icons::EXPORT,
        };
        if action(ui, icon, name, false).on_hover_text(note).clicked()
            && !matches!(self.report, Some((_, Report::Running)))
        {
            shared.requests.push(Request::Run(task));
        }
    }

    fn show_report(&self, ui: &mut Ui, is_about: impl Fn(Task) -> bool) {
        let text = |text: &str, color| {
            egui::Label::new(RichText::new(text.trim_end()).monospace().color(color)).selectable(true)
        };
        match self.report.as_ref().filter(|(task, _)| is_about(*task)) {
            Some((_, Report::Running)) => ui.weak("Working..."),
            Some((_, Report::Done(report))) => ui.add(text(report, theme::GREEN)),
            Some((_, Report::Failed(report))) => ui.add(text(report, theme::RED)),
            None => return,
        };
    }

    fn exports(&mut self, ui: &mut Ui, shared: &mut Shared, tasks: &[Task]) {
        ui.horizontal_wrapped(|ui| {
            for (task, name, note) in EXPORT_NAMES.into_iter().filter(|(task, ..)| tasks.contains(task)) {
                self.task_button(ui, shared, task, name, note);
            }
        });
        self.show_report(ui, |task| !matches!(task, Task::Test | Task::UpdateTests));
        if shared.is_browser {
            ui.weak("This game is kept only in this browser's storage. Export a zip now and then, as a backup.");
        } else {
            ui.horizontal(|ui| {
                ui.weak(format!("Exports go in {EXPORTS}/."));
                if ui.link("Open the game's folder").clicked() {
                    shared.requests.push(Request::OpenOutside(String::new()));
                }
            });
        }
    }

    fn tests(&mut self, ui: &mut Ui, shared: &mut Shared, tasks: &[Task]) {
        let count = shared.workspace.paths().iter().filter(|path| replays::is_test(path)).count();
        ui.weak(format!("A test plays your input again, and checks that every frame looks and sounds the same. This game has {count}."));
        ui.horizontal_wrapped(|ui| {
            let can_keep = shared.game.builds() && shared.game.error().is_none() && shared.game.level().is_none();
            if action(ui, icons::PLUS, "Keep this play as a test", false).clicked() && self.recording.is_none() {
                let stems = (1..).map(|number| format!("tests/play-{number}"));
                let is_free = |stem: &String| {
                    ["input", "hashes"].iter().all(|kind| shared.workspace.find(&format!("{stem}.{kind}")).is_none())
                };
                let stem = stems.into_iter().find(is_free).expect("some number is free");
                let why_not = || anyhow::anyhow!("A test needs a game that starts as usual and has no error.");
                let recording = if can_keep { shared.game.session.whole_recording() } else { Err(why_not()) };
                self.recording = Some(Job::start(ui.ctx(), move || replays::record(&recording?, &stem)));
            }
            if count > 0 {
                self.task_button(ui, shared, Task::Test, "Run the tests", "Plays each test.");
            }
            if tasks.contains(&Task::UpdateTests) && matches!(self.report, Some((Task::Test, Report::Failed(_)))) {
                self.task_button(
                    ui,
                    shared,
                    Task::UpdateTests,
                    "Accept the changes",
                    "Records the tests again, after a change that you meant.",
                );
            }
        });
        self.show_report(ui, |task| matches!(task, Task::Test | Task::UpdateTests));
    }
}

fn settings(ui: &mut Ui, shared: &mut Shared) {
    let old = match shared.workspace.manifest() {
        Ok(manifest) => manifest,
        Err(error) => {
            ui.colored_label(theme::RED, error.to_string());
            return;
        }
    };
    let (mut new, mut label) = (crate::documents::manifest::Manifest::clone(&old), "");
    egui::Grid::new("settings").num_columns(2).spacing([18.0, 8.0]).show(ui, |ui| {
        ui.label("Title");
        if let Some(title) =
            widgets::live_field(ui, "Title", old.get(&["title"]).and_then(|it| it.as_str()).unwrap_or_default(), 300.0)
        {
            new.set(&["title"], title);
            label = "Title";
        }
        ui.end_row();

        ui.label("Lua RAM");
        let ram = old.get(&["ram"]).and_then(|it| it.as_integer()).unwrap_or(2);
        if let Some(index) = widgets::choice(
            ui,
            "Lua RAM",
            &format!("{ram} MiB"),
            90.0,
            &Vec::from_iter((1..=8).map(|power| format!("{} MiB", 1 << power))),
        ) {
            new.set(&["ram"], 2_i64 << index);
            label = "Lua RAM";
        }
        ui.end_row();

        ui.label("It reads");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            for (key, name) in DEVICES {
                let mut is_on = old.get(&[key]).and_then(|it| it.as_bool()).unwrap_or(false);
                if ui.checkbox(&mut is_on, name).changed() {
                    new.set(&[key], is_on);
                    label = name;
                }
            }
        });
        ui.end_row();

        ui.label("Chance");
        let mut is_random = old.get(&["seed"]).is_some_and(|seed| seed.is_str());
        if ui.checkbox(&mut is_random, "Another seed each time a player starts it").changed() {
            new.set_or_remove(&["seed"], is_random.then_some("random"));
            label = "Seed";
        }
        ui.end_row();
    });
    if !label.is_empty() {
        let changes = shared.workspace.change_manifest(|manifest| *manifest = new);
        shared.edit(ui, &Asset::Project, label, changes);
    }
}
