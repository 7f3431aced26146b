//! Checking what a cart passes, by the same rules whether it is an argument or a field of a table.

use std::fmt::Display;
use std::ops::RangeInclusive;

use everett_lua::{Cursor, Error, Number, Result, Table, Value, Vm};
use everett_video::LAYERS;

use super::spelling::{nearest, no_such_option, shortened};
use crate::shared::limits::MAX_INHERITANCE;
use crate::shared::named::Named;
use crate::shared::names::Names;
use crate::shared::prices;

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

    fn string(self, vm: &Vm) -> Result<Value> {
        Some(self.value(vm)).filter(|value| value.is_string()).ok_or_else(|| self.type_error(vm, "string"))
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
        self.whole(vm, number)
    }

    #[inline]
    fn whole(self, vm: &Vm, number: Number) -> Result<i64> {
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
        let number = vm.coerce_to_number(self.value(vm)).ok_or_else(|| self.type_error(vm, "colour 0xRRGGBB"))?;
        match self.whole(vm, number)? {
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

/// An item of a list that came in an argument.
#[derive(Clone, Copy)]
pub(super) struct Item {
    position: usize,
    value: Value,
    argument: usize,
}

impl Item {
    pub fn of(vm: &Vm, list: Table, position: usize, argument: usize) -> Item {
        Item { position, value: vm.item(list, position as i64), argument }
    }
}

impl Source for Item {
    fn value(self, _: &Vm) -> Value {
        self.value
    }

    fn error(self, vm: &Vm, problem: impl Display) -> Error {
        vm.argument_error(self.argument, format_args!("item {}: {problem}", self.position))
    }
}

/// A field that has been looked up.
#[derive(Clone, Copy)]
pub(super) struct Field {
    name: Value,
    value: Value,
    argument: usize,
}

impl Field {
    /// A field of options that may not have been given.
    pub fn of(vm: &mut Vm, options: Option<&Fields>, name: Value) -> Field {
        options.map_or(Field { name, value: Value::NIL, argument: 0 }, |options| options.get(vm, name))
    }

    /// Takes the value of an argument, if that was given.
    pub fn replace_with(&mut self, vm: &Vm, argument: usize) {
        if let Some(value) = vm.slot(argument).non_nil() {
            *self = Field { value, argument, ..*self };
        }
    }

    /// An item of the list that it holds.
    pub fn item(self, vm: &Vm, position: usize) -> Field {
        Field { value: self.value.as_table().map_or(Value::NIL, |list| vm.item(list, position as i64)), ..self }
    }

    /// With the value of another that can stand in for it.
    pub fn or(self, other: Field) -> Field {
        Field { value: self.value.non_nil().unwrap_or(other.value), ..self }
    }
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
    pub argument: usize,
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

    /// The table in an argument, whose own keys must all be `known`.
    pub fn checked(vm: &mut Vm, names: &Names, argument: usize, known: &[Value]) -> Result<Fields> {
        let (table, mut cursor) = (vm.table_argument(argument)?, Cursor::default());
        while let Some((key, _)) = vm.next(table, &mut cursor) {
            vm.charge(prices::FIELD);
            // A table of defaults is often its own metatable's `__index`.
            if !known.contains(&key) && key != names.index {
                return Err(no_such_option(vm, argument, key, known));
            }
        }
        Fields::new(vm, names, table, argument)
    }

    /// The [checked](Fields::checked) table of options in an argument, if there is one.
    #[inline]
    pub fn options(vm: &mut Vm, names: &Names, argument: usize, known: &[Value]) -> Result<Option<Fields>> {
        vm.slot(argument).non_nil().map(|_| Fields::checked(vm, names, argument, known)).transpose()
    }

    #[inline(always)]
    pub fn get(&self, vm: &mut Vm, name: Value) -> Field {
        let mut value = vm.get(self.table, name);
        if !self.ancestors.is_empty() && value.is_nil() {
            value = self.inherited(vm, name);
        }
        vm.charge(prices::FIELD);
        Field { name, value, argument: self.argument }
    }

    #[inline(never)]
    fn inherited(&self, vm: &mut Vm, name: Value) -> Value {
        vm.charge(prices::FIELD * self.ancestors.len());
        self.ancestors.iter().find_map(|&table| vm.get(table, name).non_nil()).unwrap_or(Value::NIL)
    }

    /// [`Fields::given`] at no price, so that a new option makes no frame of an older cart late.
    #[inline(always)]
    pub fn given_for_free(&self, vm: &Vm, name: Value) -> Option<Field> {
        let mut tables = std::iter::once(&self.table).chain(&self.ancestors);
        let value = name.non_nil().and_then(|name| tables.find_map(|&table| vm.get(table, name).non_nil()))?;
        Some(Field { name, value, argument: self.argument })
    }

    /// The field, unless it is nil.
    #[inline(always)]
    pub fn given(&self, vm: &mut Vm, name: Value) -> Option<Field> {
        Some(self.get(vm, name)).filter(|field| !field.value.is_nil())
    }
}

/// The `kind` of asset that a cart names, and its number.
pub(super) fn find_asset<'a, T>(
    assets: &'a Named<T>,
    vm: &mut Vm,
    source: impl Source,
    kind: &str,
) -> Result<(u32, &'a T)> {
    let name = source.string(vm)?;
    vm.charge(prices::FIND_ASSET);
    assets.find(vm.bytes(name)).ok_or_else(|| no_such(vm, source, "the cart", kind, assets.names()))
}

/// "`owner` has no `kind` named 'x'", and what may have been meant.
#[cold]
pub(super) fn no_such<'a>(
    vm: &mut Vm,
    source: impl Source,
    owner: &str,
    kind: &str,
    names: impl Iterator<Item = &'a str>,
) -> Error {
    let wanted = shortened(vm, source.value(vm));
    let hint = nearest(vm, &wanted, names).map(|name| format!("; did you mean '{name}'?")).unwrap_or_default();
    source.error(vm, format_args!("{owner} has no {kind} named '{wanted}'{hint}"))
}

/// A list of the form `{ x1, y1, x2, y2... }`.
pub(super) fn points_argument(vm: &Vm, argument: usize) -> Result<Table> {
    let points = vm.table_argument(argument)?;
    match vm.len(points) {
        count if count % 2 == 0 => Ok(points),
        count => {
            Err(vm.argument_error(argument, format_args!("it has {count} numbers, but each point needs an x and a y")))
        }
    }
}
