//! Opens the player with a maker's tools: it reloads the game as it is edited, and writes captures into its folder.

mod captures;
#[cfg(test)]
mod tests;
mod watcher;

use std::path::Path;

use anyhow::Result;
use everett_player::{Desktop, Graphics, Log, Panel, Player, Setup, Tools};
use everett_session::Start;

use self::watcher::Watcher;
use crate::renderer::RendererKind;
use crate::{project, report};

const LOG: Log = Log { note: report::note, error: report::error };

/// Plays a game until its window is closed. With no `start` it has the player's save, and with no `renderer` GL if
/// there is any.
pub fn play(
    desktop: Desktop,
    game: &Path,
    start: Option<Start>,
    panel: Panel,
    renderer: Option<RendererKind>,
) -> Result<()> {
    let data_folder = everett_storage::data_folder()?;
    // Refusing here keeps a mistaken `run` in a home folder from watching all of it.
    project::check_is_game(game)?;
    let (watcher, cart) = Watcher::start(game)?;
    let tools = Some(Tools::new(move || watcher.latest(), captures::writer(game)));
    let mut player = Player::new(cart, Setup { game: game.to_owned(), data_folder, start, tools, log: LOG })?;
    player.panel = panel;
    let graphics = renderer.map_or(Graphics::Best, |renderer| match renderer {
        RendererKind::Gl => Graphics::Gl,
        RendererKind::Software => Graphics::Software,
    });
    desktop.run(player, graphics)
}
