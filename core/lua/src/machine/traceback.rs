//! Describing the calls in progress: positions, names and tracebacks.

use std::collections::VecDeque;
use std::fmt::{self, Write};

use super::{Event, Vm};
use crate::bytecode::{NameKind, Op};
use crate::heap::{Address, CallFrame, Code, Link, Memory, Prototype, Resume};
use crate::{Error, Place, Thread, Value};

/// A long traceback shows only so many of its first and last calls.
const FIRST_CALLS: usize = 10;
const LAST_CALLS: usize = 11;
/// The most bytes of a chunk's name that messages show.
const SHORT_SOURCE: usize = 59;

/// How the source referred to a value.
pub(crate) struct Name {
    /// `None` for a metamethod or a loop's iterator.
    pub kind: Option<NameKind>,
    /// "local", "field"...
    pub what: &'static str,
    pub name: String,
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} '{}'", self.what, self.name)
    }
}

/// A chunk's name as messages show it: `@file` and `=name` lose their mark, and source text is quoted.
pub(crate) fn short_source(name: &[u8]) -> String {
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    match name {
        [b'=', name @ ..] => text(&name[..name.len().min(SHORT_SOURCE)]),
        [b'@', path @ ..] if path.len() <= SHORT_SOURCE => text(path),
        [b'@', path @ ..] => format!("...{}", text(&path[path.len() - (SHORT_SOURCE - 3)..])),
        source => {
            let room = SHORT_SOURCE - r#"[string "..."]"#.len();
            let shown = source.iter().take(room).take_while(|&&byte| byte != b'\n').count();
            let more = if shown < source.len() || shown == room { "..." } else { "" };
            format!(r#"[string "{}{more}"]"#, text(&source[..shown]))
        }
    }
}

impl Vm {
    /// The frame and its callers, as Lua code sees them: a run of built-in Lua, with the natives that it calls, is one
    /// call. That is the native which delegated to it, or else its outermost function.
    pub(crate) fn visible_frames(&self, frame: CallFrame) -> impl Iterator<Item = CallFrame> {
        let memory = self.heap.memory();
        let is_built_in = move |frame: &CallFrame| {
            Prototype::of(memory, frame.function(memory)).map(|prototype| prototype.is_built_in(memory))
        };
        frame.and_callers(memory).take(frame.depth).filter(move |frame| {
            match (is_built_in(frame), frame.caller(memory).map(|caller| is_built_in(&caller))) {
                (Some(false), _) | (_, None) => true,
                (Some(true), Some(caller)) => caller == Some(false),
                (None, Some(caller)) => caller != Some(true),
            }
        })
    }

    /// The prototype of a Lua function that is not built in.
    pub(crate) fn visible_prototype(&self, function: Value) -> Option<Prototype> {
        Prototype::of(self.heap.memory(), function).filter(|prototype| !prototype.is_built_in(self.heap.memory()))
    }

    /// The innermost frame of a thread, running or not.
    pub(crate) fn frame_of(&self, thread: Thread) -> CallFrame {
        if thread == self.thread { self.frame } else { thread.frame(self.heap.memory()) }
    }

    /// The line that a Lua function is at.
    pub(crate) fn place(&self, frame: &CallFrame) -> Option<Place> {
        let memory = self.heap.memory();
        let prototype = self.visible_prototype(frame.function(memory))?;
        let file = short_source(self.bytes(prototype.chunk_name(memory)));
        Some(Place { file, line: prototype.line_at(memory, frame.pc) })
    }

    /// The innermost line of Lua in a parked thread.
    pub(super) fn innermost_place(&self, thread: Thread) -> Option<Place> {
        let frame = thread.frame(self.heap.memory());
        self.visible_frames(CallFrame { depth: frame.depth.max(1), ..frame }).find_map(|frame| self.place(&frame))
    }

    /// `file:line: ` for the function so many calls out from the running one, if that is a Lua function.
    pub(crate) fn position(&self, level: usize) -> Option<String> {
        let place = self.place(&self.visible_frames(self.frame).nth(level)?)?;
        Some(format!("{}:{}: ", place.file, place.line))
    }

    /// `file:line: in 'name': ` if the running function is built-in Lua, which has no lines of its own to blame.
    pub(super) fn call_of_built_in(&self) -> Option<String> {
        let (memory, frame) = (self.heap.memory(), self.visible_frames(self.frame).next()?);
        Prototype::of(memory, frame.function(memory))?;
        let name = self.call_site_name(&frame).map(|site| format!("in '{}': ", site.name));
        Some(self.position(1)? + &name.unwrap_or_default())
    }

    /// The name of a register operand of the instruction at `pc` in a Lua function.
    fn operand_name(&self, function: Value, pc: Address, register: u8) -> Option<Name> {
        let memory = self.heap.memory();
        let (kind, name) = Prototype::of(memory, function)?.operand_name(memory, pc, register)?;
        let what = ["global", "local", "upvalue", "field", "method", "constant"][kind as usize];
        Some(Name { kind: Some(kind), what, name: self.text(name).into_owned() })
    }

    /// The name of an operand of the running instruction.
    pub(crate) fn running_operand_name(&self, register: u8) -> Option<Name> {
        self.operand_name(self.frame.function(self.heap.memory()), self.frame.pc, register)
    }

    /// "attempt to `action` a nil value (local 'x')", naming the operand in `register` if there is one.
    #[cold]
    pub(crate) fn operand_error(&self, action: &str, value: Value, register: Option<u8>) -> Error {
        self.named_error(action, value, register.and_then(|register| self.running_operand_name(register)))
    }

    fn named_error(&self, action: &str, value: Value, name: Option<Name>) -> Error {
        let mut message = format!("attempt to {action} a {} value", self.type_name(value));
        if let Some(name) = name {
            write!(message, " ({name})").expect("a string takes any write");
            if value.is_nil() && name.kind == Some(NameKind::Global) {
                message.extend(crate::library::explain_missing(&name.name).map(|why| format!(": {why}")));
            }
        }
        Error::operation(message)
    }

    /// The error of calling `callee` from the running frame.
    #[cold]
    pub(super) fn call_error(&self, callee: Value, link: Link, is_named: bool) -> Error {
        self.named_error("call", callee, self.callee_name(&self.frame, link).filter(|_| is_named))
    }

    /// What a caller calls the function that it entered with `link`.
    fn callee_name(&self, caller: &CallFrame, link: Link) -> Option<Name> {
        let memory = self.heap.memory();
        let function = caller.function(memory);
        let unnamed = |what, name: &str| Some(Name { kind: None, what, name: name.to_owned() });
        let Some(prototype) = Prototype::of(memory, function) else {
            let is_closing = link.resume() == Resume::Native && link.wanted() == 0;
            return unnamed("metamethod", Event::Close.name()).filter(|_| is_closing);
        };
        let code = Code(memory.word(caller.pc));
        match code.op()? {
            _ if link.resume() == Resume::Unwinding || prototype.is_built_in(memory) => None,
            Op::Call | Op::TailCall => self.operand_name(function, caller.pc, code.a()),
            Op::IterCall => unnamed("for iterator", "for iterator"),
            op => unnamed("metamethod", crate::interpreter::event_of(op)?.name()),
        }
    }

    /// What a frame's caller calls its function.
    pub(crate) fn call_site_name(&self, frame: &CallFrame) -> Option<Name> {
        let memory = self.heap.memory();
        let link = Some(frame.link(memory)).filter(|link| !link.is_tail_call())?;
        self.callee_name(&frame.caller(memory)?, link)
    }

    /// The full name of a frame's native, such as `string.rep`.
    pub(crate) fn native_name(&self, frame: &CallFrame) -> Option<&str> {
        let memory = self.heap.memory();
        let name = self.native_names.get(memory.native_number(frame.function(memory))?)?;
        Some(name.as_str()).filter(|name| !name.starts_with(crate::library::INTERNAL))
    }

    /// "stack traceback:" and a line for each frame.
    pub(crate) fn traceback(&self, mut frames: impl Iterator<Item = CallFrame>) -> String {
        let mut text = String::from("stack traceback:");
        frames.by_ref().take(FIRST_CALLS).for_each(|frame| self.describe_call(&frame, &mut text));
        let mut last = VecDeque::new();
        let mut skipped = 0;
        for frame in frames {
            last.push_back(frame);
            if last.len() > LAST_CALLS {
                last.pop_front();
                skipped += 1;
            }
        }
        if skipped > 0 {
            write!(text, "\n\t...\t(skipping {skipped} levels)").expect("a string takes any write");
        }
        last.iter().for_each(|frame| self.describe_call(frame, &mut text));
        text
    }

    fn describe_call(&self, frame: &CallFrame, text: &mut String) {
        let memory = self.heap.memory();
        let place = self.place(frame);
        let first_line = Prototype::of(memory, frame.function(memory)).map(|prototype| prototype.extent(memory).0);
        let what = match (self.native_name(frame), self.call_site_name(frame), place.as_ref().zip(first_line)) {
            (Some(native), ..) => format!("function '{native}'"),
            (_, Some(site), _) if site.kind == Some(NameKind::Global) => format!("function '{}'", site.name),
            (_, Some(site), _) => site.to_string(),
            (.., Some((_, 0))) => "main chunk".to_owned(),
            (.., Some((place, line))) => format!("function <{}:{line}>", place.file),
            (.., None) => "?".to_owned(),
        };
        let at = place.map_or("[C]".to_owned(), |place| format!("{}:{}", place.file, place.line));
        write!(text, "\n\t{at}: in {what}").expect("a string takes any write");
        if frame.link(memory).is_tail_call() {
            text.push_str("\n\t(...tail calls...)");
        }
    }
}
