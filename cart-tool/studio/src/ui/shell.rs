//! The window around an open game: its bars, its tabs, and when it is saved and built.

use std::collections::HashMap;

use anyhow::Result;
use egui::{Align2, Context, Key, RichText, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use everett_session::Clock;
use web_time::Instant;

use super::dialogs::{self, Dialog, Question};
use super::editors::Editors;
use super::game_panel::GamePanel;
use super::project::{ProjectPage, Report};
use super::shared::{Request, Shared};
use super::widgets::{self, CTRL, PLAIN, SHIFT, action, take_key, tool};
use super::{asset_list, icons, theme};
use crate::game::Game;
use crate::host::{Host, Subject, Task};
use crate::job::Job;
use crate::workspace::{Asset, Workspace};

/// Typing is saved, and so built, once it has paused for this many seconds.
const TYPING_PAUSE: f64 = 0.5;
/// No edit waits longer than this to be saved, even in the middle of a drag.
const LONGEST_UNSAVED: f64 = 3.0;

pub struct Shell {
    pub shared: Shared,
    place: String,
    tabs: Vec<Asset>,
    shown: Asset,
    editors: HashMap<Asset, Editors>,
    project: ProjectPage,
    panel: GamePanel,
    dialog: Option<Dialog>,
    /// The assets, as of so many edits and revisions.
    assets: (Vec<Asset>, Option<(u64, u64)>),
    /// The workspace's count of edits, and the time of the last.
    last_edit: (u64, f64),
    unsaved_since: Option<f64>,
    save_error: Option<String>,
    /// Why a browser has not stored what was saved. It tries again by itself.
    storage_error: Option<String>,
    /// Whether the editor takes the whole window.
    is_wide: bool,
    /// One that waits for the game to be saved and built, and one that is under way.
    next_task: Option<Task>,
    task: Option<Job<String>>,
    clock: (Clock, Instant),
    title: String,
}

impl Shell {
    pub fn open(host: &mut dyn Host, place: &str) -> Result<Self> {
        let (workspace, game, is_browser) = (Workspace::open(host.open(place)?)?, Game::new()?, host.is_browser());
        let main = Asset::File(everett_cart::MAIN_SOURCE.into());
        Ok(Self {
            shared: Shared {
                workspace,
                game,
                listener: Default::default(),
                textures: Default::default(),
                clipboard: None,
                requests: Vec::new(),
                notice: None,
                is_browser,
            },
            place: place.into(),
            tabs: vec![main.clone()],
            shown: main,
            editors: HashMap::new(),
            project: ProjectPage::default(),
            panel: GamePanel::default(),
            dialog: None,
            assets: Default::default(),
            last_edit: (0, 0.0),
            unsaved_since: None,
            save_error: None,
            storage_error: None,
            is_wide: false,
            next_task: None,
            task: None,
            clock: (Clock::default(), Instant::now()),
            title: String::new(),
        })
    }

    /// Says whether everything is safe.
    pub fn save(&mut self) -> bool {
        self.save_error = self.shared.workspace.save().err().map(|error| format!("{error:#}"));
        self.unsaved_since = None;
        self.save_error.is_none()
    }

    /// All that goes on whether or not anything is drawn.
    pub fn work(&mut self, context: &Context, host: &mut dyn Host) {
        let polled = self.shared.workspace.poll();
        self.shared.check(polled);
        // A map says where its tilesets belong, and they say where their pictures do.
        let mut files = host.take_files();
        let rank = |name: &str| ["tsx", "tmx"].iter().position(|&kind| kind == crate::paths::extension(name));
        files.sort_by_key(|file| std::cmp::Reverse(file.as_ref().ok().and_then(|(name, _)| rank(name))));
        for file in files {
            let imported = file.and_then(|(name, bytes)| self.shared.import(&name, bytes));
            self.shared.check(imported).into_iter().for_each(|asset| self.show_asset(asset, None));
        }
        self.project.update(&mut self.shared);
        self.save_when_due(context);
        let built = self.shared.game.keep_built(context, &self.shared.workspace);
        self.shared.check(built);
        self.run_tasks(host);
        self.storage_error = host.sync(self.shared.workspace.is_unsaved()).err().map(|error| format!("{error:#}"));
    }

    /// Passes time for the game and for what is being listened to.
    pub fn play(&mut self, context: &Context, host: &mut dyn Host) {
        let (shared, (clock, start)) = (&mut self.shared, &mut self.clock);
        let (began, was_active) = (Instant::now(), shared.game.is_active() || shared.listener.is_playing());
        for _ in 0..clock.take(start.elapsed()) {
            if host.read_gamepads(&mut shared.game.controls)
                && !shared.game.has_keys
                && context.input(|input| input.focused)
            {
                self.panel.wants_keys = true;
            }
            let ticked = shared.game.tick();
            let is_heard = shared.check(ticked) == Some(true) && shared.game.has_keys;
            if is_heard || shared.listener.is_playing() {
                let mut samples = if is_heard {
                    *shared.game.session.console().samples()
                } else {
                    [[0; 2]; everett_audio::FRAME_SAMPLES]
                };
                shared.listener.mix(&mut samples);
                host.play(&samples);
            }
            // A game that is too slow must not take the editors down with it.
            if began.elapsed() > everett_session::TICK {
                break;
            }
        }
        // The frame after the last tick shows what that did.
        if was_active
            || shared.game.is_active()
            || shared.game.has_keys && context.input(|input| !input.keys_down.is_empty())
        {
            context.request_repaint_after(clock.next().saturating_sub(start.elapsed()));
        }
    }

    fn save_when_due(&mut self, context: &Context) {
        let (now, is_dragging, has_focus) =
            context.input(|input| (input.time, input.pointer.any_down(), input.focused));
        if std::mem::replace(&mut self.last_edit.0, self.shared.workspace.edits()) != self.last_edit.0 {
            self.last_edit.1 = now;
        }
        let has_paused = now > self.last_edit.1 + TYPING_PAUSE;
        if has_paused && !is_dragging {
            self.shared.workspace.close_step();
        }
        if self.shared.workspace.is_unsaved() {
            let is_typing = context.memory(|memory| memory.focused().is_some())
                && !self.shared.game.has_keys
                && !has_paused
                && has_focus;
            let is_overdue = now > *self.unsaved_since.get_or_insert(now) + LONGEST_UNSAVED;
            if is_overdue || !is_dragging && !is_typing && self.save_error.is_none() {
                self.save();
            }
            context.request_repaint_after_secs(if self.save_error.is_some() { 1.0 } else { 0.1 });
        }
    }

    fn run_tasks(&mut self, host: &mut dyn Host) {
        let Shared { workspace, game, .. } = &self.shared;
        let mut finished = Job::finish(&mut self.task);
        if let Some(task) = self.next_task.take_if(|_| !game.is_building(workspace)) {
            let cart = game.builds().then(|| game.cart());
            match host.run(task, Subject { place: &self.place, workspace, cart }) {
                Ok(job) => self.task = Some(job),
                Err(error) => finished = Some(Err(error)),
            }
        }
        if let Some(((_, report), result)) = self.project.report.as_mut().zip(finished) {
            *report = result.map_or_else(|error| Report::Failed(format!("{error:#}")), Report::Done);
        }
    }

    fn show_asset(&mut self, asset: Asset, line: Option<u32>) {
        if !self.tabs.contains(&asset) {
            self.tabs.push(asset.clone());
        }
        if asset != self.shown {
            self.shared.listener.stop();
        }
        let editors = self.editors.entry(asset.clone()).or_default();
        // When a breakpoint shows its line, the keys that the maker is playing with must not land in the code.
        (editors.line, editors.wants_keys) = (line, !self.shared.game.has_keys);
        (self.shown, self.panel.is_large) = (asset, false);
    }

    fn close_tab(&mut self, index: usize) {
        if self.tabs.remove(index) == self.shown {
            self.show_asset(self.tabs.get(index.saturating_sub(1)).cloned().unwrap_or(Asset::Project), None);
        }
    }

    fn refresh_assets(&mut self) {
        let workspace = &mut self.shared.workspace;
        if self.assets.1.replace((workspace.edits(), workspace.revision())) != self.assets.1 {
            self.assets.0 = workspace.assets();
            // While cart.toml is being typed in, its effects come and go.
            let is_readable = workspace.manifest().is_ok();
            let is_gone = |tab: &Asset, shell: &Self| match tab {
                Asset::File(path) => !shell.shared.workspace.paths().contains(path),
                tab => *tab != Asset::Project && is_readable && !shell.assets.0.contains(tab),
            };
            while let Some(index) = self.tabs.iter().position(|tab| is_gone(tab, self)) {
                self.close_tab(index);
            }
        }
    }

    /// Says whether the maker has asked for the first screen.
    pub fn show(&mut self, ui: &mut Ui, host: &mut dyn Host) -> bool {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.shared.workspace.close_step();
        }
        let goes_home = egui::Panel::top("top")
            .frame(theme::panel(6).fill(theme::WELL))
            .show(ui, |ui| ui.horizontal(|ui| self.top_bar(ui)).inner)
            .inner;
        if let Some(error) = self.save_error.as_ref().or(self.storage_error.as_ref()) {
            widgets::banner(ui, theme::RED, &format!("Your work is not saved. {error}"), |_| {});
        }
        self.refresh_assets();
        self.is_wide &= !self.panel.wants_keys;
        if self.panel.is_large {
            egui::CentralPanel::default()
                .frame(theme::panel(10).fill(theme::WELL))
                .show(ui, |ui| self.panel.show(ui, &mut self.shared));
        } else {
            if self.is_wide {
                self.shared.game.has_keys = false;
                self.shared.game.controls.release_all();
            } else {
                self.side_panels(ui);
            }
            egui::CentralPanel::default().frame(theme::panel(0).fill(theme::PAGE)).show(ui, |ui| {
                self.tab_bar(ui);
                ui.push_id(self.shown.clone(), |ui| match &self.shown {
                    Asset::Project => self.project.show(ui, &mut self.shared, host.tasks()),
                    asset => self.editors.entry(asset.clone()).or_default().show(ui, &mut self.shared, asset),
                });
            });
        }

        if self.dialog.take_if(|dialog| host.is_browser() && matches!(dialog.question, Question::Import(_))).is_some() {
            host.choose_files();
        }
        if let Some(path) = self.shared.workspace.conflict().map(String::from) {
            dialogs::conflict(ui, &mut self.shared, &path);
        } else {
            self.dialog.take_if(|dialog| !dialog.show(ui, &mut self.shared, &self.assets.0));
        }
        self.notice(ui);
        self.take_requests(ui, host);
        if self.shared.workspace.edits() != self.last_edit.0 {
            ui.ctx().request_repaint();
        }
        goes_home && self.save() && self.shared.workspace.conflict().is_none()
    }

    fn side_panels(&mut self, ui: &mut Ui) {
        // The game gets about a third of the window, at a whole number of the display's pixels to each of its own.
        let screen = everett_video::WIDTH as f32 / ui.pixels_per_point();
        let game_width = (screen * (0.44 * ui.available_width() / screen).floor().max(1.0)).max(400.0) + 22.0;
        let assets = egui::Panel::left("assets").default_size(184.0).size_range(140.0..=360.0);
        assets.frame(theme::panel(8)).show(ui, |ui| {
            let list = egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| asset_list::show(ui, &mut self.shared, &self.assets.0, &self.shown));
            self.dialog = list.inner.or(self.dialog.take());
        });
        let widest = (ui.available_width() - 480.0).max(250.0);
        let game = egui::Panel::right("game").default_size(game_width).size_range(250.0..=widest);
        game.frame(theme::panel(10)).show(ui, |ui| self.panel.show(ui, &mut self.shared));
    }

    fn take_requests(&mut self, ui: &Ui, host: &mut dyn Host) {
        for request in std::mem::take(&mut self.shared.requests) {
            ui.ctx().request_repaint();
            match request {
                Request::Show(asset, line) => self.show_asset(asset, line),
                Request::OpenOutside(path) => {
                    self.save();
                    let opened = host.open_outside(&self.place, &path);
                    self.shared.check(opened);
                }
                Request::Run(task) => {
                    // A zip is the way out when nothing can be saved.
                    if self.save() || task == Task::Zip {
                        self.shared.game.level().is_some().then(|| self.shared.game.start_in(None));
                        (self.next_task, self.project.report) = (Some(task), Some((task, Report::Running)));
                    }
                }
                Request::Play => {
                    let resumed = if self.shared.game.is_paused() { self.shared.game.resume() } else { Ok(()) };
                    self.shared.check(resumed);
                    self.panel.wants_keys = true;
                }
            }
        }
    }

    fn top_bar(&mut self, ui: &mut Ui) -> bool {
        let goes_home = tool(icons::LEFT, "All your games").show(ui);
        widgets::mascot(ui, 3.0);
        let title = self.shared.workspace.manifest().ok().and_then(|it| Some(it.get(&["title"])?.as_str()?.to_owned()));
        if let Some(title) = title.filter(|title| *title != self.title) {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Title(format!("{title} - Everett Studio")));
            self.title = title;
        }
        ui.label(RichText::new(String::from_iter(self.title.chars().take(40))).size(16.0).color(theme::BRIGHT))
            .on_hover_text(&self.place);
        ui.add_space(10.0);

        // A field of one line has an undo of its own.
        let (workspace, is_free) = (&mut self.shared.workspace, !ui.ctx().text_edit_focused());
        let [undo, redo] =
            [workspace.next_undo(&self.shown), workspace.next_redo(&self.shown)].map(|label| label.map(String::from));
        let button = |ui: &mut Ui, icon, name, key, label: &Option<String>| {
            let tool =
                tool(icon, name).key(CTRL, key).note(label.as_deref().unwrap_or_default()).enabled(label.is_some());
            if is_free { tool.anywhere() } else { tool }.show(ui)
        };
        let undone = button(ui, icons::UNDO, "Undo", Key::Z, &undo).then(|| workspace.undo(&self.shown));
        let redoes = button(ui, icons::REDO, "Redo", Key::Y, &redo)
            || is_free && self.dialog.is_none() && take_key(ui, CTRL | SHIFT, Key::Z);
        if let Some(asset) =
            undone.or(redoes.then(|| workspace.redo(&self.shown))).flatten().filter(|asset| *asset != self.shown)
        {
            self.show_asset(asset, None);
        }
        if take_key(ui, CTRL, Key::S) {
            self.save();
        }
        let status = match () {
            _ if self.shared.workspace.is_unsaved() || self.save_error.is_some() || self.storage_error.is_some() => {
                "Editing"
            }
            _ if self.shared.is_browser => "Saved in this browser",
            _ => "Saved",
        };
        ui.label(RichText::new(status).small().weak()).on_hover_text("Your work is saved as you go.");

        widgets::at_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if action(ui, icons::PLAY, "Play", true).on_hover_text("Give the keys to the game    Ctrl+Enter").clicked()
                || take_key(ui, CTRL, Key::Enter)
            {
                self.shared.requests.push(Request::Play);
            }
            if action(ui, icons::EXPORT, "Export", false).clicked() {
                self.show_asset(Asset::Project, None);
            }
            if tool(icons::HELP, "Keys").key(PLAIN, Key::F1).anywhere().show(ui) {
                self.dialog = Some(Dialog::new(Question::Keys, ""));
            }
            if tool(icons::SEARCH, "Go to")
                .key(CTRL, Key::P)
                .note("An asset, or any text in the code.")
                .anywhere()
                .show(ui)
            {
                self.dialog = Some(Dialog::new(Question::GoTo(0), ""));
            }
        });
        goes_home
    }

    fn tab_bar(&mut self, ui: &mut Ui) {
        let index = self.tabs.iter().position(|tab| *tab == self.shown).unwrap_or(0);
        let step = isize::from(take_key(ui, CTRL, Key::PageDown)) - isize::from(take_key(ui, CTRL, Key::PageUp));
        let mut chosen = (step != 0).then(|| (index as isize + step).rem_euclid(self.tabs.len() as isize) as usize);
        let mut closed = take_key(ui, CTRL, Key::W).then_some(index);
        egui::Panel::top("tabs").frame(theme::panel(0).fill(theme::WELL)).show_separator_line(false).show(ui, |ui| {
            let names = Vec::from_iter(self.tabs.iter().map(|tab| {
                let color = if *tab == self.shown { theme::BRIGHT } else { theme::FAINT };
                ui.painter().layout_no_wrap(tab.name().into(), egui::FontId::proportional(14.0), color)
            }));
            // If the tabs do not fit they all shrink, so that each can still be seen.
            let widths = Vec::from_iter(names.iter().map(|name| name.size().x + 58.0));
            let shrink = ((ui.available_width() - 36.0) / widths.iter().sum::<f32>()).min(1.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (index, (tab, text)) in self.tabs.iter().zip(names).enumerate() {
                    let (is_shown, (icon, color)) = (*tab == self.shown, asset_list::icon(tab));
                    let (rect, response) = ui.allocate_exact_size(vec2(widths[index] * shrink, 32.0), Sense::CLICK);
                    response
                        .widget_info(|| WidgetInfo::selected(Role::Tab, true, is_shown, format!("Tab {}", tab.name())));
                    let (painter, cross) = (ui.painter_at(rect), rect.with_min_x(rect.right() - 24.0));
                    if is_shown {
                        painter.rect_filled(rect, 0, theme::PANEL);
                        painter.hline(rect.x_range(), rect.top() + 1.0, Stroke::new(2.0, color));
                    }
                    let has_cross = rect.width() > 56.0 && (is_shown || response.hovered());
                    icon.paint(&painter, rect.left_center() + vec2(17.0, 0.0), 13.0, color);
                    painter
                        .with_clip_rect(rect.with_max_x(if has_cross { cross.left() } else { rect.right() }))
                        .galley(rect.left_center() + vec2(31.0, -text.size().y / 2.0), text, color);
                    let is_on_cross = has_cross && response.hover_pos().is_some_and(|at| cross.contains(at));
                    if has_cross {
                        icons::CLOSE.paint(
                            &painter,
                            cross.center(),
                            12.0,
                            if is_on_cross { theme::BRIGHT } else { theme::FAINT },
                        );
                    }
                    if response.middle_clicked() || response.clicked() && is_on_cross {
                        closed = Some(index);
                    } else if response.clicked() {
                        chosen = Some(index);
                    }
                }
                widgets::at_right(ui, |ui| {
                    ui.add_space(4.0);
                    let wide = tool(icons::WIDE, "Fill the window with the editor").key(SHIFT, Key::F4);
                    wide.anywhere().small().toggle(ui, &mut self.is_wide);
                });
            });
        });
        chosen.into_iter().for_each(|index| self.show_asset(self.tabs[index].clone(), None));
        closed.into_iter().for_each(|index| self.close_tab(index));
    }

    fn notice(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        self.shared.notice.take_if(|notice| notice.end.is_some_and(|end| end <= now));
        let Some(notice) = &mut self.shared.notice else { return };
        ui.ctx().request_repaint_after_secs((*notice.end.get_or_insert(now + 6.0) - now) as f32);
        let area = egui::Area::new(egui::Id::unique("notice"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -36.0])
            .order(egui::Order::Tooltip);
        area.interactable(false).show(ui.ctx(), |ui| {
            let color = if notice.is_error { theme::RED } else { theme::GREEN };
            theme::card().fill(theme::RAISED).stroke((1.0, color)).inner_margin(vec2(16.0, 10.0)).show(ui, |ui| {
                ui.set_max_width(640.0);
                ui.colored_label(theme::BRIGHT, &notice.text)
            });
        });
    }
}
