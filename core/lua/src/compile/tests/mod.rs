//! Tests of the compiler alone. What compiled code does is tested by running scripts.

mod code;
mod errors;
mod limits;

use super::compile;
use crate::bytecode::{Capture, Constant, FIRST_REGISTER, Function, Instruction, MULTI, Op};

/// Compiles `source` and checks the result against the bytecode's contract.
fn compiled(source: &str) -> Function {
    let function = compile(source.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    check(&function, 1);
    function
}

fn error(source: &str) -> String {
    compile(source.as_bytes()).expect_err("the source is wrong").to_string()
}

fn check(function: &Function, upvalues: usize) {
    let code = &function.code;
    assert!(matches!(code.last().unwrap().op, Op::Return | Op::ReturnOne | Op::Jump), "{function}");
    for (index, instruction) in code.iter().enumerate() {
        let Instruction { op, a, b, d, .. } = *instruction;
        let (mut registers, mut upvalue) = (registers(instruction), None);
        assert_eq!(instruction.constant.is_some(), op.has_constant(), "{instruction}");
        assert!(!op.jumps() || (d as usize) < code.len(), "{instruction}");
        match (op, &instruction.constant) {
            (Op::ForPrepare, _) => assert_eq!(code[d as usize - 1].op, Op::ForLoop),
            (Op::IterPrepare, _) => assert_eq!(code[d as usize].op, Op::IterCall),
            (Op::IterCall, _) => assert_eq!((code[index + 1].op, code[index + 1].d), (Op::IterLoop, d)),
            (Op::TailCall, _) => assert_eq!(code[index + 1].to_string(), format!("Return {a} {MULTI} 0")),
            (Op::PackVarargs, _) => assert_eq!((index, a), (0, FIRST_REGISTER + function.parameters)),
            (
                Op::GetUpvalue | Op::GetUpvalueCell | Op::SetUpvalueCell | Op::GetUpvalueField | Op::SetUpvalueField,
                _,
            ) => {
                upvalue = Some(b);
            }
            (_, Some(Constant::Function(inner))) => {
                check(inner, inner.captures.len());
                for capture in &inner.captures {
                    match *capture {
                        Capture::Register(register) => registers.push(register.into()),
                        Capture::Upvalue(outer) => upvalue = upvalue.max(Some(outer)),
                    }
                }
            }
            _ => {}
        }
        let frame = usize::from(FIRST_REGISTER)..usize::from(function.frame_size);
        assert!(registers.iter().all(|register| frame.contains(register)), "{instruction} leaves {frame:?}");
        assert!(upvalue.is_none_or(|upvalue| usize::from(upvalue) < upvalues), "{instruction}");
    }
    assert!(function.names.is_sorted_by_key(|name| name.instruction));
}

/// The registers that an instruction touches; of a run, the two ends.
fn registers(instruction: &Instruction) -> Vec<usize> {
    use Op::*;
    let [a, b, c] = [instruction.a, instruction.b, instruction.c].map(usize::from);
    let fixed = |count: usize| if count == usize::from(MULTI) { 1 } else { count };
    match instruction.op {
        Jump => vec![],
        Return if b == 0 => vec![],
        Return => vec![a, a + fixed(b) - 1],
        LoadNil | SetList => vec![a, a + fixed(b)],
        Method => vec![a, a + 2, b],
        Call | TailCall => vec![a, a + 1 + fixed(b), a + fixed(c).max(1) - 1],
        Varargs => vec![a, a + fixed(c) - 1, b],
        ForPrepare | ForLoop => vec![a, a + 3],
        IterPrepare | IterCall | IterLoop => vec![a, a + 7, a + 3 + c],
        GetIndex | SetIndex | Add | Sub | Mul | Div | Mod | FloorDiv | Pow | And | Or | Xor | Shl | Shr | Concat => {
            vec![a, b, c]
        }
        Load | GetUpvalue | GetUpvalueCell | SetUpvalueCell | GetUpvalueField | SetUpvalueField | NewTable | JumpIf
        | JumpUnless | EqualK | LessK | LessEqualK | GreaterK | GreaterEqualK | ReturnOne | Closure | PackVarargs
        | MarkToClose | Close => vec![a],
        _ => vec![a, b],
    }
}
