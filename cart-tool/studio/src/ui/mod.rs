//! The widgets. Each editor is given a document, and hands a changed copy to the workspace.

mod asset_list;
mod canvas;
mod chooser;
mod code;
mod debugger;
mod dialogs;
mod editors;
mod effect;
mod game_panel;
mod icons;
mod levels;
mod map;
mod measures;
mod music;
mod project;
mod shared;
mod shell;
mod sprite;
mod start;
pub(crate) mod textures;
pub(crate) mod theme;
mod viewers;
mod widgets;

use egui::{Context, Ui, ViewportCommand};

use self::shell::Shell;
use self::start::Start;
use crate::host::Host;

/// The whole program.
pub struct Studio {
    host: Box<dyn Host>,
    start: Start,
    shell: Option<Shell>,
    /// Whether closing has been refused once, because work could not be saved.
    has_warned: bool,
}

impl Studio {
    /// It starts at the first screen.
    pub fn new(context: &Context, host: Box<dyn Host>) -> Self {
        theme::apply(context);
        Self { host, start: Start::default(), shell: None, has_warned: false }
    }

    /// Opens a game, or shows why it cannot.
    pub fn open(&mut self, context: &Context, place: &str) {
        let opened = Shell::open(&mut *self.host, place);
        self.start.error = opened.as_ref().err().map(|error| format!("{error:#}"));
        self.shell = opened.ok();
        context.request_repaint();
    }

    /// The frames that the game has played, once its files are saved and built and it has come back to its place.
    pub fn settled_frame(&self) -> Option<u64> {
        let shared::Shared { workspace, game, .. } = &self.shell.as_ref()?.shared;
        let is_settled = !workspace.is_unsaved() && !game.is_building(workspace) && game.session.progress().is_none();
        (is_settled && !(game.is_paused() && game.debugging.is_working())).then(|| game.frame())
    }

    /// Saves, builds and reloads. It goes on while the window is hidden.
    pub fn work(&mut self, context: &Context) {
        let Some(shell) = &mut self.shell else { return };
        shell.work(context, &mut *self.host);
        if context.input(|input| input.viewport().close_requested())
            && !shell.save()
            && !std::mem::replace(&mut self.has_warned, true)
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            shell
                .shared
                .check::<()>(Err(anyhow::anyhow!("Your work cannot be saved. Close the window again to lose it.")));
        }
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        match &mut self.shell {
            Some(shell) => {
                let goes_home = shell.show(ui, &mut *self.host);
                shell.play(ui.ctx(), &mut *self.host);
                if goes_home {
                    self.shell = None;
                    self.start.refresh();
                    ui.ctx().send_viewport_cmd(ViewportCommand::Title("Everett Studio".into()));
                }
            }
            None => self.start.show(ui, &mut *self.host).into_iter().for_each(|place| self.open(ui.ctx(), &place)),
        }
    }
}

impl eframe::App for Studio {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.work(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

/// Even a panic saves what has been edited.
impl Drop for Studio {
    fn drop(&mut self) {
        self.shell.as_mut().map(Shell::save);
    }
}
