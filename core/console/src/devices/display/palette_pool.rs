//! Which of the palettes past the cart's own are in use. A palette is only a number to Lua, so it cannot be collected.
//!
//! The pool is a table in Lua RAM:
//!
//! | key | value |
//! | --- | --- |
//! | `true` | the first palette that has never been used |
//! | `false` | true once a palette has been freed |
//! | the bytes of a shared palette's colours | its number |
//! | -1 less a palette's number | how many palettes its owner has from there on, or false if it has been freed |

use everett_lua::{Error, Result, Table, Value, Vm};
use everett_video::{PALETTE_COUNT, PALETTE_SIZE, Rgba};

use crate::shared::prices;
use crate::shared::rom::Rom;
use crate::shared::roots::{Root, stored_count};

pub(crate) struct PalettePool {
    table: Table,
    first_made: usize,
}

/// Negative, so that the table never takes these for a list.
fn key(palette: usize) -> Value {
    Value::from(-1 - palette as i32)
}

impl PalettePool {
    pub fn open(vm: &mut Vm, rom: &Rom) -> Result<PalettePool> {
        Ok(PalettePool { table: Root::MadePalettes.table(vm)?, first_made: rom.palette_count })
    }

    /// The first of so many consecutive palettes, until they are freed.
    pub fn take_own(&self, vm: &mut Vm, count: usize) -> Result<usize> {
        let first = self.take(vm, count)?;
        vm.set(self.table, key(first), Value::count(count)).map(|()| first)
    }

    /// The palettes for these colours, which are the same each time.
    pub fn take_shared(&self, vm: &mut Vm, colors: &[Rgba]) -> Result<usize> {
        let key = vm.string(colors.as_flattened())?;
        if let Some(first) = stored_count(vm, vm.get(self.table, key)) {
            return Ok(first);
        }
        let first = self.take(vm, colors.len() / PALETTE_SIZE)?;
        vm.set(self.table, key, Value::count(first)).map(|()| first)
    }

    /// Says whether [`PalettePool::take_own`] had given the palette.
    pub fn free(&self, vm: &mut Vm, first: usize) -> Result<bool> {
        let Some(count) = stored_count(vm, vm.get(self.table, key(first))) else { return Ok(false) };
        (first..PALETTE_COUNT).take(count).try_for_each(|palette| vm.set(self.table, key(palette), Value::FALSE))?;
        vm.set(self.table, Value::FALSE, Value::TRUE).map(|()| true)
    }

    fn take(&self, vm: &mut Vm, count: usize) -> Result<usize> {
        let unused = stored_count(vm, vm.get(self.table, Value::TRUE)).unwrap_or(self.first_made).min(PALETTE_COUNT);
        let start = if vm.get(self.table, Value::FALSE).is_truthy() { self.first_made } else { unused };
        let is_free = |palette| palette >= unused || vm.get(self.table, key(palette)) == Value::FALSE;
        let Some(first) = (start..=PALETTE_COUNT - count).find(|&first| (first..first + count).all(is_free)) else {
            let advice = "free one with gfx.free_palette, or use gfx.shared_palette for colours that never change";
            return Err(Error::new(format!("all {PALETTE_COUNT} palettes are in use; {advice}")));
        };
        vm.charge(prices::FIND_PALETTE * (first - start));
        (first..unused).take(count).try_for_each(|palette| vm.set(self.table, key(palette), Value::NIL))?;
        vm.set(self.table, Value::TRUE, Value::count(unused.max(first + count))).map(|()| first)
    }
}
