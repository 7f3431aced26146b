//! `format`, which stops for each `__tostring`, and between conversions when the steps run out.

use super::class::Class;
use super::conversion::Conversion;
use super::draft::Draft;
use crate::library::base::converted;
use crate::machine::Event;
use crate::{Error, Number, Phase, Result, Step, Type, Value, Vm, prices};

/// In both phases, four slots follow the arguments: the draft's two, the offset of a `%`, and its argument's position.
const PAUSED: Phase = 1;
/// After those comes what the argument's `__tostring` returned.
const CONVERTED: Phase = 2;

/// Flags, width and precision of one conversion, in bytes.
const LONGEST_MODIFIERS: usize = 20;

pub(super) fn format(vm: &mut Vm) -> Result<Step> {
    let template = vm.string_argument(1)?;
    Draft::with(vm, |vm, draft| write_all(vm, draft, template))
}

#[inline(always)]
fn write_all(vm: &mut Vm, draft: &mut Draft, template: Value) -> Result<Step> {
    let (mut offset, mut position, mut shown) = (0, 2, None);
    if vm.phase() != 0 {
        shown = (vm.phase() == CONVERTED).then(|| converted(vm)).transpose()?;
        position = vm.pop().unbias().clamp(2, vm.slot_count().max(2) as i64) as usize;
        offset = vm.pop().unbias() as usize;
        let (kept, blob) = (vm.pop(), vm.pop());
        draft.take_up(vm, [blob, kept])?;
    }
    let first_position = position;
    loop {
        let rest = vm.bytes(template).get(offset..).ok_or_else(Error::corrupt)?;
        let plain = b'%'.find(rest).unwrap_or(rest.len());
        let copying = plain / prices::COPIED_BYTES_PER_STEP;
        draft.append(&rest[..plain]);
        offset += plain;
        let directive = match &rest[plain..] {
            [] => {
                vm.charge(copying);
                return draft.finish(vm).map(Step::One);
            }
            [_, b'%', ..] => {
                draft.text.push(b'%');
                offset += 2;
                vm.charge(prices::PIECE + copying);
                continue;
            }
            [_, directive @ ..] => directive,
        };
        if position > vm.slot_count() {
            return Err(vm.argument_error(position, "no value"));
        }
        let directive = Directive::read(directive)?;
        vm.charge(prices::DIRECTIVE + copying);

        let argument = vm.slot(position);
        let wants_text = directive.letter == b's' && shown.is_none();
        let to_string = if wants_text { vm.metamethod(argument, Event::ToString) } else { None };
        if to_string.is_some() || vm.steps() <= 0 && position > first_position {
            let [blob, kept] = draft.keep(vm)?;
            [blob, kept, Value::count(offset), Value::count(position)]
                .into_iter()
                .try_for_each(|slot| vm.push(slot))?;
            return match to_string {
                Some(function) => vm.call_then(CONVERTED, function, &[argument]),
                None => Ok(vm.pause_then(PAUSED)),
            };
        }
        if let Some(text) = shown.take() {
            vm.set_slot(position, text);
        }
        offset += 1;
        directive.write(vm, &mut draft.text, position, offset)?;
        draft.check_size(vm)?;
        offset += directive.modifiers + 1;
        position += 1;
    }
}

/// A conversion as the template has it, which may be wrong.
#[derive(Clone, Copy)]
struct Directive {
    /// How many bytes come between the `%` and the letter.
    modifiers: usize,
    letter: u8,
    conversion: Option<Conversion>,
}

impl Directive {
    /// Reads what follows a `%`.
    #[inline(always)]
    fn read(text: &[u8]) -> Result<Directive> {
        let is_modifier = |byte: &&u8| matches!(byte, b'-' | b'+' | b' ' | b'#' | b'.' | b'0'..=b'9');
        let modifiers = text.iter().take(LONGEST_MODIFIERS + 1).take_while(is_modifier).count();
        if modifiers > LONGEST_MODIFIERS {
            return Err(Error::new("invalid format (too long)"));
        }
        let letter = text.get(modifiers).copied().unwrap_or(0);
        Ok(Directive { modifiers, letter, conversion: Conversion::parse(&text[..modifiers], letter) })
    }

    /// Writes the argument at `position`. `offset` is where the template has this directive, for messages.
    #[inline(always)]
    fn write(self, vm: &mut Vm, out: &mut Vec<u8>, position: usize, offset: usize) -> Result<()> {
        let conversion = |vm: &Vm| {
            self.conversion.ok_or_else(|| self.error(vm, offset, "invalid conversion specification: '%", "'"))
        };
        let (argument, start) = (vm.slot(position), out.len());
        match self.letter {
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => {
                let integer = vm.integer_argument(position)?;
                conversion(vm)?.write_integer(out, integer);
            }
            b'a' | b'A' | b'e' | b'E' | b'f' | b'g' | b'G' => {
                // Stock Lua checks the modifiers first for these two, and the argument first for the rest.
                if matches!(self.letter, b'a' | b'A') {
                    conversion(vm)?;
                }
                let float = vm.float_argument(position)?;
                let price = conversion(vm)?.write_float(out, float);
                vm.charge(price);
            }
            b's' => {
                vm.write_plain(argument, out)?;
                vm.charge((out.len() - start) / prices::COPIED_BYTES_PER_STEP);
                if self.modifiers > 0 {
                    if out[start..].contains(&0) {
                        return Err(vm.argument_error(position, "string contains zeros"));
                    }
                    conversion(vm)?.fit_text(out, start);
                }
            }
            b'c' => {
                let conversion = conversion(vm)?;
                out.push(vm.integer_argument(position)? as u8);
                conversion.fit_text(out, start);
            }
            b'p' => {
                let conversion = conversion(vm)?;
                match argument.type_of() {
                    Type::Nil | Type::Boolean | Type::Number => out.extend_from_slice(b"(null)"),
                    _ => out.extend_from_slice(vm.serial(argument)?.as_bytes()),
                }
                conversion.fit_text(out, start);
            }
            b'q' if self.modifiers > 0 => return Err(Error::new("specifier '%q' cannot have modifiers")),
            b'q' => write_literal(vm, out, position)?,
            _ => return Err(self.error(vm, offset, "invalid conversion '%", "' to 'format'")),
        }
        Ok(())
    }

    /// A message that quotes the directive.
    #[cold]
    fn error(self, vm: &Vm, offset: usize, before: &str, after: &str) -> Error {
        let length = self.modifiers + usize::from(self.letter != 0);
        let text = vm.bytes(vm.slot(1)).get(offset..offset + length).unwrap_or_default();
        Error::new([before.as_bytes(), text, after.as_bytes()].concat())
    }
}

/// `%q`: source that gives the same value back.
fn write_literal(vm: &mut Vm, out: &mut Vec<u8>, position: usize) -> Result<()> {
    let (value, start) = (vm.slot(position), out.len());
    match vm.number(value) {
        // In decimal, it would read as the negation of a float.
        Some(Number::Integer(i64::MIN)) => out.extend_from_slice(b"0x8000000000000000"),
        Some(Number::Float(f64::INFINITY)) => out.extend_from_slice(b"1e9999"),
        Some(Number::Float(f64::NEG_INFINITY)) => out.extend_from_slice(b"-1e9999"),
        Some(Number::Float(float)) if float.is_nan() => out.extend_from_slice(b"(0/0)"),
        Some(Number::Float(float)) => _ = Conversion::plain(b'a').write_float(out, float),
        None if value.is_string() => write_quoted(vm, out, vm.bytes(value))?,
        None if !matches!(value.type_of(), Type::Nil | Type::Boolean) => {
            return Err(vm.argument_error(position, "value has no literal form"));
        }
        _ => vm.write_plain(value, out)?,
    }
    vm.charge(out.len() - start);
    Ok(())
}

fn write_quoted(vm: &Vm, out: &mut Vec<u8>, text: &[u8]) -> Result<()> {
    out.push(b'"');
    for (offset, &byte) in text.iter().enumerate() {
        match byte {
            b'"' | b'\\' | b'\n' => out.extend_from_slice(&[b'\\', byte]),
            _ if byte.is_ascii_control() => {
                let digits = [byte / 100, byte / 10 % 10, byte % 10].map(|digit| b'0' + digit);
                // A digit that follows must not be read as part of the escape.
                let needs_all = byte >= 100 || text.get(offset + 1).is_some_and(u8::is_ascii_digit);
                out.push(b'\\');
                out.extend_from_slice(&digits[if needs_all { 0 } else { 1 + usize::from(byte < 10) }..]);
            }
            _ => {
                out.push(byte);
                continue;
            }
        }
        vm.check_size(out.len())?;
    }
    out.push(b'"');
    Ok(())
}
