//! Lua values as tools get them.

use std::fmt::{self, Display, Formatter, Write};

use everett_console::big_integer;
use everett_console::limits::MAX_SAVE_DEPTH;
use everett_lua::{Cursor, Error, Number, Result, Value, Vm};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

use crate::limits::MAX_LEVEL_BYTES;

const KEYWORDS: &str =
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

/// Plain Lua data, such as a level.
///
/// `to_string` gives Lua that [`Series::encode`](super::Series::encode) reads back. Serialized, as to JSON, a list is
/// an array, any other table is an object, and a big is a string of digits.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// `true` or `false`.
    Boolean(bool),
    /// An integer or a big.
    Integer(BigInt),
    /// A float.
    Float(f64),
    /// A string, which need not be UTF-8.
    String(Vec<u8>),
    /// A table whose keys are 1 to n. An empty table is one.
    List(Vec<Data>),
    /// Any other table, in the order of `pairs`.
    Table(Vec<(Data, Data)>),
}

impl Data {
    /// Copies a value out of the VM. Metatables are left behind.
    pub(super) fn from_lua(vm: &mut Vm, value: Value) -> Result<Data> {
        Data::copy(vm, value, MAX_SAVE_DEPTH, &mut { MAX_LEVEL_BYTES })
    }

    fn copy(vm: &mut Vm, value: Value, depth: usize, room: &mut usize) -> Result<Data> {
        let refuse = |problem: &str| Error::new(format!("a tool cannot take a level that {problem}"));
        let number = big_integer(vm, value);
        let bytes = size_of::<Value>() + number.as_ref().map_or(vm.bytes(value).len(), |big| big.bits() as usize / 8);
        *room = room.checked_sub(bytes).ok_or_else(|| refuse(&format!("is over {MAX_LEVEL_BYTES} bytes")))?;
        let table = match (number, vm.number(value), value.as_table()) {
            (Some(big), ..) => return Ok(Data::Integer(big)),
            (_, Some(Number::Integer(integer)), _) => return Ok(Data::Integer(integer.into())),
            (_, Some(Number::Float(float)), _) => return Ok(Data::Float(float)),
            (.., Some(_)) if depth == 0 => return Err(refuse("contains itself, or nests too deep")),
            (.., Some(table)) => table,
            _ if value.is_string() => return Ok(Data::String(vm.bytes(value).to_vec())),
            _ if value == Value::TRUE || value == Value::FALSE => return Ok(Data::Boolean(value.is_truthy())),
            _ => return Err(refuse(&format!("holds a {}", value.type_of().name()))),
        };
        let (mut cursor, mut pairs) = (Cursor::default(), Vec::new());
        while let Some((key, item)) = vm.next(table, &mut cursor) {
            pairs.push((Data::copy(vm, key, depth - 1, room)?, Data::copy(vm, item, depth - 1, room)?));
        }
        let is_list = (1..).zip(&pairs).all(|(place, (key, _)): (u64, _)| *key == Data::Integer(place.into()));
        Ok(if is_list { Data::List(pairs.into_iter().map(|(_, item)| item).collect()) } else { Data::Table(pairs) })
    }

    /// A list's items; none for anything else.
    pub(super) fn items(&self) -> &[Data] {
        if let Data::List(items) = self { items } else { &[] }
    }

    /// A string as it is, and anything else as Lua.
    pub(super) fn text(&self) -> String {
        if let Data::String(bytes) = self { String::from_utf8_lossy(bytes).into() } else { self.to_string() }
    }

    fn is_name(&self) -> bool {
        let Data::String(bytes) = self else { return false };
        bytes.first().is_some_and(|first| !first.is_ascii_digit())
            && bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !KEYWORDS.split(' ').any(|keyword| keyword.as_bytes() == bytes)
    }
}

fn write_braced(out: &mut Formatter, items: impl Iterator<Item = impl ToString>) -> fmt::Result {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    if items.is_empty() { out.write_str("{}") } else { write!(out, "{{ {} }}", items.join(", ")) }
}

fn write_quoted(out: &mut Formatter, bytes: &[u8]) -> fmt::Result {
    out.write_char('"')?;
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\\' | '\n' | '\t' => write!(out, "{}", character.escape_default())?,
                _ if character.is_control() => write!(out, "{}", character.escape_unicode())?,
                _ => out.write_char(character)?,
            }
        }
        write!(out, "{}", chunk.invalid().escape_ascii())?;
    }
    out.write_char('"')
}

impl Display for Data {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Data::Boolean(boolean) => write!(out, "{boolean}"),
            Data::Integer(integer) if integer.bits() < 64 => write!(out, "{integer}"),
            Data::Integer(big) => write!(out, "enum.big(\"{big}\")"),
            Data::Float(float) if float.is_finite() => write!(out, "{float:?}"),
            Data::Float(float) => write!(out, "{}/0", (*float as i8).signum()),
            Data::String(bytes) => write_quoted(out, bytes),
            Data::List(items) => write_braced(out, items.iter()),
            Data::Table(pairs) => {
                let key = |key: &Data| if key.is_name() { key.text() } else { format!("[{key}]") };
                write_braced(out, pairs.iter().map(|(name, item)| format!("{} = {item}", key(name))))
            }
        }
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Data::Boolean(boolean) => out.serialize_bool(*boolean),
            Data::Integer(integer) => match integer.to_i64() {
                Some(integer) => out.serialize_i64(integer),
                None => out.collect_str(integer),
            },
            Data::Float(float) => out.serialize_f64(*float),
            Data::String(_) => out.serialize_str(&self.text()),
            Data::List(items) => out.collect_seq(items),
            Data::Table(pairs) => out.collect_map(pairs.iter().map(|(key, item)| (key.text(), item))),
        }
    }
}

/// What a play ends with. `to_string` gives it as Lua.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Score {
    /// Won or lost.
    Boolean(bool),
    /// A real that Lua holds as an integer.
    Integer(i64),
    /// Any other real; it is finite.
    Float(f64),
    /// At least one score, the most important first.
    List(Vec<Score>),
}

impl Score {
    /// `scores.lua` has checked the data.
    pub(super) fn from_data(data: &Data) -> Option<Score> {
        match data {
            Data::Boolean(boolean) => Some(Score::Boolean(*boolean)),
            Data::Integer(integer) => integer.to_i64().map(Score::Integer),
            Data::Float(float) => Some(Score::Float(*float)),
            _ => data.items().iter().map(Score::from_data).collect::<Option<_>>().map(Score::List),
        }
    }

    /// Its booleans, as 0 or 1, and its reals, in order. Comparing these ranks scores.
    pub fn reals(&self) -> Vec<f64> {
        match self {
            Score::Boolean(boolean) => vec![f64::from(*boolean)],
            Score::Integer(integer) => vec![*integer as f64],
            Score::Float(float) => vec![*float],
            Score::List(scores) => scores.iter().flat_map(Score::reals).collect(),
        }
    }
}

impl Display for Score {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Score::Boolean(boolean) => write!(out, "{boolean}"),
            Score::Integer(integer) => write!(out, "{integer}"),
            Score::Float(float) => write!(out, "{float:?}"),
            Score::List(scores) => write_braced(out, scores.iter()),
        }
    }
}
