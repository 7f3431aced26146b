//! Superinstructions: pairs of operations that one handler runs, which saves the jump between them.
//!
//! They are derived when a ROM is sealed, and are in no state and no hash. Only the first instruction's operation is
//! replaced, by a number past the last [`Op`]'s. The second stays as it is, for jumps to it.

use crate::bytecode::Op;
use crate::heap::{Code, Heap, Kind, Memory, Prototype};

/// Gives a macro every operation, and then each that starts a pair with those that may follow it. These are the pairs
/// that ran most often in the games, the benchmarks and some well-known libraries.
macro_rules! with_pairs {
    ($user:ident) => {
        crate::bytecode::with_ops! { $user,
            Move: TailCall Load GetUpvalue Add AddK Jump JumpIf Call ReturnOne,
            Load: Move Load GetUpvalue GetUpvalueField SetField SetIndex Jump ForPrepare Call ReturnOne,
            GetUpvalue: TailCall GetField GetIndex SetIndex GetItem Add Mod SubK LessEqual Call,
            GetUpvalueCell: GetUpvalue ReturnOne,
            SetUpvalueCell: GetUpvalueCell,
            GetUpvalueField: Move Load GetUpvalue GetUpvalueField GetField Call MoveMove,
            GetField: Move Load GetUpvalue GetUpvalueField GetField SetField GetIndex Add Sub Mul AddK SubK MulK JumpIf
                JumpUnless Less EqualK LessK GreaterK Call ReturnOne MoveMove,
            SetField: Load GetUpvalue GetUpvalueField GetField SetField Call Return,
            GetIndex: Move GetUpvalue GetField GetIndex SetIndex Add Mul JumpIf JumpUnless Less EqualK UpvalueMove,
            SetIndex: Load SetIndex AddK ForLoop IterCall UpvalueMove,
            GetItem: GetItem JumpIf Call,
            Method: Move Load Call MoveMove,
            Add: GetUpvalue SetUpvalueCell GetUpvalueField GetField SetField GetIndex SetIndex Add AddK SubK MulK ModK
                Jump ForLoop IterCall Call ReturnOne,
            Sub: SetField Add Sub Mul ReturnOne,
            Mul: GetField Add Sub Mul MulK,
            Mod: AddK,
            AddK: Move GetUpvalue SetField GetIndex SetIndex SubK ModK EqualK ForLoop,
            SubK: GetUpvalue GetIndex SetIndex Mul SubK LessEqual Call,
            MulK: Add Mul AddK ModK,
            ModK: SetField Add AddK MulK EqualK,
            AndK: Xor,
            ShlK: Xor,
            ShrK: Xor,
            Length: Load AddK LessEqual,
            JumpIf: Load,
            JumpUnless: Move AddK,
            EqualK: Load GetUpvalueField,
            LessK: GreaterK ReturnOne,
            MoveMove: TailCall Move Call,
            UpvalueMove: Move Call,
            UpvalueUpvalue: GetIndex,
        }
    };
}
#[cfg(threaded)]
pub(crate) use with_pairs;

macro_rules! list {
    ([$($single:ident)*] $($first:ident: $($second:ident)+,)*) => {
        (&[$(Op::$single),*], &[$($((Op::$first, Op::$second),)+)*])
    };
}

const LISTS: (&[Op], &[(Op, Op)]) = with_pairs!(list);
const SINGLES: &[Op] = LISTS.0;
const PAIRS: &[(Op, Op)] = LISTS.1;

/// The operation that each number stands for, or starts with.
static FIRST_OPS: [Option<Op>; 256] = {
    let (mut ops, mut number) = ([None; 256], 0);
    while number < SINGLES.len() + PAIRS.len() {
        ops[number] = Some(if number < SINGLES.len() { SINGLES[number] } else { PAIRS[number - SINGLES.len()].0 });
        number += 1;
    }
    ops
};

/// The operation that an instruction's first byte stands for, or starts with.
#[inline(always)]
pub(crate) fn first_op(number: u8) -> Option<Op> {
    if cfg!(threaded) { FIRST_OPS[usize::from(number)] } else { Op::from_byte(number) }
}

/// Puts superinstructions in all the functions of a heap that is about to become a ROM.
pub(crate) fn derive(heap: &mut Heap) {
    let mut numbers = [[None; SINGLES.len()]; SINGLES.len()];
    for (number, &(first, second)) in (SINGLES.len()..).zip(PAIRS) {
        numbers[first as usize][second as usize] = u8::try_from(number).ok();
    }
    let is_prototype = |&address: &usize| heap.memory().header(address).kind() == Kind::Prototype;
    let prototypes: Vec<_> = heap.objects().into_iter().flatten().filter(is_prototype).collect();
    let cells = heap.cells();
    for prototype in prototypes {
        let (mut pc, end) = (Prototype(prototype).entry(), prototype + cells.header(prototype).size());
        while pc < end {
            let code = Code(cells.word(pc));
            let pair = code
                .op()
                .filter(|first| pc + first.span() < end)
                .and_then(|first| numbers[first as usize][Code(cells.word(pc + first.span())).op()? as usize]);
            cells.set_word(pc, pair.map_or(code, |number| code.with_op(number)).0);
            pc += code.width();
        }
    }
}
