//! Making and reading Lua data from Rust. Table access here is raw: no metamethod runs.

use std::borrow::Cow;

use super::{Event, Root, Vm};
use crate::heap::{Cursor, FormerPlace, Key, Memory};
use crate::value::Tag;
use crate::{Number, Result, Table, Value, numeral, prices};

impl Vm {
    /// An integer. Only one past 51 bits allocates.
    #[inline]
    pub fn integer(&mut self, integer: i64) -> Result<Value> {
        self.heap.integer(integer)
    }

    /// The value of a number.
    #[inline]
    pub fn number_value(&mut self, number: Number) -> Result<Value> {
        match number {
            Number::Integer(integer) => self.integer(integer),
            Number::Float(float) => Ok(Value::float(float)),
        }
    }

    /// The number that a value is. Strings are not converted.
    #[inline(always)]
    pub fn number(&self, value: Value) -> Option<Number> {
        match value.as_float() {
            Some(float) => Some(Number::Float(float)),
            None => self.heap.memory().integer(value).map(Number::Integer),
        }
    }

    /// The number that a value is or, if it is a string, spells.
    #[inline]
    pub fn coerce_to_number(&mut self, value: Value) -> Option<Number> {
        if !value.is_string() {
            return self.number(value);
        }
        self.charge(prices::READ_NUMERAL + self.bytes(value).len() / prices::NUMERAL_BYTES_PER_STEP);
        numeral::parse(self.bytes(value))
    }

    /// A string.
    #[inline]
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> Result<Value> {
        self.heap.intern(bytes.as_ref())
    }

    /// The string that `write` puts together in an empty buffer.
    #[inline]
    pub fn build_string(&mut self, write: impl FnOnce(&mut Vm, &mut Vec<u8>) -> Result<()>) -> Result<Value> {
        let mut buffer = std::mem::take(&mut self.scratch);
        buffer.clear();
        let string = write(self, &mut buffer).and_then(|()| self.heap.intern(&buffer));
        self.scratch = buffer;
        string
    }

    /// Fails, as running out of RAM, if `bytes` could never fit. Ask before building something large.
    #[inline]
    pub fn check_size(&self, bytes: usize) -> Result<()> {
        self.heap.check_size(bytes)
    }

    /// A number as `tostring` spells it.
    pub fn number_to_string(&mut self, number: Number) -> Result<Value> {
        self.build_string(|vm, text| {
            vm.write_number(number, text);
            Ok(())
        })
    }

    /// Appends a number as `tostring` spells it.
    pub fn write_number(&mut self, number: Number, out: &mut Vec<u8>) {
        self.charge(number.write(out));
    }

    /// Bytes for the host's own use, which count against the RAM but must not be handed to Lua code.
    pub fn blob(&mut self, bytes: &[u8]) -> Result<Value> {
        self.heap.new_bytes(bytes)
    }

    /// The bytes of a string or a blob; none for a value that is neither. They start on an 8-byte boundary.
    #[inline]
    pub fn bytes(&self, value: Value) -> &[u8] {
        if value.is_string() || value.is(Tag::Internal) { self.heap.bytes(value.address()) } else { &[] }
    }

    /// The bytes of a blob, to change in place; none for any other value.
    #[inline]
    pub fn blob_mut(&mut self, value: Value) -> &mut [u8] {
        if value.is(Tag::Internal) { self.heap.bytes_mut(value.address()) } else { &mut [] }
    }

    /// A string's bytes as text, for a message.
    pub fn text(&self, value: Value) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(value))
    }

    /// An empty table with room for so many list items and other fields.
    #[inline]
    pub fn new_table(&mut self, items: usize, fields: usize) -> Result<Table> {
        Table::new(&mut self.heap, items, fields)
    }

    /// A list of these values.
    pub fn new_list(&mut self, values: &[Value]) -> Result<Table> {
        let table = self.new_table(values.len(), 0)?;
        let list = table.extend(&mut self.heap, values.len())?;
        for (at, &value) in (list.first..).zip(values) {
            self.heap.cells().set(at, value);
        }
        table.settle(&mut self.heap).map(|()| table)
    }

    /// `rawget(table, key)`
    #[inline]
    pub fn get(&self, table: Table, key: Value) -> Value {
        table.get(self.heap.memory(), key)
    }

    /// `rawget(table, index)`
    #[inline]
    pub fn item(&self, table: Table, index: i64) -> Value {
        table.get_key(self.heap.memory(), Key::integer(index))
    }

    /// The values of the keys from 1 to the table's length.
    #[inline]
    pub fn items(&self, table: Table) -> &[Value] {
        let list = table.list(self.heap.memory());
        bytemuck::cast_slice(self.heap.words.get(list.first..list.first.saturating_add(list.len)).unwrap_or_default())
    }

    /// `rawget(table, name)`, for code that runs seldom: the name is interned first.
    pub fn field(&mut self, table: Table, name: &str) -> Result<Value> {
        self.string(name).map(|name| self.get(table, name))
    }

    /// `rawset(table, key, value)`
    #[inline]
    pub fn set(&mut self, table: Table, key: Value, value: Value) -> Result<()> {
        if value.is_nil() || table.is_frozen(self.heap.memory()) {
            return table.set(&mut self.heap, key, value);
        }
        match table.former_place(self.heap.memory(), key) {
            // A loop over the table would visit a key twice, or not at all, if it moved.
            Some(place) if self.is_iterating(table) => table.restore(&mut self.heap, place, value),
            Some(FormerPlace::Entry(position)) => table.move_to_end(&mut self.heap, key, position, value),
            _ => table.set(&mut self.heap, key, value),
        }
    }

    /// `rawset(table, name, value)`, for code that runs seldom.
    pub fn set_field(&mut self, table: Table, name: &str, value: impl Into<Value>) -> Result<()> {
        self.string(name).and_then(|name| self.set(table, name, value.into()))
    }

    /// `rawlen(table)`
    #[inline]
    pub fn len(&self, table: Table) -> usize {
        table.list(self.heap.memory()).len
    }

    /// Adds a value, unless it is nil, after the table's last item. This works on a frozen table too.
    #[inline]
    pub fn append(&mut self, table: Table, value: Value) -> Result<()> {
        if value.is_nil() || table.try_append(self.heap.cells(), value) {
            return Ok(());
        }
        table.append(&mut self.heap, value)
    }

    /// The next key and value of a walk in the order of `pairs`, which starts from the default cursor.
    #[inline]
    pub fn next(&mut self, table: Table, cursor: &mut Cursor) -> Option<(Value, Value)> {
        table.next(&self.heap.words[..], cursor, &mut self.heap.steps)
    }

    /// Makes it an error to change the table or its metatable, even with `rawset`.
    #[inline]
    pub fn freeze(&mut self, table: Table) {
        table.freeze(self.heap.cells());
    }

    /// Gives a table a metatable, even if it is frozen.
    pub fn set_metatable(&mut self, table: Table, metatable: Table) {
        table.set_metatable(self.heap.cells(), Some(metatable));
    }

    /// The value's metatable, whatever `__metatable` says.
    #[inline]
    pub fn metatable(&self, value: Value) -> Option<Table> {
        match value.as_table() {
            Some(table) => table.metatable(self.heap.memory()),
            None => self.own_root(Root::StringMetatable).as_table().filter(|_| value.is_string()),
        }
    }

    /// `rawequal(left, right)`
    #[inline]
    pub fn raw_equal(&self, left: Value, right: Value) -> bool {
        match (self.number(left), self.number(right)) {
            (Some(left), Some(right)) => left.compare(right).is_some_and(|order| order.is_eq()),
            _ => left == right,
        }
    }

    /// What messages call the value's type: a table's `__name`, or else what `type` returns.
    pub fn type_name(&self, value: Value) -> Cow<'_, str> {
        match value.as_table().and_then(|_| self.metamethod(value, Event::Name)).filter(|name| name.is_string()) {
            Some(name) => self.text(name),
            None => value.type_of().name().into(),
        }
    }

    /// Appends what `tostring` gives for a value without a `__tostring`.
    pub fn write_plain(&mut self, value: Value, out: &mut Vec<u8>) -> Result<()> {
        match self.number(value) {
            Some(number) => self.write_number(number, out),
            None if value.is_string() => out.extend_from_slice(self.bytes(value)),
            None if value.is(Tag::Marker) => out.extend_from_slice(match value {
                Value::TRUE => b"true",
                Value::FALSE => b"false",
                _ => b"nil",
            }),
            None => {
                let serial = self.serial(value)?;
                out.extend_from_slice(format!("{}: {serial}", self.type_name(value)).as_bytes());
            }
        }
        self.check_size(out.len())
    }

    /// What stands for an object's address. Objects are numbered as they are first shown rather than as they are made,
    /// so that a cart cannot tell what the library allocates.
    pub(crate) fn serial(&mut self, object: Value) -> Result<String> {
        let serials = Table(self.own_root(Root::Serials).address());
        if self.get(serials, object).is_nil() {
            self.extras.serials = self.extras.serials.wrapping_add(1);
            let serial = self.integer(self.extras.serials as i64)?;
            self.set(serials, object, serial)?;
        }
        self.charge(prices::WRITE_SERIAL);
        Ok(format!("{:#010x}", self.heap.memory().integer(self.get(serials, object)).unwrap_or(0)))
    }
}
