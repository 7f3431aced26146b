//! Finding the field that an instruction names, with the help of a hint of where it was last time.

use std::cell::Cell;

use super::running::Context;
use super::shortcuts::lacks;
use crate::heap::{Address, Cells, Code, Entries, Key, Memory};
use crate::machine::{Event, Root};
use crate::{Table, Value, prices};

/// Tables of an `__index` chain that the inner loop searches.
pub(super) const SHORT_CHAIN: usize = 6;

/// Where instructions without slots last found their fields, by the low bits of their addresses.
pub(crate) struct Hints(Box<[Cell<u8>; 1 << 16]>);

impl Default for Hints {
    fn default() -> Hints {
        Hints(vec![Cell::new(0); 1 << 16].try_into().expect("it has that length"))
    }
}

impl Hints {
    #[inline(always)]
    pub(super) fn site(&self, pc: Address) -> Unspecialized<'_> {
        Unspecialized { pc, hint: &self.0[usize::from(pc as u16)] }
    }
}

/// An instruction that names a field.
pub(super) trait Site: Copy {
    fn key(self, cells: Cells) -> Key;
    fn name(self, cells: Cells) -> Value;
    /// False if the field is certainly absent.
    fn may_be_in(self, entries: Entries, cells: Cells) -> bool;
    fn hint(self) -> usize;
    fn set_hint(self, position: usize);

    /// Where a metatable may have its `__index`. That is mostly its first field.
    #[inline(always)]
    fn index_hint(self) -> usize {
        0
    }

    #[inline(always)]
    fn set_index_hint(self, _position: usize) {}
}

/// An instruction in the heap.
#[derive(Clone, Copy)]
pub(super) struct Unspecialized<'a> {
    pc: Address,
    hint: &'a Cell<u8>,
}

impl Site for Unspecialized<'_> {
    #[inline(always)]
    fn key(self, cells: Cells) -> Key {
        Code(cells.word(self.pc)).field_key(self.name(cells))
    }

    #[inline(always)]
    fn name(self, cells: Cells) -> Value {
        cells.value(self.pc + 1)
    }

    #[inline(always)]
    fn may_be_in(self, entries: Entries, cells: Cells) -> bool {
        entries.may_hold(cells, self.key(cells))
    }

    #[inline(always)]
    fn hint(self) -> usize {
        self.hint.get().into()
    }

    #[inline(always)]
    fn set_hint(self, position: usize) {
        self.hint.set(position as u8);
    }
}

/// The address of a field's value, and that value, if the hint is right and the value is not nil.
#[inline(always)]
pub(super) fn hinted(table: Table, site: impl Site, cells: Cells) -> Option<(Address, Value)> {
    let (entries, hint) = (table.entries(cells), site.hint());
    let value = entries.value_of(cells, hint, site.name(cells))?.non_nil()?;
    Some((entries.value_at(hint), value))
}

/// [`hinted`], but if the hint is wrong, this searches and corrects it.
#[inline(always)]
fn find(table: Table, site: impl Site, cells: Cells) -> Option<(Address, Value)> {
    let entries = table.entries(cells);
    if !site.may_be_in(entries, cells) {
        return None;
    }
    let (address, value) =
        entries.find_hinted(cells, site.hint(), site.name(cells), || site.key(cells), |found| site.set_hint(found))?;
    Some((address, value.non_nil()?))
}

/// A metatable's `__index`, or nil.
#[inline(always)]
fn inherited(metatable: Table, site: impl Site, index: &Key, cells: Cells) -> Value {
    let (entries, correct) = (metatable.entries(cells), |found| site.set_index_hint(found));
    let found = entries.find_hinted(cells, site.index_hint(), index.value, || index.as_string(), correct);
    found.map_or(Value::NIL, |(_, parent)| parent)
}

/// The field from a table or those that it inherits from, and how many tables were found not to have it.
#[cfg_attr(threaded, inline(always))]
fn get(mut table: Table, site: impl Site, cells: Cells, index: &Key) -> Option<(Value, usize)> {
    for misses in 0..SHORT_CHAIN {
        if let Some((_, value)) = find(table, site, cells) {
            return Some((value, misses));
        }
        let Some(metatable) = table.metatable(cells) else { return Some((Value::NIL, misses + 1)) };
        let Some(parent) = inherited(metatable, site, index, cells).non_nil() else {
            return Some((Value::NIL, misses + 1));
        };
        table = parent.as_table()?;
    }
    None
}

/// Sets the field in a table that is not frozen.
#[cfg_attr(threaded, inline(always))]
pub(super) fn set(table: Table, site: impl Site, value: Value, cells: Cells, new_index: &Key) -> bool {
    if !site.may_be_in(table.entries(cells), cells) {
        return lacks(table, new_index, cells)
            && (value.is_nil() || table.try_add_entry(cells, site.key(cells), value));
    }
    if let Some((address, _)) = find(table, site, cells) {
        cells.set(address, value);
        return true;
    }
    lacks(table, new_index, cells) && table.try_set(cells, site.key(cells), value)
}

impl Context<'_> {
    /// Gets the field, and pays for each table that lacked it after the first `free`.
    #[inline(always)]
    pub fn get_field(&mut self, table: Table, site: impl Site, cells: Cells, free: usize) -> Option<Value> {
        let (value, misses) = get(table, site, cells, self.event(Event::Index))?;
        self.steps -= (prices::MISSING_FIELD * misses.saturating_sub(free)) as i64;
        Some(value)
    }

    /// A method of a table or of a string.
    #[inline(always)]
    pub fn method(&mut self, object: Value, site: impl Site, cells: Cells) -> Option<Value> {
        let (table, free) = match object.as_table() {
            Some(table) => (table, 1),
            None if object.is_string() => {
                (inherited(self.string_metatable(), site, self.event(Event::Index), cells).as_table()?, 0)
            }
            None => return None,
        };
        self.get_field(table, site, cells, free)
    }

    #[inline(always)]
    pub fn string_metatable(&self) -> Table {
        Table(Value(self.header.roots[Root::StringMetatable as usize]).address())
    }
}
