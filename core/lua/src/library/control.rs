//! The base functions that the VM itself knows: protected calls, errors and iteration.

use super::{GLOBAL, INTERNAL, Library, native};
use crate::heap::Cursor;
use crate::machine::{Event, FORWARD, Found, RECOVERING};
use crate::{Error, Phase, Result, Step, Value, Vm, prices};

pub(super) const LIBRARY: Library = Library {
    name: GLOBAL,
    functions: &[
        ("assert", assert),
        ("error", error),
        ("ipairs", ipairs),
        ("next", next),
        ("pairs", pairs),
        ("pcall", pcall),
        ("xpcall", xpcall),
    ],
    ..Library::EMPTY
};

pub(super) const HIDDEN: Library =
    Library { functions: &[("close_thread", close_thread), ("ipairs_next", ipairs_next)], ..Library::EMPTY };

pub(crate) const PCALL: Value = native(GLOBAL, "pcall");
pub(crate) const XPCALL: Value = native(GLOBAL, "xpcall");
pub(crate) const NEXT: Value = native(GLOBAL, "next");
pub(crate) const IPAIRS_NEXT: Value = native(INTERNAL, "ipairs_next");
pub(crate) const CLOSE_THREAD: Value = native(INTERNAL, "close_thread");

/// The phase after the call that a native made.
const RETURNED: Phase = 1;

fn assert(vm: &mut Vm) -> Result<Step> {
    if vm.any_argument(1)?.is_truthy() {
        Ok(Step::Many(vm.slot_count()))
    } else if vm.slot_count() < 2 {
        Err(Error::new("assertion failed!"))
    } else {
        raise(vm, vm.slot(2), 1)
    }
}

fn error(vm: &mut Vm) -> Result<Step> {
    let level = vm.integer_argument_or(2, 1)?;
    raise(vm, vm.slot(1), level)
}

/// A string gets the position of the function `level` calls out.
fn raise(vm: &mut Vm, mut value: Value, level: i64) -> Result<Step> {
    if value.is_string() && level > 0 {
        let level = level.min(vm.frame.depth as i64) as usize;
        vm.charge(prices::FRAME * level);
        let message = vm.bytes(value).to_vec();
        value = vm.blame(vm.position(level), &message)?;
    }
    Err(Error::value(value))
}

fn pcall(vm: &mut Vm) -> Result<Step> {
    if vm.phase() == RECOVERING {
        return recover(vm);
    }
    let function = vm.any_argument(1)?;
    // The results will follow this `true`.
    vm.insert(1, &[Value::TRUE, function])?;
    vm.call_slots_then(FORWARD, 2)
}

/// Its first slot is the message handler, where the VM looks for it.
fn xpcall(vm: &mut Vm) -> Result<Step> {
    match vm.phase() {
        RECOVERING => recover(vm),
        RETURNED => {
            vm.set_slot(1, Value::TRUE);
            Ok(Step::Many(vm.slot_count()))
        }
        _ => {
            let (function, handler) = (vm.slot(1), vm.function_argument(2)?);
            vm.insert(1, &[handler])?;
            vm.set_slot(2, function);
            vm.call_slots_then(RETURNED, 2)
        }
    }
}

fn recover(vm: &mut Vm) -> Result<Step> {
    let error = vm.slot(2);
    vm.close_abandoned(error)?.map_or_else(|| vm.give(&[Value::FALSE, error]), Ok)
}

/// What an abandoned thread runs to close its variables. Its argument, if any, is the error that it died of.
fn close_thread(vm: &mut Vm) -> Result<Step> {
    if vm.phase() == 0 {
        vm.set_phase(if vm.slot_count() > 0 { RECOVERING } else { RETURNED });
        vm.insert(1, &[Value::NIL])?;
    }
    if let Some(step) = vm.close_abandoned(vm.slot(2))? {
        return Ok(step);
    }
    if vm.phase() != RECOVERING {
        return Ok(Step::Nothing);
    }
    // In phase 0 it does not catch its own error.
    vm.set_phase(0);
    Err(Error::value(vm.slot(2)))
}

fn next(vm: &mut Vm) -> Result<Step> {
    let table = vm.table_argument(1)?;
    let cursor = table.cursor_after(vm.heap.memory(), vm.slot(2));
    let mut cursor: Cursor = cursor.ok_or_else(|| Error::operation("invalid key to 'next'"))?;
    match vm.next(table, &mut cursor) {
        Some((key, value)) => vm.give(&[key, value]),
        None => Ok(Step::One(Value::NIL)),
    }
}

fn pairs(vm: &mut Vm) -> Result<Step> {
    if vm.phase() == RETURNED {
        vm.resize(3)?;
        return Ok(Step::Many(3));
    }
    let object = vm.any_argument(1)?;
    match vm.metamethod(object, Event::Pairs) {
        Some(function) => {
            vm.give(&[function, Value::NIL, object])?;
            vm.call_slots_then(RETURNED, 1)
        }
        None => vm.give(&[NEXT, object, Value::NIL]),
    }
}

fn ipairs(vm: &mut Vm) -> Result<Step> {
    let object = vm.any_argument(1)?;
    vm.give(&[IPAIRS_NEXT, object, 0.into()])
}

fn ipairs_next(vm: &mut Vm) -> Result<Step> {
    if vm.phase() == 0 {
        let index = vm.integer_argument(2)?.wrapping_add(1);
        let index = vm.integer(index)?;
        vm.truncate(2);
        vm.set_slot(2, index);
        match vm.follow(Event::Index, vm.slot(1), index)? {
            Found::Value(item) => vm.push(item)?,
            Found::Handler { function, object } => return vm.call_then(RETURNED, function, &[object, index]),
            Found::Unindexable(object) => return Err(vm.operand_error("index", object, None)),
        }
    }
    Ok(if vm.slot(3).is_nil() { Step::One(Value::NIL) } else { Step::Many(2) })
}
