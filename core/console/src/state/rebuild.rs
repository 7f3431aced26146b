//! Rebuilding a state of another layout, by replaying its journal in a second machine.

use std::cell::Cell;
use std::iter::Peekable;

use super::envelope::{Header, picture_hash};
use super::{Event, SavedState, StateError};
use crate::input::{Controls, button, on_any_pad};
use crate::machine::Machine;
use crate::memory::SAVE;
use crate::{Input, Status};

/// What a replayed tick costs besides its steps.
const TICK_STEPS: u64 = 2_000;
/// More ticks than any frontend runs ahead.
const ECHO_TICKS: u32 = 16;

/// How far a rebuild has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The frames replayed.
    pub done: u64,
    /// The frames to replay.
    pub total: u64,
}

/// How a rebuild ended. Its `Display` is a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The console is in the state now.
    Rebuilt,
    /// The game goes on from where it stood.
    Cancelled,
    /// The game goes on from where it stood, for this reason.
    Failed(StateError),
}

impl std::fmt::Display for Notice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Notice::Rebuilt => f.write_str("the state was from another version of Everett, and has been rebuilt"),
            Notice::Cancelled => f.write_str("the state was not loaded: its rebuild was cancelled"),
            Notice::Failed(error) => error.fmt(f),
        }
    }
}

/// A journal that is being played into a machine of its own.
struct Replay {
    machine: Machine,
    events: Peekable<std::vec::IntoIter<(u64, Event)>>,
    input: Input,
    goal: Header,
    /// Work RAM and save RAM at the goal, with any change of the frontend's that no frame had taken in yet.
    shared_ram: Vec<u8>,
}

impl Replay {
    fn frames(&self) -> u64 {
        self.machine.hardware.registers.frames
    }

    /// Plays about one tick's worth of steps, and says whether that reached the goal.
    fn advance(&mut self) -> Result<bool, StateError> {
        let mut budget = u64::from(self.machine.hardware.rom.tuning.steps_per_tick);
        while self.frames() < self.goal.frames {
            if matches!(self.machine.status, Status::Failed(_)) {
                return Err(StateError::Diverged);
            } else if budget == 0 {
                return Ok(false);
            }
            self.take_events();
            let steps = self.machine.meters.steps;
            self.machine.tick(self.input);
            self.machine.vm.take_output();
            budget = budget.saturating_sub(TICK_STEPS + self.machine.meters.steps.wrapping_sub(steps));
        }
        if self.goal.journal_frames > self.goal.frames {
            // Another layout's ticks end in other places, so an unfinished frame starts over, with its own input.
            self.take_events();
            self.machine.begin_frame(self.input);
        } else {
            self.machine.hardware.ram.frontend.copy_from_slice(&self.shared_ram);
        }
        if picture_hash(&self.machine.hardware.display.shown) != self.goal.picture_hash {
            return Err(StateError::Diverged);
        }
        Ok(true)
    }

    fn take_events(&mut self) {
        let now = self.frames();
        while let Some((_, event)) = self.events.next_if(|&(frame, _)| frame <= now) {
            match event {
                Event::Input(input) => self.input = input,
                Event::Write { address, bytes } => {
                    self.machine.hardware.ram.frontend[address..][..bytes.len()].copy_from_slice(&bytes);
                }
            }
        }
    }

    /// By way of a state, because the frontend has pointers into the other machine.
    fn copy_into(&self, machine: &mut Machine) -> Result<(), StateError> {
        let mut bytes = vec![0; self.machine.state_size()];
        self.machine.save(&mut bytes)?;
        let state = SavedState::parse(&bytes)?;
        machine.load(&state, state.body_for(&machine.hardware.rom)?)
    }
}

/// The console's rebuild, when it has one. None of this is in a state.
#[derive(Default)]
pub(crate) struct Rebuilder {
    replay: Option<Box<Replay>>,
    /// Whether B has been seen up, as the press that loaded the state may still be held.
    can_cancel: bool,
    pub notice: Option<Notice>,
    /// Run-ahead saves before each tick and loads that after it, which would undo a rebuild. So the checksum of a state
    /// that is saved during one is kept, for this many ticks more, and loading that state does nothing.
    echo: Cell<Option<(u64, u32)>>,
}

impl Rebuilder {
    pub fn start(&mut self, machine: &Machine, state: &SavedState) -> Result<(), StateError> {
        let journal = state.journal()?;
        if !journal.is_complete {
            return Err(StateError::JournalFull { recorded: journal.frames, frames: state.frame_count() });
        }
        let mut machine = Machine::new(machine.hardware.rom.clone());
        // A state from before the first frame has no power-on yet, and gets its save RAM at the goal.
        machine.hardware.ram.frontend[SAVE].copy_from_slice(&journal.power_on_save);
        let (events, shared_ram) = (journal.events.into_iter().peekable(), state.shared_ram().to_vec());
        let replay = Replay { machine, events, input: Input::default(), goal: state.header, shared_ram };
        *self = Rebuilder { replay: Some(Box::new(replay)), ..Rebuilder::default() };
        Ok(())
    }

    /// Spends a tick on the rebuild, if there is one, and says whether there was.
    pub fn tick(&mut self, machine: &mut Machine, input: Input) -> bool {
        let Some(replay) = &mut self.replay else {
            self.echo.set(self.echo.get().and_then(|(checksum, ticks)| Some((checksum, ticks.checked_sub(1)?))));
            return false;
        };
        let holds_b = on_any_pad(Controls::new(input, false).held, button::B);
        if holds_b && self.can_cancel {
            self.cancel();
            return true;
        }
        self.can_cancel = !holds_b;
        self.notice = match replay.advance() {
            Ok(false) => return true,
            Ok(true) => Some(replay.copy_into(machine).map_or_else(Notice::Failed, |()| Notice::Rebuilt)),
            Err(error) => Some(Notice::Failed(error)),
        };
        self.replay = None;
        true
    }

    pub fn progress(&self) -> Option<Progress> {
        self.replay.as_ref().map(|replay| Progress { done: replay.frames(), total: replay.goal.frames })
    }

    pub fn cancel(&mut self) {
        if self.replay.is_some() {
            *self = Rebuilder { notice: Some(Notice::Cancelled), ..Rebuilder::default() };
        }
    }

    pub fn note_save(&self, checksum: u64) {
        self.echo.set(self.replay.is_some().then_some((checksum, ECHO_TICKS)));
    }

    pub fn is_echo(&self, state: &SavedState) -> bool {
        self.echo.get().is_some_and(|(checksum, _)| checksum == state.header.checksum)
    }
}
