//! The forms of `for` loops.

use super::{Next, Specialized};
use crate::heap::Cursor;
use crate::interpreter::running::{require, simple};
use crate::interpreter::shortcuts;
use crate::library::IPAIRS_NEXT;
use crate::{Table, Value, prices};

impl Specialized<'_, '_> {
    /// The register that is `offset` above `a`.
    #[inline(always)]
    fn above(&self, offset: usize) -> Value {
        self.registers.above(self.slot.a, offset)
    }

    #[inline(always)]
    fn turn(&mut self, index: Value) -> Option<Next> {
        let a = self.slot.a;
        self.registers.set(a, index);
        self.registers.set_above(a, 3, index);
        Some(Next::Jump)
    }

    /// A numeric `for` whose step is 1.
    #[inline(always)]
    pub(super) fn count_up(&mut self) -> Option<Next> {
        require!(self.above(2) == Value::count(1));
        let (index, limit) = (self.a(), self.above(1));
        require!(index.is_small());
        // Only a small integer is above another.
        if index.0 < limit.0 {
            return self.turn(Value(index.0 + 1));
        }
        std::hint::cold_path();
        limit.is_small().then_some(Next::Following)
    }

    /// One with another step.
    #[inline(always)]
    pub(super) fn count_by(&mut self) -> Option<Next> {
        let (index, limit, step) = (self.a(), self.above(1), self.above(2));
        require!(step != Value::count(1));
        let Some(next) = shortcuts::next_in_loop(index, limit, step, self.memory.cells())? else {
            return Some(Next::Following);
        };
        self.context.steps -= prices::NEXT_NUMBER as i64;
        self.turn(next)
    }

    /// A turn of `ipairs` that finds an item.
    #[inline(always)]
    pub(super) fn next_item(&mut self) -> Option<Next> {
        require!(self.a() == IPAIRS_NEXT);
        // A key of the list is small, and so is the word before it.
        let index = Value(self.above(2).0.wrapping_add(1));
        self.give_pair(index, index, self.listed(self.above(1), index)?.get(0))
    }

    /// The turn of `ipairs` that finds the end of a list.
    #[inline(always)]
    pub(super) fn past_items(&mut self) -> Option<Next> {
        let table = self.table(self.above(1))?;
        require!(self.a() == IPAIRS_NEXT && table.is_plain() && self.above(2) == Value::count(table.list().len));
        self.context.steps -= prices::HASHED_KEY as i64;
        Some(Next::Skip)
    }

    /// A turn of `pairs`.
    #[inline(always)]
    pub(super) fn next_pair(&mut self) -> Option<Next> {
        require!(self.a() == Value::TABLE_WALK);
        let (table, mut cursor) = (simple!(self.above(1).as_table()), Cursor(self.above(2).0 as u32));
        match Table::next(table, self.memory.cells(), &mut cursor, &mut self.context.steps) {
            Some((key, value)) => self.give_pair(Value::count(cursor.0 as usize), key, value),
            None => Some(Next::Skip),
        }
    }

    /// The end of a turn whose iterator was called.
    #[inline(always)]
    pub(super) fn go_on(&mut self) -> Option<Next> {
        let control = self.above(4);
        self.registers.set_above(self.slot.a, 2, control);
        self.jump_if(!control.is_nil())
    }

    #[inline(always)]
    fn give_pair(&mut self, control: Value, key: Value, value: Value) -> Option<Next> {
        let a = self.slot.a;
        self.registers.set_above(a, 2, control);
        self.registers.set_above(a, 4, key);
        self.registers.set_above(a, 5, value);
        self.context.steps -= prices::NEXT_PAIR as i64;
        Some(Next::Jump)
    }
}
