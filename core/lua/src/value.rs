//! A Lua value in one 64-bit word.
//!
//! A float is its own bits. Everything else hides among the negative NaNs, which no float uses because every NaN is
//! stored as [`Value::NAN`]:
//!
//! | high bits | holds |
//! | --- | --- |
//! | up to `FFF0_0000` | a float |
//! | `FFF1_0000` | nil, false, true and the VM's own markers |
//! | `FFF1_0001` | a native function, by number |
//! | `FFF1_0002` to `FFF1_0008` | a heap object, by address |
//! | `FFF8_0000` and up | a *small* integer: 51 bits, plus a bias |
//!
//! The bias keeps small integers in order as words, so one comparison checks both the type and the range of a list
//! index, or both operands and the overflow of a sum. An integer past 51 bits is *wide*, and lives in the heap.

use crate::heap::{Address, Table, Thread};

const LAST_FLOAT: u64 = 0xFFF0 << 48;
const FIRST_SMALL: u64 = 0xFFF8 << 48;
const SMALL_ZERO: u64 = 0xFFFC << 48;

/// The high half of a value that is not a number in place.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Tag {
    Marker = 0xFFF1_0000,
    Native,
    String,
    Wide,
    Table,
    Closure,
    /// A native function with values of its own.
    Bound,
    Thread,
    /// An object that Lua code never sees.
    Internal,
}

/// The type of a value, as Lua's `type` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Type {
    Nil,
    Boolean,
    Number,
    String,
    Table,
    Function,
    Thread,
}

impl Type {
    pub(crate) const NAMES: [&str; 7] = ["nil", "boolean", "number", "string", "table", "function", "thread"];

    /// What `type` returns.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A Lua value. `==` compares the words, which is identity for everything but numbers.
///
/// Objects move when garbage is collected. That happens only inside [`Vm::run`](crate::Vm::run), never while a native
/// function is executing, and in [`Vm::shrink_to`](crate::Vm::shrink_to). A value held across those must be in a root,
/// in a native's slots, or in the ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::AnyBitPattern)]
#[repr(transparent)]
pub struct Value(pub(crate) u64);

impl Value {
    /// `nil`
    pub const NIL: Value = Value::tagged(Tag::Marker, 0);
    /// `false`
    pub const FALSE: Value = Value::tagged(Tag::Marker, 1);
    /// `true`
    pub const TRUE: Value = Value::tagged(Tag::Marker, 2);
    /// The key of a table entry that nothing can find any more.
    pub(crate) const DEAD_KEY: Value = Value::tagged(Tag::Marker, 3);
    /// Stands for `next` in a `for` loop whose control value is a position in the table.
    pub(crate) const TABLE_WALK: Value = Value::tagged(Tag::Marker, 4);
    /// The only NaN. Processors disagree on a NaN's sign and payload, and states must not.
    pub(crate) const NAN: Value = Value(0x7FF8 << 48);

    #[inline(always)]
    pub(crate) const fn tagged(tag: Tag, payload: Address) -> Value {
        Value((tag as u64) << 32 | payload as u32 as u64)
    }

    #[inline(always)]
    pub(crate) fn is(self, tag: Tag) -> bool {
        (self.0 >> 32) as u32 == tag as u32
    }

    #[inline(always)]
    pub(crate) fn address(self) -> Address {
        self.0 as u32 as Address
    }

    #[inline(always)]
    pub(crate) fn moved_to(self, address: Address) -> Value {
        Value(self.0 & !0xFFFF_FFFF | address as u64)
    }

    #[inline(always)]
    pub(crate) fn is_object(self) -> bool {
        (Tag::String as u64..=Tag::Internal as u64).contains(&(self.0 >> 32))
    }

    /// A float.
    #[inline(always)]
    pub fn float(number: f64) -> Value {
        if number.is_nan() {
            std::hint::cold_path();
            Value::NAN
        } else {
            Value(number.to_bits())
        }
    }

    /// The integer, if it is small enough to need no allocation.
    #[inline(always)]
    pub(crate) fn small(integer: i64) -> Option<Value> {
        let word = SMALL_ZERO.wrapping_add(integer as u64);
        (word >= FIRST_SMALL).then_some(Value(word))
    }

    /// The small integer that a float is exactly.
    #[inline(always)]
    pub(crate) fn from_whole_float(float: f64) -> Value {
        // Floats of this size are one apart, so the sum's low bits are the integer.
        const SHIFT: f64 = (3u64 << 51) as f64;
        Value((float + SHIFT).to_bits().wrapping_add(SMALL_ZERO - SHIFT.to_bits()))
    }

    /// A length or a position, which is always small.
    #[inline(always)]
    pub const fn count(count: usize) -> Value {
        Value(SMALL_ZERO.wrapping_add(count as u64))
    }

    #[inline(always)]
    pub(crate) fn is_small(self) -> bool {
        self.0 >= FIRST_SMALL
    }

    #[inline(always)]
    pub(crate) fn both_small(self, other: Value) -> bool {
        self.0 & other.0 >= FIRST_SMALL
    }

    /// The small integer. Any other value gives a number far outside the small range.
    #[inline(always)]
    pub(crate) fn unbias(self) -> i64 {
        self.0.wrapping_sub(SMALL_ZERO) as i64
    }

    /// The integer, if this is one of at most 51 bits. A wider one needs [`Vm::number`](crate::Vm::number).
    #[inline(always)]
    pub fn as_small(self) -> Option<i64> {
        self.is_small().then_some(self.unbias())
    }

    /// The position from 0 that this value has as an index into a list of `len` items.
    #[inline(always)]
    pub(crate) fn position_below(self, len: usize) -> Option<usize> {
        let position = self.0.wrapping_sub(SMALL_ZERO + 1);
        (position < len as u64).then_some(position as usize)
    }

    #[inline(always)]
    pub(crate) fn is_float(self) -> bool {
        self.0 <= LAST_FLOAT
    }

    /// The float; NaN for any other value.
    #[inline(always)]
    pub(crate) fn float_or_nan(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// The float, if this is one. Integers are not converted.
    #[inline(always)]
    pub fn as_float(self) -> Option<f64> {
        self.is_float().then_some(self.float_or_nan())
    }

    /// A float or a small integer, exactly; NaN for any other value.
    #[inline(always)]
    pub fn number_or_nan(self) -> f64 {
        if self.is_small() { self.unbias() as f64 } else { self.float_or_nan() }
    }

    /// Whether this is nil.
    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self == Value::NIL
    }

    /// Whether this is neither nil nor false.
    #[inline(always)]
    pub fn is_truthy(self) -> bool {
        self.0.wrapping_sub(Value::NIL.0) > 1
    }

    /// `None` for nil.
    #[inline(always)]
    pub fn non_nil(self) -> Option<Value> {
        (!self.is_nil()).then_some(self)
    }

    /// Whether this is an integer or a float.
    #[inline(always)]
    pub fn is_number(self) -> bool {
        self.is_float() || self.is_integer()
    }

    /// Whether this is an integer, as `math.type` has it.
    #[inline(always)]
    pub fn is_integer(self) -> bool {
        self.is_small() || self.is(Tag::Wide)
    }

    /// Whether this is a string. All strings are interned, so equal strings are equal values.
    #[inline(always)]
    pub fn is_string(self) -> bool {
        self.is(Tag::String)
    }

    /// Whether this is a function of any kind.
    #[inline(always)]
    pub fn is_function(self) -> bool {
        self.is(Tag::Closure) || self.is(Tag::Native) || self.is(Tag::Bound)
    }

    /// The table, if this is one.
    #[inline(always)]
    pub fn as_table(self) -> Option<Table> {
        self.is(Tag::Table).then_some(Table(self.address()))
    }

    /// The thread, if this is one.
    #[inline(always)]
    pub fn as_thread(self) -> Option<Thread> {
        self.is(Tag::Thread).then_some(Thread(self.address()))
    }

    /// The value's type.
    #[inline]
    pub fn type_of(self) -> Type {
        match self {
            _ if self.is_number() => Type::Number,
            _ if self.is(Tag::Table) => Type::Table,
            _ if self.is_string() => Type::String,
            _ if self.is_function() => Type::Function,
            _ if self.is(Tag::Thread) => Type::Thread,
            Value::TRUE | Value::FALSE => Type::Boolean,
            _ => Type::Nil,
        }
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(boolean: bool) -> Value {
        Value(Value::FALSE.0 + u64::from(boolean))
    }
}

impl From<i32> for Value {
    #[inline(always)]
    fn from(integer: i32) -> Value {
        Value(SMALL_ZERO.wrapping_add(integer as u64))
    }
}

impl From<Table> for Value {
    #[inline(always)]
    fn from(table: Table) -> Value {
        Value::tagged(Tag::Table, table.0)
    }
}

impl From<Thread> for Value {
    #[inline(always)]
    fn from(thread: Thread) -> Value {
        Value::tagged(Tag::Thread, thread.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_integers_end_at_51_bits() {
        for integer in [-(1 << 50), -1, 0, (1 << 50) - 1] {
            assert_eq!(Value::small(integer).and_then(Value::as_small), Some(integer));
            assert_eq!(Value::from_whole_float(integer as f64).as_small(), Some(integer));
        }
        for integer in [i64::MIN, -(1 << 50) - 1, 1 << 50, i64::MAX] {
            assert_eq!(Value::small(integer), None);
        }
    }

    #[test]
    fn no_float_passes_for_another_type() {
        for bits in [u64::MAX, FIRST_SMALL, Value::NIL.0, LAST_FLOAT, LAST_FLOAT + 1, 0] {
            let value = Value::float(f64::from_bits(bits));
            assert!(value.is_float() && !value.is_small() && !value.is_object() && value.is_truthy());
        }
    }
}
