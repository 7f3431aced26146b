//! `string`, in the C locale. The functions that slice and copy are here, and the others in modules of their own.

mod class;
mod conversion;
mod draft;
mod format;
mod gsub;
mod matcher;
mod metatable;
mod pack;
mod search;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(super) use draft::{Draft, append};
pub(super) use metatable::METAMETHODS;

use super::Library;
use crate::heap::Heap;
use crate::limits::MAX_VALUES;
use crate::{Error, Result, Step, Value, Vm, prices};

pub(super) const LIBRARY: Library = Library {
    name: "string",
    functions: &[
        ("byte", byte),
        ("char", char),
        ("find", search::find),
        ("format", format::format),
        ("gmatch", search::gmatch),
        ("gsub", gsub::gsub),
        ("len", |vm| vm.string_argument(1).map(|string| Step::One(Value::count(vm.bytes(string).len())))),
        ("lower", |vm| transform(vm, <[u8]>::make_ascii_lowercase)),
        ("match", search::match_),
        ("pack", pack::pack),
        ("packsize", pack::packsize),
        ("rep", rep),
        ("reverse", |vm| transform(vm, <[u8]>::reverse)),
        ("sub", sub),
        ("unpack", pack::unpack),
        ("upper", |vm| transform(vm, <[u8]>::make_ascii_uppercase)),
    ],
    ..Library::EMPTY
};

pub(super) const HIDDEN: Library = Library { functions: &[("next_match", search::next_match)], ..Library::EMPTY };

/// The longest string that stock Lua's library makes. Asking for more is an error that can be caught, unlike running
/// out of RAM.
const LONGEST_STRING: usize = i32::MAX as usize;

/// Where a slice starts, from 0, given its first position. Any start past the end gives `length + 1`.
#[inline(always)]
fn start_offset(position: i64, length: usize) -> usize {
    let offset = if position < 0 { position + length as i64 } else { position - 1 };
    offset.clamp(0, length as i64 + 1) as usize
}

/// The bytes from one position to another, where negative positions count from the end.
#[inline(always)]
fn slice(first: i64, last: i64, length: usize) -> Range<usize> {
    let end = if last < 0 { last + length as i64 + 1 } else { last }.clamp(0, length as i64) as usize;
    start_offset(first, length).min(end)..end
}

/// Part of a string, as a string.
#[inline]
fn substring(vm: &mut Vm, string: Value, range: Range<usize>) -> Result<Value> {
    if range == (0..vm.bytes(string).len()) { Ok(string) } else { vm.heap.intern_part(string.address(), range) }
}

/// For a native that takes any number of numbers, each of which could be a numeral as long as the RAM. Converts such
/// an argument in its slot; then, if the steps have run out, gives a pause after which the native starts again.
#[inline(always)]
pub(super) fn convert_numeral(vm: &mut Vm, position: usize) -> Result<Option<Step>> {
    const LONGEST_CHEAP_NUMERAL: usize = 32;
    if !vm.slot(position).is_string() || vm.bytes(vm.slot(position)).len() <= LONGEST_CHEAP_NUMERAL {
        return Ok(None);
    }
    let number = vm.number_argument(position).and_then(|number| vm.number_value(number))?;
    vm.set_slot(position, number);
    Ok((vm.steps() <= 0).then(|| vm.pause_then(0)))
}

fn sub(vm: &mut Vm) -> Result<Step> {
    let (string, first, last) = (vm.string_argument(1)?, vm.integer_argument(2)?, vm.integer_argument_or(3, -1)?);
    substring(vm, string, slice(first, last, vm.bytes(string).len())).map(Step::One)
}

fn byte(vm: &mut Vm) -> Result<Step> {
    let (string, first) = (vm.string_argument(1)?, vm.integer_argument_or(2, 1)?);
    let range = slice(first, vm.integer_argument_or(3, first)?, vm.bytes(string).len());
    let code = |vm: &Vm, offset| vm.bytes(string).get(offset).map_or(Value::NIL, |&byte| i32::from(byte).into());
    match range.len() {
        1 => Ok(Step::One(code(vm, range.start))),
        count @ ..=MAX_VALUES => {
            vm.truncate(0);
            vm.reserve(vm.frame.top + count)?;
            vm.charge(prices::VALUE * count);
            range.into_iter().try_for_each(|offset| vm.push(code(vm, offset)))?;
            Ok(Step::Many(count))
        }
        _ => Err(Error::new("stack overflow (string slice too long)")),
    }
}

fn char(vm: &mut Vm) -> Result<Step> {
    if let (1, Ok(byte)) = (vm.slot_count(), u8::try_from(vm.slot(1).unbias())) {
        return Ok(Step::One(Heap::single_byte(byte)));
    }
    Draft::with(vm, |vm, draft| {
        for position in 1..=vm.slot_count() {
            if let Some(pause) = convert_numeral(vm, position)? {
                return Ok(pause);
            }
            let byte = u8::try_from(vm.integer_argument(position)?);
            draft.text.push(byte.map_err(|_| vm.argument_error(position, "value out of range"))?);
            vm.charge(prices::VALUE);
        }
        draft.finish(vm).map(Step::One)
    })
}

/// Returns a changed copy of the argument.
#[inline(always)]
fn transform(vm: &mut Vm, change: impl FnOnce(&mut [u8])) -> Result<Step> {
    let string = vm.string_argument(1)?;
    let changed = vm.build_string(|vm, text| {
        text.extend_from_slice(vm.bytes(string));
        change(text);
        vm.charge(text.len() / prices::SCANNED_BYTES_PER_STEP);
        Ok(())
    });
    changed.map(Step::One)
}

fn rep(vm: &mut Vm) -> Result<Step> {
    let (string, count) = (vm.string_argument(1)?, vm.integer_argument(2)?.max(0) as u64);
    let separator = if vm.slot(3).is_nil() { Value::NIL } else { vm.string_argument(3)? };
    let period = vm.bytes(string).len() + vm.bytes(separator).len();
    let length = (period as u64).checked_mul(count).filter(|&length| length <= LONGEST_STRING as u64);
    let length = length.ok_or_else(|| Error::new("resulting string too large"))? as usize;
    let length = length.saturating_sub(vm.bytes(separator).len());
    vm.check_size(length)?;
    vm.charge(2 * prices::PIECE + length / prices::COPIED_BYTES_PER_STEP);
    let repeated = vm.build_string(|vm, text| {
        if length > 0 {
            text.reserve_exact(length);
            text.extend_from_slice(vm.bytes(string));
            text.extend_from_slice(if count > 1 { vm.bytes(separator) } else { &[] });
        }
        while text.len() < length {
            text.extend_from_within(..text.len().min(length - text.len()));
        }
        Ok(())
    });
    repeated.map(Step::One)
}
