//! A console that plays a replay, a frame at a time, with no window and no clock.

use std::io::Write;

use anyhow::{Result, ensure};
use everett_cart::Cart;
use everett_console::memory::{SAVE_RAM, WORK_RAM};
use everett_console::{Console, FRAME_RATE, Input, Journal, SavedState, StateError, Status};

use crate::History;
use crate::replay::{RamWrite, Replay};

/// How long a game plays when nothing says.
pub const DEFAULT_FRAMES: u64 = 10 * FRAME_RATE;
/// How long a replay plays from its last line on, so that the effect of that line shows.
pub const TAIL_FRAMES: u64 = FRAME_RATE;
/// A larger state is saved without its padding, which would take longer than a tick to write or read.
const MAX_PADDED_STATE_BYTES: usize = 8 << 20;

/// A headless play of a game. Its save RAM starts as the replay's, and never meets a file.
pub struct Playback {
    /// For the picture, the status and the statistics, and for input that is not the replay's.
    pub console: Console,
    replay: Replay,
    /// The frames that have taken in their input. A state can be from the middle of one.
    frames_begun: u64,
}

impl Playback {
    /// A console at power-on.
    pub fn new(cart: &Cart, replay: Replay) -> Result<Self> {
        let mut playback = Self { console: Console::new(cart)?, replay, frames_begun: 0 };
        playback.power_on();
        Ok(playback)
    }

    /// The same with its console [muted](Console::mute), for a play whose sound is not wanted.
    pub fn muted(cart: &Cart, replay: Replay) -> Result<Self> {
        let mut playback = Self::new(cart, replay)?;
        playback.console.mute(true);
        Ok(playback)
    }

    /// Goes back to power-on, without compiling the cart again.
    pub(crate) fn restart(&mut self) {
        self.console.reset();
        self.console.save_ram_mut().fill(0);
        self.power_on();
    }

    fn power_on(&mut self) {
        self.console.save_ram_mut()[..self.replay.save().len()].copy_from_slice(self.replay.save());
        self.replay.seed().into_iter().for_each(|seed| self.console.set_seed(seed));
        self.frames_begun = 0;
    }

    /// Goes to a state. The replay goes on from the state's frame.
    pub fn load_state(&mut self, state: &[u8]) -> Result<()> {
        let saved = SavedState::parse(state)?;
        let journal = saved.journal()?;
        match self.console.load_state(state) {
            Err(StateError::OtherProgram) if journal.is_complete => return self.replay_to(&saved, &journal),
            loaded => loaded?,
        }
        self.frames_begun = journal.frames;
        Ok(())
    }

    /// Reaches a state that no release wrote, whose heap does not fit this cart's code, by playing its journal.
    fn replay_to(&mut self, state: &SavedState, journal: &Journal) -> Result<()> {
        let later = std::mem::replace(&mut self.replay, Replay::from(journal));
        self.restart();
        let played = (0..state.frame_count()).try_for_each(|_| self.play_frame(&mut std::io::sink()));
        self.replay = later;
        ensure!(played.is_ok() && self.console.save_ram() == state.save_ram(), StateError::OtherProgram);
        Ok(())
    }

    /// Goes on from a state that was loaded straight into the console, in which this many frames had taken their input.
    pub(crate) fn resume(&mut self, frames_begun: u64) {
        self.frames_begun = frames_begun;
    }

    /// What it plays.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// For a play that is recorded as it goes.
    pub fn replay_mut(&mut self) -> &mut Replay {
        &mut self.replay
    }

    /// The console's state, for a file. It has the core's very bytes, but leaves out the padding of a large `ram`.
    pub fn save_state(&self) -> Result<Vec<u8>> {
        if self.console.state_size() > MAX_PADDED_STATE_BYTES {
            return Ok(self.console.compact_state());
        }
        let mut state = vec![0; self.console.state_size()];
        self.console.save_state(&mut state)?;
        Ok(state)
    }

    /// The same, with the replay after it if the journal is full. The replay must be all the input since power-on.
    pub fn save_state_with_input(&self) -> Result<Vec<u8>> {
        let mut state = self.save_state()?;
        History::append(&mut state, &self.replay, self.frames_begun).map(|()| state)
    }

    /// How many more frames to play when the user gives no number.
    pub fn default_frames(&self) -> u64 {
        let end = self.replay.frames().or(self.replay.last_frame().map(|last| last + TAIL_FRAMES));
        end.map_or(DEFAULT_FRAMES, |end| end.saturating_sub(self.console.frame_count()))
    }

    /// Whether the outermost world has ended, which ends the play. A replay that states its length goes on until then,
    /// as the player whom it recorded may have pressed Start to play again.
    pub fn is_over(&self) -> bool {
        matches!(self.console.status(), Status::Ended(_))
            && self.replay.frames().is_none_or(|frames| self.console.frame_count() >= frames)
    }

    /// Plays one frame, however many ticks it takes. The error is the cart's, or that of writing what it printed.
    pub fn play_frame(&mut self, printed: &mut impl Write) -> Result<()> {
        while !self.tick(printed)? {}
        Ok(())
    }

    /// Plays one tick, and says whether that finished a frame.
    pub fn tick(&mut self, printed: &mut impl Write) -> Result<bool> {
        let finished = self.tick_with(Console::tick);
        printed.write_all(self.console.printed())?;
        check(&self.console)?;
        Ok(finished)
    }

    /// Makes the console ready for a tick, and has `tick` play it.
    pub fn tick_with<T>(&mut self, tick: impl FnOnce(&mut Console, Input) -> T) -> T {
        let frame = self.console.frame_count();
        if frame >= self.frames_begun {
            self.frames_begun = frame + 1;
            self.replay.writes(frame).iter().for_each(|write| apply(write, &mut self.console));
        }
        let input = self.input();
        tick(&mut self.console, input)
    }

    /// What the replay holds in the next tick.
    pub fn input(&self) -> Input {
        self.replay.input(self.console.frame_count())
    }

    /// The sound of the frame that has just finished.
    pub fn samples(&self) -> &[[i16; 2]] {
        self.console.frame_samples()
    }
}

/// The report of the error that has stopped a cart.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CartError(pub String);

/// Fails with the cart's report if an error has stopped it.
pub fn check(console: &Console) -> Result<(), CartError> {
    match console.status() {
        Status::Failed(report) => Err(CartError(format!("{report}{}", console.variables_at_error()))),
        Status::Running | Status::Ended(_) => Ok(()),
    }
}

fn apply(write: &RamWrite, console: &mut Console) {
    for (address, &byte) in (write.address..).zip(&write.bytes) {
        match address.checked_sub(SAVE_RAM) {
            Some(offset) => console.save_ram_mut()[offset] = byte,
            None => console.work_ram_mut()[address - WORK_RAM] = byte,
        }
    }
}
