//! The keyboard's keys, and the text that is typed on it.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// The name of each key, by its place on a US keyboard. States and journals hold a key as its position here, so a new
/// one goes last. The function keys are the front ends'.
#[rustfmt::skip]
pub const KEYS: [&str; 85] = [
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "space", "enter", "escape", "tab", "backspace", "up", "down", "left", "right",
    "lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt",
    "insert", "delete", "home", "end", "pageup", "pagedown",
    "minus", "equals", "lbracket", "rbracket", "backslash", "semicolon", "quote", "backquote", "comma", "period", "slash",
    "kp0", "kp1", "kp2", "kp3", "kp4", "kp5", "kp6", "kp7", "kp8", "kp9",
    "kpplus", "kpminus", "kpmultiply", "kpdivide", "kpperiod", "kpenter", "iso",
];

/// One of the [`KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u8);

impl Key {
    /// The key with this name, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        KEYS.iter().position(|key| key.eq_ignore_ascii_case(name)).map(|number| Key(number as u8))
    }

    /// [`Key::named`], with a message for the maker who wrote another name.
    pub fn parse(name: &str) -> Result<Key, String> {
        Key::named(name).ok_or_else(|| {
            let wanted = name.chars().take(32).collect::<String>().to_lowercase();
            let likeness = |key: &str| strsim::normalized_damerau_levenshtein(key, &wanted);
            let nearest = KEYS.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            match nearest.filter(|key| likeness(key) >= 0.5) {
                Some(nearest) => format!("{name:?} is not a key; did you mean {nearest:?}?"),
                None => format!("{name:?} is not a key: they are a to z, 0 to 9, {}", KEYS[36..].join(", ")),
            }
        })
    }

    /// Its name in Lua, in replays and in `cart.toml`.
    pub fn name(self) -> &'static str {
        KEYS[usize::from(self.0)]
    }

    pub(crate) fn numbered(number: u8) -> Option<Key> {
        (usize::from(number) < KEYS.len()).then_some(Key(number))
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }
}

/// A set of keys.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Keys([u8; 16]);

impl Keys {
    pub(crate) const NONE: Keys = Keys([0; _]);

    /// The keys whose positions in [`KEYS`] are these bits. Higher bits are ignored.
    pub fn from_bits(bits: u128) -> Keys {
        Keys((bits & ((1 << KEYS.len()) - 1)).to_le_bytes())
    }

    pub(crate) fn bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    /// Whether it has this key.
    pub fn contains(self, key: Key) -> bool {
        self.bits() >> key.0 & 1 == 1
    }

    /// Adds a key, or takes it out.
    pub fn set(&mut self, key: Key, is_in: bool) {
        *self = Keys::from_bits(self.bits() & !(1 << key.0) | u128::from(is_in) << key.0);
    }

    /// In the order of [`KEYS`].
    pub fn iter(self) -> impl Iterator<Item = Key> {
        let count = (u128::BITS - self.bits().leading_zeros()).min(KEYS.len() as u32);
        (0..count as u8).map(Key).filter(move |&key| self.contains(key))
    }

    pub(crate) fn union(self, other: Keys) -> Keys {
        Keys::from_bits(self.bits() | other.bits())
    }

    pub(crate) fn without(self, other: Keys) -> Keys {
        Keys::from_bits(self.bits() & !other.bits())
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Keys {
        Keys::from_bits(keys.into_iter().fold(0, |bits, key| bits | 1 << key.0))
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(Key::name)).finish()
    }
}

/// The most bytes of text that one frame takes in. More, such as a paste, is spread over several frames.
pub const FRAME_TEXT_BYTES: usize = 64;

/// At most `N` bytes of UTF-8 with no control character, in a value that can be copied. Zeros follow the text.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Text<const N: usize = FRAME_TEXT_BYTES>([u8; N]);

impl<const N: usize> Text<N> {
    pub(crate) const EMPTY: Self = Text([0; N]);

    /// Adds as much as fits, less control characters, and returns the rest.
    pub fn push<'a>(&mut self, text: &'a str) -> &'a str {
        let mut len = self.as_str().len();
        for (at, character) in text.char_indices().filter(|(_, character)| !character.is_control()) {
            let Some(room) = self.0.get_mut(len..len + character.len_utf8()) else { return &text[at..] };
            len += character.encode_utf8(room).len();
        }
        ""
    }

    /// The text. One from a crafted state ends where it stops being UTF-8.
    pub fn as_str(&self) -> &str {
        let len = self.0.iter().position(|&byte| byte == 0).unwrap_or(N);
        self.0[..len].utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }

    /// Whether nothing was typed.
    pub fn is_empty(&self) -> bool {
        self.0[0] == 0
    }
}

impl<const N: usize> Default for Text<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// As much as fits.
impl<const N: usize> From<&str> for Text<N> {
    fn from(text: &str) -> Self {
        let mut start = Self::default();
        start.push(text);
        start
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}
