//! Finds the tiles in the cells of a grid that are in view, and remembers those of the last frame.
//!
//! A camera takes many frames to cross a cell, and finding an edited map's cells is a table lookup for each. What is
//! remembered changes neither steps nor state.

use std::cell::OnceCell;
use std::ops::Range;

use everett_cart::map::{CHUNK_SIDE, Cell, Grid, Lattice, Orientation};
use everett_lua::Vm;

use super::edits::Cells;

/// Some columns and rows of a map's layer.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Window {
    pub map: u32,
    pub layer: usize,
    pub columns: Vec<i32>,
    pub rows: Vec<i32>,
}

/// What is in a [`Window`].
#[derive(Default)]
pub(super) struct Found {
    /// The column, row and tile of each cell that has one, in the order in which they are drawn.
    pub tiles: Vec<([i32; 2], Cell)>,
    /// The cells that were looked up, and each edit among them with its number in that count.
    pub lookups: u32,
    pub edits: Vec<[u32; 2]>,
    /// Once they have been counted, and unless one is animated: how many show, and the longest side among those.
    pub count: OnceCell<Option<(usize, u32)>>,
}

/// Where a grid's edits come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a, 'g> {
    Live(&'a Vm, Cells<'g>),
    /// What is left of those that were noted for the whole call.
    Noted(&'a [[u32; 2]]),
}

pub(super) struct Finder<'a, 'g> {
    pub found: Found,
    pub source: Source<'a, 'g>,
    /// The cells that the call looked up in earlier grids.
    pub before: u32,
}

impl Finder<'_, '_> {
    /// The window's columns and rows are the lattice's. Only the cells in `drawn` count.
    pub fn find(&mut self, grid: &Grid, lattice: &Lattice, drawn: &[Range<i32>; 2], window: &Window) {
        let Window { columns, rows, .. } = window;
        if grid.order.is_some() || lattice.orientation != Orientation::Orthogonal {
            let places = rows.iter().flat_map(|&y| columns.iter().filter_map(move |&x| lattice.cell([x, y])));
            let places = places.filter(|place| drawn[0].contains(&place[0]) && drawn[1].contains(&place[1]));
            return self.find_sorted(grid, places);
        }
        let chunk_of = |line: i32| line.div_euclid(CHUNK_SIDE);
        for (depth, plane) in grid.planes.iter().enumerate() {
            for &row in rows {
                for run in columns.chunk_by(|&left, &right| chunk_of(left) == chunk_of(right)) {
                    let chunk = plane.chunks.get(&[row, run[0]].map(chunk_of));
                    for &column in run {
                        let index = row.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + column.rem_euclid(CHUNK_SIDE);
                        let cell = match self.edit([column, row]) {
                            Some(edit) => Some(edit).filter(|_| depth == 0),
                            None => chunk.map(|chunk| chunk[index as usize]),
                        };
                        if let Some(cell) = cell.map(Cell).filter(|cell| cell.tile().is_some()) {
                            self.found.tiles.push(([column, row], cell));
                        }
                    }
                }
            }
        }
    }

    /// Tiles go by their ranks. Those of equal rank stay in the order of their cells.
    fn find_sorted(&mut self, grid: &Grid, places: impl Iterator<Item = [i32; 2]>) {
        let mut tiles = Vec::new();
        for place @ [column, row] in places {
            let edit = self.edit(place);
            for (depth, plane) in grid.planes.iter().enumerate().take(edit.map_or(usize::MAX, |_| 1)) {
                let cell = Cell(edit.unwrap_or_else(|| plane.get(column, row)));
                if cell.tile().is_some() {
                    let rank = grid.order.as_ref().map_or(0, |order| order.ranks[depth].get(column, row));
                    tiles.push((u64::from(rank) << 32 | tiles.len() as u64, place, cell));
                }
            }
        }
        tiles.sort_unstable_by_key(|&(rank, ..)| rank);
        self.found.tiles = tiles.into_iter().map(|(_, place, cell)| (place, cell)).collect();
    }

    #[inline]
    fn edit(&mut self, place: [i32; 2]) -> Option<u32> {
        let Found { lookups, edits, .. } = &mut self.found;
        *lookups += 1;
        match &mut self.source {
            Source::Live(vm, cells) => cells.edit(vm, place).inspect(|&edit| edits.push([*lookups, edit])),
            Source::Noted(noted) => {
                noted.first().filter(|&&[lookup, _]| lookup == self.before + *lookups)?;
                noted.split_off_first().map(|&[_, edit]| edit)
            }
        }
    }
}

/// For the cart's own maps. A frame usually draws the same grids in the same order, so each is compared only with the one in its place.
#[derive(Default)]
pub(crate) struct CellsInView {
    grids: Vec<(Window, Found)>,
    next: usize,
}

impl CellsInView {
    /// For whenever a map's cells may have changed.
    pub fn forget(&mut self) {
        self.grids.clear();
        self.next = 0;
    }

    /// Keeps only the grids that were drawn since the last call.
    pub(super) fn begin_frame(&mut self) {
        self.grids.truncate(std::mem::take(&mut self.next));
    }

    /// What is in the frame's next window. `find` is called only if that is not known.
    pub(super) fn next(&mut self, window: Window, find: impl FnOnce(&Window) -> Found) -> &Found {
        let place = self.next;
        self.next += 1;
        if self.grids.get(place).is_none_or(|known| known.0 != window) {
            let found = find(&window);
            self.grids.resize_with(self.grids.len().max(self.next), Default::default);
            self.grids[place] = (window, found);
        }
        &self.grids[place].1
    }
}
