//! `pack`, `packsize` and `unpack`. The native sizes, order and alignment are those of x86-64 Linux on every machine.

use super::{LONGEST_STRING, convert_numeral, draft::Draft, start_offset, substring};
use crate::limits::MAX_VALUES;
use crate::{Error, Result, Step, Value, Vm, prices};

const WIDEST_INTEGER: usize = 16;
const NATIVE_ALIGNMENT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Signed,
    Unsigned,
    Float,
    /// `c`: a string of a fixed size.
    Fixed,
    /// `s`: a string after its length, which has the option's size.
    Counted,
    /// `z`: a string before a zero.
    Terminated,
    /// `x`, or an option that only changes settings.
    Padding,
    /// `X`
    Alignment,
}

struct Field {
    kind: Kind,
    size: usize,
    /// Bytes that go before the field, to align it.
    padding: usize,
}

/// Reads the format, which is the first argument.
struct Format {
    text: Value,
    offset: usize,
    is_big_endian: bool,
    max_alignment: usize,
}

impl Format {
    fn new(vm: &mut Vm) -> Result<Format> {
        Ok(Format { text: vm.string_argument(1)?, offset: 0, is_big_endian: false, max_alignment: 1 })
    }

    /// The next field, given how many bytes come before it.
    #[inline(always)]
    fn next(&mut self, vm: &mut Vm, before: usize) -> Result<Option<Field>> {
        let start = self.offset;
        let Some((kind, size)) = self.option(vm.bytes(self.text))? else { return Ok(None) };
        let alignment = match kind {
            Kind::Fixed => 1,
            Kind::Alignment => match self.option(vm.bytes(self.text))? {
                Some((kind, size @ 1..)) if kind != Kind::Fixed => size,
                _ => return Err(vm.argument_error(1, "invalid next option for option 'X'")),
            },
            _ => size,
        };
        let alignment = alignment.clamp(1, self.max_alignment);
        if !alignment.is_power_of_two() {
            return Err(vm.argument_error(1, "format asks for alignment not power of 2"));
        }
        vm.charge(prices::PACK_OPTION + self.offset - start);
        Ok(Some(Field { kind, size, padding: before.wrapping_neg() & (alignment - 1) }))
    }

    /// The next option and its size. A zero ends the format, as it does in stock Lua.
    #[inline(always)]
    fn option(&mut self, text: &[u8]) -> Result<Option<(Kind, usize)>> {
        let Some(&letter @ 1..) = text.get(self.offset) else { return Ok(None) };
        self.offset += 1;
        let integer = if letter.is_ascii_lowercase() { Kind::Signed } else { Kind::Unsigned };
        Ok(Some(match letter {
            b'b' | b'B' => (integer, 1),
            b'h' | b'H' => (integer, 2),
            b'i' | b'I' => (integer, self.integer_size(text, 4)?),
            b'l' | b'L' | b'j' | b'J' | b'T' => (integer, 8),
            b'f' => (Kind::Float, 4),
            b'd' | b'n' => (Kind::Float, 8),
            b'c' => (Kind::Fixed, self.number(text).ok_or_else(|| Error::new("missing size for format option 'c'"))?),
            b's' => (Kind::Counted, self.integer_size(text, 8)?),
            b'z' => (Kind::Terminated, 0),
            b'x' => (Kind::Padding, 1),
            b'X' => (Kind::Alignment, 0),
            b' ' => (Kind::Padding, 0),
            b'<' | b'=' | b'>' => {
                self.is_big_endian = letter == b'>';
                (Kind::Padding, 0)
            }
            b'!' => {
                self.max_alignment = self.integer_size(text, NATIVE_ALIGNMENT)?;
                (Kind::Padding, 0)
            }
            _ => return Err(Error::new([b"invalid format option '", &[letter][..], b"'"].concat())),
        }))
    }

    /// Reads digits for as long as the number is sure to stay within the longest string.
    fn number(&mut self, text: &[u8]) -> Option<usize> {
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = text.get(self.offset)
            && number <= Some((LONGEST_STRING - 9) / 10)
        {
            number = Some(10 * number.unwrap_or(0) + usize::from(digit - b'0'));
            self.offset += 1;
        }
        number
    }

    fn integer_size(&mut self, text: &[u8], default: usize) -> Result<usize> {
        match self.number(text).unwrap_or(default) {
            size @ 1..=WIDEST_INTEGER => Ok(size),
            size => Err(Error::new(format!("integral size ({size}) out of limits [1,{WIDEST_INTEGER}]"))),
        }
    }

    fn write(&self, out: &mut Vec<u8>, bits: i128, size: usize) {
        let bytes =
            if self.is_big_endian { (bits << (8 * (WIDEST_INTEGER - size))).to_be_bytes() } else { bits.to_le_bytes() };
        // A copy of a fixed length is much faster than one of `size`.
        out.extend_from_slice(&bytes);
        out.truncate(out.len() - (WIDEST_INTEGER - size));
    }

    /// The 64 bits that `bytes` stand for.
    fn read(&self, bytes: &[u8], is_signed: bool) -> Result<i64> {
        let add = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
        let bits = if self.is_big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rfold(0, add) };
        let unused = 8 * (WIDEST_INTEGER - bytes.len());
        let integer = if is_signed {
            i64::try_from((bits << unused) as i128 >> unused).ok()
        } else {
            u64::try_from(bits).ok().map(u64::cast_signed)
        };
        integer.ok_or_else(|| Error::new(format!("{}-byte integer does not fit into Lua Integer", bytes.len())))
    }
}

pub(super) fn pack(vm: &mut Vm) -> Result<Step> {
    let mut format = Format::new(vm)?;
    Draft::with(vm, |vm, draft| {
        let (out, mut position) = (&mut draft.text, 1);
        while let Some(Field { kind, size, padding }) = format.next(vm, out.len())? {
            vm.check_size(out.len() + padding + size)?;
            out.resize(out.len() + padding, 0);
            if matches!(kind, Kind::Padding | Kind::Alignment) {
                out.resize(out.len() + size, 0);
                continue;
            }
            position += 1;
            vm.charge(prices::PACK_VALUE);
            if position > vm.slot_count() {
                // Stock Lua reports a missing value here as nil.
                vm.push(Value::NIL)?;
            }
            if matches!(kind, Kind::Fixed | Kind::Counted | Kind::Terminated) {
                pack_string(vm, &format, out, kind, size, position)?;
            } else if let Some(pause) = convert_numeral(vm, position)? {
                return Ok(pause);
            } else {
                format.write(out, number_bits(vm, kind, size, position)?, size);
            }
        }
        draft.finish(vm).map(Step::One)
    })
}

fn number_bits(vm: &mut Vm, kind: Kind, size: usize, position: usize) -> Result<i128> {
    if kind == Kind::Float {
        let float = vm.float_argument(position)?;
        // Processors disagree on the bits of a converted NaN.
        let single = if float.is_nan() { 0x7FC0_0000 } else { (float as f32).to_bits() };
        return Ok(if size == 4 { single.into() } else { Value::float(float).0.into() });
    }
    let integer = vm.integer_argument(position)?;
    match kind {
        Kind::Signed if matches!(i128::from(integer) >> (8 * size - 1), 0 | -1) => Ok(integer.into()),
        Kind::Signed => Err(vm.argument_error(position, "integer overflow")),
        _ if fits(integer as u64, size) => Ok((integer as u64).into()),
        _ => Err(vm.argument_error(position, "unsigned overflow")),
    }
}

fn fits(number: u64, size: usize) -> bool {
    size >= 8 || number >> (8 * size) == 0
}

fn pack_string(
    vm: &mut Vm,
    format: &Format,
    out: &mut Vec<u8>,
    kind: Kind,
    size: usize,
    position: usize,
) -> Result<()> {
    let string = vm.string_argument(position)?;
    let bytes = vm.bytes(string);
    let zeros = match kind {
        Kind::Fixed => size.checked_sub(bytes.len()).ok_or("string longer than given size"),
        Kind::Counted if fits(bytes.len() as u64, size) => {
            format.write(out, bytes.len() as i128, size);
            Ok(0)
        }
        Kind::Counted => Err("string length does not fit in given size"),
        _ if bytes.contains(&0) => Err("string contains zeros"),
        _ => Ok(1),
    };
    let length = out.len() + bytes.len() + zeros.map_err(|problem| vm.argument_error(position, problem))?;
    vm.check_size(length)?;
    let written = length - out.len();
    out.extend_from_slice(bytes);
    out.resize(length, 0);
    vm.charge(written / prices::SCANNED_BYTES_PER_STEP);
    Ok(())
}

pub(super) fn packsize(vm: &mut Vm) -> Result<Step> {
    let (mut format, mut total) = (Format::new(vm)?, 0);
    while let Some(Field { kind, size, padding }) = format.next(vm, total)? {
        if matches!(kind, Kind::Counted | Kind::Terminated) {
            return Err(vm.argument_error(1, "variable-length format"));
        }
        if padding + size > LONGEST_STRING - total {
            return Err(vm.argument_error(1, "format result too large"));
        }
        total += padding + size;
    }
    Ok(Step::One(Value::count(total)))
}

pub(super) fn unpack(vm: &mut Vm) -> Result<Step> {
    let (mut format, data) = (Format::new(vm)?, vm.string_argument(2)?);
    let length = vm.bytes(data).len();
    let mut offset = start_offset(vm.integer_argument_or(3, 1)?, length);
    if offset > length {
        return Err(vm.argument_error(3, "initial position out of string"));
    }
    let too_short = |vm: &Vm| vm.argument_error(2, "data string too short");
    vm.truncate(0);
    while let Some(Field { kind, size, padding }) = format.next(vm, offset)? {
        let start = offset + padding;
        offset = start + size;
        let bytes = vm.bytes(data).get(start..offset).ok_or_else(|| too_short(vm))?;
        let value = match kind {
            Kind::Padding | Kind::Alignment => continue,
            Kind::Signed | Kind::Unsigned => vm.integer(format.read(bytes, kind == Kind::Signed)?)?,
            Kind::Float if size == 4 => Value::float(f32::from_bits(format.read(bytes, false)? as u32).into()),
            Kind::Float => Value::float(f64::from_bits(format.read(bytes, false)? as u64)),
            Kind::Fixed => substring(vm, data, start..offset)?,
            Kind::Counted => {
                let end = (offset as u64).saturating_add(format.read(bytes, false)? as u64);
                if end > length as u64 {
                    return Err(too_short(vm));
                }
                offset = end as usize;
                substring(vm, data, start + size..offset)?
            }
            Kind::Terminated => {
                let count = memchr::memchr(0, &vm.bytes(data)[start..]);
                offset += 1 + count.ok_or_else(|| vm.argument_error(2, "unfinished string for format 'z'"))?;
                substring(vm, data, start..offset - 1)?
            }
        };
        // The last result is the position.
        if vm.slot_count() + 1 >= MAX_VALUES {
            return Err(Error::new("stack overflow (too many results)"));
        }
        vm.push(value)?;
        vm.charge(prices::PACK_VALUE);
    }
    vm.push(Value::count(offset + 1))?;
    Ok(Step::Many(vm.slot_count()))
}
