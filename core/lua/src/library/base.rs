//! The base functions that inspect and convert values.

use super::{GLOBAL, Library};
use crate::machine::{Event, Root};
use crate::{Error, Phase, Result, Step, Table, Value, Vm, prices};

pub(super) const LIBRARY: Library = Library {
    name: GLOBAL,
    functions: &[
        ("collectgarbage", collectgarbage),
        ("getmetatable", getmetatable),
        ("print", print),
        ("rawequal", |vm| Ok(Step::One(vm.raw_equal(vm.any_argument(1)?, vm.any_argument(2)?).into()))),
        ("rawget", |vm| Ok(Step::One(vm.get(vm.table_argument(1)?, vm.any_argument(2)?)))),
        ("rawlen", rawlen),
        ("rawset", rawset),
        ("select", select),
        ("setmetatable", setmetatable),
        ("tonumber", tonumber),
        ("tostring", tostring),
        ("type", |vm| Ok(Step::One(vm.type_names[vm.any_argument(1)?.type_of() as usize]))),
        ("warn", warn),
    ],
    setup: Some(setup),
    has_lua: false,
};

/// The phase in which the last slot is what a `__tostring` returned.
const CONVERTED: Phase = 1;

fn setup(vm: &mut Vm, globals: Table) -> Result<()> {
    let version = vm.string("Lua 5.4")?;
    vm.set_field(globals, "_VERSION", version)?;
    let (serials, weak_keys, mode) = (vm.new_table(0, 0)?, vm.new_table(0, 1)?, vm.string("k")?);
    vm.set_field(weak_keys, "__mode", mode)?;
    serials.set_metatable(vm.heap.cells(), Some(weak_keys));
    vm.set_own_root(Root::Serials, serials.into());
    Ok(())
}

/// The collector has no settings, so the options that would change them only answer as if they had.
fn collectgarbage(vm: &mut Vm) -> Result<Step> {
    let option = if vm.slot(1).is_nil() { vm.string("collect")? } else { vm.string_argument(1)? };
    let result = match vm.bytes(option) {
        name @ (b"collect" | b"step") => {
            let result = if name == b"step" { Value::TRUE } else { 0.into() };
            vm.heap.request_collection();
            result
        }
        b"count" => Value::float(size_of_val(vm.heap.used()) as f64 / 1024.0),
        b"isrunning" => Value::TRUE,
        b"incremental" | b"generational" => vm.string("incremental")?,
        b"stop" | b"restart" | b"setpause" | b"setstepmul" => 0.into(),
        _ => return Err(vm.argument_error(1, format_args!("invalid option '{}'", vm.text(option)))),
    };
    // Returning in a later turn lets the collection happen first, while the caller's spent registers are dead.
    vm.give(&[result])?;
    Ok(vm.pause_then(crate::machine::FORWARD))
}

fn getmetatable(vm: &mut Vm) -> Result<Step> {
    let object = vm.any_argument(1)?;
    let metatable = vm.metamethod(object, Event::Metatable).or_else(|| vm.metatable(object).map(Value::from));
    Ok(Step::One(metatable.unwrap_or(Value::NIL)))
}

fn setmetatable(vm: &mut Vm) -> Result<Step> {
    let table = vm.table_argument(1)?;
    let metatable = vm.slot(2).as_table();
    if metatable.is_none() && (vm.slot_count() < 2 || !vm.slot(2).is_nil()) {
        return Err(vm.type_error(2, "nil or table"));
    }
    if vm.metamethod(table.into(), Event::Metatable).is_some() {
        return Err(Error::new("cannot change a protected metatable"));
    }
    table.check_writable(vm.heap.memory())?;
    table.set_metatable(vm.heap.cells(), metatable);
    Ok(Step::One(table.into()))
}

/// Between calls of `__tostring`, the last slot holds the position of the argument to write next.
fn print(vm: &mut Vm) -> Result<Step> {
    let mut position = 1;
    if vm.phase() == CONVERTED {
        let text = converted(vm)?;
        position = vm.pop().unbias().clamp(1, vm.slot_count().max(1) as i64) as usize;
        print_value(vm, position, text)?;
        position += 1;
    }
    for position in position..=vm.slot_count() {
        let value = vm.slot(position);
        if let Some(function) = vm.metamethod(value, Event::ToString) {
            vm.push(Value::count(position))?;
            return vm.call_then(CONVERTED, function, &[value]);
        }
        if vm.steps() <= 0 && value.is_string() {
            vm.push(Value::count(position))?;
            vm.push(value)?;
            return Ok(vm.pause_then(CONVERTED));
        }
        print_value(vm, position, value)?;
    }
    vm.output.push(b'\n');
    vm.charge(prices::PRINT_LINE);
    Ok(Step::Nothing)
}

fn print_value(vm: &mut Vm, position: usize, value: Value) -> Result<()> {
    let mut text = if position > 1 { vec![b'\t'] } else { Vec::new() };
    vm.write_plain(value, &mut text)?;
    // The longest text would overflow a 32-bit `usize`.
    vm.charge(prices::PRINT_BYTE * text.len().min(u32::MAX as usize / prices::PRINT_BYTE));
    vm.output.append(&mut text);
    Ok(())
}

/// Takes the result of a `__tostring`.
pub(super) fn converted(vm: &mut Vm) -> Result<Value> {
    let text = vm.pop();
    match vm.number(text) {
        Some(number) => vm.number_to_string(number),
        None if text.is_string() => Ok(text),
        None => Err(Error::new("'__tostring' must return a string")),
    }
}

fn tostring(vm: &mut Vm) -> Result<Step> {
    if vm.phase() == CONVERTED {
        return converted(vm).map(Step::One);
    }
    let value = vm.any_argument(1)?;
    match vm.metamethod(value, Event::ToString) {
        Some(function) => vm.call_then(CONVERTED, function, &[value]),
        None if value.is_string() => Ok(Step::One(value)),
        None => vm.build_string(|vm, text| vm.write_plain(value, text)).map(Step::One),
    }
}

fn tonumber(vm: &mut Vm) -> Result<Step> {
    if vm.slot(2).is_nil() {
        let number = vm.coerce_to_number(vm.any_argument(1)?);
        return number.map_or(Ok(Value::NIL), |number| vm.number_value(number)).map(Step::One);
    }
    let (text, base) = (vm.slot(1), vm.integer_argument(2)?);
    if !text.is_string() {
        return Err(vm.type_error(1, "string"));
    }
    if !(2..=36).contains(&base) {
        return Err(vm.argument_error(2, "base out of range"));
    }
    vm.charge(vm.bytes(text).len());
    let integer = parse_in_base(vm.bytes(text), base as u32);
    integer.map_or(Ok(Value::NIL), |integer| vm.integer(integer)).map(Step::One)
}

fn parse_in_base(text: &[u8], base: u32) -> Option<i64> {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r');
    let (first, last) = (text.iter().position(|byte| !is_space(byte))?, text.iter().rposition(|byte| !is_space(byte))?);
    let (sign, digits) = match &text[first..=last] {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let add =
        |sum: i64, &digit| Some(sum.wrapping_mul(base.into()).wrapping_add(char::from(digit).to_digit(base)?.into()));
    Some(digits.iter().try_fold(0, add)?.wrapping_mul(sign)).filter(|_| !digits.is_empty())
}

fn rawlen(vm: &mut Vm) -> Result<Step> {
    let object = vm.slot(1);
    match object.as_table() {
        Some(table) => Ok(Step::One(Value::count(vm.len(table)))),
        None if object.is_string() => Ok(Step::One(Value::count(vm.bytes(object).len()))),
        None => Err(vm.type_error(1, "table or string")),
    }
}

fn rawset(vm: &mut Vm) -> Result<Step> {
    let table = vm.table_argument(1)?;
    vm.set(table, vm.any_argument(2)?, vm.any_argument(3)?)?;
    Ok(Step::One(table.into()))
}

fn select(vm: &mut Vm) -> Result<Step> {
    let count = vm.slot_count().saturating_sub(1) as i64;
    if vm.slot(1).is_string() && vm.bytes(vm.slot(1)).starts_with(b"#") {
        return Ok(Step::One(Value::count(count as usize)));
    }
    match vm.integer_argument(1)? {
        first @ 1.. => Ok(Step::Many((count - (first - 1)).max(0) as usize)),
        back if (-count..0).contains(&back) => Ok(Step::Many(-back as usize)),
        _ => Err(vm.argument_error(1, "index out of range")),
    }
}

/// Warnings are off, as they are in stock Lua until a script turns them on; a cart has nowhere to send them.
fn warn(vm: &mut Vm) -> Result<Step> {
    (1..=vm.slot_count().max(1)).try_for_each(|position| vm.string_argument(position).map(drop))?;
    Ok(Step::Nothing)
}
