//! The keys that act once when they are pressed.

use everett_session::controls::Hotkey;

/// What a key asks of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// One that the page has too.
    Hotkey(Hotkey),
    /// Goes to the inspector's next page, or closes it.
    Inspect,
    /// Closes the panel that is open, or else opens the pause menu.
    ClosePanel,
    /// Scrolls the inspector back.
    PageUp,
    /// Scrolls it on.
    PageDown,
    /// Shows the frame before, and forgets nothing.
    StepBack,
    /// Starts from power-on.
    Restart,
    /// Writes the picture.
    Screenshot,
    /// Writes the last seconds as an animation.
    Gif,
    /// Writes the play as a test.
    KeepTest,
}

impl Command {
    /// Whether an exported game lacks its key.
    pub(crate) fn is_for_makers(self) -> bool {
        !matches!(self, Self::Hotkey(_) | Self::ClosePanel) || self == Self::Hotkey(Hotkey::Step)
    }

    pub(crate) fn of_key(code: &str) -> Option<Self> {
        Some(match code {
            "Tab" => Self::Inspect,
            "Escape" | "F6" => Self::ClosePanel,
            "PageUp" => Self::PageUp,
            "PageDown" => Self::PageDown,
            "Comma" => Self::StepBack,
            "F5" => Self::Restart,
            "F7" => Self::KeepTest,
            "F8" => Self::Screenshot,
            "F9" => Self::Gif,
            _ => Self::Hotkey(Hotkey::of_key(code)?),
        })
    }
}
