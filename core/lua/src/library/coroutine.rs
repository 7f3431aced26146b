//! `coroutine`. To this library, a process is a main thread.

use super::{INTERNAL, Library, native};
use crate::heap::Status;
use crate::machine::FORWARD;
use crate::{Error, Phase, Result, Step, Thread, Value, Vm, prices};

pub(super) const LIBRARY: Library = Library {
    name: "coroutine",
    functions: &[
        ("close", close),
        ("create", |vm| create(vm).map(Step::One)),
        ("isyieldable", isyieldable),
        ("resume", resume),
        ("running", |vm| vm.give(&[vm.thread.into(), (vm.thread == vm.process()).into()])),
        ("status", |vm| vm.string(status(vm, vm.thread_argument(1)?)).map(Step::One)),
        ("wrap", |vm| create(vm).and_then(|coroutine| vm.new_bound(&[WRAPPED, coroutine])).map(Step::One)),
        ("yield", yield_),
    ],
    ..Library::EMPTY
};

pub(super) const HIDDEN: Library = Library { functions: &[("wrapped", wrapped)], ..Library::EMPTY };

pub(crate) const RESUME: Value = native("coroutine", "resume");
pub(crate) const YIELD: Value = native("coroutine", "yield");
pub(crate) const WRAPPED: Value = native(INTERNAL, "wrapped");
/// The phase in which that waits for its coroutine.
pub(crate) const RESUMED: Phase = 1;

fn create(vm: &mut Vm) -> Result<Value> {
    let function = vm.function_argument(1)?;
    Thread::new(&mut vm.heap, function, 0, 0).map(Value::from)
}

fn status(vm: &Vm, thread: Thread) -> &'static str {
    match thread.status(vm.heap.memory()) {
        Status::Fresh | Status::Suspended => "suspended",
        Status::Active | Status::Closing if thread == vm.thread => "running",
        Status::Active | Status::Closing => "normal",
        Status::Dead | Status::Failed => "dead",
    }
}

#[inline]
fn check_resumable(vm: &Vm, coroutine: Thread) -> std::result::Result<(), String> {
    match coroutine.status(vm.heap.memory()) {
        Status::Fresh | Status::Suspended => vm.check_nesting(),
        Status::Active | Status::Closing => Err("cannot resume non-suspended coroutine".to_owned()),
        Status::Dead | Status::Failed => Err("cannot resume dead coroutine".to_owned()),
    }
}

fn resume(vm: &mut Vm) -> Result<Step> {
    let coroutine = vm.thread_argument(1)?;
    if let Err(message) = check_resumable(vm, coroutine) {
        let message = vm.string(message)?;
        return vm.give(&[Value::FALSE, message]);
    }
    vm.resume(coroutine, Status::Active, vm.slot_count() - 1, FORWARD)
}

/// The function that `wrap` returns.
fn wrapped(vm: &mut Vm) -> Result<Step> {
    const CLOSED: Phase = 2;
    let coroutine = vm.bound(1).as_thread().ok_or_else(Error::corrupt)?;
    match vm.phase() {
        0 => {
            check_resumable(vm, coroutine).map_err(Error::new)?;
            return vm.resume(coroutine, Status::Active, vm.slot_count(), RESUMED);
        }
        RESUMED if vm.slot(1).is_truthy() => return Ok(Step::Many(vm.slot_count() - 1)),
        RESUMED => {
            if let Some(closer) = vm.abandon(coroutine, Some(vm.slot(2)))? {
                return vm.resume(closer, Status::Closing, 0, CLOSED);
            }
        }
        _ => {}
    }
    let error = vm.slot(2);
    Err(if error.is_string() { Error::new(vm.bytes(error)) } else { Error::value(error) })
}

fn yield_(vm: &mut Vm) -> Result<Step> {
    if vm.thread.nesting(vm.heap.memory()) == 0 {
        return Err(Error::operation("attempt to yield from outside a coroutine"));
    }
    if vm.thread.status(vm.heap.memory()) == Status::Closing {
        return Err(Error::operation("attempt to yield from a coroutine that is being closed"));
    }
    let (first, count) = (vm.slot_address(1), vm.slot_count());
    vm.truncate(0);
    vm.set_phase(FORWARD);
    vm.return_to_resumer(Status::Suspended, first, count)?;
    Ok(Step::Transferred)
}

fn isyieldable(vm: &mut Vm) -> Result<Step> {
    let thread = if vm.slot_count() == 0 { vm.thread } else { vm.thread_argument(1)? };
    Ok(Step::One(Value::from(match thread.status(vm.heap.memory()) {
        Status::Active => thread.nesting(vm.heap.memory()) > 0,
        status => status != Status::Closing,
    })))
}

fn close(vm: &mut Vm) -> Result<Step> {
    let coroutine = vm.thread_argument(1)?;
    let error = match coroutine.status(vm.heap.memory()) {
        Status::Active | Status::Closing => {
            return Err(Error::new(format!("cannot close a {} coroutine", status(vm, coroutine))));
        }
        Status::Failed => Some(coroutine.get(vm.heap.memory(), Thread::RELATIVE)),
        Status::Fresh | Status::Suspended | Status::Dead => None,
    };
    vm.check_nesting().map_err(Error::new)?;
    vm.charge(prices::RESUME);
    match (vm.abandon(coroutine, error)?, error) {
        (Some(closer), _) => vm.resume(closer, Status::Closing, 0, FORWARD),
        (None, Some(error)) => vm.give(&[Value::FALSE, error]),
        (None, None) => Ok(Step::One(Value::TRUE)),
    }
}
