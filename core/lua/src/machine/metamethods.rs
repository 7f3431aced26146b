//! Finding metamethods, and following `__index` and `__newindex` chains.

use super::Vm;
use crate::heap::Memory;
use crate::limits::MAX_METAMETHOD_CHAIN;
use crate::number::Arithmetic;
use crate::{Error, Result, Value, prices};

/// A field of a metatable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    FloorDiv,
    Pow,
    Negate,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Complement,
    Index,
    NewIndex,
    Call,
    Concat,
    Length,
    Equal,
    Less,
    LessEqual,
    Close,
    Mode,
    Name,
    Metatable,
    ToString,
    Pairs,
}

impl Event {
    #[rustfmt::skip]
    pub const NAMES: [&str; 28] = [
        "__add", "__sub", "__mul", "__div", "__mod", "__idiv", "__pow", "__unm",
        "__band", "__bor", "__bxor", "__shl", "__shr", "__bnot",
        "__index", "__newindex", "__call", "__concat", "__len", "__eq", "__lt", "__le", "__close",
        "__mode", "__name", "__metatable", "__tostring", "__pairs",
    ];

    pub const fn of(operator: Arithmetic) -> Event {
        use Event::*;
        [Add, Sub, Mul, Div, Mod, FloorDiv, Pow, Negate, And, Or, Xor, Shl, Shr, Complement][operator as usize]
    }

    /// Whether what the metamethod returns is the result of the instruction that called it.
    #[inline(always)]
    pub fn gives_result(self) -> bool {
        self as u8 <= Event::Index as u8 || self == Event::Length
    }

    /// As messages have it, without the underscores.
    pub fn name(self) -> &'static str {
        &Event::NAMES[self as usize][2..]
    }
}

/// Where a chain of `__index` or `__newindex` ends.
pub(crate) enum Found {
    /// For a read, the value. For a write, the table to store in.
    Value(Value),
    /// A function to call with this object and the key.
    Handler { function: Value, object: Value },
    /// Something that cannot be indexed.
    Unindexable(Value),
}

impl Vm {
    #[inline]
    pub(crate) fn metamethod(&self, value: Value, event: Event) -> Option<Value> {
        let memory = self.heap.memory();
        self.metatable(value)?.entries(memory).get(memory, self.events[event as usize]).non_nil()
    }

    /// The first operand's metamethod, or else the second's.
    pub(crate) fn binary_metamethod(&self, left: Value, right: Value, event: Event) -> Option<Value> {
        self.metamethod(left, event).or_else(|| self.metamethod(right, event))
    }

    /// Follows the chain of [`Event::Index`] or [`Event::NewIndex`] for `object[key]`.
    pub(crate) fn follow(&mut self, event: Event, mut object: Value, key: Value) -> Result<Found> {
        for _ in 0..=MAX_METAMETHOD_CHAIN {
            self.charge(prices::CHAIN_LINK);
            let own = object.as_table().map(|table| self.get(table, key));
            let handler = if own.is_some_and(|own| !own.is_nil()) { None } else { self.metamethod(object, event) };
            match (handler, own) {
                (Some(function), _) if function.is_function() => return Ok(Found::Handler { function, object }),
                (Some(next), _) => object = next,
                (None, Some(own)) => return Ok(Found::Value(if event == Event::Index { own } else { object })),
                (None, None) => return Ok(Found::Unindexable(object)),
            }
        }
        Err(Error::operation(format!("'__{}' chain too long; possible loop", event.name())))
    }

    /// `left < right` or `left <= right`, if both are numbers or both are strings.
    #[inline]
    pub(crate) fn primitive_less(&mut self, left: Value, right: Value, or_equal: bool) -> Option<bool> {
        let order = if left.is_string() && right.is_string() {
            self.charge(self.bytes(left).len().min(self.bytes(right).len()) / prices::COPIED_BYTES_PER_STEP);
            Some(self.bytes(left).cmp(self.bytes(right)))
        } else {
            self.number(left)?.compare(self.number(right)?)
        };
        Some(order.is_some_and(|order| order.is_lt() || or_equal && order.is_eq()))
    }

    /// The error of comparing values that have no order.
    #[cold]
    pub(crate) fn order_error(&self, left: Value, right: Value) -> Error {
        let (left, right) = (self.type_name(left), self.type_name(right));
        Error::operation(if left == right {
            format!("attempt to compare two {left} values")
        } else {
            format!("attempt to compare {left} with {right}")
        })
    }

    /// The value in one of the running Lua function's registers.
    #[inline]
    pub(crate) fn register(&self, register: u8) -> Value {
        self.heap.memory().value(self.frame.base + usize::from(register))
    }
}
