//! Threads (processes and coroutines), and the call frames on their stacks.

use super::{Address, Cells, Header, Heap, Kind, Memory, Prototype};
use crate::bytecode::MULTI;
use crate::value::Tag;
use crate::{Result, Value};

/// A process or a coroutine. Like a [`Value`], it is stale after a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thread(pub(crate) Address);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// A coroutine that has not been resumed yet.
    Fresh,
    Suspended,
    /// Running, resuming another, or part of a process that is blocked.
    Active,
    /// Active, but only to close its variables, so it may not yield.
    Closing,
    Dead,
    /// Dead of an error, which it keeps, with its stack, until it is closed.
    Failed,
}

/// The words of a thread. The collector takes them all for values, which is harmless: the packed ones look like floats.
impl Thread {
    pub(crate) const STACK: usize = 1;
    /// The running frame's base and top, from the stack's first slot.
    const EXTENT: usize = 2;
    /// The running frame's `pc`, and the call depth.
    pub(super) const POSITION: usize = 3;
    /// The status, and how many coroutines deep it is running.
    const STATE: usize = 4;
    /// For an active coroutine, its resumer; for a failed one, its error. For a process that is not running, the
    /// coroutine that it stopped in, if any.
    pub(crate) const RELATIVE: usize = 5;
    /// The variables to close, innermost first, as a chain of `[value, slot, next]`.
    pub(crate) const TO_CLOSE: usize = 6;
    pub(crate) const HOST_VALUES: usize = 7;
    pub(super) const SIZE: usize = 9;

    /// A thread whose stack holds a call of `function`, with `count` arguments copied from `from`.
    pub(crate) fn new(heap: &mut Heap, function: Value, from: Address, count: usize) -> Result<Thread> {
        let thread = Thread(heap.allocate(Thread::SIZE)?);
        let header = Header::new(Kind::Thread, heap.header.next_serial(), Thread::SIZE - 1);
        heap.words[thread.0..thread.0 + Thread::SIZE].fill(Value::NIL.0);
        heap.words[thread.0] = header.0;
        thread.restart(heap, function, from, count)?;
        thread.set_state(heap.cells(), Status::Fresh, 0);
        Ok(thread)
    }

    /// Replaces the stack with one that holds only a call of `function`.
    pub(crate) fn restart(self, heap: &mut Heap, function: Value, from: Address, count: usize) -> Result<()> {
        let frame_size = Prototype::of(heap.memory(), function).map_or(0, |code| code.frame_size(heap.memory()));
        let stack = heap.copy_values(0, 0, frame_size.max(2 + count))?;
        heap.move_words(from, stack + 3, count);
        let cells = heap.cells();
        cells.set(stack + 1, function);
        cells.set_word(stack + 2, Link::BOTTOM.0);
        cells.set(self.0 + Thread::STACK, Value::tagged(Tag::Internal, stack));
        cells.set_halves(self.0 + Thread::EXTENT, 0, 2 + count);
        cells.set_halves(self.0 + Thread::POSITION, 0, 0);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn get(self, memory: impl Memory, field: usize) -> Value {
        memory.value(self.0 + field)
    }

    #[inline(always)]
    pub(crate) fn set(self, cells: Cells, field: usize, value: Value) {
        cells.set(self.0 + field, value);
    }

    #[inline(always)]
    pub(crate) fn status(self, memory: impl Memory) -> Status {
        use Status::*;
        let number = memory.halves(self.0 + Thread::STATE).0;
        [Fresh, Suspended, Active, Closing, Dead, Failed].get(number).copied().unwrap_or(Dead)
    }

    /// 0 for a process, 1 for a coroutine that it resumed, and so on.
    #[inline(always)]
    pub(crate) fn nesting(self, memory: impl Memory) -> usize {
        memory.halves(self.0 + Thread::STATE).1
    }

    #[inline(always)]
    pub(crate) fn set_state(self, cells: Cells, status: Status, nesting: usize) {
        cells.set_halves(self.0 + Thread::STATE, status as usize, nesting);
    }

    /// The address of the innermost variable to close, if that is at `slot` or above.
    #[inline(always)]
    pub(crate) fn next_to_close(self, memory: impl Memory, slot: usize) -> Option<Address> {
        let entry = self.get(memory, Thread::TO_CLOSE).non_nil()?.address();
        (memory.value(entry + 2).unbias() >= slot as i64).then_some(entry)
    }

    /// Where the thread has got to. Whatever the thread's words hold, the frame lies in a stack within the array.
    #[inline(always)]
    pub(crate) fn frame(self, memory: impl Memory) -> CallFrame {
        // Only a crafted state is ever clamped, and a branch does not make what follows wait as `min` would.
        let at_most = |value: usize, most: usize| {
            if value > most {
                std::hint::cold_path();
                return std::hint::black_box(most);
            }
            value
        };
        let stack = at_most(self.get(memory, Thread::STACK).address(), memory.size() - 1) + 1;
        let (base, top) = memory.halves(self.0 + Thread::EXTENT);
        let (pc, depth) = memory.halves(self.0 + Thread::POSITION);
        let capacity = at_most(memory.header(stack - 1).length(), memory.size() - stack);
        let (base, top) = (stack + at_most(base, capacity), stack + at_most(top, capacity));
        CallFrame { stack, end: stack + capacity, base, top, pc, depth }
    }

    #[inline(always)]
    pub(crate) fn set_frame(self, cells: Cells, frame: &CallFrame) {
        let from_stack = |address: Address| address - frame.stack;
        cells.set_halves(self.0 + Thread::EXTENT, from_stack(frame.base), from_stack(frame.top));
        cells.set_halves(self.0 + Thread::POSITION, frame.pc, frame.depth);
    }
}

/// A call in progress, and the stack that it is on.
#[derive(Clone, Copy, Default)]
pub(crate) struct CallFrame {
    /// The stack's first slot.
    pub stack: Address,
    /// Just past the stack's last slot.
    pub end: Address,
    /// The slot of the function. Its link and then its arguments follow.
    pub base: Address,
    /// Just past a native's last slot. In a Lua function it matters only after an instruction with any number of results.
    pub top: Address,
    /// The instruction that a Lua function is at, or the phase that a native is in.
    pub pc: Address,
    /// Calls in progress, this one included. It is 0 until a thread's first call has been entered.
    pub depth: usize,
}

impl CallFrame {
    #[inline(always)]
    pub fn function(&self, memory: impl Memory) -> Value {
        memory.value(self.base)
    }

    #[inline(always)]
    pub fn link(&self, memory: impl Memory) -> Link {
        Link(memory.word(self.base + 1))
    }

    /// A count of values from `first` that may be [`MULTI`].
    #[inline(always)]
    pub fn count_from(&self, first: Address, count: u8) -> usize {
        if count == MULTI { self.top.saturating_sub(first) } else { count.into() }
    }

    /// The frame that this one returns to.
    #[inline(always)]
    pub fn caller(&self, memory: impl Memory) -> Option<CallFrame> {
        let link = self.link(memory);
        let base = self.base.checked_sub(link.distance()).filter(|base| (self.stack..self.base).contains(base))?;
        Some(CallFrame { base, top: self.base, pc: link.pc(), depth: self.depth.saturating_sub(1), ..*self })
    }

    /// This frame and those below it.
    pub fn and_callers(self, memory: impl Memory) -> impl Iterator<Item = CallFrame> {
        std::iter::successors(Some(self), move |frame| frame.caller(memory))
    }

    /// Just past the last slot that may be live.
    pub fn live_end(&self, memory: impl Memory) -> Address {
        let frame_size = Prototype::of(memory, self.function(memory)).map_or(2, |code| code.frame_size(memory));
        self.top.max(self.base + frame_size).min(self.end)
    }
}

/// What happens when a call returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resume {
    /// The Lua function goes on after its call instruction.
    AfterCall,
    /// The native goes on in its next phase.
    Native,
    /// The instruction that called a metamethod is finished with the result.
    Instruction,
    /// The result of a message handler is raised.
    Unwinding,
    /// The thread is done.
    Nothing,
}

/// The way back from a call: the caller's `pc` (28 bits), the distance to its base (22), the results that it wants
/// (8), how it resumes (3), and whether a tail call has replaced the callee (1). The top bits are clear, so the
/// collector takes a link for a float.
#[derive(Clone, Copy)]
pub(crate) struct Link(pub u64);

impl Link {
    pub const BOTTOM: Link = Link::new(Resume::Nothing, 0, 0, MULTI);
    pub const MAX_DISTANCE: usize = (1 << 22) - 1;
    const PC: u64 = (1 << 28) - 1;
    const TAIL_CALL: u64 = 1 << 61;

    #[inline(always)]
    pub const fn new(resume: Resume, pc: Address, distance: usize, wanted: u8) -> Link {
        Link(pc as u64 | (distance as u64) << 28 | (wanted as u64) << 50 | (resume as u64) << 58)
    }

    #[inline(always)]
    pub fn pc(self) -> Address {
        (self.0 & Link::PC) as Address
    }

    pub fn with_pc(self, pc: Address) -> Link {
        Link(self.0 & !Link::PC | pc as u64 & Link::PC)
    }

    #[inline(always)]
    pub fn distance(self) -> usize {
        (self.0 >> 28) as usize & Link::MAX_DISTANCE
    }

    #[inline(always)]
    pub fn wanted(self) -> u8 {
        (self.0 >> 50) as u8
    }

    /// [`Link::wanted`] for [`Resume::AfterCall`], and more than a byte holds for any other way to resume.
    #[cfg(threaded)]
    #[inline(always)]
    pub fn wanted_after_call(self) -> usize {
        (self.0 >> 50) as usize & 0x7FF
    }

    #[inline(always)]
    pub fn resume(self) -> Resume {
        match (self.0 >> 58) & 7 {
            0 => Resume::AfterCall,
            1 => Resume::Native,
            2 => Resume::Instruction,
            3 => Resume::Unwinding,
            _ => Resume::Nothing,
        }
    }

    pub fn is_tail_call(self) -> bool {
        self.0 & Link::TAIL_CALL != 0
    }

    #[inline(always)]
    pub fn after_tail_call(self) -> Link {
        Link(self.0 | Link::TAIL_CALL)
    }
}
