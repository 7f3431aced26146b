//! The common cases of the operators, which need no metamethod call and raise no error. `None` means "not so simple".

use crate::heap::{Address, Cells, Code, Header, HeapHeader, Key, Kind, Memory, WIDE_SIZE, write_wide};
use crate::number::Arithmetic;
use crate::value::Tag;
use crate::{Table, Value};

/// Tables of an `__index` chain that are searched for a flat price.
const SHORT_CHAIN: usize = 6;

#[inline(always)]
pub fn arithmetic(
    operator: Arithmetic,
    left: Value,
    right: Value,
    cells: Cells,
    heap_header: &mut HeapHeader,
) -> Option<Value> {
    if operator.keeps_integers() && left.both_small(right) {
        return integer(operator.integers(left.unbias(), right.unbias())?, cells, heap_header);
    }
    if matches!(operator, Arithmetic::Add | Arithmetic::Sub | Arithmetic::Mul | Arithmetic::Div) {
        // Anything but a float is a NaN to the processor, so a result that is not NaN shows that both were floats.
        let result = operator.floats(left.float_or_nan(), right.float_or_nan());
        if !result.is_nan() {
            return Some(Value(result.to_bits()));
        }
    }
    if !operator.is_bitwise() {
        let (left, right) = (left.number_or_nan(), right.number_or_nan());
        if !left.is_nan() && !right.is_nan() {
            return Some(Value::float(operator.floats(left, right)));
        }
    }
    integer(operator.integers(cells.integer(left)?, cells.integer(right)?)?, cells, heap_header)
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

/// `left == right`, where `event` is the key `"__eq"`.
#[inline(always)]
pub fn equal(left: Value, right: Value, cells: Cells, event: &Key) -> Option<bool> {
    if left == right {
        Some(left != Value::NAN)
    } else if left.both_small(right) {
        Some(false)
    } else if right.is_number() {
        let is_wide = left.is(Tag::Wide) || right.is(Tag::Wide);
        (!is_wide).then(|| left.number_or_nan() == right.number_or_nan())
    } else if let (Some(left), Some(right)) = (left.as_table(), right.as_table()) {
        (lacks(left, event, cells) && lacks(right, event, cells)).then_some(false)
    } else {
        Some(false)
    }
}

/// Whether a table has no metamethod for an event.
#[inline(always)]
pub fn lacks(table: Table, event: &Key, cells: Cells) -> bool {
    table.metatable(cells).is_none_or(|metatable| metamethod(metatable, event, cells).is_nil())
}

#[inline(never)]
fn metamethod(metatable: Table, event: &Key, cells: Cells) -> Value {
    metatable.entries(cells).get(cells, *event)
}

/// The address of a field's value, if the instruction's hint is right and the value is not nil.
#[inline(always)]
pub fn hinted(table: Table, code: Code, name: Value, cells: Cells) -> Option<Address> {
    let (entries, hint) = (table.entries(cells), code.c().into());
    let address = entries.value_at(hint);
    (entries.holds_at(cells, hint, name) && !cells.value(address).is_nil()).then_some(address)
}

/// The position of the field that the instruction at `pc` names, which becomes its hint.
#[inline(always)]
fn find_field(table: Table, pc: Address, cells: Cells) -> Option<Address> {
    let code = Code(cells.word(pc));
    let (entries, key) = (table.entries(cells), Key::string(cells.value(pc + 1), code.d()));
    let mut position = code.c().into();
    if !entries.holds_at(cells, position, key.value) {
        position = entries.find(cells, key)?;
        cells.set_word(pc, code.with_hint(position).0);
    }
    Some(entries.value_at(position)).filter(|&address| !cells.value(address).is_nil())
}

/// The field that the instruction at `pc` names, from a table or those that it inherits from.
#[inline(never)]
pub fn get_field(mut table: Table, pc: Address, cells: Cells, index: &Key) -> Option<Value> {
    for _ in 0..SHORT_CHAIN {
        if let Some(address) = find_field(table, pc, cells) {
            return Some(cells.value(address));
        }
        let Some(metatable) = table.metatable(cells) else { return Some(Value::NIL) };
        let parent = inherited(metatable, index, cells);
        if parent.is_nil() {
            return Some(Value::NIL);
        }
        table = parent.as_table()?;
    }
    None
}

/// A metatable's `__index`, which is nearly always its first field.
#[inline(always)]
pub fn inherited(metatable: Table, index: &Key, cells: Cells) -> Value {
    let entries = metatable.entries(cells);
    if entries.holds_at(cells, 0, index.value) {
        cells.value(entries.value_at(0))
    } else {
        metamethod(metatable, index, cells)
    }
}

/// Sets the field that the instruction at `pc` names, in a table that is not frozen.
#[inline(never)]
pub fn set_field(table: Table, pc: Address, value: Value, cells: Cells, new_index: &Key) -> bool {
    let key = Key::string(cells.value(pc + 1), Code(cells.word(pc)).d());
    if table.entries(cells).may_hold(cells, key)
        && let Some(address) = find_field(table, pc, cells)
    {
        cells.set(address, value);
        return true;
    }
    lacks(table, new_index, cells) && table.try_set(cells, key, value)
}

/// `table[key]`
#[inline(always)]
pub fn get_index(object: Value, key: Value, cells: Cells, index: &Key) -> Option<Value> {
    let table = object.as_table()?;
    let list = table.list(cells);
    match key.position_below(list.len).and_then(|position| cells.value(list.first + position).non_nil()) {
        Some(item) => Some(item),
        None => get_entry(table, key, cells, index),
    }
}

#[inline(never)]
fn get_entry(table: Table, key: Value, cells: Cells, index: &Key) -> Option<Value> {
    Some(table.get(cells, key)).filter(|value| !value.is_nil() || lacks(table, index, cells))
}

/// `table[key] = value`
#[inline(always)]
pub fn set_index(object: Value, key: Value, value: Value, cells: Cells, new_index: &Key) -> bool {
    let Some(table) = object.as_table() else { return false };
    let list = table.list(cells);
    if let Some(position) = key.position_below(list.len)
        && table.is_plain(cells)
        && !value.is_nil()
    {
        cells.set(list.first + position, value);
        return true;
    }
    set_entry(table, key, value, cells, new_index)
}

#[inline(never)]
fn set_entry(table: Table, key: Value, value: Value, cells: Cells, new_index: &Key) -> bool {
    !table.is_frozen(cells)
        && (lacks(table, new_index, cells) || !table.get(cells, key).is_nil())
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

/// `#value`, where `event` is the key `"__len"`.
#[inline(always)]
pub fn length(value: Value, cells: Cells, event: &Key) -> Option<usize> {
    match value.as_table() {
        Some(table) => lacks(table, event, cells).then(|| table.list(cells).len),
        None => value.is_string().then(|| cells.header(value.address()).length()),
    }
}

/// A cell, unless a collection is due.
#[inline(always)]
pub fn new_cell(value: Value, cells: Cells, heap_header: &mut HeapHeader) -> Option<Value> {
    let address = heap_header.take(2)?;
    cells.set_word(address, Header::new(Kind::Values, 0, 1).0);
    cells.set(address + 1, value);
    Some(Value::tagged(Tag::Internal, address))
}
