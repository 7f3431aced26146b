//! What the player is asked about saves, and what each answer does.

use anyhow::{Context, Result};

use super::{Saves, Slot, Stored, Turn};
use crate::Prompt;

/// Why a save could not simply replace the main one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    OtherWindow,
    OtherPlay,
    Rewind,
}

#[derive(Clone)]
pub enum Action {
    Close,
    Restart,
    Quit,
    /// Swaps a backup with the main save.
    Restore(Slot),
    RestoreAndTrustRewinds(Slot),
    /// Restarts with the first save as the main one, and the second among the backups.
    StartWith(Stored, Option<Stored>),
    ListBackups,
    ShowBackup(Slot),
    Delete(Slot),
}

impl Action {
    /// Keeps to a save that has been moved to another backup.
    pub fn follow(&mut self, from: Slot, to: Slot) {
        if let Self::Restore(slot) | Self::RestoreAndTrustRewinds(slot) | Self::ShowBackup(slot) | Self::Delete(slot) =
            self
            && *slot == from
        {
            *slot = to;
        }
    }
}

impl Saves {
    /// Opens the list of backups, or closes it. A question that the player did not ask for stays.
    pub fn toggle_backups(&mut self) {
        if self.prompt.is_some() {
            self.close_backups();
        } else {
            self.list_backups("");
        }
    }

    /// Closes the list of backups, if that is what is open.
    pub fn close_backups(&mut self) {
        self.prompt.take_if(|(prompt, _)| prompt.was_asked_for());
    }

    /// Says whether every save is written. If not, the player is asked, and may answer with [`Turn::Quit`].
    pub fn may_quit(&mut self) -> bool {
        if self.flush().is_ok() {
            return true;
        }
        let reason = self.failure().unwrap_or_default();
        let text = format!("If you quit now, the game will start without your latest progress.\n\nReason: {reason}");
        let choices = [("Stay, while it is tried again every second", Action::Close), ("Quit anyway", Action::Quit)];
        self.ask("Your save is not written", text, choices.map(|(label, action)| (label.into(), action)).into());
        false
    }

    /// Takes in a save from elsewhere that is this game's. It becomes the main save if there is none.
    pub fn carry_over(&mut self, save: Stored) -> Result<()> {
        match self.queue.claim(Slot::Main)? {
            None => self.queue.push(Slot::Main, Some(save)),
            Some(main) if main.bytes != save.bytes => self.offer(save),
            Some(_) => {}
        }
        self.advance(true);
        Ok(())
    }

    /// Takes in a save from elsewhere that may be this game's, as a backup, and shows the player the list.
    pub fn offer(&mut self, save: Stored) {
        self.back_up(save);
        self.list_backups("An earlier save that may be this game's has been found, and added to the backups.\n\n");
    }

    pub(super) fn ask(&mut self, heading: &str, text: String, choices: Vec<(String, Action)>) {
        let (labels, actions) = choices.into_iter().unzip();
        self.prompt = Some((Prompt::interrupting(heading, text, labels), actions));
    }

    fn show_menu(&mut self, heading: &str, text: String, choices: Vec<(String, Action)>) {
        let (labels, actions) = choices.into_iter().unzip();
        self.prompt = Some((Prompt::asked_for(heading, text, labels), actions));
    }

    /// Asks whether this play's save, which is in a backup, should be the main one.
    pub(super) fn ask_which(&mut self, backup: Slot, cause: Cause) {
        let why = match cause {
            Cause::OtherWindow => "The game has also been saved in another window or tab since this play began.",
            Cause::OtherPlay => "The game has just saved, in a play that does not follow from your stored save.",
            Cause::Rewind => "The game has just saved, after you rewound to before your stored save.",
        };
        let [stored, ours] = [Slot::Main, backup].map(|slot| self.queue.peek(slot).ok().flatten());
        let text = format!(
            "{why} Whichever you do not choose is kept as a backup.\n\nStored: {}\n\nThis play: {}",
            self.describe(stored.as_ref(), ours.as_ref()),
            self.describe(ours.as_ref(), stored.as_ref()),
        );
        let mut choices = vec![
            ("Keep the stored save, and play on".into(), Action::Close),
            ("Keep the stored save, and restart with it".into(), Action::Restart),
            ("Use this play's save".into(), Action::Restore(backup)),
        ];
        if cause == Cause::Rewind {
            let label = "Use this play's save, and let rewinding undo saves until I quit";
            choices.push((label.into(), Action::RestoreAndTrustRewinds(backup)));
        }
        self.ask("Which save?", text, choices);
    }

    fn list_backups(&mut self, preface: &str) {
        let (main, backups) = (self.read_main(), self.queue.backups());
        let latest = backups.first().map(|(_, backup)| backup);
        let heading =
            if backups.is_empty() { "There are no backups." } else { "Choose a backup to see what it holds." };
        let text = format!("{preface}Your save: {}\n\n{heading}", self.describe(main.as_ref(), latest));
        let rows = backups.iter().map(|(slot, backup)| {
            let owner = if *slot == self.target { "(this play) " } else { "" };
            (format!("{owner}{}", self.describe_briefly(backup, main.as_ref())), Action::ShowBackup(*slot))
        });
        let choices = [("Close".into(), Action::Close)].into_iter().chain(rows).collect();
        self.show_menu("Saves", text, choices);
    }

    fn show_backup(&mut self, slot: Slot) -> Result<()> {
        // Claiming this play's own backup would let it save over what another window has since put there.
        let backup = if slot == self.target { self.queue.peek(slot) } else { self.queue.claim(slot) }?;
        let main = self.read_main();
        let text = format!(
            "This backup: {}\n\nYour save: {}\n\nA save that is replaced becomes a backup.",
            self.describe(backup.as_ref(), main.as_ref()),
            self.describe(main.as_ref(), backup.as_ref()),
        );
        let restore = if slot == self.target { "Make it your save" } else { "Make it your save, and restart" };
        let choices = vec![
            ("Back".into(), Action::ListBackups),
            (restore.into(), Action::Restore(slot)),
            ("Delete it for good".into(), Action::Delete(slot)),
        ];
        self.show_menu("Backup", text, choices);
        Ok(())
    }

    pub(super) fn act(&mut self, action: Action) -> Result<Turn> {
        match action {
            Action::Close => {}
            Action::Restart => return Ok(Turn::Restart),
            Action::Quit => return Ok(Turn::Quit),
            Action::Restore(slot) => return self.restore(slot),
            Action::RestoreAndTrustRewinds(slot) => {
                self.trusts_rewinds = true;
                return self.restore(slot);
            }
            Action::StartWith(save, other) => {
                if let Some(other) = other.filter(|other| Some(&other.bytes[..]) != self.main()) {
                    self.back_up(other);
                }
                self.replace_main(save)?;
                return Ok(Turn::Restart);
            }
            Action::ListBackups => self.list_backups(""),
            Action::ShowBackup(slot) => self.show_backup(slot)?,
            Action::Delete(slot) => {
                self.queue.push(slot, None);
                self.list_backups("");
            }
        }
        Ok(Turn::Wait)
    }

    pub(super) fn tell_error(&mut self, error: &anyhow::Error) -> Turn {
        self.show_menu("Nothing was changed", format!("{error:#}"), vec![("Back".into(), Action::ListBackups)]);
        Turn::Wait
    }

    /// The play goes on if the backup is its own.
    fn restore(&mut self, slot: Slot) -> Result<Turn> {
        let expected = self.queue.expected(slot).map(<[u8]>::to_vec);
        let backup = self.queue.peek(slot)?.filter(|backup| Some(&backup.bytes) == expected.as_ref());
        self.replace_main(backup.context("Another window has just changed that backup.")?)?;
        self.queue.push(slot, None);
        let is_this_play = std::mem::replace(&mut self.target, Slot::Main) == slot;
        Ok(if is_this_play { Turn::Wait } else { Turn::Restart })
    }
}
