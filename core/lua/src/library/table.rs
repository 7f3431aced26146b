//! `table`. The natives work on a table's list directly; whatever needs a metamethod or a comparator is in table.lua.

use super::Library;
use super::string::append;
use crate::heap::Memory;
use crate::limits::MAX_VALUES;
use crate::machine::Event;
use crate::{Error, Result, Step, Table, Value, Vm, prices};

pub(super) const LIBRARY: Library = Library {
    name: "table",
    functions: &[
        ("concat", concat),
        ("insert", insert),
        ("move", move_),
        ("pack", pack),
        ("remove", remove),
        ("sort", sort),
        ("unpack", unpack),
    ],
    setup: None,
    has_lua: true,
};

pub(super) const HIDDEN: Library = Library { functions: &[("bad_argument", bad_argument)], ..Library::EMPTY };

/// A longer list is sorted in Lua, where a tick can end halfway.
const LONGEST_NATIVE_SORT: usize = 1 << 17;
/// So is a list with a longer string.
const LONGEST_SORTED_STRING: usize = 64;

const READ: &[Event] = &[Event::Index];
const WRITE: &[Event] = &[Event::NewIndex];
const READ_LENGTH: &[Event] = &[Event::Index, Event::Length];
const ALL: &[Event] = &[Event::Index, Event::NewIndex, Event::Length];

/// The argument, if it is a table with none of these metamethods; `None` if it can be used through them.
#[inline(always)]
fn plain_argument(vm: &Vm, position: usize, events: &[Event]) -> Result<Option<Table>> {
    let object = vm.slot(position);
    let has = |event: &Event| vm.metamethod(object, *event).is_some();
    match object.as_table() {
        Some(table) if table.is_plain(vm.heap.memory()) => Ok(Some(table)),
        Some(table) => {
            if events.contains(&Event::NewIndex) {
                table.check_writable(vm.heap.memory())?;
            }
            Ok(Some(table).filter(|_| !events.iter().any(has)))
        }
        None if events.iter().all(has) => Ok(None),
        None => Err(vm.type_error(position, "table")),
    }
}

/// Raises "bad argument" for the native that delegated to the Lua code which calls this.
fn bad_argument(vm: &mut Vm) -> Result<Step> {
    let (position, problem) = (vm.integer_argument(1)? as usize, vm.text(vm.slot(2)).into_owned());
    let native = vm.visible_frames(vm.frame).next().ok_or_else(Error::corrupt)?;
    Err(vm.argument_error_in(&native, position, problem))
}

fn insert(vm: &mut Vm) -> Result<Step> {
    let table = plain_argument(vm, 1, ALL)?;
    let position = match vm.slot_count() {
        2 => None,
        3 => Some(vm.integer_argument(2)?),
        _ => return Err(Error::new("wrong number of arguments to 'insert'")),
    };
    let value = vm.slot(vm.slot_count());
    let Some(table) = table else {
        let position = position.map_or(Ok(Value::NIL), |position| vm.integer(position))?;
        vm.give(&[vm.slot(1), position, value])?;
        return vm.delegate("insert");
    };
    let len = vm.len(table);
    match position {
        Some(position) if (1..=len as i64).contains(&position) => {
            let at = table.extend(&mut vm.heap, len + 1)?.first + position as usize - 1;
            vm.heap.move_words(at, at + 1, len + 1 - position as usize);
            vm.heap.cells().set(at, value);
            table.settle(&mut vm.heap)?;
        }
        Some(position) if position != len as i64 + 1 => return Err(vm.argument_error(2, "position out of bounds")),
        _ => vm.append(table, value)?,
    }
    Ok(Step::Nothing)
}

fn remove(vm: &mut Vm) -> Result<Step> {
    let Some(table) = plain_argument(vm, 1, ALL)? else {
        normalise_integers(vm, 2..=2)?;
        return vm.delegate("remove");
    };
    let list = table.list(vm.heap.memory());
    let position = vm.integer_argument_or(2, list.len as i64)?;
    if (1..=list.len as i64).contains(&position) {
        let at = list.first + position as usize - 1;
        let removed = vm.heap.memory().value(at);
        vm.heap.move_words(at + 1, at, list.len - position as usize);
        vm.heap.cells().set(list.first + list.len - 1, Value::NIL);
        table.trim(vm.heap.cells());
        return Ok(Step::One(removed));
    }
    if position != list.len as i64 && position != list.len as i64 + 1 {
        return Err(vm.argument_error(2, "position out of bounds"));
    }
    let removed = vm.item(table, position);
    vm.set(table, Value::count(position as usize), Value::NIL)?;
    Ok(Step::One(removed))
}

/// Converts the optional arguments at these positions to integers, for Lua code that is about to get them.
fn normalise_integers(vm: &mut Vm, positions: std::ops::RangeInclusive<usize>) -> Result<()> {
    for position in positions {
        if !vm.slot(position).is_nil() {
            let integer = vm.integer_argument(position).and_then(|integer| vm.integer(integer))?;
            vm.set_slot(position, integer);
        }
    }
    Ok(())
}

fn concat(vm: &mut Vm) -> Result<Step> {
    let table = plain_argument(vm, 1, READ_LENGTH)?;
    let separator = if vm.slot(2).is_nil() { Value::NIL } else { vm.string_argument(2)? };
    let Some(table) = table else {
        normalise_integers(vm, 3..=4)?;
        return vm.delegate("concat");
    };
    let (first, last) = (vm.integer_argument_or(3, 1)?, vm.integer_argument_or(4, vm.len(table) as i64)?);
    let joined = vm.build_string(|vm, text| {
        for index in first..=last {
            let item = vm.item(table, index);
            if item.is_string() {
                append(text, vm.bytes(item));
                vm.check_size(text.len())?;
            } else if item.is_number() {
                vm.write_plain(item, text)?;
            } else {
                let kind = item.type_of().name();
                return Err(Error::new(format!("invalid value ({kind}) at index {index} in table for 'concat'")));
            }
            if index < last && !separator.is_nil() {
                append(text, vm.bytes(separator));
            }
            vm.charge(prices::PIECE);
        }
        Ok(())
    });
    joined.map(Step::One)
}

fn move_(vm: &mut Vm) -> Result<Step> {
    let (first, last, to) = (vm.integer_argument(2)?, vm.integer_argument(3)?, vm.integer_argument(4)?);
    let target_position = if vm.slot(5).is_nil() { 1 } else { 5 };
    let tables = plain_argument(vm, 1, READ)?.zip(plain_argument(vm, target_position, WRITE)?);
    if last < first {
        return Ok(Step::One(vm.slot(target_position)));
    }
    let count = (last.checked_sub(first).and_then(|span| span.checked_add(1)))
        .ok_or_else(|| vm.argument_error(3, "too many elements to move"))?;
    if to.checked_add(count - 1).is_none() {
        return Err(vm.argument_error(4, "destination wrap around"));
    }
    if let Some((source, target)) = tables
        && first >= 1
        && last <= vm.len(source) as i64
        && (1..=vm.len(target) as i64 + 1).contains(&to)
    {
        // Growing the target may move its list, which may be the source's.
        let list = target.extend(&mut vm.heap, (to - 1 + count) as usize)?;
        let from = source.list(vm.heap.memory()).first + first as usize - 1;
        vm.heap.move_words(from, list.first + to as usize - 1, count as usize);
        target.settle(&mut vm.heap)?;
        return Ok(Step::One(target.into()));
    }
    normalise_integers(vm, 2..=4)?;
    vm.delegate("move")
}

fn pack(vm: &mut Vm) -> Result<Step> {
    let count = vm.slot_count();
    let (table, first) = (vm.new_table(count, 1)?, vm.slot_address(1));
    table.set_items(&mut vm.heap, 0, first, count)?;
    vm.set_field(table, "n", Value::count(count))?;
    Ok(Step::One(table.into()))
}

fn unpack(vm: &mut Vm) -> Result<Step> {
    let is_plain = |table: &Table| READ_LENGTH.iter().all(|&event| vm.metamethod((*table).into(), event).is_none());
    let Some(table) = vm.slot(1).as_table().filter(is_plain) else {
        normalise_integers(vm, 2..=3)?;
        return vm.delegate("unpack");
    };
    let (first, last) = (vm.integer_argument_or(2, 1)?, vm.integer_argument_or(3, vm.len(table) as i64)?);
    let count = (i128::from(last) - i128::from(first) + 1).max(0);
    if count > MAX_VALUES as i128 {
        return Err(Error::new("too many results to unpack"));
    }
    vm.truncate(0);
    vm.reserve(vm.frame.top + count as usize)?;
    let list = table.list(vm.heap.memory());
    if count > 0 && first >= 1 && last <= list.len as i64 {
        vm.push_from(list.first + first as usize - 1, count as usize)?;
    } else {
        vm.charge(prices::VALUE * count as usize);
        (first..=last).try_for_each(|index| vm.push(vm.item(table, index)))?;
    }
    Ok(Step::Many(count as usize))
}

fn sort(vm: &mut Vm) -> Result<Step> {
    let table = plain_argument(vm, 1, ALL)?;
    if !vm.slot(2).is_nil() {
        vm.function_argument(2)?;
    } else if table.is_some_and(|table| sort_primitives(vm, table)) {
        return Ok(Step::Nothing);
    }
    vm.delegate("sort")
}

/// Sorts a list of numbers that have an order, or of short strings. Any stable sort gives them the same result.
fn sort_primitives(vm: &mut Vm, table: Table) -> bool {
    let list = table.list(vm.heap.memory());
    let range = list.first..list.first + list.len;
    let Some(words) = vm.heap.words.get(range.clone()).filter(|_| list.len <= LONGEST_NATIVE_SORT) else {
        return false;
    };
    let mut items: Vec<Value> = words.iter().map(|&word| Value(word)).collect();
    let price = if items.iter().all(|item| item.is_small()) {
        let price = prices::SORT_INTEGER * comparisons(&items, |item| item.0);
        items.sort_unstable_by_key(|item| item.0);
        price
    } else if items.iter().all(|item| !item.number_or_nan().is_nan()) {
        sort_by_rank(&mut items, &number_rank)
    } else if items.iter().all(|&item| item.is_string() && vm.bytes(item).len() <= LONGEST_SORTED_STRING) {
        // The first bytes settle most of the order, without a look at the heap for each comparison.
        let mut price = sort_by_rank(&mut items, &|item| prefix_rank(vm.bytes(item)));
        for run in items.chunk_by_mut(|&a, &b| prefix_rank(vm.bytes(a)) == prefix_rank(vm.bytes(b))) {
            price += prices::SORT_STRING * comparisons(run, |&item| vm.bytes(item));
            run.sort_unstable_by_key(|&item| vm.bytes(item));
        }
        price
    } else {
        return false;
    };
    vm.charge(price);
    vm.heap.words[range].iter_mut().zip(items).for_each(|(word, item)| *word = item.0);
    true
}

/// About how many a sort makes. They are not counted, as their number may differ from one build to the next.
fn comparisons<T, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> usize {
    items.len() * if items.is_sorted_by_key(key) { 2 } else { (items.len() + 1).ilog2() as usize }
}

/// A stable sort. Returns its price.
fn sort_by_rank(items: &mut [Value], rank: &dyn Fn(Value) -> u64) -> usize {
    let mut ranked: Vec<(u64, Value)> = items.iter().map(|&item| (rank(item), item)).collect();
    let price = prices::SORT_RANKED * (items.len() + comparisons(&ranked, |&(rank, _)| rank));
    ranked.sort_by_key(|&(rank, _)| rank);
    items.iter_mut().zip(ranked).for_each(|(item, (_, sorted))| *item = sorted);
    price
}

/// Equal numbers have one rank, and a greater number has a greater one.
fn number_rank(number: Value) -> u64 {
    // Adding zero turns -0.0 into 0.0.
    let bits = (number.number_or_nan() + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}

/// A string that sorts later has no lower rank.
fn prefix_rank(bytes: &[u8]) -> u64 {
    let short = || bytes.iter().zip((0..8).rev()).map(|(&byte, place)| u64::from(byte) << (8 * place)).sum();
    bytes.first_chunk().map_or_else(short, |&prefix| u64::from_be_bytes(prefix))
}
