//! A disassembler, for tests and debugging.

use std::fmt::{self, Display, Formatter};

use crate::bytecode::{Constant, Function, Instruction};

/// One instruction a line, after its index and source line; then the functions inside.
impl Display for Function {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Function { first_line, parameters, frame_size, captures, .. } = self;
        writeln!(
            f,
            "function at line {first_line}: {parameters} parameters, {frame_size} slots, captures {captures:?}"
        )?;
        for (index, instruction) in self.code.iter().enumerate() {
            writeln!(f, "{index:5}  [{}]  {instruction}", instruction.line)?;
        }
        self.code.iter().try_for_each(|instruction| match &instruction.constant {
            Some(Constant::Function(inner)) => write!(f, "\n{inner}"),
            _ => Ok(()),
        })
    }
}

/// The operation, `a b c`, and then whichever of `d` and the constant it has.
impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:?} {} {} {}", self.op, self.a, self.b, self.c)?;
        match &self.constant {
            None => Ok(()),
            Some(Constant::Nil) => write!(f, " nil"),
            Some(Constant::Boolean(boolean)) => write!(f, " {boolean}"),
            Some(Constant::Integer(integer)) => write!(f, " {integer}"),
            Some(Constant::Float(float)) => write!(f, " {float:?}"),
            Some(Constant::String(string)) => write!(f, " \"{}\"", string.escape_ascii()),
            Some(Constant::Function(function)) => write!(f, " <function at line {}>", function.first_line),
        }?;
        match self.d {
            target if self.op.jumps() => write!(f, " -> {target}"),
            0 => Ok(()),
            wide => write!(f, " #{wide}"),
        }
    }
}
