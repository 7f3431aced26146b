//! A debugger in which time runs both ways.
//!
//! A play is its input, so any [`Moment`] of it can be reached again: load the nearest checkpoint, play up to the
//! moment's frame, and count that frame's instructions. Every command is a search for a moment, which plays frames
//! under a trap and notes where they match. Going backwards searches ever longer stretches of the past, each of them
//! forwards, and takes the last match.
//!
//! The [`Debugger`] has a console of its own, and only reads the play. It has no clock, file or thread either: a front
//! end starts a [`Command`] and calls [`Debugger::work`] until that gives a [`Stop`].
//!
//! ```
//! use everett_debugger::{Breakpoint, Command, Debugger, Direction};
//! use everett_session::{Playback, Replay};
//!
//! let cart = everett_library::cart("Count", "for count = 1, 100 do\n os.write()\n end");
//! let playback = Playback::new(&cart, Replay::default())?;
//! let mut debugger = Debugger::new(cart.into(), playback, 60);
//! debugger.run(Command::Continue(Direction::Forward));
//!
//! let seventh = Breakpoint { condition: Some("count % 7 == 0".into()), ..Breakpoint::at(2) };
//! debugger.set_breakpoints("main.lua", vec![seventh]);
//! let stop = debugger.run(Command::Continue(Direction::Backward));
//! assert_eq!(debugger.evaluate(stop.innermost_call(), "count").unwrap().value, "56");
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | `moment`, `command` | plain types: a point in time, what to look for, and what was found |
//! | `breakpoints` | lines with conditions, hit counts and messages to log |
//! | `watch`, `goal` | data breakpoints; the ends of steps, and the calls that drew |
//! | `scan` | one frame under all of those |
//! | `travel` | searching and seeking, a frame at a time |
//! | `debugger`, `values` | what front ends call: moving, and looking |
//! | `difference` | the first draw or sound in which two builds differ |

#![forbid(unsafe_code)]

mod breakpoints;
mod command;
mod debugger;
mod difference;
mod goal;
mod moment;
mod scan;
mod travel;
mod values;
mod watch;

pub use breakpoints::{Breakpoint, BreakpointId, Placed};
pub use command::{CallId, Command, Direction, Output, Reason, Stop, Stride};
pub use debugger::Debugger;
pub use difference::{Difference, DifferenceKind};
pub use everett_console::debug::ProcessId;
pub use everett_lua::Place;
pub use moment::Moment;
pub use values::{Node, Process, StackFrame, Variable};
pub use watch::Watch;
