//! When a save is written, and where. `docs/saves.md` describes it for makers and players.
//!
//! One rule keeps saves from being lost: *a play writes over a save only if it has had that very save in its save RAM.*
//! Loading an old state, rewinding, reloading and a second window can each break that line of descent. The play then
//! saves to a backup of its own at once, and only afterwards is the player asked which save the game should start with.
//! So both are safe whatever the answer, and if there never is one.

mod damage;
mod describe;
mod questions;
mod queue;
mod storage;

use anyhow::{Result, bail};
use everett_console::memory::SAVE_RAM_BYTES;
use everett_console::{Input, PADS};

use self::questions::{Action, Cause};
use self::queue::{Diverted, WriteQueue};
pub use self::storage::{Outcome, Slot, Storage, Stored, Write};
use crate::Prompt;

/// How a play came to be somewhere that it did not play to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// It went back through its own frames.
    Rewind,
    /// Its input was played on another build.
    Reload,
    /// A state took its place.
    Load,
}

/// What a front end should do in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Play, with this input.
    Play(Input),
    /// Show the [prompt](Saves::prompt), while the game waits.
    Wait,
    /// Restart the game with what [`Saves::power_on`] gives.
    Restart,
    /// Quit, as the player has chosen to in spite of a save that is not written.
    Quit,
}

/// One game's save and backups, as one play sees them.
pub struct Saves {
    queue: WriteQueue,
    /// Where the play saves.
    target: Slot,
    /// Whether the play has had the target's save since its last jump.
    is_descendant: bool,
    /// Whether only rewinding has taken it away from that.
    is_rewound: bool,
    /// Whether the player has said that a rewound play may replace the save.
    trusts_rewinds: bool,
    /// With what each choice does.
    prompt: Option<(Prompt, Vec<Action>)>,
    /// The buttons that answered a prompt, which the game does not see until they have been let go.
    spent: [u16; PADS],
    /// What the player last chose to start with, which is not doubted again.
    approved: Option<Vec<u8>>,
}

impl Saves {
    /// It reads nothing yet.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            queue: WriteQueue::new(Box::new(storage)),
            target: Slot::Main,
            is_descendant: false,
            is_rewound: false,
            trusts_rewinds: false,
            prompt: None,
            spent: [0; PADS],
            approved: None,
        }
    }

    /// The save RAM for a play that begins. If the save is damaged this is empty, and a prompt holds the game.
    pub fn power_on(&mut self) -> Result<Vec<u8>> {
        self.advance(true);
        let found = self.queue.claim(Slot::Main)?;
        self.jumped(Jump::Load);
        let name = self.queue.storage.name(Slot::Main);
        let usable = found.filter(|found| !self.ask_if_damaged(found, &name));
        // The game has been renamed, or is a copy that has kept the `id` and is about to write over the original's save.
        if let Some(save) = usable.clone().filter(|_| self.other_title().is_some()) {
            self.back_up(save);
        }
        Ok(usable.map_or_else(|| vec![0; SAVE_RAM_BYTES], |usable| usable.bytes))
    }

    /// The title under which the save was last written, if that is not this game's.
    pub fn other_title(&self) -> Option<String> {
        self.queue.storage.other_title()
    }

    /// Takes note that the play has jumped.
    pub fn jumped(&mut self, jump: Jump) {
        self.is_rewound = jump == Jump::Rewind && (self.is_descendant || self.is_rewound);
        self.is_descendant = false;
        if jump == Jump::Load {
            self.target = Slot::Main;
        }
    }

    /// Takes note of save RAM that the play has at its place.
    pub fn passed(&mut self, save: &[u8]) {
        let mut slots = [self.target, Slot::Main].into_iter().filter(|_| !self.is_descendant);
        if let Some(slot) = slots.find(|&slot| self.queue.expected(slot) == Some(save)) {
            (self.target, self.is_descendant) = (slot, true);
        }
    }

    /// Stores save RAM that the game has changed in a frame that the player played.
    pub fn changed(&mut self, before: &[u8], after: &[u8]) {
        self.passed(before);
        self.passed(after);
        let is_free = self.queue.expected(self.target).is_none_or(is_empty) || self.is_rewound && self.trusts_rewinds;
        let is_diverted = !self.is_descendant && !is_free;
        let must_ask = is_diverted && self.target == Slot::Main;
        if is_diverted {
            self.target = self.queue.free_backup();
        }
        self.queue.push(self.target, Some(Stored { bytes: after.to_vec(), time: Some(self.queue.storage.now()) }));
        if must_ask {
            self.ask_which(self.target, if self.is_rewound { Cause::Rewind } else { Cause::OtherPlay });
        }
        (self.is_descendant, self.is_rewound) = (true, false);
        self.advance(false);
    }

    /// Goes on with writing, and gives the input to the prompt if there is one.
    pub fn tick(&mut self, mut input: Input) -> Turn {
        self.queue.tick();
        self.advance(false);
        let Some((prompt, actions)) = &mut self.prompt else {
            for (held, spent) in input.pads.iter_mut().zip(&mut self.spent) {
                *spent &= *held;
                *held &= !*spent;
            }
            return Turn::Play(input);
        };
        let Some(action) = prompt.take_input(input).map(|choice| actions[choice].clone()) else { return Turn::Wait };
        (self.prompt, self.spent) = (None, input.pads);
        let turn = self.act(action).unwrap_or_else(|error| self.tell_error(&error));
        self.advance(false);
        turn
    }

    /// What the player is being asked.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref().map(|(prompt, _)| prompt)
    }

    /// For a front end that lets a choice be clicked.
    pub fn prompt_mut(&mut self) -> Option<&mut Prompt> {
        self.prompt.as_mut().map(|(prompt, _)| prompt)
    }

    /// Why a save has not been written. It is tried again every second.
    pub fn failure(&self) -> Option<&str> {
        self.queue.failure.as_deref()
    }

    /// The saves that are not in storage yet, the oldest first.
    pub fn unwritten(&self) -> impl Iterator<Item = &Stored> {
        self.queue.unwritten()
    }

    /// Waits for every write, and tries one that has failed once more.
    pub fn flush(&mut self) -> Result<()> {
        self.advance(true);
        match self.failure() {
            Some(failure) if self.unwritten().next().is_some() => bail!("the save is not written: {failure}"),
            _ => Ok(()),
        }
    }

    /// The save that the game would start with, as far as this play knows.
    pub fn main(&self) -> Option<&[u8]> {
        self.queue.expected(Slot::Main)
    }

    /// The same, even if another window has just changed it.
    pub fn read_main(&self) -> Option<Stored> {
        self.queue.peek(Slot::Main).ok()?
    }

    /// Puts a save among the backups, unless it is empty or one of them has it already.
    pub fn back_up(&mut self, save: Stored) {
        let mut backups = self.queue.backups().into_iter();
        if !backups.any(|(slot, backup)| slot != self.target && backup.bytes == save.bytes) {
            self.add_backup(save);
        }
        self.advance(false);
    }

    fn add_backup(&mut self, save: Stored) {
        if !is_empty(&save.bytes) {
            self.queue.push(self.queue.free_backup(), Some(save));
        }
    }

    /// Makes a save the main one, and the one that was a backup. An equal backup is no substitute for that, since
    /// another window may be about to remove it.
    fn replace_main(&mut self, save: Stored) -> Result<()> {
        if let Some(old) = self.queue.claim(Slot::Main)?.filter(|old| old.bytes != save.bytes) {
            self.add_backup(old);
        }
        self.approved = Some(save.bytes.clone());
        self.queue.push(Slot::Main, Some(save));
        Ok(())
    }

    fn advance(&mut self, wait: bool) {
        let diverted = self.queue.advance(wait);
        // Where several saves were meant for one slot, the last is this play's.
        for (index, &Diverted { from, to }) in diverted.iter().enumerate() {
            if diverted[index + 1..].iter().any(|later| later.from == from) {
                continue;
            }
            self.prompt.iter_mut().flat_map(|(_, actions)| actions).for_each(|action| action.follow(from, to));
            if self.target == from {
                self.target = to;
            }
            if from == Slot::Main {
                self.ask_which(to, Cause::OtherWindow);
            }
        }
    }
}

fn is_empty(save: &[u8]) -> bool {
    save.iter().all(|&byte| byte == 0)
}
