//! Plain data as bytes. The encoding is frozen, and `docs/internals/save-states.md` specifies it.

use std::io::Read;

use everett_lua::{Cursor, Error, Number, Result, Table, Value, Vm};

use super::fields::UnreadableSave;
use crate::devices::display::made::contents_of;
use crate::shared::limits::MAX_SAVE_DEPTH;
use crate::shared::memory::SAVE_RAM_BYTES;
use crate::shared::prices;
use crate::shared::roots::Root;

/// The first byte of each value.
pub mod tag {
    pub const NIL: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    pub const INTEGER: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const STRING: u8 = 5;
    pub const TABLE: u8 = 6;
    /// Only among a table's items, where it stands for a number of nils.
    pub const HOLES: u8 = 7;
}

/// The most that walking the tables may cost. Only huge tables that have been emptied, met many times over, come near.
const MAX_WALK_STEPS: i64 = 1 << 26;

/// The bytes of a value. It gives up once they pass `room`.
pub fn encode(vm: &mut Vm, value: Value, room: usize) -> Result<Vec<u8>> {
    let mut encoder = Encoder { bytes: Vec::new(), room, path: Vec::new(), last_step: vm.steps() - MAX_WALK_STEPS, vm };
    encoder.value(value).map(|()| encoder.bytes)
}

pub fn decode(vm: &mut Vm, bytes: &[u8]) -> Result<Value> {
    Reader(bytes).value(vm, 0)
}

/// Takes the bytes of one value off the front, without making it. It and all that are in it are added to `values`.
pub fn take<'a>(bytes: &mut &'a [u8], values: &mut usize) -> Result<&'a [u8]> {
    let mut reader = Reader(bytes);
    reader.skip(0, values)?;
    bytes.split_off(..bytes.len() - reader.0.len()).ok_or_else(damaged)
}

pub fn too_large(room: usize) -> Error {
    Error::new(format!("cannot save: the value is too large for {room} bytes of save RAM"))
}

pub fn damaged() -> Error {
    Error::new(UnreadableSave::Malformed.to_string())
}

struct Encoder<'a> {
    vm: &'a mut Vm,
    bytes: Vec<u8>,
    /// The most bytes that may be written.
    room: usize,
    /// The tables that are being written, each with the key that is being written in it.
    path: Vec<(Table, Value)>,
    last_step: i64,
}

impl Encoder<'_> {
    fn value(&mut self, value: Value) -> Result<()> {
        self.vm.charge(prices::SAVED_VALUE);
        match (value, self.vm.number(value), value.as_table()) {
            (Value::NIL, ..) => self.bytes.push(tag::NIL),
            (Value::FALSE, ..) => self.bytes.push(tag::FALSE),
            (Value::TRUE, ..) => self.bytes.push(tag::TRUE),
            (_, Some(Number::Integer(integer)), _) => self.tagged(tag::INTEGER, integer),
            (_, Some(Number::Float(float)), _) => {
                self.bytes.push(tag::FLOAT);
                self.bytes.extend(float.to_le_bytes());
            }
            (.., Some(table)) => self.table(table)?,
            _ if value.is_string() => {
                // One that is cut short here fails the check below.
                let length = self.vm.bytes(value).len().min(SAVE_RAM_BYTES);
                self.tagged(tag::STRING, length as i64);
                self.bytes.extend(&self.vm.bytes(value)[..length]);
                self.vm.charge(length / prices::COPIED_BYTES_PER_STEP);
            }
            _ => return Err(self.refuse(&format!("is a {}", value.type_of().name()))),
        }
        if self.bytes.len() > self.room || self.vm.steps() < self.last_step {
            return Err(too_large(self.room));
        }
        Ok(())
    }

    fn tagged(&mut self, tag: u8, number: i64) {
        self.bytes.push(tag);
        leb128::write::signed(&mut self.bytes, number).expect("a vector takes any write");
    }

    fn table(&mut self, table: Table) -> Result<()> {
        // A pad's metatable only reports misspelt buttons.
        let of_pads = self.vm.metatable(Root::NoButtons.get(self.vm));
        if self.vm.metatable(table.into()).is_some_and(|metatable| Some(metatable) != of_pads) {
            return Err(self.refuse("has a metatable"));
        } else if contents_of(self.vm, table.into()).is_some() {
            return Err(self.refuse("is a made sprite, a batch or a map"));
        } else if self.path.iter().any(|&(outer, _)| outer == table) {
            return Err(self.refuse("contains itself"));
        } else if self.path.len() == MAX_SAVE_DEPTH {
            return Err(Error::new(format!("cannot save: tables are nested more than {MAX_SAVE_DEPTH} deep")));
        }
        self.vm.charge(self.path.len());
        // With the holes of its list written out, the table comes back with the same length and order.
        let (items, mut cursor, mut written) = (self.vm.len(table) as i64, Cursor::default(), 0);
        self.tagged(tag::TABLE, items);
        while let Some((key, value)) = self.vm.next(table, &mut cursor) {
            if let Some(position) = key.as_small().filter(|_| written < items) {
                match position - written - 1 {
                    ..=0 => {}
                    1 => self.bytes.push(tag::NIL),
                    holes => self.tagged(tag::HOLES, holes),
                }
                written = position;
            } else {
                if !(key.is_string() || key.is_number() || key == Value::TRUE || key == Value::FALSE) {
                    return Err(self.refuse(&format!("has a {} as a key", key.type_of().name())));
                }
                self.value(key)?;
            }
            self.path.push((table, key));
            self.value(value)?;
            self.path.pop();
        }
        self.bytes.push(tag::NIL);
        Ok(())
    }

    /// An error that says where in the value the problem is.
    fn refuse(&mut self, problem: &str) -> Error {
        let mut message = b"cannot save: value".to_vec();
        for &(_, key) in &self.path {
            let [before, after] = if key.is_string() { [".", ""] } else { ["[", "]"] };
            message.extend(before.bytes());
            if let Err(error) = self.vm.write_plain(key, &mut message) {
                return error;
            }
            message.extend(after.bytes());
        }
        message.extend(format!(" {problem}, and only plain data can be saved").bytes());
        Error::new(message)
    }
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn value(&mut self, vm: &mut Vm, depth: usize) -> Result<Value> {
        vm.charge(prices::SAVED_VALUE);
        match self.array()? {
            [tag::NIL] => Ok(Value::NIL),
            [tag::FALSE] => Ok(Value::FALSE),
            [tag::TRUE] => Ok(Value::TRUE),
            [tag::INTEGER] => vm.integer(self.integer()?),
            [tag::FLOAT] => Ok(Value::float(f64::from_le_bytes(self.array()?))),
            [tag::STRING] => vm.string(self.string()?),
            [tag::TABLE] if depth < MAX_SAVE_DEPTH => self.table(vm, depth + 1).map(Value::from),
            _ => Err(damaged()),
        }
    }

    fn table(&mut self, vm: &mut Vm, depth: usize) -> Result<Table> {
        let (count, mut items) = (self.count()?, Vec::new());
        while items.len() < count {
            match self.holes(count - items.len())? {
                Some(holes) => {
                    vm.check_size((items.len() + holes).saturating_mul(size_of::<Value>()))?;
                    items.resize(items.len() + holes, Value::NIL);
                }
                None => items.push(self.value(vm, depth)?),
            }
        }
        let table = vm.new_list(&items)?;
        while let Some(key) = self.value(vm, depth)?.non_nil() {
            let value = self.value(vm, depth)?;
            vm.set(table, key, value)?;
        }
        Ok(table)
    }

    /// Passes over a value, and returns its tag.
    fn skip(&mut self, depth: usize, values: &mut usize) -> Result<u8> {
        *values += 1;
        let [tag] = self.array()?;
        match tag {
            tag::NIL | tag::FALSE | tag::TRUE => {}
            tag::INTEGER => _ = self.integer()?,
            tag::FLOAT => _ = self.array::<8>()?,
            tag::STRING => _ = self.string()?,
            tag::TABLE if depth < MAX_SAVE_DEPTH => {
                let mut left = self.count()?;
                while left > 0 {
                    *values += usize::from(self.0.first() == Some(&tag::HOLES));
                    left -= self.holes(left)?.map_or_else(|| self.skip(depth + 1, values).map(|_| 1), Ok)?;
                }
                while self.skip(depth + 1, values)? != tag::NIL {
                    self.skip(depth + 1, values)?;
                }
            }
            _ => return Err(damaged()),
        }
        Ok(tag)
    }

    /// The length of the run of holes that comes next, if one does.
    pub fn holes(&mut self, most: usize) -> Result<Option<usize>> {
        let Some(rest) = self.0.strip_prefix(&[tag::HOLES]) else { return Ok(None) };
        self.0 = rest;
        Some(self.count()?).filter(|holes| (1..=most).contains(holes)).map(Some).ok_or_else(damaged)
    }

    pub fn string(&mut self) -> Result<&'a [u8]> {
        let length = self.count()?;
        self.0.split_off(..length).ok_or_else(damaged)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        self.0.read_exact(&mut array).map(|()| array).map_err(|_| damaged())
    }

    pub fn integer(&mut self) -> Result<i64> {
        leb128::read::signed(&mut self.0).map_err(|_| damaged())
    }

    pub fn count(&mut self) -> Result<usize> {
        usize::try_from(self.integer()?).map_err(|_| damaged())
    }
}
