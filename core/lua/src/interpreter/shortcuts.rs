//! The common cases of the operators, which need no metamethod call and raise no error. `None` means "not so simple".

use std::cmp::Ordering;

use crate::heap::{Cells, Header, HeapHeader, Key, Kind, Memory, Registers, WIDE_SIZE, write_wide};
use crate::library::NEXT;
use crate::number::{Arithmetic, float_to_integer};
use crate::value::Tag;
use crate::{Table, Value};

/// The most bytes that two strings are compared by for a flat price.
const SHORT_STRING: usize = 32;

/// Arithmetic on small integers that gives one, without the rare signs and sizes.
#[inline(always)]
pub fn small_integers(operator: Arithmetic, left: Value, right: Value) -> Option<Value> {
    let (left, right) = (left.unbias(), right.unbias());
    let is_usual = match operator {
        Arithmetic::Mod | Arithmetic::FloorDiv => (0..1 << 50).contains(&left) && (1..1 << 50).contains(&right),
        Arithmetic::Shl | Arithmetic::Shr => (0..64).contains(&right),
        _ => true,
    };
    Value::small(is_usual.then(|| operator.integers(left, right))??)
}

/// Arithmetic on small integers and floats that takes a few machine instructions, and so has no price of its own.
#[inline(always)]
pub fn unboxed(operator: Arithmetic, left: Value, right: Value) -> Option<Value> {
    if operator.keeps_integers() && left.both_small(right) {
        small_integers(operator, left, right)
    } else if operator.is_one_float_instruction() {
        floats(operator, left.number_or_nan(), right.number_or_nan())
    } else {
        None
    }
}

/// Anything but a float is a NaN to the processor, so a result that is not NaN shows that both operands were floats.
#[inline(always)]
pub fn floats(operator: Arithmetic, left: f64, right: f64) -> Option<Value> {
    let result = operator.floats(left, right);
    (!result.is_nan()).then(|| Value(result.to_bits()))
}

#[inline(always)]
pub fn arithmetic(
    operator: Arithmetic,
    left: Value,
    right: Value,
    cells: Cells,
    heap_header: &mut HeapHeader,
) -> Option<Value> {
    let whole = |value: Value| match cells.integer(value) {
        None if operator.is_bitwise() => float_to_integer(value.float_or_nan()),
        integer => integer,
    };
    if operator.keeps_integers()
        && let Some(left) = whole(left)
        && let Some(right) = whole(right)
    {
        return integer(operator.integers(left, right)?, cells, heap_header);
    }
    let (left, right) = (to_float(left, cells), to_float(right, cells));
    let applies = !operator.is_bitwise() && !left.is_nan() && !right.is_nan();
    applies.then(|| Value::float(operator.floats(left, right)))
}

/// The nearest float to any number; NaN for any other value.
#[inline(always)]
pub fn to_float(value: Value, cells: Cells) -> f64 {
    cells.integer(value).map_or(value.float_or_nan(), |integer| integer as f64)
}

/// An integer, unless it is wide and a collection is due.
#[inline(always)]
fn integer(integer: i64, cells: Cells, heap_header: &mut HeapHeader) -> Option<Value> {
    Value::small(integer).or_else(|| Some(write_wide(cells, heap_header.take(WIDE_SIZE)?, integer)))
}

/// `left == right`
#[inline(always)]
pub fn equal(left: Value, right: Value, event: &Key, cells: Cells) -> Option<bool> {
    if left == right {
        Some(left != Value::NAN)
    } else if left.both_small(right) || right.is(Tag::String) || right.is(Tag::Marker) {
        Some(false)
    } else if let (Some(left), Some(right)) = (left.as_table(), right.as_table()) {
        (lacks(left, event, cells) && lacks(right, event, cells)).then_some(false)
    } else {
        (!left.is(Tag::Wide) && !right.is(Tag::Wide)).then(|| left.number_or_nan() == right.number_or_nan())
    }
}

/// `left < right`, or `left <= right`.
#[inline(always)]
pub fn less(left: Value, right: Value, or_equal: bool) -> Option<bool> {
    if left.both_small(right) {
        return Some(if or_equal { left.0 <= right.0 } else { left.0 < right.0 });
    }
    less_float(left.number_or_nan(), right.number_or_nan(), or_equal)
}

/// The same for floats, unless either is NaN.
#[inline(always)]
pub fn less_float(left: f64, right: f64, or_equal: bool) -> Option<bool> {
    let (holds, fails) = if or_equal { (left <= right, left > right) } else { (left < right, left >= right) };
    if holds { Some(true) } else { fails.then_some(false) }
}

/// The order of two strings, if their first few bytes decide it.
#[inline(always)]
pub fn order_of_short_strings(left: Value, right: Value, cells: Cells) -> Option<Ordering> {
    let (left, right) = (left.address(), right.address());
    let lengths = (cells.header(left).length(), cells.header(right).length());
    let shared = lengths.0.min(lengths.1);
    // A string's last word is filled up with zeros, which come before any other byte.
    for word in 1..=shared.min(SHORT_STRING).div_ceil(8) {
        let order = cells.word(left + word).swap_bytes().cmp(&cells.word(right + word).swap_bytes());
        if order.is_ne() {
            return Some(order);
        }
    }
    (shared <= SHORT_STRING).then(|| lengths.0.cmp(&lengths.1))
}

/// `#value`
#[inline(always)]
pub fn length(value: Value, event: &Key, cells: Cells) -> Option<Value> {
    Some(Value::count(match value.as_table() {
        Some(table) => lacks(table, event, cells).then(|| table.list(cells).len)?,
        None => cells.header(cells.object(value, Tag::String, 0)?).length(),
    }))
}

/// Whether a table has no metamethod for an event.
#[inline(always)]
pub fn lacks(table: Table, event: &Key, cells: Cells) -> bool {
    match table.metatable(cells) {
        Some(metatable) if metatable.entries(cells).may_hold(cells, event.as_string()) => {
            metamethod(metatable, event, cells).is_nil()
        }
        _ => true,
    }
}

/// A metatable's field, or nil.
#[inline(never)]
pub fn metamethod(metatable: Table, event: &Key, cells: Cells) -> Value {
    metatable.entries(cells).get(cells, event.as_string())
}

/// `rawget(table, key)`, with a copy of the search for each of the commonest kinds of key.
#[inline(always)]
pub fn get_entry(table: Table, key: Value, cells: Cells) -> Value {
    if key.is_string() {
        table.entries(cells).get(cells, Key::string(key, cells.header(key.address()).hash()))
    } else if key.is_small() {
        table.get(cells, key)
    } else {
        get_any_entry(table, key, cells)
    }
}

#[inline(never)]
pub fn get_any_entry(table: Table, key: Value, cells: Cells) -> Value {
    table.get(cells, key)
}

/// `table[key] = value`
#[inline(always)]
pub fn set_entry(table: Table, key: Value, value: Value, cells: Cells, new_index: &Key) -> bool {
    let is_raw = cfg!(threaded) && (table.is_plain(cells) || !table.is_frozen(cells) && lacks(table, new_index, cells));
    if is_raw && key.is_string() {
        table.try_set(cells, Key::string(key, cells.header(key.address()).hash()), value)
    } else if is_raw && key.is_small() {
        table.try_set(cells, Key::of(cells, key), value)
    } else {
        set_any_entry(table, key, value, cells, new_index)
    }
}

#[inline(never)]
fn set_any_entry(table: Table, key: Value, value: Value, cells: Cells, new_index: &Key) -> bool {
    !table.is_frozen(cells)
        && (lacks(table, new_index, cells) || !get_any_entry(table, key, cells).is_nil())
        && table.try_set(cells, Key::of(cells, key), value)
}

/// Starts the numeric `for` in the registers from `a`, if they hold small integers, and tells whether it runs at all.
#[inline(always)]
pub fn prepare_loop(registers: Registers, a: u8) -> Option<bool> {
    let (first, limit, step) = (registers.get(a), registers.above(a, 1), registers.above(a, 2));
    (first.both_small(limit) && step.is_small() && step.unbias() != 0).then(|| {
        registers.set_above(a, 3, first);
        if step.unbias() > 0 { first.0 <= limit.0 } else { first.0 >= limit.0 }
    })
}

/// Starts the generic `for` in the registers from `a`, unless it has a value to close.
#[inline(always)]
pub fn prepare_iteration(registers: Registers, a: u8) -> bool {
    let is_simple = !registers.above(a, 3).is_truthy();
    if is_simple && registers.get(a) == NEXT && registers.above(a, 1).is(Tag::Table) && registers.above(a, 2).is_nil() {
        registers.set(a, Value::TABLE_WALK);
        registers.set_above(a, 2, Value::count(0));
    }
    is_simple
}

/// The next value of a numeric `for` loop's variable: `Some(None)` when the loop is over.
#[inline(always)]
pub fn next_in_loop(index: Value, limit: Value, step: Value, cells: Cells) -> Option<Option<Value>> {
    if index.both_small(limit) && step.is_small() {
        let next = index.unbias() + step.unbias();
        let goes_on = if step.unbias() > 0 { next <= limit.unbias() } else { next >= limit.unbias() };
        // Between the index and the limit, it is small too.
        Some(goes_on.then_some(Value(index.0.wrapping_add(step.unbias() as u64))))
    } else if step.is_float() {
        let (next, limit) = (index.float_or_nan() + step.float_or_nan(), limit.float_or_nan());
        Some(if step.float_or_nan() > 0.0 { next <= limit } else { next >= limit }.then_some(Value::float(next)))
    } else {
        match next_integer(cells.integer(index)?, cells.integer(limit)?, cells.integer(step)?) {
            Some(next) => Value::small(next).map(Some),
            None => Some(None),
        }
    }
}

#[inline(always)]
pub fn next_integer(index: i64, limit: i64, step: i64) -> Option<i64> {
    index.checked_add(step).filter(|&next| if step > 0 { next <= limit } else { next >= limit })
}

/// A cell, unless a collection is due.
#[inline(always)]
pub fn new_cell(value: Value, cells: Cells, heap_header: &mut HeapHeader) -> Option<Value> {
    let address = heap_header.take(2)?;
    cells.set_word(address, Header::new(Kind::Values, 0, 1).0);
    cells.set(address + 1, value);
    Some(Value::tagged(Tag::Internal, address))
}
