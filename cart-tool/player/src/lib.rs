//! Everett in a window, with sound and gamepads. `docs/player.md` describes it for makers.
//!
//! It knows nothing of source folders or importers: whoever starts it hands it carts, and any [`Tools`] for a maker.
//!
//! | module | job |
//! | --- | --- |
//! | `player` | a session joined to its files, with panels, messages and commands, and no window |
//! | `keys` | what each key does, the page on which a player chooses them, and the legend |
//! | `saves` | finding the game's saves, and finishing them on the way out |
//! | `tools` | what a maker's program adds: new builds, screenshots, GIFs and tests |
//! | `debugging` | the timeline, clicks on pixels, the tree of variables, and an editor's hold on the game |
//! | `hud`, `inspector` | what is drawn over the game |
//! | `menu`, `settings` | the pause menu, and what it remembers |
//! | `exported` | the program of a game that was exported for Linux or Windows |
//! | `window` | the only part that meets a display, a speaker or a controller |

mod command;
mod debugging;
mod exported;
mod hud;
mod inspector;
mod keys;
mod menu;
mod player;
mod saves;
mod settings;
mod tools;
mod window;

pub use command::Command;
pub use debugging::Editor;
pub use exported::play_exported_game;
pub use hud::Hud;
pub use player::{Log, Panel, Player, Setup};
pub use settings::Settings;
pub use tools::{Build, Capture, GIF_FRAMES, Tools};
pub use window::{Desktop, Gamepads, Graphics, Speaker};
