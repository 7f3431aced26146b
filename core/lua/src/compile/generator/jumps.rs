//! Tidies the jumps of a finished function, so that the rest of the generator can emit them naively.

use crate::bytecode::{Instruction, MULTI, Op, OperandName};

/// How many jumps in a row are followed. Some bound is needed, because they can form a ring.
const MAX_HOPS: usize = 8;

pub fn simplify(code: &mut Vec<Instruction>, names: &mut Vec<OperandName>) {
    shorten_routes(code);
    retain(code, names, reachable);
    retain(code, names, drop_needless_jumps);
}

/// The conditional jump that jumps exactly when `instruction` does not, as its `op` and `c`.
fn opposite(instruction: &Instruction) -> Option<(Op, u8)> {
    use Op::*;
    match instruction.op {
        JumpIf => Some((JumpUnless, 0)),
        JumpUnless => Some((JumpIf, 0)),
        op @ (Equal | Less | LessEqual | EqualK | LessK | LessEqualK | GreaterK | GreaterEqualK) => {
            Some((op, 1 - instruction.c))
        }
        _ => None,
    }
}

/// Whether a condition at `index` does nothing but skip a jump, as in `if c then break end`.
fn skips_a_jump(code: &[Instruction], index: usize) -> bool {
    opposite(&code[index]).is_some() && code[index].d as usize == index + 2 && code[index + 1].op == Op::Jump
}

/// Aims jumps past other jumps, and turns a jump to a return into that return. A condition and the jump that it skips
/// stay as they are, to be merged.
fn shorten_routes(code: &mut [Instruction]) {
    // Going backward, a chain of forward jumps is already short when it is met.
    for index in (0..code.len()).rev() {
        if code[index].op != Op::Jump && (opposite(&code[index]).is_none() || skips_a_jump(code, index)) {
            continue;
        }
        let mut target = code[index].d as usize;
        for _ in 0..MAX_HOPS {
            if code[target].op != Op::Jump {
                break;
            }
            target = code[target].d as usize;
        }
        let returns = code[target].op == Op::ReturnOne || (code[target].op == Op::Return && code[target].b != MULTI);
        if code[index].op == Op::Jump && returns && !(index > 0 && skips_a_jump(code, index - 1)) {
            code[index] = code[target].clone();
        } else {
            code[index].d = target as u32;
        }
    }
}

fn reachable(code: &mut [Instruction]) -> Vec<bool> {
    let mut reached = vec![false; code.len()];
    let mut frontier = vec![0];
    while let Some(index) = frontier.pop() {
        if std::mem::replace(&mut reached[index], true) {
            continue;
        }
        let Instruction { op, d, .. } = code[index];
        if op.jumps() {
            // A `ForPrepare` is defined by its `ForLoop`, which stays even if the body never gets there.
            frontier.push(d as usize - usize::from(op == Op::ForPrepare));
        }
        if !matches!(op, Op::Jump | Op::Return | Op::ReturnOne) {
            frontier.push(index + 1);
        }
    }
    reached
}

/// Finds the jumps to the next instruction, and those that a condition skips, which takes their place by its opposite.
fn drop_needless_jumps(code: &mut [Instruction]) -> Vec<bool> {
    let mut is_target = vec![false; code.len()];
    for instruction in code.iter().filter(|instruction| instruction.op.jumps()) {
        is_target[instruction.d as usize] = true;
    }
    let mut keep = vec![true; code.len()];
    for index in 0..code.len() {
        let Instruction { op: Op::Jump, d: target, .. } = code[index] else { continue };
        if target as usize == index + 1 {
            keep[index] = false;
        } else if index > 0 && !is_target[index] && skips_a_jump(code, index - 1) {
            let condition = &mut code[index - 1];
            let (op, c) = opposite(condition).expect("it is a condition");
            (condition.op, condition.c, condition.d) = (op, c, target);
            keep[index] = false;
        }
    }
    keep
}

/// Removes the instructions that `choose` does not keep. A jump to one of them goes to the next that is kept.
fn retain(code: &mut Vec<Instruction>, names: &mut Vec<OperandName>, choose: fn(&mut [Instruction]) -> Vec<bool>) {
    let keep = choose(code);
    let new_index: Vec<u32> =
        keep.iter().scan(0, |kept, &keep| Some(std::mem::replace(kept, *kept + u32::from(keep)))).collect();
    let mut decisions = keep.iter();
    code.retain(|_| decisions.next() == Some(&true));
    for instruction in code.iter_mut().filter(|instruction| instruction.op.jumps()) {
        instruction.d = new_index[instruction.d as usize];
    }
    names.retain(|name| keep[name.instruction as usize]);
    for name in names {
        name.instruction = new_index[name.instruction as usize];
    }
}
