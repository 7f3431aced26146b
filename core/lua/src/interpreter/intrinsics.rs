//! The commonest cases of the smallest library functions, which the inner loop does itself. For these, making a frame
//! would take longer than the work. Any other case, and every error, is left to the native.

use super::running::{Next, Running};
use super::shortcuts;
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
        let one = |value: Value| {
            registers.set(distance, value);
            1
        };
        let iterator = |function, control| {
            registers.set(distance, function);
            registers.set_above(distance, 1, first);
            registers.set_above(distance, 2, control);
            3
        };
        let last = |kept: usize| {
            cells.copy_down(slot + 2 + count - kept, slot, kept);
            kept
        };
        let plain_table = || first.as_table().filter(|table| table.is_plain(cells));

        let results = match function {
            PCALL => return self.call_protected(distance, count, wanted),
            TYPE => one(self.context.type_names[first.type_of() as usize]),
            ASSERT if first.is_truthy() && count <= MOST_COPIED => last(count),
            SELECT if first == Heap::single_byte(b'#') => one(Value::count(count - 1)),
            SELECT if count <= MOST_COPIED => last(count - 1 - first.position_below(count)?),
            IPAIRS => iterator(IPAIRS_NEXT, Value::count(0)),
            PAIRS if shortcuts::lacks(first.as_table()?, self.event(Event::Pairs), cells) => iterator(NEXT, Value::NIL),
            RAWGET => one(shortcuts::get_entry(first.as_table()?, second()?, cells)),
            GETMETATABLE if shortcuts::lacks(first.as_table()?, self.event(Event::Metatable), cells) => {
                one(first.as_table()?.metatable(cells).map_or(Value::NIL, Value::from))
            }
            SETMETATABLE => {
                plain_table()?.set_metatable(cells, Some(second()?.as_table()?));
                one(first)
            }

            FLOOR | CEIL if first.is_small() => one(first),
            FLOOR => one(whole(first, |float, whole| whole - i64::from(whole as f64 > float))?),
            CEIL => one(whole(first, |float, whole| whole + i64::from((whole as f64) < float))?),
            ABS if first.is_small() => one(Value::small(first.unbias().abs())?),
            ABS => one(Value(first.as_float()?.abs().to_bits())),
            SQRT => one(Value(Some(first.number_or_nan()).filter(|&number| number >= 0.0)?.sqrt().to_bits())),
            MAX => one(if shortcuts::less(first, second()?, false)? { second()? } else { first }),
            MIN => one(if shortcuts::less(second()?, first, false)? { second()? } else { first }),

            BYTE if count == 1 => one(i32::from(byte_at(cells, first, Value::count(1))?).into()),
            BYTE | SUB if count == 3 => {
                let [_, start, end] = arguments.exactly()?;
                let byte = byte_at(cells, first, start).filter(|_| start == end)?;
                one(if function == SUB { Heap::single_byte(byte) } else { i32::from(byte).into() })
            }
            BYTE => one(i32::from(byte_at(cells, first, second()?)?).into()),
            CHAR if count == 1 => one(Heap::single_byte(u8::try_from(first.unbias()).ok()?)),

            INSERT => plain_table()?.try_append(cells, second()?.non_nil()?).then_some(0)?,
            REMOVE if count == 1 => one(pop(cells, plain_table()?)?),
            _ => return None,
        };
        self.adjust_results::<true>(slot, results, wanted);
        Some(self.pay(1, prices::INTRINSIC + results / prices::VALUES_PER_STEP))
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
