//! Checking a native's arguments, with stock Lua's conversions and messages. Positions count from 1.

use super::Vm;
use crate::bytecode::NameKind;
use crate::heap::CallFrame;
use crate::number::NOT_AN_INTEGER;
use crate::{Error, Number, Result, Table, Thread, Value};

impl Vm {
    /// "bad argument #2 to 'rep' (`problem`)"
    #[cold]
    pub fn argument_error(&self, position: usize, problem: impl std::fmt::Display) -> Error {
        self.argument_error_in(&self.frame, position, problem)
    }

    #[cold]
    pub(crate) fn argument_error_in(
        &self,
        frame: &CallFrame,
        position: usize,
        problem: impl std::fmt::Display,
    ) -> Error {
        let (name, is_method) = match self.call_site_name(frame) {
            Some(site) => (site.name, site.kind == Some(NameKind::Method)),
            None => (self.native_name(frame).unwrap_or("?").to_owned(), false),
        };
        Error::new(match position.saturating_sub(is_method.into()) {
            0 => format!("calling '{name}' on bad self ({problem})"),
            position => format!("bad argument #{position} to '{name}' ({problem})"),
        })
    }

    /// "bad argument #2 to 'rep' (`expected` expected, got nil)"
    #[cold]
    pub fn type_error(&self, position: usize, expected: &str) -> Error {
        let got = if position > self.slot_count() { "no value".into() } else { self.type_name(self.slot(position)) };
        self.argument_error(position, format_args!("{expected} expected, got {got}"))
    }

    /// An argument that may be nil, but must be there.
    #[inline]
    pub fn any_argument(&self, position: usize) -> Result<Value> {
        if position > self.slot_count() {
            return Err(self.argument_error(position, "value expected"));
        }
        Ok(self.slot(position))
    }

    /// A number, or a string that spells one.
    #[inline]
    pub fn number_argument(&mut self, position: usize) -> Result<Number> {
        self.coerce_to_number(self.slot(position)).ok_or_else(|| self.type_error(position, "number"))
    }

    /// A number, as a float.
    #[inline(always)]
    pub fn float_argument(&mut self, position: usize) -> Result<f64> {
        let float = self.slot(position).number_or_nan();
        if float.is_nan() { self.rare_number_argument(position).map(Number::to_float) } else { Ok(float) }
    }

    /// A number with an integer's value.
    #[inline(always)]
    pub fn integer_argument(&mut self, position: usize) -> Result<i64> {
        match self.slot(position).as_small() {
            Some(integer) => Ok(integer),
            None => (self.rare_number_argument(position)?.to_integer())
                .ok_or_else(|| self.argument_error(position, NOT_AN_INTEGER)),
        }
    }

    #[cold]
    fn rare_number_argument(&mut self, position: usize) -> Result<Number> {
        self.number_argument(position)
    }

    /// An integer, or `default` for nil.
    #[inline(always)]
    pub fn integer_argument_or(&mut self, position: usize, default: i64) -> Result<i64> {
        if self.slot(position).is_nil() { Ok(default) } else { self.integer_argument(position) }
    }

    /// A string, for [`Vm::bytes`]. A number is converted, in its slot too.
    #[inline]
    pub fn string_argument(&mut self, position: usize) -> Result<Value> {
        let value = self.slot(position);
        if value.is_string() {
            return Ok(value);
        }
        let number = self.number(value).ok_or_else(|| self.type_error(position, "string"))?;
        let string = self.number_to_string(number)?;
        self.set_slot(position, string);
        Ok(string)
    }

    /// A table.
    #[inline]
    pub fn table_argument(&self, position: usize) -> Result<Table> {
        self.slot(position).as_table().ok_or_else(|| self.type_error(position, "table"))
    }

    /// A function.
    #[inline]
    pub fn function_argument(&self, position: usize) -> Result<Value> {
        Some(self.slot(position))
            .filter(|value| value.is_function())
            .ok_or_else(|| self.type_error(position, "function"))
    }

    pub(crate) fn thread_argument(&self, position: usize) -> Result<Thread> {
        self.slot(position).as_thread().ok_or_else(|| self.type_error(position, "thread"))
    }
}
