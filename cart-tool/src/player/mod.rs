//! The player in a window, which reloads a game as it is edited. `docs/player.md` describes it for makers.
//!
//! | module | job |
//! | --- | --- |
//! | `timeline`, `checkpoints` | one play's input, and the console at any place in it |
//! | `deck` | what each command and each new build does to the play |
//! | `watcher`, `saves`, `keepsakes` | the files that are read and written |
//! | `hud`, `inspector` | what is drawn over the game |
//! | `window` | the only part that meets a display, a clock, a speaker or a controller |

mod checkpoints;
mod deck;
mod hud;
mod inspector;
mod keepsakes;
mod saves;
#[cfg(test)]
mod tests;
mod timeline;
mod watcher;
mod window;

use std::path::Path;

use anyhow::{Context, Result};
use directories::ProjectDirs;

use self::deck::Deck;
pub use self::deck::{Panel, Start};
pub use self::keepsakes::{capture, demo};
use self::watcher::Watcher;
pub use self::window::Desktop;
use crate::project;
use crate::renderer::RendererKind;

/// Plays a game until its window is closed. With no `renderer`, that is GL if there is any.
pub fn play(desktop: Desktop, game: &Path, start: Start, panel: Panel, renderer: Option<RendererKind>) -> Result<()> {
    let folders = ProjectDirs::from("", "", "Everett").context("there is no home folder to keep saves in")?;
    // Refusing here keeps a mistaken `run` in a home folder from watching all of it.
    project::check_is_game(game)?;
    let (watcher, cart) = Watcher::start(game)?;
    let mut deck = Deck::new(game, folders.data_dir(), cart, start)?;
    deck.panel = panel;
    desktop.run(deck, watcher, renderer)
}
