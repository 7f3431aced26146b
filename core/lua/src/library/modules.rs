//! `load` and `require`.

use super::{GLOBAL, Library};
use crate::compile::{Counts, compile_counting, strip_preamble};
use crate::heap::Prototype;
use crate::limits::MAX_LOAD_SOURCE;
use crate::machine::short_source;
use crate::{Error, Result, Step, Value, Vm, prices};

pub(super) const LIBRARY: Library =
    Library { name: GLOBAL, functions: &[("load", load), ("require", require)], setup: None, has_lua: true };

pub(super) const HIDDEN: Library = Library { functions: &[("load_file", load_file)], ..Library::EMPTY };

fn load(vm: &mut Vm) -> Result<Step> {
    if !vm.slot(1).is_string() && !vm.slot(1).is_number() {
        vm.function_argument(1)?;
        return vm.delegate("load_pieces");
    }
    let source = vm.string_argument(1)?;
    let name = if vm.slot(2).is_nil() { source } else { vm.string_argument(2)? };
    let mode = if vm.slot(3).is_nil() { vm.string("t")? } else { vm.string_argument(3)? };
    let environment = if vm.slot_count() >= 4 { vm.slot(4) } else { vm.globals().into() };

    let text = vm.bytes(source).to_vec();
    let chunk = if text.starts_with(b"\x1B") {
        Err("attempt to load a binary chunk (the console loads only text)".into())
    } else if !vm.bytes(mode).contains(&b't') {
        Err(format!("attempt to load a text chunk (mode is '{}')", vm.text(mode)).into())
    } else {
        compile_chunk(vm, &text, name)?
    };
    match chunk {
        Ok(prototype) => prototype.instantiate(&mut vm.heap, environment).map(Step::One),
        Err(message) => vm.string(message).and_then(|message| vm.give(&[Value::NIL, message])),
    }
}

/// The chunk, in the RAM, or the message that says why it is not Lua.
fn compile_chunk(vm: &mut Vm, source: &[u8], name: Value) -> Result<std::result::Result<Prototype, Vec<u8>>> {
    let place = short_source(vm.bytes(name));
    if source.len() > MAX_LOAD_SOURCE {
        return Ok(Err(format!("{place}: chunk is longer than {} MiB", MAX_LOAD_SOURCE >> 20).into()));
    }
    let mut counts = Counts::default();
    let compiled = compile_counting(source, &mut counts);
    vm.charge(prices::COMPILE + prices::TOKEN * counts.tokens + counts.skipped_bytes / prices::SKIPPED_BYTES_PER_STEP);
    vm.charge(prices::SOURCE_BYTE * (source.len() - counts.skipped_bytes));
    match compiled {
        Ok(function) => Prototype::link(&mut vm.heap, &function, name, false).map(Ok),
        Err(error) => Ok(Err(format!("{place}:{}: {}", error.line, error.message).into())),
    }
}

fn require(vm: &mut Vm) -> Result<Step> {
    vm.string_argument(1)?;
    vm.truncate(1);
    vm.delegate("require")
}

/// The function that runs the file at a path, or nothing if there is no such file.
fn load_file(vm: &mut Vm) -> Result<Step> {
    let path = vm.string_argument(1).map(|path| vm.text(path).into_owned())?;
    vm.charge(prices::FIND_FILE + path.len());
    if let Some(function) = vm.file(&path)? {
        return Ok(Step::One(function));
    }
    let Some(source) = vm.file_reader.as_ref().and_then(|read| read(&path)) else { return Ok(Step::Nothing) };
    let name = vm.string(format!("@{path}"))?;
    match compile_chunk(vm, strip_preamble(&source), name)? {
        Ok(prototype) => vm.instantiate(prototype).map(Step::One),
        Err(message) => Err(Error::value(vm.string(message)?)),
    }
}
