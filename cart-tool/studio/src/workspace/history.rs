//! Undo and redo for a whole game.
//!
//! There is one list of steps, since a step may change several files. Undo still acts on the asset that is shown: it
//! takes that asset's last step out of the middle of the list, which is safe while no later step touches its files.

use std::sync::Arc;

use super::Asset;
use crate::documents::Document;

/// The steps that are kept.
const MAX_STEPS: usize = 2000;

/// A file at one moment.
#[derive(Debug)]
pub struct Version {
    /// What it holds.
    pub document: Document,
    /// The bytes that it was read from, so that undoing every edit gives those very bytes back.
    pub(super) source: Option<Arc<[u8]>>,
}

/// None for a file that does not exist.
pub type Contents = Option<Arc<Version>>;

pub struct Change {
    pub path: String,
    pub before: Contents,
    pub after: Contents,
}

pub struct Step {
    pub label: String,
    pub subject: Asset,
    pub changes: Vec<Change>,
    /// Whether it adds, renames or deletes an asset, and so can be undone from any editor.
    pub is_global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// Whether the last step is a drag or a run of typing that may go on.
    is_open: bool,
}

impl Step {
    fn meets(&self, other: &Step) -> bool {
        self.changes.iter().any(|change| other.changes.iter().any(|it| it.path == change.path))
    }
}

impl History {
    pub fn add(&mut self, step: Step, is_open: bool) {
        // Steps that were undone can no longer be redone on these files, nor can those that were made after them.
        let mut dropped: Vec<Step> = Vec::new();
        for index in (0..self.undone.len()).rev() {
            if dropped.iter().chain([&step]).any(|other| other.meets(&self.undone[index])) {
                dropped.push(self.undone.remove(index));
            }
        }
        let goes_on = std::mem::replace(&mut self.is_open, is_open) && is_open;
        match self
            .done
            .last_mut()
            .filter(|last| goes_on && (&last.label, &last.subject) == (&step.label, &step.subject))
        {
            Some(last) => {
                for change in step.changes {
                    match last.changes.iter_mut().find(|old| old.path == change.path) {
                        Some(old) => old.after = change.after,
                        None => last.changes.push(change),
                    }
                }
            }
            None => self.done.push(step),
        }
        self.done.drain(..self.done.len().saturating_sub(MAX_STEPS));
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    fn list(&self, direction: Direction) -> &[Step] {
        if direction == Direction::Undo { &self.done } else { &self.undone }
    }

    /// The asset's last step, or else the last of those that stand in its way.
    fn position(&self, direction: Direction, shown: &Asset) -> Option<usize> {
        let steps = self.list(direction);
        let is_about = |step: &Step| {
            step.is_global
                || step.subject == *shown
                || step
                    .changes
                    .iter()
                    .any(|it| it.path == shown.path() && !matches!(shown, Asset::Effect(_) | Asset::Project))
        };
        let mut index = steps.iter().rposition(is_about)?;
        while let Some(later) = steps[index + 1..].iter().rposition(|later| later.meets(&steps[index])) {
            index += 1 + later;
        }
        Some(index)
    }

    pub fn next(&self, direction: Direction, shown: &Asset) -> Option<&Step> {
        self.position(direction, shown).map(|index| &self.list(direction)[index])
    }

    /// Moves a step to the other list. The caller carries it out.
    pub fn take(&mut self, direction: Direction, shown: &Asset) -> Option<&Step> {
        let index = self.position(direction, shown)?;
        self.is_open = false;
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        to.push(from.remove(index));
        to.last()
    }
}
