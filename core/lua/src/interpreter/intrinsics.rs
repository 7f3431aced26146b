//! The commonest cases of the smallest library functions, which the inner loop does itself. For these, making a frame
//! would take longer than the work. Any other case, and every error, is left to the native.
//!
//! Each leaves the same words on the stack as its native does, the spent ones too, since they are bytes of the state.

use Results::{Given, Items, Last, One};

use super::running::{Context, require};
use super::shortcuts;
use crate::bytecode::MULTI;
use crate::heap::{Address, CallFrame, Cells, Heap, Link, List, Memory, Registers};
use crate::library::{GLOBAL, HUGE_ANGLE, IPAIRS_NEXT, native};
use crate::machine::Event;
use crate::number::{ceil, floor};
use crate::{QuickArguments, Random, Table, Value, prices};

macro_rules! intrinsics {
    ($($library:tt: $($constant:ident $name:literal)+;)+) => {
        $($(pub(super) const $constant: Value = native($library, $name);)+)+

        /// Every function that [`evaluate`] knows, and `pcall`.
        #[cfg(threaded)]
        pub(super) const ALL: &[Value] = &[crate::library::PCALL, $($($constant,)+)+];
    };
}

intrinsics! {
    GLOBAL: ASSERT "assert" GETMETATABLE "getmetatable" IPAIRS "ipairs" NEXT "next" PAIRS "pairs"
        RAWEQUAL "rawequal" RAWGET "rawget"
        SELECT "select" SETMETATABLE "setmetatable" TYPE "type";
    "math": ABS "abs" CEIL "ceil" COS "cos" FLOOR "floor" MAX "max" MIN "min" RANDOM "random" SIN "sin" SQRT "sqrt";
    "string": BYTE "byte" CHAR "char" SUB "sub";
    "table": INSERT "insert" REMOVE "remove" UNPACK "unpack";
}

/// The most arguments that an intrinsic passes on.
const MOST_COPIED: usize = 64;

/// What an intrinsic returns.
#[derive(Clone, Copy)]
pub(super) enum Results {
    None,
    One(Value),
    /// So many of its arguments, from the end.
    Last(usize),
    /// The first so many of these.
    Given([Value; 3], usize),
    /// The items of a list.
    Items(List),
}

impl Results {
    /// Puts them where the call in the register `distance` wants them, and gives the call's price. The frame's top must be
    /// at the end of the arguments.
    #[inline(always)]
    pub fn place(
        self,
        link: Link,
        distance: u8,
        wanted: u8,
        registers: Registers,
        frame: &mut CallFrame,
        cells: Cells,
    ) -> Option<usize> {
        let slot = frame.base + usize::from(distance);
        let (first, count) = match self {
            Results::None if wanted > 1 => (slot, 0),
            Results::None | One(_) => {
                registers.set(distance, if let One(value) = self { value } else { Value::NIL });
                (slot, 1)
            }
            Last(kept) => (frame.top - kept, kept),
            Given(values, count) => {
                require!(slot + 2 + count <= frame.end);
                registers.set_above(distance, 2, values[0]);
                registers.set_above(distance, 3, values[1]);
                if count > 2 {
                    registers.set_above(distance, 4, values[2]);
                }
                (slot + 2, count)
            }
            Items(list) => {
                require!(slot + 2 + list.len <= frame.end);
                cells.copy_down(list.first, slot + 2, list.len);
                (slot + 2, list.len)
            }
        };
        registers.set_above(distance, 1, Value(link.0));
        match self {
            Results::None | One(_) if wanted <= 1 => {}
            One(_) if wanted == MULTI => frame.top = slot + 1,
            _ => frame.top = cells.place_results(first, count, slot, wanted),
        }
        Some(prices::INTRINSIC + count / prices::VALUES_PER_STEP)
    }
}

/// Does a library function's work, or gives `None` and changes nothing.
#[inline(always)]
pub(super) fn evaluate(
    function: Value,
    arguments: QuickArguments,
    cells: Cells,
    context: &mut Context,
) -> Option<Results> {
    if function == RANDOM {
        return random(arguments, context.random).map(One);
    }
    let (first, count) = (Value(arguments.0.first()?.get()), arguments.0.len());
    let second = || arguments.exactly().map(|[_, second]| second);
    let plain_table = || first.as_table().filter(|table| table.is_plain(cells));
    Some(match function {
        TYPE => One(context.type_names[first.type_of() as usize]),
        ASSERT if first.is_truthy() && count <= MOST_COPIED => Last(count),
        SELECT if first == Heap::single_byte(b'#') => One(Value::count(count - 1)),
        SELECT if count <= MOST_COPIED => Last(count - 1 - first.position_below(count)?),
        IPAIRS => Given([IPAIRS_NEXT, first, Value::count(0)], 3),
        PAIRS if shortcuts::lacks(first.as_table()?, context.event(Event::Pairs), cells) => {
            Given([NEXT, first, Value::NIL], 3)
        }
        // Its results take the places of two arguments, or else of one and a spare slot.
        NEXT if count == 2 || count == 1 && context.frame.top < context.frame.end => {
            let (table, key) = (first.as_table()?, second().unwrap_or(Value::NIL));
            let pair = table.next(cells, &mut table.cursor_after(cells, key)?, &mut context.steps);
            context.steps -= prices::HASHED_KEY as i64;
            pair.map_or(One(Value::NIL), |(key, value)| Given([key, value, Value::NIL], 2))
        }
        RAWEQUAL if !first.is_number() => One((first == second()?).into()),
        RAWGET => One(shortcuts::get_entry(first.as_table()?, second()?, cells)),
        GETMETATABLE if shortcuts::lacks(first.as_table()?, context.event(Event::Metatable), cells) => {
            One(first.as_table()?.metatable(cells).map_or(Value::NIL, Value::from))
        }
        SETMETATABLE => {
            plain_table()?.set_metatable(cells, Some(second()?.as_table()?));
            One(first)
        }

        FLOOR | CEIL if first.is_small() => One(first),
        FLOOR => One(Value::small(floor(moderate(first)?))?),
        CEIL => One(Value::small(ceil(moderate(first)?))?),
        ABS if first.is_small() => One(Value::small(first.unbias().abs())?),
        ABS => One(Value(first.as_float()?.abs().to_bits())),
        SQRT => One(Value(Some(first.number_or_nan()).filter(|&number| number >= 0.0)?.sqrt().to_bits())),
        SIN | COS if first.number_or_nan().abs() < HUGE_ANGLE => {
            context.steps -= prices::SERIES as i64;
            One(Value::float((if function == SIN { libm::sin } else { libm::cos })(first.number_or_nan())))
        }
        MAX | MIN if count == 3 => {
            let [_, second, third] = arguments.exactly()?;
            One(extreme(function, extreme(function, first, second)?, third)?)
        }
        MAX | MIN => One(extreme(function, first, second()?)?),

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
        UNPACK if count == 1 => Items(Some(plain_table()?.list(cells)).filter(|list| list.len <= MOST_COPIED)?),
        _ => return None,
    })
}

/// `math.max` or `math.min` of two numbers.
#[inline(always)]
fn extreme(function: Value, best: Value, next: Value) -> Option<Value> {
    let (low, high) = if function == MAX { (best, next) } else { (next, best) };
    Some(if shortcuts::less(low, high, false)? { next } else { best })
}

#[inline(always)]
fn random(arguments: QuickArguments, generator: &mut Random) -> Option<Value> {
    let (low, high) = match arguments.0 {
        [] => return Some(Value::float(generator.next_float())),
        [high] => (Value::count(1), Value(high.get())),
        [low, high] => (Value(low.get()), Value(high.get())),
        _ => return None,
    };
    require!(low.both_small(high) && low.0 <= high.0);
    Some(Value(low.0 + generator.next_at_most(high.0 - low.0)))
}

/// A float that rounds to a small integer.
#[inline(always)]
fn moderate(value: Value) -> Option<f64> {
    Some(value.float_or_nan()).filter(|float| float.abs() < (1u64 << 49) as f64)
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
