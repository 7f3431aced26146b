//! The game that runs beside the editors, and is built again whenever its files change.

pub mod debugging;

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use everett_cart::Cart;
use everett_console::{Console, FRAME_RATE, Input};
use everett_debugger::Moment;
use everett_session::controls::Controls;
use everett_session::{Event, Motion, Replay, Session, Start, TICK};
use web_time::Instant;

use self::debugging::Debugging;
use crate::background::{self, Build};
use crate::job::Job;
use crate::workspace::Workspace;

/// The lines of output that are kept.
const MAX_OUTPUT: usize = 2000;
/// A new build plays all the input again. Of a game that was left to itself while the maker drew, it plays this much.
const MAX_UNATTENDED_FRAMES: u64 = 10 * FRAME_RATE;

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Problem {
    /// The file, and the line from 1.
    pub place: Option<(String, Option<u32>)>,
    pub message: String,
    /// All of it, with the source and any traceback.
    pub report: String,
}

pub struct Game {
    pub session: Session,
    pub controls: Controls,
    pub debugging: Debugging,
    pub warnings: Vec<Problem>,
    /// What it has printed, and what log points have logged and when.
    pub output: VecDeque<(String, Option<Moment>)>,
    /// Whether the maker is at its controls.
    pub has_keys: bool,
    pub has_built: bool,
    /// The code of a level to start in.
    level: Option<String>,
    build: Option<Job<Build>>,
    /// The workspace's revision that the latest build began from.
    revision: Option<u64>,
    /// Why the sources do not build. The last good build plays on meanwhile.
    build_error: Option<Problem>,
    run_error: Option<Problem>,
    starts_afresh: bool,
    /// The last frame that the maker played or chose.
    attended: u64,
}

impl Problem {
    /// A report starts with `FILE:LINE: message`, or else has the place in its traceback.
    fn of_run(report: &str, cart: &Cart) -> Self {
        let line_after =
            |start: usize| report[start..].split(|sign: char| !sign.is_ascii_digit()).next()?.parse::<u32>().ok();
        let places = cart.sources.keys().filter_map(|path| {
            let start = report.find(&format!("{path}:"))?;
            Some((start, path, line_after(start + path.len() + 1)?))
        });
        let (place, first) = (places.min(), report.lines().next().unwrap_or_default());
        let message = place
            .and_then(|(_, path, line)| first.split_once(&format!("{path}:{line}: ")))
            .map_or(first, |(_, rest)| rest);
        Self {
            place: place.map(|(_, path, line)| (path.clone(), Some(line))),
            message: message.into(),
            report: report.into(),
        }
    }
}

/// A play in the studio starts with an empty save, and never writes the player's.
fn session(cart: Arc<Cart>, replay: Replay) -> Result<Session> {
    Session::new(cart, Start::Replay(replay))
}

impl Game {
    pub fn new() -> Result<Self> {
        Ok(Self {
            session: session(Arc::new(Cart::new("Everett", "")), Replay::default())?,
            controls: Controls::default(),
            debugging: Debugging::default(),
            warnings: Vec::new(),
            output: VecDeque::new(),
            has_keys: false,
            has_built: false,
            level: None,
            build: None,
            revision: None,
            build_error: None,
            run_error: None,
            starts_afresh: true,
            attended: 0,
        })
    }

    /// The last good build.
    pub fn cart(&self) -> Arc<Cart> {
        self.session.cart().clone()
    }

    /// The console whose picture is shown.
    pub fn console(&self) -> &Console {
        self.debugging.console().unwrap_or(self.session.console())
    }

    pub fn error(&self) -> Option<&Problem> {
        self.build_error.as_ref().or(self.run_error.as_ref())
    }

    pub fn builds(&self) -> bool {
        self.has_built && self.build_error.is_none()
    }

    pub fn is_building(&self, workspace: &Workspace) -> bool {
        self.build.is_some() || self.revision != Some(workspace.revision())
    }

    pub fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    /// Starts again, in a level or as the game does.
    pub fn start_in(&mut self, level: Option<String>) {
        (self.level, self.revision, self.starts_afresh) = (level, None, true);
    }

    /// Takes a build that has finished, and starts one if the files have changed.
    pub fn keep_built(&mut self, context: &egui::Context, workspace: &Workspace) -> Result<()> {
        if self.build.is_none() && self.revision.replace(workspace.revision()) != self.revision {
            self.build = Some(background::build(context, workspace.store(), self.level.clone())?);
        }
        let Some(Build { cart, warnings }) = Job::finish(&mut self.build).transpose()? else { return Ok(()) };
        context.request_repaint();
        (self.warnings, self.build_error) = (warnings, cart.as_ref().err().cloned());
        let Ok(cart) = cart else { return Ok(()) };
        self.has_built = true;
        if self.starts_afresh && self.revision.is_some() {
            self.starts_afresh = false;
            self.replace_session(Arc::new(cart), Replay::default())
        } else if cart != **self.session.cart() {
            self.reload(Arc::new(cart))
        } else {
            Ok(())
        }
    }

    fn reload(&mut self, cart: Arc<Cart>) -> Result<()> {
        let unattended = Some(self.attended + MAX_UNATTENDED_FRAMES).filter(|_| !self.session.is_paused);
        let chosen = self
            .debugging
            .frame_in_the_past(&self.session)
            .or(unattended)
            .filter(|&frame| frame < self.session.place());
        self.debugging.close();
        self.output.clear();
        match chosen {
            Some(frame) if self.session.progress().is_none() => self.go_back(cart, frame),
            _ => self.session.reload(cart),
        }
    }

    /// Forgets the play after a frame.
    fn go_back(&mut self, cart: Arc<Cart>, frame: u64) -> Result<()> {
        let (mut replay, is_paused) = (self.session.whole_recording()?.replay, self.session.is_paused);
        replay.end_at(frame);
        self.replace_session(cart, replay)?;
        self.session.is_paused = is_paused;
        Ok(())
    }

    fn replace_session(&mut self, cart: Arc<Cart>, replay: Replay) -> Result<()> {
        (self.session, self.run_error) = (session(cart, replay)?, None);
        self.attended = self.attended.min(self.session.place());
        self.debugging.close();
        Ok(())
    }

    pub fn restart(&mut self) -> Result<()> {
        self.output.clear();
        self.replace_session(self.cart(), Replay::default())
    }

    pub fn is_paused(&self) -> bool {
        self.session.is_paused
    }

    pub fn pause(&mut self) {
        (self.session.is_paused, self.attended) = (true, self.session.place());
        self.debugging.pause();
    }

    /// Plays on from the frame that is shown.
    pub fn resume(&mut self) -> Result<()> {
        if let Some(frame) = self.debugging.frame_in_the_past(&self.session) {
            self.go_back(self.cart(), frame)?;
        }
        (self.session.is_paused, self.attended) = (false, self.session.place());
        self.debugging.resume();
        Ok(())
    }

    /// The frame that is shown, or that is being looked for.
    pub fn frame(&self) -> u64 {
        self.debugging.target().filter(|_| self.is_paused()).unwrap_or(self.session.place())
    }

    /// Pauses at a moment. One past the end plays a new frame.
    pub fn go_to(&mut self, moment: Moment) -> Result<()> {
        self.pause();
        if moment.frame > self.session.place() {
            self.debugging.close();
            self.session.step();
            self.session.tick(Input::NONE, Motion::Normal, || true);
            self.take_news();
            return Ok(());
        }
        self.debugging.go_to(&self.session, moment)
    }

    /// Whether time passes for it, so that the window must keep drawing.
    pub fn is_active(&self) -> bool {
        let plays = !self.is_paused() && self.session.failure().is_none();
        self.has_built && (plays || self.session.progress().is_some() || self.debugging.is_working())
    }

    /// Passes a sixtieth of a second, and says whether the game played, and so has sound.
    pub fn tick(&mut self) -> Result<bool> {
        let (start, (input, motion)) = (Instant::now(), self.controls.take());
        let (has_time, mut has_played) = (|| start.elapsed() < TICK / 2, false);
        if motion != Motion::Normal && self.debugging.console().is_some() {
            self.debugging.close();
        }
        self.debugging.watch_over(&self.session)?;
        if self.has_built && !self.debugging.holds_play() {
            has_played = self.session.tick(input, motion, has_time);
            self.take_news();
        }
        self.controls.follow(&self.session);
        if self.has_keys || input.pads != Input::NONE.pads {
            self.attended = self.session.place();
        }
        if self.debugging.work(&self.session, has_time, &mut self.output)? {
            (self.session.is_paused, self.attended) = (true, self.session.place());
        }
        self.output.drain(..self.output.len().saturating_sub(MAX_OUTPUT));
        Ok(has_played)
    }

    fn take_news(&mut self) {
        let printed = std::mem::take(&mut self.session.printed);
        self.output
            .extend(String::from_utf8_lossy(&printed).lines().map(|line| (line.chars().take(1000).collect(), None)));
        for event in std::mem::take(&mut self.session.events) {
            if let Event::Failed(report) = event {
                self.run_error = Some(Problem::of_run(&report, self.session.cart()));
            }
        }
        self.run_error.take_if(|_| self.session.failure().is_none());
    }
}
