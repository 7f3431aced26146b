//! The player without its window: a session, its files, and what commands and new builds do to it.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use everett_cart::{Cart, Metadata};
use everett_console::{FRAME_RATE, Input, SavedState};
use everett_session::controls::{Cell, Controls, Hotkey};
use everett_session::saves::Saves;
use everett_session::{Event, Motion, OtherBuild, Progress, Replay, Session, Start, TICK};
use everett_storage::{state_file, write_atomically};
use everett_video::{Picture, SoftwareRenderer};

use crate::debugging::{Debugging, tree};
use crate::menu::Menu;
use crate::{Build, Capture, Command, GIF_FRAMES, Settings, Tools, inspector, saves};

const MESSAGE_TICKS: u64 = 3 * FRAME_RATE;

/// What covers the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Panel {
    /// Nothing.
    #[default]
    None,
    /// The keys. The game waits meanwhile.
    Help,
    /// The pause menu.
    Menu,
    /// The inspector's first page.
    Processes,
    /// Its page of variables, which it has while the game stands still.
    Variables,
    /// Its last.
    Atlas,
}

/// Where the player's messages go, besides the window.
#[derive(Clone, Copy)]
pub struct Log {
    /// For what has been done.
    pub note: fn(&str),
    /// For what has gone wrong.
    pub error: fn(&anyhow::Error),
}

/// What a player is given, besides its first cart.
pub struct Setup {
    /// Where the game is, by which one with no `id` is known.
    pub game: PathBuf,
    /// The folder that has `saves` in it.
    pub data_folder: PathBuf,
    /// None for a power-on with the player's save.
    pub start: Option<Start>,
    /// None for an exported game.
    pub tools: Option<Tools>,
    /// See [`Log`].
    pub log: Log,
}

/// A game that is being played on this computer.
pub struct Player {
    /// What covers the game.
    pub panel: Panel,
    /// The play.
    pub session: Session,
    /// What the player holds, and their choice of keys.
    pub controls: Controls,
    /// In the help's table of bindings.
    pub(crate) cursor: Cell,
    /// Whether the window should close.
    pub wants_to_quit: bool,
    /// Of the inspector's lists.
    pub(crate) first_row: usize,
    pub(crate) log: Log,
    pub(crate) menu: Menu,
    settings: Settings,
    game: PathBuf,
    pub(crate) data_folder: PathBuf,
    /// The game's `.srm`. There is none until the game has been built.
    pub(crate) save_path: Option<PathBuf>,
    uses_saves: bool,
    is_asking_to_quit: bool,
    /// Why the save is not written, as the log last heard.
    logged_failure: Option<String>,
    pub(crate) tools: Option<Tools>,
    pub(crate) debugging: Debugging,
    /// When the files changed, for the latest build.
    changed_at: Instant,
    /// Why the sources do not build. The last good build waits meanwhile.
    build_error: Option<String>,
    /// With the ticks for which it is still shown.
    message: Option<(String, u64)>,
}

impl Player {
    /// Sources that do not build are no reason to refuse a new play: it begins when they are mended.
    pub fn new(cart: Result<Cart>, setup: Setup) -> Result<Self> {
        let Setup { game, data_folder, start, tools, log } = setup;
        let (cart, error) = match cart {
            Err(error) if start.is_none() && game.is_dir() => (Cart::new("Everett", ""), Some(error)),
            cart => (cart?, None),
        };
        let opened =
            error.is_none().then(|| saves::open(&data_folder, &game, &cart.metadata, tools.is_none())).transpose()?;
        let (uses_saves, (save_path, saves)) = (start.is_none(), opened.unzip());
        if let Some(title) = saves.as_ref().and_then(Saves::other_title).filter(|_| uses_saves) {
            (log.note)(&format!(
                "the save is from {title:?}, and has been backed up. If that is another game, give this one its own id"
            ));
        }
        let start =
            start.or(saves.map(|saves| Start::PowerOn(saves.into()))).unwrap_or(Start::Replay(Replay::default()));
        let hint = if tools.is_some() { "F1 shows the keys" } else { "Esc or F6 opens the menu" };
        let mut player = Self {
            menu: Menu::default(),
            settings: save_path.as_ref().map(|save| Settings::load(&data_folder, save)).unwrap_or_default(),
            wants_to_quit: false,
            panel: Panel::None,
            session: Session::with_entropy(Arc::new(cart), start, RandomState::new().hash_one(()))?,
            controls: Controls::default(),
            cursor: Cell::default(),
            first_row: 0,
            log,
            game,
            data_folder,
            save_path,
            uses_saves,
            is_asking_to_quit: false,
            logged_failure: None,
            tools,
            debugging: Debugging::default(),
            changed_at: Instant::now(),
            build_error: None,
            message: Some((hint.into(), MESSAGE_TICKS)),
        };
        player.controls.follow(&player.session);
        player.read_controls();
        error.inspect(|error| player.show_build_error(error));
        Ok(player)
    }

    /// Whether it has no maker's tools, nor their keys.
    pub fn is_exported(&self) -> bool {
        self.tools.is_none()
    }

    /// Takes whether the window has the focus. An exported game waits without it, while a maker's plays on beside the
    /// editor.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.session.is_away = self.is_exported() && !has_focus;
        if !has_focus {
            self.controls.release_all();
        }
    }

    /// How the game is shown and heard.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes them, for the next play too.
    pub fn set_settings(&mut self, settings: Settings) {
        if std::mem::replace(&mut self.settings, settings) != settings {
            let stored = self.save_path.as_ref().map_or(Ok(()), |save| settings.store(&self.data_folder, save));
            self.complain(stored);
        }
    }

    /// What has just been done, or has just failed.
    pub fn message(&self) -> Option<&str> {
        self.message.as_ref().map(|(text, _)| text.as_str())
    }

    /// What has stopped the game, whether in its build or as it ran.
    pub fn error(&self) -> Option<&str> {
        self.build_error.as_deref().or(self.session.failure())
    }

    /// Why the sources do not build.
    pub fn build_error(&self) -> Option<&str> {
        self.build_error.as_deref()
    }

    /// How far the console is on its way to the player's place.
    pub fn progress(&self) -> Option<Progress> {
        self.session.progress().filter(|_| self.build_error.is_none())
    }

    /// Why the save has not been written.
    pub fn save_failure(&self) -> Option<&str> {
        self.session.saves.as_ref()?.failure()
    }

    /// Sets [`wants_to_quit`](Self::wants_to_quit), unless a save cannot be written. The player is then asked first.
    pub fn ask_to_quit(&mut self) {
        // Asking to quit a second time is an answer too.
        self.wants_to_quit = self.is_asking_to_quit && self.session.prompt().is_some()
            || self.session.saves.as_mut().is_none_or(Saves::may_quit);
        self.is_asking_to_quit = true;
    }

    /// Finishes every capture and save. Call it on every way out, as some run no destructors.
    pub fn finish(&mut self) -> Result<()> {
        self.debugging.finish();
        self.finish_captures(true);
        self.close_saves()
    }

    /// Passes a sixtieth of a second, and says whether the game played, and so has sound and rumble.
    pub fn tick(&mut self, input: Input, motion: Motion) -> bool {
        self.message = self.message.take().and_then(|(text, ticks)| Some((text, ticks.checked_sub(1)?)));
        self.finish_captures(false);
        if let Some(build) = self.tools.as_mut().and_then(Tools::next_build) {
            self.take_build(build);
        }
        let input = self.tick_menu(input);
        let motion = if self.build_error.is_some() || matches!(self.panel, Panel::Help | Panel::Menu) {
            Motion::Hold
        } else {
            motion
        };
        let (motion, start) = (self.before_tick(motion), Instant::now());
        let has_played = self.session.tick(input, motion, || start.elapsed() < TICK);
        let debugged = self.after_tick(input, has_played);
        self.complain(debugged);
        if self.save_failure() != self.logged_failure.as_deref() {
            self.logged_failure = self.save_failure().map(String::from);
            match &self.logged_failure {
                Some(failure) => {
                    (self.log.error)(&anyhow!("the save is not written, and will be tried again: {failure}"))
                }
                None => self.say("the save has now been written".into()),
            }
        }
        self.controls.follow(&self.session);
        if self.panel != Panel::Help {
            self.controls.rebind(None);
        }
        if let Some((choices, path)) = self.controls.take_choices().zip(self.controls_path()) {
            self.complain(write_atomically(&path, choices.as_bytes()).context("your keys will not be kept"));
        }
        self.is_asking_to_quit &= self.session.prompt().is_some();
        for event in std::mem::take(&mut self.session.events) {
            self.pass_on(event);
        }
        has_played
    }

    /// Reloads, or shows why the game does not build.
    pub fn take_build(&mut self, build: Build) {
        self.changed_at = build.changed_at;
        match build.cart {
            Ok(cart) => {
                let reloaded = self.reload(cart);
                self.complain(reloaded);
            }
            Err(error) => self.show_build_error(&error),
        }
    }

    /// Does what a key asks. An error becomes a message.
    pub fn command(&mut self, command: Command) {
        match command {
            _ if !self.is_exported() => self.run(command),
            Command::Hotkey(Hotkey::Pause) => self.run(Command::ClosePanel),
            _ if !command.is_for_makers() => self.run(command),
            _ => {}
        }
    }

    pub(crate) fn run(&mut self, command: Command) {
        let done = self.try_command(command);
        self.complain(done);
    }

    fn try_command(&mut self, command: Command) -> Result<()> {
        let frames = self.session.console().frame_count();
        match command {
            Command::Hotkey(Hotkey::Backups) => {
                self.session.saves.as_mut().context("this play does not use your saves")?.toggle_backups();
            }
            _ if self.session.prompt().is_some() => {
                self.session.saves.iter_mut().filter(|_| command == Command::ClosePanel).for_each(Saves::close_backups);
            }
            Command::Hotkey(Hotkey::Help) => {
                self.panel = if self.panel == Panel::Help { Panel::None } else { Panel::Help };
            }
            Command::Hotkey(Hotkey::Pause) => self.toggle_pause()?,
            Command::Hotkey(Hotkey::Step) => self.step_frame(),
            Command::StepBack => self.step_frame_back()?,
            Command::Hotkey(Hotkey::SaveState) => {
                self.check_builds()?;
                write_atomically(&self.state_path()?, &self.session.save_state()?)?;
                self.say(format!("saved the state at frame {frames}"));
            }
            Command::Hotkey(Hotkey::LoadState) => {
                let path = self.state_path()?;
                ensure!(path.exists(), "this game has no saved state");
                let state = state_file::read(&path)?;
                self.session.load_state(&state, OtherBuild::Replay)?;
                let is_replayed = self.session.console().frame_count() < SavedState::parse(&state)?.frame_count();
                let how = if is_replayed { ", by replaying its input on this build" } else { "" };
                self.say(format!("loaded the state of frame {}{how}", self.session.place()));
                if self.is_exported() {
                    self.session.wait_for_press();
                }
            }
            Command::Inspect => {
                self.panel = match self.panel {
                    Panel::Variables if self.shown_error().is_some() => Panel::None,
                    _ if self.shown_error().is_some() && self.can_debug() => Panel::Variables,
                    Panel::None | Panel::Help | Panel::Menu => Panel::Processes,
                    Panel::Processes if self.can_debug() => Panel::Variables,
                    Panel::Processes | Panel::Variables => Panel::Atlas,
                    Panel::Atlas => Panel::None,
                }
            }
            Command::ClosePanel if self.cancel_search() => {}
            Command::ClosePanel if self.panel == Panel::None => self.open_menu(),
            Command::ClosePanel => self.panel = Panel::None,
            Command::PageUp if self.panel == Panel::Variables => {
                self.debugging.tree.move_by(-(tree::PAGE_ROWS as isize))
            }
            Command::PageDown if self.panel == Panel::Variables => {
                self.debugging.tree.move_by(tree::PAGE_ROWS as isize)
            }
            Command::PageUp | Command::PageDown => {
                let last = inspector::row_count(self.session.console()).saturating_sub(1);
                let step = if command == Command::PageUp { -1 } else { 1 } * inspector::PAGE_ROWS as isize;
                self.first_row = self.first_row.min(last).saturating_add_signed(step);
            }
            Command::Restart => {
                self.session.restart()?;
                self.session.is_paused = false;
                self.say("restarted".into());
            }
            Command::Screenshot => {
                let mut picture = Picture::new();
                SoftwareRenderer::new().render(&self.session.console().cart_frame(), &mut picture);
                self.capture(Capture::Screenshot(picture))?;
            }
            Command::Gif => {
                self.capture(Capture::Gif(self.session.recent_recording(GIF_FRAMES)))?;
                self.say("making a GIF...".into());
            }
            Command::KeepTest => {
                self.check_builds()?;
                self.capture(Capture::Test(self.session.whole_recording()?))?;
                self.say(format!("making a test of {frames} frames..."));
            }
        }
        Ok(())
    }

    fn state_path(&self) -> Result<PathBuf> {
        Ok(self.save_path.as_ref().context("the game does not build: mend it first")?.with_extension("state"))
    }

    fn read_controls(&mut self) {
        let choices = self.controls_path().and_then(|path| std::fs::read_to_string(path).ok());
        self.controls.restore_choices(&choices.unwrap_or_default());
    }

    fn close_saves(&mut self) -> Result<()> {
        let open = self.session.saves.take().zip(self.save_path.as_ref());
        open.map_or(Ok(()), |(mut open, path)| saves::close(&mut open, path))
    }

    /// A new `id` brings other saves.
    fn reopen_saves(&mut self, metadata: &Metadata) -> Result<()> {
        let (path, mut saves) = saves::open(&self.data_folder, &self.game, metadata, self.is_exported())?;
        if self.save_path.as_ref() != Some(&path) {
            saves.power_on()?;
            let closed = self.close_saves();
            self.complain(closed);
            (self.save_path, self.session.saves) = (Some(path), Some(saves).filter(|_| self.uses_saves));
            self.read_controls();
        }
        Ok(())
    }

    fn check_builds(&self) -> Result<()> {
        ensure!(self.build_error.is_none(), "the game does not build: mend it first");
        Ok(())
    }

    fn reload(&mut self, cart: Cart) -> Result<()> {
        let (old, was_broken) = (self.session.cart().clone(), self.build_error.take().is_some());
        if cart == *old {
            if was_broken {
                self.pass_on(self.session.failure().map_or(Event::Reloaded, |report| Event::Failed(report.into())));
            }
            return Ok(());
        }
        if self.save_path.is_none()
            || (&cart.metadata.id, &cart.metadata.title) != (&old.metadata.id, &old.metadata.title)
        {
            self.reopen_saves(&cart.metadata)?;
        }
        self.session.reload(Arc::new(cart))
    }

    fn pass_on(&mut self, event: Event) {
        match event {
            Event::Failed(report) => {
                (self.log.error)(&anyhow!(report + self.session.console().variables_at_error()));
                self.message = None;
            }
            Event::Note(text) => self.say(text),
            Event::Quit => self.wants_to_quit = true,
            Event::Reloaded => {
                let (frame, time) = (self.session.place(), self.changed_at.elapsed().as_millis());
                self.say(format!("reloaded at frame {frame} in {time} ms"));
            }
        }
    }

    fn capture(&mut self, capture: Capture) -> Result<()> {
        self.tools.as_mut().map(|tools| tools.start(capture)).context("that key is for a game's maker")
    }

    fn finish_captures(&mut self, wait: bool) {
        for written in self.tools.as_mut().map(|tools| tools.finished(wait)).unwrap_or_default() {
            let told = written.map(|path| self.say(format!("wrote {}", path.display())));
            self.complain(told);
        }
    }

    fn show_build_error(&mut self, error: &anyhow::Error) {
        let text = format!("{error:#}");
        if self.build_error.as_ref() != Some(&text) {
            (self.log.error)(error);
        }
        (self.build_error, self.message) = (Some(text), None);
    }

    pub(crate) fn say(&mut self, text: String) {
        (self.log.note)(&text);
        self.message = Some((text, MESSAGE_TICKS));
    }

    fn complain(&mut self, result: Result<()>) {
        if let Err(error) = result {
            (self.log.error)(&error);
            self.message = Some((format!("{error:#}"), MESSAGE_TICKS));
        }
    }
}

/// Not even a panic loses a save, or a GIF or a test that is being made.
impl Drop for Player {
    fn drop(&mut self) {
        let finished = self.finish();
        self.complain(finished);
    }
}
