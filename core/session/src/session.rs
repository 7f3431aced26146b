//! A game that someone is playing: what passing ticks, the console's own keys and new builds do to it.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use everett_cart::Cart;
use everett_console::{Console, Input, SavedState, StateError};

use crate::timeline::{Progress, Timeline};
use crate::{Recording, Replay};

/// The ticks played in each, when fast-forwarding.
const FAST_SPEED: usize = 4;
/// The frames undone in each tick of a rewind.
const REWIND_SPEED: u64 = 2;
/// The ticks between pictures while the console catches up. So a short way shows nothing, and a long one is not slowed.
const PROGRESS_TICKS: u64 = 10;

/// Where a play begins.
pub enum Start {
    /// With the start of the player's save RAM. This is the only start from which the game's saves are kept.
    PowerOn(Vec<u8>),
    /// A replay plays, and the player takes over at its end.
    Replay(Replay),
    /// From the bytes of a state, even one of another build.
    State(Vec<u8>),
}

/// Which way time goes in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Forwards, unless the game is paused.
    #[default]
    Normal,
    /// Forwards at four times the speed.
    Fast,
    /// Backwards at twice the speed.
    Rewind,
}

/// What to do with a state from another build of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherBuild {
    /// Play its input on this build, which is what a maker wants after an edit.
    Replay,
    /// Refuse it, since the same input may lead somewhere else.
    Refuse,
}

/// Something that the front end should pass on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The cart has stopped, with this report.
    Failed(String),
    /// A new build has arrived at the player's place.
    Reloaded,
}

/// Why the console is on its way to the player's place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CatchUp {
    Reload,
    Seek,
}

/// A game that can be played, paused, rewound, restarted and reloaded.
pub struct Session {
    /// What the cart has printed and the front end has yet to pass on.
    pub printed: Vec<u8>,
    /// What has happened, likewise.
    pub events: Vec<Event>,
    /// Whether the game moves only by [steps](Self::step), rewinding and fast-forwarding.
    pub is_paused: bool,
    /// The newest build. The timeline may be on an older one, which a state needed.
    cart: Arc<Cart>,
    timeline: Timeline,
    /// With the ticks that it has taken so far.
    catch_up: Option<(CatchUp, u64)>,
    /// A paused game plays until this many frames have finished.
    step_end: u64,
    /// Whether the last tick asked for a rewind that the play is not known far enough back for.
    is_rewind_stopped: bool,
    has_moved: bool,
    /// The player's save, if the play uses it.
    save: Option<Vec<u8>>,
    is_save_due: bool,
}

impl Session {
    /// Nothing of the cart runs until the first tick.
    pub fn new(cart: Arc<Cart>, start: Start) -> Result<Self> {
        let (timeline, save) = match start {
            Start::PowerOn(save) => (Timeline::new(cart.clone(), Replay::with_save(&save))?, Some(save)),
            Start::Replay(replay) => (Timeline::new(cart.clone(), replay)?, None),
            Start::State(state) => (open_state(&cart, &state, OtherBuild::Replay)?, None),
        };
        Ok(Self {
            printed: Vec::new(),
            events: Vec::new(),
            is_paused: false,
            cart,
            catch_up: (timeline.place() > 0).then_some((CatchUp::Seek, 0)),
            timeline,
            step_end: 0,
            is_rewind_stopped: false,
            has_moved: false,
            save,
            is_save_due: false,
        })
    }

    /// The newest build of the game.
    pub fn cart(&self) -> &Arc<Cart> {
        &self.cart
    }

    /// For the picture, the sound and the rumble.
    pub fn console(&self) -> &Console {
        self.timeline.console()
    }

    /// The frame from which the play goes on.
    pub fn place(&self) -> u64 {
        self.timeline.place()
    }

    /// The report of the error that has stopped the cart.
    pub fn failure(&self) -> Option<&str> {
        self.timeline.failure()
    }

    /// How far the console is on its way to the player's place.
    pub fn progress(&self) -> Option<Progress> {
        self.timeline.progress().filter(|_| self.catch_up.is_some())
    }

    /// Whether the console has moved since the last call, and [is worth drawing](Self::is_worth_drawing).
    pub fn take_redraw(&mut self) -> bool {
        self.is_worth_drawing() && std::mem::take(&mut self.has_moved)
    }

    /// False for most of the ticks in which the console is catching up, whose pictures would only flicker.
    pub fn is_worth_drawing(&self) -> bool {
        self.progress().is_none() || self.catch_up.is_some_and(|(_, ticks)| (ticks + 1) % PROGRESS_TICKS == 0)
    }

    /// A line for the player about why the game is not simply playing.
    pub fn status(&self) -> Option<String> {
        if let Some(Progress { done, total }) = self.progress() {
            Some(format!("Replaying: frame {done} of {total}"))
        } else if self.is_rewind_stopped {
            Some("Rewinding stops at the loaded state: the play before it is not known".into())
        } else {
            self.is_paused.then(|| format!("Paused at frame {}: P goes on", self.console().frame_count()))
        }
    }

    /// Whether what the game saves is being kept from the player's save, because a replay led to it.
    pub fn withholds_save(&self) -> bool {
        self.save.is_some() && !self.timeline.has_real_save() && self.catch_up.is_none() && self.failure().is_none()
    }

    /// Save RAM, if it should be stored: the game has changed it, in a frame that the player played.
    pub fn take_save(&mut self) -> Option<&[u8]> {
        self.save.as_deref().filter(|_| std::mem::take(&mut self.is_save_due))
    }

    /// Changes whose save the play uses, for a new build that goes by another name.
    pub fn switch_save(&mut self, save: &[u8]) {
        self.timeline.await_save(save);
        self.save = self.save.as_ref().map(|_| save.to_vec());
    }

    /// Passes a sixtieth of a second, and says whether the game played, and so has sound and rumble. Catching up and
    /// fast-forwarding go on for as long as `has_time` says, which should be about one [tick](crate::TICK).
    pub fn tick(&mut self, input: Input, motion: Motion, has_time: impl Fn() -> bool) -> bool {
        let frames = self.console().frame_count();
        self.is_rewind_stopped =
            motion == Motion::Rewind && self.timeline.known_from().is_some_and(|first| frames <= first + 1);
        if motion == Motion::Rewind && self.catch_up.is_none() && frames > 0 {
            self.timeline.rewind(REWIND_SPEED);
            (self.catch_up, self.step_end) = (Some((CatchUp::Seek, 0)), 0);
        }
        if let Some((reason, ticks)) = self.catch_up {
            self.catch_up = (!self.advance(reason, has_time)).then_some((reason, ticks + 1));
            return false;
        }
        if self.failure().is_some() || self.is_paused && motion != Motion::Fast && frames >= self.step_end {
            return false;
        }
        for _ in 0..if motion == Motion::Fast { FAST_SPEED } else { 1 } {
            self.play(input);
            if self.failure().is_some() || !has_time() {
                break;
            }
        }
        true
    }

    /// Pauses, and lets one more frame play.
    pub fn step(&mut self) {
        (self.is_paused, self.step_end) = (true, self.step_end.max(self.console().frame_count()) + 1);
    }

    /// Starts the newest build from power-on.
    pub fn restart(&mut self) -> Result<()> {
        let script = Replay::with_save(self.save.as_deref().unwrap_or_default());
        Timeline::new(self.cart.clone(), script).map(|timeline| self.switch_to(timeline))
    }

    /// Takes a new build, and plays all the input since power-on on it. If that is not known the error says so, and the
    /// build waits for a restart.
    pub fn reload(&mut self, cart: Arc<Cart>) -> Result<()> {
        cart.validate()?;
        self.cart = cart;
        ensure!(
            self.timeline.known_from().is_none(),
            "the play before the loaded state is not known, so the new build waits for a restart"
        );
        if self.save.is_some() && self.place() == 0 {
            self.restart()?;
        } else {
            self.timeline.reload(self.cart.clone())?;
        }
        self.catch_up = Some((CatchUp::Reload, 0));
        Ok(())
    }

    /// The bytes of a state file.
    pub fn save_state(&self) -> Result<Vec<u8>> {
        self.check_has_arrived()?;
        self.timeline.state()
    }

    /// Goes to a state: at once if it is of this build, as any release built it. On an error nothing has changed.
    pub fn load_state(&mut self, state: &[u8], other_build: OtherBuild) -> Result<()> {
        open_state(&self.cart, state, other_build).map(|timeline| self.switch_to(timeline))
    }

    /// The play's last `frames`, or as many as are known.
    pub fn recent_recording(&self, frames: u64) -> Recording {
        self.timeline.recording(self.console().frame_count().saturating_sub(frames))
    }

    /// The whole play from power-on, on the newest build.
    pub fn whole_recording(&self) -> Result<Recording> {
        self.check_has_arrived()?;
        ensure!(self.timeline.known_from().is_none(), "the play before the loaded state is not known");
        Ok(Recording { cart: self.cart.clone(), start: None, ..self.timeline.recording(0) })
    }

    fn check_has_arrived(&self) -> Result<()> {
        ensure!(self.progress().is_none(), "the game is still on its way to your place");
        Ok(())
    }

    /// Only a change that the game makes under the player's hands reaches the save.
    fn play(&mut self, input: Input) {
        self.has_moved = true;
        let before = self.console().save_ram().to_vec();
        self.timeline.play(input, &mut self.printed);
        let after = self.timeline.console().save_ram();
        if self.save.is_some() && self.timeline.has_real_save() && after != before {
            (self.save, self.is_save_due) = (Some(after.to_vec()), true);
        }
        self.events.extend(self.failure().map(|report| Event::Failed(report.into())));
    }

    /// Catches up for a while, and says whether it has arrived.
    fn advance(&mut self, reason: CatchUp, has_time: impl Fn() -> bool) -> bool {
        self.has_moved = true;
        let mut printed = Vec::new();
        while let Some(Progress { done, total }) = self.timeline.progress() {
            self.timeline.catch_up(&mut printed);
            // All that a long play printed would bury the frames that a maker has added a `print` to see.
            if reason == CatchUp::Reload && (done == 0 || done + 1 == total || self.failure().is_some()) {
                self.printed.append(&mut printed);
            }
            printed.clear();
            if !has_time() && self.timeline.progress().is_some() {
                return false;
            }
        }
        let failed = self.failure().map(|report| Event::Failed(report.into()));
        self.events.extend(failed.or((reason == CatchUp::Reload).then_some(Event::Reloaded)));
        true
    }

    fn switch_to(&mut self, timeline: Timeline) {
        (self.timeline, self.catch_up, self.step_end) = (timeline, Some((CatchUp::Seek, 0)), 0);
    }
}

fn open_state(cart: &Arc<Cart>, state: &[u8], other_build: OtherBuild) -> Result<Timeline> {
    if SavedState::parse(state)?.cart() == cart.identity() {
        match Timeline::from_state(cart.clone(), state) {
            // It is the same game, so its input leads to the same place.
            Err(error) if error.downcast_ref() == Some(&StateError::OtherProgram) => {}
            loaded => return loaded,
        }
    } else if other_build == OtherBuild::Refuse {
        bail!(StateError::OtherCart);
    }
    Timeline::from_input_of(cart.clone(), state)
}
