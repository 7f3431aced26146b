//! Level codes. The format is frozen, and `docs/internals/level-codes.md` specifies it.

use std::fmt::{self, Write};
use std::str::FromStr;

use num_bigint::BigUint;
use xxhash_rust::xxh3::xxh3_64;

use crate::shared::limits::{MAX_BIG_BITS, MAX_VERSIONS};

/// The 32 symbols. It has no I, L or O, which look like digits, and no U.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// Versions are written with the letters, so that no code looks like a number. The last one stands for all the others.
const A: u8 = 10;
const Z: u8 = 31;
const VERSIONS_PER_Z: u32 = (Z - A) as u32;
/// Symbols between dashes.
const GROUP: usize = 4;
/// No code of a version and a number within their limits is longer.
const MAX_SYMBOLS: usize = (MAX_VERSIONS / VERSIONS_PER_Z) as usize + MAX_BIG_BITS / 5 + 3;

/// A version and the number of one of its levels. `parse` and `to_string` read and write it as players do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    version: u32,
    number: BigUint,
}

/// Why text is not a code. The messages are for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum CodeError {
    #[error("{0:?} is in no level code: they have the digits, and the letters but U")]
    Character(char),
    #[error("a level code has at least three characters")]
    TooShort,
    #[error("a level code starts with a letter other than I, L, O or U")]
    NoVersion,
    #[error("the level code has a mistake: a character is wrong, missing or out of place")]
    Mistake,
    #[error("versions go from 1 to {MAX_VERSIONS}")]
    Version,
    #[error("a level's number has at most {MAX_BIG_BITS} bits")]
    TooLarge,
}

impl Code {
    /// The code of a level. Whether a cart has that level is for the cart itself to say.
    pub fn new(version: u32, number: impl Into<BigUint>) -> Result<Code, CodeError> {
        let number = number.into();
        if !(1..=MAX_VERSIONS).contains(&version) {
            Err(CodeError::Version)
        } else if number.bits() > MAX_BIG_BITS as u64 {
            Err(CodeError::TooLarge)
        } else {
            Ok(Code { version, number })
        }
    }

    /// From 1.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The level's index in its version's enumeration.
    pub fn number(&self) -> &BigUint {
        &self.number
    }

    /// What seeds the level's world.
    pub fn seed(&self) -> u64 {
        xxh3_64(&self.number.to_bytes_le())
    }
}

/// The symbol that must follow these: their polynomial in the field of 32 elements, with a 1 in front, at x.
///
/// Each place has another power of x as its weight, and no product in a field is zero. So the check changes with any
/// one symbol, and with any swap of neighbours, however long the code is.
fn check(symbols: &[u8]) -> u8 {
    const X5_X2_1: u8 = 0b10_0101;
    let times_x = |element: u8| (element << 1) ^ if element & 0b1_0000 == 0 { 0 } else { X5_X2_1 };
    times_x(symbols.iter().fold(1, |sum, symbol| times_x(sum) ^ symbol))
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut symbols = vec![Z; ((self.version - 1) / VERSIONS_PER_Z) as usize];
        symbols.push(A + ((self.version - 1) % VERSIONS_PER_Z) as u8);
        symbols.extend(self.number.to_radix_be(32));
        symbols.push(check(&symbols));
        let mut text = String::new();
        for (place, &symbol) in symbols.iter().enumerate() {
            if place > 0 && place % GROUP == 0 {
                text.write_char('-')?;
            }
            text.write_char(ALPHABET[usize::from(symbol)].into())?;
        }
        formatter.pad(&text)
    }
}

/// Spaces, and the dashes and invisible marks that editors put in.
fn is_filler(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '-' | '\u{AD}' | '\u{200B}' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{FEFF}')
}

fn symbol(character: char) -> Result<u8, CodeError> {
    let meant = match character.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let place = ALPHABET.iter().position(|&letter| char::from(letter) == meant);
    place.map(|place| place as u8).ok_or(CodeError::Character(character))
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Code, CodeError> {
        let symbols = text.chars().filter(|&character| !is_filler(character)).take(MAX_SYMBOLS + 1).map(symbol);
        let symbols: Vec<u8> = symbols.collect::<Result<_, _>>()?;
        let body = match &symbols[..] {
            _ if symbols.len() > MAX_SYMBOLS => return Err(CodeError::TooLarge),
            [] | [_] | [_, _] => return Err(CodeError::TooShort),
            [..A, ..] => return Err(CodeError::NoVersion),
            [body @ .., last] if check(body) == *last => body,
            _ => return Err(CodeError::Mistake),
        };
        let zs = body.iter().take_while(|&&symbol| symbol == Z).count();
        match &body[zs..] {
            [letter @ A..=Z, digits @ ..] if matches!(digits, [_] | [1..=Z, ..]) => {
                let number = BigUint::from_radix_be(digits, 32).expect("a symbol is a digit of base 32");
                Code::new(zs as u32 * VERSIONS_PER_Z + u32::from(letter - A) + 1, number)
            }
            _ => Err(CodeError::Mistake),
        }
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
