//! What every interactive front end needs, once. The window and the page are thin shells around it.
//!
//! It reads no clock or file and starts no thread: the time comes in as an argument, and storage as a trait. So it is the
//! same on every system and in WebAssembly, and a test can drive it exactly.
//!
//! | module | job |
//! | --- | --- |
//! | `session` | a game that is being played: pause, rewind, restart, reload and states |
//! | [`saves`], `prompt` | when and where a save is written, and what the player is asked about it |
//! | `timeline`, `checkpoints`, `origin`, `recording` | one play's input, and the console at any place in it |
//! | `waiting`, `sharing` | waiting for the player's press; the part of a play that a friend watches |
//! | `seeker` | a second console that goes to any frame of a play, for a debugger |
//! | [`playback`] | a console that plays a replay, with nobody at the controls |
//! | `clock`, `audio` | sixty ticks a second, and sound that keeps pace with the sound card |
//! | [`controls`] | keys, text, pointers and gamepads, and the bindings that a player chooses |
//! | `replay`, `hashes`, [`text`], [`state_file`], `history`, `link` | file formats |

#![forbid(unsafe_code)]

mod audio;
mod checkpoints;
mod clock;
pub mod controls;
mod hashes;
mod history;
mod link;
mod origin;
pub mod playback;
mod prompt;
mod recording;
mod replay;
pub mod saves;
mod seeker;
mod session;
mod sharing;
pub mod state_file;
pub mod text;
mod timeline;
mod waiting;

pub use audio::AudioQueue;
pub use clock::{Clock, TICK};
pub use hashes::{FrameHash, Hashes};
pub use history::History;
pub use link::SharedPlay;
pub use playback::Playback;
pub use prompt::Prompt;
pub use recording::Recording;
pub use replay::{RamWrite, Replay};
pub use seeker::{PlaySoFar, Seeker};
pub use session::{Event, Motion, OtherBuild, Session, Start, next_seed};
pub use timeline::Progress;
pub use waiting::withhold;
