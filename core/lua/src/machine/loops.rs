//! Finding out whether a `for` loop is in the middle of a table.
//!
//! A table does not know, since a loop can be left by `break`, `return` or an error. But each such loop has the table in
//! its registers, so the stack can be asked.

use super::Vm;
use crate::bytecode::Op;
use crate::heap::{CallFrame, Code, Memory, Prototype};
use crate::{Table, Value, prices};

/// How many calls out from the running one a loop is looked for. More would make a deep recursion quadratic.
const SEARCHED_CALLS: usize = 200;
/// The words of a stack that is first looked through whole for any such loop, which is quicker than call by call.
const SHORT_STACK: usize = 256;

impl Vm {
    /// Whether the running code is inside a `for` loop over `pairs(table)`.
    pub(super) fn is_iterating(&mut self, table: Table) -> bool {
        let memory = self.heap.memory();
        let stack = memory.get(self.frame.stack..self.frame.live_end(memory)).unwrap_or_default();
        if self.thread.nesting(memory) == 0 && stack.len() <= SHORT_STACK && !stack.contains(&Value::TABLE_WALK.0) {
            self.charge(stack.len() / prices::VALUES_PER_STEP);
            return false;
        }
        self.search_calls(table)
    }

    #[cold]
    fn search_calls(&mut self, table: Table) -> bool {
        let (memory, mut words) = (self.heap.memory(), 0);
        let frames = self.resumers(self.thread).flat_map(|thread| self.frame_of(thread).and_callers(memory));
        let found = frames.take(SEARCHED_CALLS).any(|frame| {
            let registers = memory.get(frame.base..frame.live_end(memory)).unwrap_or_default();
            words += registers.len();
            let is_walk = |pair: &[u64]| pair == [Value::TABLE_WALK.0, Value::from(table).0];
            let mut walks = registers.windows(2).enumerate().filter(|(_, pair)| is_walk(pair));
            walks.any(|(register, _)| is_inside_loop(memory, &frame, register, &mut words))
        });
        self.charge(words);
        found
    }
}

/// A loop's registers keep their values after it ends. The frame is still inside it if the loop's last instruction comes
/// before the first of another loop that uses them.
fn is_inside_loop(memory: &[u64], frame: &CallFrame, register: usize, words: &mut usize) -> bool {
    let Some(prototype) = Prototype::of(memory, frame.function(memory)) else { return false };
    let end = prototype.0.saturating_add(memory.header(prototype.0).size()).min(memory.len());
    let mut pc = frame.pc;
    while pc < end {
        let code = Code(memory.word(pc));
        match code.op().filter(|_| usize::from(code.a()) == register) {
            Some(Op::IterCall) => return true,
            Some(Op::IterPrepare) => return false,
            _ => pc += code.width(),
        }
        *words += 1;
    }
    false
}
