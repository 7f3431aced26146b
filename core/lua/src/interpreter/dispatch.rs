//! The interpreter's inner loop, which runs instructions for as long as it can hold the heap still.

use super::running::{Context, Exit, NativeCall, Next, Running};
use crate::bytecode::{Op, numbers, with_ops};
use crate::debug::Traps;
use crate::heap::Cells;
use crate::{Host, Vm};

impl Vm {
    #[inline(always)]
    pub(super) fn dispatch<T: Traps>(&mut self, host: &mut dyn Host, traps: &mut T) -> (Exit, NativeCall) {
        let Vm { heap, frame, events, type_names, hints, thread, extras, .. } = self;
        let cells = Cells::new(&mut heap.words);
        let Some(registers) = cells.registers(frame.base) else { return (Exit::General, NativeCall::default()) };
        let (pc, header, native_call) = (frame.pc, &mut heap.header, NativeCall::default());
        let steps = heap.steps + pc as i64;
        let mut context = Context {
            steps,
            frame,
            header,
            events,
            type_names,
            hints,
            thread,
            random: &mut extras.random,
            host,
            native_call,
            #[cfg(threaded)]
            last_found: 0,
            #[cfg(threaded)]
            specialized: &self.specialized,
        };
        let exit = run(Running { context: &mut context, cells, registers, pc }, traps);
        heap.steps = context.steps - context.frame.pc as i64;
        (exit, context.native_call)
    }
}

/// Without threaded code, and for the debugger, this is one loop that picks each instruction's case.
#[inline(always)]
fn run<T: Traps>(mut running: Running, traps: &mut T) -> Exit {
    #[cfg(threaded)]
    if !T::CAN_FIRE {
        return super::specialized::run(running);
    }
    loop {
        if traps.fire_at(running.pc) {
            return running.exit(Exit::Blocked);
        }
        let Some(code) = running.fetch(2) else { return running.exit(Exit::General) };
        let op = match code.load().op() {
            // The second of two copies may begin a line.
            Some(Op::MoveMove) if T::CAN_FIRE => Op::Move,
            Some(Op::UpvalueMove | Op::UpvalueUpvalue) if T::CAN_FIRE => Op::GetUpvalue,
            Some(op) => op,
            None => return running.exit(Exit::General),
        };
        macro_rules! execute {
            ([$($name:ident)*]) => {
                match op { $(Op::$name => running.execute::<{ numbers::$name }>(code),)* }
            };
        }
        let next = match with_ops!(execute,) {
            Some(Next::Going) => continue,
            Some(Next::Shared(case)) => running.execute_shared(case),
            next => next,
        };
        match next {
            Some(Next::Going) => {}
            Some(Next::Exit(exit)) => return running.exit(exit),
            Some(Next::Shared(_)) | None => return running.exit(Exit::General),
        }
    }
}
