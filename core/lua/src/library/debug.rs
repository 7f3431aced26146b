//! `debug`: tracebacks, and where a function or a call is in the source.

use super::Library;
use crate::heap::CallFrame;
use crate::machine::short_source;
use crate::{Result, Step, Table, Thread, Value, Vm, prices};

pub(super) const LIBRARY: Library =
    Library { name: "debug", functions: &[("getinfo", getinfo), ("traceback", traceback)], ..Library::EMPTY };

/// The thread that an optional first argument names, and the position of the next argument.
fn optional_thread(vm: &Vm) -> (Thread, usize) {
    vm.slot(1).as_thread().map_or((vm.thread, 1), |thread| (thread, 2))
}

fn traceback(vm: &mut Vm) -> Result<Step> {
    let (thread, position) = optional_thread(vm);
    let message = vm.slot(position);
    if !message.is_nil() && !message.is_string() && !message.is_number() {
        return Ok(Step::One(message));
    }
    let level = vm.integer_argument_or(position + 1, (thread == vm.thread).into())?;
    let frame @ CallFrame { depth, .. } = vm.frame_of(thread);
    let calls = vm.traceback(vm.visible_frames(frame).skip(usize::try_from(level).unwrap_or(usize::MAX)));
    vm.charge(prices::TRACEBACK + prices::FRAME * depth + prices::TRACEBACK_BYTE * calls.len());
    let text = vm.build_string(|vm, text| {
        if !message.is_nil() {
            vm.write_plain(message, text)?;
            text.push(b'\n');
        }
        text.extend_from_slice(calls.as_bytes());
        Ok(())
    });
    text.map(Step::One)
}

/// Fills in the fields of the options `S`, `l`, `n`, `f` and `t`. The others are accepted, and add nothing.
fn getinfo(vm: &mut Vm) -> Result<Step> {
    let (thread, position) = optional_thread(vm);
    let mut options = b"Slnft".to_vec();
    if !vm.slot(position + 1).is_nil() {
        options = vm.string_argument(position + 1).map(|options| vm.bytes(options).to_vec())?;
        vm.charge(prices::VALUE * options.len());
    }
    if options.iter().any(|option| !b"SlnftruL".contains(option)) {
        return Err(vm.argument_error(position + 1, "invalid option"));
    }
    let (function, frame) = if vm.slot(position).is_function() {
        (vm.slot(position), None)
    } else {
        let level = usize::try_from(vm.integer_argument(position)?).unwrap_or(usize::MAX);
        vm.charge(prices::FRAME * level.min(vm.frame_of(thread).depth));
        let Some(frame) = vm.visible_frames(vm.frame_of(thread)).nth(level) else { return Ok(Step::One(Value::NIL)) };
        (frame.function(vm.heap.memory()), Some(frame))
    };

    let info = vm.new_table(0, 0)?;
    if options.contains(&b'S') {
        describe_source(vm, info, function)?;
    }
    if options.contains(&b'l') {
        let line = frame.and_then(|frame| vm.place(&frame)).map_or(-1, |place| place.line as i32);
        vm.set_field(info, "currentline", line)?;
    }
    if options.contains(&b'n') {
        describe_name(vm, info, frame)?;
    }
    if options.contains(&b't') {
        vm.set_field(info, "istailcall", frame.is_some_and(|frame| frame.link(vm.heap.memory()).is_tail_call()))?;
    }
    if options.contains(&b'f') {
        vm.set_field(info, "func", function)?;
    }
    Ok(Step::One(info.into()))
}

fn set_text(vm: &mut Vm, info: Table, field: &str, text: &str) -> Result<()> {
    vm.string(text).and_then(|text| vm.set_field(info, field, text))
}

fn describe_source(vm: &mut Vm, info: Table, function: Value) -> Result<()> {
    let (source, (first, last), what) = match vm.visible_prototype(function) {
        Some(prototype) => {
            let (first, last) = prototype.extent(vm.heap.memory());
            let what = if first == 0 { "main" } else { "Lua" };
            (prototype.chunk_name(vm.heap.memory()), (first as i32, if first == 0 { -1 } else { last as i32 }), what)
        }
        None => (vm.string("=[C]")?, (-1, -1), "C"),
    };
    vm.set_field(info, "source", source)?;
    set_text(vm, info, "short_src", &short_source(vm.bytes(source)))?;
    vm.set_field(info, "linedefined", first)?;
    vm.set_field(info, "lastlinedefined", last)?;
    set_text(vm, info, "what", what)
}

fn describe_name(vm: &mut Vm, info: Table, frame: Option<CallFrame>) -> Result<()> {
    let site = frame.and_then(|frame| vm.call_site_name(&frame));
    set_text(vm, info, "namewhat", site.as_ref().map_or("", |site| site.what))?;
    site.map_or(Ok(()), |site| set_text(vm, info, "name", &site.name))
}
