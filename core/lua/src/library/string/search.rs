//! `find`, `match` and `gmatch`, and what `gsub` shares with them: running the matcher on the VM's steps.

use super::matcher::{Capture, Matcher, PatternError, Search};
use super::{start_offset, substring};
use crate::library::{INTERNAL, native};
use crate::{Error, Phase, Result, Step, Value, Vm, prices};

/// The phase in which the last slot is a stored matcher.
pub(super) const PAUSED: Phase = 1;

const NEXT_MATCH: Value = native(INTERNAL, "next_match");

impl From<PatternError> for Error {
    #[cold]
    fn from(error: PatternError) -> Error {
        Error::new(error.to_string())
    }
}

/// A subject and a pattern.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub subject: Value,
    pattern: Value,
    pub is_anchored: bool,
}

impl Query {
    /// The first two arguments.
    #[inline(always)]
    pub fn from_arguments(vm: &mut Vm) -> Result<Query> {
        let (subject, pattern) = (vm.string_argument(1)?, vm.string_argument(2)?);
        Ok(Query { subject, pattern, is_anchored: vm.bytes(pattern).starts_with(b"^") })
    }

    /// Runs the matcher until it knows or the steps run out.
    #[inline(always)]
    pub fn run(self, vm: &mut Vm, matcher: &mut Matcher) -> Result<Search> {
        let pattern = vm.bytes(self.pattern).get(self.is_anchored.into()..).unwrap_or_default();
        let before = matcher.spent();
        let search = matcher.run(vm.bytes(self.subject), pattern, vm.steps().max(0) as u64);
        vm.charge(prices::SEARCH + (matcher.spent() - before).min(u32::MAX as u64 / 2) as usize);
        Ok(search?)
    }

    /// One of the captures of a match, counting from 0.
    #[inline]
    pub fn capture(self, vm: &mut Vm, matcher: &Matcher, index: usize) -> Result<Value> {
        match matcher.capture(index)? {
            Capture::Text(range) => substring(vm, self.subject, range),
            Capture::Position(offset) => Ok(Value::count(offset.wrapping_add(1))),
        }
    }

    /// Adds the first `count` captures as slots.
    #[inline]
    pub fn push_captures(self, vm: &mut Vm, matcher: &Matcher, count: usize) -> Result<()> {
        (0..count).try_for_each(|index| self.capture(vm, matcher, index).and_then(|capture| vm.push(capture)))
    }

    /// Returns the captures, or the whole match if there are none.
    #[inline(always)]
    fn give_captures(self, vm: &mut Vm, matcher: &Matcher) -> Result<Step> {
        match matcher.capture_count() {
            0 | 1 => self.capture(vm, matcher, 0).map(Step::One),
            count => self.push_captures(vm, matcher, count).map(|()| Step::Many(count)),
        }
    }
}

/// Puts the matcher in a new last slot, and goes on in [`PAUSED`].
#[cold]
pub(super) fn pause(vm: &mut Vm, matcher: &Matcher) -> Result<Step> {
    let stored = vm.blob(&matcher.store())?;
    vm.push(stored)?;
    Ok(vm.pause_then(PAUSED))
}

/// Takes back what [`pause`] stored.
#[cold]
pub(super) fn resume(vm: &mut Vm, matcher: &mut Matcher) -> Result<()> {
    let stored = vm.pop();
    matcher.restore(vm.bytes(stored)).ok_or_else(Error::corrupt)
}

pub(super) fn find(vm: &mut Vm) -> Result<Step> {
    search::<true>(vm)
}

pub(super) fn match_(vm: &mut Vm) -> Result<Step> {
    search::<false>(vm)
}

#[inline(always)]
fn search<const IS_FIND: bool>(vm: &mut Vm) -> Result<Step> {
    let query = Query::from_arguments(vm)?;
    let mut start = 0;
    if vm.phase() != PAUSED {
        start = start_offset(vm.integer_argument_or(3, 1)?, vm.bytes(query.subject).len());
        if start > vm.bytes(query.subject).len() {
            return Ok(Step::One(Value::NIL));
        }
        if IS_FIND && (vm.slot(4).is_truthy() || is_plain(vm, query.pattern)) {
            return find_plain(vm, query, start);
        }
    }
    let mut matcher = Matcher::new(start, query.is_anchored);
    if vm.phase() == PAUSED {
        resume(vm, &mut matcher)?;
    }
    match query.run(vm, &mut matcher)? {
        Search::Paused => pause(vm, &matcher),
        Search::Absent => Ok(Step::One(Value::NIL)),
        Search::Found if IS_FIND => {
            let whole = matcher.whole();
            vm.give(&[Value::count(whole.start.wrapping_add(1)), Value::count(whole.end)])?;
            query.push_captures(vm, &matcher, matcher.capture_count())?;
            Ok(Step::Many(2 + matcher.capture_count()))
        }
        Search::Found => query.give_captures(vm, &matcher),
    }
}

#[inline]
fn is_plain(vm: &mut Vm, pattern: Value) -> bool {
    let is_special = |byte: &u8| matches!(byte, b'^' | b'$' | b'*' | b'+' | b'?' | b'.' | b'(' | b'[' | b'%' | b'-');
    vm.charge(vm.bytes(pattern).len());
    !vm.bytes(pattern).iter().any(is_special)
}

fn find_plain(vm: &mut Vm, query: Query, start: usize) -> Result<Step> {
    let (rest, needle) = (&vm.bytes(query.subject)[start..], vm.bytes(query.pattern));
    let (found, length) = match *needle {
        [byte] => (memchr::memchr(byte, rest), 1),
        _ => (memchr::memmem::find(rest, needle), needle.len()),
    };
    let passed = &rest[..found.unwrap_or(rest.len())];
    vm.charge(prices::SEARCH + 3 * length + passing_price(passed, needle));
    match found {
        Some(offset) => vm.give(&[Value::count(start + offset + 1), Value::count(start + offset + length)]),
        None => Ok(Step::One(Value::NIL)),
    }
}

/// A search for more than one byte slows down at each place that starts as the needle does. A sample estimates those.
fn passing_price(passed: &[u8], needle: &[u8]) -> usize {
    /// A prime, so that the sample does not keep in step with a subject that repeats.
    const STRIDE: usize = 251;
    let Some(start) = needle.first_chunk::<2>() else { return passed.len() / prices::SEARCHED_BYTES_PER_STEP };
    let near_misses = STRIDE * passed.chunks_exact(STRIDE).filter(|part| part.starts_with(start)).count();
    (passed.len() / prices::SCANNED_BYTES_PER_STEP + near_misses).min(passed.len() / prices::TESTED_BYTES_PER_STEP)
}

/// The values of the function that `gmatch` returns. `MATCHED` is whether a match ended at `OFFSET`.
const SUBJECT: usize = 1;
const PATTERN: usize = 2;
const OFFSET: usize = 3;
const MATCHED: usize = 4;

pub(super) fn gmatch(vm: &mut Vm) -> Result<Step> {
    let Query { subject, pattern, .. } = Query::from_arguments(vm)?;
    let start = start_offset(vm.integer_argument_or(3, 1)?, vm.bytes(subject).len());
    vm.new_bound(&[NEXT_MATCH, subject, pattern, Value::count(start), Value::FALSE]).map(Step::One)
}

pub(super) fn next_match(vm: &mut Vm) -> Result<Step> {
    // An anchor would stop the iteration, so here `^` is an ordinary byte.
    let query = Query { subject: vm.bound(SUBJECT), pattern: vm.bound(PATTERN), is_anchored: false };
    let offset = vm.bound(OFFSET).unbias() as usize;
    let mut matcher = Matcher::new(offset, false);
    if vm.phase() == PAUSED {
        resume(vm, &mut matcher)?;
    } else if vm.bound(MATCHED).is_truthy() {
        matcher.follow(offset);
    } else if offset > vm.bytes(query.subject).len() {
        return Ok(Step::Nothing);
    }
    match query.run(vm, &mut matcher)? {
        Search::Paused => pause(vm, &matcher),
        Search::Absent => Ok(Step::Nothing),
        Search::Found => {
            vm.set_bound(OFFSET, Value::count(matcher.whole().end));
            vm.set_bound(MATCHED, Value::TRUE);
            query.give_captures(vm, &matcher)
        }
    }
}
