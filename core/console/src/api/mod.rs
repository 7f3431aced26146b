//! The natives: the functions that Lua calls, and the constants that it reads.
//!
//! Each is declared once, in the Lua files of `core/console/api`, with its types and its description. `build.rs` makes
//! [`NATIVES`] from them, and `everett-library` makes the manual's tables and the editors' types.

mod animation;
mod arguments;
pub(crate) mod big;
mod camera;
pub(crate) mod canvas;
pub(crate) mod controls;
pub(crate) mod gfx;
mod keyboard;
mod keys;
mod levels;
mod library;
mod mail;
mod making;
mod map;
mod math;
mod mem;
mod near;
mod os;
mod palettes;
mod polygons;
pub(crate) mod save;
mod shapes;
mod slices;
mod snd;
mod spelling;
mod sprites;
mod style;
mod text;

use everett_lua::{Result, Step, Vm};

use crate::devices::Devices;
use crate::shared::{limits, memory};

pub(crate) type Implementation = fn(&mut Devices, &mut Vm) -> Result<Step>;

pub(crate) enum Native {
    Function {
        run: Implementation,
        /// What a bot gets in its place, which changes nothing that the game can see. With none, a bot is refused.
        read_only: Option<Implementation>,
    },
    Constant(usize),
}

/// By name, in the order of their declarations.
pub(crate) static NATIVES: &[(&str, Native)] = include!(concat!(env!("OUT_DIR"), "/natives.rs"));

/// The name and the text of each file of declarations.
pub const DECLARATIONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/declarations.rs"));

/// The table of the natives that only the library's own Lua can reach. Tracebacks leave them out.
pub(crate) const INTERNAL: &str = "internal";
