//! One `%` conversion of `format`, spelt as the C library spells it.

use std::io::Write;

use crate::decimal::{write_digits, write_exponent, write_fixed, write_general};
use crate::prices;

const LEFT: u8 = 1;
const PLUS: u8 = 2;
const SPACE: u8 = 4;
const ALTERNATE: u8 = 8;
const ZEROS: u8 = 16;

/// Hexadecimal digits in a float's fraction.
const FRACTION_DIGITS: usize = 13;

/// What follows a `%`.
#[derive(Clone, Copy)]
pub(super) struct Conversion {
    flags: u8,
    width: usize,
    precision: Option<usize>,
    pub letter: u8,
}

impl Conversion {
    /// A letter with no modifiers.
    pub const fn plain(letter: u8) -> Conversion {
        Conversion { flags: 0, width: 0, precision: None, letter }
    }

    /// `None` unless the letter allows these modifiers.
    #[inline]
    pub fn parse(mut modifiers: &[u8], letter: u8) -> Option<Conversion> {
        let mut conversion = Conversion::plain(letter);
        while let [flag @ (b'-' | b'+' | b' ' | b'#' | b'0'), rest @ ..] = modifiers {
            conversion.flags |= match flag {
                b'-' => LEFT,
                b'+' => PLUS,
                b' ' => SPACE,
                b'#' => ALTERNATE,
                _ => ZEROS,
            };
            modifiers = rest;
        }
        (conversion.width, modifiers) = two_digits(modifiers);
        if let [b'.', rest @ ..] = modifiers
            && !matches!(letter, b'c' | b'p')
        {
            let (precision, rest) = two_digits(rest);
            (conversion.precision, modifiers) = (Some(precision), rest);
        }
        let allowed = match letter {
            b'c' | b'p' | b's' => LEFT,
            b'd' | b'i' => LEFT | ZEROS | PLUS | SPACE,
            b'u' => LEFT | ZEROS,
            b'o' | b'x' | b'X' => LEFT | ZEROS | ALTERNATE,
            _ => u8::MAX,
        };
        (modifiers.is_empty() && conversion.flags & !allowed == 0).then_some(conversion)
    }

    fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Cuts and pads the text that `out` has from `start` on.
    pub fn fit_text(self, out: &mut Vec<u8>, start: usize) {
        out.truncate(self.precision.map_or(usize::MAX, |precision| start + precision));
        self.pad(out, start, None);
    }

    #[inline]
    pub fn write_integer(self, out: &mut Vec<u8>, integer: i64) {
        let (mut decimal, mut binary) = (itoa::Buffer::new(), [0; 22]);
        let start = out.len();
        let digits = match self.letter {
            b'd' | b'i' => {
                self.write_sign(out, integer < 0);
                decimal.format(integer.unsigned_abs()).as_bytes()
            }
            b'u' => decimal.format(integer as u64).as_bytes(),
            b'o' => digits_of(integer as u64, 3, &mut binary),
            _ => {
                if self.has(ALTERNATE) && integer != 0 {
                    out.extend_from_slice(b"0x");
                }
                digits_of(integer as u64, 4, &mut binary)
            }
        };
        let digits = if integer == 0 { &[] } else { digits };
        let marks_octal = self.letter == b'o' && self.has(ALTERNATE);
        let zeros = self.precision.unwrap_or(1).saturating_sub(digits.len()).max(marks_octal.into());
        let body = out.len();
        out.extend((0..zeros).map(|_| b'0'));
        out.extend_from_slice(digits);
        self.finish_number(out, start, Some(body).filter(|_| self.precision.is_none()));
    }

    /// Returns the price.
    pub fn write_float(self, out: &mut Vec<u8>, float: f64) -> usize {
        let start = out.len();
        self.write_sign(out, float.is_sign_negative() && !float.is_nan());
        if !float.is_finite() {
            out.extend_from_slice(if float.is_nan() { b"nan" } else { b"inf" });
            self.finish_number(out, start, None);
            return prices::WRITE_INTEGER;
        }
        let (letter, float, precision) = (self.letter.to_ascii_lowercase(), float.abs(), self.precision.unwrap_or(6));
        if letter == b'a' {
            out.extend_from_slice(b"0x");
        }
        let body = out.len();
        let price = match letter {
            b'a' => {
                self.write_hexadecimal(out, float);
                prices::WRITE_FLOAT
            }
            b'g' => write_general(out, float, precision, self.has(ALTERNATE)),
            b'e' => {
                let (exponent, price) = write_digits(out, float, precision + 1);
                if precision > 0 || self.has(ALTERNATE) {
                    out.insert(body + 1, b'.');
                }
                write_exponent(out, exponent);
                price
            }
            _ => {
                let price = write_fixed(out, float, precision);
                out.extend((precision == 0 && self.has(ALTERNATE)).then_some(b'.'));
                price
            }
        };
        self.finish_number(out, start, Some(body));
        price
    }

    fn write_hexadecimal(self, out: &mut Vec<u8>, float: f64) {
        let (biased, fraction) = ((float.to_bits() >> 52) as i32, float.to_bits() & ((1 << 52) - 1));
        let exponent = if float == 0.0 { 0 } else { biased.max(1) - 1023 };
        let mut mantissa = u64::from(biased != 0) << 52 | fraction;
        let exact = FRACTION_DIGITS.saturating_sub(fraction.trailing_zeros() as usize / 4);
        let precision = self.precision.unwrap_or(exact);
        if precision < FRACTION_DIGITS {
            // To the nearest, and a tie to the even digit.
            let dropped = 4 * (FRACTION_DIGITS - precision);
            mantissa += (1 << (dropped - 1)) - 1 + (mantissa >> dropped & 1);
        }
        let digit = |place| FRACTION_DIGITS.checked_sub(place).map_or(b'0', |shift| hex_digit(mantissa >> (4 * shift)));
        out.push(digit(0));
        out.extend((precision > 0 || self.has(ALTERNATE)).then_some(b'.'));
        out.extend((1..=precision).map(digit));
        write!(out, "p{exponent:+}").expect("a vector takes any write");
    }

    #[inline]
    fn write_sign(self, out: &mut Vec<u8>, is_negative: bool) {
        if is_negative {
            out.push(b'-');
        } else if self.has(PLUS | SPACE) {
            out.push(if self.has(PLUS) { b'+' } else { b' ' });
        }
    }

    #[inline]
    fn finish_number(self, out: &mut Vec<u8>, start: usize, zeros_at: Option<usize>) {
        if self.letter.is_ascii_uppercase() {
            out[start..].make_ascii_uppercase();
        }
        self.pad(out, start, zeros_at);
    }

    /// Widens what `out` has from `start` on. `zeros_at` is where the `0` flag puts its zeros, if it applies.
    #[inline]
    fn pad(self, out: &mut Vec<u8>, start: usize, zeros_at: Option<usize>) {
        let end = out.len();
        let missing = self.width.saturating_sub(end - start);
        if missing == 0 {
            return;
        }
        let (at, filler) = match zeros_at {
            _ if self.has(LEFT) => (end, b' '),
            Some(at) if self.has(ZEROS) => (at, b'0'),
            _ => (start, b' '),
        };
        out.resize(end + missing, filler);
        out.copy_within(at..end, at + missing);
        out[at..at + missing].fill(filler);
    }
}

/// The number that up to two leading digits spell, and what follows them.
#[inline]
fn two_digits(text: &[u8]) -> (usize, &[u8]) {
    let (digits, rest) = text.split_at(text.iter().take(2).take_while(|byte| byte.is_ascii_digit()).count());
    (digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0')), rest)
}

fn hex_digit(bits: u64) -> u8 {
    b"0123456789abcdef"[bits as usize & 15]
}

/// The digits of `number`, of so many bits each.
#[inline]
fn digits_of(mut number: u64, bits: u32, buffer: &mut [u8; 22]) -> &[u8] {
    let mut first = buffer.len();
    while number != 0 {
        first -= 1;
        buffer[first] = hex_digit(number & ((1 << bits) - 1));
        number >>= bits;
    }
    &buffer[first..]
}
