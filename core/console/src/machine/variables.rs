//! The variables that go with an error's traceback.

use std::fmt::Write;

use everett_lua::debug::{Position, Symbols};
use everett_lua::{Thread, Vm};

use crate::shared::rom::Rom;

const SHOWN_CALLS: usize = 3;
/// Of each call. Those declared last are the nearest to its line.
const SHOWN_VARIABLES: usize = 16;
const VALUE_DEPTH: usize = 2;
const VALUE_BYTES: usize = 100;

/// Lines, each after a line break, for the innermost calls of a process. Functions are left out, and so are the
/// upvalues of all but the innermost call.
pub(super) fn list(vm: &Vm, rom: &Rom, process: Thread) -> String {
    let calls = Vec::from_iter(vm.calls(process, Position::At).take(SHOWN_CALLS));
    let files = Vec::from_iter(calls.iter().filter_map(|call| Some(vm.definition(call.function(vm))?.file)));
    let sources =
        rom.sources.iter().filter(|(path, _)| files.iter().any(|file| path.ends_with(file.trim_start_matches('.'))));
    let symbols = Symbols::new(vm, sources.map(|(path, source)| (path.as_str(), source.as_slice())));
    let mut text = String::new();
    for (level, call) in calls.iter().enumerate() {
        let mut bindings = symbols.bindings(vm, call);
        bindings.retain(|binding| !binding.value.is_function() && (level == 0 || !binding.is_upvalue));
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
