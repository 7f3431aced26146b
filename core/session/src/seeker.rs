//! A console that can be taken to any frame of a play, and never changes the play.

use std::sync::Arc;

use anyhow::Result;
use everett_cart::Cart;
use everett_console::{Console, Input, Status};

use crate::checkpoints::{Checkpoint, Checkpoints};
use crate::origin::{Origin, Past};
use crate::timeline::LEAST_FRAME_STEPS;
use crate::{Playback, Replay};

/// The steps between checkpoints, which bound the time of a seek. Making one takes about as long as a tenth of them.
const CHECKPOINT_STEPS: u64 = 40_000_000;
/// The unpacked states that are kept: a step back needs the start of this frame and of the one before.
const RECENT_STATES: usize = 2;
/// Playing this many frames takes about as long as loading a state.
const FRAMES_PER_LOAD: u64 = 8;

/// A [session](crate::Session)'s play, up to the player's place.
#[derive(Clone, Copy)]
pub struct PlaySoFar<'a> {
    pub(crate) cart: &'a Arc<Cart>,
    pub(crate) replay: &'a Replay,
    pub(crate) frames: u64,
    pub(crate) origin: Option<&'a Origin>,
    pub(crate) checkpoints: &'a Checkpoints,
}

/// A play's input and checkpoints, and a console that [keeps its heap](Console::keep_failed_heap) at an error.
pub struct Seeker {
    cart: Arc<Cart>,
    playback: Playback,
    /// Whether the console is in a state of the play, and has not been halted or failed in a frame.
    is_intact: bool,
    origin: Option<Origin>,
    /// Whether the input is being played up to the origin, to see that it leads there.
    is_checking: bool,
    first: u64,
    end: u64,
    failed_frame: Option<u64>,
    checkpoints: Checkpoints,
    steps_since_checkpoint: u64,
    /// With their frames, the latest last.
    recent: Vec<(u64, Vec<u8>)>,
}

impl Seeker {
    /// The next `frames` of a playback, or as many as there are until its game is over.
    pub fn new(cart: Arc<Cart>, playback: Playback, frames: u64) -> Seeker {
        let first = playback.console.frame_count();
        let origin = (first > 0).then(|| Origin::new(&playback.console, first, false));
        Seeker::start(cart, playback, origin, first.saturating_add(frames))
    }

    /// A session's play, whose checkpoints it shares.
    pub fn of(play: PlaySoFar) -> Result<Seeker> {
        let playback = Playback::new(play.cart, Replay::default())?;
        let mut seeker = Seeker::start(play.cart.clone(), playback, play.origin.cloned(), play.frames);
        seeker.take(play);
        Ok(seeker)
    }

    fn start(cart: Arc<Cart>, playback: Playback, origin: Option<Origin>, end: u64) -> Seeker {
        let first = origin.as_ref().filter(|origin| origin.past == Past::Unknown).map_or(0, |origin| origin.frame);
        Seeker {
            cart,
            playback,
            is_intact: false,
            // A state that has failed has no heap, so only its input can show the error.
            is_checking: origin.as_ref().is_some_and(|origin| origin.past != Past::Unknown && !origin.has_failed),
            origin,
            first,
            end,
            failed_frame: None,
            checkpoints: Checkpoints::default(),
            steps_since_checkpoint: 0,
            recent: Vec::new(),
        }
    }

    /// Takes in a play that has only gone on or been rewound since the last call, and says whether this is one.
    pub fn follow(&mut self, play: PlaySoFar) -> bool {
        let common = self.end.min(play.frames);
        let up_to_common = |replay: &Replay| {
            let mut replay = replay.clone();
            replay.end_at(common);
            replay
        };
        let has_same_start = match (&self.origin, play.origin) {
            (Some(own), Some(other)) => own.is_same_as(other),
            (own, other) => own.is_none() && other.is_none(),
        };
        let is_same = Arc::ptr_eq(&self.cart, play.cart)
            && has_same_start
            && up_to_common(self.playback.replay()) == up_to_common(play.replay);
        if is_same {
            self.checkpoints.forget_after(common);
            self.recent.retain(|state| state.0 <= common);
            self.failed_frame.take_if(|frame| *frame >= common);
            self.is_intact &= self.console().frame_count() <= common;
            self.take(play);
        }
        is_same
    }

    fn take(&mut self, play: PlaySoFar) {
        self.end = play.frames;
        self.playback.replay_mut().clone_from(play.replay);
        self.playback.replay_mut().end_at(play.frames);
        self.checkpoints.extend_from(play.checkpoints);
    }

    /// Lets the play go on past its end, with nothing pressed.
    pub fn add_frames(&mut self, frames: u64) {
        self.playback.replay_mut().record(self.end, Input::NONE);
        self.end = self.end.saturating_add(frames);
        self.playback.replay_mut().end_at(self.end);
    }

    /// The build that it plays.
    pub fn cart(&self) -> &Arc<Cart> {
        &self.cart
    }

    /// The console, wherever the last seek or frame has left it.
    pub fn console(&self) -> &Console {
        &self.playback.console
    }

    /// For looking only.
    pub fn console_mut(&mut self) -> &mut Console {
        &mut self.playback.console
    }

    /// The earliest frame that it can go to. That is later than 0 if the play before a loaded state is not known.
    pub fn first(&self) -> u64 {
        self.first
    }

    /// The frames that have begun at the play's end. It falls if the game turns out to fail or end sooner.
    pub fn end(&self) -> u64 {
        self.failed_frame.map_or(self.end, |frame| frame + 1)
    }

    /// The frame that ends in an error, once it has been played.
    pub fn failed_frame(&self) -> Option<u64> {
        self.failed_frame
    }

    /// The latest frame, up to this one, that a seek reaches without playing.
    pub fn checkpoint_before(&self, frame: u64) -> u64 {
        let checkpoint = self.checkpoints.at_or_before(frame).map(|(frame, _)| frame);
        checkpoint.max(self.usable_origin(frame).map(|origin| origin.frame)).unwrap_or(0)
    }

    fn usable_origin(&self, frame: u64) -> Option<&Origin> {
        let is_usable = |origin: &&Origin| origin.past == Past::Unknown || !origin.has_failed && !self.is_checking;
        self.origin.as_ref().filter(is_usable).filter(|origin| origin.frame <= frame)
    }

    /// Does about a frame's work of finding the [first](Self::first) frame, and says whether that is known.
    pub fn prepare(&mut self) -> bool {
        let Some(origin) = self.origin.clone().filter(|_| self.is_checking) else { return true };
        let target = origin.frame;
        if !self.is_intact && self.failed_frame.is_none() {
            self.load(0);
        } else if self.console().frame_count() < target && self.failed_frame.is_none() {
            self.play_frame(Console::tick);
        } else {
            if self.failed_frame.take().is_some() || !origin.is_reached_by(self.console()) {
                self.first = target;
                self.checkpoints.forget_before(target + 1);
                self.is_intact = false;
            }
            self.is_checking = false;
        }
        !self.is_checking
    }

    /// Does about a frame's work of going to the start of a frame, and says whether it is there. The frame must be
    /// from [`first`](Self::first) to [`end`](Self::end), and no later than a [failed](Self::failed_frame) one.
    pub fn seek(&mut self, frame: u64) -> bool {
        let now = Some(self.console().frame_count()).filter(|&now| self.is_intact && now <= frame);
        let recent = self.recent.iter().map(|state| state.0).filter(|&recent| recent <= frame).max();
        let best = self.checkpoint_before(frame).max(recent.unwrap_or(0));
        match now {
            Some(now) if now == frame => return true,
            Some(now) if now + FRAMES_PER_LOAD >= best => _ = self.play_frame(Console::tick),
            _ => self.load(best),
        }
        self.is_intact && self.console().frame_count() == frame
    }

    fn load(&mut self, frame: u64) {
        let packed = self.checkpoints.at_or_before(frame).filter(|found| found.0 == frame).map(|found| found.1);
        let packed = packed.or(self.usable_origin(frame).map(|origin| &origin.state)).cloned();
        let loaded = match (self.recent.iter().find(|state| state.0 == frame), packed) {
            (Some((_, state)), _) => self.playback.console.load_state(state),
            (None, Some(checkpoint)) => self.playback.console.load_state(&checkpoint.unpack()),
            (None, None) => {
                self.playback.restart();
                Ok(())
            }
        };
        loaded.expect("a console takes back its own state");
        self.playback.resume(frame + u64::from(self.console().is_in_frame()));
        self.playback.console.keep_failed_heap();
        self.playback.console.mute(true);
        (self.is_intact, self.steps_since_checkpoint) = (true, 0);
    }

    /// Makes the next seek to the frame that the console is at the start of as quick as can be.
    pub fn remember(&mut self) {
        let frame = self.console().frame_count();
        if let Some(position) = self.recent.iter().position(|state| state.0 == frame) {
            return self.recent[position..].rotate_left(1);
        } else if self.recent.len() == RECENT_STATES {
            self.recent.remove(0);
        }
        self.recent.push((frame, self.console().compact_state()));
    }

    /// Plays the frame that the console is at the start of, and gives what it printed. `tick` is like
    /// [`Console::tick`], but may halt the console.
    pub fn play_frame(&mut self, mut tick: impl FnMut(&mut Console, Input) -> bool) -> Vec<u8> {
        let (frame, mut printed) = (self.console().frame_count(), Vec::new());
        loop {
            let has_finished = self.playback.tick_with(&mut tick);
            printed.extend_from_slice(self.console().printed());
            if self.console().is_halted() {
                self.is_intact = false;
            } else if matches!(self.console().status(), Status::Failed(_)) {
                (self.is_intact, self.failed_frame) = (false, Some(frame));
            } else if has_finished {
                self.finish_frame();
            } else {
                continue;
            }
            return printed;
        }
    }

    fn finish_frame(&mut self) {
        let frame = self.console().frame_count();
        if self.playback.is_over() {
            self.end = self.end.min(frame);
        }
        self.steps_since_checkpoint += self.console().statistics().steps.max(LEAST_FRAME_STEPS);
        if self.checkpoint_before(frame) == frame {
            self.steps_since_checkpoint = 0;
        } else if self.steps_since_checkpoint >= CHECKPOINT_STEPS.max(Checkpoint::cost(self.console())) {
            self.checkpoints.add(&self.playback.console);
            self.steps_since_checkpoint = 0;
        }
    }
}
