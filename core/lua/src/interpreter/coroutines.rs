//! Resuming and yielding within the inner loop, when both sides are Lua functions and their stacks have room.
//!
//! A thread that is left waits in its native's frame, just as it would have after that native had run.

use super::running::{Context, require, simple};
use crate::heap::{Address, CallFrame, Cells, Link, Memory, Resume, Status};
use crate::library::{RESUME, RESUMED, WRAPPED, YIELD};
use crate::limits::MAX_COROUTINE_DEPTH;
use crate::machine::FORWARD;
use crate::{Thread, Value};

/// A thread that waits in a native which a Lua function has called.
struct Waiting {
    thread: Thread,
    native: CallFrame,
    caller: CallFrame,
}

impl Waiting {
    /// The thread, if its native has room for so many slots.
    #[inline(always)]
    fn new(thread: Thread, slots: usize, cells: Cells) -> Option<Waiting> {
        // This one check covers all of the thread's words.
        require!(cells.registers(thread.0).is_some());
        let native = thread.frame(cells);
        require!(native.link(cells).resume() == Resume::AfterCall && native.base + 2 + slots <= native.end);
        let caller = simple!(native.caller(cells));
        require!(cells.registers(caller.base).is_some());
        Some(Waiting { thread, native, caller })
    }
}

impl Context<'_> {
    /// Makes the call of `native` that has this link, if it passes control to another thread. Gives where that goes on.
    #[inline(never)]
    pub fn switch(&mut self, native: Value, link: Link, cells: Cells) -> Option<Address> {
        let slot = self.frame.base + link.distance();
        let own = CallFrame { base: slot, pc: FORWARD.into(), depth: self.frame.depth + 1, ..*self.frame };
        match native {
            YIELD => self.yield_(own, link, cells),
            RESUME if own.top > slot + 2 => self.resume(cells.value(slot + 2), slot + 3, own, link, cells),
            WRAPPED => {
                let coroutine = cells.value(own.function(cells).address() + 2);
                self.resume(coroutine, slot + 2, CallFrame { pc: RESUMED.into(), ..own }, link, cells)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn resume(
        &mut self,
        coroutine: Value,
        first: Address,
        own: CallFrame,
        link: Link,
        cells: Cells,
    ) -> Option<Address> {
        let (coroutine, count, nesting) = (coroutine.as_thread()?, own.top - first, self.thread.nesting(cells));
        require!(coroutine.status(cells) == Status::Suspended && nesting < MAX_COROUTINE_DEPTH);
        let waiting = Waiting::new(coroutine, count, cells)?;
        coroutine.set(cells, Thread::RELATIVE, (*self.thread).into());
        coroutine.set_state(cells, Status::Active, nesting + 1);
        let results = waiting.native.base + 2;
        cells.copy_down(first, results, count);
        Some(self.hand_over(own, link, waiting, results, count, cells))
    }

    #[inline(always)]
    fn yield_(&mut self, own: CallFrame, link: Link, cells: Cells) -> Option<Address> {
        let (first, count) = (own.base + 2, own.top - (own.base + 2));
        require!(self.thread.nesting(cells) > 0 && self.thread.status(cells) == Status::Active);
        let waiting = Waiting::new(self.thread.get(cells, Thread::RELATIVE).as_thread()?, 1 + count, cells)?;
        self.thread.set(cells, Thread::RELATIVE, Value::NIL);
        self.thread.set_state(cells, Status::Suspended, 0);
        let success = waiting.native.base + 2;
        cells.set(success, Value::TRUE);
        cells.copy_down(first, success + 1, count);
        // The function that `wrap` makes does not pass the `true` on.
        let dropped = usize::from(waiting.native.pc == RESUMED.into());
        Some(self.hand_over(
            CallFrame { top: first, ..own },
            link,
            waiting,
            success + dropped,
            1 + count - dropped,
            cells,
        ))
    }

    /// Parks the running thread in the frame `own`, and returns from the other's native with `count` values from `first`.
    #[inline(always)]
    fn hand_over(
        &mut self,
        own: CallFrame,
        link: Link,
        to: Waiting,
        first: Address,
        count: usize,
        cells: Cells,
    ) -> Address {
        cells.set_word(own.base + 1, link.0);
        self.thread.set_frame(cells, &own);
        let top = cells.place_results(first, count, to.native.base, to.native.link(cells).wanted());
        (*self.thread, *self.frame) = (to.thread, CallFrame { top, ..to.caller });
        self.steps -= (count / 2) as i64;
        to.caller.pc + 1
    }
}
