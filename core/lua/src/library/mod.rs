//! The standard library.
//!
//! Each function is a native. One that must call Lua in a loop, as `table.sort` does with a comparator, checks its
//! arguments and [delegates](Vm::delegate) to Lua code in its library's `.lua` file, which can block and be saved like
//! any other. That code receives the `internal` table as its argument, finds there the natives of the libraries named
//! [`INTERNAL`], and adds its own functions to it.

mod base;
mod control;
mod coroutine;
mod debug;
mod math;
mod modules;
mod string;
mod table;
mod utf8;

pub(crate) use control::{CLOSE_THREAD, IPAIRS_NEXT, NEXT, PCALL, XPCALL};
pub(crate) use coroutine::{RESUME, RESUMED, WRAPPED, YIELD};
pub(crate) use math::HUGE_ANGLE;

use crate::machine::{Native, Root};
use crate::value::Tag;
use crate::{Result, Table, Value, Vm};

/// The name of a library whose functions are globals.
pub(crate) const GLOBAL: &str = "_G";
/// The name of a library whose functions Lua code cannot look up.
pub(crate) const INTERNAL: &str = "internal";

pub(crate) struct Library {
    /// The global table that holds the functions, or [`GLOBAL`], or [`INTERNAL`]. Libraries may share a name.
    pub name: &'static str,
    pub functions: &'static [(&'static str, Native)],
    /// Adds whatever else belongs in that table.
    pub setup: Option<fn(&mut Vm, Table) -> Result<()>>,
    /// Whether it has a part in Lua, which runs once every library's natives are in place.
    pub has_lua: bool,
}

impl Library {
    const EMPTY: Library = Library { name: INTERNAL, functions: &[], setup: None, has_lua: false };

    /// The name that messages give to one of the functions.
    pub fn qualify(&self, function: &str) -> String {
        if self.name == GLOBAL { function.to_owned() } else { format!("{}.{function}", self.name) }
    }
}

/// The parts of the library that are written in Lua, by their libraries' names. A cart carries its own copy of them,
/// so these may change.
pub const STANDARD_LUA: [(&str, &str); 3] =
    [(GLOBAL, include_str!("modules.lua")), ("math", include_str!("math.lua")), ("table", include_str!("table.lua"))];

/// A native's number is its position among all of these libraries' functions. States hold those numbers, so this list
/// is closed: a new function is a host's.
pub(crate) const LIBRARIES: &[Library] = &[
    control::LIBRARY,
    control::HIDDEN,
    base::LIBRARY,
    modules::LIBRARY,
    modules::HIDDEN,
    coroutine::LIBRARY,
    coroutine::HIDDEN,
    debug::LIBRARY,
    math::LIBRARY,
    table::LIBRARY,
    table::HIDDEN,
    string::LIBRARY,
    string::HIDDEN,
    string::METAMETHODS,
    utf8::LIBRARY,
    utf8::HIDDEN,
];

/// How many natives the libraries have. A host's functions are numbered from here.
pub(crate) const NATIVE_COUNT: usize = {
    let (mut count, mut index) = (0, 0);
    while index < LIBRARIES.len() {
        count += LIBRARIES[index].functions.len();
        index += 1;
    }
    count
};

/// The native with this name in a library with this name. Use it in a constant, where a wrong name stops the build.
pub(crate) const fn native(library: &str, name: &str) -> Value {
    let (mut number, mut index) = (0, 0);
    loop {
        let Library { name: candidate, functions, .. } = LIBRARIES[index];
        let mut position = 0;
        while position < functions.len() {
            if candidate.eq_ignore_ascii_case(library) && functions[position].0.eq_ignore_ascii_case(name) {
                return Value::tagged(Tag::Native, number + position);
            }
            position += 1;
        }
        number += functions.len();
        index += 1;
    }
}

/// Why a global that stock Lua has is missing.
pub(crate) fn explain_missing(global: &str) -> Option<&'static str> {
    match global {
        "io" => Some("the console has no `io`; keep data with `save.write` and `save.read`"),
        "dofile" | "loadfile" => Some("the console has no files; load a cart's modules with `require`"),
        "love" => Some("the console has no `love`; write `update` and `draw`, and end with `os.loop(update, draw)`"),
        _ => None,
    }
}

/// Makes the global table and fills in the natives.
pub(crate) fn open(vm: &mut Vm) -> Result<()> {
    let (globals, internal, loaded) = (vm.new_table(0, 0)?, vm.new_table(0, 0)?, vm.new_table(0, 0)?);
    vm.set_own_root(Root::Globals, globals.into());
    vm.set_own_root(Root::Internal, internal.into());
    vm.set_field(internal, "loaded", loaded)?;
    vm.set_field(loaded, GLOBAL, globals)?;
    vm.set_field(globals, GLOBAL, globals)?;

    let mut numbers = 0..;
    for library in LIBRARIES {
        let table = match vm.field(loaded, library.name)?.as_table() {
            Some(table) => table,
            None if library.name == INTERNAL => internal,
            None => {
                let table = vm.new_table(0, library.functions.len())?;
                vm.add_library(library.name, table)?;
                table
            }
        };
        for ((name, _), number) in library.functions.iter().zip(&mut numbers) {
            vm.set_field(table, name, Value::tagged(Tag::Native, number))?;
        }
        library.setup.map_or(Ok(()), |setup| setup(vm, table))?;
    }
    Ok(())
}

impl Vm {
    /// Makes a table both a global and a module that `require` finds.
    pub fn add_library(&mut self, name: &str, library: Table) -> Result<()> {
        let loaded = self.field(Table(self.own_root(Root::Internal).address()), "loaded")?;
        self.set_field(Table(loaded.address()), name, library)?;
        self.set_field(self.globals(), name, library)
    }
}
