//! One play of a game: its input since power-on, and a console that follows it.
//!
//! The input is the truth, and its length is the player's *place*. Reloading, rewinding and loading a state all leave
//! the console somewhere short of that place, and it then catches up a tick at a time.

use std::sync::Arc;

use anyhow::{Result, ensure};
use everett_cart::Cart;
use everett_console::{Console, Input, SavedState, Status};

use crate::checkpoints::{Checkpoint, Checkpoints};
use crate::origin::{Origin, Past};
use crate::{History, PlaySoFar, Playback, Recording, Replay};

/// The frames between checkpoints in play.
const LIVE_SPACING: u64 = 30;
/// They are further apart if they would otherwise cost each frame more steps than this.
const LIVE_STEPS_PER_FRAME: u64 = 200_000;
/// Roughly what a frame costs apart from its Lua.
pub const LEAST_FRAME_STEPS: u64 = 100_000;

/// How far the console has come on its way to the player's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The frames that have finished.
    pub done: u64,
    /// The frames that will have.
    pub total: u64,
}

pub struct Timeline {
    cart: Arc<Cart>,
    playback: Playback,
    checkpoints: Checkpoints,
    /// The frames that have begun at the player's place.
    place: u64,
    /// The frames before this take their input from a replay that was given, and not from the player.
    script_end: u64,
    /// The state that the play was loaded from, until the input is known to lead there.
    origin: Option<Origin>,
}

impl Timeline {
    /// A play at power-on. `script` gives its save, and its input for as long as it lasts.
    pub fn new(cart: Arc<Cart>, script: Replay) -> Result<Self> {
        let script_end = script.frames().or(script.last_frame().map(|last| last + 1)).unwrap_or(0);
        let (playback, checkpoints) = (Playback::new(&cart, script)?, Checkpoints::default());
        Ok(Self { cart, playback, checkpoints, place: 0, script_end, origin: None })
    }

    /// A play that is in a state of this very cart, at once.
    pub fn from_state(cart: Arc<Cart>, state: &[u8]) -> Result<Self> {
        let history = History::of(state)?;
        let (frames, is_complete) = (history.frames(), history.is_complete);
        let mut timeline = Self::new(cart, history.replay)?;
        timeline.playback.console.load_state(state)?;
        timeline.place = frames.max(timeline.console().frame_count());
        timeline.playback.resume(timeline.place);
        timeline.origin = Some(Origin::new(timeline.console(), timeline.place, is_complete));
        Ok(timeline)
    }

    /// A play that is on its way through the input of a state that this cart cannot load.
    pub fn from_input_of(cart: Arc<Cart>, state: &[u8]) -> Result<Self> {
        let (history, wanted) = (History::of(state)?, SavedState::parse(state)?.frame_count());
        let place = history.frames();
        ensure!(
            history.is_complete,
            "the state is from another build of the game, and has the input of only {place} of its {wanted} frames"
        );
        Ok(Self { place, ..Self::new(cart, history.replay)? })
    }

    pub fn console(&self) -> &Console {
        &self.playback.console
    }

    pub fn place(&self) -> u64 {
        self.place
    }

    /// The bytes of a state file, with all the input that is known.
    pub fn state(&self) -> Result<Vec<u8>> {
        if self.known_from().is_some() { self.playback.save_state() } else { self.playback.save_state_with_input() }
    }

    /// The frame before which the play is unknown, if its input does not go back to power-on.
    pub fn known_from(&self) -> Option<u64> {
        self.origin.as_ref().filter(|origin| origin.past == Past::Unknown).map(|origin| origin.frame)
    }

    /// The report of the error that has stopped the cart.
    pub fn failure(&self) -> Option<&str> {
        match self.console().status() {
            Status::Failed(report) => Some(report),
            Status::Running | Status::Ended(_) => None,
        }
    }

    /// How far the console has come, if it is on its way to the player's place. That includes a late frame.
    pub fn progress(&self) -> Option<Progress> {
        let done = self.console().frame_count();
        (done < self.place && self.failure().is_none()).then_some(Progress { done, total: self.place })
    }

    /// Plays a tick at the player's place.
    pub fn play(&mut self, input: Input, printed: &mut Vec<u8>) {
        let frame = self.console().frame_count();
        if frame == self.place && self.failure().is_none() {
            self.place += 1;
            if frame >= self.script_end {
                let input = self.console().visible_input(input);
                self.playback.replay_mut().record(frame, input);
            }
        }
        self.playback.console.mute(false);
        let spacing = LIVE_SPACING.max(Checkpoint::cost(self.console()) / LIVE_STEPS_PER_FRAME);
        if self.tick(printed) && self.frames_since_checkpoint() >= spacing {
            self.checkpoints.add(&self.playback.console);
        }
    }

    /// Plays a tick towards the player's place. It must be called only while there is [`progress`](Self::progress).
    pub fn catch_up(&mut self, printed: &mut Vec<u8>) {
        self.playback.console.mute(true);
        if self.tick(printed) && self.is_worth_a_checkpoint() {
            self.checkpoints.add(&self.playback.console);
        }
        if self.progress().is_none() {
            self.finish_check();
        }
    }

    /// Powers on another build of the game. The place stays, even if this build fails before it gets there. The play
    /// must be [known from](Self::known_from) power-on.
    pub fn reload(&mut self, cart: Arc<Cart>) -> Result<()> {
        let replay = self.playback.replay().clone();
        // A maker who has just fixed the seed wants to see that one.
        let seed = replay.seed().filter(|_| cart.metadata.random_seed || !self.cart.metadata.random_seed);
        let playback = Playback::new(&cart, replay.with_seed(seed))?;
        (self.cart, self.playback, self.checkpoints, self.origin) = (cart, playback, Checkpoints::default(), None);
        Ok(())
    }

    /// Moves the place back from where the console is, and forgets what came after. It stops at the first picture, or
    /// where the play is [known from](Self::known_from).
    pub fn rewind(&mut self, frames: u64) {
        let target = self.console().frame_count().saturating_sub(frames).max(1);
        match &mut self.origin {
            Some(origin) if target < origin.frame && origin.past == Past::Unchecked => {
                // Play the input up to the state first, to see that it leads there.
                origin.past = Past::Checking { target };
                self.place = origin.frame;
                self.checkpoints = Checkpoints::default();
                self.playback.restart();
            }
            _ => self.go_back_to(target),
        }
    }

    /// The frames that have finished, to be played again from frame `first` or before.
    pub fn recording(&self, first: u64) -> Recording {
        let mut replay = self.playback.replay().clone();
        replay.end_at(self.console().frame_count());
        let start = self.checkpoints.at_or_before(first).map(|(_, checkpoint)| checkpoint);
        let origin = self.origin.as_ref().filter(|origin| origin.frame <= first || origin.past == Past::Unknown);
        Recording { cart: self.cart.clone(), replay, start: start.or(origin.map(|origin| &origin.state)).cloned() }
    }

    pub fn so_far(&self) -> PlaySoFar<'_> {
        let (replay, origin) = (self.playback.replay(), self.origin.as_ref());
        PlaySoFar { cart: &self.cart, replay, frames: self.place, origin, checkpoints: &self.checkpoints }
    }

    fn go_back_to(&mut self, target: u64) {
        let origin = self.origin.as_ref();
        self.place = origin.map_or(target, |origin| target.max(origin.frames_begun));
        self.script_end = 0;
        self.playback.replay_mut().end_at(self.place);
        self.checkpoints.forget_after(self.place);
        let latest = self.checkpoints.at_or_before(self.place);
        match latest.or(origin.map(|origin| (origin.frames_begun, &origin.state))) {
            Some((frames_begun, checkpoint)) => {
                self.playback.console.load_state(&checkpoint.unpack()).expect("a console takes back its own state");
                self.playback.resume(frames_begun);
            }
            None => self.playback.restart(),
        }
    }

    /// Goes on with the rewind that had to wait, as far as the outcome allows.
    fn finish_check(&mut self) {
        let Some(origin) = &mut self.origin else { return };
        let Past::Checking { target } = origin.past else { return };
        if origin.is_reached_by(&self.playback.console) {
            self.origin = None;
        } else {
            (origin.past, self.checkpoints) = (Past::Unknown, Checkpoints::default());
        }
        self.go_back_to(target);
    }

    /// Says whether a frame finished. A cart's error is in the console's status.
    fn tick(&mut self, printed: &mut Vec<u8>) -> bool {
        // The inspector may be opened on a paused game, when it is too late to count. It shows one frame.
        self.playback.console.count_steps(self.console().frame_count() + 1 >= self.place);
        self.playback.tick(printed).unwrap_or(false)
    }

    fn frames_since_checkpoint(&self) -> u64 {
        let now = self.console().frame_count();
        now - self.checkpoints.at_or_before(now).map_or(0, |(frame, _)| frame)
    }

    /// Each checkpoint halves what is left of the way, so a long one takes only a few, and the next step of a rewind
    /// finds one near. None is worth saving sooner than the frames before it could be played again.
    fn is_worth_a_checkpoint(&self) -> bool {
        let (console, since) = (self.console(), self.frames_since_checkpoint());
        since >= self.place - console.frame_count()
            && since * console.statistics().steps.max(LEAST_FRAME_STEPS) >= Checkpoint::cost(console)
    }
}
