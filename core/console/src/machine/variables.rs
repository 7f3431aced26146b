//! The variables that go with an error's traceback.

use std::fmt::Write;

use everett_lua::debug::{Position, Symbols};
use everett_lua::{Thread, Value, Vm};

use crate::shared::rom::Rom;

const SHOWN_CALLS: usize = 3;
/// Of each call. Those declared last are the nearest to its line.
const SHOWN_VARIABLES: usize = 16;
const VALUE_DEPTH: usize = 2;
const VALUE_BYTES: usize = 48;

/// Lines, each after a line break, for the innermost calls of a process. Functions and modules are left out, and so are
/// the upvalues of all but the innermost call, and what an inner call has shown.
pub(super) fn list(vm: &Vm, rom: &Rom, process: Thread) -> String {
    let calls = Vec::from_iter(vm.calls(process, Position::At).take(SHOWN_CALLS));
    let files = Vec::from_iter(calls.iter().filter_map(|call| Some(vm.definition(call.function(vm))?.file)));
    let sources =
        rom.sources.iter().filter(|(path, _)| files.iter().any(|file| path.ends_with(file.trim_start_matches('.'))));
    let symbols = Symbols::new(vm, sources.map(|(path, source)| (path.as_str(), source.as_slice())));
    let (mut text, mut shown) = (String::new(), Vec::new());
    for (level, call) in calls.iter().enumerate() {
        let mut bindings = symbols.bindings(vm, call);
        bindings.retain(|it| {
            !is_code(vm, it.value) && (level == 0 || !it.is_upvalue) && !shown.contains(&(it.name.clone(), it.value))
        });
        shown.extend(bindings.iter().map(|it| (it.name.clone(), it.value)));
        if !bindings.is_empty() {
            let place = symbols.place(vm, call);
            write!(text, "\nvariables at {}:{}:", place.file, place.line).expect("a string takes any write");
        }
        for binding in bindings.iter().rev().take(SHOWN_VARIABLES) {
            let value = vm.describe(binding.value, VALUE_DEPTH, VALUE_BYTES);
            write!(text, "\n\t{} = {value}", binding.name).expect("a string takes any write");
        }
    }
    text
}

/// Whether a value is a function, or a table that starts with functions and so is taken for a module.
fn is_code(vm: &Vm, value: Value) -> bool {
    const FUNCTIONS: usize = 2;
    let functions = |table| vm.pairs(table).take(FUNCTIONS).filter(|pair| pair.1.is_function()).count();
    value.is_function() || value.as_table().is_some_and(|table| functions(table) == FUNCTIONS)
}
