//! Generates assignments.
//!
//! The order is stock Lua's: the targets' tables and keys from left to right, then the values from left to right, then
//! the stores from right to left. A local without a cell is hidden from all other code, so it takes its value as soon
//! as the rest of the statement has no use for the old one.

use std::collections::HashMap;

use super::expression::Access;
use super::operand::{Operand, Place};
use super::{Generator, Result};
use crate::bytecode::Op;
use crate::compile::tree::*;

enum Target {
    Variable(Place),
    Field { table: Operand, key: Operand },
}

impl Generator<'_> {
    pub(super) fn assign(&mut self, targets: &[Expression], values: &[Expression], line: u32) -> Result {
        let base = self.free;
        let mut prepared = Vec::new();
        for target in targets {
            let target = self.prepare(target, &mut prepared)?;
            prepared.push(target);
        }
        let sources = self.sources(targets, values)?;
        self.line = line;
        for (target, source) in prepared.iter().zip(sources).rev() {
            self.store(target, source)?;
        }
        self.free = base;
        Ok(())
    }

    /// Evaluates what a target needs before the values.
    fn prepare(&mut self, target: &Expression, earlier: &mut [Target]) -> Result<Target> {
        if let Expression::Chain(chain) = target
            && let (Step { action: Action::Index(key), .. }, steps) = chain.split_last()
        {
            let mut table = self.chain_operand(&chain.first, steps)?;
            let mut key = self.operand(key)?;
            if !matches!(key.literal(), Some(Literal::String(_))) {
                self.snapshot_upvalue(&mut table)?;
            }
            self.snapshot_upvalue(&mut key)?;
            return Ok(Target::Field { table, key });
        }
        // In `t[i], i = ...` the store to `i` comes first, but `t[i]` means the old `i`.
        let place = self.operand(target)?.place;
        for other in earlier {
            let Target::Field { table, key } = other else { continue };
            for operand in [table, key].into_iter().filter(|operand| operand.place == place) {
                self.snapshot(operand)?;
            }
        }
        Ok(Target::Variable(place))
    }

    /// Evaluates the values, and says where each target finds its own.
    fn sources(&mut self, targets: &[Expression], values: &[Expression]) -> Result<Vec<Place>> {
        // In an uneven assignment, the values from this one on must be adjusted to the remaining targets.
        let paired = if values.len() == targets.len() { values.len() } else { values.len().min(targets.len()) - 1 };
        let last_uses = last_uses(targets, values);
        let mut sources = Vec::new();
        for (index, (target, value)) in targets.iter().zip(&values[..paired]).enumerate() {
            let is_needed_later = matches!(target, Expression::Variable(id) if last_uses.get(id) > Some(&index));
            sources.push(match self.plain_local(target) {
                Some(register) if !is_needed_later => {
                    self.evaluate(value, register).map(|()| Place::Register(register))
                }
                _ => self.waiting_value(value, &targets[index + 1..]),
            }?);
        }
        let first = self.free;
        self.push_exactly(&values[paired..], targets.len() - paired)?;
        sources.extend((first..self.free).map(Place::Register));
        Ok(sources)
    }

    /// Evaluates a value to a place where it outlasts the later values and the stores to the `later` targets.
    fn waiting_value(&mut self, value: &Expression, later: &[Expression]) -> Result<Place> {
        let mut operand = self.operand(value)?;
        let may_change = match operand.place {
            Place::Register(register) => later.iter().any(|target| self.plain_local(target) == Some(register)),
            Place::Cell(_) | Place::UpvalueCell(_) => true,
            Place::Upvalue(_) | Place::Literal(_) => false,
        };
        if may_change {
            self.snapshot(&mut operand)?;
        }
        Ok(operand.place)
    }

    fn store(&mut self, target: &Target, source: Place) -> Result {
        if let Target::Variable(Place::Register(register)) = target {
            self.load_into(&source, *register);
            return Ok(());
        }
        let base = self.free;
        let value = self.load(&Operand::unnamed(source))?;
        match target {
            Target::Field { table, key } => self.access(Access::Set, table, key, value)?,
            Target::Variable(Place::Cell(cell)) => _ = self.emit(Op::SetCell, value, *cell, 0),
            Target::Variable(Place::UpvalueCell(cell)) => _ = self.emit(Op::SetUpvalueCell, value, *cell, 0),
            Target::Variable(_) => unreachable!("an assigned variable is a register or a cell"),
        }
        self.free = base;
        Ok(())
    }
}

/// For each variable that appears after the first target and value, the last position in either list where it does.
fn last_uses(targets: &[Expression], values: &[Expression]) -> HashMap<VariableId, usize> {
    let mut last_uses = HashMap::new();
    for index in 1..targets.len().max(values.len()) {
        for expression in targets.get(index).into_iter().chain(values.get(index)) {
            expression.visit_variables(&mut |variable| _ = last_uses.insert(variable, index));
        }
    }
    last_uses
}
