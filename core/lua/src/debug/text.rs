//! Values as a debugger shows them: as Lua source, where they have any. No metamethod runs.

use std::fmt::Write;

use crate::compile::{Word, words};
use crate::heap::Memory;
use crate::numeral::Number;
use crate::{Table, Value, Vm};

const MORE: &str = "...";

impl Vm {
    /// A value with its tables `depth` deep, in about `room` bytes.
    pub fn describe(&self, value: Value, depth: usize, room: usize) -> String {
        let mut writer = Writer { vm: self, text: String::new(), room, path: Vec::new() };
        writer.value(value, depth);
        writer.text
    }

    /// A key as a table's constructor has it: `name` or `[1]`.
    pub fn describe_key(&self, key: Value) -> String {
        const ROOM: usize = 200;
        let bytes = if key.is_string() { self.bytes(key) } else { &[] };
        match bytes.len() <= ROOM && words(bytes).next() == Some(Word::Name(bytes)) {
            true => self.text(key).into_owned(),
            false if key.is_object() && !key.is_string() && !key.is_number() => {
                format!("[{} {}]", key.type_of().name(), self.serial_of(key))
            }
            false => format!("[{}]", self.describe(key, 0, ROOM)),
        }
    }
}

struct Writer<'a> {
    vm: &'a Vm,
    text: String,
    room: usize,
    /// The tables that are being written.
    path: Vec<Table>,
}

impl Writer<'_> {
    fn value(&mut self, value: Value, depth: usize) {
        let vm = self.vm;
        let text = if let Some(table) = value.as_table() {
            return self.table(table, depth);
        } else if let Some(number) = vm.number(value) {
            spelt(number)
        } else if value.is_string() {
            let (bytes, room) = (vm.bytes(value), self.room.saturating_sub(self.text.len()).max(8));
            // Bytes from 0x80 to 0xBF continue a character.
            let end = (room..bytes.len()).take(4).find(|&end| bytes[end] & 0xC0 != 0x80);
            let end = end.unwrap_or(bytes.len().min(room + 4));
            quoted(&bytes[..end]) + if end < bytes.len() { MORE } else { "" }
        } else if let Some(place) = vm.definition(value) {
            format!("function <{}:{}>", place.file, place.line)
        } else if let Some(name) = vm.heap.memory().native_number(value).and_then(|it| vm.native_names.get(it)) {
            format!("function <{name}>")
        } else if value == Value::TRUE || value == Value::FALSE {
            value.is_truthy().to_string()
        } else {
            value.type_of().name().to_owned()
        };
        self.text += &text;
    }

    fn table(&mut self, table: Table, depth: usize) {
        let is_closed = depth == 0 || self.path.contains(&table);
        self.text.push('{');
        self.path.push(table);
        for (index, (key, value)) in self.vm.pairs(table).enumerate() {
            self.text += if index > 0 { ", " } else { "" };
            if is_closed || self.text.len() >= self.room {
                self.text += MORE;
                break;
            }
            if key != Value::count(index + 1) {
                write!(self.text, "{} = ", self.vm.describe_key(key)).expect("a string takes any write");
            }
            self.value(value, depth - 1);
        }
        self.path.pop();
        self.text.push('}');
    }
}

fn spelt(number: Number) -> String {
    let mut text = Vec::new();
    number.write(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// Source for just this number.
pub(super) fn exact(number: Number) -> String {
    match number {
        Number::Integer(integer) => format!("{integer:#x}"),
        Number::Float(float) if float.is_finite() => format!("{float:e}"),
        Number::Float(float) => format!("{}/0", if float.is_nan() { 0.0 } else { float.signum() }),
    }
}

/// Source for a string.
pub(super) fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\\' | '\n' | '\t' | '\r' => text.extend(character.escape_default()),
                _ if character.is_control() => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text + "\""
}
