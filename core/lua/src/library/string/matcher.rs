//! Lua's patterns, matched by a backtracking machine that can stop between any two items and be stored as bytes.
//!
//! The machine reads the pattern as it goes, as stock Lua does, so a malformed item is an error only once it is
//! reached. A quantifier goes on with its preferred count and leaves a [`Choice`] for the others; a failure takes up
//! the latest choice or, when there is none, starts again one byte further on.
//!
//! This module knows nothing of the VM. It indexes nothing unchecked, because a stored machine may hold anything.

use std::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::class::{Any, Class, Set};
use crate::limits::{MAX_CAPTURES, MAX_MATCH_STEPS, MAX_PATTERN_CHOICES};
use crate::prices;

/// The end of a capture that is a position.
const POSITION: u32 = u32::MAX;
/// The `barred_end` that bars nothing.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum PatternError {
    #[error("malformed pattern (ends with '%')")]
    EndsWithEscape,
    #[error("malformed pattern (missing ']')")]
    UnclosedSet,
    #[error("malformed pattern (missing arguments to '%b')")]
    IncompleteBalance,
    #[error("missing '[' after '%f' in pattern")]
    FrontierWithoutSet,
    #[error("invalid pattern capture")]
    NothingToClose,
    #[error("invalid capture index %{0}")]
    NoSuchCapture(u8),
    #[error("unfinished capture")]
    UnfinishedCapture,
    #[error("too many captures")]
    TooManyCaptures,
    #[error("pattern too complex")]
    TooManyChoices,
    #[error("pattern too complex (matching it takes more than {MAX_MATCH_STEPS} steps)")]
    TooManySteps,
}

type Result<T> = std::result::Result<T, PatternError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    Found,
    Absent,
    /// The steps ran out. Running again goes on from the same place.
    Paused,
}

/// Positions count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    Text(Range<usize>),
    Position(usize),
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Span {
    start: u32,
    end: u32,
}

/// Ways to go on that have not been tried: with the pattern's `item`, from each of `first..=last`, the last first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Choice {
    item: u32,
    first: u32,
    last: u32,
    /// A pattern has no alternatives, so these two are all that it takes to undo later captures.
    captures: u32,
    open: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Registers {
    /// Steps taken in all.
    spent: u64,
    /// Where in the subject this attempt started, and how far it has got.
    start: u32,
    at: u32,
    /// Where in the pattern the next item is.
    item: u32,
    /// A bit for each capture that is not closed yet.
    open: u32,
    /// Where the previous match ended, and so this one may not.
    barred_end: u32,
    /// Not 0 if the first attempt is the only one.
    anchored: u32,
}

pub(super) struct Matcher {
    now: Registers,
    captures: ArrayVec<Span, MAX_CAPTURES>,
    choices: ArrayVec<Choice, MAX_PATTERN_CHOICES>,
}

impl Matcher {
    /// A search from `start`. An anchored pattern is given to [`Matcher::run`] without its `^`.
    #[inline(always)]
    pub fn new(start: usize, anchored: bool) -> Matcher {
        let (start, anchored) = (start as u32, anchored.into());
        let now = Registers { spent: 0, start, at: start, item: 0, open: 0, barred_end: NOWHERE, anchored };
        Matcher { now, captures: ArrayVec::new(), choices: ArrayVec::new() }
    }

    /// Looks for the match that follows one which ended at `end`.
    #[inline]
    pub fn follow(&mut self, end: usize) {
        self.now.barred_end = end as u32;
        self.attempt(end as u32);
    }

    /// The steps taken so far, which do not depend on where the machine paused.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.now.spent
    }

    /// Counts the steps of earlier searches towards [`MAX_MATCH_STEPS`].
    #[inline]
    pub fn set_spent(&mut self, steps: u64) {
        self.now.spent = steps.min(MAX_MATCH_STEPS + 1);
    }

    /// Searches for about `steps`, and for one item at least. One item passes over the subject once at most.
    pub fn run(&mut self, subject: &[u8], pattern: &[u8], steps: u64) -> Result<Search> {
        let pause_at = self.now.spent.saturating_add(steps.max(1)).min(MAX_MATCH_STEPS + 1);
        while self.now.spent < pause_at {
            if self.now.item as usize >= pattern.len() {
                if self.now.at != self.now.barred_end {
                    return Ok(Search::Found);
                }
                self.now.spent += prices::PATTERN_ITEM;
            } else if self.try_item(subject, pattern)? || self.backtrack() {
                continue;
            }
            if self.now.anchored != 0 || self.now.start as usize >= subject.len() {
                return Ok(Search::Absent);
            }
            self.attempt(self.now.start + 1);
        }
        if self.now.spent > MAX_MATCH_STEPS { Err(PatternError::TooManySteps) } else { Ok(Search::Paused) }
    }

    /// What was found.
    #[inline]
    pub fn whole(&self) -> Range<usize> {
        self.now.start as usize..self.now.at as usize
    }

    #[inline]
    pub fn capture_count(&self) -> usize {
        self.captures.len()
    }

    /// A capture, counting from 0. The whole match stands for the first when there are none.
    #[inline]
    pub fn capture(&self, index: usize) -> Result<Capture> {
        match self.captures.get(index) {
            None if index == 0 => Ok(Capture::Text(self.whole())),
            None => Err(PatternError::NoSuchCapture(index as u8 + 1)),
            Some(_) if self.now.open >> index & 1 != 0 => Err(PatternError::UnfinishedCapture),
            Some(&Span { start, end: POSITION }) => Ok(Capture::Position(start as usize)),
            Some(&Span { start, end }) => Ok(Capture::Text(start as usize..end as usize)),
        }
    }

    /// The machine as bytes.
    pub fn store(&self) -> Vec<u8> {
        let (captures, choices) = (bytemuck::cast_slice(&self.captures), bytemuck::cast_slice(&self.choices));
        [&[self.captures.len() as u8], bytemuck::bytes_of(&self.now), captures, choices].concat()
    }

    /// Becomes the machine that was stored, unless the bytes have the wrong length.
    pub fn restore(&mut self, stored: &[u8]) -> Option<()> {
        fn read<T: Pod, const MAX: usize>(bytes: &[u8], records: &mut ArrayVec<T, MAX>) -> Option<()> {
            records.clear();
            (bytes.chunks(size_of::<T>()))
                .try_for_each(|record| records.try_push(bytemuck::try_pod_read_unaligned(record).ok()?).ok())
        }
        let (&count, rest) = stored.split_first()?;
        let (now, rest) = rest.split_at_checked(size_of::<Registers>())?;
        let (captures, choices) = rest.split_at_checked(usize::from(count) * size_of::<Span>())?;
        self.now = bytemuck::pod_read_unaligned(now);
        self.set_spent(self.now.spent);
        read(captures, &mut self.captures).and(read(choices, &mut self.choices))
    }

    #[inline(always)]
    fn attempt(&mut self, start: u32) {
        self.now = Registers { start, at: start, item: 0, open: 0, ..self.now };
        self.captures.clear();
        self.choices.clear();
    }

    /// Takes up the latest choice, if there is one.
    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let Some(choice) = self.choices.last_mut() else { return false };
        self.now = Registers { at: choice.last, item: choice.item, open: choice.open, ..self.now };
        self.captures.truncate(choice.captures as usize);
        if choice.last > choice.first {
            choice.last -= 1;
        } else {
            self.choices.pop();
        }
        true
    }

    #[inline(always)]
    fn leave_choice(&mut self, item: u32, first: u32, last: u32) -> Result<()> {
        let choice = Choice { item, first, last, captures: self.captures.len() as u32, open: self.now.open };
        self.choices.try_push(choice).map_err(|_| PatternError::TooManyChoices)
    }

    /// Moves past the next item, if it matches.
    #[inline(always)]
    fn try_item(&mut self, subject: &[u8], pattern: &[u8]) -> Result<bool> {
        self.now.spent += prices::PATTERN_ITEM;
        let (Some(rest), Some(items)) = (subject.get(self.now.at as usize..), pattern.get(self.now.item as usize..))
        else {
            return Ok(false);
        };
        match *items {
            [b'(', b')', ..] => self.begin_capture(POSITION, 2),
            [b'(', ..] => {
                self.now.open |= 1 << (self.captures.len() % MAX_CAPTURES);
                self.begin_capture(self.now.at, 1)
            }
            [b')', ..] => {
                let latest = self.now.open.checked_ilog2().ok_or(PatternError::NothingToClose)?;
                self.captures.get_mut(latest as usize).ok_or(PatternError::NothingToClose)?.end = self.now.at;
                self.now.open ^= 1 << latest;
                Ok(self.pass(1, 0))
            }
            [b'$'] => Ok(rest.is_empty() && self.pass(1, 0)),
            [b'%'] => Err(PatternError::EndsWithEscape),
            [b'%', b'b', open, close, ..] => Ok(self.balance(rest, open, close)),
            [b'%', b'b', ..] => Err(PatternError::IncompleteBalance),
            [b'%', b'f', b'[', ref members @ ..] => {
                let (set, length) = self.parse_set(members)?;
                let before = subject[..self.now.at as usize].last().copied().unwrap_or(0);
                let after = rest.first().copied().unwrap_or(0);
                Ok(!set.contains(before) && set.contains(after) && self.pass(3 + length, 0))
            }
            [b'%', b'f', ..] => Err(PatternError::FrontierWithoutSet),
            [b'%', digit @ b'0'..=b'9', ..] => self.repeat_capture(subject, rest, digit - b'0'),
            [b'%', name, ..] => self.try_class(Set::escaped(name), 2, items, rest),
            [b'[', ref members @ ..] => {
                let (set, length) = self.parse_set(members)?;
                self.try_class(&set, 1 + length, items, rest)
            }
            [b'.', ..] => self.try_class(Any, 1, items, rest),
            [byte, ..] => self.try_class(byte, 1, items, rest),
            [] => Ok(true),
        }
    }

    /// Moves on in the pattern and in the subject. Always true.
    #[inline(always)]
    fn pass(&mut self, in_pattern: usize, in_subject: usize) -> bool {
        self.now.item += in_pattern as u32;
        self.now.at += in_subject as u32;
        true
    }

    #[inline(always)]
    fn parse_set(&mut self, members: &[u8]) -> Result<(Set, usize)> {
        let (set, length) = Set::parse(members).ok_or(PatternError::UnclosedSet)?;
        self.now.spent += 2 * length as u64;
        Ok((set, length))
    }

    #[inline(always)]
    fn begin_capture(&mut self, end: u32, length: usize) -> Result<bool> {
        self.captures.try_push(Span { start: self.now.at, end }).map_err(|_| PatternError::TooManyCaptures)?;
        Ok(self.pass(length, 0))
    }

    /// A class that takes the first `length` bytes of `items`, with its quantifier.
    #[inline(always)]
    fn try_class<C: Class>(&mut self, class: C, length: usize, items: &[u8], mut rest: &[u8]) -> Result<bool> {
        let quantifier = items.get(length).copied().unwrap_or(0);
        if !rest.first().is_some_and(|&byte| class.contains(byte)) {
            if matches!(quantifier, b'*' | b'?' | b'-') {
                return Ok(self.pass(length + 1, 0));
            }
            let Some(skipped) = self.skip_to_member(class, rest) else { return Ok(false) };
            rest = &rest[skipped..];
        }
        let Registers { item, at, .. } = self.now;
        let (least, most) = match quantifier {
            b'?' => (0, 1),
            b'*' | b'+' => (usize::from(quantifier == b'+'), 1 + class.run(&rest[1..])),
            b'-' => {
                // Counts that leave the wrong byte next are not worth a try.
                let next = self.required_byte(&items[length + 1..]);
                let is_passed = |&&byte: &&u8| Some(byte) != next && class.contains(byte);
                let count = if next.is_some() { rest.iter().take_while(is_passed).count() } else { 0 };
                if rest.get(count).is_some_and(|&byte| class.contains(byte)) {
                    self.leave_choice(item, at + count as u32 + 1, at + count as u32 + 1)?;
                }
                (count, count)
            }
            _ => return Ok(self.pass(length, 1)),
        };
        self.now.spent += (most / if quantifier == b'-' { 1 } else { C::RUN_PER_STEP }) as u64;
        self.pass(length + 1, most);
        if most > least {
            self.leave_choice(self.now.item, at + least as u32, self.now.at - 1)?;
        }
        Ok(true)
    }

    /// The byte with which `items` must start to match, when that is plain to see.
    #[inline(always)]
    fn required_byte(&self, items: &[u8]) -> Option<u8> {
        let (byte, after) = match *items.strip_prefix(b")").filter(|_| self.now.open != 0).unwrap_or(items) {
            [b'%', byte, ref after @ ..] if !byte.is_ascii_alphanumeric() => (byte, after),
            [] | [b'(' | b')' | b'%' | b'[' | b'.' | b'$', ..] => return None,
            [byte, ref after @ ..] => (byte, after),
        };
        (!matches!(after, [b'*' | b'?' | b'-', ..])).then_some(byte)
    }

    /// If every match starts with `class`, moves the attempt to its next member and tells how far that was.
    #[inline(always)]
    fn skip_to_member<C: Class>(&mut self, class: C, rest: &[u8]) -> Option<usize> {
        // There are as many captures as bytes of the pattern only while all of those are `(`.
        if self.now.item as usize != self.captures.len() || self.now.anchored != 0 {
            return None;
        }
        let found = class.find(rest);
        let skipped = found.unwrap_or(rest.len());
        self.now.spent += skipped.div_ceil(C::FIND_PER_STEP) as u64;
        self.now.at += skipped as u32;
        self.now.start = self.now.at;
        self.captures.iter_mut().for_each(|capture| capture.start = self.now.at);
        found
    }

    /// `%b`
    fn balance(&mut self, rest: &[u8], open: u8, close: u8) -> bool {
        let Some(inside) = rest.strip_prefix(&[open]) else { return false };
        let mut depth = 1;
        let last = inside.iter().position(|&byte| {
            depth += if byte == close { -1 } else { i32::from(byte == open) };
            depth == 0
        });
        self.now.spent += last.unwrap_or(inside.len()) as u64;
        last.is_some_and(|last| self.pass(4, last + 2))
    }

    /// `%1`. A position is not text, and matches nothing.
    fn repeat_capture(&mut self, subject: &[u8], rest: &[u8], number: u8) -> Result<bool> {
        let index = usize::from(number).wrapping_sub(1);
        let span = self.captures.get(index).filter(|_| self.now.open >> index & 1 == 0);
        let span = span.ok_or(PatternError::NoSuchCapture(number))?;
        let Some(text) = subject.get(span.start as usize..span.end as usize) else { return Ok(false) };
        let can_match = text.len() <= rest.len() && text.first().is_none_or(|first| *first == rest[0]);
        self.now.spent += if can_match { (text.len() / prices::COPIED_BYTES_PER_STEP) as u64 } else { 0 };
        Ok(can_match && rest.starts_with(text) && self.pass(2, text.len()))
    }
}
