//! The Everett fantasy console as one deterministic value.
//!
//! A front end makes a [`Console`] from a cart and calls [`Console::tick`] sixty times a second: input in, sprites and
//! samples out. Nothing here reads a clock, a file or a thread.
//!
//! ```
//! use everett_console::{Console, Input, Status};
//! use everett_video::{Picture, SoftwareRenderer};
//!
//! let cart = everett_library::cart("Red", "gfx.rect(0, 0, 8, 8, 0xFF0000); os.write(); return 42");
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
//! Each layer uses only those above it in this table, and a test keeps it so.
//!
//! | module | job |
//! | --- | --- |
//! | `shared` | plain types: input, the ROM, the memory map, limits, level codes |
//! | `devices` | the display, the speaker, worlds and their processes, the journal |
//! | `api` | the natives, which act on the devices |
//! | `host` | from the VM's calls to the natives that a cart binds, and the [`Hook`] for tools |
//! | `machine` | booting, and one tick of the VM and the devices together |
//! | `state` | saving and loading a machine |
//! | [`inspect`] | a machine's processes, keys and profile |
//! | `console` | what front ends call |
//! | `tool` | what `everett-levels` calls |
//! | [`debug`] | what `everett-debugger` calls |

#![forbid(unsafe_code)]

mod api;
mod console;
pub mod debug;
mod devices;
mod host;
pub mod inspect;
mod machine;
mod shared;
mod state;
mod tool;

pub use api::DECLARATIONS;
pub use api::big::big_integer;
pub use api::save::fields::{UnreadableSave, save_fields};
pub use console::Console;
pub use devices::display::screens::MessageScreen;
pub use devices::journal::{Event, Journal};
pub use host::{Call, Hook};
pub use shared::input::{AXES, AXIS_MAX, BUTTONS, Input, MOUSE_BUTTONS, Mouse, PADS, RIGHT_STICK, Rumble, Sticks};
pub use shared::keyboard::{FRAME_TEXT_BYTES, KEYS, Key, Keys, Text};
pub use shared::level_code::{Code, CodeError};
pub use shared::limits::FRAME_RATE;
pub use shared::rom::{Script, Tuning};
pub use shared::statistics::Statistics;
pub use shared::status::Status;
pub use shared::{invader, limits, memory};
pub use state::envelope::SavedState;
pub use state::error::StateError;
pub use tool::ToolConsole;

/// The names of this release's natives, for a linker.
pub fn natives() -> impl Iterator<Item = &'static str> {
    api::NATIVES.iter().map(|&(name, _)| name)
}

/// The keys and fields that those natives look for. A few come twice.
pub fn names() -> impl Iterator<Item = &'static str> {
    shared::names::Names::all()
}
