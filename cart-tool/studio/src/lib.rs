//! The studio: editors for a game's ordinary files, beside the running game. `docs/studio.md` describes it for makers.
//!
//! | module | job |
//! | --- | --- |
//! | [`documents`] | each kind of file and what can be done to it, with no widgets |
//! | [`workspace`] | a game's files as they are edited: undo, saving, changes from outside, adding and renaming |
//! | `game`, `listener`, `replays` | the running game, sounds that are being tried, and tests |
//! | `background`, `job` | work that must not hold up the editors |
//! | [`host`] | what differs between a desktop and a browser |
//! | `ui` | the widgets |

mod background;
pub mod documents;
mod game;
pub mod host;
mod job;
mod listener;
mod paths;
pub mod replays;
mod templates;
mod ui;
pub mod workspace;

pub use job::Job;
pub use ui::Studio;
