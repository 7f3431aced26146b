//! The cells that a cart has changed in its maps. Only those take Lua RAM.
//!
//! [`Root::Edits`] has a table for each map that has been edited. In it, each edited layer has one for its tiles and
//! one for its IntGrid values, from a cell's place to its new number. A [made map](super::made_maps) has
//! no cells of its own to differ from, and is mostly full, so it keeps them all in blobs.

use everett_cart::limits::MAX_CELL_DISTANCE;
use everett_cart::map::{Cell, Grid, Map};
use everett_lua::{Error, Number, Result, Table, Value, Vm};

use super::made_maps::MadeMap;
use crate::shared::roots::Root;

/// Which of a grid's numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Tiles,
    Values,
}

/// Which map's cells.
#[derive(Clone, Copy)]
pub(crate) enum MapId {
    InCart(u32),
    Made(MadeMap),
}

/// The tiles or the values of one layer of a map, as they are now.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    grid: &'a Grid,
    aspect: Aspect,
    storage: Storage,
}

#[derive(Clone, Copy)]
enum Storage {
    /// The keys are those of its edits in the root, and then in the map's table.
    Edits { keys: [i64; 2], edits: Option<Table> },
    /// The blob is nil until a cell is set.
    Dense { map: MadeMap, key: Value, blob: Value, size: [usize; 2] },
}

fn key([column, row]: [i32; 2]) -> i64 {
    let from_edge = |place: i32| i64::from(place) + i64::from(MAX_CELL_DISTANCE);
    // Negative, so that the table never takes its edits for a list.
    -(from_edge(row) * 2 * i64::from(MAX_CELL_DISTANCE) + from_edge(column))
}

/// Where a cell that is inside a made map is in its blobs.
fn index([column, row]: [i32; 2], [columns, _]: [usize; 2]) -> usize {
    row as usize * columns + column as usize
}

impl<'a> Cells<'a> {
    pub fn new(vm: &Vm, (id, map): (MapId, &Map), layer: usize, grid: &'a Grid, aspect: Aspect) -> Cells<'a> {
        let plane = 2 * layer as i64 + aspect as i64;
        let storage = match id {
            MapId::InCart(number) => {
                let (keys, inner) = ([number.into(), plane], |table: Table, &key: &i64| vm.item(table, key).as_table());
                Storage::Edits {
                    keys,
                    edits: Root::Edits.get(vm).as_table().and_then(|root| keys.iter().try_fold(root, inner)),
                }
            }
            MapId::Made(made) => {
                let size = [0, 1].map(|axis| map.bounds[axis + 2] as usize / usize::from(map.cell_size[axis]));
                Storage::Dense { map: made, key: MadeMap::key(plane), blob: vm.get(made.0, MadeMap::key(plane)), size }
            }
        };
        Cells { grid, aspect, storage }
    }

    /// The number that the cart has put in a cell, if it has. It stands for the cell's whole stack of tiles.
    #[inline]
    pub fn edit(&self, vm: &Vm, place: [i32; 2]) -> Option<u32> {
        match self.storage {
            Storage::Edits { edits, .. } => {
                vm.number(vm.item(edits?, key(place))).and_then(Number::to_integer).map(|number| number as u32)
            }
            Storage::Dense { blob, size, .. } => {
                let cell = vm.bytes(blob).as_chunks().0.get(index(place, size))?;
                Some(u32::from_le_bytes(*cell)).filter(|&number| number != 0)
            }
        }
    }

    /// A cell's value, or its top [`Cell`].
    pub fn get(&self, vm: &Vm, place: [i32; 2]) -> u32 {
        self.edit(vm, place).or_else(|| self.original(place).last()).unwrap_or(Cell::default().0)
    }

    pub fn set(&self, vm: &mut Vm, place: [i32; 2], number: u32) -> Result<()> {
        match self.storage {
            Storage::Edits { keys, .. } => self.set_edit(vm, keys, place, number),
            Storage::Dense { map, key, mut blob, size } => {
                if blob.is_nil() {
                    vm.check_size(size[0] * size[1] * size_of::<u32>())?;
                    blob = vm.blob(&vec![0; size[0] * size[1] * size_of::<u32>()])?;
                    vm.set(map.0, key, blob)?;
                }
                let cell = vm.blob_mut(blob).as_chunks_mut().0.get_mut(index(place, size));
                cell.map(|cell| *cell = number.to_le_bytes()).ok_or_else(Error::corrupt)
            }
        }
    }

    fn set_edit(&self, vm: &mut Vm, keys: [i64; 2], place: [i32; 2], number: u32) -> Result<()> {
        let is_original = self.original(place).eq(Some(number).filter(|&number| number != 0));
        let mut edits = Root::Edits.table(vm)?;
        for key in keys {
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
