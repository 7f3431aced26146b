//! The common cases of reading and writing tables, within the inner loop.

use super::operands::Operands;
use super::running::{Next, Running, require, simple};
use super::{fields, shortcuts};
use crate::machine::Event;
use crate::value::Tag;
use crate::{Table, Value, prices};

impl Running<'_, '_> {
    /// The table, if the value is one and the array has its words.
    #[inline(always)]
    fn table(&self, value: Value) -> Option<Table> {
        Some(Table(simple!(self.cells.object(value, Tag::Table, Table::ENTRIES))))
    }

    #[inline(always)]
    pub(super) fn get_field(&mut self, object: Value, code: Operands) -> Option<Next> {
        let (table, site) = (self.table(object)?, self.context.hints.site(self.pc));
        let value = match fields::hinted(table, site, self.cells) {
            Some((_, value)) => value,
            None => self.context.get_field(table, site, self.cells, 0)?,
        };
        Some(self.finish(code, 2, value))
    }

    #[inline(always)]
    pub(super) fn set_field(&mut self, object: Value, code: Operands) -> Option<Next> {
        let (table, site, cells) = (self.table(object)?, self.context.hints.site(self.pc), self.cells);
        require!(!table.is_frozen(cells));
        match fields::hinted(table, site, cells) {
            Some((address, _)) => cells.set(address, self.get(code.a())),
            None => {
                let (value, new_index) = (self.get(code.a()), self.event(Event::NewIndex));
                require!(fields::set(table, site, value, cells, new_index));
            }
        }
        Some(self.advance(2))
    }

    #[inline(always)]
    pub(super) fn get_index(&mut self, key: Value, code: Operands) -> Option<Next> {
        let value = self.index(self.get(code.b()), key)?;
        Some(self.finish(code, 1, value))
    }

    /// `object[key]`
    #[inline(always)]
    pub(super) fn index(&mut self, object: Value, key: Value) -> Option<Value> {
        let (table, cells) = (self.table(object)?, self.cells);
        let value = shortcuts::get_entry(table, key, cells);
        require!(!value.is_nil() || shortcuts::lacks(table, self.event(Event::Index), cells));
        self.pay_for_key(key, table.list(cells).len, 0);
        Some(value)
    }

    #[inline(always)]
    pub(super) fn set_index(&mut self, key: Value, code: Operands) -> Option<Next> {
        let (table, cells) = (self.table(self.get(code.b()))?, self.cells);
        let length = table.list(cells).len;
        require!(shortcuts::set_entry(table, key, self.get(code.a()), cells, self.event(Event::NewIndex)));
        self.pay_for_key(key, length, prices::SET_ITEM);
        Some(self.advance(1))
    }

    #[inline(always)]
    fn pay_for_key(&mut self, key: Value, list_length: usize, price_if_listed: usize) {
        let is_listed = key.position_below(list_length).is_some();
        self.context.steps -= if is_listed { price_if_listed } else { prices::HASHED_KEY } as i64;
    }
}
