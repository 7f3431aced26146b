//! The forms that read and write tables.
//!
//! One that names a field has the name as its constant, and in `c` the name's bit in a table's filter. The low half of
//! `d` is the hint, and the high half is another, of where a metatable has its `__index`.

use super::forms::Form;
use super::{Next, Slot, Specialized};
use crate::heap::{Cells, Entries, Key, List, Memory, Registers, separate_accesses};
use crate::interpreter::fields::{self, Site};
use crate::interpreter::running::{require, simple};
use crate::machine::Event;
use crate::value::Tag;
use crate::{Table, Value, prices};

/// A table's own words, which have been found to lie in the array.
#[derive(Clone, Copy)]
pub(super) struct OpenTable<'vm>(Registers<'vm>);

impl OpenTable<'_> {
    const TABLE: Table = Table(0);

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        Self::TABLE.is_plain(self.0)
    }

    // Loading each half of a word by itself takes fewer instructions than splitting it.

    #[inline(always)]
    pub fn list(self) -> List {
        let len = Self::TABLE.list(self.0).len;
        separate_accesses();
        List { len, ..Self::TABLE.list(self.0) }
    }

    #[inline(always)]
    fn entries(self) -> Entries {
        let used = Self::TABLE.entries(self.0).used;
        separate_accesses();
        Entries { used, ..Self::TABLE.entries(self.0) }
    }
}

impl Site for &Slot {
    #[inline(always)]
    fn key(self, cells: Cells) -> Key {
        Key::string(self.constant.get(), cells.header(self.constant.get().address()).hash())
    }

    #[inline(always)]
    fn name(self, _: Cells) -> Value {
        self.constant.get()
    }

    #[inline(always)]
    fn may_be_in(self, entries: Entries, cells: Cells) -> bool {
        cells.word(entries.address) >> (self.c % 64) & 1 != 0
    }

    #[inline(always)]
    fn hint(self) -> usize {
        usize::from(self.d.get() as u16)
    }

    #[inline(always)]
    fn set_hint(self, position: usize) {
        self.d.update(|hints| hints & !0xFFFF | u32::from(position as u16));
    }

    #[inline(always)]
    fn index_hint(self) -> usize {
        self.d.get() as usize >> 16
    }

    #[inline(always)]
    fn set_index_hint(self, position: usize) {
        self.d.update(|hints| hints & 0xFFFF | u32::from(position as u16) << 16);
    }
}

impl<'vm> Specialized<'_, 'vm> {
    #[inline(always)]
    pub(super) fn table(&self, value: Value) -> Option<OpenTable<'vm>> {
        Some(OpenTable(simple!(self.memory.object(value, Tag::Table))))
    }

    /// The key and the value of the entry at a position, if it has this key and a value.
    #[inline(always)]
    fn entry(&self, table: OpenTable, position: usize, key: impl Fn() -> Value) -> Option<Registers<'vm>> {
        let entries = table.entries();
        require!(position < entries.used);
        let entry = simple!(self.memory.at(entries.key_at(position)));
        require!(entry.get(0) == key());
        require!(!entry.get(1).is_nil());
        Some(entry)
    }

    #[inline(always)]
    fn hinted(&self, table: OpenTable) -> Option<Registers<'vm>> {
        self.entry(table, self.slot.hint(), || self.constant())
    }

    #[inline(always)]
    pub(super) fn get_field(&mut self, object: Value) -> Option<Next> {
        self.finish(self.hinted(self.table(object)?)?.get(1))
    }

    #[inline(always)]
    pub(super) fn set_field(&mut self, object: Value) -> Option<Next> {
        let table = self.table(object)?;
        require!(!OpenTable::TABLE.is_frozen(table.0));
        self.hinted(table)?.set(1, self.a());
        Some(Next::Following)
    }

    /// The entries of a table whose filter shows that it lacks the field.
    #[inline(always)]
    fn lacking(&self, table: OpenTable) -> Option<Registers<'vm>> {
        let entries = simple!(self.memory.at(OpenTable::TABLE.entries(table.0).address));
        require!(entries.word(0) >> (self.slot.c % 64) & 1 == 0);
        Some(entries)
    }

    /// Gives a small table a new field, as a constructor does.
    #[inline(always)]
    pub(super) fn add_field(&mut self) -> Option<Next> {
        let table = self.table(self.b())?;
        require!(table.is_plain());
        let (entries, value) = (self.lacking(table)?, simple!(self.a().non_nil()));
        require!(Table::try_add_unlinked(table.0, entries, self.constant(), self.slot.c, value));
        Some(Next::Following)
    }

    /// A method is seldom in the object itself, and mostly in the table that it inherits from.
    #[inline(always)]
    pub(super) fn method(&mut self) -> Option<Next> {
        let metatable = match self.memory.object(self.b(), Tag::Table) {
            Some(table) => {
                self.lacking(OpenTable(table))?;
                simple!(OpenTable::TABLE.metatable(table))
            }
            None => {
                require!(self.b().is_string());
                self.context.string_metatable()
            }
        };
        let metatable = OpenTable(simple!(self.memory.at(metatable.0)));
        let parent = self.entry(metatable, self.slot.index_hint(), || self.context.event(Event::Index).value)?.get(1);
        self.finish_method(self.hinted(self.table(parent)?)?.get(1))
    }

    #[inline(always)]
    pub(super) fn own_method(&mut self) -> Option<Next> {
        self.finish_method(self.hinted(self.table(self.b())?)?.get(1))
    }

    #[inline(always)]
    fn finish_method(&mut self, method: Value) -> Option<Next> {
        separate_accesses();
        self.registers.set_above(self.slot.a, 2, self.b());
        self.finish(method)
    }

    #[inline(always)]
    pub(super) fn find_method(&mut self) -> Option<Next> {
        let method = self.context.method(self.b(), self.slot, self.memory.cells())?;
        self.finish_method(method)
    }

    #[inline(always)]
    pub(super) fn find_field(&mut self, object: Value) -> Option<Next> {
        let value = self.context.get_field(object.as_table()?, self.slot, self.memory.cells(), 0)?;
        self.finish(value)
    }

    #[inline(always)]
    pub(super) fn store_field(&mut self, object: Value) -> Option<Next> {
        let (table, cells, new_index) = (object.as_table()?, self.memory.cells(), self.context.event(Event::NewIndex));
        require!(!table.is_frozen(cells) && fields::set(table, self.slot, self.a(), cells, new_index));
        Some(Next::Following)
    }

    /// The words from an item of a table's list on.
    #[inline(always)]
    fn item(&self, table: OpenTable, key: Value) -> Option<Registers<'vm>> {
        let list = table.list();
        Some(simple!(self.memory.at(list.first + simple!(key.position_below(list.len)))))
    }

    /// The same, if the item is not nil.
    #[inline(always)]
    pub(super) fn listed(&self, object: Value, key: Value) -> Option<Registers<'vm>> {
        let item = self.item(self.table(object)?, key)?;
        require!(!item.get(0).is_nil());
        separate_accesses();
        Some(item)
    }

    #[inline(always)]
    pub(super) fn set_item(&mut self, key: Value) -> Option<Next> {
        let table = self.table(self.b())?;
        let (item, value) = (self.item(table, key)?, self.a());
        if !table.is_plain() {
            std::hint::cold_path();
            require!(!OpenTable::TABLE.is_frozen(table.0) && !item.get(0).is_nil());
        }
        require!(!value.is_nil());
        item.set(0, value);
        self.context.steps -= prices::SET_ITEM as i64;
        Some(Next::Following)
    }

    /// The entry of an integer key, if the entries count up.
    #[inline(always)]
    fn counted(&self, table: OpenTable, key: Value) -> Option<Registers<'vm>> {
        let entries = simple!(self.memory.at(table.entries().address));
        self.entry(table, Entries { address: 0, used: 0 }.counted_position(entries, key), || key)
    }

    #[inline(always)]
    pub(super) fn get_counted(&mut self, key: Value) -> Option<Next> {
        let value = self.counted(self.table(self.b())?, key)?.get(1);
        self.context.steps -= prices::HASHED_KEY as i64;
        self.finish(value)
    }

    #[inline(always)]
    pub(super) fn set_counted(&mut self, key: Value) -> Option<Next> {
        let table = self.table(self.b())?;
        require!(table.is_plain());
        self.counted(table, key)?.set(1, self.a());
        self.context.steps -= prices::HASHED_KEY as i64;
        Some(Next::Following)
    }

    /// The bytecode's own cases of `R[b][R[c]]`, unless the slot has a form for entries and this is an item of a list.
    #[inline(always)]
    pub(super) fn index<const OP: u8>(&mut self, list_form: Form) -> Option<Next> {
        if self.slot.form() != list_form {
            require!(self.table(self.b()).is_none_or(|table| self.c().position_below(table.list().len).is_none()));
        }
        self.execute::<OP>()
    }

    /// Reads a key that is not in the list, if it is a string, an object or a small integer.
    #[inline(always)]
    pub(super) fn get_entry(&mut self, key: Value) -> Option<Next> {
        let table = self.table(self.b())?;
        let hash = if key.is_small() {
            require!(key.position_below(table.list().len).is_none());
            key.unbias() as u64
        } else {
            require!(key.is_object() && !key.is(Tag::Wide));
            self.open(key)?.header(0).hash().into()
        };
        let (entries, cells) = (table.entries(), self.memory.cells());
        let value = match entries.find_same(cells, Key { value: key, hash }) {
            Some(position) => {
                self.context.last_found = position;
                cells.value(entries.value_at(position))
            }
            None => Value::NIL,
        };
        require!(table.is_plain() || !value.is_nil());
        self.context.steps -= prices::HASHED_KEY as i64;
        self.finish(value)
    }

    /// Adds an item to the end of the list, or else changes an entry that needs no search.
    #[inline(always)]
    pub(super) fn set_entry(&mut self, key: Value) -> Option<Next> {
        let table = self.table(self.b())?;
        require!(table.is_plain());
        if key == Value::count(table.list().len + 1) {
            require!(Table(self.b().address()).try_append(self.memory.cells(), self.a().non_nil()?));
        } else {
            let entry = match self.entry(table, self.context.last_found, || key) {
                Some(entry) => entry,
                None => self.counted(table, key)?,
            };
            entry.set(1, self.a());
        }
        self.context.steps -= prices::HASHED_KEY as i64;
        Some(Next::Following)
    }

    #[inline(always)]
    pub(super) fn length(&mut self) -> Option<Next> {
        self.finish(Value::count(match self.memory.object(self.b(), Tag::Table).map(OpenTable) {
            Some(table) => {
                require!(table.is_plain());
                table.list().len
            }
            None => simple!(self.memory.object(self.b(), Tag::String)).header(0).length(),
        }))
    }
}
