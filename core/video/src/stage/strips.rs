//! The screen cut into strips, each of which shows one small square of a layer's plane.
//!
//! A wrapped floor shows each tile any number of times, and most distant tiles fall between two rows. So the screen is
//! asked what it shows, once, and then each record looks up the strips of the squares that it lies on.

use crate::placement::Bounds;
use crate::view::{FRACTION, Mapping, Sight, View};

/// The side of a square, in the plane's pixels.
const SQUARE: i32 = 16;

/// A record that is shown by one strip in so many is worth a walk over them all, to join its own.
const JOINING_SHARE: usize = 8;

/// Some pixels of one row of the screen.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub screen: Bounds,
    /// Counts from the start of the repeat that the strip shows.
    pub mapping: Mapping,
    /// The column and row of its square.
    square: [i32; 2],
}

#[derive(Default)]
pub(super) struct Strips {
    /// The size of the part of the plane that the squares cover: what is seen, or one repeat if that is less.
    pub extent: [i32; 2],
    strips: Vec<Strip>,
    /// The row and column of each strip's square and its index in `strips`, in order.
    index: Vec<(u16, u16, u32)>,
    /// Where each row of squares starts in `index`, and where the last ends.
    row_starts: Vec<usize>,
}

impl Strips {
    pub fn cut(&mut self, view: &View) {
        self.extent = [0, 1].map(|i| view.wrap[i].unwrap_or(i64::MAX).min(view.extent[i].into()) as i32);
        self.strips.clear();
        self.index.clear();
        match &view.sight {
            Sight::Rows(rows) => rows.iter().for_each(|&(y, mapping)| self.cut_row(view.clip.row(y), mapping)),
            Sight::Flat(flat) => (view.clip.top..view.clip.bottom).for_each(|y| self.cut_row(view.clip.row(y), *flat)),
            Sight::Scrolled(_) => {}
        }
        self.index.sort_unstable_by_key(|&(row, column, _)| u32::from(row) << 16 | u32::from(column));
        self.row_starts.clear();
        let rows = 0..=(self.extent[1] / SQUARE + 1) as u16;
        self.row_starts.extend(rows.map(|row| self.index.partition_point(|entry| entry.0 < row)));
    }

    /// For each row of squares under an area of the plane, the strips that show those squares.
    pub fn over(&self, area: Bounds) -> impl Iterator<Item = impl ExactSizeIterator<Item = &Strip>> {
        let [first, last] = [area.left, area.right - 1].map(|x| (x / SQUARE) as u16);
        (area.top / SQUARE..=(area.bottom - 1) / SQUARE).map(move |row| {
            let row = &self.index[self.row_starts[row as usize]..self.row_starts[row as usize + 1]];
            let [start, end] = [first, last + 1].map(|column| row.partition_point(|entry| entry.1 < column));
            row[start..end].iter().map(|entry| &self.strips[entry.2 as usize])
        })
    }

    /// Whether a record that has so many strips should take them [`joined`](Self::joined).
    pub fn is_worth_joining(&self, count: usize) -> bool {
        count * JOINING_SHARE >= self.strips.len()
    }

    /// The strips that are [`over`](Self::over) an area, with neighbours that show the same repeat made one. A picture
    /// that is the whole floor then has a few windows in each row, and not a hundred.
    pub fn joined(&self, area: Bounds) -> impl Iterator<Item = Strip> {
        let [columns, rows] =
            [[area.left, area.right], [area.top, area.bottom]].map(|[start, end]| start / SQUARE..=(end - 1) / SQUARE);
        let is_over = move |strip: &&Strip| columns.contains(&strip.square[0]) && rows.contains(&strip.square[1]);
        let mut strips = self.strips.iter().filter(is_over).peekable();
        std::iter::from_fn(move || {
            let mut joined = *strips.next()?;
            while let Some(next) = strips.next_if(|next| {
                (next.screen.left, next.screen.top, next.mapping)
                    == (joined.screen.right, joined.screen.top, joined.mapping)
            }) {
                joined.screen.right = next.screen.right;
            }
            Some(joined)
        })
    }

    fn cut_row(&mut self, row: Bounds, mapping: Mapping) {
        let mut left = row.left;
        while left < row.right {
            let (mut length, mut square, mut repeat) = (row.right - left, [0; 2], [0; 2]);
            for (i, value) in mapping.at(left, row.top).into_iter().enumerate() {
                let (pixel, step) = (value >> FRACTION, mapping.per_x[i]);
                repeat[i] = pixel - pixel % self.extent[i];
                square[i] = (pixel - repeat[i]) / SQUARE;
                let start = repeat[i] + square[i] * SQUARE;
                let end = (start + SQUARE).min(repeat[i] + self.extent[i]);
                let room = if step < 0 { value - (start << FRACTION) } else { (end << FRACTION) - 1 - value };
                length = room.checked_div(step.abs()).map_or(length, |steps| length.min(steps + 1));
            }
            self.index.push((square[1] as u16, square[0] as u16, self.strips.len() as u32));
            let screen = Bounds { left, right: left + length, ..row };
            self.strips.push(Strip { screen, mapping: mapping.counted_from(repeat), square });
            left += length;
        }
    }
}
