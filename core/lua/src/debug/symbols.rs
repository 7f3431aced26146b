//! The side table of a ROM's lines and variables.
//!
//! The compiler's output is fixed, so compiling a file again gives the very code that is in the ROM, and with it the
//! notes that the linker drops.

use std::collections::BTreeMap;
use std::ops::Range;

use super::mark;
use crate::Vm;
use crate::bytecode::{Constant, Function, Home, Op};
use crate::compile::{compile, strip_preamble};
use crate::heap::{Address, Code, Kind, Memory, Prototype};
use crate::numeral::Number;

/// An index into [`Symbols::variables`].
pub(super) type VariableId = usize;

/// The lines and variables of some files of a ROM.
#[derive(Default)]
pub struct Symbols {
    pub(super) paths: Vec<String>,
    /// By their first instruction.
    pub(super) functions: BTreeMap<Address, FunctionSymbols>,
    pub(super) variables: Vec<VariableSymbol>,
}

pub(super) struct FunctionSymbols {
    /// An index into [`Symbols::paths`].
    pub file: usize,
    /// From its `function` to its `end`; all lines for a chunk.
    lines: Range<u32>,
    /// For each word of code: the line that a debugger stops at there or 0, and the last variable in scope.
    pub words: Vec<(u32, VariableId)>,
    pub homes: BTreeMap<VariableId, Home>,
}

pub(super) struct VariableSymbol {
    pub name: String,
    /// The one that came into scope before it. A chunk's `_ENV` has none.
    pub outer: Option<VariableId>,
    /// A compile-time constant, as source.
    pub constant: Option<String>,
    pub is_top_level: bool,
}

impl Symbols {
    /// `files` are paths and sources, as they were given to the [`Builder`](crate::Builder).
    pub fn new<'a>(vm: &Vm, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Symbols {
        let mut symbols = Symbols::default();
        for (path, source) in files {
            let (Some(&prototype), Ok(chunk)) = (vm.files.get(path), compile(strip_preamble(source))) else { continue };
            let first = symbols.variables.len();
            symbols.variables.extend(chunk.variables.iter().enumerate().map(|(index, variable)| VariableSymbol {
                name: String::from_utf8_lossy(&variable.name).into_owned(),
                outer: (index > 0).then_some(first + variable.outer as usize),
                constant: variable.constant.as_ref().map(source_of),
                is_top_level: variable.is_top_level,
            }));
            symbols.add(&vm.heap.rom, &chunk, prototype, first);
            symbols.paths.push(path.to_owned());
        }
        symbols
    }

    fn add(&mut self, rom: &[u64], function: &Function, prototype: Prototype, first_variable: VariableId) {
        let mut words = Vec::new();
        for instruction in &function.code {
            let scope = first_variable + instruction.scope as usize;
            words.push((instruction.stop_line, scope));
            if let Some(Constant::Function(inner)) = &instruction.constant {
                let linked = crate::Value(rom[prototype.entry() + words.len()]);
                self.add(rom, inner, Prototype(linked.address()), first_variable);
            }
            words.extend(instruction.op.has_constant().then_some((0, scope)));
        }
        let lines = if function.first_line == 0 { 0..u32::MAX } else { function.first_line..function.last_line + 1 };
        let homes = function.homes.iter().map(|&(variable, home)| (first_variable + variable, home)).collect();
        self.functions.insert(prototype.entry(), FunctionSymbols { file: self.paths.len(), lines, words, homes });
    }

    /// The [`mark`]s of each word of the ROM.
    pub fn marks(&self, vm: &Vm) -> Vec<u8> {
        let (memory, [objects, _]) = (vm.heap.memory(), vm.heap.objects());
        let mut marks = vec![mark::ANY; vm.heap.rom.len()];
        for address in objects.filter(|&address| memory.header(address).kind() == Kind::Prototype) {
            let (mut pc, end) = (Prototype(address).entry(), address + memory.header(address).size());
            while let code = Code(memory.word(pc))
                && pc + code.width() < end
            {
                use Op::*;
                marks[pc] |= if code.op() == Some(IterPrepare) { mark::ENTERS_LOOP } else { 0 };
                pc += code.width();
                marks[pc] |= match code.op() {
                    Some(Call | TailCall) => mark::AFTER_CALL,
                    Some(SetField | SetUpvalueField | SetIndex | SetItem | SetList) => mark::AFTER_TABLE_STORE,
                    Some(NewCell | SetCell | SetUpvalueCell | Closure) => mark::AFTER_CELL_STORE,
                    _ => 0,
                };
            }
        }
        for (&entry, function) in &self.functions {
            function.stops().for_each(|(offset, _)| marks[entry + offset] |= mark::LINE);
        }
        marks
    }

    /// The paths of the files.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// The first line from `line` on at which its function can stop, and the addresses of the instructions there.
    pub fn stops_from(&self, path: &str, line: u32) -> Option<(u32, Vec<usize>)> {
        let functions = self.functions.iter().filter(|(_, function)| self.paths[function.file] == path);
        let around = functions.filter(|(_, function)| function.lines.contains(&line));
        let stops = around.flat_map(|(entry, function)| function.stops().map(move |(at, line)| (entry + at, line)));
        let stops = Vec::from_iter(stops.filter(|stop| stop.1 >= line));
        let found = stops.iter().map(|stop| stop.1).min()?;
        Some((found, stops.iter().filter(|stop| stop.1 == found).map(|stop| stop.0).collect()))
    }

    /// A variable and all that came into scope before it, innermost first.
    pub(super) fn scope_from(&self, last: VariableId) -> impl Iterator<Item = VariableId> {
        std::iter::successors(Some(last), |&variable| self.variables[variable].outer)
    }
}

impl FunctionSymbols {
    /// The offset and the line of each stop.
    fn stops(&self) -> impl Iterator<Item = (usize, u32)> {
        self.words.iter().map(|word| word.0).enumerate().filter(|&(_, line)| line != 0)
    }
}

fn source_of(constant: &Constant) -> String {
    match constant {
        Constant::Nil | Constant::Function(_) => "nil".into(),
        Constant::Boolean(boolean) => boolean.to_string(),
        Constant::Integer(integer) => super::text::exact(Number::Integer(*integer)),
        Constant::Float(float) => super::text::exact(Number::Float(*float)),
        Constant::String(bytes) => super::text::quoted(bytes),
    }
}
