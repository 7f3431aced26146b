//! Where cells lie, in every orientation.
//!
//! The cells of an isometric, staggered or hexagonal map are the black squares of a chessboard whose squares are about
//! half a cell across. So all orientations put their cells on the *points* of a rectangular lattice, and draw those in
//! rows. Only an orthogonal map has a cell at every point.

use std::ops::Range;

/// How a map's cells are arranged, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds, whose columns count down to the right and whose rows count down to the left. It has the x of the top
    /// corner of the cell (0, 0).
    Isometric(i32),
    /// Diamonds in a zigzag.
    Staggered(Stagger),
    /// Hexagons. It has the length of the two sides that lie along the stagger's axis.
    Hexagonal(Stagger, u16),
}

/// Which lines of cells are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// Whether columns are shifted down. Otherwise rows are shifted right.
    pub columns: bool,
    /// Whether the even ones are. Otherwise the odd ones are.
    pub even: bool,
}

/// The places of cells of one size.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    /// The map's.
    pub orientation: Orientation,
    /// The box around a cell.
    pub size: [i64; 2],
    /// From one point to the next, in half pixels, since an isometric cell may have an odd size. Each is at least 1.
    pub pitch: [i64; 2],
    /// The top left of the box at the point (0, 0), in half pixels.
    pub origin: [i64; 2],
}

impl Orientation {
    /// As Tiled's files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric(_) => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal(..) => "hexagonal",
        }
    }

    /// The lattice of cells of this size.
    pub fn lattice(self, cell_size: [u16; 2]) -> Lattice {
        let size = cell_size.map(i64::from);
        let plain = Lattice { orientation: self, size, pitch: size.map(|side| 2 * side), origin: [0; 2] };
        match self {
            Self::Orthogonal => plain,
            Self::Isometric(top) => Lattice { pitch: size, origin: [2 * i64::from(top) - size[0], 0], ..plain },
            Self::Staggered(_) | Self::Hexagonal(..) => {
                // Tiled rounds the slopes down, so a cell may be a pixel smaller than its size.
                let flats = self.flat_sides();
                let slopes = [0, 1].map(|axis| (size[axis] - flats[axis]) / 2);
                let size = [0, 1].map(|axis| (2 * slopes[axis] + flats[axis]).max(1));
                Lattice { size, pitch: [0, 1].map(|axis| 2 * (slopes[axis] + flats[axis]).max(1)), ..plain }
            }
        }
    }

    /// The lengths of a cell's horizontal sides and of its vertical ones, unless it is a rectangle.
    fn flat_sides(self) -> [i64; 2] {
        match self {
            Self::Hexagonal(stagger, side) if stagger.columns => [side.into(), 0],
            Self::Hexagonal(_, side) => [0, side.into()],
            _ => [0; 2],
        }
    }
}

impl Stagger {
    fn shift(self, line: i64) -> i64 {
        (line ^ i64::from(self.even)) & 1
    }
}

impl Lattice {
    #[inline]
    fn point(&self, [column, row]: [i64; 2]) -> [i64; 2] {
        match self.orientation {
            Orientation::Orthogonal => [column, row],
            Orientation::Isometric(_) => [column - row, column + row],
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger, _) => match stagger.columns {
                true => [column, 2 * row + stagger.shift(column)],
                false => [2 * column + stagger.shift(row), row],
            },
        }
    }

    /// The column and row of the cell at a point, if there is one.
    pub fn cell(&self, [x, y]: [i32; 2]) -> Option<[i32; 2]> {
        let cell = match self.orientation {
            Orientation::Orthogonal => [x, y],
            Orientation::Isometric(_) => [x.wrapping_add(y) >> 1, y.wrapping_sub(x) >> 1],
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger, _) if stagger.columns => [x, y >> 1],
            Orientation::Staggered(_) | Orientation::Hexagonal(..) => [x >> 1, y],
        };
        (self.point(cell.map(i64::from)) == [x, y].map(i64::from)).then_some(cell)
    }

    /// The points, across and down, that cover these columns and rows of a valid map.
    pub fn points(&self, [columns, rows]: [Range<i32>; 2]) -> [Range<i32>; 2] {
        let doubled = |lines: Range<i32>| 2 * lines.start..2 * lines.end;
        match self.orientation {
            Orientation::Orthogonal => [columns, rows],
            _ if columns.is_empty() || rows.is_empty() => [0..0, 0..0],
            Orientation::Isometric(_) => [
                columns.start - rows.end + 1..columns.end - rows.start,
                columns.start + rows.start..columns.end + rows.end - 1,
            ],
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger, _) => match stagger.columns {
                true => [columns, doubled(rows)],
                false => [doubled(columns), rows],
            },
        }
    }

    /// The left, top, width and height in pixels of these columns and rows.
    pub fn bounds(&self, cells: [Range<i32>; 2]) -> [i64; 4] {
        let points = self.points(cells);
        let [left, top] = [0, 1].map(|axis| self.edge(axis, points[axis].start.into()));
        let length = |axis: usize, start: i64| match points[axis].is_empty() {
            true => 0,
            false => self.edge(axis, i64::from(points[axis].end) - 1) + self.size[axis] - start,
        };
        [left, top, length(0, left), length(1, top)]
    }

    #[inline]
    fn edge(&self, axis: usize, point: i64) -> i64 {
        (self.origin[axis] + point * self.pitch[axis]) >> 1
    }

    /// The top left of the box around a cell.
    #[inline]
    pub fn corner(&self, cell: [i32; 2]) -> [i64; 2] {
        let [x, y] = self.point(cell.map(i64::from));
        [self.edge(0, x), self.edge(1, y)]
    }

    /// The middle of a cell.
    pub fn center(&self, cell: [i32; 2]) -> [f64; 2] {
        let corner = self.corner(cell);
        [0, 1].map(|axis| corner[axis] as f64 + self.size[axis] as f64 / 2.0)
    }

    /// The column and row of the cell that holds a place.
    pub fn cell_at(&self, place: [f64; 2]) -> [i32; 2] {
        let half = self.size.map(|side| side as f64 / 2.0);
        let point = |axis: usize, pixel: f64| {
            ((2.0 * pixel - self.origin[axis] as f64) / self.pitch[axis] as f64).floor() as i32
        };
        if self.orientation == Orientation::Orthogonal {
            return [0, 1].map(|axis| point(axis, place[axis]));
        }
        // How far a cell would have to be scaled about its middle to reach the place.
        let flats = self.orientation.flat_sides().map(|side| side as f64 / 2.0);
        let distance = |&cell: &[i32; 2]| {
            let center = self.center(cell);
            let [x, y] = [0, 1].map(|axis| (place[axis] - center[axis]).abs() / half[axis]);
            x.max(y).max(x * (1.0 - flats[1] / half[1]) + y * (1.0 - flats[0] / half[0]))
        };
        let [x, y] = [0, 1].map(|axis| point(axis, place[axis] - half[axis]));
        let around =
            [[1, 1], [0, 1], [1, 0], [0, 0]].map(|[right, down]| [x.saturating_add(right), y.saturating_add(down)]);
        let cells = around.into_iter().filter_map(|point| self.cell(point));
        cells.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or([x, y])
    }
}
