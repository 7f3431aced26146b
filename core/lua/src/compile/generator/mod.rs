//! Turns the tree into bytecode.
//!
//! Registers are a stack: locals at the bottom, temporaries above them, and `free` just past the top. Whatever takes
//! temporaries gives them back by restoring `free`.

mod assignment;
mod condition;
mod expression;
mod jumps;
mod operand;
mod statement;

use std::collections::HashMap;

use super::tree::{Chunk, ENVIRONMENT, FunctionBody, LabelId, VariableId};
use crate::bytecode::{
    Capture, Constant, FIRST_REGISTER, Function, Home, Instruction, MAX_FRAME, Op, OperandName, Variable,
};
use operand::Place;

/// The only error that the parser cannot find.
pub struct OutOfRegisters {
    pub line: u32,
}

type Result<T = ()> = std::result::Result<T, OutOfRegisters>;
type Register = u8;

/// A position in the code that may not be known yet. Until the function is finished, jumps hold these in `d`.
#[derive(Clone, Copy)]
struct Label(u32);

pub fn generate(chunk: &Chunk) -> Result<Function> {
    let mut generator = Generator::new(chunk, 1);
    let variables = chunk.variables.iter().map(|variable| Variable {
        name: variable.name.clone(),
        outer: ENVIRONMENT as u32,
        constant: variable.constant.as_ref().map(Constant::from),
        is_top_level: false,
    });
    generator.notes = DebugNotes { variables: variables.collect(), is_chunk: true, ..DebugNotes::default() };
    generator.receive_arguments(&chunk.main)?;
    if chunk.variables[ENVIRONMENT].needs_cell() {
        let register = generator.reserve(1)?;
        generator.emit(Op::GetUpvalue, register, 0, 0);
        generator.declare(ENVIRONMENT, register, register);
    } else {
        generator.places.insert(ENVIRONMENT, Place::Upvalue(0));
    }
    let main = generator.finish(&chunk.main, Vec::new())?;
    Ok(Function { variables: generator.notes.variables, ..main })
}

/// What is noted for a debugger. None of it changes the code.
#[derive(Default)]
struct DebugNotes {
    /// The chunk's, lent to the function that is being generated.
    variables: Vec<Variable>,
    is_chunk: bool,
    /// The last variable to come into scope.
    scope: u32,
    /// The line to stop at before the next instruction, or 0.
    next_stop: u32,
    last_stop: u32,
}

fn home(place: &Place) -> Option<Home> {
    let slot = match *place {
        Place::Register(register) | Place::Cell(register) => Capture::Register(register),
        Place::Upvalue(upvalue) | Place::UpvalueCell(upvalue) => Capture::Upvalue(upvalue),
        Place::Literal(_) => return None,
    };
    Some(Home { slot, is_cell: matches!(place, Place::Cell(_) | Place::UpvalueCell(_)) })
}

/// Generates one function.
struct Generator<'c> {
    chunk: &'c Chunk,
    code: Vec<Instruction>,
    names: Vec<OperandName>,
    /// The line that new instructions get.
    line: u32,
    free: Register,
    frame_size: u8,
    places: HashMap<VariableId, Place>,
    /// The register that holds `...`.
    varargs: Register,
    /// Where each `Label` is in the code.
    positions: Vec<u32>,
    source_labels: HashMap<LabelId, Label>,
    /// The variables in scope that must be closed, outermost first.
    to_close: Vec<(VariableId, Register)>,
    /// For each enclosing loop, its exit and the length of `to_close` there.
    loops: Vec<(Label, usize)>,
    notes: DebugNotes,
}

impl<'c> Generator<'c> {
    fn new(chunk: &'c Chunk, line: u32) -> Self {
        Generator {
            chunk,
            code: Vec::new(),
            names: Vec::new(),
            line,
            free: FIRST_REGISTER,
            frame_size: FIRST_REGISTER,
            places: HashMap::new(),
            varargs: 0,
            positions: Vec::new(),
            source_labels: HashMap::new(),
            to_close: Vec::new(),
            loops: Vec::new(),
            notes: DebugNotes::default(),
        }
    }

    fn closure(&mut self, body: &FunctionBody, target: Register) -> Result {
        let mut inner = Box::new(Generator::new(self.chunk, body.first_line));
        (inner.notes.variables, inner.notes.scope) = (std::mem::take(&mut self.notes.variables), self.notes.scope);
        let mut captures = Vec::new();
        for (&variable, index) in body.upvalues.iter().zip(0..=u8::MAX) {
            captures.push(home(&self.places[&variable]).expect("constants are never captured").slot);
            let is_cell = self.chunk.variables[variable].needs_cell();
            inner.places.insert(variable, if is_cell { Place::UpvalueCell(index) } else { Place::Upvalue(index) });
        }
        inner.receive_arguments(body)?;
        let function = Box::new(inner.finish(body, captures)?);
        self.notes.variables = std::mem::take(&mut inner.notes.variables);
        self.emit(Op::Closure, target, 0, 0).constant = Some(Constant::Function(function));
        Ok(())
    }

    fn receive_arguments(&mut self, body: &FunctionBody) -> Result {
        let first = self.reserve(body.parameters.len())?;
        if body.uses_varargs {
            self.varargs = self.reserve(1)?;
            self.emit(Op::PackVarargs, self.varargs, 0, 0);
        }
        for (&parameter, register) in body.parameters.iter().zip(first..) {
            self.declare(parameter, register, register);
        }
        Ok(())
    }

    fn finish(&mut self, body: &FunctionBody, captures: Vec<Capture>) -> Result<Function> {
        let scope = self.enter_scope();
        self.statements(&body.block)?;
        // At its `end` a function still shows its variables.
        let last_variable = self.notes.scope;
        self.leave_scope(scope);
        self.notes.scope = last_variable;
        self.stop_at(body.last_line);
        self.emit(Op::Return, FIRST_REGISTER, 0, 0);
        let (mut code, mut names) = (std::mem::take(&mut self.code), std::mem::take(&mut self.names));
        for instruction in code.iter_mut().filter(|instruction| instruction.op.jumps()) {
            instruction.d = self.positions[instruction.d as usize];
        }
        jumps::simplify(&mut code, &mut names);
        Ok(Function {
            code,
            parameters: body.parameters.len() as u8,
            frame_size: self.frame_size,
            captures,
            names,
            first_line: body.first_line,
            last_line: body.last_line,
            homes: self.places.iter().filter_map(|(&variable, place)| Some((variable, home(place)?))).collect(),
            variables: Vec::new(),
        })
    }

    /// Makes `register` the home of `variable`, whose first value is in `value`.
    fn declare(&mut self, variable: VariableId, register: Register, value: Register) {
        if self.chunk.variables[variable].needs_cell() {
            self.emit(Op::NewCell, register, value, 0);
            self.places.insert(variable, Place::Cell(register));
        } else {
            self.copy(register, value);
            self.places.insert(variable, Place::Register(register));
        }
        self.bring_into_scope(variable);
    }

    fn bring_into_scope(&mut self, variable: VariableId) {
        let noted = &mut self.notes.variables[variable];
        noted.outer = std::mem::replace(&mut self.notes.scope, variable as u32);
        noted.is_top_level = self.notes.is_chunk && self.loops.is_empty();
    }

    /// Lets a debugger stop before the next instruction, unless its last stop was on this line too.
    fn stop_at(&mut self, line: u32) {
        self.notes.next_stop = if line == self.notes.last_stop { 0 } else { line };
    }

    /// Takes `count` registers, and gives the first.
    fn reserve(&mut self, count: usize) -> Result<Register> {
        let first = self.free;
        let end = usize::from(first) + count;
        if end > MAX_FRAME {
            return Err(OutOfRegisters { line: self.line });
        }
        self.free = end as Register;
        self.frame_size = self.frame_size.max(self.free);
        Ok(first)
    }

    fn emit(&mut self, op: Op, a: u8, b: u8, c: u8) -> &mut Instruction {
        let (stop_line, scope) = (std::mem::take(&mut self.notes.next_stop), self.notes.scope);
        if stop_line != 0 {
            self.notes.last_stop = stop_line;
        }
        self.code.push(Instruction { op, a, b, c, d: 0, constant: None, line: self.line, stop_line, scope });
        self.code.last_mut().expect("it was just pushed")
    }

    fn copy(&mut self, target: Register, source: Register) {
        if target != source {
            self.emit(Op::Move, target, source, 0);
        }
    }

    fn new_label(&mut self) -> Label {
        self.positions.push(0);
        Label(self.positions.len() as u32 - 1)
    }

    /// Puts `label` at the next instruction.
    fn bind(&mut self, label: Label) {
        self.positions[label.0 as usize] = self.code.len() as u32;
    }

    fn label_here(&mut self) -> Label {
        let label = self.new_label();
        self.bind(label);
        label
    }

    fn jump(&mut self, label: Label) {
        self.emit(Op::Jump, 0, 0, 0).d = label.0;
    }
}
