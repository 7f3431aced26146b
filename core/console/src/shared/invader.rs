//! Invaders: mirrored 5x5 sprites, one for every number.
//!
//! ```
//! use everett_console::invader::{Cell, cells};
//!
//! let top_row = cells(11173, false).unwrap()[0];
//! assert_eq!(top_row, [Cell::Clear, Cell::White, Cell::Clear, Cell::White, Cell::Clear]);
//! ```

/// An invader's width and height.
pub const SIDE: usize = 5;

/// The cells of the three columns that are not mirror images.
const SHAPE_BITS: u32 = 15;
/// The bits that name the highlighted cell.
const HIGHLIGHT_BITS: u32 = 4;

/// One of an invader's texels. As a number, it is a colour index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Cell {
    /// Its bit is not set.
    Clear,
    /// Its bit is set.
    White,
    /// It is the highlight, whether its bit is set or not.
    Red,
}

/// How many invaders there are, with or without a highlight.
pub const fn count(highlight: bool) -> u32 {
    1 << if highlight { SHAPE_BITS + HIGHLIGHT_BITS } else { SHAPE_BITS }
}

/// An invader's rows, top first; `None` unless `number` is below the [`count`].
pub fn cells(number: u32, highlight: bool) -> Option<[[Cell; SIDE]; SIDE]> {
    let shape = if highlight { number >> HIGHLIGHT_BITS } else { number };
    let red = highlight.then_some(number % (1 << HIGHLIGHT_BITS));
    let cell = |x: usize, y: usize| match (y + SIDE * x.min(SIDE - 1 - x)) as u32 {
        cell if Some(cell) == red => Cell::Red,
        cell if shape >> (SHAPE_BITS - 1 - cell) & 1 == 1 => Cell::White,
        _ => Cell::Clear,
    };
    (number < count(highlight)).then(|| std::array::from_fn(|y| std::array::from_fn(|x| cell(x, y))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(number: u32, highlight: bool) -> String {
        let row = |row: [Cell; SIDE]| String::from_iter(row.map(|cell| ['.', '#', 'R'][cell as usize]));
        cells(number, highlight).unwrap().map(row).join(" ")
    }

    #[test]
    fn bits_fill_the_columns_and_are_mirrored() {
        assert_eq!(drawn(11173, false), ".#.#. ##.## .###. #...# .###.");
    }

    #[test]
    fn the_low_bits_name_a_red_cell_or_none() {
        assert_eq!(drawn(178773, true), ".R.R. ##.## .###. #...# .###.");
        assert_eq!(drawn(14, true), "..... ..... ..... ..... ..R..");
        assert_eq!(drawn(11173 << 4 | 15, true), drawn(11173, false));
    }

    #[test]
    fn numbers_end_at_the_count() {
        for (highlight, count) in [(false, 1 << 15), (true, 1 << 19)] {
            assert_eq!(drawn(count - 1, highlight), "##### ##### ##### ##### #####");
            assert_eq!(cells(count, highlight), None);
        }
    }
}
