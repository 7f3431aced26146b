//! The player without its window: a play, and what commands, new builds and passing ticks do to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use everett_cart::Cart;
use everett_console::{Console, FRAME_RATE, Input};
use everett_session::Replay;
use everett_storage::state_file;

use super::inspector;
use super::keepsakes::{self, GIF_FRAMES};
use super::saves::Saves;
use super::timeline::{Progress, Timeline};
use super::watcher::Build;
use crate::output;
use crate::renderer::Renderer;
use crate::report::{self, Diagnostic};

/// The ticks played in each, when fast-forwarding.
const FAST_SPEED: usize = 4;
/// The frames undone in each tick of a rewind.
const REWIND_SPEED: u64 = 2;
/// How long a tick may go on catching up or fast-forwarding before the window gets its turn.
const TIME_SLICE: Duration = Duration::from_millis(16);
const MESSAGE_TICKS: u64 = 3 * FRAME_RATE;

/// Where a play begins.
pub enum Start {
    /// With the player's save. This is the only start that uses it.
    PowerOn,
    /// A replay plays, and the player takes over at its end.
    Replay(Replay),
    /// From the bytes of a state.
    State(Vec<u8>),
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Inspect,
    ClosePanel,
    PageUp,
    PageDown,
    Pause,
    Step,
    Restart,
    SaveState,
    LoadState,
    Screenshot,
    Gif,
    KeepTest,
}

/// Which way time goes in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    #[default]
    Normal,
    Fast,
    Rewind,
}

/// Why the console is on its way to the player's place.
#[derive(Clone, Copy)]
enum Journey {
    Reload { changed_at: Instant },
    Seek,
}

pub struct Deck {
    pub panel: Panel,
    /// Of the inspector's lists.
    pub first_row: usize,
    /// What the cart has printed and the front end has yet to pass on.
    pub printed: Vec<u8>,
    game: PathBuf,
    data_folder: PathBuf,
    timeline: Timeline,
    saves: Saves,
    uses_save: bool,
    journey: Option<Journey>,
    /// Why the sources do not build. The last good build waits meanwhile.
    build_error: Option<String>,
    is_paused: bool,
    /// A paused game plays until this many frames have finished.
    step_end: u64,
    /// With the ticks for which it is still shown.
    message: Option<(String, u64)>,
    jobs: Vec<JoinHandle<Result<PathBuf>>>,
}

impl Deck {
    /// Sources that do not build are no reason to refuse a new play: it begins when they are mended.
    pub fn new(game: &Path, data_folder: &Path, cart: Result<Cart>, start: Start) -> Result<Self> {
        let uses_save = matches!(start, Start::PowerOn);
        let (cart, error) = match cart {
            Err(error) if uses_save && game.is_dir() => (Arc::new(Cart::new("Everett", "")), Some(error)),
            cart => (Arc::new(cart?), None),
        };
        let saves = Saves::open(data_folder, game, &cart.metadata)?;
        let timeline = match start {
            Start::PowerOn => Timeline::new(cart, Replay::with_save(saves.ram())),
            Start::Replay(replay) => Timeline::new(cart, replay),
            Start::State(state) => Timeline::from_state(cart, &state),
        }?;
        let is_away = timeline.place() > 0;
        let mut deck = Self {
            panel: Panel::None,
            first_row: 0,
            printed: Vec::new(),
            game: game.to_owned(),
            data_folder: data_folder.to_owned(),
            timeline,
            saves,
            uses_save,
            journey: is_away.then_some(Journey::Seek),
            build_error: None,
            is_paused: false,
            step_end: 0,
            message: Some(("F1 shows the keys".into(), MESSAGE_TICKS)),
            jobs: Vec::new(),
        };
        error.inspect(|error| deck.show_build_error(error));
        Ok(deck)
    }

    pub fn console(&self) -> &Console {
        self.timeline.console()
    }

    /// The frame from which the play goes on.
    pub fn place(&self) -> u64 {
        self.timeline.place()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_ref().map(|(text, _)| text.as_str())
    }

    /// What has stopped the game, whether in its build or as it ran.
    pub fn error(&self) -> Option<&str> {
        self.build_error.as_deref().or(self.timeline.failure())
    }

    /// How far the console is on its way to the player's place.
    pub fn progress(&self) -> Option<Progress> {
        self.timeline.progress().filter(|_| self.journey.is_some() && self.build_error.is_none())
    }

    /// Whether what the game saves is being kept from the player's save, because a replay led to it.
    pub fn withholds_save(&self) -> bool {
        self.uses_save && !self.timeline.has_real_save() && self.journey.is_none() && self.error().is_none()
    }

    /// Passes a sixtieth of a second, and says whether the game played, and so has sound and rumble.
    pub fn tick(&mut self, input: Input, motion: Motion) -> bool {
        let deadline = Instant::now() + TIME_SLICE;
        self.message = self.message.take().and_then(|(text, ticks)| Some((text, ticks.checked_sub(1)?)));
        self.finish_jobs(JoinHandle::is_finished);
        if self.build_error.is_some() {
            return false;
        }
        if motion == Motion::Rewind && self.journey.is_none() && self.console().frame_count() > 0 {
            let rewound = self.timeline.rewind(REWIND_SPEED);
            self.complain(rewound);
            (self.journey, self.step_end) = (Some(Journey::Seek), 0);
        }
        let plays = self.journey.is_none() && !self.is_held(motion);
        if let Some(journey) = self.journey {
            self.travel(journey, deadline);
        } else if plays {
            for _ in 0..if motion == Motion::Fast { FAST_SPEED } else { 1 } {
                self.play(input);
                if self.timeline.failure().is_some() || Instant::now() >= deadline {
                    break;
                }
            }
        }
        plays
    }

    pub fn take_build(&mut self, build: Build) {
        if let Err(error) = build.cart.and_then(|cart| self.reload(cart, build.changed_at)) {
            self.show_build_error(&error);
        }
    }

    pub fn command(&mut self, command: Command) {
        let done = self.try_command(command);
        self.complain(done);
    }

    fn try_command(&mut self, command: Command) -> Result<()> {
        let frames = self.console().frame_count();
        match command {
            Command::Help => self.panel = if self.panel == Panel::Help { Panel::None } else { Panel::Help },
            Command::Inspect => {
                self.panel = match self.panel {
                    Panel::None | Panel::Help => Panel::Processes,
                    Panel::Processes => Panel::Atlas,
                    Panel::Atlas => Panel::None,
                }
            }
            Command::ClosePanel => self.panel = Panel::None,
            Command::PageUp | Command::PageDown => {
                let last = inspector::row_count(self.console()).saturating_sub(1);
                let step = if command == Command::PageUp { -1 } else { 1 } * inspector::PAGE_ROWS as isize;
                self.first_row = self.first_row.min(last).saturating_add_signed(step);
            }
            Command::Pause => self.is_paused = !self.is_paused,
            Command::Step => (self.is_paused, self.step_end) = (true, self.step_end.max(frames) + 1),
            Command::Restart => {
                self.restart(self.timeline.cart().clone())?;
                self.is_paused = false;
                self.say("restarted".into());
            }
            Command::SaveState => {
                self.check_is_settled()?;
                output::write_atomically(&self.saves.state_path(), &self.timeline.state()?)?;
                self.say(format!("saved the state at frame {frames}"));
            }
            Command::LoadState => {
                let path = self.saves.state_path();
                ensure!(path.exists(), "this game has no saved state");
                self.switch_to(Timeline::from_state(self.timeline.cart().clone(), &state_file::read(&path)?)?);
                self.say(format!("loaded the state of frame {}", self.timeline.place()));
            }
            Command::Screenshot => {
                let picture = Renderer::software().render(&self.console().cart_frame()).clone();
                self.start_job(move |game| keepsakes::screenshot(game, &picture));
            }
            Command::Gif => {
                let recording = self.timeline.recording(frames.saturating_sub(GIF_FRAMES));
                self.start_job(move |game| keepsakes::gif(game, &recording));
                self.say("making a GIF...".into());
            }
            Command::KeepTest => {
                self.check_is_settled()?;
                let recording = self.timeline.recording(0);
                self.start_job(move |game| keepsakes::test(game, &recording));
                self.say(format!("making a test of {frames} frames..."));
            }
        }
        Ok(())
    }

    fn check_is_settled(&self) -> Result<()> {
        ensure!(self.build_error.is_none(), "the game does not build: mend it first");
        ensure!(self.progress().is_none(), "the game is still on its way to your place");
        Ok(())
    }

    fn is_held(&self, motion: Motion) -> bool {
        let is_moved = motion == Motion::Fast || self.console().frame_count() < self.step_end;
        self.timeline.failure().is_some() || self.panel == Panel::Help || self.is_paused && !is_moved
    }

    /// Only a change that the game makes under the player's hands reaches the save.
    fn play(&mut self, input: Input) {
        let before = self.console().save_ram().to_vec();
        self.timeline.play(input, &mut self.printed);
        let after = self.timeline.console().save_ram();
        if self.uses_save && self.timeline.has_real_save() && after != before {
            self.saves.write(after);
        }
        self.report_failure();
    }

    fn travel(&mut self, journey: Journey, deadline: Instant) {
        let mut printed = Vec::new();
        while let Some(Progress { done, total }) = self.timeline.progress() {
            self.timeline.catch_up(&mut printed);
            // All that a long play printed would bury the frames that a maker has added a `print` to see.
            let is_telling = done == 0 || done + 1 == total || self.timeline.failure().is_some();
            if is_telling && matches!(journey, Journey::Reload { .. }) {
                self.printed.append(&mut printed);
            }
            printed.clear();
            if Instant::now() >= deadline && self.timeline.progress().is_some() {
                return;
            }
        }
        self.journey = None;
        self.report_failure();
        if let (Journey::Reload { changed_at }, None) = (journey, self.error()) {
            let (frame, time) = (self.timeline.place(), changed_at.elapsed().as_millis());
            self.say(format!("reloaded at frame {frame} in {time} ms"));
        }
    }

    fn reload(&mut self, cart: Cart, changed_at: Instant) -> Result<()> {
        let old = self.timeline.cart();
        if cart == **old {
            if self.build_error.take().is_some() {
                self.journey = Some(Journey::Reload { changed_at });
            }
            return Ok(());
        }
        let is_renamed = (&cart.metadata.id, &cart.metadata.title) != (&old.metadata.id, &old.metadata.title);
        let saves = is_renamed.then(|| Saves::open(&self.data_folder, &self.game, &cart.metadata)).transpose()?;
        self.timeline.reload(Arc::new(cart))?;
        if let Some(saves) = saves {
            self.timeline.await_save(saves.ram());
            self.saves = saves;
        }
        if self.uses_save && self.timeline.place() == 0 {
            self.restart(self.timeline.cart().clone())?;
        }
        (self.build_error, self.journey) = (None, Some(Journey::Reload { changed_at }));
        Ok(())
    }

    fn restart(&mut self, cart: Arc<Cart>) -> Result<()> {
        let script = if self.uses_save { Replay::with_save(self.saves.ram()) } else { Replay::default() };
        Timeline::new(cart, script).map(|timeline| self.switch_to(timeline))
    }

    fn switch_to(&mut self, timeline: Timeline) {
        (self.timeline, self.journey, self.step_end) = (timeline, Some(Journey::Seek), 0);
    }

    fn start_job(&mut self, job: impl FnOnce(&Path) -> Result<PathBuf> + Send + 'static) {
        let game = self.game.clone();
        self.jobs.push(thread::spawn(move || job(&game)));
    }

    fn finish_jobs(&mut self, is_due: impl Fn(&JoinHandle<Result<PathBuf>>) -> bool) {
        for job in self.jobs.extract_if(.., |job| is_due(job)).collect::<Vec<_>>() {
            let written = job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let told = written.map(|path| self.say(format!("wrote {}", path.display())));
            self.complain(told);
        }
    }

    fn show_build_error(&mut self, error: &anyhow::Error) {
        let text = format!("{error:#}");
        let text = text.strip_prefix("error: ").unwrap_or(&text);
        if self.build_error.as_deref() != Some(text) {
            report::error(error);
        }
        (self.build_error, self.message) = (Some(text.to_owned()), None);
    }

    fn report_failure(&mut self) {
        if let Some(failure) = self.timeline.failure() {
            report::error(&Diagnostic(format!("error: {failure}")).into());
            self.message = None;
        }
    }

    fn say(&mut self, text: String) {
        report::note(&text);
        self.message = Some((text, MESSAGE_TICKS));
    }

    fn complain(&mut self, result: Result<()>) {
        if let Err(error) = result {
            report::error(&error);
            self.message = Some((format!("{error:#}"), MESSAGE_TICKS));
        }
    }
}

/// Closing the window does not lose a GIF or a test that is being made.
impl Drop for Deck {
    fn drop(&mut self) {
        self.finish_jobs(|_| true);
    }
}
