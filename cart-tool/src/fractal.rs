//! Fills a rectangle with squares of mixed sizes, leaving no gap.
//!
//! A square goes in a random corner. What is left is an L, which is cut into two rectangles that are filled in the same
//! way. Sizes are whole units, so a square of one unit always fits.

use std::iter;

use everett_lua::Random;

/// In units, from its top left.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    /// Its column and row.
    pub corner: [usize; 2],
    /// At least 1.
    pub side: usize,
}

/// A stretch of one axis.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    length: usize,
}

impl Span {
    /// So much of one end, and the rest.
    fn cut(self, length: usize, from_start: bool) -> (Span, Span) {
        let (start, rest) = (self.start, self.length - length);
        let (taken_start, rest_start) = if from_start { (start, start + length) } else { (start + rest, start) };
        (Span { start: taken_start, length }, Span { start: rest_start, length: rest })
    }
}

/// Squares that cover each unit once.
pub fn squares(columns: usize, rows: usize, mut random: Random) -> impl Iterator<Item = Square> {
    let mut below = move |bound: usize| (random.next_bits() % bound as u64) as usize;
    let mut holes = vec![[columns, rows].map(|length| Span { start: 0, length })];
    let largest = columns.min(rows).div_ceil(3);
    iter::from_fn(move || {
        let [across, down] = holes.pop()?;
        // Up to two thirds of the room, so that something is left for the smaller ones.
        let room = across.length.min(down.length);
        let side = (room / 3 + below(room / 3 + 2)).clamp(1, room).min(largest);
        let ((x, beside), (y, beyond)) = (across.cut(side, below(2) == 0), down.cut(side, below(2) == 0));
        // Cutting across the longer side keeps the holes squarish.
        let rest =
            if across.length > down.length { [[beside, down], [x, beyond]] } else { [[across, beyond], [beside, y]] };
        holes.extend(rest.into_iter().filter(|hole| hole.iter().all(|span| span.length > 0)));
        Some(Square { corner: [x.start, y.start], side })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_is_covered_once() {
        for (seed, (columns, rows)) in (0..).zip([(1, 1), (1, 50), (50, 1), (2, 3), (74, 42), (97, 301)]) {
            let mut covers = vec![vec![0; columns]; rows];
            for Square { corner: [x, y], side } in squares(columns, rows, Random::seeded(seed, 0)) {
                covers[y..y + side].iter_mut().flat_map(|row| &mut row[x..x + side]).for_each(|unit| *unit += 1);
            }
            assert_eq!(covers, vec![vec![1; columns]; rows]);
        }
    }

    #[test]
    fn sizes_are_mixed_and_the_small_outnumber_the_large() {
        let sides: Vec<usize> = squares(74, 42, Random::seeded(0, 0)).map(|square| square.side).collect();
        let counts = [1..2, 2..5, 5..10, 10..43].map(|sizes| sides.iter().filter(|&side| sizes.contains(side)).count());
        assert!(counts[3] > 0 && counts.is_sorted_by(|small, large| small > large), "{counts:?}");
    }
}
