//! What a host is given when the inner loop offers it a call: see [`Host::call_quickly`](super::Host::call_quickly).

use std::cell::Cell;

use super::HOST_ROOTS;
use crate::heap::{Cells, Key, Memory};
use crate::value::Tag;
use crate::{Table, Value};

/// The arguments of a quick call, where they lie.
#[derive(Clone, Copy)]
pub struct QuickArguments<'a>(pub(crate) &'a [Cell<u64>]);

impl QuickArguments<'_> {
    /// The arguments, if there are just so many.
    #[inline(always)]
    pub fn exactly<const N: usize>(self) -> Option<[Value; N]> {
        Some(self.0.as_array()?.each_ref().map(|cell| Value(cell.get())))
    }
}

/// What came of a quick call.
#[derive(Clone, Copy, Debug)]
pub enum Quick {
    /// Nothing was done, and the ordinary call is next.
    Declined,
    /// The call is done, at the cost of so many steps.
    Done(u32),
    /// The call is done, and blocks the process.
    Block,
}

/// The host's roots. See [`Vm::root`](crate::Vm::root).
pub type QuickRoots = [Value; HOST_ROOTS];

/// The heap during a quick call, in which nothing can be allocated.
#[derive(Clone, Copy)]
pub struct QuickHeap<'a>(pub(crate) Cells<'a>);

impl<'a> QuickHeap<'a> {
    /// `rawget(table, key)` for a key that is a table. `hint` is for the caller to keep between calls, and may be anything.
    #[inline(always)]
    pub fn get(self, table: Table, key: Table, hint: &mut usize) -> Value {
        let hashed = || Key { value: key.into(), hash: self.0.header(key.0).hash().into() };
        let found = table.entries(self.0).find_hinted(self.0, *hint, key.into(), hashed, |found| *hint = found);
        found.map_or(Value::NIL, |(_, value)| value)
    }

    /// The first item of a list.
    #[inline(always)]
    pub fn first(self, table: Table) -> Option<Value> {
        let list = table.list(self.0);
        self.0.get(list.first).filter(|_| list.len > 0).map(Value)
    }

    /// The words that hold a blob's bytes, lowest byte first.
    #[inline(always)]
    pub fn blob(self, value: Value) -> Option<&'a [Cell<u64>]> {
        let address = self.0.object(value, Tag::Internal, 0)?;
        self.0.slice(address + 1..address + 1 + self.0.header(address).length().div_ceil(8))
    }
}
