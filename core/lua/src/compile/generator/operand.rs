//! Operands: values that are ready to use, and the names that error messages give them.
//!
//! An operand that is a variable is not read until its instruction needs it. That is how stock Lua treats locals, and
//! a program can tell: in `a + f()`, the sum sees what `f` assigned to the local `a`.

use super::{Generator, Register, Result};
use crate::bytecode::{Constant, NameKind, Op, OperandName};
use crate::compile::tree::{Bytes, ENVIRONMENT_NAME, Expression, Literal, VariableId};
use crate::numeral::Number;

/// Where a value is.
#[derive(Clone, PartialEq)]
pub enum Place {
    Register(Register),
    /// In the cell that this register holds.
    Cell(Register),
    Upvalue(u8),
    /// In the cell that this upvalue holds.
    UpvalueCell(u8),
    Literal(Literal),
}

pub type Name = Option<(NameKind, Bytes)>;

pub struct Operand {
    pub place: Place,
    pub name: Name,
}

impl Operand {
    pub fn unnamed(place: Place) -> Self {
        Operand { place, name: None }
    }

    pub fn literal(&self) -> Option<&Literal> {
        match &self.place {
            Place::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    /// The name of `self[key]`.
    pub fn name_of_field(&self, key: &Expression) -> Name {
        let is_environment =
            matches!(&self.name, Some((NameKind::Local | NameKind::Upvalue, name)) if **name == *ENVIRONMENT_NAME);
        let kind = if is_environment { NameKind::Global } else { NameKind::Field };
        Some(match key {
            Expression::Literal(Literal::String(name)) => (kind, name.clone()),
            Expression::Literal(Literal::Number(Number::Integer(0..=255))) => {
                (NameKind::Field, b"integer index"[..].into())
            }
            _ => (kind, b"?"[..].into()),
        })
    }
}

impl From<&Literal> for Constant {
    fn from(literal: &Literal) -> Constant {
        match literal {
            Literal::Nil => Constant::Nil,
            Literal::Boolean(boolean) => Constant::Boolean(*boolean),
            Literal::Number(Number::Integer(integer)) => Constant::Integer(*integer),
            Literal::Number(Number::Float(float)) => Constant::Float(*float),
            Literal::String(string) => Constant::String(string.clone()),
        }
    }
}

impl Generator<'_> {
    /// Evaluates `expression` into a new temporary, unless it is a literal or a variable.
    pub(super) fn operand(&mut self, expression: &Expression) -> Result<Operand> {
        match expression {
            Expression::Literal(literal) => {
                let name =
                    if let Literal::String(text) = literal { Some((NameKind::Constant, text.clone())) } else { None };
                Ok(Operand { place: Place::Literal(literal.clone()), name })
            }
            Expression::Variable(variable) => Ok(self.variable(*variable)),
            Expression::Chain(chain) => self.chain_operand(&chain.first, &chain.steps),
            _ => self.push(expression).map(|register| Operand::unnamed(Place::Register(register))),
        }
    }

    fn variable(&self, variable: VariableId) -> Operand {
        let place = self.places[&variable].clone();
        let is_local = matches!(place, Place::Register(_) | Place::Cell(_));
        let kind = if is_local { NameKind::Local } else { NameKind::Upvalue };
        Operand { place, name: Some((kind, self.chunk.variables[variable].name.clone())) }
    }

    /// The register of `expression`, if it is a local that has no cell.
    pub(super) fn plain_local(&self, expression: &Expression) -> Option<Register> {
        let Expression::Variable(variable) = expression else { return None };
        if let Place::Register(register) = self.places[variable] { Some(register) } else { None }
    }

    pub(super) fn load_into(&mut self, place: &Place, target: Register) {
        match *place {
            Place::Register(register) => self.copy(target, register),
            Place::Cell(register) => _ = self.emit(Op::GetCell, target, register, 0),
            Place::Upvalue(index) => _ = self.emit(Op::GetUpvalue, target, index, 0),
            Place::UpvalueCell(index) => _ = self.emit(Op::GetUpvalueCell, target, index, 0),
            Place::Literal(Literal::Nil) => _ = self.emit(Op::LoadNil, target, 0, 0),
            Place::Literal(ref literal) => self.emit(Op::Load, target, 0, 0).constant = Some(literal.into()),
        }
    }

    /// A register that holds the operand: its own, or else a new temporary.
    pub(super) fn load(&mut self, operand: &Operand) -> Result<Register> {
        if let Place::Register(register) = operand.place {
            return Ok(register);
        }
        let register = self.reserve(1)?;
        self.load_into(&operand.place, register);
        Ok(register)
    }

    /// Copies the operand's present value to a new temporary, out of reach of later assignments.
    pub(super) fn snapshot(&mut self, operand: &mut Operand) -> Result {
        let register = self.reserve(1)?;
        self.load_into(&operand.place, register);
        operand.place = Place::Register(register);
        Ok(())
    }

    /// Stock Lua reads an upvalue where it stands, unlike a local.
    pub(super) fn snapshot_upvalue(&mut self, operand: &mut Operand) -> Result {
        if matches!(operand.place, Place::UpvalueCell(_)) { self.snapshot(operand) } else { Ok(()) }
    }

    /// Names an operand of the next instruction.
    pub(super) fn name_operand(&mut self, register: Register, name: &Name) {
        if let Some((kind, name)) = name.clone() {
            self.names.push(OperandName { instruction: self.code.len() as u32, register, kind, name });
        }
    }
}
