//! What a debugger needs of the VM. None of it is in the heap, so states do not depend on it.
//!
//! | module | job |
//! | --- | --- |
//! | `trap` | stopping before any instruction, and going on as if nothing had happened |
//! | `symbols` | lines and the names of variables, found by compiling the source again |
//! | `calls` | a process's stack, and the variables of each call |
//! | `identity` | finding an object again at another time, although collections move it |
//! | `locations` | a field or a variable that can be read at any time |
//! | `evaluation` | running an expression in a copy of the VM |
//! | `text` | values as Lua source |

mod calls;
mod evaluation;
mod identity;
mod locations;
mod symbols;
mod text;
mod trap;

pub use calls::{Binding, Call, Position};
pub use evaluation::MAX_EVALUATION_STEPS;
pub use identity::Identity;
pub use locations::Location;
pub use symbols::Symbols;
pub(crate) use trap::{NoTraps, Traps};
pub use trap::{Trap, mark};
