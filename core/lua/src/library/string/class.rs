//! The parts of a pattern that stand for one byte, in the C locale.

use crate::prices;

/// A set of bytes.
pub(super) trait Class: Copy {
    /// How many bytes [`Class::run`] and [`Class::find`] pass over for a step.
    const RUN_PER_STEP: usize = prices::TESTED_BYTES_PER_STEP;
    const FIND_PER_STEP: usize = prices::TESTED_BYTES_PER_STEP;

    fn contains(self, byte: u8) -> bool;

    /// How many members `bytes` starts with.
    #[inline(always)]
    fn run(self, bytes: &[u8]) -> usize {
        bytes.iter().take_while(|&&byte| self.contains(byte)).count()
    }

    /// Where the first member is.
    #[inline(always)]
    fn find(self, bytes: &[u8]) -> Option<usize> {
        Some(bytes.iter().take_while(|&&byte| !self.contains(byte)).count()).filter(|&first| first < bytes.len())
    }
}

/// `.`
#[derive(Clone, Copy)]
pub(super) struct Any;

impl Class for Any {
    const RUN_PER_STEP: usize = usize::MAX;

    #[inline(always)]
    fn contains(self, _: u8) -> bool {
        true
    }

    #[inline(always)]
    fn run(self, bytes: &[u8]) -> usize {
        bytes.len()
    }
}

impl Class for u8 {
    const FIND_PER_STEP: usize = prices::SEARCHED_BYTES_PER_STEP;

    #[inline(always)]
    fn contains(self, byte: u8) -> bool {
        self == byte
    }

    #[inline(always)]
    fn find(self, bytes: &[u8]) -> Option<usize> {
        // Setting up the vector search takes longer than a look at a few bytes.
        let (near, far) = bytes.split_at(bytes.len().min(8));
        near.iter().position(|&byte| byte == self).or_else(|| Some(near.len() + memchr::memchr(self, far)?))
    }
}

/// `%a`, `[^a-z_]` and the like, as a bit for each byte.
#[derive(Clone, Copy)]
pub(super) struct Set([u64; 4]);

impl Class for &Set {
    #[inline(always)]
    fn contains(self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 != 0
    }
}

/// What each byte means after a `%`.
static ESCAPED: [Set; 256] = {
    let mut sets = [Set::EMPTY; 256];
    let mut pair = 0;
    while pair < 1 << 16 {
        let (name, byte) = ((pair >> 8) as u8, pair as u8);
        if escape_matches(name, byte) {
            sets[name as usize].insert(byte);
        }
        // Anything but a letter stands for itself, so the other bytes need no look.
        pair += if name.is_ascii_alphabetic() || byte < name { 1 } else { 256 - byte as usize };
    }
    sets
};

/// The bytes below each number.
static BELOW: [Set; 257] = {
    let mut sets = [Set::EMPTY; 257];
    let mut byte = 0;
    while byte < 256 {
        sets[byte + 1] = sets[byte];
        sets[byte + 1].insert(byte as u8);
        byte += 1;
    }
    sets
};

const fn escape_matches(name: u8, byte: u8) -> bool {
    let is_member = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        // The manual dropped it after 5.1, but stock Lua still has it and libraries still use it.
        b'z' => byte == 0,
        _ => return name == byte,
    };
    is_member != name.is_ascii_uppercase()
}

impl Set {
    const EMPTY: Set = Set([0; 4]);

    const fn insert(&mut self, byte: u8) {
        self.0[byte as usize / 64] |= 1 << (byte % 64);
    }

    /// `%` and this byte.
    #[inline(always)]
    pub fn escaped(name: u8) -> &'static Set {
        &ESCAPED[usize::from(name)]
    }

    /// Reads what follows a `[`, and gives its length with the `]`. `None` if there is no `]`.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<(Set, usize)> {
        let is_negated = text.first() == Some(&b'^');
        let first = usize::from(is_negated);
        // The first member may be a `]`.
        let mut close = first;
        while close == first || *text.get(close)? != b']' {
            close += if *text.get(close)? == b'%' { 2 } else { 1 };
        }

        let mut words = [0; 4];
        let mut add_range = |low: u8, high: u8| {
            let (below, through) = (&BELOW[usize::from(low)], &BELOW[usize::from(high) + 1]);
            words = std::array::from_fn(|word| words[word] | through.0[word] & !below.0[word]);
        };
        let mut named = [0; 4];
        let mut members = &text[first..=close];
        loop {
            members = match *members {
                [b'%', name, ref rest @ ..] => {
                    named = std::array::from_fn(|word| named[word] | Set::escaped(name).0[word]);
                    rest
                }
                [low, b'-', high, _, ..] => {
                    add_range(low, high);
                    &members[3..]
                }
                [byte, _, ..] => {
                    add_range(byte, byte);
                    &members[1..]
                }
                _ => break,
            };
        }
        let flip = if is_negated { u64::MAX } else { 0 };
        Some((Set(std::array::from_fn(|word| (words[word] | named[word]) ^ flip)), close + 1))
    }
}
