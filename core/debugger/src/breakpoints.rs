//! Breakpoints and log points.
//!
//! Hits are counted from the start of the play, so that "the third time" is one moment from either side. A breakpoint
//! that counts or logs therefore has the frames before it was set played again for it.

use everett_console::debug::{Paused, ProcessId};
use everett_lua::debug::{Position, Symbols, mark};
use everett_lua::{Place, Value, Vm};

use crate::values::plain_text;
use crate::{Moment, Output};

/// Where and when to stop, or what to log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Breakpoint {
    /// From 1. If nothing runs there, the function's next line that does is taken.
    pub line: u32,
    /// An expression that must be true for a hit.
    pub condition: Option<String>,
    /// Which hits count: `3` for the third alone, `>= 3`, `> 3`, `< 3`, `<= 3`, or `% 3` for every third.
    pub hits: Option<String>,
    /// What to log in place of stopping, with expressions in braces.
    pub message: Option<String>,
}

impl Breakpoint {
    /// One that always stops.
    pub fn at(line: u32) -> Breakpoint {
        Breakpoint { line, ..Breakpoint::default() }
    }
}

/// Counts from 1.
pub type BreakpointId = u32;

/// What has come of a [`Breakpoint`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    /// It stays for as long as the breakpoint is set unchanged.
    pub id: BreakpointId,
    /// The line that it is on, or why it does nothing.
    pub line: Result<u32, String>,
}

struct Entry {
    id: BreakpointId,
    path: String,
    breakpoint: Breakpoint,
    active: Result<Active, String>,
}

struct Active {
    line: u32,
    addresses: Vec<usize>,
    hits: Option<HitTest>,
    message: Option<Message>,
    /// If it counts or logs: its hits before each frame from the play's first, as far as they are known.
    totals: Option<Vec<u64>>,
    /// Its hits so far, during a frame.
    count: u64,
}

/// All of a debugger's breakpoints.
pub(crate) struct Breakpoints {
    entries: Vec<Entry>,
    last_id: BreakpointId,
    /// The [`mark`]s of the ROM, with theirs.
    pub marks: std::sync::Arc<[u8]>,
    /// Messages that are yet to be passed on.
    pub logged: Vec<Output>,
    /// Where conditions and messages are evaluated.
    copy: Option<Vm>,
}

impl Breakpoints {
    pub fn new(marks: Vec<u8>) -> Breakpoints {
        Breakpoints { entries: Vec::new(), last_id: 0, marks: marks.into(), logged: Vec::new(), copy: None }
    }

    /// Replaces a file's. Those that have not changed keep their ids, and do not log the past again.
    pub fn set(&mut self, symbols: &Symbols, path: &str, breakpoints: Vec<Breakpoint>) -> Vec<Placed> {
        let mut old = Vec::from_iter(self.entries.extract_if(.., |entry| entry.path == path));
        for breakpoint in breakpoints {
            let kept = old.iter().position(|entry| entry.breakpoint == breakpoint).map(|at| old.swap_remove(at));
            self.entries.push(kept.unwrap_or_else(|| {
                self.last_id += 1;
                Entry {
                    id: self.last_id,
                    path: path.into(),
                    active: Active::new(symbols, path, &breakpoint),
                    breakpoint,
                }
            }));
        }
        self.mark(self.marks.to_vec());
        self.entries.iter().filter(|entry| entry.path == path).map(Entry::placed).collect()
    }

    /// Places them all again, in another play.
    pub fn move_to(&mut self, symbols: &Symbols, marks: Vec<u8>) {
        for entry in &mut self.entries {
            entry.active = Active::new(symbols, &entry.path, &entry.breakpoint);
        }
        (self.copy, self.logged) = (None, Vec::new());
        self.mark(marks);
    }

    fn mark(&mut self, mut marks: Vec<u8>) {
        marks.iter_mut().for_each(|marks| *marks &= !mark::BREAKPOINT);
        self.active().flat_map(|active| &active.addresses).for_each(|&address| marks[address] |= mark::BREAKPOINT);
        self.marks = marks.into();
    }

    pub fn placed(&self) -> impl Iterator<Item = Placed> {
        self.entries.iter().map(Entry::placed)
    }

    fn active(&self) -> impl Iterator<Item = &Active> {
        self.entries.iter().filter_map(|entry| entry.active.as_ref().ok())
    }

    fn active_mut(&mut self) -> impl Iterator<Item = &mut Active> {
        self.entries.iter_mut().filter_map(|entry| entry.active.as_mut().ok())
    }

    pub fn is_empty(&self) -> bool {
        self.active().next().is_none()
    }

    /// How many frames from the play's first all hits are known of, if any breakpoint counts or logs.
    pub fn frames_counted(&self) -> Option<usize> {
        self.active().filter_map(|active| Some(active.totals.as_ref()?.len() - 1)).min()
    }

    /// For a play that has been rewound to this many frames from its first.
    pub fn forget_after(&mut self, frames: usize) {
        self.active_mut().flat_map(|active| &mut active.totals).for_each(|totals| totals.truncate(frames + 1));
        self.logged.clear();
    }

    /// `index` counts frames from the play's first.
    pub fn begin_frame(&mut self, index: usize) {
        for active in self.active_mut() {
            active.count = active.totals.as_ref().and_then(|totals| totals.get(index)).copied().unwrap_or(0);
        }
    }

    /// For a frame that has been played to its end.
    pub fn finish_frame(&mut self, index: usize) {
        for active in self.active_mut() {
            active.totals.iter_mut().filter(|totals| totals.len() == index + 1).for_each(|it| it.push(active.count));
        }
    }

    /// Counts and logs those at an instruction. If one stops there and `may_stop`, gives its id and any error of its
    /// condition.
    pub fn visit(
        &mut self,
        paused: &mut Paused,
        symbols: &Symbols,
        at: Visit,
    ) -> Option<(BreakpointId, Option<String>)> {
        let mut stop = None;
        for Entry { id, path, breakpoint, active } in &mut self.entries {
            let Some(active) = active.as_mut().ok().filter(|active| active.addresses.contains(&at.address)) else {
                continue;
            };
            let is_new = active.totals.as_ref().is_some_and(|totals| totals.len() == at.index + 1);
            if !is_new && (active.message.is_some() || !at.may_stop && active.hits.is_none()) {
                continue;
            }
            let mut evaluate = |source: &str| {
                let vm = paused.view().vm;
                let call = vm.calls(vm.process(), Position::At).next();
                let values = paused.evaluate(symbols, (Some(at.process), call.as_ref()), source, &mut self.copy)?;
                let copy = self.copy.as_ref().expect("it has been evaluated in");
                Ok(Vec::from_iter(values.into_iter().map(|value| (value.is_truthy(), plain_text(copy, value)))))
            };
            let condition = breakpoint.condition.as_deref().filter(|condition| !condition.trim().is_empty());
            let holds =
                condition.map_or(Ok(true), |it| evaluate(it).map(|values| values.first().is_some_and(|it| it.0)));
            active.count += u64::from(holds == Ok(true));
            let error: Option<String> = match holds {
                Ok(true) if active.hits.is_none_or(|hits| hits.takes(active.count)) => None,
                Ok(_) => continue,
                Err(error) => Some(error),
            };
            if let Some(message) = &active.message {
                let filled = error.map_or_else(|| evaluate(&message.expressions).map(|it| message.fill(it)), Err);
                let text = filled.unwrap_or_else(|error| format!("error: {error}"));
                let place = Place { file: path.clone(), line: active.line };
                self.logged.push(Output::Logged { moment: at.moment, place, text });
            } else if at.may_stop {
                stop = stop.or(Some((*id, error)));
            }
        }
        stop
    }
}

/// An instruction that has a breakpoint.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub address: usize,
    pub moment: Moment,
    /// The frames since the play's first.
    pub index: usize,
    pub process: ProcessId,
    pub may_stop: bool,
}

impl Entry {
    fn placed(&self) -> Placed {
        Placed { id: self.id, line: self.active.as_ref().map(|active| active.line).map_err(String::clone) }
    }
}

impl Active {
    fn new(symbols: &Symbols, path: &str, breakpoint: &Breakpoint) -> Result<Active, String> {
        if !symbols.paths().iter().any(|known| known == path) {
            return Err("this file is not part of the game".into());
        }
        let (line, addresses) =
            symbols.stops_from(path, breakpoint.line).ok_or("no code runs on this line or after it")?;
        let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        if let Some(condition) = given(&breakpoint.condition) {
            Symbols::check_syntax(&condition).map_err(|error| format!("the condition is not Lua: {error}"))?;
        }
        let hits = given(&breakpoint.hits).as_deref().map(HitTest::parse).transpose()?;
        let message = given(&breakpoint.message).as_deref().map(Message::parse).transpose()?;
        let totals = (hits.is_some() || message.is_some()).then(|| vec![0]);
        Ok(Active { line, addresses, hits, message, totals, count: 0 })
    }
}

#[derive(Clone, Copy)]
struct HitTest {
    test: fn(u64, u64) -> bool,
    number: u64,
}

impl HitTest {
    fn parse(text: &str) -> Result<HitTest, String> {
        let wrong = || format!("{text:?} is not a hit count, such as 3, >= 3 or % 3");
        let (operator, number) = text.split_at(text.find(|it: char| it.is_ascii_digit()).ok_or_else(wrong)?);
        let test: fn(u64, u64) -> bool = match operator.trim() {
            "" | "=" | "==" => |count, number| count == number,
            ">=" => |count, number| count >= number,
            ">" => |count, number| count > number,
            "<=" => |count, number| count <= number,
            "<" => |count, number| count < number,
            "%" => u64::is_multiple_of,
            _ => return Err(wrong()),
        };
        Ok(HitTest { test, number: number.trim().parse().map_err(|_| wrong())? })
    }

    fn takes(self, count: u64) -> bool {
        (self.test)(count, self.number)
    }
}

/// A log point's text, around its expressions.
struct Message {
    /// One more than there are expressions.
    texts: Vec<String>,
    /// All of them as one list, so that a hit takes one copy of the VM.
    expressions: String,
}

impl Message {
    fn parse(mut rest: &str) -> Result<Message, String> {
        let (mut texts, mut expressions) = (Vec::new(), Vec::new());
        while let Some((text, inside)) = rest.split_once('{') {
            // An expression may have braces of its own, so it ends at the first one before which it is whole.
            let ends = inside.match_indices('}').map(|(end, _)| (format!("({}\n)", &inside[..end]), end));
            let mut ends = ends.take(MOST_BRACES);
            let whole = ends.find(|(source, _)| Symbols::check_syntax(source).is_ok());
            let (source, end) = whole.ok_or("a { in the message does not start an expression that ends with }")?;
            texts.push(text.to_owned());
            expressions.push(source);
            rest = &inside[end + 1..];
        }
        texts.push(rest.to_owned());
        Ok(Message { texts, expressions: expressions.join(", ") })
    }

    fn fill(&self, values: Vec<(bool, String)>) -> String {
        let nil = || Value::NIL.type_of().name().to_owned();
        let mut values = values.into_iter().map(|value| value.1).chain(std::iter::repeat_with(nil));
        let filled = self.texts[1..].iter().map(|text| values.next().unwrap_or_default() + text);
        self.texts[0].clone() + &filled.collect::<String>()
    }
}

/// The closing braces within one expression of a message.
const MOST_BRACES: usize = 100;
