//! Saves that cannot be read, and the ways out that the player is offered.
//!
//! A save has no checksum, because a cheat may change any byte of it and a game may use save RAM in its own way. So
//! damage is judged by its length, by its structure, and against the spare copy of what was last written.

use anyhow::Result;
use everett_console::memory::SAVE_RAM_BYTES;
use everett_console::{UnreadableSave, save_fields};

use super::questions::Action;
use super::{Saves, Slot, Stored, is_empty};

impl Saves {
    /// Offers the ways out of a damaged save, if that is what has stopped the game with this report.
    pub fn game_failed(&mut self, report: &str) {
        let main = self.read_main().filter(|main| !is_empty(&main.bytes));
        if let Some((Err(why), main)) = main.map(|main| (save_fields(&main.bytes), main))
            && report.contains(&why.to_string())
        {
            self.ask_about_damage(main, &self.queue.storage.name(Slot::Main), "the game cannot read it");
        }
    }

    /// Takes in the copy of the save that a libretro frontend keeps in the file `name`, or None if there is no such
    /// file. The player may have put it there, so it becomes the main save unless it is damaged or out of date. Says
    /// whether that has sent another save to the backups.
    pub fn import(&mut self, theirs: Option<Stored>, name: &str) -> Result<bool> {
        let ours = self.queue.claim(Slot::Main)?.filter(|ours| !is_empty(&ours.bytes));
        if ours.as_ref().map(|ours| &ours.bytes) == theirs.as_ref().map(|theirs| &theirs.bytes) {
            return Ok(false);
        }
        if let Some(theirs) = theirs.clone() {
            let is_stale = theirs.time.is_some() && ours.as_ref().is_some_and(|ours| ours.time > theirs.time);
            let is_doubted = self.ask_if_damaged(&theirs, name);
            if let Some(ours) = ours.as_ref().filter(|_| is_stale && !is_doubted) {
                self.ask_about_stale(ours, &theirs, name);
            }
            if is_doubted || is_stale {
                // The frontend will write over its file, whether or not the player answers.
                self.back_up(theirs);
                return Ok(false);
            }
        }
        self.replace_main(theirs.unwrap_or_else(|| self.fresh()))?;
        Ok(ours.is_some())
    }

    /// Says whether it is.
    pub(super) fn ask_if_damaged(&mut self, save: &Stored, name: &str) -> bool {
        let why = self.damage(&save.bytes);
        why.map(|why| self.ask_about_damage(save.clone(), name, &why)).is_some()
    }

    fn damage(&self, bytes: &[u8]) -> Option<String> {
        if bytes.len() != SAVE_RAM_BYTES {
            let how = if bytes.len() < SAVE_RAM_BYTES { "cut short" } else { "too long" };
            return Some(format!("it is {how}, at {} bytes instead of {SAVE_RAM_BYTES}", bytes.len()));
        }
        let why = save_fields(bytes).err()?;
        let spare = self.queue.peek(Slot::Spare).ok().flatten();
        let is_as_written = self.queue.unwritten().chain(&spare).any(|written| written.bytes == bytes);
        match why {
            _ if is_as_written || self.approved.as_deref() == Some(bytes) => None,
            UnreadableSave::NoHeader => self.last_good().map(|_| "its first bytes are not those of a save".into()),
            UnreadableSave::Malformed => Some("some of its bytes make no sense".into()),
            UnreadableSave::Newer(_) => Some(why.to_string()),
        }
    }

    fn last_good(&self) -> Option<Stored> {
        let copies = [Slot::Main, Slot::Spare].into_iter().filter_map(|slot| self.queue.peek(slot).ok()?);
        copies.into_iter().find(|copy| copy.bytes.len() == SAVE_RAM_BYTES && save_fields(&copy.bytes).is_ok())
    }

    fn fresh(&self) -> Stored {
        Stored { bytes: vec![0; SAVE_RAM_BYTES], time: Some(self.queue.storage.now()) }
    }

    fn ask_about_damage(&mut self, mut damaged: Stored, name: &str, why: &str) {
        let mut text = format!("{name} cannot be used: {why}. It is kept as a backup, whatever you choose.\n\n");
        let (good, mut choices) = (self.last_good(), Vec::new());
        if let Some(good) = &good {
            text += &format!("The last good copy: {}", self.describe(Some(good), None));
            choices.push(("Use the last good copy".into(), Action::StartWith(good.clone(), None)));
        } else {
            text += "There is no good copy of it.";
        }
        choices.push(("Start afresh".into(), Action::StartWith(self.fresh(), good.clone())));
        damaged.bytes.resize(SAVE_RAM_BYTES, 0);
        choices.push(("Try the damaged save as it is".into(), Action::StartWith(damaged, good)));
        self.ask("The save is damaged", text, choices);
    }

    fn ask_about_stale(&mut self, ours: &Stored, theirs: &Stored, name: &str) {
        let text = format!(
            "{name} is older than the game's last save, as it would be after a crash. Whichever you do not choose is \
             kept as a backup.\n\nThe last save: {}\n\nThat file: {}",
            self.describe(Some(ours), Some(theirs)),
            self.describe(Some(theirs), Some(ours)),
        );
        let choices = vec![
            ("Use the last save".into(), Action::Restart),
            ("Use that file".into(), Action::StartWith(theirs.clone(), None)),
        ];
        self.ask("Which save?", text, choices);
    }
}
