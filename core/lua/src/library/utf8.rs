//! `utf8`. Lua's encoding goes up to 2^31 in six bytes; unless a function is told to be lax, it reads only Unicode.

use super::string::{Draft, convert_numeral};
use super::{INTERNAL, Library, native};
use crate::limits::MAX_VALUES;
use crate::{Error, Result, Step, Table, Value, Vm, prices};

pub(super) const LIBRARY: Library = Library {
    name: "utf8",
    functions: &[("char", char), ("codepoint", codepoint), ("codes", codes), ("len", len), ("offset", offset)],
    setup: Some(setup),
    has_lua: false,
};

pub(super) const HIDDEN: Library = Library {
    functions: &[("next_code", |vm| next_code(vm, false)), ("next_lax_code", |vm| next_code(vm, true))],
    ..Library::EMPTY
};

const NEXT_CODE: Value = native(INTERNAL, "next_code");
const NEXT_LAX_CODE: Value = native(INTERNAL, "next_lax_code");

const INVALID: &str = "invalid UTF-8 code";
/// The least code that takes one continuation byte, two, and so on.
const LEAST_CODES: [i32; 5] = [0x80, 0x800, 0x1_0000, 0x20_0000, 0x400_0000];

fn setup(vm: &mut Vm, library: Table) -> Result<()> {
    let pattern = vm.string(b"[\0-\x7F\xC2-\xFD][\x80-\xBF]*")?;
    vm.set_field(library, "charpattern", pattern)
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

fn continues_at(bytes: &[u8], offset: usize) -> bool {
    bytes.get(offset).copied().is_some_and(is_continuation)
}

/// The code at `offset`, and its length.
#[inline(always)]
fn decode(bytes: &[u8], offset: usize, is_lax: bool) -> Option<(i32, usize)> {
    let first = *bytes.get(offset)?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let length = first.leading_ones() as usize;
    let least = *LEAST_CODES.get(length.checked_sub(2)?)?;
    let add = |code: i32, &byte: &u8| is_continuation(byte).then_some(code << 6 | i32::from(byte & 0x3F));
    let code = bytes.get(offset + 1..offset + length)?.iter().try_fold(i32::from(first & 0x7F >> length), add)?;
    (code >= least && (is_lax || char::from_u32(code as u32).is_some())).then_some((code, length))
}

fn encode(out: &mut Vec<u8>, code: i32) {
    let continuations = LEAST_CODES.iter().take_while(|&&least| code >= least).count();
    let marker = if continuations == 0 { 0 } else { !(0x7F >> continuations) };
    out.push(marker | (code >> (6 * continuations)) as u8);
    out.extend((0..continuations).rev().map(|place| 0x80 | (code >> (6 * place)) as u8 & 0x3F));
}

/// An optional position, from 1. A negative one counts from the end, and gives 0 if that is before the start.
fn position_argument(vm: &mut Vm, argument: usize, default: i64, length: i64) -> Result<i64> {
    let position = vm.integer_argument_or(argument, default)?;
    Ok(if position < 0 { (length + position + 1).max(0) } else { position })
}

fn subject(vm: &mut Vm) -> Result<(Value, i64)> {
    vm.string_argument(1).map(|string| (string, vm.bytes(string).len() as i64))
}

fn char(vm: &mut Vm) -> Result<Step> {
    Draft::with(vm, |vm, draft| {
        for position in 1..=vm.slot_count() {
            if let Some(pause) = convert_numeral(vm, position)? {
                return Ok(pause);
            }
            let code = i32::try_from(vm.integer_argument(position)?).ok().filter(|&code| code >= 0);
            encode(&mut draft.text, code.ok_or_else(|| vm.argument_error(position, "value out of range"))?);
            vm.charge(prices::CHARACTER);
        }
        draft.finish(vm).map(Step::One)
    })
}

fn codepoint(vm: &mut Vm) -> Result<Step> {
    let (string, length) = subject(vm)?;
    let first = position_argument(vm, 2, 1, length)?;
    let (last, is_lax) = (position_argument(vm, 3, first, length)?, vm.slot(4).is_truthy());
    if first < 1 || last > length {
        return Err(vm.argument_error(if first < 1 { 2 } else { 3 }, "out of bounds"));
    }
    vm.truncate(0);
    let mut offset = (first - 1).min(last) as usize;
    while offset < last as usize {
        if vm.slot_count() == MAX_VALUES {
            return Err(Error::new("stack overflow (string slice too long)"));
        }
        let (code, size) = decode(vm.bytes(string), offset, is_lax).ok_or_else(|| Error::new(INVALID))?;
        vm.push(code.into())?;
        vm.charge(prices::CHARACTER);
        offset += size;
    }
    Ok(Step::Many(vm.slot_count()))
}

fn codes(vm: &mut Vm) -> Result<Step> {
    let string = vm.string_argument(1)?;
    if continues_at(vm.bytes(string), 0) {
        return Err(vm.argument_error(1, INVALID));
    }
    vm.give(&[if vm.slot(2).is_truthy() { NEXT_LAX_CODE } else { NEXT_CODE }, string, 0.into()])
}

#[inline(always)]
fn next_code(vm: &mut Vm, is_lax: bool) -> Result<Step> {
    let string = vm.string_argument(1)?;
    let previous = vm.slot(2).as_small().or_else(|| vm.coerce_to_number(vm.slot(2))?.to_integer()).unwrap_or(0);
    let start = usize::try_from(previous).unwrap_or(usize::MAX);
    let rest = vm.bytes(string).get(start..).unwrap_or_default();
    let skipped = rest.iter().take_while(|&&byte| is_continuation(byte)).count();
    let is_over = skipped == rest.len();
    let code = decode(rest, skipped, is_lax).filter(|&(_, size)| !continues_at(rest, skipped + size));
    vm.charge(prices::CHARACTER + skipped);
    match code {
        Some((code, _)) => vm.give(&[Value::count(start + skipped + 1), code.into()]),
        None if is_over => Ok(Step::Nothing),
        None => Err(Error::new(INVALID)),
    }
}

fn len(vm: &mut Vm) -> Result<Step> {
    let (string, length) = subject(vm)?;
    let (first, last) = (position_argument(vm, 2, 1, length)?, position_argument(vm, 3, -1, length)?);
    if !(1..=length + 1).contains(&first) {
        return Err(vm.argument_error(2, "initial position out of bounds"));
    }
    if last > length {
        return Err(vm.argument_error(3, "final position out of bounds"));
    }
    let (bytes, is_lax, start) = (vm.bytes(string), vm.slot(4).is_truthy(), first as usize - 1);
    // Most text is ASCII, which is checked many bytes at a time.
    let blocks = bytes.get(start..last as usize).unwrap_or_default().chunks(64);
    let ascii: usize = blocks.take_while(|block| block.is_ascii()).map(<[u8]>::len).sum();
    let (mut offset, mut count) = (start + ascii, ascii);
    while offset < last as usize
        && let Some((_, size)) = decode(bytes, offset, is_lax)
    {
        offset += size;
        count += 1;
    }
    vm.charge(ascii / prices::COPIED_BYTES_PER_STEP + (offset - start - ascii));
    if offset < last as usize {
        vm.give(&[Value::NIL, Value::count(offset + 1)])
    } else {
        Ok(Step::One(Value::count(count)))
    }
}

fn offset(vm: &mut Vm) -> Result<Step> {
    let ((string, length), count) = (subject(vm)?, vm.integer_argument(2)?);
    let position = position_argument(vm, 3, if count >= 0 { 1 } else { length + 1 }, length)?;
    if !(1..=length + 1).contains(&position) {
        return Err(vm.argument_error(3, "position out of bounds"));
    }
    let (bytes, from) = (vm.bytes(string), position as usize - 1);
    if count != 0 && continues_at(bytes, from) {
        return Err(Error::new("initial position is a continuation byte"));
    }
    // Both ends of the string count as the start of a character.
    let starts_character = |&offset: &usize| offset == 0 || !continues_at(bytes, offset);
    let skipped = usize::try_from(count.unsigned_abs().saturating_sub(1)).unwrap_or(usize::MAX);
    let (found, limit) = match count {
        0 => ((0..from + 1).rfind(starts_character), 0),
        1.. => ((from..bytes.len() + 1).filter(starts_character).nth(skipped), bytes.len()),
        _ => ((0..from).rev().filter(starts_character).nth(skipped), 0),
    };
    vm.charge(found.unwrap_or(limit).abs_diff(from) / prices::TESTED_BYTES_PER_STEP);
    Ok(Step::One(found.map_or(Value::NIL, |offset| Value::count(offset + 1))))
}
