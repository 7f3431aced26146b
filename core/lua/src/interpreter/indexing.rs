//! The common cases of reading and writing tables, within the inner loop.

use super::operands::Operands;
use super::running::{Next, Running, require, simple};
use super::shortcuts;
use crate::machine::{Event, Root};
use crate::value::Tag;
use crate::{Table, Value, prices};

impl Running<'_, '_> {
    /// The table, if the value is one and the array has its word at `offset`.
    #[inline(always)]
    fn table(&self, value: Value, offset: usize) -> Option<Table> {
        Some(Table(simple!(self.cells.object(value, Tag::Table, offset))))
    }

    /// Whether a table certainly has no metamethod for an event.
    #[inline(always)]
    pub(super) fn lacks<const THOROUGH: bool>(&self, table: Table, event: Event) -> bool {
        if THOROUGH {
            shortcuts::lacks(table, self.event(event), self.cells)
        } else {
            table.metatable(self.cells).is_none()
        }
    }

    #[inline(always)]
    pub(super) fn get_field<const THOROUGH: bool>(&mut self, object: Value, code: Operands) -> Option<Next> {
        let value = self.field::<THOROUGH>(object, code)?;
        Some(self.finish(code, 2, value))
    }

    #[inline(always)]
    fn field<const THOROUGH: bool>(&mut self, object: Value, code: Operands) -> Option<Value> {
        let table = self.table(object, Table::ENTRIES)?;
        match shortcuts::hinted(table, code.c(), self.constant(), self.cells) {
            Some((_, value)) => Some(value),
            None => {
                require!(THOROUGH);
                self.search_for_field(table, 0)
            }
        }
    }

    #[inline(always)]
    fn search_for_field(&mut self, table: Table, free_misses: usize) -> Option<Value> {
        let (value, misses) = shortcuts::get_field(table, self.pc, self.cells, self.event(Event::Index))?;
        self.context.steps -= (prices::MISSING_FIELD * misses.saturating_sub(free_misses)) as i64;
        Some(value)
    }

    /// Pays for a key that the common case would not have found in the list.
    #[inline(always)]
    fn pay_unless_listed(&mut self, key: Value, list_length: usize) {
        if key.position_below(list_length).is_none() {
            self.context.steps -= prices::HASHED_KEY as i64;
        }
    }

    /// A method is seldom in the object itself, and mostly in the table that it inherits from.
    #[inline(always)]
    pub(super) fn method<const THOROUGH: bool>(&mut self, object: Value, code: Operands) -> Option<Value> {
        let (cells, index) = (self.cells, self.event(Event::Index));
        let metatable = match object.as_table() {
            Some(table) if THOROUGH => return self.search_for_field(table, 1),
            Some(table) => {
                require!(!table.entries(cells).may_hold(cells, code.load().field_key(self.constant())));
                simple!(table.metatable(cells))
            }
            None => {
                require!(object.is_string());
                Table(Value(self.context.header.roots[Root::StringMetatable as usize]).address())
            }
        };
        let parent = match shortcuts::inherited(metatable, index, cells) {
            Some(parent) => parent,
            None => {
                require!(THOROUGH);
                shortcuts::metamethod(metatable, index, cells)
            }
        };
        self.field::<THOROUGH>(parent, code)
    }

    #[inline(always)]
    pub(super) fn set_field<const THOROUGH: bool>(&mut self, object: Value, code: Operands) -> Option<Next> {
        let (table, cells) = (self.table(object, Table::ENTRIES)?, self.cells);
        require!(!table.is_frozen(cells));
        match shortcuts::hinted(table, code.c(), self.constant(), cells) {
            Some((address, _)) => cells.set(address, self.get(code.a())),
            None => {
                let (value, new_index) = (self.get(code.a()), self.event(Event::NewIndex));
                require!(THOROUGH && shortcuts::set_field(table, self.pc, value, cells, new_index));
            }
        }
        Some(self.advance(2))
    }

    #[inline(always)]
    pub(super) fn get_index<const THOROUGH: bool>(&mut self, key: Value, code: Operands) -> Option<Next> {
        let value = self.index::<THOROUGH>(self.get(code.b()), key)?;
        Some(self.finish(code, 1, value))
    }

    /// `object[key]`
    #[inline(always)]
    pub(super) fn index<const THOROUGH: bool>(&mut self, object: Value, key: Value) -> Option<Value> {
        let (table, cells) = (self.table(object, Table::LIST)?, self.cells);
        if THOROUGH {
            let value = shortcuts::get_entry(table, key, cells);
            require!(!value.is_nil() || self.lacks::<THOROUGH>(table, Event::Index));
            self.pay_unless_listed(key, table.list(cells).len);
            return Some(value);
        }
        let list = table.list(cells);
        let item = Value(simple!(cells.get(list.first + simple!(key.position_below(list.len)))));
        require!(!item.is_nil());
        Some(item)
    }

    #[inline(always)]
    pub(super) fn set_index<const THOROUGH: bool>(&mut self, key: Value, code: Operands) -> Option<Next> {
        let (table, cells) = (self.table(self.get(code.b()), Table::LIST)?, self.cells);
        if THOROUGH {
            let length = table.list(cells).len;
            require!(shortcuts::set_entry(table, key, self.get(code.a()), cells, self.event(Event::NewIndex)));
            self.pay_unless_listed(key, length);
        } else {
            let list = table.list(cells);
            let address = list.first + simple!(key.position_below(list.len));
            require!(table.is_plain(cells));
            cells.set(address, simple!(self.get(code.a()).non_nil()));
        }
        Some(self.advance(1))
    }
}
