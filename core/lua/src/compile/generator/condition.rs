//! Generates the expressions that are made of jumps: comparisons, `and`, `or` and `not`.

use super::operand::{Operand, Place};
use super::{Generator, Label, Register, Result};
use crate::bytecode::Op;
use crate::compile::tree::*;

impl Generator<'_> {
    /// Jumps to `label` if the truth of `condition` is `when`, and otherwise falls through.
    pub(super) fn branch(&mut self, condition: &Expression, when: bool, label: Label) -> Result {
        let base = self.free;
        match condition {
            Expression::Literal(literal) if literal.is_truthy() == when => self.jump(label),
            Expression::Literal(_) => {}
            Expression::Unary { operator: Unary::Not, operand, .. } => self.branch(operand, !when, label)?,
            Expression::Logical { stops_at, operands } => {
                let (last, earlier) = split_operands(operands);
                let after = self.new_label();
                for operand in earlier {
                    self.branch(operand, *stops_at, if *stops_at == when { label } else { after })?;
                }
                self.branch(last, when, label)?;
                self.bind(after);
            }
            _ => self.test(condition, when, label)?,
        }
        self.free = base;
        Ok(())
    }

    /// The case of `branch` that is one conditional jump.
    fn test(&mut self, condition: &Expression, when: bool, label: Label) -> Result {
        if let Expression::Chain(chain) = condition
            && let (Step { action: Action::Compare(comparison, right), line }, earlier) = chain.split_last()
        {
            let left = self.chain_operand(&chain.first, earlier)?;
            let (left, right) = self.operand_pair(left, right, *line)?;
            return self.compare(*comparison, &left, &right, when, label);
        }
        let operand = self.operand(condition)?;
        let register = self.load(&operand)?;
        self.jump_on_truth(register, when, label);
        Ok(())
    }

    fn jump_on_truth(&mut self, register: Register, when: bool, label: Label) {
        self.emit(if when { Op::JumpIf } else { Op::JumpUnless }, register, 0, 0).d = label.0;
    }

    /// Jumps to `label` if the comparison comes out as `when`.
    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: &Operand,
        right: &Operand,
        when: bool,
        label: Label,
    ) -> Result {
        // As in Lua's manual, `a > b` is `b < a`, and `a ~= b` is the opposite of `a == b`.
        let (left, right) = match comparison {
            Comparison::Greater | Comparison::GreaterEqual => (right, left),
            _ => (left, right),
        };
        let outcome = u8::from(when != (comparison == Comparison::NotEqual));
        let (plain, constant_right, constant_left) = match comparison {
            Comparison::Equal | Comparison::NotEqual => (Op::Equal, Op::EqualK, Op::EqualK),
            Comparison::Less | Comparison::Greater => (Op::Less, Op::LessK, Op::GreaterK),
            Comparison::LessEqual | Comparison::GreaterEqual => (Op::LessEqual, Op::LessEqualK, Op::GreaterEqualK),
        };
        let fits = |literal: &&Literal| plain == Op::Equal || matches!(literal, Literal::Number(_));
        let (op, a, b, constant) = match (left.literal().filter(fits), right.literal().filter(fits)) {
            (_, Some(literal)) => (constant_right, self.load(left)?, 0, Some(literal.into())),
            (Some(literal), None) => (constant_left, self.load(right)?, 0, Some(literal.into())),
            (None, None) => (plain, self.load(left)?, self.load(right)?, None),
        };
        let instruction = self.emit(op, a, b, outcome);
        (instruction.d, instruction.constant) = (label.0, constant);
        Ok(())
    }

    /// Binds `label`, and sets `target` to `value` where control jumps there and to its opposite where it falls in.
    pub(super) fn boolean_from_jump(&mut self, label: Label, value: bool, target: Register) {
        let end = self.new_label();
        self.load_into(&Place::Literal(Literal::Boolean(!value)), target);
        self.jump(end);
        self.bind(label);
        self.load_into(&Place::Literal(Literal::Boolean(value)), target);
        self.bind(end);
    }

    /// The value of `whole`, a run of `and`s or of `or`s.
    pub(super) fn logical(
        &mut self,
        whole: &Expression,
        stops_at: bool,
        operands: &[Expression],
        target: Register,
    ) -> Result {
        let stopped = self.new_label();
        if is_boolean(whole) {
            self.branch(whole, stops_at, stopped)?;
            self.boolean_from_jump(stopped, stops_at, target);
            return Ok(());
        }
        let (last, earlier) = split_operands(operands);
        for operand in earlier {
            self.stop_with_value(operand, stops_at, target, stopped)?;
        }
        self.evaluate(last, target)?;
        self.bind(stopped);
        Ok(())
    }

    /// If the truth of `operand` is `when`, puts its value in `target` and jumps to `exit`. Otherwise falls through,
    /// and a `target` that is a local keeps its value.
    fn stop_with_value(&mut self, operand: &Expression, when: bool, target: Register, exit: Label) -> Result {
        let base = self.free;
        let next = self.new_label();
        match operand {
            Expression::Logical { stops_at, operands } => {
                let (last, earlier) = split_operands(operands);
                for operand in earlier {
                    if *stops_at == when {
                        self.stop_with_value(operand, when, target, exit)?;
                    } else {
                        self.branch(operand, *stops_at, next)?;
                    }
                }
                self.stop_with_value(last, when, target, exit)?;
            }
            _ if matches!(operand, Expression::Literal(_)) || is_boolean(operand) => {
                let value = if let Expression::Literal(literal) = operand { literal } else { &Literal::Boolean(when) };
                self.branch(operand, !when, next)?;
                self.load_into(&Place::Literal(value.clone()), target);
                self.jump(exit);
            }
            _ if target == base || self.plain_local(operand) == Some(target) => {
                self.evaluate(operand, target)?;
                self.jump_on_truth(target, when, exit);
            }
            _ => {
                let operand = self.operand(operand)?;
                let register = self.load(&operand)?;
                self.jump_on_truth(register, !when, next);
                self.copy(target, register);
                self.jump(exit);
            }
        }
        self.bind(next);
        self.free = base;
        Ok(())
    }
}

fn split_operands(operands: &[Expression]) -> (&Expression, &[Expression]) {
    operands.split_last().expect("an operator has operands")
}

/// Whether the value is always `true` or `false`.
fn is_boolean(expression: &Expression) -> bool {
    match expression {
        Expression::Unary { operator: Unary::Not, .. } => true,
        Expression::Logical { operands, .. } => operands.iter().rev().all(is_boolean),
        _ => matches!(expression.last_action(), Some(Action::Compare(..))),
    }
}
