//! Generates statements, and the `Close` on every way out of a scope that needs one.

use super::{Generator, Label, Register, Result};
use crate::bytecode::{FIRST_REGISTER, MULTI, NameKind, Op};
use crate::compile::tree::*;

/// What to restore at the end of a scope.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    free: Register,
    to_close: usize,
    last_variable: u32,
}

impl Generator<'_> {
    fn block(&mut self, block: &Block) -> Result {
        let scope = self.enter_scope();
        self.statements(block)?;
        self.leave_scope(scope);
        Ok(())
    }

    pub(super) fn enter_scope(&self) -> Scope {
        Scope { free: self.free, to_close: self.to_close.len(), last_variable: self.notes.scope }
    }

    pub(super) fn leave_scope(&mut self, scope: Scope) {
        self.close_all_but(scope.to_close);
        self.to_close.truncate(scope.to_close);
        self.free = scope.free;
        self.notes.scope = scope.last_variable;
    }

    /// Closes the variables in scope, but for the outermost `kept`.
    fn close_all_but(&mut self, kept: usize) {
        if let Some(&(_, register)) = self.to_close.get(kept) {
            self.emit(Op::Close, register, 0, 0);
        }
    }

    pub(super) fn statements(&mut self, block: &Block) -> Result {
        for statement in &block.statements {
            self.stop_at(statement.first_line);
            self.statement(statement)?;
            self.notes.next_stop = 0;
        }
        self.line = block.last_line;
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result {
        let line = statement.line;
        self.line = line;
        match &statement.kind {
            StatementKind::Local { variables, values, constants } => {
                self.local(variables, values, line)?;
                constants.iter().for_each(|&constant| self.bring_into_scope(constant));
                Ok(())
            }
            StatementKind::LocalFunction(variable, body) => self.local_function(*variable, body),
            StatementKind::Assign { targets, values } => self.assign(targets, values, line),
            StatementKind::Call(chain) => self.call_chain(chain, Op::Call, 0),
            StatementKind::Do(block) => self.block(block),
            StatementKind::If { arms, otherwise } => self.if_statement(arms, otherwise.as_ref()),
            StatementKind::While(condition, body) => self.while_loop(condition, body, line),
            StatementKind::Repeat(body, condition) => self.repeat_loop(body, condition),
            StatementKind::NumericFor(for_loop) => self.numeric_for(for_loop),
            StatementKind::GenericFor(for_loop) => self.generic_for(for_loop),
            StatementKind::Return(values) => self.return_statement(values, line),
            StatementKind::Break => {
                let (exit, kept) = *self.loops.last().expect("the parser found the loop");
                self.close_all_but(kept);
                self.jump(exit);
                Ok(())
            }
            StatementKind::Goto(goto) => {
                let Destination { label, innermost } = self.chunk.gotos[*goto];
                let label = self.source_label(label);
                self.close_all_but(self.to_close.partition_point(|&(variable, _)| variable <= innermost));
                self.jump(label);
                Ok(())
            }
            StatementKind::Label(label) => {
                let label = self.source_label(*label);
                self.bind(label);
                Ok(())
            }
        }
    }

    fn source_label(&mut self, id: LabelId) -> Label {
        let fresh = self.new_label();
        *self.source_labels.entry(id).or_insert(fresh)
    }

    fn local(&mut self, variables: &[VariableId], values: &[Expression], line: u32) -> Result {
        let first = self.free;
        self.push_exactly(values, variables.len())?;
        self.line = line;
        for (&id, register) in variables.iter().zip(first..self.free) {
            self.declare(id, register, register);
            let variable = &self.chunk.variables[id];
            if variable.attribute == Some(Attribute::Close) {
                self.name_operand(register, &Some((NameKind::Local, variable.name.clone())));
                self.emit(Op::MarkToClose, register, 0, 0);
                self.to_close.push((id, register));
            }
        }
        Ok(())
    }

    fn local_function(&mut self, variable: VariableId, body: &FunctionBody) -> Result {
        let register = self.reserve(1)?;
        if !self.chunk.variables[variable].needs_cell() {
            self.declare(variable, register, register);
            self.closure(body, register)?;
            // Its register holds leftovers until this instruction has run.
            self.code.last_mut().expect("it was just emitted").scope = self.notes.variables[variable].outer;
            return Ok(());
        }
        // The cell must exist before the closure, which may capture it.
        self.emit(Op::LoadNil, register, 0, 0);
        self.declare(variable, register, register);
        let closure = self.reserve(1)?;
        self.closure(body, closure)?;
        self.emit(Op::SetCell, closure, register, 0);
        self.free = closure;
        Ok(())
    }

    fn if_statement(&mut self, arms: &[(u32, Expression, Block)], otherwise: Option<&Block>) -> Result {
        let end = self.new_label();
        for (position, (line, condition, block)) in (1..).zip(arms) {
            let next = self.new_label();
            self.stop_at(*line);
            self.branch(condition, false, next)?;
            self.notes.next_stop = 0;
            self.block(block)?;
            if position < arms.len() || otherwise.is_some() {
                self.jump(end);
            }
            self.bind(next);
        }
        if let Some(block) = otherwise {
            self.block(block)?;
        }
        self.bind(end);
        Ok(())
    }

    fn enter_loop(&mut self) -> Label {
        let exit = self.new_label();
        self.loops.push((exit, self.to_close.len()));
        exit
    }

    fn leave_loop(&mut self) {
        let (exit, _) = self.loops.pop().expect("a loop was entered");
        self.bind(exit);
    }

    /// The test is at the bottom, so that a round takes one jump.
    fn while_loop(&mut self, condition: &Expression, body: &Block, line: u32) -> Result {
        self.enter_loop();
        let test = self.new_label();
        // The stop is at the test, which every round passes once.
        self.notes.next_stop = 0;
        self.jump(test);
        let top = self.label_here();
        self.block(body)?;
        self.bind(test);
        self.line = line;
        self.stop_at(line);
        self.branch(condition, true, top)?;
        self.leave_loop();
        Ok(())
    }

    fn repeat_loop(&mut self, body: &Block, condition: &Expression) -> Result {
        self.enter_loop();
        let top = self.label_here();
        let scope = self.enter_scope();
        self.statements(body)?;
        self.stop_at(body.last_line);
        if self.to_close.len() == scope.to_close {
            self.branch(condition, false, top)?;
        } else {
            let done = self.new_label();
            self.branch(condition, true, done)?;
            self.line = body.last_line;
            self.close_all_but(scope.to_close);
            self.jump(top);
            self.bind(done);
        }
        self.leave_scope(scope);
        self.leave_loop();
        Ok(())
    }

    fn numeric_for(&mut self, for_loop: &ForLoop) -> Result {
        let base = self.free;
        for value in &for_loop.values {
            self.push(value)?;
        }
        let exit = self.enter_loop();
        self.line = for_loop.prepare_line;
        self.emit(Op::ForPrepare, base, 0, 0).d = exit.0;
        let top = self.for_body(for_loop)?;
        self.emit(Op::ForLoop, base, 0, 0).d = top.0;
        self.leave_loop();
        self.free = base;
        Ok(())
    }

    fn generic_for(&mut self, for_loop: &ForLoop) -> Result {
        let scope = self.enter_scope();
        let base = self.free;
        self.push_exactly(&for_loop.values, 4)?;
        // Room to call the iterator.
        self.free = self.reserve(4)?;
        self.to_close.push((for_loop.state, base));
        self.enter_loop();
        let fetch = self.new_label();
        self.line = for_loop.prepare_line;
        self.name_operand(base + 3, &Some((NameKind::Local, self.chunk.variables[for_loop.state].name.clone())));
        self.emit(Op::IterPrepare, base, 0, 0).d = fetch.0;
        let top = self.for_body(for_loop)?;
        self.bind(fetch);
        self.emit(Op::IterCall, base, 0, for_loop.variables.len() as u8).d = top.0;
        self.emit(Op::IterLoop, base, 0, 0).d = top.0;
        self.leave_loop();
        self.line = for_loop.body.last_line;
        self.leave_scope(scope);
        Ok(())
    }

    /// Generates the variables and body of a `for`, and gives the label at their start.
    fn for_body(&mut self, for_loop: &ForLoop) -> Result<Label> {
        let top = self.label_here();
        let (first, last_variable) = (self.reserve(for_loop.variables.len())?, self.notes.scope);
        for (&variable, fetched) in for_loop.variables.iter().zip(first..self.free) {
            // The first variable steers the loop, so a body that assigns to it gets a copy.
            let needs_copy = fetched == first && self.chunk.variables[variable].assigned;
            let register = if needs_copy { self.reserve(1)? } else { fetched };
            self.declare(variable, register, fetched);
        }
        self.block(&for_loop.body)?;
        self.notes.scope = last_variable;
        self.line = for_loop.advance_line;
        self.stop_at(for_loop.advance_line);
        Ok(top)
    }

    fn return_statement(&mut self, values: &[Expression], line: u32) -> Result {
        let base = self.free;
        let (first, count) = match values {
            [] => (FIRST_REGISTER, 0),
            [call @ Expression::Chain(chain)] if call.is_call() && self.to_close.is_empty() => {
                self.call_chain(chain, Op::TailCall, 0)?;
                (base, MULTI)
            }
            _ => match self.adjacent_locals(values) {
                Some(first) => (first, values.len() as u8),
                None => (base, self.push_all(values)?),
            },
        };
        self.line = line;
        if let Some(&(_, outermost)) = self.to_close.first() {
            self.emit(Op::Close, outermost, (count == MULTI).into(), 0);
        }
        match count {
            1 => self.emit(Op::ReturnOne, first, 0, 0),
            _ => self.emit(Op::Return, first, count, 0),
        };
        self.free = base;
        Ok(())
    }

    /// The first register of `values`, if they are locals that already lie in that order.
    fn adjacent_locals(&self, values: &[Expression]) -> Option<Register> {
        let first = self.plain_local(values.first()?)?;
        let mut expected = usize::from(first)..;
        values.iter().all(|value| self.plain_local(value).map(usize::from) == expected.next()).then_some(first)
    }
}
