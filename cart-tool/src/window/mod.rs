//! Opens the player with a maker's tools: it reloads the game as it is edited, and writes captures into its folder.

mod captures;
#[cfg(test)]
mod tests;
mod watcher;

use std::path::Path;

use anyhow::{Result, bail};
use everett_player::{Desktop, Graphics, Log, Panel, Player, Setup, Tools};
use everett_session::Start;
use everett_storage::state_file;

use self::watcher::Watcher;
use crate::renderer::RendererKind;
use crate::{project, report, text};

const LOG: Log = Log { note: report::note, error: report::error };

/// Where a window's play starts, given a replay or a state.
pub fn start(input: Option<&Path>, state: Option<&Path>) -> Result<Option<Start>> {
    Ok(match (input, state) {
        (None, None) => None,
        (Some(replay), None) => Some(Start::Replay(text::read(replay)?)),
        (None, Some(state)) => Some(Start::State(state_file::read(state)?)),
        (Some(_), Some(_)) => bail!("a window starts from --input or from --state: add --headless to use both"),
    })
}

/// A player with a maker's tools, and no window yet.
pub fn open(game: &Path, start: Option<Start>) -> Result<Player> {
    let data_folder = everett_storage::data_folder()?;
    // Refusing here keeps a mistaken `run` in a home folder from watching all of it.
    project::check_is_game(game)?;
    let (watcher, cart) = Watcher::start(game)?;
    let tools = Some(Tools::new(move || watcher.latest(), captures::writer(game)));
    Player::new(cart, Setup { game: game.to_owned(), data_folder, start, tools, log: LOG })
}

/// Plays a game until its window is closed. With no `start` it has the player's save, and with no `renderer` GL if
/// there is any.
pub fn play(
    desktop: Desktop,
    game: &Path,
    start: Option<Start>,
    panel: Panel,
    renderer: Option<RendererKind>,
) -> Result<()> {
    let mut player = open(game, start)?;
    player.panel = panel;
    let graphics = renderer.map_or(Graphics::Best, |renderer| match renderer {
        RendererKind::Gl => Graphics::Gl,
        RendererKind::Software => Graphics::Software,
    });
    desktop.run(player, graphics)
}
