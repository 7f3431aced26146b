//! The Everett fantasy console as one deterministic value.
//!
//! A front end makes a [`Console`] from a cart and calls [`Console::tick`] sixty times a second: input in, sprites and
//! samples out. Nothing here reads a clock, a file or a thread.
//!
//! ```
//! use everett_cart::Cart;
//! use everett_console::{Console, Input, Status};
//! use everett_video::{Picture, SoftwareRenderer};
//!
//! let cart = Cart::new("Red", "gfx.rect(0, 0, 8, 8, 0xFF0000); os.write(); return 42");
//! let mut console = Console::new(&cart)?;
//! assert!(console.tick(Input::default()));
//!
//! let mut picture = Picture::new();
//! SoftwareRenderer::new().render(&console.frame(), &mut picture);
//! assert_eq!(picture.pixel(4, 4), 0xFF0000);
//!
//! let mut state = vec![0; console.state_size()];
//! console.save_state(&mut state)?;
//! console.tick(Input::default());
//! assert_eq!(console.status(), &Status::Ended(Some("42".into())));
//! console.load_state(&state)?;
//! assert_eq!(console.status(), &Status::Running);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | `console` | what front ends call |
//! | `machine` | one tick: the VM and the hardware together |
//! | `hardware`, `memory`, `rom` | everything outside the VM |
//! | `multiverse` | worlds, their processes and their keys |
//! | `api` | the functions that Lua calls |
//! | `enumerator`, [`levels`] | the `enum` and `series` libraries, level codes, and what tools ask of a series |
//! | [`invader`] | the cells of each invader |
//! | `display` | from draws to the frame that is shown |
//! | `speaker` | the mixer, and the sound of each frame and tick |
//! | [`inspect`] | processes, keys and profiles, for tools |
//! | `state` | save states and the journal |

#![forbid(unsafe_code)]

mod api;
mod console;
mod display;
mod enumerator;
mod hardware;
mod input;
pub mod inspect;
pub mod invader;
pub mod levels;
pub mod limits;
mod machine;
pub mod memory;
mod multiverse;
mod named;
mod report;
mod rom;
mod speaker;
mod state;
mod statistics;

pub use console::Console;
pub use display::MessageScreen;
pub use input::{BUTTONS, Input, MOUSE_BUTTONS, Mouse, PADS, Rumble};
pub use report::Status;
pub use rom::{Script, Tuning};
pub use state::{Event, Journal, SavedState, StateError};
pub use statistics::Statistics;

/// Ticks a second, and frames a second when none is late.
pub const FRAME_RATE: u64 = 60;
