//! Threaded code: a handler for each operation, which ends by jumping to the next instruction's handler.
//!
//! One large loop makes the compiler share the processor's registers among all instructions, and it spills the ones that
//! matter. Here each handler is a small function, whose arguments are the loop's variables. It does only the commonest
//! cases, which need no stack frame, and leaves the others to a second handler.
//!
//! Rust does not promise to compile a call in tail position as a jump, though it does wherever `cfg(threaded)` is set.
//! Should it miss one, the stack stays small, because the handlers all return at the first jump after [`MOST_STEPS`].

use super::running::{Context, Exit, Next, Running};
use crate::bytecode::{Op, numbers};
use crate::heap::{Address, Cells, Registers};
use crate::superinstructions::with_pairs;

/// The most steps that are lent to the handlers at a time.
const MOST_STEPS: i64 = 1 << 12;

/// In place of an operation's number.
const NONE: u8 = u8::MAX;

/// Windows passes only four words in registers, so there the handlers call each other as they do on Linux.
macro_rules! with_calling_convention {
    ($define:ident) => {
        #[cfg(all(windows, target_arch = "x86_64"))]
        $define!("sysv64-unwind");
        #[cfg(not(all(windows, target_arch = "x86_64")))]
        $define!("Rust");
    };
}

macro_rules! define_handlers {
    ($abi:literal) => {
        #[allow(improper_ctypes_definitions)]
        type Handler = for<'vm> extern $abi fn(&mut Context<'vm>, Registers<'vm>, Address, Cells<'vm>) -> Exit;

        /// Runs the commonest cases of an operation, and then of the one that follows it, if this is a superinstruction.
        #[allow(improper_ctypes_definitions)]
        extern $abi fn common<'vm, const FIRST: u8, const SECOND: u8>(
            context: &mut Context<'vm>,
            registers: Registers<'vm>,
            pc: Address,
            cells: Cells<'vm>,
        ) -> Exit {
            let mut running = Running { context, cells, registers, pc: pc as u32 as Address };
            if running.fetch(const { span(FIRST) + span(SECOND) }).is_none() {
                return running.exit(Exit::General);
            }
            step!(running, FIRST);
            if SECOND != NONE {
                step!(running, SECOND);
            }
            next(running)
        }

        /// Runs every case of an operation that the inner loop can.
        #[inline(never)]
        #[allow(improper_ctypes_definitions)]
        extern $abi fn thorough<'vm, const OP: u8>(
            context: &mut Context<'vm>,
            registers: Registers<'vm>,
            pc: Address,
            cells: Cells<'vm>,
        ) -> Exit {
            let mut running = Running { context, cells, registers, pc: pc as u32 as Address };
            let Some(code) = running.fetch(const { span(OP) }) else { return running.exit(Exit::General) };
            match running.execute::<OP, true>(code) {
                Some(Next::Following | Next::Jumped) => next(running),
                Some(Next::Exit(exit)) => running.exit(exit),
                None => running.exit(Exit::General),
            }
        }
    };
}

/// Runs an instruction, and returns from the handler unless the following one is next.
macro_rules! step {
    ($running:ident, $op:ident) => {
        let Some(code) = $running.fetch(0) else { return $running.exit(Exit::General) };
        match $running.execute::<$op, false>(code) {
            Some(Next::Following) => {}
            Some(Next::Jumped) => return next($running),
            Some(Next::Exit(exit)) => return $running.exit(exit),
            None => {
                let Running { context, registers, pc, cells } = $running;
                return thorough::<$op>(context, registers, pc, cells);
            }
        }
    };
}

with_calling_convention!(define_handlers);

const fn span(number: u8) -> usize {
    match Op::from_byte(number) {
        Some(op) => op.span(),
        None => 0,
    }
}

/// Runs instructions until one exits, or [`MOST_STEPS`] have been spent.
#[inline(always)]
pub(super) fn run(Running { context, cells, registers, pc }: Running) -> Exit {
    let withheld = (context.steps - pc as i64 - MOST_STEPS).max(0);
    context.steps -= withheld;
    let exit = next(Running { context, cells, registers, pc });
    context.steps += withheld;
    exit
}

/// Jumps to the handler of the instruction at `pc`.
#[inline(always)]
fn next(mut running: Running) -> Exit {
    let Some(code) = running.cells.get(running.pc) else {
        std::hint::cold_path();
        return running.exit(Exit::General);
    };
    HANDLERS[usize::from(code as u8)](running.context, running.registers, running.pc, running.cells)
}

macro_rules! handlers {
    ([$($single:ident)*] $($first:ident: $($second:ident)+,)*) => {{
        let known: &[Handler] = &[
            $(common::<{ numbers::$single }, NONE>,)*
            $($(common::<{ numbers::$first }, { numbers::$second }>,)+)*
        ];
        let mut handlers = [thorough::<NONE> as Handler; 256];
        handlers.split_at_mut(known.len()).0.copy_from_slice(known);
        handlers
    }};
}

/// By the first byte of an instruction.
static HANDLERS: [Handler; 256] = with_pairs!(handlers);
