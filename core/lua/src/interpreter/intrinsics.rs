//! The commonest cases of the smallest library functions, which the inner loop does itself. For these, making a frame
//! would take longer than the work. Any other case, and every error, is left to the native.
//!
//! Each leaves the same words on the stack as its native does, the spent ones too, since they are bytes of the state.

use Results::One;

use super::running::{Next, Running};
use super::shortcuts;
use crate::bytecode::MULTI;
use crate::heap::{Address, Cells, Heap, Memory};
use crate::library::{GLOBAL, IPAIRS_NEXT, NEXT, PCALL, native};
use crate::machine::Event;
use crate::prices;
use crate::{QuickArguments, Table, Value};

const ASSERT: Value = native(GLOBAL, "assert");
const GETMETATABLE: Value = native(GLOBAL, "getmetatable");
const IPAIRS: Value = native(GLOBAL, "ipairs");
const PAIRS: Value = native(GLOBAL, "pairs");
const RAWGET: Value = native(GLOBAL, "rawget");
const SELECT: Value = native(GLOBAL, "select");
const SETMETATABLE: Value = native(GLOBAL, "setmetatable");
const TYPE: Value = native(GLOBAL, "type");
const ABS: Value = native("math", "abs");
const CEIL: Value = native("math", "ceil");
const FLOOR: Value = native("math", "floor");
const MAX: Value = native("math", "max");
const MIN: Value = native("math", "min");
const SQRT: Value = native("math", "sqrt");
const BYTE: Value = native("string", "byte");
const CHAR: Value = native("string", "char");
const SUB: Value = native("string", "sub");
const INSERT: Value = native("table", "insert");
const REMOVE: Value = native("table", "remove");

/// What an intrinsic returns.
enum Results {
    None,
    One(Value),
    /// So many slots, which end just before `end`.
    Last {
        count: usize,
        end: Address,
    },
}

impl Running<'_, '_> {
    /// Calls the library function in the register `distance`, if this is a case that needs no frame.
    #[inline(always)]
    pub(super) fn call_intrinsic(
        &mut self,
        function: Value,
        arguments: QuickArguments,
        distance: u8,
        wanted: u8,
    ) -> Option<Next> {
        let (cells, registers, count) = (self.cells, self.registers, arguments.0.len());
        let slot = self.context.frame.base + usize::from(distance);
        let first = Value(arguments.0.first()?.get());
        let second = || arguments.exactly().map(|[_, second]| second);
        let has_room = slot + 5 <= self.context.frame.end;
        let iterator = |function, control| {
            registers.set_above(distance, 2, function);
            registers.set_above(distance, 3, first);
            registers.set_above(distance, 4, control);
            Results::Last { count: 3, end: slot + 5 }
        };
        let last = |kept| Results::Last { count: kept, end: slot + 2 + count };
        let plain_table = || first.as_table().filter(|table| table.is_plain(cells));

        let results = match function {
            PCALL => return self.call_protected(distance, count),
            TYPE => One(self.context.type_names[first.type_of() as usize]),
            ASSERT if first.is_truthy() && count <= MOST_COPIED => last(count),
            SELECT if first == Heap::single_byte(b'#') => One(Value::count(count - 1)),
            SELECT if count <= MOST_COPIED => last(count - 1 - first.position_below(count)?),
            IPAIRS if has_room => iterator(IPAIRS_NEXT, Value::count(0)),
            PAIRS if has_room && shortcuts::lacks(first.as_table()?, self.event(Event::Pairs), cells) => {
                iterator(NEXT, Value::NIL)
            }
            RAWGET => One(shortcuts::get_entry(first.as_table()?, second()?, cells)),
            GETMETATABLE if shortcuts::lacks(first.as_table()?, self.event(Event::Metatable), cells) => {
                One(first.as_table()?.metatable(cells).map_or(Value::NIL, Value::from))
            }
            SETMETATABLE => {
                plain_table()?.set_metatable(cells, Some(second()?.as_table()?));
                One(first)
            }

            FLOOR | CEIL if first.is_small() => One(first),
            FLOOR => One(whole(first, |float, whole| whole - i64::from(whole as f64 > float))?),
            CEIL => One(whole(first, |float, whole| whole + i64::from((whole as f64) < float))?),
            ABS if first.is_small() => One(Value::small(first.unbias().abs())?),
            ABS => One(Value(first.as_float()?.abs().to_bits())),
            SQRT => One(Value(Some(first.number_or_nan()).filter(|&number| number >= 0.0)?.sqrt().to_bits())),
            MAX => One(if shortcuts::less(first, second()?, false)? { second()? } else { first }),
            MIN => One(if shortcuts::less(second()?, first, false)? { second()? } else { first }),

            BYTE if count == 1 => One(i32::from(byte_at(cells, first, Value::count(1))?).into()),
            BYTE | SUB if count == 3 => {
                let [_, start, end] = arguments.exactly()?;
                let byte = byte_at(cells, first, start).filter(|_| start == end)?;
                One(if function == SUB { Heap::single_byte(byte) } else { i32::from(byte).into() })
            }
            BYTE => One(i32::from(byte_at(cells, first, second()?)?).into()),
            CHAR if count == 1 => One(Heap::single_byte(u8::try_from(first.unbias()).ok()?)),

            INSERT => plain_table()?.try_append(cells, second()?.non_nil()?).then_some(Results::None)?,
            REMOVE if count == 1 => One(pop(cells, plain_table()?)?),
            _ => return None,
        };
        let count = match results {
            Results::None if wanted <= 1 => self.give_one(distance, Value::NIL, wanted),
            Results::None => self.give_many(slot, slot, 0, wanted),
            One(value) => self.give_one(distance, value, wanted),
            Results::Last { count, end } => self.give_many(slot, end - count, count, wanted),
        };
        Some(self.pay(1, prices::INTRINSIC + count / prices::VALUES_PER_STEP))
    }

    /// Returns a value from a native whose frame is at the register `distance`, and gives the count of results.
    #[inline(always)]
    fn give_one(&mut self, distance: u8, value: Value, wanted: u8) -> usize {
        let slot = self.context.frame.base + usize::from(distance);
        self.registers.set(distance, value);
        if wanted > 1 { self.give_many(slot, slot, 1, wanted) } else { 1 }
    }

    /// Returns `count` values from `first`, from a native whose frame is at `slot`, and gives that count.
    #[inline(always)]
    pub(super) fn give_many(&mut self, slot: Address, first: Address, count: usize, wanted: u8) -> usize {
        let wanted = if wanted == MULTI { count } else { wanted.into() };
        self.cells.copy_down(first, slot, count.min(wanted));
        self.cells.pad(slot + count..slot + wanted);
        self.context.frame.top = slot + wanted;
        count
    }
}

/// The most arguments that an intrinsic passes on.
const MOST_COPIED: usize = 64;

/// Rounds a float whose result is a small integer. `adjust` gets the float and its part before the point.
#[inline(always)]
fn whole(value: Value, adjust: impl Fn(f64, i64) -> i64) -> Option<Value> {
    let float = Some(value.float_or_nan()).filter(|float| float.abs() < (1u64 << 49) as f64)?;
    Value::small(adjust(float, float as i64))
}

/// The byte of a string at a position that counts from 1.
#[inline(always)]
fn byte_at(cells: Cells, string: Value, position: Value) -> Option<u8> {
    let address: Address = string.is_string().then(|| string.address())?;
    let offset = position.position_below(cells.header(address).length())?;
    Some((cells.word(address + 1 + offset / 8) >> (offset % 8 * 8)) as u8)
}

/// Takes the last item of a list that is not empty.
#[inline(always)]
fn pop(cells: Cells, table: Table) -> Option<Value> {
    let list = table.list(cells);
    let last = list.first + list.len.checked_sub(1)?;
    let item = cells.value(last);
    cells.set(last, Value::NIL);
    table.trim(cells);
    Some(item)
}
