//! The common cases of the operators, which need no metamethod call and raise no error. `None` means "not so simple".

use std::cmp::Ordering;

use crate::heap::{Address, Cells, Code, Header, HeapHeader, Key, Kind, Memory, WIDE_SIZE, write_wide};
use crate::number::Arithmetic;
use crate::value::Tag;
use crate::{Table, Value};

/// Tables of an `__index` chain that the inner loop searches.
const SHORT_CHAIN: usize = 6;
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

#[inline(always)]
pub fn arithmetic(
    operator: Arithmetic,
    left: Value,
    right: Value,
    cells: Cells,
    heap_header: &mut HeapHeader,
) -> Option<Value> {
    if operator.keeps_integers()
        && let Some(left) = cells.integer(left)
        && let Some(right) = cells.integer(right)
    {
        return integer(operator.integers(left, right)?, cells, heap_header);
    }
    let (left, right) = (left.number_or_nan(), right.number_or_nan());
    let applies = !operator.is_bitwise() && !left.is_nan() && !right.is_nan();
    applies.then(|| Value::float(operator.floats(left, right)))
}

/// An integer, unless it is wide and a collection is due.
#[inline(always)]
fn integer(integer: i64, cells: Cells, heap_header: &mut HeapHeader) -> Option<Value> {
    Value::small(integer).or_else(|| Some(write_wide(cells, heap_header.take(WIDE_SIZE)?, integer)))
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

/// Whether a table has no metamethod for an event.
#[inline(always)]
pub fn lacks(table: Table, event: &Key, cells: Cells) -> bool {
    match table.metatable(cells) {
        Some(metatable) if metatable.entries(cells).may_hold(cells, Key::string(event.value, event.hash as u32)) => {
            metamethod(metatable, event, cells).is_nil()
        }
        _ => true,
    }
}

/// A metatable's field, or nil.
#[inline(never)]
pub fn metamethod(metatable: Table, event: &Key, cells: Cells) -> Value {
    metatable.entries(cells).get(cells, Key::string(event.value, event.hash as u32))
}

/// The address of a field's value, and that value, if the instruction's hint is right and the value is not nil.
#[inline(always)]
pub fn hinted(table: Table, hint: u8, name: Value, cells: Cells) -> Option<(Address, Value)> {
    let (entries, hint) = (table.entries(cells), hint.into());
    let value = entries.value_of(cells, hint, name)?.non_nil()?;
    Some((entries.value_at(hint), value))
}

/// [`hinted`], for the instruction at `pc`. If the hint is wrong, this searches and corrects it.
#[inline(always)]
fn find_field(table: Table, pc: Address, cells: Cells) -> Option<(Address, Value)> {
    let code = Code(cells.word(pc));
    let (entries, key) = (table.entries(cells), code.field_key(cells.value(pc + 1)));
    if !entries.may_hold(cells, key) {
        return None;
    }
    let mut position = code.c().into();
    let value = match entries.value_of(cells, position, key.value) {
        Some(value) => value,
        None => {
            position = entries.find(cells, key)?;
            cells.set_word(pc, code.with_hint(position).0);
            cells.value(entries.value_at(position))
        }
    };
    Some((entries.value_at(position), value.non_nil()?))
}

/// The field that the instruction at `pc` names, from a table or those that it inherits from, and how many tables were
/// found not to have it.
#[cfg_attr(threaded, inline(always))]
pub fn get_field(mut table: Table, pc: Address, cells: Cells, index: &Key) -> Option<(Value, usize)> {
    for misses in 0..SHORT_CHAIN {
        if let Some((_, value)) = find_field(table, pc, cells) {
            return Some((value, misses));
        }
        let Some(metatable) = table.metatable(cells) else { return Some((Value::NIL, misses + 1)) };
        let parent = inherited(metatable, index, cells).unwrap_or_else(|| metamethod(metatable, index, cells));
        if parent.is_nil() {
            return Some((Value::NIL, misses + 1));
        }
        table = parent.as_table()?;
    }
    None
}

/// A metatable's `__index`, if that is its first field, as it nearly always is.
#[inline(always)]
pub fn inherited(metatable: Table, index: &Key, cells: Cells) -> Option<Value> {
    metatable.entries(cells).value_of(cells, 0, index.value)
}

/// Sets the field that the instruction at `pc` names, in a table that is not frozen.
#[cfg_attr(threaded, inline(always))]
pub fn set_field(table: Table, pc: Address, value: Value, cells: Cells, new_index: &Key) -> bool {
    let key = Code(cells.word(pc)).field_key(cells.value(pc + 1));
    if !table.entries(cells).may_hold(cells, key) {
        return lacks(table, new_index, cells) && (value.is_nil() || table.try_add_entry(cells, key, value));
    }
    if let Some((address, _)) = find_field(table, pc, cells) {
        cells.set(address, value);
        return true;
    }
    lacks(table, new_index, cells) && table.try_set(cells, key, value)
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
fn get_any_entry(table: Table, key: Value, cells: Cells) -> Value {
    table.get(cells, key)
}

/// `table[key] = value`
#[inline(always)]
pub fn set_entry(table: Table, key: Value, value: Value, cells: Cells, new_index: &Key) -> bool {
    if cfg!(threaded) && table.is_plain(cells) && key.is_string() {
        table.try_set(cells, Key::string(key, cells.header(key.address()).hash()), value)
    } else if cfg!(threaded) && table.is_plain(cells) && key.is_small() {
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
