//! The cells that a cart has changed in its maps. Only those take Lua RAM.
//!
//! [`Root::Edits`] has a table for each map that has been edited. In it, each edited layer has one for its tiles and
//! one for its IntGrid values, from a cell's place to its new number.

use everett_cart::limits::MAX_CELL_DISTANCE;
use everett_cart::map::{Cell, Grid};
use everett_lua::{Number, Result, Table, Value, Vm};

use crate::shared::roots::Root;

/// Which of a grid's numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Tiles,
    Values,
}

/// The tiles or the values of one layer of a map, as they are now.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    grid: &'a Grid,
    aspect: Aspect,
    /// The keys of its edits in the root, and then in the map's table.
    keys: [i64; 2],
    edits: Option<Table>,
}

fn key([column, row]: [i32; 2]) -> i64 {
    let from_edge = |place: i32| i64::from(place) + i64::from(MAX_CELL_DISTANCE);
    // Negative, so that the table never takes its edits for a list.
    -(from_edge(row) * 2 * i64::from(MAX_CELL_DISTANCE) + from_edge(column))
}

impl<'a> Cells<'a> {
    pub fn new(vm: &Vm, map: u32, layer: usize, grid: &'a Grid, aspect: Aspect) -> Cells<'a> {
        let keys = [map.into(), 2 * layer as i64 + aspect as i64];
        let inner = |table: Table, &key: &i64| vm.item(table, key).as_table();
        let edits = Root::Edits.get(vm).as_table().and_then(|root| keys.iter().try_fold(root, inner));
        Cells { grid, aspect, keys, edits }
    }

    /// The number that the cart has put in a cell, if it has. It stands for the cell's whole stack of tiles.
    #[inline]
    pub fn edit(&self, vm: &Vm, place: [i32; 2]) -> Option<u32> {
        vm.number(vm.item(self.edits?, key(place))).and_then(Number::to_integer).map(|number| number as u32)
    }

    /// A cell's value, or its top [`Cell`].
    pub fn get(&self, vm: &Vm, place: [i32; 2]) -> u32 {
        self.edit(vm, place).or_else(|| self.original(place).last()).unwrap_or(Cell::default().0)
    }

    pub fn set(&self, vm: &mut Vm, place: [i32; 2], number: u32) -> Result<()> {
        let is_original = self.original(place).eq(Some(number).filter(|&number| number != 0));
        let mut edits = Root::Edits.table(vm)?;
        for key in self.keys {
            if vm.item(edits, key).as_table().is_none() {
                let (key, inner) = (vm.integer(key)?, vm.new_table(0, 0)?);
                vm.set(edits, key, inner.into())?;
            }
            edits = vm.item(edits, key).as_table().unwrap_or(edits);
        }
        let (key, edit) = (vm.integer(key(place))?, if is_original { Value::NIL } else { vm.integer(number.into())? });
        vm.set(edits, key, edit)
    }

    /// The cart's own numbers in a cell, from back to front, but for zeros.
    fn original(&self, [column, row]: [i32; 2]) -> impl Iterator<Item = u32> {
        let planes =
            if self.aspect == Aspect::Tiles { &self.grid.planes } else { std::slice::from_ref(&self.grid.values) };
        planes.iter().map(move |plane| plane.get(column, row)).filter(|&number| number != 0)
    }
}

/// Drops a map's edits.
pub(crate) fn reset(vm: &mut Vm, map: u32) -> Result<()> {
    let edits = Root::Edits.table(vm)?;
    vm.set(edits, Value::count(map as usize), Value::NIL)
}
