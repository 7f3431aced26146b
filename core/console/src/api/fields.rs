//! Checking what a cart passes, by the same rules whether it is an argument or a field of a table.

use std::fmt::Display;
use std::ops::RangeInclusive;

use everett_lua::{Error, Number, Result, Table, Value, Vm};
use everett_video::LAYERS;

use super::Names;
use crate::limits::MAX_INHERITANCE;

/// The price of looking for a field in one table.
const FIELD_STEPS: usize = 5;

/// Somewhere that a value comes from.
pub(super) trait Source: Copy {
    fn value(self, vm: &Vm) -> Value;

    /// An error that names the place.
    fn error(self, vm: &Vm, problem: impl Display) -> Error;

    #[cold]
    fn type_error(self, vm: &Vm, expected: &str) -> Error {
        self.error(vm, format_args!("{expected} expected, got {}", vm.type_name(self.value(vm))))
    }

    #[inline]
    fn is_given(self, vm: &Vm) -> bool {
        !self.value(vm).is_nil()
    }

    #[inline]
    fn number(self, vm: &mut Vm) -> Result<f64> {
        vm.coerce_to_number(self.value(vm)).map(Number::to_float).ok_or_else(|| self.type_error(vm, "number"))
    }

    #[inline]
    fn number_or(self, vm: &mut Vm, default: f64) -> Result<f64> {
        if self.is_given(vm) { self.number(vm) } else { Ok(default) }
    }

    #[inline]
    fn integer(self, vm: &mut Vm) -> Result<i64> {
        let number = vm.coerce_to_number(self.value(vm)).ok_or_else(|| self.type_error(vm, "number"))?;
        number.to_integer().ok_or_else(|| self.error(vm, "number has no integer representation"))
    }

    #[inline]
    fn integer_in(self, vm: &mut Vm, range: RangeInclusive<i64>) -> Result<i64> {
        match self.integer(vm)? {
            integer if range.contains(&integer) => Ok(integer),
            integer => Err(self.error(vm, format_args!("{integer} is not from {} to {}", range.start(), range.end()))),
        }
    }

    #[inline]
    fn color(self, vm: &mut Vm) -> Result<u32> {
        match self.integer(vm)? {
            color @ 0..=0xFF_FFFF => Ok(color as u32),
            other => Err(self.error(vm, format_args!("{other:#X} is not a colour, 0xRRGGBB"))),
        }
    }

    #[inline]
    fn layer(self, vm: &mut Vm) -> Result<u8> {
        self.integer_in(vm, 0..=LAYERS as i64 - 1).map(|layer| layer as u8)
    }
}

/// An argument of the running native, counting from 1.
#[derive(Clone, Copy)]
pub(super) struct Argument(pub usize);

impl Source for Argument {
    #[inline]
    fn value(self, vm: &Vm) -> Value {
        vm.slot(self.0)
    }

    fn error(self, vm: &Vm, problem: impl Display) -> Error {
        vm.argument_error(self.0, problem)
    }
}

/// A field that has been looked up.
#[derive(Clone, Copy)]
pub(super) struct Field {
    name: Value,
    value: Value,
    argument: usize,
}

impl Source for Field {
    #[inline]
    fn value(self, _: &Vm) -> Value {
        self.value
    }

    fn error(self, vm: &Vm, problem: impl Display) -> Error {
        vm.argument_error(self.argument, format_args!("field '{}': {problem}", vm.text(self.name)))
    }
}

/// A table of named values that came in an argument, and the `__index` tables from which it inherits.
pub(super) struct Fields {
    table: Table,
    /// Nearest first. It is nearly always empty, and then allocates nothing.
    ancestors: Vec<Table>,
    argument: usize,
}

impl Fields {
    #[inline]
    pub fn new(vm: &Vm, names: &Names, table: Table, argument: usize) -> Result<Fields> {
        let parent = |&child: &Table| vm.get(vm.metatable(child.into())?, names.index).as_table();
        let ancestors: Vec<Table> = std::iter::successors(parent(&table), parent).take(MAX_INHERITANCE + 1).collect();
        if ancestors.len() > MAX_INHERITANCE {
            return Err(vm.argument_error(argument, format_args!("it inherits from over {MAX_INHERITANCE} tables")));
        }
        Ok(Fields { table, ancestors, argument })
    }

    /// The table of options in an argument, if there is one.
    pub fn options(vm: &Vm, names: &Names, argument: usize) -> Result<Option<Fields>> {
        let options = vm.slot(argument).non_nil().map(|_| vm.table_argument(argument)).transpose()?;
        options.map(|table| Fields::new(vm, names, table, argument)).transpose()
    }

    #[inline(always)]
    pub fn get(&self, vm: &mut Vm, name: Value) -> Field {
        let mut value = vm.get(self.table, name);
        if !self.ancestors.is_empty() && value.is_nil() {
            value = self.inherited(vm, name);
        }
        vm.charge(FIELD_STEPS);
        Field { name, value, argument: self.argument }
    }

    #[inline(never)]
    fn inherited(&self, vm: &mut Vm, name: Value) -> Value {
        vm.charge(FIELD_STEPS * self.ancestors.len());
        self.ancestors.iter().find_map(|&table| vm.get(table, name).non_nil()).unwrap_or(Value::NIL)
    }

    /// The field, unless it is nil.
    #[inline(always)]
    pub fn given(&self, vm: &mut Vm, name: Value) -> Option<Field> {
        Some(self.get(vm, name)).filter(|field| !field.value.is_nil())
    }
}
