//! A rectangle of cells and the tools that draw on one. A picture's pixels and a map's tiles are both this.

use std::sync::Arc;

/// A column and a row, which may lie outside the grid.
pub type Point = [i32; 2];

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its top left cell.
    pub origin: Point,
    /// Its columns and rows.
    pub size: [i32; 2],
}

impl Area {
    /// The one with these cells at opposite corners.
    pub fn between(one: Point, other: Point) -> Self {
        Self {
            origin: [0, 1].map(|axis| one[axis].min(other[axis])),
            size: [0, 1].map(|axis| (one[axis] - other[axis]).abs() + 1),
        }
    }

    /// Whether a cell is in it.
    pub fn contains(self, point: Point) -> bool {
        (0..2).all(|axis| (0..self.size[axis]).contains(&(point[axis] - self.origin[axis])))
    }

    /// The cells that are in both.
    pub fn within(self, other: Self) -> Self {
        let origin = [0, 1].map(|axis| self.origin[axis].max(other.origin[axis]));
        Self { origin, size: [0, 1].map(|axis| (self.end()[axis].min(other.end()[axis]) - origin[axis]).max(0)) }
    }

    /// The cell past its bottom right.
    pub fn end(self) -> Point {
        add(self.origin, self.size)
    }

    /// Its cells, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.origin[1]..self.end()[1]).flat_map(move |y| (self.origin[0]..self.end()[0]).map(move |x| [x, y]))
    }

    /// The cells of its border, or all of them.
    pub fn rectangle(self, is_filled: bool) -> Vec<Point> {
        shape(self, is_filled, |point| self.contains(point))
    }

    /// Likewise, of the ellipse that fits it.
    pub fn ellipse(self, is_filled: bool) -> Vec<Point> {
        // A radius that is a little short rounds the corners of the smallest ellipses.
        let reach = |point: Point, axis: usize| {
            f64::from(2 * (point[axis] - self.origin[axis]) + 1 - self.size[axis]) / (f64::from(self.size[axis]) - 0.2)
        };
        shape(self, is_filled, |point| reach(point, 0).hypot(reach(point, 1)) <= 1.0)
    }
}

fn shape(bounds: Area, is_filled: bool, is_inside: impl Fn(Point) -> bool) -> Vec<Point> {
    let is_edge = |point| [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().any(|&step| !is_inside(add(point, step)));
    bounds.points().filter(|&point| is_inside(point) && (is_filled || is_edge(point))).collect()
}

/// A point moved by another.
pub fn add(one: Point, other: Point) -> Point {
    [one[0] + other[0], one[1] + other[1]]
}

/// The way to `one` from `other`.
pub fn subtract(one: Point, other: Point) -> Point {
    [one[0] - other[0], one[1] - other[1]]
}

/// The cells of a line, both ends included.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let way = subtract(to, from);
    let steps = way[0].abs().max(way[1].abs());
    (0..=steps).map(move |step| {
        add(from, way.map(|length| (f64::from(length) * f64::from(step) / f64::from(steps.max(1))).round() as i32))
    })
}

/// Clones share their rows, so a version costs only the rows that it changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    width: i32,
    rows: Vec<Arc<[T]>>,
}

impl<T: Copy + Eq> Grid<T> {
    /// One with the same value everywhere.
    pub fn new([width, height]: [i32; 2], value: T) -> Self {
        Self { width, rows: vec![vec![value; width as usize].into(); height as usize] }
    }

    /// From cells in reading order.
    pub fn from_cells(width: usize, cells: &[T]) -> Self {
        Self { width: width as i32, rows: cells.chunks_exact(width.max(1)).map(Arc::from).collect() }
    }

    /// From each cell's value.
    pub fn from_fn([width, height]: [i32; 2], cell: impl Fn(Point) -> T) -> Self {
        Self { width, rows: (0..height).map(|y| (0..width).map(|x| cell([x, y])).collect()).collect() }
    }

    /// Its columns and rows.
    pub fn size(&self) -> [i32; 2] {
        [self.width, self.rows.len() as i32]
    }

    /// All of it.
    pub fn area(&self) -> Area {
        Area { origin: [0, 0], size: self.size() }
    }

    /// Top row first.
    pub fn rows(&self) -> &[Arc<[T]>] {
        &self.rows
    }

    /// None outside it.
    pub fn get(&self, [x, y]: Point) -> Option<T> {
        self.rows.get(y as usize)?.get(x as usize).copied()
    }

    /// Does nothing outside it.
    pub fn set(&mut self, point: Point, value: T) {
        if self.get(point).is_some_and(|old| old != value) {
            Arc::make_mut(&mut self.rows[point[1] as usize])[point[0] as usize] = value;
        }
    }

    /// A part of it, with `outside` where that goes past its edges.
    pub fn copy(&self, area: Area, outside: T) -> Self {
        Self::from_fn(area.size, |point| self.get(add(area.origin, point)).unwrap_or(outside))
    }

    /// Lays another on it, but for the cells that are `clear`.
    pub fn paste(&mut self, other: &Self, origin: Point, clear: Option<T>) {
        for point in (Area { origin, size: other.size() }).within(self.area()).points() {
            if let Some(value) = other.get(subtract(point, origin)).filter(|&value| Some(value) != clear) {
                self.set(point, value);
            }
        }
    }

    /// Mirrored left to right on axis 0, or top to bottom on axis 1.
    pub fn flipped(&self, axis: usize) -> Self {
        Self::from_fn(self.size(), |mut point| {
            point[axis] = self.size()[axis] - 1 - point[axis];
            self.rows[point[1] as usize][point[0] as usize]
        })
    }

    /// With a function of each cell in its place.
    pub fn map(&self, change: impl Fn(T) -> T) -> Self {
        Self {
            width: self.width,
            rows: self.rows.iter().map(|row| row.iter().map(|&it| change(it)).collect()).collect(),
        }
    }

    /// The cells that can be reached from one, side to side, through cells of the same value.
    pub fn region(&self, start: Point) -> Vec<Point> {
        let Some(value) = self.get(start) else { return Vec::new() };
        let index = |[x, y]: Point| (y * self.width + x) as usize;
        let mut is_seen = vec![false; self.rows.len() * self.width as usize];
        is_seen[index(start)] = true;
        let (mut found, mut next) = (vec![start], 0);
        while let Some(&[x, y]) = found.get(next) {
            next += 1;
            for point in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                if self.get(point) == Some(value) && !std::mem::replace(&mut is_seen[index(point)], true) {
                    found.push(point);
                }
            }
        }
        found
    }

    /// The value that this grid has at a point when it is repeated in every direction from `origin`.
    pub fn tiled(&self, origin: Point, point: Point) -> T {
        let [x, y] = [0, 1].map(|axis| (point[axis] - origin[axis]).rem_euclid(self.size()[axis]));
        self.rows[y as usize][x as usize]
    }
}
