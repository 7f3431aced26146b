//! The player without its window: a session, its files, and what commands and new builds do to it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use everett_cart::Cart;
use everett_console::{FRAME_RATE, Input};
use everett_session::controls::Hotkey;
use everett_session::{Event, Motion, OtherBuild, Progress, Session, Start, TICK};
use everett_storage::{SaveFile, state_file, write_atomically};
use everett_video::{Picture, SoftwareRenderer};

use crate::{Build, Capture, Command, GIF_FRAMES, Tools, inspector};

const MESSAGE_TICKS: u64 = 3 * FRAME_RATE;

/// What covers the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Panel {
    /// Nothing.
    #[default]
    None,
    /// The keys. The game waits meanwhile.
    Help,
    /// The inspector's first page.
    Processes,
    /// Its second.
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
    /// None for a game that is only played.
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
    /// Of the inspector's lists.
    pub(crate) first_row: usize,
    pub(crate) log: Log,
    game: PathBuf,
    data_folder: PathBuf,
    save_file: SaveFile,
    tools: Option<Tools>,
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
        let save_file = SaveFile::open(&data_folder, &game, &cart.metadata, log.error)?;
        let start = start.unwrap_or_else(|| Start::PowerOn(save_file.ram().to_vec()));
        let mut player = Self {
            panel: Panel::None,
            session: Session::new(Arc::new(cart), start)?,
            first_row: 0,
            log,
            game,
            data_folder,
            save_file,
            tools,
            changed_at: Instant::now(),
            build_error: None,
            message: Some(("F1 shows the keys".into(), MESSAGE_TICKS)),
        };
        error.inspect(|error| player.show_build_error(error));
        Ok(player)
    }

    /// What has just been done, or has just failed.
    pub fn message(&self) -> Option<&str> {
        self.message.as_ref().map(|(text, _)| text.as_str())
    }

    /// What has stopped the game, whether in its build or as it ran.
    pub fn error(&self) -> Option<&str> {
        self.build_error.as_deref().or(self.session.failure())
    }

    /// How far the console is on its way to the player's place.
    pub fn progress(&self) -> Option<Progress> {
        self.session.progress().filter(|_| self.build_error.is_none())
    }

    /// Passes a sixtieth of a second, and says whether the game played, and so has sound and rumble.
    pub fn tick(&mut self, input: Input, motion: Motion) -> bool {
        self.message = self.message.take().and_then(|(text, ticks)| Some((text, ticks.checked_sub(1)?)));
        self.finish_captures(false);
        if let Some(build) = self.tools.as_mut().and_then(Tools::next_build) {
            self.take_build(build);
        }
        if self.build_error.is_some() || self.panel == Panel::Help {
            return false;
        }
        let start = Instant::now();
        let has_played = self.session.tick(input, motion, || start.elapsed() < TICK);
        if let Some(save) = self.session.take_save() {
            self.save_file.write(save);
        }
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
        let done = self.try_command(command);
        self.complain(done);
    }

    fn try_command(&mut self, command: Command) -> Result<()> {
        let frames = self.session.console().frame_count();
        match command {
            Command::Hotkey(Hotkey::Help) => {
                self.panel = if self.panel == Panel::Help { Panel::None } else { Panel::Help };
            }
            Command::Hotkey(Hotkey::Pause) => self.session.is_paused ^= true,
            Command::Hotkey(Hotkey::Step) => self.session.step(),
            Command::Hotkey(Hotkey::SaveState) => {
                self.check_builds()?;
                write_atomically(&self.save_file.state_path(), &self.session.save_state()?)?;
                self.say(format!("saved the state at frame {frames}"));
            }
            Command::Hotkey(Hotkey::LoadState) => {
                let path = self.save_file.state_path();
                ensure!(path.exists(), "this game has no saved state");
                self.session.load_state(&state_file::read(&path)?, OtherBuild::Replay)?;
                self.say(format!("loaded the state of frame {}", self.session.place()));
            }
            Command::Inspect => {
                self.panel = match self.panel {
                    Panel::None | Panel::Help => Panel::Processes,
                    Panel::Processes => Panel::Atlas,
                    Panel::Atlas => Panel::None,
                }
            }
            Command::ClosePanel => self.panel = Panel::None,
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
        if (&cart.metadata.id, &cart.metadata.title) != (&old.metadata.id, &old.metadata.title) {
            self.save_file = SaveFile::open(&self.data_folder, &self.game, &cart.metadata, self.log.error)?;
            self.session.switch_save(self.save_file.ram());
        }
        self.session.reload(Arc::new(cart))
    }

    fn pass_on(&mut self, event: Event) {
        match event {
            Event::Failed(report) => {
                (self.log.error)(&anyhow!(report));
                self.message = None;
            }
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

    fn say(&mut self, text: String) {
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

/// Closing the window does not lose a GIF or a test that is being made.
impl Drop for Player {
    fn drop(&mut self) {
        self.finish_captures(true);
    }
}
