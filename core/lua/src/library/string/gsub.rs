//! `gsub`, which stops for each call of a function, and whenever the steps run out or a collection is due.

use std::ops::Range;

use super::draft::Draft;
use super::matcher::{Capture, Matcher, Search};
use super::search::{PAUSED, Query, pause, resume};
use crate::limits::MAX_CAPTURES;
use crate::machine::{Event, Found};
use crate::{Error, Number, Phase, Result, Step, Value, Vm, prices};

/// The phase in which the last slot is what a function gave for the latest match.
const ANSWERED: Phase = PAUSED + 1;

const REPLACEMENT: usize = 3;
const LIMIT: usize = 4;
/// Between phases, these slots follow the arguments.
const DRAFT: [usize; 2] = [5, 6];
const COUNT: usize = 7;
const COPIED: usize = 8;
const MATCH_END: usize = 9;
const SPENT: usize = 10;

struct Substitution<'a> {
    query: Query,
    draft: &'a mut Draft,
    /// Matches so far.
    count: i64,
    /// How much of the subject the draft stands for.
    copied: usize,
}

pub(super) fn gsub(vm: &mut Vm) -> Result<Step> {
    let query = Query::from_arguments(vm)?;
    let limit = vm.integer_argument_or(LIMIT, i64::MAX)?;
    let replacement = vm.slot(REPLACEMENT);
    if replacement.is_number() {
        vm.string_argument(REPLACEMENT)?;
    } else if !(replacement.is_string() || replacement.is_function() || replacement.as_table().is_some()) {
        return Err(vm.type_error(REPLACEMENT, "string/function/table"));
    }
    let limit = if query.is_anchored { limit.min(1) } else { limit };
    Draft::with(vm, |vm, draft| Substitution { query, draft, count: 0, copied: 0 }.run(vm, limit))
}

impl Substitution<'_> {
    fn run(&mut self, vm: &mut Vm, limit: i64) -> Result<Step> {
        let mut matcher = Matcher::new(0, self.query.is_anchored);
        if vm.phase() != 0 {
            self.take_up(vm, &mut matcher)?;
        }
        while self.count < limit {
            match self.query.run(vm, &mut matcher)? {
                Search::Found => self.count += 1,
                Search::Absent => break,
                Search::Paused => return self.keep(vm, &matcher).and_then(|()| pause(vm, &matcher)),
            }
            if let Some(call) = self.replace(vm, &matcher)? {
                return Ok(call);
            }
            matcher.follow(matcher.whole().end);
            // Looking captures up in a table makes garbage.
            if vm.steps() <= 0 || vm.heap.wants_collection() {
                return self.keep(vm, &matcher).and_then(|()| pause(vm, &matcher));
            }
        }
        let mut result = self.query.subject;
        if self.count > 0 {
            self.append(vm, result, self.copied..vm.bytes(result).len())?;
            result = self.draft.finish(vm)?;
        }
        vm.give(&[result, Value::count(self.count as usize)])
    }

    /// Stores all but the matcher in slots.
    fn keep(&mut self, vm: &mut Vm, matcher: &Matcher) -> Result<()> {
        if vm.phase() == 0 {
            // A limit that is a string is converted once, not in every phase.
            let limit = vm.integer_argument_or(LIMIT, i64::MAX)?.clamp(0, i32::MAX.into());
            vm.resize(SPENT)?;
            vm.set_slot(LIMIT, (limit as i32).into());
        }
        let [blob, kept] = self.draft.keep(vm)?;
        let spent = vm.integer(matcher.spent() as i64)?;
        vm.set_slot(DRAFT[0], blob);
        vm.set_slot(DRAFT[1], kept);
        vm.set_slot(COUNT, Value::count(self.count as usize));
        vm.set_slot(COPIED, Value::count(self.copied));
        vm.set_slot(MATCH_END, Value::count(matcher.whole().end));
        vm.set_slot(SPENT, spent);
        Ok(())
    }

    fn take_up(&mut self, vm: &mut Vm, matcher: &mut Matcher) -> Result<()> {
        self.draft.take_up(vm, [vm.slot(DRAFT[0]), vm.slot(DRAFT[1])])?;
        (self.count, self.copied) = (vm.slot(COUNT).unbias(), vm.slot(COPIED).unbias() as usize);
        if vm.phase() == PAUSED {
            return resume(vm, matcher);
        }
        let (answer, end) = (vm.pop(), vm.slot(MATCH_END).unbias() as usize);
        matcher.set_spent(vm.slot(SPENT).unbias() as u64);
        matcher.follow(end);
        self.accept(vm, answer, end)
    }

    /// Writes the subject up to the match and then its replacement, unless that takes a call.
    #[inline(always)]
    fn replace(&mut self, vm: &mut Vm, matcher: &Matcher) -> Result<Option<Step>> {
        let (replacement, whole) = (vm.slot(REPLACEMENT), matcher.whole());
        self.append(vm, self.query.subject, self.copied..whole.start)?;
        self.copied = whole.start;
        if replacement.is_string() {
            self.copied = whole.end;
            return self.expand(vm, replacement, matcher).map(|()| None);
        }
        if replacement.is_function() {
            let mut captures = arrayvec::ArrayVec::<Value, MAX_CAPTURES>::new();
            for index in 0..matcher.capture_count().max(1) {
                captures.push(self.query.capture(vm, matcher, index)?);
            }
            self.keep(vm, matcher)?;
            return vm.call_then(ANSWERED, replacement, &captures).map(Some);
        }
        let key = self.query.capture(vm, matcher, 0)?;
        match vm.follow(Event::Index, replacement, key)? {
            Found::Value(answer) => self.accept(vm, answer, whole.end).map(|()| None),
            Found::Handler { function, object } => {
                self.keep(vm, matcher)?;
                vm.call_then(ANSWERED, function, &[object, key]).map(Some)
            }
            Found::Unindexable(object) => Err(vm.operand_error("index", object, None)),
        }
    }

    /// Writes what a function or a table gave for the match that ends at `end`. Nil and false leave the match as it is.
    #[inline]
    fn accept(&mut self, vm: &mut Vm, answer: Value, end: usize) -> Result<()> {
        if !answer.is_truthy() {
            return Ok(());
        }
        self.copied = end;
        match vm.number(answer) {
            Some(number) => self.append_number(vm, number),
            None if answer.is_string() => self.append(vm, answer, 0..vm.bytes(answer).len()),
            None => Err(Error::new(format!("invalid replacement value (a {})", answer.type_of().name()))),
        }
    }

    /// Writes a replacement string, with captures in place of `%0` to `%9`.
    #[inline]
    fn expand(&mut self, vm: &mut Vm, template: Value, matcher: &Matcher) -> Result<()> {
        let mut done = 0;
        loop {
            let rest = &vm.bytes(template)[done..];
            let plain = rest.iter().take_while(|&&byte| byte != b'%').count();
            let (is_last, escaped) = (plain == rest.len(), rest.get(plain + 1).copied());
            self.draft.append(&rest[..plain + usize::from(escaped == Some(b'%'))]);
            self.draft.check_size(vm)?;
            vm.charge(prices::PIECE + plain);
            done += plain + 2;
            let capture = match escaped {
                _ if is_last => return Ok(()),
                Some(b'%') => continue,
                Some(b'0') => Capture::Text(matcher.whole()),
                Some(digit @ b'1'..=b'9') => matcher.capture(usize::from(digit - b'1'))?,
                _ => return Err(Error::new("invalid use of '%' in replacement string")),
            };
            match capture {
                Capture::Text(range) => self.append(vm, self.query.subject, range)?,
                Capture::Position(offset) => self.append_number(vm, Number::Integer(offset as i64 + 1))?,
            }
        }
    }

    #[inline(always)]
    fn append(&mut self, vm: &mut Vm, string: Value, range: Range<usize>) -> Result<()> {
        vm.charge(prices::PIECE + range.len() / prices::COPIED_BYTES_PER_STEP);
        self.draft.append(vm.bytes(string).get(range).ok_or_else(Error::corrupt)?);
        self.draft.check_size(vm)
    }

    fn append_number(&mut self, vm: &mut Vm, number: Number) -> Result<()> {
        vm.write_number(number, &mut self.draft.text);
        self.draft.check_size(vm)
    }
}
