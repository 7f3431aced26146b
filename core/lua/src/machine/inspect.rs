//! Looking at a VM between runs. Nothing here changes it or costs a step.

use super::{Vm, short_source};
use crate::heap::Cursor;
use crate::value::Tag;
use crate::{Place, Table, Thread, Value};

/// How many characters of a string a sketch shows.
const SKETCHED_CHARACTERS: usize = 24;
/// How many pairs of a table a sketch shows.
const SKETCHED_PAIRS: usize = 4;

/// The innermost Lua function of a process that is not built in.
#[derive(Clone, Copy)]
pub struct Whereabouts<'a> {
    /// The name of its chunk, with the mark that messages drop.
    pub chunk: &'a [u8],
    /// The line on which it is defined, or 0 for a whole chunk.
    pub first_line: u32,
    /// The line that it is at.
    pub line: u32,
    /// Whether the process is in the middle of a function that is written in Rust.
    pub is_in_native: bool,
}

impl Whereabouts<'_> {
    /// The line that the process is at.
    pub fn place(&self) -> Place {
        Place { file: short_source(self.chunk), line: self.line }
    }
}

impl Vm {
    /// Where a process that is not running will go on.
    pub fn whereabouts(&self, process: Thread) -> Option<Whereabouts<'_>> {
        let memory = self.heap.memory();
        let top = self.innermost(process).frame(memory);
        let frames = self.resumers(self.innermost(process)).map(|thread| thread.frame(memory));
        // A thread that has not started has its function in place, at a depth of none.
        frames.flat_map(|frame| frame.and_callers(memory).take(frame.depth.max(1))).find_map(|frame| {
            let prototype = self.visible_prototype(frame.function(memory))?;
            Some(Whereabouts {
                chunk: self.bytes(prototype.chunk_name(memory)),
                first_line: prototype.extent(memory).0 as u32,
                // A process that blocks is parked past its call, which may be on the next line.
                line: prototype.line_at(memory, frame.pc.saturating_sub(usize::from(frame.base == top.base))),
                is_in_native: !top.function(memory).is(Tag::Closure),
            })
        })
    }

    /// Where the outermost function of a process, of those that are not built in, is defined. A chunk's line is 0.
    pub fn origin(&self, process: Thread) -> Option<Place> {
        let (memory, top) = (self.heap.memory(), process.frame(self.heap.memory()));
        top.and_callers(memory)
            .take(top.depth.max(1))
            .filter_map(|frame| self.definition(frame.function(memory)))
            .last()
    }

    /// A table's keys and values, in the order of `pairs`.
    pub fn pairs(&self, table: Table) -> impl Iterator<Item = (Value, Value)> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || table.next(self.heap.memory(), &mut cursor, &mut 0))
    }

    /// A few words for a value, with the start of a table's contents.
    pub fn sketch(&self, value: Value) -> String {
        let Some(table) = value.as_table() else { return self.sketch_flat(value) };
        let pairs = self.pairs(table).take(SKETCHED_PAIRS + 1).enumerate().map(|(index, (key, value))| match index {
            SKETCHED_PAIRS => "...".to_owned(),
            _ if key == Value::count(index + 1) => self.sketch_flat(value),
            _ if key.is_string() => format!("{}={}", self.start_of(key), self.sketch_flat(value)),
            _ => format!("[{}]={}", self.sketch_flat(key), self.sketch_flat(value)),
        });
        format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
    }

    fn sketch_flat(&self, value: Value) -> String {
        match self.number(value) {
            Some(number) => {
                let mut text = Vec::new();
                number.write(&mut text);
                String::from_utf8_lossy(&text).into_owned()
            }
            None if value.is_string() => format!("\"{}\"", self.start_of(value)),
            None if value.as_table().is_some() => "{...}".to_owned(),
            None if value == Value::TRUE || value == Value::FALSE => value.is_truthy().to_string(),
            None => value.type_of().name().to_owned(),
        }
    }

    fn start_of(&self, string: Value) -> String {
        let bytes = self.bytes(string);
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * (SKETCHED_CHARACTERS + 1))]);
        let mut characters = text.chars();
        let start: String = characters.by_ref().take(SKETCHED_CHARACTERS).flat_map(char::escape_debug).collect();
        if characters.next().is_some() { start + "..." } else { start }
    }
}
