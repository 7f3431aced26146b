//! What the debugger adds to the window's picture.

use super::timeline;
use crate::hud::{GOLD, Page, WHITE};
use crate::{Panel, Player};

/// Draws what lies under the lines of status, and gives the rows at the foot of the screen that it takes.
pub fn draw(page: &mut Page, player: &Player) -> usize {
    let debugging = &player.debugging;
    if !player.can_debug() || !matches!(player.panel, Panel::None | Panel::Variables) {
        return 0;
    } else if player.panel == Panel::Variables {
        debugging.tree.draw(page);
    } else if let Some((pixel, report)) = &debugging.pixel {
        timeline::mark_pixel(page, *pixel);
        let first_row = if Page::row_at(pixel[1]) < 3 { 4 } else { 0 };
        for (row, (line, color)) in (first_row..).zip(report.iter().zip([GOLD, WHITE])) {
            page.label(row, color, line);
        }
    }
    timeline::draw(page, player);
    1
}

/// A line for the maker about where the debugger is, if that is not simply the player's place. It may be empty.
pub fn status(player: &Player) -> Option<String> {
    let debugging = &player.debugging;
    let progress = debugging.debugger.as_ref().and_then(|debugger| debugger.progress());
    if player.is_debugger_following() {
        Some(String::new())
    } else if let Some(progress) = progress.filter(|_| debugging.dragged_to.is_none()) {
        Some(format!("Searching: {} of {} frames. Esc gives up", progress.done, progress.total))
    } else {
        let frame = debugging.shown.as_ref().filter(|_| player.frame_in_past().is_some())?.moment.frame;
        Some(format!("Frame {frame} of {}: P plays from here", player.session.place()))
    }
}

/// A report with the variables before its traceback, which the screen may have no room for.
pub fn with_variables(report: &str, player: &Player) -> String {
    let variables = if player.build_error().is_none() { player.session.console().variables_at_error() } else { "" };
    let (message, traceback) = report.split_at(report.rfind("\nstack traceback:").unwrap_or(report.len()));
    format!("{message}{variables}{traceback}")
}
